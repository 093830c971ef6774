"""All the papers as one text: where its phrases break, and how alike any of its papers are."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from trackrecord.text.languages import connectors, function_words, joint
from trackrecord.text.mentions import Passages
from trackrecord.text.similarity import tfidf
from trackrecord.text.stems import stem
from trackrecord.text.tokens import needs_capitals, words_of

Rows = NDArray[np.int32]


class PaperLikeness(NamedTuple):
    """Of two sets of papers, with the noise of small sets taken out."""

    cosine: float  # of the ways in which each departs from the field: near 1 for one theme
    error: float  # the standard error of that
    distance: float  # squared, between their mean vectors, over the cosine of any two papers


class Field:
    """Arrays named for a kind of place have an entry for each word of the text."""

    def __init__(self, texts: Sequence[Passages], language: str) -> None:
        self.texts, self.language = texts, language
        words = list(dict.fromkeys(chain.from_iterable(text.words for text in texts)))
        number = {word: n for n, word in enumerate(words)}
        self.sequence = np.concatenate(
            [np.array([number[w] for w in text.words], np.int32)[text.sequence] for text in texts]
        )
        self.hyphenated = np.concatenate([text.hyphenated for text in texts])
        lengths = np.concatenate([np.diff(text.starts) for text in texts])  # title, abstract, …
        self.size, self.has_abstract = len(lengths) // 2, lengths[1::2] > 1
        self.in_title = np.repeat(np.tile([True, False], self.size), lengths)
        self.words = np.array(words, dtype=object)
        self.stems = np.array([stem(word, language) for word in words], dtype=object)
        self._joints = np.array([joint(w, language, hyphenated=False) for w in words], dtype=object)

        grammar, joining = function_words(language), connectors(language)
        self.says_nothing = self._places(
            not any(map(str.isalpha, w)) or (w.lower() in grammar and not needs_capitals(w))
            for w in words
        )
        # In "out-of-distribution" and "COVID-19", a function word or a number is part of a term.
        self.breaks = self.says_nothing & ~(self.hyphenated | np.roll(self.hyphenated, -1))
        self.connectors = self.breaks & self._places(w.lower() in joining for w in words)
        self.sentence_ends = self._places(word in ".?!:\n" for word in words)

        self._column = {each: n for n, each in enumerate(dict.fromkeys(self.stems))}
        self.stem_numbers = np.array([self._column[each] for each in self.stems], dtype=np.int32)
        self._vectors = tfidf(self._stem_counts(np.append(0, lengths.cumsum()[1::2])))
        self._mean: NDArray[np.float64] = self._vectors.sum(axis=0) / self.size
        self._usual = max(float(self._mean @ self._mean), 1e-12)

    def _places(self, of_words: Iterable[bool]) -> NDArray[np.bool_]:
        return np.asarray(np.fromiter(of_words, bool)[self.sequence])

    def _stem_counts(self, starts: NDArray[np.intp]) -> csr_array:
        """Papers × stems, given where each paper starts and the last one ends."""
        says = (~self.says_nothing).astype(np.int32)
        entries = says, self.stem_numbers[self.sequence], starts.astype(np.int32)
        counts = csr_array(entries, shape=(self.size, len(self._column)))
        counts.eliminate_zeros()
        counts.sum_duplicates()
        return counts

    def written(self, starts: ArrayLike, stops: ArrayLike) -> list[str]:
        """Some stretches of the text."""
        first = np.asarray(starts, dtype=np.intp)
        texts, lengths = self.words[self.sequence[first]], np.asarray(stops, dtype=np.intp) - first
        for step in range(1, lengths.max(initial=0)):
            at = first[lengths > step] + step
            joints = np.where(self.hyphenated[at], "-", self._joints[self.sequence[at - 1]])
            texts[lengths > step] += joints + self.words[self.sequence[at]]
        return list(texts)

    def likeness(self, one: Rows, other: Rows, wordings: Iterable[str]) -> PaperLikeness:
        """Of the papers that are in just one of two sets, leaving aside the `wordings`."""
        left_out = self._columns_of(wordings)
        sides = [self._vectors[np.setdiff1d(*rows, True)] for rows in ((one, other), (other, one))]
        (a, size_a), (b, size_b) = (self._departure(papers, left_out) for papers in sides)
        along = (papers @ to for papers, to in zip(sides, (b, a), strict=True))
        error = max((own.std() / len(own) ** 0.5 for own in along if len(own)), default=0)
        least = self._usual / 20  # a smaller departure has no direction to speak of
        scale = np.sqrt(max(size_a, least) * max(size_b, least))
        distance = (size_a + size_b - 2 * a @ b) / self._usual
        return PaperLikeness(float(a @ b / scale), float(error / scale), float(distance))

    def distinctness(self, rows: Rows, wording: str) -> float:
        """How far its papers depart from the field in their other words, for their number."""
        _, departure = self._departure(self._vectors[rows], self._columns_of([wording]))
        return departure / self._usual / max(1 - len(rows) / self.size, 0.1) ** 2

    def _columns_of(self, wordings: Iterable[str]) -> NDArray[np.bool_]:
        stems = {stem(word, self.language) for wording in wordings for word in words_of(wording)}
        marked = np.zeros(len(self._column), dtype=bool)
        marked[[self._column[each] for each in stems if each in self._column]] = True
        return marked

    def _departure(
        self, vectors: csr_array, left_out: NDArray[np.bool_]
    ) -> tuple[NDArray[np.float64], float]:
        """The mean vector less the field's, and an unbiased estimate of its squared length."""
        papers = max(vectors.shape[0], 2)
        mean = np.full(vectors.shape[0], 1 / papers) @ vectors
        departure, aside = mean - self._mean, vectors.data[left_out.take(vectors.indices)]
        departure[left_out] = mean[left_out] = 0
        variance = (vectors.data @ vectors.data - aside @ aside) / papers - mean @ mean
        return departure, float(departure @ departure - variance / (papers - 1))
