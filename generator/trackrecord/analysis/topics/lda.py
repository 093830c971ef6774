"""The topic model that topics and subjects share: LDA, started from groups of its papers.

A random start gives topics that change with the seed. So the words of some groups, which draw on
no seed of the user's, become weak word priors. Topics start from clusters. Subjects, which span
more papers than can be clustered, start from the factors of the TF-IDF matrix (NMF from NNDSVD).

Processors round sums differently, and a Gibbs chain magnifies the least difference. So the priors
are found in float64, and rounded far above its error before the chain sees them.
"""

import warnings
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis.topics import gibbs
from trackrecord.analysis.topics.clusters import cluster_words, clusters
from trackrecord.analysis.topics.quality import TOP, by_relevance
from trackrecord.text.similarity import tfidf

PRIOR_PART = 0.2
"""A prior's say in its topic, as a part of the tokens of an average topic."""

RESAMPLE = 0.9
"""The part of the papers that each refit keeps when stability is measured."""

SHAKY_BELOW = 0.5
"""A topic is shaky when refits bring back less than this part of its ten words, on average."""

_FACTORED_PAPERS = 20_000
_CLUSTERED_PAPERS = 4000  # Ward's method takes time and memory by the square of them
_FACTOR_ITERATIONS = 70  # with fewer, less of a topic survives resampling
_PRIOR_STEPS = 1024  # to a token, so that a step is a tenth of eta
_FOLD_ITERATIONS = 30
_FOLD_BLOCK = 1024  # counts at once, so that their topics stay in the processor's cache
_DECIMALS = 3  # of folded tokens: so coarse that processors agree on them
_FOLD_PRIOR = 0.05  # alpha for new papers; that of ACL and EMNLP's subjects is 0.01 to 0.08
_REFIT_ITERATIONS = 20
_SAMPLES = 5


@dataclass(frozen=True)
class Problem:
    """A papers × terms matrix of counts, and how to model it."""

    counts: csr_array
    topics: int
    iterations: int
    relevance: float
    seed: int
    positions: NDArray[np.float64] | None = None  # of the papers, to start from their clusters


def word_priors(counts: csr_array, topics: int, iterations: int) -> NDArray[np.float32]:
    """The NMF factors of the TF-IDF matrix, each scaled to its say in tokens: topics × terms."""
    from sklearn.decomposition import NMF  # slow to import
    from sklearn.exceptions import ConvergenceWarning

    vectors = tfidf(counts[at_most(counts, _FACTORED_PAPERS)])
    rank = min(topics, *vectors.shape)
    weights = np.zeros((topics, counts.shape[1]))
    start = NMF(rank, init="nndsvd", max_iter=1, random_state=0)
    # A prior need not have converged, and a factor beyond the matrix's rank is empty.
    with (
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        np.errstate(all="ignore"),
    ):
        papers = np.nan_to_num(start.fit_transform(vectors)).T.copy()
    terms, transposed = weights[:rank], vectors.T.tocsr()
    terms[:] = np.nan_to_num(start.components_)
    for _ in range(iterations - 1):
        _descend(papers, terms, vectors)
        _descend(terms, papers, transposed)
    return _in_tokens(weights, counts)


def _cluster_priors(
    counts: csr_array, positions: NDArray[np.float64], topics: int
) -> NDArray[np.float32]:
    rows = at_most(counts, _CLUSTERED_PAPERS)
    weights = cluster_words(counts[rows], clusters(positions[rows], topics), topics)
    return _in_tokens(weights, counts)


def _in_tokens(weights: NDArray[np.float64], counts: csr_array) -> NDArray[np.float32]:
    say = PRIOR_PART * counts.sum() / len(weights)
    weights = weights * (say / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12))
    return np.asarray(np.rint(weights * _PRIOR_STEPS) / _PRIOR_STEPS, dtype=np.float32)


def _descend(factor: NDArray[np.float64], other: NDArray[np.float64], matrix: csr_array) -> None:
    """One sweep of scikit-learn's coordinate descent. Its own loop takes three times as long."""
    gram = other @ other.T
    scale = np.maximum(gram.diagonal(), 1e-12)[:, None]
    wanted = np.ascontiguousarray((matrix @ other.T).T) / scale
    gram = gram / scale
    np.fill_diagonal(gram, 0)
    for k, row in enumerate(factor):
        np.maximum(wanted[k] - gram[k] @ factor, 0, out=row)


def fit(problem: Problem, samples: int = _SAMPLES) -> gibbs.Sample:
    if problem.positions is None:
        prior = word_priors(problem.counts, problem.topics, _FACTOR_ITERATIONS)
    else:
        prior = _cluster_priors(problem.counts, problem.positions, problem.topics)
    return gibbs.lda(
        problem.counts, prior, iterations=problem.iterations, seed=problem.seed, samples=samples
    )


