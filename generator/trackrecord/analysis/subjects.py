"""Subjects: one LDA over the keyphrases of all venues and years (Gollapalli and Li)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis import gibbs, model
from trackrecord.analysis.comparability import TITLE, Cell
from trackrecord.analysis.naming import Names, name_topics
from trackrecord.analysis.quality import by_relevance, coherence, overlap
from trackrecord.analysis.results import SubjectSearch
from trackrecord.settings import Settings
from trackrecord.text.forms import commonest
from trackrecord.text.lexicon import Keyphrases, Lexicon, lexicon
from trackrecord.text.prepare import Prepared
from trackrecord.work.runner import Pending, Runner

PHRASES_KEPT = 40

PAPER_COUNTS = tuple(range(10, 101, 10))
PAPER_RUNS = 10
_QUICK_COUNTS = (2, 3, 4, 6, 9, 12, 16, 20, 25, 30, 40, 50)
_QUICK_TRIED = 6
_QUICK_RUNS = 2
_QUICK_PAPERS = 4000
_QUICK_ITERATIONS = 60
_REFITS = 2

_TITLE_PART = 0.5  # of the usual rate at which a term that a paper uses is in its title
_FIELD_WORD = 0.12  # of the papers
_FIELD_MODIFIER = 0.004  # of all uses of terms
_NESTED_WHOLE = 0.3


@dataclass(frozen=True)
class Pooled:
    """The keyphrases of every proceedings."""

    keyphrases: tuple[Keyphrases, ...]
    word_forms: dict[str, str]
    beyond_title: NDArray[np.bool_]  # for each paper, whether it has more text than its title


@dataclass(frozen=True)
class SubjectTerms:
    """The paper × keyphrase matrix that is modelled."""

    lexicon: Lexicon  # of the terms that are not filler
    columns: NDArray[np.intp]  # those of them that are modelled
    counts: csr_array  # papers × columns


@dataclass(frozen=True)
class Trial:
    counts: csr_array
    subjects: int
    iterations: int
    seeds: tuple[int, ...]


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


def subject_terms(pooled: Pooled) -> SubjectTerms:
    """Each paper's established phrases, counting twice where they stand in its title."""
    papers = len(pooled.beyond_title)
    least = int(np.clip(sqrt(papers) / 12, 2, 30))
    terms = lexicon(pooled.keyphrases, pooled.word_forms, least)
    terms = terms.select(np.flatnonzero(_in_titles_enough(terms, pooled.beyond_title)))
    phrase = np.array([" " in term for term in terms.terms], dtype=bool)
    acronym = np.array([form.isupper() for form in terms.forms], dtype=bool)
    # "Neural machine translation" is also machine translation. But "natural language inference"
    # is not about "natural language", which is seldom used whole.
    nested = phrase & (terms.whole_part >= _NESTED_WHOLE)
    present = ((terms.pieces + terms.holds.multiply(nested)) > 0).astype(np.int32)
    stressed = (terms.in_title > 0).multiply(pooled.beyond_title[:, None])
    counts = csr_array(present + present.multiply(stressed))
    counts.eliminate_zeros()
    # A lone word that runs through the whole field ("learning") would gather a subject of its own.
    # Among titles no word is that common, and it is the modifiers that do so ("automatic").
    holding = (terms.holds > 0).sum(axis=0)
    widespread = holding > max(_FIELD_WORD * papers, 200)
    widespread |= ~terms.stands_alone & (holding > max(_FIELD_MODIFIER * terms.holds.nnz, 50))
    modelled = (phrase | acronym | ~widespread) & ((counts > 0).sum(axis=0) >= 2)
    columns = np.flatnonzero(modelled)
    return SubjectTerms(terms, columns, counts[:, columns])


