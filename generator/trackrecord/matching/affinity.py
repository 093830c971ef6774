"""How near each submission is to each reviewer's papers.

Two papers are as near as the cosine of their TF-IDF vectors, mixed with that of a sentence model's
where there is one. A reviewer's score is half the mean over their three nearest papers, and half
the mean over all. benchmarks/reviewers.py measures it against researchers' own ratings.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.corpus.records import Paper
from trackrecord.matching.records import SCALE, Scores
from trackrecord.text.prepare import BREAK
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording

_NEAREST = 3
# A model's cosines spread about six times as widely as those of words, so it leads. That is meant:
# on all of Stelmakh et al.'s reviewers, it does clearly better alone than words do.
_MODEL_PART = 0.5
_AT_ONCE = 2**23  # cosines, of four bytes each
_LEAST_TESTS = 20  # with fewer papers to score against their authors' others, there is no standard
_MOST_TESTED = 50  # of one reviewer's papers
_OWN_QUANTILE = 0.25


def sentences_of(papers: Sequence[Paper], wording: Wording) -> Sentences:
    """Their lemmas, without the keyphrases that take most of the time of `prepare`."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    sequence: list[int] = []
    starts = [0]
    for paper in papers:
        for text in (paper.title, *paper.keywords, paper.abstract):
            sequence += [
                numbers[word.lemma] if word.kind in ("content", "general") else BREAK
                for word in wording.split(text)
                if word.kind in ("content", "general") or word.text in ".?!:;"
            ]
            sequence.append(BREAK)
        starts.append(len(sequence))
    words = sorted(numbers)
    places = np.full(len(words) + 1, BREAK, dtype=np.int32)
    places[[numbers[word] for word in words]] = np.arange(len(words))
    return Sentences(tuple(words), places[sequence], np.array(starts))


@dataclass(frozen=True)
class Points:
    """Papers as rows of unit length: by their words, and if there is a model by their meaning."""

    words: csr_array
    meaning: NDArray[np.float32] | None = None

    def __getitem__(self, rows: slice | NDArray[np.intp]) -> "Points":
        return Points(self.words[rows], None if self.meaning is None else self.meaning[rows])

    def __len__(self) -> int:
        return int(self.words.shape[0])

    @cached_property
    def _by_term(self) -> csr_array:
        return self.words.T.tocsr()

    def nearness(self, others: "Points") -> NDArray[np.float32]:
        """These × the others."""
        cosines: NDArray[np.float32] = (self.words @ others._by_term).toarray()
        if self.meaning is not None and others.meaning is not None:
            cosines *= 1 - _MODEL_PART
            cosines += _MODEL_PART * (self.meaning @ others.meaning.T)
        return cosines


@dataclass(frozen=True)
class Affinity:
    """`own` has the rows of each reviewer's papers among `papers`. One with none scores 0."""

    submissions: Points
    papers: Points
    own: Sequence[NDArray[np.intp]]

    def scores(self) -> Scores:
        by_size = defaultdict(list)
        for reviewer, rows in enumerate(self.own):
            by_size[len(rows)].append(reviewer)
        by_size.pop(0, None)
        groups = [(each, np.array([self.own[r] for r in each])) for each in by_size.values()]
        scores = np.zeros((len(self.submissions), len(self.own)), dtype=np.int16)
        for block in self._blocks():
            near = self.submissions[block].nearness(self.papers)
            for reviewers, papers in groups:
                scores[block, reviewers] = _score(near[:, papers])
        return scores

    def nearest(self, chosen: Sequence[Sequence[int]], most: int) -> list[list[list[int]]]:
        """For each submission and each of its `chosen` reviewers, their nearest papers."""
        found = []
        for block in self._blocks():
            nearness = self.submissions[block].nearness(self.papers)
            for near, reviewers in zip(nearness, chosen[block], strict=True):
                own = (self.own[each] for each in reviewers)
                best = (rows[np.argsort(-near[rows], kind="stable")[:most]] for rows in own)
                found.append([rows[near[rows] > 0].tolist() for rows in best])
        return found

    def standard(self) -> int | None:
        """The score of someone who knows a paper well. None if there are too few papers to tell.

        Authors know their own papers. So each is scored as if it were a submission, on its
        author's other papers, and the standard is what three in four of those scores reach.
        """
        scores, weights = [], []
        for rows in (each[:_MOST_TESTED] for each in self.own if len(each) > 1):
            papers = self.papers[rows]
            near = papers.nearness(papers)
            scores += _score(near[~np.eye(len(rows), dtype=bool)].reshape(len(rows), -1)).tolist()
            weights += [1 / len(rows)] * len(rows)
        if len(scores) < _LEAST_TESTS:
            return None
        return max(
            1, int(np.quantile(scores, _OWN_QUANTILE, weights=weights, method="inverted_cdf"))
        )

    def _blocks(self) -> Iterator[slice]:
        step = max(1, _AT_ONCE // sum(map(len, self.own)))
        return (slice(start, start + step) for start in range(0, len(self.submissions), step))


def _score(near: NDArray[np.float32]) -> Scores:
    """The last axis has one reviewer's papers."""
    ordered = np.sort(near)
    score = (ordered[..., -_NEAREST:].mean(axis=-1) + ordered.mean(axis=-1)) / 2
    return np.asarray(np.rint(score.clip(0, 1) * SCALE), dtype=np.int16)