def fold_in(counts: csr_array, topic_terms: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each paper's tokens by topic, with the topics held fixed. No paper affects another."""
    return fit_beside(counts, topic_terms, topic_terms[:0])[1]


def fit_beside(
    counts: csr_array, fixed: NDArray[np.float32], start: NDArray[np.float32]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Free topics fitted by EM beside fixed ones: free × terms, and papers × all, in tokens."""
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    free, expected = start, np.empty(counts.nnz)
    terms = _term_shares(np.vstack([fixed, start]).astype(np.float64)).T.copy()  # terms × topics
    tokens = np.ones((counts.shape[0], terms.shape[1]))
    for _ in range(_FOLD_ITERATIONS):
        parts = tokens + _FOLD_PRIOR
        for first in range(0, counts.nnz, _FOLD_BLOCK):
            block = slice(first, first + _FOLD_BLOCK)
            pairs = terms.take(counts.indices[block], axis=0), parts.take(rows[block], axis=0)
            expected[block] = np.einsum("ij,ij->i", *pairs)
        surprise = csr_array((counts.data / expected, counts.indices, counts.indptr), counts.shape)
        tokens = parts * (surprise @ terms)
        free = (terms[:, len(fixed) :] * (surprise.T @ parts[:, len(fixed) :])).T
        terms[:, len(fixed) :] = _term_shares(free).T
    free, tokens = np.ascontiguousarray(free.round(_DECIMALS)), tokens.round(_DECIMALS)
    return free.astype(np.float32), tokens.astype(np.float32)


def _term_shares(topics: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.asarray((topics + gibbs.ETA) / (topics + gibbs.ETA).sum(axis=1, keepdims=True))


def at_most(counts: csr_array, papers: int) -> NDArray[np.intp]:
    """The rows that have any term, or a fixed sample of them where there are more."""
    rows = np.flatnonzero(np.diff(counts.indptr))
    return np.sort(np.random.default_rng(0).permutation(rows)[:papers])


def refit(problem: Problem) -> NDArray[np.intp]:
    """The top terms (topics × 10) of a fresh, shorter fit to a sample that the seed draws."""
    papers = np.flatnonzero(np.diff(problem.counts.indptr))
    drawn = np.random.default_rng(problem.seed).permutation(papers)
    kept = np.sort(drawn[: max(1, int(RESAMPLE * len(papers)))])
    shorter = min(problem.iterations, max(_REFIT_ITERATIONS, problem.iterations // 3))
    positions = None if problem.positions is None else problem.positions[kept]
    fewer = replace(problem, counts=problem.counts[kept], positions=positions, iterations=shorter)
    sample = fit(fewer, samples=2)
    return by_relevance(sample.topic_terms, problem.relevance, TOP)


def resampled(problem: Problem, times: int) -> list[Problem]:
    return [replace(problem, seed=problem.seed + 1 + time) for time in range(times)]


def proportions(paper_topics: NDArray[np.float32]) -> NDArray[np.float64]:
    """P(topic | paper): the part of each paper's tokens that each topic holds.

    The prior is left out because it would pull short texts towards the mean, so that shares
    would move when abstracts grow longer. A paper without a token gets the mean of the others.
    """
    paper_topics = np.ascontiguousarray(paper_topics)  # another layout sums in another order
    tokens = paper_topics.sum(axis=1, keepdims=True, dtype=np.float64)
    parts: NDArray[np.float64] = paper_topics / np.maximum(tokens, 1e-12)
    empty = tokens[:, 0] == 0
    parts[empty] = parts[~empty].mean(axis=0)
    return parts


def belonging(paper_topics: NDArray[np.float32]) -> list[NDArray[np.intp]]:
    """For each topic, the rows of the papers whose largest topic it is, by their part in it."""
    parts = proportions(paper_topics)
    order = np.argsort(-parts.max(axis=1), kind="stable")
    order = order[paper_topics[order].sum(axis=1) > 0]
    largest = parts[order].argmax(axis=1)
    return [order[largest == topic] for topic in range(parts.shape[1])]


def most_typical(paper_topics: NDArray[np.float32], count: int) -> list[NDArray[np.intp]]:
    """For each topic, the rows of the papers with the highest proportion of it.

    Half a median paper's tokens are added to every paper's length, so that a three-word title
    does not outrank every abstract.
    """
    tokens = paper_topics.sum(axis=1)
    scores = paper_topics / (tokens + np.median(tokens[tokens > 0]) / 2)[:, None]
    best = np.argsort(-scores, axis=0, kind="stable")[:count]
    return [rows[scores[rows, topic] > 0] for topic, rows in enumerate(best.T)]
