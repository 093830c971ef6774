"""ExpandRank (Wan and Xiao 2008): PageRank over the words of a paper and of its nearest papers."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

WINDOW = 10
DAMPING = 0.85
_ITERATIONS = 16
_BATCH_EDGES = 30_000


class WordGraph(NamedTuple):
    """One paper's words (sorted ids), and each pair of them that lies within the window."""

    words: NDArray[np.int32]
    left: NDArray[np.int32]  # places in `words`
    right: NDArray[np.int32]


def word_graph(words: NDArray[np.int32], positions: NDArray[np.int32]) -> WordGraph:
    """The graph of a paper's nouns and adjectives, given with their places in its text."""
    distinct, places = np.unique(words, return_inverse=True)
    left = np.repeat(np.arange(len(words)), WINDOW - 1)
    right = left + np.tile(np.arange(1, WINDOW), len(words))
    left, right = left[right < len(words)], right[right < len(words)]
    near = (positions[right] - positions[left] < WINDOW) & (words[left] != words[right])
    places = places.astype(np.int32)
    return WordGraph(distinct, places[left[near]], places[right[near]])


def word_scores(
    graphs: Sequence[WordGraph], neighbours: NDArray[np.int32], cosines: NDArray[np.float32]
) -> Iterator[NDArray[np.float64]]:
    """For each paper, the PageRank of its words, in the order of its graph's `words`.

    A paper's graph is joined by those of its `neighbours`, their edges weighted by `cosines`.
    Many small graphs are ranked as one, unconnected, since each call costs more than its sums.
    """
    batch: list[_Expanded] = []
    edges = 0
    for paper, graph in enumerate(graphs):
        related = cosines[paper] > 0
        others = [graphs[other] for other in neighbours[paper][related]]
        batch.append(_expanded([graph, *others], [1.0, *cosines[paper][related]]))
        edges += len(batch[-1].left)
        if edges >= _BATCH_EDGES or paper == len(graphs) - 1:
            yield from _pagerank(batch)
            batch, edges = [], 0


class _Expanded(NamedTuple):
    size: int
    own: NDArray[np.intp]  # the nodes that are the paper's own words
    left: NDArray[np.intp]
    right: NDArray[np.intp]
    weights: NDArray[np.float64]


def _expanded(graphs: Sequence[WordGraph], weights: Sequence[float]) -> _Expanded:
    words, nodes = np.unique(np.concatenate([g.words for g in graphs]), return_inverse=True)
    edges = [len(graph.left) for graph in graphs]
    offsets = np.repeat([0, *accumulate(len(graph.words) for graph in graphs[:-1])], edges)
    return _Expanded(
        size=len(words),
        own=nodes[: len(graphs[0].words)],
        left=nodes[np.concatenate([graph.left for graph in graphs]) + offsets],
        right=nodes[np.concatenate([graph.right for graph in graphs]) + offsets],
        weights=np.repeat(np.array(weights, dtype=float), edges),
    )


def _pagerank(batch: Sequence[_Expanded]) -> Iterator[NDArray[np.float64]]:
    """Scores are scaled so that a word without an edge has 1 − DAMPING."""
    *starts, size = [0, *accumulate(graph.size for graph in batch)]
    placed = list(zip(batch, starts, strict=True))
    left = np.concatenate([graph.left + start for graph, start in placed])
    right = np.concatenate([graph.right + start for graph, start in placed])
    weights = np.tile(np.concatenate([graph.weights for graph in batch]), 2)
    source, target = np.concatenate([left, right]), np.concatenate([right, left])
    degree = np.bincount(source, weights, minlength=size)
    # On an undirected graph the answer lies near the degrees, so they make a good start.
    graph_of = np.repeat(np.arange(len(batch)), [graph.size for graph in batch])
    totals, linked = (np.bincount(graph_of, each)[graph_of] for each in (degree, degree > 0))
    scores = 1 - DAMPING + DAMPING * degree * linked / np.maximum(totals, 1e-12)
    if len(source):
        shares = DAMPING * weights / degree[source]
        step = coo_array((shares, (target, source)), shape=(size, size))
        for _ in range(_ITERATIONS):
            scores = 1 - DAMPING + step @ scores
    return (scores[graph.own + start] for graph, start in placed)
