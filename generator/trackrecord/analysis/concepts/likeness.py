"""How alike papers are in their words, leaving aside the words that picked them out."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from trackrecord.text.lexicon import Lexicon
from trackrecord.text.similarity import tfidf
from trackrecord.text.stems import stem

Rows = NDArray[np.int32]


class PaperLikeness:
    def __init__(self, lexicon: Lexicon) -> None:
        single = [n for n, term in enumerate(lexicon.terms) if " " not in term]
        self._vectors = tfidf(lexicon.holds[:, single])
        self._columns: dict[str, list[int]] = {}
        for column, n in enumerate(single):
            self._columns.setdefault(stem(lexicon.forms[n]), []).append(column)
        centre = self._vectors.mean(axis=0)
        self._usual = max(float(centre @ centre), 1e-12)

    def likeness(self, rows: Rows, without: Collection[str]) -> float:
        """The mean cosine of two of these papers, over that of any two. `without` are stems."""
        return self._spread(rows, without)[1] / self._usual

    def sameness(self, one: Rows, other: Rows, without: Collection[str]) -> float:
        """About 1 if a paper of either set is as like the other's as it is like its own."""
        (a, own_a), (b, own_b) = self._spread(one, without), self._spread(other, without)
        return float(a @ b / np.sqrt(max(own_a * own_b, self._usual**2)))

    def _spread(self, rows: Rows, without: Collection[str]) -> tuple[NDArray[np.float64], float]:
        """The mean vector, and the mean cosine of two different papers."""
        own, papers = self._vectors[rows], max(len(rows), 2)
        sums, squares = (np.bincount(own.indices, own.data**n, own.shape[1]) for n in (1, 2))
        left_out = [column for each in without for column in self._columns.get(each, ())]
        sums[left_out] = squares[left_out] = 0
        return sums / papers, float(sums @ sums - squares.sum()) / (papers * (papers - 1))
