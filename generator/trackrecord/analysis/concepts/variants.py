"""Which terms are one concept. Their letters propose it, and their papers have the last word."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import takewhile

import numpy as np

from trackrecord.analysis.concepts.field import PaperLikeness
from trackrecord.analysis.concepts.usage import Usage
from trackrecord.text.languages import ENGLISH, connectors
from trackrecord.text.stems import stem
from trackrecord.text.tokens import folded, singular_acronym, words_of

# These were set by reading the pairs that they decide in the corpora of benchmarks/concepts.py.
_ENOUGH_TO_TELL = 8  # papers on either term alone, before a difference between them is believed
_UNALIKE_COSINE, _UNALIKE_DISTANCE = 0.3, 0.7  # see PaperLikeness
_ALIKE_COSINE = 0.55  # related words whose papers are surely this alike are one concept
_USED_WITH, _USED_WITH_COSINE = 0.5, 0.4  # and so are these, if this part of one's papers use both
_FEWEST_WITH = 4  # papers that must use both, where there are too few to compare
_SPELT_OUT = {2: 0.6, 3: 0.3}  # by an acronym's length, the part of its papers that must define it
_ROOT = 4  # letters that related words begin with
_NATIONAL_SPELLINGS = re.compile(r"[ao](?=e)|o(?=ur$)|(?<=l)l|[\u0300-\u036f]")


def are_unalike(usage: Usage, one: int, other: int) -> bool:
    """Whether their papers plainly differ, as those on "the right" and on "rights" do."""
    if not (found := _likeness(usage, one, other)):
        return False
    return found.cosine + found.error < _UNALIKE_COSINE and found.distance > _UNALIKE_DISTANCE


def _is_sure(found: PaperLikeness | None) -> bool:
    """Whether two terms' papers are surely about the same."""
    return bool(found and found.cosine - found.error >= _ALIKE_COSINE)


def _likeness(usage: Usage, one: int, other: int) -> PaperLikeness | None:
    """None unless each has enough papers that the other lacks."""
    rows = usage.rows[one], usage.rows[other]
    spare = min(map(len, rows)) - _ENOUGH_TO_TELL
    if spare < 0 or spare < len(np.intersect1d(*rows, True)):
        return None
    return usage.field.likeness(*rows, (usage.terms[n].wording for n in (one, other)))


class Variants:
    """`acronyms` has the meaning of each, by which "offline RL" is read in full."""

    def __init__(self, usage: Usage, acronyms: Mapping[str, str], themes: Iterable[int]) -> None:
        self._themes = set(themes)
        self._usage, self._acronyms, self._language = usage, acronyms, usage.field.language
        self._words = [self._in_full(term.wording) for term in usage.terms]
        self._by_roots = defaultdict(list)
        for term, words in enumerate(self._words):
            self._by_roots[_roots(words)].append(term)

    def of(self, term: int) -> list[int]:
        """The other terms that say the same."""
        similar = self._by_roots[_roots(self._words[term])]
        return [other for other in similar if other != term and self._joins(other, term)]

    def are_forms(self, one: int, other: int) -> bool:
        """Whether they differ only in spelling, inflection or the use of an acronym."""
        if len(self._words[one]) != len(self._words[other]):
            return False
        pairs = zip(self._words[one], self._words[other], strict=True)
        return all(_are_forms(*pair, self._language) for pair in pairs)

    def is_abbreviated(self, term: int) -> bool:
        words = words_of(self._usage.terms[term].wording)
        return any(singular_acronym(word) in self._acronyms for word in words)

    def _in_full(self, wording: str) -> list[str]:
        in_full = (self._acronyms.get(singular_acronym(word)) or word for word in words_of(wording))
        words = [word.lower() for word in words_of(" ".join(in_full))]
        return [word for word in words if word not in connectors(self._language)] or words

    def _joins(self, other: int, term: int) -> bool:
        usage, theirs, ours = self._usage, self._words[other], self._words[term]
        if {usage.terms[n].number for n in (other, term)} == {"singular", "plural"}:
            return False
        for short in (other, term):
            needed = _SPELT_OUT.get(len(singular_acronym(usage.terms[short].wording)), 0)
            if self.is_abbreviated(short) and self._spelt_out(short) < needed:
                return self.are_forms(other, term) and _is_sure(_likeness(usage, other, term))
        in_order = len(ours) > 1 and self._are_related(theirs, ours)
        if in_order or self.are_forms(other, term):
            return not are_unalike(usage, other, term)
        if not self._are_related(sorted(theirs, key=_plain), sorted(ours, key=_plain)):
            return False
        if usage.papers[other] > usage.papers[term] and other not in self._themes:
            return False  # "hard" would swamp "hardness"
        if not (found := _likeness(usage, other, term)):
            implied = usage.implies(other, term)
            return bool(implied >= _USED_WITH and implied * usage.papers[other] >= _FEWEST_WITH)
        used_with = max(usage.implies(other, term), usage.implies(term, other)) >= _USED_WITH
        return (used_with and found.cosine >= _USED_WITH_COSINE) or _is_sure(found)

    def _spelt_out(self, acronym: int) -> float:
        """The part of the papers that use it that also write it in full, in any form."""
        similar, using = self._by_roots[_roots(self._words[acronym])], self._usage.using
        in_full = np.concatenate([[], *(using[n] for n in similar if not self.is_abbreviated(n))])
        return float(np.isin(using[acronym], in_full).sum() / max(1, len(using[acronym])))

    def _are_related(self, ones: Sequence[str], others: Sequence[str]) -> bool:
        """Word by word, they have one stem or differ in a short ending: "humeral", "humerus"."""
        for one, other in zip(ones, others, strict=True):
            words = [_plain(one), _plain(other)]
            shared = len(list(takewhile(bool, map(str.__eq__, *words))))
            endings = [word[shared:] for word in words]
            short = all(len(end) <= _ROOT and not any(map(str.isdigit, end)) for end in endings)
            akin = short or stem(one, self._language) == stem(other, self._language)
            if not akin or words[0][:_ROOT] != words[1][:_ROOT]:
                return False
        return True


@cache
def _plain(word: str) -> str:
    """Without what national spellings differ by: "anaesthesia", "centre", "modèle"."""
    word = re.sub(r"(?<=\w\w[bt])re$", "er", folded(word))
    return _NATIONAL_SPELLINGS.sub("", unicodedata.normalize("NFD", word))


def _roots(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(_plain(word)[:_ROOT] for word in words))


def _are_forms(one: str, other: str, language: str) -> bool:
    """In English, "planning" is more than a form of "plan"."""
    import simplemma  # slow to import

    if _plain(one) == _plain(other):
        return True
    if language == ENGLISH and any(word.endswith(("ing", "ings", "ed")) for word in (one, other)):
        return False
    lemmas = (_plain(simplemma.lemmatize(word, lang=language).lower()) for word in (one, other))
    return len(set(lemmas)) == 1
