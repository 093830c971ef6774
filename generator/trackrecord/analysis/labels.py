"""labels.toml: the owner's names for subjects and topics, synonyms and stop words.

A name is tied to words that say what a topic is about, never to its number, so it survives a
refit and a new year.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from trackrecord.settings import Section
from trackrecord.text.wording import Wording
from trackrecord.text.words import is_general

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
_ENOUGH = 0.6  # of a label's terms must be among the leading terms


class Label(Section):
    about: tuple[_Text, ...] = Field(min_length=1)
    name: _Text | None = None
    hide: bool = False

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.name is None and not self.hide:
            raise ValueError('needs either name = "…" or hide = true')
        return self


class TopicLabel(Label):
    venue: _Text | None = None
    year: int | None = None

    def covers(self, venue: str, year: int) -> bool:
        return (self.venue or venue).casefold() == venue.casefold() and self.year in (None, year)


class Labels(Section):
    stop_words: tuple[_Text, ...] = ()
    synonyms: dict[_Text, tuple[_Text, ...]] = Field(default_factory=dict)
    subjects: tuple[Label, ...] = ()
    topics: tuple[TopicLabel, ...] = ()

    def wording(self) -> Wording:
        return Wording(dict(sorted(self.synonyms.items())), tuple(sorted(self.stop_words)))


def assign(
    labels: Sequence[Label], leading: Sequence[Mapping[str, float]], wording: Wording
) -> dict[int, Label]:
    """Give each label to the one topic that fits it best, if any does; a topic takes one label.

    `leading` has each topic's leading terms (lemmas joined by spaces) with their probabilities.
    """
    fits = []
    for number, label in enumerate(labels):
        about = [wording.lemmas(term, general=True) for term in label.about]
        for topic, terms in enumerate(leading):
            weights = [_weight(lemmas, terms) for lemmas in about]
            found = sum(weight > 0 for weight in weights) / len(weights)
            if found >= _ENOUGH:
                fits.append((-found * sum(weights), number, topic))
    given: dict[int, int] = {}
    for _, number, topic in sorted(fits):
        if topic not in given and number not in given.values():
            given[topic] = number
    return {topic: labels[number] for topic, number in given.items()}


def unmatched(kind: str, labels: Sequence[Label], used: Sequence[Label]) -> list[str]:
    """A warning for each label that was given to nothing."""
    return [
        f"labels.toml, [[{kind}s]] number {number}: no {kind} is about "
        f"{', '.join(map(repr, label.about))}, or a closer label has taken it. Copy a few leading "
        f"terms from the {kind}'s page into `about`, or remove the entry."
        for number, label in enumerate(labels, 1)
        if not any(label is other for other in used)
    ]


def _weight(lemmas: list[str], terms: Mapping[str, float]) -> float:
    """The weight of a term, or else of its rarest content word if the topic has them all."""
    if (whole := " ".join(lemmas)) in terms:
        return terms[whole]
    return min((terms.get(lemma, 0.0) for lemma in lemmas if not is_general(lemma)), default=0.0)
