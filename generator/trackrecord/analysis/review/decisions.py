"""review.toml: the suggestions that the owner has accepted, reworded or dismissed."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Annotated

from pydantic import Field, StringConstraints, model_validator

from trackrecord.analysis.review.records import Suggestion
from trackrecord.analysis.slugs import slug
from trackrecord.settings import Section
from trackrecord.text.tokens import spelling

_Id = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1)]
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
_ADDING = ("gap", "add")  # a concept may be the one in this build, and the other in the next


class Decisions(Section):
    accept: tuple[_Id, ...] = ()
    dismiss: tuple[_Id, ...] = ()
    only_accepted: bool = False
    wording: dict[_Id, _Text] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _not_both(self) -> "Decisions":
        if both := sorted(set(self.accept) & set(self.dismiss)):
            raise ValueError(f"both accepts and dismisses {', '.join(both)}: keep one of the two")
        return self

    def following(
        self, suggestions: Sequence[Suggestion], earlier: Mapping[str, Sequence[str]]
    ) -> "Decisions":
        """With the ids that the suggestions have now. `earlier` has an edition's terms by id."""
        known = {suggestion.id for suggestion in suggestions}
        answered, new = {*self.accept, *self.dismiss}, dict[str, str]()
        lost = dict.fromkeys(
            old for old in (*self.accept, *self.dismiss, *self.wording) if old not in known
        )
        pairs = [
            (likeness, old, suggestion.id)
            for old in lost
            for suggestion in suggestions
            if (likeness := _likeness(old, earlier.get(old, ()), suggestion))
        ]
        for _, old, found in sorted(pairs, key=lambda pair: -pair[0]):
            if old not in new and not (old in answered and found in answered):
                new[old] = found
                answered |= {found} if old in answered else set()

        def now(old: str) -> str:
            return new.get(old, old)

        moved = {
            "accept": tuple(map(now, self.accept)),
            "dismiss": tuple(map(now, self.dismiss)),
            "wording": {now(old): text for old, text in self.wording.items()},
        }
        return self.model_copy(update=moved)

    def applied(self, suggestions: Iterable[Suggestion]) -> tuple[Suggestion, ...]:
        """To accept that a track is oversized is to accept its split."""
        accepted = {
            *self.accept,
            *(re.sub("^oversized-", "split-", answer) for answer in self.accept),
        }
        return tuple(
            replace(
                suggestion,
                accepted=suggestion.id in accepted,
                name=" ".join(self.wording.get(suggestion.id, "").split()),
            )
            for suggestion in suggestions
            if suggestion.id not in self.dismiss
        )

    def unmatched(self, known: Collection[str]) -> Iterator[str]:
        """A warning for each id that is no suggestion's."""
        for key in ("accept", "dismiss", "wording"):
            for answer in getattr(self, key):
                if answer not in known:
                    close = [other for other in known if other.endswith(f"-{slug(answer)}")]
                    close += get_close_matches(answer, known, n=1, cutoff=0.75)
                    remedy = f"Is it {close[0]!r} now? Otherwise remove" if close else "Remove"
                    lacks = "" if key == "dismiss" else ", so the draft is made without it"
                    absent = f"this review has no {answer!r}{lacks}"
                    yield f"review.toml, {key}: {absent}. {remedy} the entry."


def _likeness(old: str, terms: Sequence[str], new: Suggestion) -> int:
    """How surely an answer was to this suggestion, or 0. `terms` are those it had in an edition."""
    kind, _, name = old.partition("-")
    if kind == new.kind == "drop":  # its track was renamed
        return int(name.endswith(f"-{slug(new.terms[0])}"))
    if kind not in _ADDING or new.kind not in _ADDING:
        return 0
    named, new_terms = {*map(_key, (new.terms[0], *new.wordings))}, {*map(_key, new.terms)}
    if not named.isdisjoint(map(_key, (name, *terms[:1]))):
        return 3
    if not named.isdisjoint(map(_key, name.split("-and-"))):  # a name once had two phrases
        return 2
    shared = 2 * len(new_terms.intersection(map(_key, terms))) > len(terms)
    among_terms = not new_terms.isdisjoint(map(_key, (name, *name.split("-and-"))))
    return int(kind == new.kind == "gap" and (among_terms or shared))


def _key(wording: str) -> str:
    return spelling(slug(wording))
