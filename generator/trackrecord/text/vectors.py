"""Papers as vectors of words and word pairs, and the wording of a call in the same space."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from trackrecord.text.embedding import Vectors
from trackrecord.text.prepare import BREAK, Prepared
from trackrecord.text.similarity import inverse_frequencies, tfidf, unit_rows

# The first two were tuned on IJCAI's published areas: see benchmarks/tracks.py.
_PAIR_WEIGHT = 0.8  # of a pair of words, against 1 for a word
_DIMENSIONS = 70
_SAMPLE = 6000  # vectors are fitted to this many papers at most, so that time is linear
_SPARE_AXES, _POWERS = 10, 4  # with more of either, the randomised SVD is nearer the exact one
_LEAST_AXIS = 1e-6  # of the variance: less is only rounding
_UNKNOWN = -2


@dataclass(frozen=True)
class Sentences:
    """The part of `Prepared` that says which words each paper has, and in what order.

    With a sentence model, each paper has its vector of `meaning` too.
    """

    words: tuple[str, ...]
    sequence: NDArray[np.int32]
    starts: NDArray[np.int64]
    meaning: Vectors | None = None

    @classmethod
    def of(cls, prepared: Prepared, meaning: Vectors | None = None) -> "Sentences":
        return cls(prepared.words, prepared.sequence, prepared.starts, meaning)

    @classmethod
    def pooled(cls, parts: Sequence[tuple["Sentences", Sequence[int]]]) -> "Sentences":
        """The given rows of several proceedings, one after another."""
        words = sorted({word for part, _ in parts for word in part.words})
        place_of = {word: place for place, word in enumerate(words)}
        papers = []
        for part, rows in parts:
            places = np.array([*map(place_of.__getitem__, part.words), BREAK], dtype=np.int32)
            papers += [places[part.sequence[part.starts[r] : part.starts[r + 1]]] for r in rows]
        meant = [part.meaning[list(rows)] for part, rows in parts if part.meaning is not None]
        starts, meaning = np.cumsum([0, *map(len, papers)]), np.vstack(meant) if meant else None
        return cls(tuple(words), np.concatenate(papers), starts, meaning)

    @classmethod
    def sampled(cls, texts: Sequence["Sentences"], most: int = _SAMPLE) -> "Sentences":
        """The papers of several proceedings, thinned evenly if there are more than `most`."""
        total = sum(text.size for text in texts)
        rows = np.linspace(0, total - 1, min(total, most)).round().astype(np.intp)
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


@dataclass(frozen=True)
class TextVectors:
    """TF-IDF and its latent axes. A term is a lemma, or two neighbouring ones."""

    words: tuple[str, ...]
    codes: NDArray[np.int64]  # for each term, a number made from the places of its words
    idf: NDArray[np.float64]
    axes: NDArray[np.float32]  # terms × dimensions, the broadest first

    @classmethod
    def fit(cls, text: Sentences, dimensions: int = _DIMENSIONS) -> Self:
        codes, idf, vectors = _weighted(text)
        return cls(text.words, codes, idf, _latent_axes(vectors, dimensions))

    @cached_property
    def rarity(self) -> NDArray[np.float64]:
        """Each term's inverse frequency, before pairs are discounted."""
        return self.idf / self._discounts

    def reweighted(self, text: Sentences, rarity: NDArray[np.float64]) -> Self:
        """With other inverse frequencies, and the axes that these give the papers."""
        other = replace(self, idf=rarity * self._discounts)
        return replace(other, axes=_latent_axes(other.transform(text), _DIMENSIONS))

    def transform(self, text: Sentences) -> csr_array:
        """Any papers, with unit length: papers × terms."""
        codes, counts = _count(text, self._places)
        columns = np.searchsorted(self.codes, codes)
        known = np.append(self.codes, -1)[columns] == codes
        own = counts[:, known].tocsr()
        entries = own.data, columns[known][own.indices], own.indptr
        return tfidf(csr_array(entries, shape=(text.size, len(self.codes))), self.idf)

    def latent(self, vectors: csr_array) -> NDArray[np.float64]:
        """Transformed papers along the axes, with unit length."""
        return unit_rows((vectors.astype(np.float32) @ self.axes).astype(np.float64))

    def embed(self, passages: Iterable[Sequence[str]]) -> NDArray[np.float64]:
        """One vector, not scaled, for some passages of lemmas. No pair spans two of them."""
        columns, weights = self._entries(passages)
        vector = np.zeros(len(self.codes))
        vector[columns] = weights
        return vector

    def project(self, lemmas: Sequence[str]) -> NDArray[np.float64]:
        """One passage along the axes."""
        columns, weights = self._entries([lemmas])
        projected: NDArray[np.float64] = weights @ self.axes[columns]
        return projected

    @cached_property
    def terms(self) -> list[str]:
        first, last = np.divmod(self.codes, max(len(self.words), 1))
        return [
            f"{self.words[a - 1]} {self.words[b]}" if a else self.words[b]
            for a, b in zip(first.tolist(), last.tolist(), strict=True)
        ]

    @cached_property
    def column(self) -> dict[str, int]:
        return {term: place for place, term in enumerate(self.terms)}

    @cached_property
    def _places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    @property
    def _discounts(self) -> NDArray[np.float64]:
        return np.where(self.codes < len(self.words), 1, _PAIR_WEIGHT)

    def _entries(self, passages: Iterable[Sequence[str]]) -> tuple[list[int], NDArray[np.float64]]:
        counts: Counter[int] = Counter()
        for passage in passages:
            lemmas = [respelt(lemma, self._places) for lemma in passage]
            terms = {*lemmas, *map(" ".join, pairwise(lemmas))} & self.column.keys()
            counts.update(map(self.column.__getitem__, terms))
        columns = sorted(counts)
        return columns, (1 + np.log([counts[each] for each in columns])) * self.idf[columns]


