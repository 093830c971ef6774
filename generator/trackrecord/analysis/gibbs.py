"""Gibbs sampling for HDP and LDA: the only module that touches tomotopy.

tomotopy repeats itself only with a seed, one worker and the same order of papers. It skips an
empty paper without a word, and aborts the process on some bad arguments, so both are settled here.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

ETA = 0.01
_SAMPLES = 5
_CHUNK = 20  # iterations between chances for Ctrl-C to get through


@dataclass(frozen=True)
class Sample:
    """Counts of tokens averaged over several states of the chain."""

    topic_terms: NDArray[np.float32]  # topics × terms
    paper_topics: NDArray[np.float32]  # papers × topics

    def largest_first(self) -> "Sample":
        """The same sample in order of size, without the topics that were left empty."""
        sizes = self.paper_topics.sum(axis=0)
        order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
        return Sample(self.topic_terms[order], self.paper_topics[:, order])


def hdp_shares(
    counts: csr_array, *, start: int, eta: float, iterations: int, seed: int
) -> NDArray[np.float64]:
    """The share of the tokens that each of HDP's topics holds. `counts` is papers × terms."""
    import tomotopy

    model = tomotopy.HDPModel(initial_k=start, alpha=1.0, gamma=1.0, eta=eta, seed=seed)
    _add_papers(model, counts)
    _train(model, iterations)
    sizes = np.array(model.get_count_by_topics(), dtype=float)
    shares: NDArray[np.float64] = sizes[sizes > 0] / sizes.sum()
    return shares


def lda(counts: csr_array, prior: NDArray[np.float32], *, iterations: int, seed: int) -> Sample:
    """Fit LDA with an optimised asymmetric alpha. `prior` (topics × terms) is added to eta."""
    import tomotopy

    topics, terms = prior.shape
    if topics < 1:
        raise ValueError("LDA needs at least one topic")
    model = tomotopy.LDAModel(k=topics, alpha=0.1, eta=ETA, seed=seed)
    papers = _add_papers(model, counts)
    columns = np.ascontiguousarray(prior.T) + ETA
    for term in np.unique(counts.indices).tolist():
        model.set_word_prior(str(term), columns[term].tolist())
    model.burn_in = iterations // 10
    model.optim_interval = 10
    gap = max(1, iterations // (2 * _SAMPLES))
    _train(model, iterations - gap * _SAMPLES)

    term_of = np.array(list(model.used_vocabs), dtype=np.int64)
    documents = list(model.docs)
    words = term_of[np.concatenate([document.words for document in documents])]
    rows = np.repeat(papers, counts.sum(axis=1)[papers])
    topic_terms = np.zeros(topics * terms)
    paper_topics = np.zeros(counts.shape[0] * topics)
    for _ in range(_SAMPLES):
        _train(model, gap)
        drawn = np.concatenate([document.topics for document in documents]).astype(np.int64)
        topic_terms += np.bincount(drawn * terms + words, minlength=len(topic_terms))
        paper_topics += np.bincount(rows * topics + drawn, minlength=len(paper_topics))
    return Sample(
        (topic_terms / _SAMPLES).reshape(topics, terms).astype(np.float32),
        (paper_topics / _SAMPLES).reshape(-1, topics).astype(np.float32),
    )


def log_likelihood(counts: csr_array, topics: int, *, iterations: int, seed: int) -> float:
    """log p(terms, assignments) per token, for LDA from a random start with alpha optimised."""
    import tomotopy

    model = tomotopy.LDAModel(k=topics, alpha=0.1, eta=ETA, seed=seed)
    _add_papers(model, counts)
    model.burn_in = iterations // 10
    _train(model, iterations)
    return float(model.ll_per_word)


def _add_papers(model: Any, counts: csr_array) -> NDArray[np.intp]:
    """Add the papers that have any term, and return their rows."""
    papers = np.flatnonzero(np.diff(counts.indptr))
    if not len(papers):
        raise ValueError("there is no term to model")
    names = np.array([str(term) for term in range(counts.shape[1])], dtype=object)
    for paper in papers:
        span = slice(counts.indptr[paper], counts.indptr[paper + 1])
        model.add_doc(names[np.repeat(counts.indices[span], counts.data[span])].tolist())
    return papers


def _train(model: Any, iterations: int) -> None:
    for done in range(0, iterations, _CHUNK):
        model.train(min(_CHUNK, iterations - done), workers=1)