def _in_titles_enough(terms: Lexicon, beyond_title: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Tell subject matter from filler, in any field: authors put the former in their titles.

    "Machine translation" is in the title of most papers that use it, "source code" of hardly any.
    """
    rows = np.flatnonzero(beyond_title)
    using, titled = (terms.holds[rows] > 0).sum(axis=0), (terms.in_title[rows] > 0).sum(axis=0)
    if not titled.sum():
        return np.ones(len(terms.terms), dtype=bool)
    usual = titled.sum() / using.sum()
    enough: NDArray[np.bool_] = (titled + 1) / (using + 1 / usual) >= _TITLE_PART * usual
    # Where titles are headlines that say little, they cannot be the judge.
    return enough if using[enough].sum() >= 0.25 * using.sum() else np.ones_like(enough)


def mean_likelihood(trial: Trial) -> float:
    runs = (
        gibbs.log_likelihood(trial.counts, trial.subjects, iterations=trial.iterations, seed=seed)
        for seed in trial.seeds
    )
    return sum(runs) / len(trial.seeds)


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
    names = name_topics(
        task.terms.lexicon, model.proportions(sample.paper_topics), own_words, forms
    )
    return SubjectFit(sample, top, names, coherence(task.problem.counts, top))


class SubjectFitting:
    """The steps of the subject model. Each method waits for one step and starts the next."""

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
        self._fit: Pending[SubjectFit] | None = None
        self.search: SubjectSearch | None = None
        forms = commonest(
            (pair, count)
            for text in prepared
            for pair, count in zip(
                zip(text.words, text.forms, strict=True),
                text.counts.sum(axis=0).tolist(),
                strict=True,
            )
        )
        beyond_title = np.concatenate([cell.texts > TITLE for cell in cells])
        pooled = Pooled(tuple(text.keyphrases for text in prepared), forms, beyond_title)
        self._terms = runner.submit(subject_terms, pooled, stage="subjects", name="all papers")

    @property
    def terms(self) -> SubjectTerms:
        return self._terms.result()

    @property
    def _most(self) -> int:
        """The most subjects that the text can bear; none if there is too little to model."""
        counts = self.terms.counts
        papers = int(np.count_nonzero(np.diff(counts.indptr)))
        enough = counts.shape[0] >= self._settings.topics.min_papers
        return min(papers, int(counts.shape[1])) // 2 if enough else 0

    def start_search(self) -> None:
        if self._settings.subjects.count or self._most < 2:
            return
        if self._settings.subjects.search == "full":
            self._try([count for count in PAPER_COUNTS if count <= self._most] or [self._most])
        else:
            # Likelihood alone would give a few thousand titles more subjects than they can steady.
            counts = self.terms.counts
            most = max(2, min(self._most, 0.8 * sqrt(counts.shape[0]), 0.25 * sqrt(counts.nnz)))
            self._try([count for count in _QUICK_COUNTS if count <= most][-_QUICK_TRIED:])

    def start_fit(self) -> None:
        if self._most < 2:
            return
        settings = self._settings
        if self._trials:
            self.search = self._best()
            if settings.subjects.search == "quick" and self.search.chosen == min(self._trials):
                self._try([count for count in _QUICK_COUNTS if count < self.search.chosen])
                self.search = self._best()
        count = self.search.chosen if self.search else min(settings.subjects.count or 2, self._most)
        iterations, relevance = settings.subjects.iterations, settings.topics.relevance
        problem = model.Problem(self.terms.counts, count, iterations, relevance, settings.seed)
        task = SubjectTask(problem, self.terms)
        self._fit = self._runner.submit(fit_subjects, task, stage="subjects", name="all papers")
        self._refits = [
            self._runner.submit(model.refit, each, stage="subjects", name="a sample of all papers")
            for each in model.resampled(problem, min(_REFITS, settings.topics.resamples))
        ]

    def fit(self) -> SubjectFit | None:
        return self._fit.result() if self._fit else None

    def stability(self, fit: SubjectFit) -> NDArray[np.float64]:
        overlaps = [overlap(fit.top, refit.result()) for refit in self._refits]
        stability: NDArray[np.float64] = np.mean(overlaps, axis=0)
        return stability

    @property
    def _runs(self) -> int:
        return PAPER_RUNS if self._settings.subjects.search == "full" else _QUICK_RUNS

    def _try(self, candidates: Sequence[int]) -> None:
        """As with HDP's count, the runs have seeds of their own."""
        counts, iterations = self.terms.counts, self._settings.subjects.iterations
        if self._settings.subjects.search == "quick":
            counts, iterations = model.at_most(counts, _QUICK_PAPERS), _QUICK_ITERATIONS
        for count in candidates:
            trial = Trial(counts, count, iterations, tuple(range(1, self._runs + 1)))
            self._trials[count] = self._runner.submit(
                mean_likelihood, trial, stage="subjects", name=f"a trial of {count} subjects"
            )

    def _best(self) -> SubjectSearch:
        counts = tuple(sorted(self._trials))
        likelihoods = tuple(self._trials[count].result() for count in counts)
        return SubjectSearch(counts, likelihoods, self._runs, counts[int(np.argmax(likelihoods))])
