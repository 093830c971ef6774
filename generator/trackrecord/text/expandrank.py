"""ExpandRank (Wan and Xiao 2008): PageRank over the words of a paper and of its nearest papers."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

WINDOW = 10
DAMPING = 0.85
_ITERATIONS = 16
_BATCH_WORDS = 8000  # many small graphs are ranked as one, since each call costs more than its sums


@dataclass(frozen=True)
class Occurrences:
    """The nouns and adjectives of some papers, one entry for each time that one is written."""

    paper: NDArray[np.intp]  # in rising order
    position: NDArray[np.intp]  # in the text, rising too
    word: NDArray[np.int32]

    @cached_property
    def reach(self) -> NDArray[np.intp]:
        """How many of those that follow lie within each one's window."""
        spaced = self.position + WINDOW * self.paper
        return np.searchsorted(spaced, spaced + WINDOW) - np.arange(len(spaced)) - 1


def ranges(starts: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """The numbers from each start on, as many as its length, all in one array."""
    shifts: NDArray[np.intp] = np.repeat(starts - lengths.cumsum() + lengths, lengths)
    return shifts + np.arange(len(shifts))


def word_scores(
    found: Occurrences, neighbours: NDArray[np.int32], cosines: NDArray[np.float32]
) -> NDArray[np.float64]:
    """The PageRank of each occurrence's word in its paper. A word without an edge has 1 − DAMPING.

    A paper's graph is joined by those of its `neighbours`, their edges weighted by `cosines`.
    """
    papers = len(neighbours)
    members = np.column_stack([np.arange(papers), neighbours])
    weights = np.column_stack([np.ones(papers), cosines])
    starts = np.searchsorted(found.paper, np.arange(papers + 1))
    lengths = np.diff(starts)[members] * (weights > 0)
    _, firsts = np.unique(lengths.sum(axis=1).cumsum() // _BATCH_WORDS, return_index=True)
    scores = np.zeros(len(found.word))
    for first, last in pairwise([*firsts, papers]):
        sizes = lengths[first:last].ravel()
        taken = ranges(starts[members[first:last].ravel()], sizes)
        graph, member = np.divmod(np.repeat(np.arange(len(sizes)), sizes), members.shape[1])
        ranks = _pagerank(
            graph, found.word[taken], found.reach[taken], weights[first + graph, member]
        )
        scores[taken[member == 0]] = ranks[member == 0]
    return scores


def _pagerank(
    graph: NDArray[np.intp],
    word: NDArray[np.int32],
    reach: NDArray[np.intp],
    weight: NDArray[np.float64],
) -> NDArray[np.float64]:
    """Of some occurrences in several unconnected graphs. A node is a word in a graph."""
    keys, node = np.unique(graph << 32 | word, return_inverse=True)
    left, right = np.repeat(node, reach), node[ranges(np.arange(len(node)) + 1, reach)]
    weights = np.tile(np.repeat(weight, reach) * (left != right), 2)
    source, target = np.concatenate([left, right]), np.concatenate([right, left])
    degree, graph_of = np.bincount(source, weights, minlength=len(keys)), keys >> 32
    # On an undirected graph the answer lies near the degrees, so they make a good start.
    totals, linked = (np.bincount(graph_of, each)[graph_of] for each in (degree, degree > 0))
    scores = 1 - DAMPING + DAMPING * degree * linked / np.maximum(totals, 1e-12)
    if degree.any():
        shares = DAMPING * weights / np.maximum(degree, 1e-12)[source]
        step = coo_array((shares, (target, source)), shape=(len(keys), len(keys)))
        for _ in range(_ITERATIONS):
            scores = 1 - DAMPING + step @ scores
    return np.asarray(scores[node])