def term_vectors(parts: Sequence[tuple[Sentences, Sequence[int]]]) -> csr_array:
    """The given rows of several proceedings, as TF-IDF vectors of unit length."""
    return _weighted(Sentences.pooled([(replace(t, meaning=None), rows) for t, rows in parts]))[2]


def _weighted(text: Sentences) -> tuple[NDArray[np.int64], NDArray[np.float64], csr_array]:
    """The codes of its words and of the pairs that recur, their weights, and papers × them."""
    codes, counts = _count(text, text.places)
    kept = np.flatnonzero((np.diff(counts.indptr) > 1) | (codes < len(text.words)))
    counts = counts[:, kept].tocsr()
    idf = inverse_frequencies(counts) * np.where(codes[kept] < len(text.words), 1, _PAIR_WEIGHT)
    return codes[kept], idf, tfidf(counts, idf)


def _count(text: Sentences, places: Mapping[str, int]) -> tuple[NDArray[np.int64], csc_array]:
    """A number for each word and pair that occurs, in order, and the papers × those terms."""
    known = [places.get(word, _UNKNOWN) for word in text.words]
    words = np.array([*known, BREAK], dtype=np.int32)[text.sequence]
    paper = np.repeat(np.arange(text.size, dtype=np.int32), np.diff(text.starts))
    single = words >= 0
    paired = np.flatnonzero(single[:-1] & single[1:])  # every paper ends in a BREAK
    pairs = (words[paired] + np.int64(1)) * len(places) + words[paired + 1]
    pairs, of_pair = np.unique(pairs, return_inverse=True)
    occurs = np.bincount(words[single], minlength=len(places)) > 0
    of_word = (occurs.cumsum(dtype=np.int32) - 1)[words[single]]
    terms = np.concatenate([of_word, of_pair + occurs.sum()], dtype=np.int32)
    codes = np.append(np.flatnonzero(occurs), pairs).astype(np.int64)
    entries = np.ones(len(terms), np.int32), (np.append(paper[single], paper[paired]), terms)
    return codes, csc_array(entries, shape=(text.size, len(codes)))


def latent_positions(vectors: csr_array) -> NDArray[np.float64]:
    """The papers along their own latent axes, in float64 so that processors agree on them."""
    left, values = _factorised(vectors, _DIMENSIONS, np.float64)
    return np.asarray(left * values)


def _latent_axes(vectors: csr_array, dimensions: int) -> NDArray[np.float32]:
    if not (dimensions and vectors.nnz):
        return np.zeros((vectors.shape[1], min(dimensions, 1)), dtype=np.float32)
    left, values = _factorised(vectors, dimensions, np.float32)
    return np.asarray(vectors.astype(np.float32).T @ left / values)


def _factorised(vectors: csr_array, dimensions: int, kind: type) -> tuple[Any, Any]:
    """Latent semantic analysis by Halko's randomised SVD: the papers' side, and the values.

    Libraries factorise the terms' side too, which takes three times as long. The seed is fixed,
    as results must not move with the user's.
    """
    matrix, draw = csc_array(vectors, dtype=kind), np.random.RandomState(0)
    reached = matrix @ draw.normal(size=(matrix.shape[1], dimensions + _SPARE_AXES)).astype(kind)
    for _ in range(_POWERS):
        basis = np.linalg.qr(reached).Q
        reached = matrix @ (matrix.T @ basis)
    squares, turn = np.linalg.eigh(basis.T.astype(np.float64) @ reached)
    kept = np.flatnonzero(squares > _LEAST_AXIS * squares.sum())[::-1][:dimensions]
    return (basis @ turn[:, kept]).astype(kind), np.sqrt(squares[kept]).astype(kind)


def respelt(lemma: str, words: Collection[str]) -> str:
    """The papers' spelling of a word that the call mistypes, such as "satisfiabilty"."""
    import simplemma  # slow to import

    if lemma in words or len(lemma) < 7 or simplemma.is_known(lemma, lang="en"):
        return lemma
    alike = sorted(w for w in words if w[0] == lemma[0] and abs(len(w) - len(lemma)) < 2)
    return next(iter(get_close_matches(lemma, alike, n=1, cutoff=0.85)), lemma)
