"""Subjects: one LDA over the keyphrases of all venues and years (Gollapalli and Li)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis import gibbs, model
from trackrecord.analysis.comparability import Cell
from trackrecord.analysis.naming import Names, name_topics
from trackrecord.analysis.quality import by_relevance, coherence, stability
from trackrecord.analysis.results import SubjectSearch
from trackrecord.analysis.subject_terms import SubjectTerms, pool, subject_terms
from trackrecord.settings import Settings
from trackrecord.text.prepare import Prepared
from trackrecord.work.runner import Pending, Runner

PHRASES_KEPT = 40

PAPER_COUNTS = tuple(range(10, 101, 10))
PAPER_RUNS = 10
_QUICK_COUNTS = (2, 3, 4, 5, 6, 8, 10, 12, 16, 22, 30, 40)
_QUICK_TRIED = 3  # at a time, from the largest down
_QUICK_PAPERS = 4000
_QUICK_ITERATIONS = 40
_FROM_RANDOM = 2  # a random start takes this many times the iterations of one from the factors
_CLEAR_GAIN = 0.15  # in log likelihood per token
_NAMED_AMONG = 4
_REFITS = 2


@dataclass(frozen=True)
class Trial:
    counts: csr_array
    subjects: int
    iterations: int
    runs: int  # from random starts; with none, there is one run from the factors


@dataclass(frozen=True)
class SubjectTask:
    problem: model.Problem
    terms: SubjectTerms


@dataclass(frozen=True)
class SubjectFit:
    """The fitted subjects, largest first."""

    sample: gibbs.Sample
    top: NDArray[np.intp]  # subjects × PHRASES_KEPT, by relevance: places in `columns`
    names: Names
    coherence: NDArray[np.float64]


def mean_likelihood(trial: Trial) -> float:
    """The runs have seeds of their own, as HDP's have.

    On real text, random starts differ by more than neighbouring counts do, so it takes many of
    them to tell. One start from the factors gives a smooth curve.
    """
    prior = np.zeros((trial.subjects, trial.counts.shape[1]), dtype=np.float32)
    if not trial.runs:
        prior = model.word_priors(trial.counts, trial.subjects, trial.iterations)
    runs = [
        gibbs.log_likelihood(trial.counts, prior, iterations=trial.iterations, seed=seed)
        for seed in range(1, max(1, trial.runs) + 1)
    ]
    return sum(runs) / len(runs)


def fit_subjects(task: SubjectTask) -> SubjectFit:
    sample = model.fit(task.problem).largest_first()
    top = by_relevance(sample.topic_terms, task.problem.relevance, PHRASES_KEPT)
    terms = [task.terms.lexicon.terms[column] for column in task.terms.columns]
    own_words = []
    for tokens, leading in zip(sample.topic_terms, top, strict=True):
        words: Counter[str] = Counter()
        for term in leading:
            words.update(dict.fromkeys(terms[term].split(), round(tokens[term])))
        own_words.append({word: count / max(1, *words.values()) for word, count in words.items()})
    forms = [[task.terms.lexicon.forms[task.terms.columns[term]] for term in row] for row in top]
    parts = model.proportions(sample.paper_topics)
    names = name_topics(task.terms.lexicon, parts, own_words, forms, among=_NAMED_AMONG)
    return SubjectFit(sample, top, names, coherence(task.problem.counts, top))


class SubjectFitting:
    """The steps of the subject model: its terms, the search for its count, its fit and refits."""

    def __init__(
        self,
        prepared: Sequence[Prepared],
        cells: Sequence[Cell],
        settings: Settings,
        runner: Runner,
    ) -> None:
        self._settings, self._runner = settings, runner
        self._trials: dict[int, Pending[float]] = {}
        self._refits: list[Pending[NDArray[np.intp]]] = []
        pooled = pool(prepared, cells)
        terms = runner.submit(subject_terms, pooled, stage="subjects", name="all papers")
        self.terms = terms.result()
        self.search = None if settings.subjects.count or self._most < 2 else self._search()

    @property
    def _most(self) -> int:
        """The most subjects that the text can bear; none if there is too little to model."""
        counts = self.terms.counts
        papers = int(np.count_nonzero(np.diff(counts.indptr)))
        enough = counts.shape[0] >= self._settings.topics.min_papers
        return min(papers, int(counts.shape[1])) // 2 if enough else 0

    def _search(self) -> SubjectSearch:
        if self._settings.subjects.search == "full":
            return self._try([n for n in PAPER_COUNTS if n <= self._most] or [self._most])
        # On real text the likelihood rises beyond the number of subjects that stay stable.
        counts = self.terms.counts
        most = max(2, min(self._most, 0.6 * sqrt(counts.shape[0]), 0.25 * sqrt(counts.nnz)))
        search = self._try([count for count in _QUICK_COUNTS if count <= most][-_QUICK_TRIED:])
        while 2 < search.chosen == min(self._trials) and self._has_clear_themes:
            search = self._try([n for n in _QUICK_COUNTS if n < search.chosen][-_QUICK_TRIED:])
        return search

    def fit(self) -> SubjectFit | None:
        if self._most < 2:
            return None
        settings = self._settings
        count = self.search.chosen if self.search else min(settings.subjects.count or 2, self._most)
        iterations, relevance = settings.subjects.iterations, settings.topics.relevance
        problem = model.Problem(self.terms.counts, count, iterations, relevance, settings.seed)
        task = SubjectTask(problem, self.terms)
        fit = self._runner.submit(fit_subjects, task, stage="subjects", name="all papers")
        self._refits = [
            self._runner.submit(model.refit, each, stage="subjects", name="a sample of all papers")
            for each in model.resampled(problem, min(_REFITS, settings.topics.resamples))
        ]
        return fit.result()

    def stability(self, fit: SubjectFit) -> NDArray[np.float64]:
        tops = (fit.top, *(refit.result() for refit in self._refits))
        return self._runner.submit(stability, tops, stage="subjects", name="all papers").result()

    @property
    def _runs(self) -> int:
        return PAPER_RUNS if self._settings.subjects.search == "full" else 0

    @cached_property
    def _has_clear_themes(self) -> bool:
        """Whether a few subjects explain far more than one does.

        If not, as with titles, the likelihood falls from the start, and says nothing of a count.
        """
        one, few = self._trial(1), self._trial(min(4, self._most))
        return few.result() - one.result() >= _CLEAR_GAIN

    def _try(self, candidates: Sequence[int]) -> SubjectSearch:
        """The best count among these and all that were tried before."""
        self._trials |= {count: self._trial(count) for count in candidates}
        counts = tuple(sorted(self._trials))
        likelihoods = tuple(self._trials[count].result() for count in counts)
        return SubjectSearch(
            counts, likelihoods, max(1, self._runs), counts[int(np.argmax(likelihoods))]
        )

    def _trial(self, count: int) -> Pending[float]:
        counts, iterations = self.terms.counts, _FROM_RANDOM * self._settings.subjects.iterations
        if self._settings.subjects.search == "quick":
            counts, iterations = model.at_most(counts, _QUICK_PAPERS), _QUICK_ITERATIONS
        trial, name = Trial(counts, count, iterations, self._runs), f"a trial of {count} subjects"
        return self._runner.submit(mean_likelihood, trial, stage="subjects", name=name)
