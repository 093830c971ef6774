"""labels.toml: the owner's concepts, names for subjects and topics, synonyms and stop words.

A name is tied to words that say what a topic is about, never to its number, so it survives a
refit and a new year.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, filterfalse, groupby
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from trackrecord.analysis.subjects.records import Subject
from trackrecord.analysis.topics.records import Topic
from trackrecord.prose import some
from trackrecord.settings import Section
from trackrecord.text.wording import Wording
from trackrecord.text.words import is_general

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


def _has_a_word(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError("must hold a word")
    return text


_Wording = Annotated[_Text, Field(max_length=200), AfterValidator(_has_a_word)]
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

    @property
    def narrowness(self) -> int:
        """How many of a venue and a year it is confined to."""
        return 0


class TopicLabel(Label):
    venue: _Text | None = None
    year: int | None = None

    @property
    def narrowness(self) -> int:
        return (self.venue is not None) + (self.year is not None)

    def covers(self, venue: str, year: int) -> bool:
        return (self.venue or venue).casefold() == venue.casefold() and self.year in (None, year)


class ConceptLabel(Section):
    name: _Wording
    wordings: tuple[_Wording, ...] = ()
    without: tuple[_Text, ...] = ()
    hide: bool = False


class Labels(Section):
    stop_words: tuple[_Text, ...] = ()
    synonyms: dict[_Text, tuple[_Text, ...]] = Field(default_factory=dict)
    subjects: tuple[Label, ...] = ()
    topics: tuple[TopicLabel, ...] = ()
    concepts: tuple[ConceptLabel, ...] = ()

    def wording(self) -> Wording:
        return Wording(dict(sorted(self.synonyms.items())), tuple(sorted(self.stop_words)))

    def texts(self) -> tuple[str, ...]:
        """The terms by which labels find their topics and subjects."""
        return tuple(
            sorted({text for each in (*self.subjects, *self.topics) for text in each.about})
        )


@dataclass(frozen=True)
class Lemmas:
    whole: str
    content: tuple[str, ...]

    def weight(self, terms: Mapping[str, float]) -> float:
        """The weight of the term, or else of its rarest content word if the topic has them all."""
        if self.whole in terms:
            return terms[self.whole]
        return min((terms.get(lemma, 0.0) for lemma in self.content), default=0.0)


def read_about(texts: tuple[str, ...], wording: Wording) -> dict[str, Lemmas]:
    return {
        text: Lemmas(" ".join(lemmas), tuple(filterfalse(is_general, lemmas)))
        for text in texts
        for lemmas in [wording.lemmas(text, general=True)]
    }


@dataclass(frozen=True)
class Labelling:
    """Gives each label to the one topic or subject that fits it best. Each takes one label.

    Where two fit the same one best, the more specific wins: that with a venue or year, or else
    that whose terms there are the other's and more.

    `leading` has each one's leading terms (lemmas joined by spaces) with their probabilities.
    """

    labels: Labels
    lemmas: Mapping[str, Lemmas]  # of their texts

    def within(self, venue: str, year: int) -> "Labelling":
        """No more than the topics of one proceedings need."""
        own = Labels(topics=tuple(each for each in self.labels.topics if each.covers(venue, year)))
        return Labelling(own, {text: self.lemmas[text] for text in own.texts()})

    def subjects(self, leading: Sequence[Mapping[str, float]]) -> dict[int, Label]:
        return self._assign(self.labels.subjects, leading)

    def topics(
        self, venue: str, year: int, leading: Sequence[Mapping[str, float]]
    ) -> dict[int, Label]:
        own = [label for label in self.labels.topics if label.covers(venue, year)]
        return self._assign(own, leading)

    def _assign(
        self, labels: Sequence[Label], leading: Sequence[Mapping[str, float]]
    ) -> dict[int, Label]:
        fits = []
        for number, label in enumerate(labels):
            about = [self.lemmas[text] for text in label.about]
            for topic, terms in enumerate(leading):
                weights = [lemmas.weight(terms) for lemmas in about]
                found = list(compress(about, weights))
                if (part := len(found) / len(about)) >= _ENOUGH:
                    whole = frozenset(each.whole for each in found)
                    fits.append(_Fit(-label.narrowness, -part * sum(weights), number, topic, whole))
        fits.sort()
        best = {fit.label: fit for fit in reversed(fits)}

        def gives_way(fit: _Fit) -> bool:
            """One that is overruled in a proceedings does not move on to a lesser topic."""
            return any(
                (other.topic == best[fit.label].topic and other.breadth < fit.breadth)
                or (
                    (other.topic, other.breadth) == (fit.topic, fit.breadth)
                    and other.terms > fit.terms
                )
                for other in best.values()
            )

        given: dict[int, int] = {}
        for fit in filterfalse(gives_way, fits):
            if fit.topic not in given and fit.label not in given.values():
                given[fit.topic] = fit.label
        return {topic: labels[number] for topic, number in given.items()}


class _Fit(NamedTuple):
    """The best sorts first."""

    breadth: int
    distance: float
    label: int
    topic: int
    terms: frozenset[str]  # those of the label that the topic has


def shared_names(labels: Labels, subjects: Sequence[Subject], topics: Sequence[Topic]) -> list[str]:
    """A warning for each name of the owner's that two things of a kind have, in one list."""

    def repeated(names: Iterable[str], own: Iterable[Label | ConceptLabel]) -> list[str]:
        counts = Counter(name.casefold() for name in names)
        given = {each.name.casefold(): each.name for each in own if each.name and not each.hide}
        return [name for folded, name in given.items() if counts[folded] > 1]

    places: dict[str, list[str]] = {}
    for (venue, year), own in groupby(topics, lambda each: (each.venue, each.year)):
        for name in repeated((each.label for each in own), labels.topics):
            places.setdefault(name, []).append(f"{venue} {year}")
    apart = "Give each a name of its own: one name does not join them."
    concepts = (each.name for each in labels.concepts if not each.hide)
    return [
        *(
            f"labels.toml: more than one concept is named {name!r}. To join them, put all their "
            "wordings in one entry."
            for name in repeated(concepts, labels.concepts)
        ),
        *(
            f"labels.toml: more than one subject is named {name!r}. {apart}"
            for name in repeated((each.label for each in subjects), labels.subjects)
        ),
        *(
            f"labels.toml: more than one topic of {some(where)} is named {name!r}. {apart}"
            for name, where in places.items()
        ),
    ]


def unmatched(kind: str, labels: Sequence[Label], used: Sequence[Label]) -> list[str]:
    """A warning for each label that was given to nothing."""
    return [
        f"labels.toml, [[{kind}s]] number {number}: no {kind} is about "
        f"{', '.join(map(repr, label.about))}, or a closer label has taken it. Copy a few leading "
        f"terms from the {kind}'s page into `about`, or remove the entry."
        for number, label in enumerate(labels, 1)
        if label not in used or label in labels[: number - 1]
    ]
