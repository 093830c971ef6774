"""Papers as vectors of words and word pairs, and the wording of a call in the same space."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise
from math import isqrt

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array, vstack

from trackrecord.text.prepare import BREAK, Prepared

_PAIR_WEIGHT = 0.8
_DIMENSIONS = 70
_POWER_STEPS = 4
_NEIGHBOURS = 30
_PAPERS_PER_NEIGHBOUR = 15  # in a small proceedings, twenty papers are no longer near
_SAMPLE = 6000  # a space is made from this many papers at most, so that time is linear
_UNKNOWN = -2
_BLOCK = 100  # papers whose likeness to all others is held at once: it fits a processor's cache


@dataclass(frozen=True)
class Sentences:
    """The part of `Prepared` that says which words each paper has, and in what order."""

    words: tuple[str, ...]
    sequence: NDArray[np.int32]
    starts: NDArray[np.int64]

    @classmethod
    def of(cls, prepared: Prepared) -> "Sentences":
        return cls(prepared.words, prepared.sequence, prepared.starts)

    @classmethod
    def pooled(cls, parts: Sequence[tuple["Sentences", Sequence[int]]]) -> "Sentences":
        """The given rows of several proceedings, one after another."""
        words = sorted({word for part, _ in parts for word in part.words})
        place_of = {word: place for place, word in enumerate(words)}
        papers = []
        for part, rows in parts:
            places = np.array([*map(place_of.__getitem__, part.words), BREAK], dtype=np.int32)
            papers += [places[part.sequence[part.starts[r] : part.starts[r + 1]]] for r in rows]
        return cls(tuple(words), np.concatenate(papers), np.cumsum([0, *map(len, papers)]))

    @classmethod
    def sampled(cls, texts: Sequence["Sentences"]) -> "Sentences":
        """The papers of several proceedings, thinned evenly to as many as a space is made from."""
        total = sum(text.size for text in texts)
        rows = np.linspace(0, total - 1, min(total, _SAMPLE)).round().astype(np.intp)
        starts = np.cumsum([0, *(text.size for text in texts)])
        return cls.pooled(
            [
                (text, (rows[(rows >= start) & (rows < stop)] - start).tolist())
                for text, (start, stop) in zip(texts, pairwise(starts), strict=True)
            ]
        )

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}


class Space:
    """TF-IDF vectors by the terms of some papers. A term is a lemma, or two neighbouring ones."""

    def __init__(self, text: Sentences) -> None:
        self._words = text.places
        codes, counts = self._counts(text)
        holding = np.diff(counts.indptr)
        kept = np.flatnonzero((holding > 1) | (codes < len(text.words)))
        self._codes = codes[kept]
        first, last = np.divmod(self._codes, max(len(text.words), 1))
        self._idf = np.log((text.size + 1) / holding[kept]) * np.where(first, _PAIR_WEIGHT, 1)
        self.terms = [
            f"{text.words[a - 1]} {text.words[b]}" if a else text.words[b]
            for a, b in zip(first.tolist(), last.tolist(), strict=True)
        ]
        self.column = {term: place for place, term in enumerate(self.terms)}
        self.vectors = self._weighted(counts[:, kept].tocsr())

    def vectors_of(self, text: Sentences) -> csr_array:
        """Any papers in this space, with unit length: papers × terms."""
        codes, counts = self._counts(text)
        columns = np.searchsorted(self._codes, codes)
        known = np.append(self._codes, -1)[columns] == codes
        own = counts[:, known].tocsr()
        entries = own.data, columns[known][own.indices], own.indptr
        return self._weighted(csr_array(entries, shape=(text.size, len(self.terms))))

    def _counts(self, text: Sentences) -> tuple[NDArray[np.int64], csc_array]:
        """A number for each word and pair that occurs, in order, and the papers × those terms."""
        places = [self._words.get(word, _UNKNOWN) for word in text.words]
        words = np.array([*places, BREAK], dtype=np.int64)[text.sequence]
        paper = np.repeat(np.arange(text.size), np.diff(text.starts))
        single = np.flatnonzero(words >= 0)
        paired = single[words[single + 1] >= 0]  # every paper ends in a BREAK
        pairs = (words[paired] + 1) * len(self._words) + words[paired + 1]
        uses = np.append(words[single], pairs) * text.size + paper[np.append(single, paired)]
        uses, times = np.unique(uses, return_counts=True)
        terms, papers = np.divmod(uses, text.size)
        codes, holding = np.unique(terms, return_counts=True)
        entries = times.astype(np.float64), papers, np.append(0, holding.cumsum())
        return codes, csc_array(entries, shape=(text.size, len(codes)))

    def _weighted(self, counts: csr_array) -> csr_array:
        weights = (1 + np.log(counts.data)) * self._idf[counts.indices]
        rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        counts.data = weights / np.maximum(np.sqrt(np.bincount(rows, weights**2)), 1e-12)[rows]
        return counts

    def embed(self, passages: Iterable[Sequence[str]]) -> NDArray[np.float64]:
        """One vector, not scaled, for some passages of lemmas. No pair spans two of them."""
        columns, weights = self._entries(passages)
        vector = np.zeros(len(self.terms))
        vector[columns] = weights
        return vector

    def project(self, lemmas: Sequence[str]) -> NDArray[np.float64]:
        """One passage along the `axes`."""
        columns, weights = self._entries([lemmas])
        projected: NDArray[np.float64] = weights @ self.axes[columns]
        return projected

    def _entries(self, passages: Iterable[Sequence[str]]) -> tuple[list[int], NDArray[np.float64]]:
        counts: Counter[int] = Counter()
        for passage in passages:
            lemmas = [respelt(lemma, self._words) for lemma in passage]
            terms = {*lemmas, *map(" ".join, pairwise(lemmas))} & self.column.keys()
            counts.update(map(self.column.__getitem__, terms))
        columns = sorted(counts)
        return columns, (1 + np.log([counts[each] for each in columns])) * self._idf[columns]

    @cached_property
    def axes(self) -> NDArray[np.float64]:
        """The leading right singular vectors (latent semantic analysis): terms × dimensions.

        Subspace iteration on the papers' side, where the matrices to factorise are small. Its
        start is fixed, since a paper's track should not move with the user's seed.
        """
        papers = self.vectors.shape[0]
        basis = np.random.default_rng(0).normal(size=(papers, min(papers, _DIMENSIONS + 10)))
        rough = self.vectors.astype(np.float32)  # twice as fast, and only the span matters here
        by_term = rough.T.tocsr()
        for _ in range(_POWER_STEPS):
            basis = np.linalg.qr(rough @ (by_term @ basis.astype(np.float32)))[0]
        spanning = self.vectors.T.tocsr() @ basis.astype(np.float64)
        squares, rotation = np.linalg.eigh(spanning.T @ spanning)
        leading = np.flatnonzero(squares > 1e-9)[-_DIMENSIONS:]
        axes: NDArray[np.float64] = spanning @ (rotation[:, leading] / np.sqrt(squares[leading]))
        return axes

    @cached_property
    def latent(self) -> NDArray[np.float64]:
        """The papers along those axes, with unit length."""
        return unit_rows(self.vectors @ self.axes)

    def neighbours(self, latent: NDArray[np.float64]) -> csr_array:
        """Weights on each paper's nearest among the space's own, summing to 1 if it has any."""
        own = self.latent.astype(np.float32)
        count = max(1, min(_NEIGHBOURS, len(own) // _PAPERS_PER_NEIGHBOUR))
        blocks = []
        for start in range(0, len(latent), _BLOCK):
            near = latent[start : start + _BLOCK].astype(np.float32) @ own.T
            near[near > 1 - 1e-5] = 0  # the paper itself
            nearest = largest(near, count)
            weights = np.maximum(np.take_along_axis(near, nearest, axis=1) - 1e-5, 0)
            weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
            ends = np.arange(len(near) + 1) * count
            blocks.append(csr_array((weights.ravel(), nearest.ravel(), ends), shape=near.shape))
        return vstack(blocks, format="csr")


def largest(matrix: NDArray[np.float32], count: int) -> NDArray[np.intp]:
    """The columns of each row's `count` largest values, in no order.

    They lie within the `count` groups of columns whose maxima are largest, so the rest of a long
    row need not be searched.
    """
    rows, width = matrix.shape
    size = isqrt(width // count)
    groups = width // size
    maxima = matrix[:, : size * groups].reshape(rows, size, groups).max(axis=1)
    best = np.argpartition(maxima, -count, axis=1)[:, -count:]
    ungrouped = np.tile(np.arange(size * groups, width), (rows, 1))
    columns = np.hstack([*(best + groups * step for step in range(size)), ungrouped])
    values = np.take_along_axis(matrix, columns, axis=1)
    return np.take_along_axis(columns, np.argpartition(values, -count, axis=1)[:, -count:], axis=1)


def unit_rows(matrix: NDArray[np.float64]) -> NDArray[np.float64]:
    lengths: NDArray[np.float64] = np.linalg.norm(matrix, axis=1, keepdims=True)
    return matrix / np.maximum(lengths, 1e-9)


def respelt(lemma: str, words: Collection[str]) -> str:
    """The papers' spelling of a word that the call mistypes, such as "satisfiabilty"."""
    import simplemma  # slow to import

    if lemma in words or len(lemma) < 7 or simplemma.is_known(lemma, lang="en"):
        return lemma
    alike = sorted(w for w in words if w[0] == lemma[0] and abs(len(w) - len(lemma)) < 2)
    return next(iter(get_close_matches(lemma, alike, n=1, cutoff=0.85)), lemma)
