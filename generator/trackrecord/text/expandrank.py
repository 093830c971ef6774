"""ExpandRank (Wan and Xiao 2008): PageRank over the words of a paper and of its nearest papers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

WINDOW = 10
DAMPING = 0.85
_TOLERANCE = 1e-4


class WordGraph(NamedTuple):
    """One paper's words (sorted ids), and each pair of them that lies within the window."""

    words: NDArray[np.int32]
    left: NDArray[np.int32]  # places in `words`
    right: NDArray[np.int32]


def word_graph(words: NDArray[np.int32], positions: NDArray[np.int32]) -> WordGraph:
    """The graph of a paper's nouns and adjectives, given with their rising positions in its text."""
    distinct, places = np.unique(words, return_inverse=True)
    left = np.repeat(np.arange(len(words)), WINDOW - 1)
    right = left + np.tile(np.arange(1, WINDOW), len(words))
    left, right = left[right < len(words)], right[right < len(words)]
    near = (positions[right] - positions[left] < WINDOW) & (words[left] != words[right])
    places = places.astype(np.int32)
    return WordGraph(distinct, places[left[near]], places[right[near]])


def word_scores(graphs: Sequence[WordGraph], weights: Sequence[float]) -> NDArray[np.float64]:
    """PageRank of the first graph's words, in the sum of the graphs with weighted edges."""
    words, places = np.unique(np.concatenate([g.words for g in graphs]), return_inverse=True)
    size = len(words)
    if not size:
        return np.zeros(0)
    starts = np.cumsum([0, *(len(g.words) for g in graphs[:-1])])
    left = places[np.concatenate([g.left + s for g, s in zip(graphs, starts, strict=True)])]
    right = places[np.concatenate([g.right + s for g, s in zip(graphs, starts, strict=True)])]
    weight = np.repeat(np.asarray(weights, dtype=float), [len(g.left) for g in graphs])
    source, target = np.concatenate([left, right]), np.concatenate([right, left])
    weight = np.concatenate([weight, weight])
    degree = np.bincount(source, weight, minlength=size)
    step = coo_array((DAMPING * weight / degree[source], (target, source)), shape=(size, size))
    # On an undirected graph the answer lies near the degrees, so they make a quick start.
    scores = (1 - DAMPING) / size + DAMPING * degree / max(degree.sum(), 1e-12)
    for _ in range(100):
        previous, scores = scores, (1 - DAMPING) / size + np.atleast_1d(step @ scores)
        if np.abs(scores - previous).sum() < _TOLERANCE:
            break
    own: NDArray[np.float64] = scores[places[: len(graphs[0].words)]]
    return own
