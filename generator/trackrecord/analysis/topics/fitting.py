"""The topics of one proceedings (Liu et al.). No later paper has any effect on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis.names import keyphrase_names
from trackrecord.analysis.topics import gibbs, lda
from trackrecord.analysis.topics.clusters import positions
from trackrecord.analysis.topics.quality import by_relevance, coherence, stability
from trackrecord.prose import listed
from trackrecord.settings import TopicSettings
from trackrecord.text.embedding import Vectors
from trackrecord.text.prepare import Prepared
from trackrecord.text.vectors import Sentences

WORDS_KEPT = 40

_CEILING = 0.9  # high, since one subject can be in most papers of a year
# HDP's settings were calibrated on planted topics and on INTERSPEECH 2014, for which Liu et al.
# report 38 topics.
_HDP_ETA = 0.5
_HDP_ITERATIONS = 8  # after that, the count of sizeable topics moves less than chains differ
_HDP_CHAINS = 2
_HDP_PAPERS = 2000
_SIZEABLE_SHARE = 0.0046  # of the tokens: a smaller topic is not counted
_SIZEABLE_PAPERS = 4.3  # nor is one with fewer tokens than this many papers have
_SIZEABLE_TOKENS = 20


@dataclass(frozen=True)
class TopicFit:
    """The fitted topics of one proceedings, largest first."""

    words: tuple[str, ...]  # the lemmas that were modelled
    forms: tuple[str, ...]
    topic_words: NDArray[np.float32]  # topics × words, in tokens
    paper_topics: NDArray[np.float32]  # papers × topics, in tokens
    top: NDArray[np.intp]  # topics × WORDS_KEPT, by relevance
    labels: tuple[str, ...]
    coherence: NDArray[np.float64]
    stability: NDArray[np.float64]

    def leading(self, topic: int) -> list[int]:
        """A topic's most relevant words, as places in `words`."""
        top: list[int] = self.top[topic][self.topic_words[topic, self.top[topic]] > 0].tolist()
        return top

    def distributions(self) -> NDArray[np.float64]:
        """P(word | topic), smoothed by eta: topics × words."""
        smoothed = self.topic_words.astype(np.float64) + gibbs.ETA
        probabilities: NDArray[np.float64] = smoothed / smoothed.sum(axis=1, keepdims=True)
        return probabilities


def vocabulary(counts: csr_array) -> NDArray[np.intp]:
    """The columns worth modelling: words in several papers, but not in nearly all."""
    papers = counts.shape[0]
    holding = np.bincount(counts.indices, minlength=counts.shape[1])
    least = 3 if counts.sum() >= 5000 else 2
    return np.flatnonzero((holding >= least) & (holding <= _CEILING * papers))


def count_topics(counts: csr_array, start: int) -> int:
    """How many sizeable topics HDP finds, averaged over two chains.

    tomotopy's sampler drops topics far more readily than it founds them, so it starts well above
    the answer, and the crumbs it leaves are not counted. The chains have seeds of their own: the
    count is a property of the papers, and should not move with the user's seed.
    """
    counts = counts[lda.at_most(counts, _HDP_PAPERS)]
    least = max(
        _SIZEABLE_SHARE, _SIZEABLE_PAPERS / counts.shape[0], _SIZEABLE_TOKENS / counts.sum()
    )
    chains = (
        gibbs.hdp_shares(counts, start=start, eta=_HDP_ETA, iterations=_HDP_ITERATIONS, seed=seed)
        for seed in range(1, _HDP_CHAINS + 1)
    )
    return max(2, round(float(np.mean([(shares >= least).sum() for shares in chains]))))


def fit_topics(
    prepared: Prepared,
    settings: TopicSettings,
    seed: int,
    earlier: Sequence[Sentences] = (),
    meaning: Vectors | None = None,
) -> TopicFit | None:
    """Model a proceedings, or return None if too few of its papers share any words.

    `earlier` has the venue's last few proceedings, and `meaning` the papers' sentence vectors.
    """
    columns = vocabulary(prepared.counts)
    counts = prepared.counts[:, columns]
    usable = int(np.count_nonzero(np.diff(counts.indptr)))
    if counts.shape[0] < settings.min_papers or min(usable, len(columns)) < 4:
        return None
    topics = min(settings.count or count_topics(counts, settings.hdp_start), usable, len(columns))
    places = positions(Sentences.of(prepared, meaning), earlier)
    problem = lda.Problem(counts, topics, settings.iterations, settings.relevance, seed, places)
    sample = lda.fit(problem).largest_first()
    top = by_relevance(sample.topic_terms, settings.relevance, WORDS_KEPT)
    refits = [lda.refit(each) for each in lda.resampled(problem, settings.resamples)]
    words = tuple(prepared.words[column] for column in columns)
    forms = tuple(prepared.forms[column] for column in columns)
    return TopicFit(
        words=words,
        forms=forms,
        topic_words=sample.topic_terms,
        paper_topics=sample.paper_topics,
        top=top,
        labels=_labels(prepared, sample, top, forms),
        coherence=coherence(counts, top),
        stability=stability([top, *refits]),
    )


def _labels(
    prepared: Prepared, sample: gibbs.Sample, top: NDArray[np.intp], forms: Sequence[str]
) -> tuple[str, ...]:
    leading = [[forms[word] for word in row] for row in top]
    return tuple(map(listed, keyphrase_names(prepared.lexicon, sample.paper_topics, leading)))
