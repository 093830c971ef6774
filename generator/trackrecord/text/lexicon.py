"""The phrases that a field has settled on, and the papers that use them.

Most keyphrases occur once ("binary transformer models"), but they hold phrases that recur. A
phrase is established when papers use it whole, and not only inside longer ones. That admits
"machine translation" and keeps out the fragment "neural machine".
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from trackrecord.text.forms import commonest
from trackrecord.text.words import is_container, is_general

_WHOLE_PART = 0.15
_ENGULFS = 0.75  # "entity recognition" is a fragment if this part of it is "named …"
_LONGEST = 4


@dataclass(frozen=True)
class Keyphrases:
    """The keyphrases of one proceedings. Rows are papers."""

    phrases: tuple[str, ...]  # lemmas joined by spaces, sorted
    forms: tuple[str, ...]  # how each is shown
    ranks: csr_array  # papers × phrases: a keyphrase's rank in its paper, from 1
    in_title: csr_array  # papers × phrases: 1 where the keyphrase stands in the title


@dataclass(frozen=True)
class Lexicon:
    """Established phrases and the single words of keyphrases. Matrices are papers × terms."""

    terms: tuple[str, ...]
    forms: tuple[str, ...]
    whole_part: NDArray[np.float64]  # of the papers that hold a term, those that use it whole
    holds: csr_array  # how many of a paper's keyphrases hold the term
    leads: csr_array  # the same, for its ten best keyphrases
    in_title: csr_array  # the same, for those of its title
    pieces: csr_array  # the same, where no longer term covers it

    @cached_property
    def stands_alone(self) -> NDArray[np.bool_]:
        """False for mere modifiers, such as "multilingual"."""
        return self.whole_part >= _WHOLE_PART

    def select(self, places: NDArray[np.intp]) -> "Lexicon":
        matrices = (self.holds, self.leads, self.in_title, self.pieces)
        return Lexicon(
            tuple(self.terms[place] for place in places),
            tuple(self.forms[place] for place in places),
            self.whole_part[places],
            *(matrix[:, places] for matrix in matrices),
        )


def lexicon(parts: Sequence[Keyphrases], forms_of_words: dict[str, str], least: int) -> Lexicon:
    """The terms that at least `least` papers hold. Rows follow the order of `parts`."""
    keyphrases = sorted({phrase for part in parts for phrase in part.phrases})
    row_of = {phrase: row for row, phrase in enumerate(keyphrases)}

    def stacked(matrices: Iterator[csr_array]) -> csr_array:
        blocks = []
        for part, matrix in zip(parts, matrices, strict=True):
            rows = np.array([row_of[phrase] for phrase in part.phrases], dtype=np.int32)
            data = (np.ones(matrix.nnz, dtype=np.int32), rows[matrix.indices], matrix.indptr)
            blocks.append(csr_array(data, shape=(matrix.shape[0], len(keyphrases))))
        return vstack(blocks, format="csr")

    used = stacked(part.ranks for part in parts)
    papers_using = used.sum(axis=0).tolist()
    split = [phrase.split() for phrase in keyphrases]
    whole: dict[str, int] = dict(zip(keyphrases, papers_using, strict=True))
    for words, count in zip(split, papers_using, strict=True):
        if len(words) > 1 and is_container(words[-1]) and " ".join(words[:-1]) in whole:
            whole[" ".join(words[:-1])] += count

    candidates = {phrase for phrase, count in whole.items() if count >= 2 and _may_be_term(phrase)}
    candidates |= {word for words in split for word in words if not is_general(word)}
    spans = [list(_spans(words, candidates)) for words in split]
    terms = sorted(candidates)
    column = {term: place for place, term in enumerate(terms)}
    holds = used @ _incidence([[column[t] for *_, t in each] for each in spans], len(terms))
    holding = np.bincount(holds.indices, minlength=len(terms))
    whole_part = np.array([whole.get(term, 0) for term in terms]) / np.maximum(holding, 1)
    for place in np.flatnonzero(holding >= least).tolist():
        words = terms[place].split()
        for shorter in (" ".join(words[1:]), " ".join(words[:-1])):
            if shorter in column and holding[place] >= _ENGULFS * holding[column[shorter]]:
                whole_part[column[shorter]] = 0
    alone = whole_part >= _WHOLE_PART
    single = np.array([" " not in term for term in terms], dtype=bool)
    kept = np.flatnonzero((holding >= least) & (alone | single))

    terms = [terms[place] for place in kept]
    column = {term: place for place, term in enumerate(terms)}
    spans = [[span for span in each if span[2] in column] for each in spans]
    inside = _incidence([[column[t] for *_, t in each] for each in spans], len(terms))
    pieces = _incidence([[column[t] for t in _outermost(each)] for each in spans], len(terms))
    standing = {term for term, place in zip(terms, kept, strict=True) if alone[place]}
    forms = forms_of_words | commonest(
        ((phrase, form), count)
        for part in parts
        for phrase, form, count in zip(
            part.phrases, part.forms, (part.ranks > 0).sum(axis=0).tolist(), strict=True
        )
        if phrase in standing
    )
    return Lexicon(
        terms=tuple(terms),
        forms=tuple(forms.get(term, term) for term in terms),
        whole_part=whole_part[kept],
        holds=_tidy(used @ inside),
        leads=_tidy(stacked(_best_ten(part.ranks) for part in parts) @ inside),
        in_title=_tidy(stacked(part.in_title for part in parts) @ inside),
        pieces=_tidy(used @ pieces),
    )


def _may_be_term(phrase: str) -> bool:
    words = phrase.split()
    # Text that has lost its brackets runs a phrase into its acronym: "hidden markov model hmm".
    glossed = len(words) > 2 and words[-1] == "".join(word[0] for word in words[:-1])
    return len(words) <= _LONGEST and not is_container(words[-1]) and not glossed


def _spans(words: list[str], terms: set[str]) -> Iterator[tuple[int, int, str]]:
    """The terms within a phrase, from the left, and the longest first."""
    for start in range(len(words)):
        for stop in range(min(len(words), start + _LONGEST), start, -1):
            if (term := " ".join(words[start:stop])) in terms:
                yield start, stop, term


def _outermost(spans: list[tuple[int, int, str]]) -> Iterator[str]:
    reached = 0
    for _, stop, term in spans:
        if stop > reached:
            reached = stop
            yield term


def _best_ten(ranks: csr_array) -> csr_array:
    best = ranks.copy()
    best.data[best.data > 10] = 0
    best.eliminate_zeros()
    return best


def _incidence(rows: list[list[int]], width: int) -> csr_array:
    columns = np.array([column for row in rows for column in row], dtype=np.int32)
    ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    ones = np.ones(len(columns), dtype=np.int32)
    return csr_array((ones, columns, ends), shape=(len(rows), width))


def _tidy(matrix: csr_array) -> csr_array:
    matrix.sum_duplicates()
    return matrix
