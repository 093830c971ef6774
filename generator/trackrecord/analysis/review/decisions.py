"""review.toml: the suggestions that the owner has accepted, reworded or dismissed."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import Annotated

from pydantic import Field, StringConstraints, model_validator

from trackrecord.analysis.review.records import Suggestion
from trackrecord.analysis.slugs import slug
from trackrecord.settings import Section

_Id = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1)]
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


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

    def applied(self, suggestions: Iterable[Suggestion]) -> tuple[Suggestion, ...]:
        return tuple(
            replace(
                each,
                accepted=each.id in self.accept,
                name=" ".join(self.wording.get(each.id, "").split()),
            )
            for each in suggestions
            if each.id not in self.dismiss
        )

    def unmatched(self, known: Collection[str]) -> Iterator[str]:
        """A warning for each id that is no suggestion's."""
        for key in ("accept", "dismiss", "wording"):
            for each in getattr(self, key):
                if each not in known:
                    close = [other for other in known if other.endswith(f"-{slug(each)}")]
                    close += get_close_matches(each, known, n=1, cutoff=0.75)
                    remedy = f"Is it {close[0]!r} now? Otherwise remove" if close else "Remove"
                    yield f"review.toml, {key}: this review has no {each!r}. {remedy} the entry."
