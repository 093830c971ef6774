"""Which topic or subject an entry of labels.toml means.

An entry gives words that say what a topic is about, never its number, so it survives a refit.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, filterfalse
from typing import NamedTuple

from trackrecord.analysis.labels.entries import Label
from trackrecord.analysis.weighted import WORDS_SHOWN, Term
from trackrecord.text.wording import Wording
from trackrecord.text.words import is_general

_ENOUGH = 0.6  # the part of an entry's terms that must be among the leading terms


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


class _Candidate(NamedTuple):
    """An entry that fits a topic. The best sorts first."""

    breadth: int
    distance: float
    label: int
    topic: str
    terms: frozenset[str]  # those of the entry that the topic has


def assign(
    labels: Sequence[Label], leading: Mapping[str, Sequence[Term]], lemmas: Mapping[str, Lemmas]
) -> dict[str, Label]:
    """Give each entry to the one topic or subject that fits it best. `leading` is by their ids.

    Where two fit the same one best, the more specific wins: that with a venue or year, or else
    that which matches all the other's terms and more.
    """
    candidates = []
    for topic, terms in leading.items() if labels else ():
        weight_of = {term.lemma: term.weight for term in terms[:WORDS_SHOWN]}
        for number, label in enumerate(labels):
            about = [lemmas[text] for text in label.about]
            weights = [each.weight(weight_of) for each in about]
            found = list(compress(about, weights))
            if (part := len(found) / len(about)) >= _ENOUGH:
                matched, distance = frozenset(each.whole for each in found), -part * sum(weights)
                candidates.append(_Candidate(-label.narrowness, distance, number, topic, matched))
    candidates.sort()
    best = {each.label: each for each in reversed(candidates)}

    def gives_way(own: _Candidate) -> bool:
        """An entry that is overruled in a proceedings does not move on to a lesser topic."""
        return any(
            (other.topic == best[own.label].topic and other.breadth < own.breadth)
            or (
                (other.topic, other.breadth) == (own.topic, own.breadth) and other.terms > own.terms
            )
            for other in best.values()
        )

    given: dict[str, int] = {}
    for each in filterfalse(gives_way, candidates):
        if each.topic not in given and each.label not in given.values():
            given[each.topic] = each.label
    return {topic: labels[number] for topic, number in given.items()}
