"""The whole field: the records of its subjects, and all that is compared through them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis import measures, model
from trackrecord.analysis.comparability import Cell
from trackrecord.analysis.emerging import PhraseUse, phrase_trends
from trackrecord.analysis.labels import Label, Labelling
from trackrecord.analysis.results import (
    ALL_VENUES,
    WORDS_SHOWN,
    Contrast,
    Member,
    PhraseTrend,
    ProceedingsProfile,
    Share,
    Subject,
    SubjectSearch,
    Term,
)
from trackrecord.analysis.shares import mean_shares
from trackrecord.analysis.slugs import slug, vacant
from trackrecord.analysis.study import TOP_PAPERS, Study, members
from trackrecord.analysis.subjects import SubjectFit, SubjectFitting
from trackrecord.analysis.trends import Evidence, find_trends
from trackrecord.analysis.venues import Comparisons, compare_venues
from trackrecord.corpus.records import Corpus, Paper
from trackrecord.settings import Settings
from trackrecord.text.prepare import Prepared
from trackrecord.text.wording import Wording
from trackrecord.work.runner import Runner

_AUTHORS = 10
_NOTABLE_PART = 0.3
_SAME_SUBJECT = 0.35


@dataclass(frozen=True)
class Field:
    """Empty where there is too little text for subjects."""

    subjects: tuple[Subject, ...] = ()
    search: SubjectSearch | None = None
    venues: Comparisons = field(default_factory=Comparisons)
    phrases: tuple[PhraseTrend, ...] = ()
    nearest: Mapping[str, str] = field(default_factory=dict)  # each topic's subject
    entropies: Mapping[tuple[str, int], float] = field(default_factory=dict)
    labels: tuple[Label, ...] = ()  # those of the owner's that found their subject

    def with_subjects(self, profile: ProceedingsProfile) -> ProceedingsProfile:
        key = (profile.venue, profile.year)
        tp_icp = [
            (subject.id, share.value * subject.icp)
            for subject in self.subjects
            for share in subject.shares
            if (share.venue, share.year) == key
        ]
        ranked = tuple(sorted(tp_icp, key=lambda pair: -pair[1]))
        return replace(profile, entropy=self.entropies.get(key), top_subjects=ranked)


def subject_shares(evidence: Evidence) -> tuple[tuple[Share, ...], ...]:
    """For each subject, its TP in each proceedings, then in each year over all venues."""
    groups = [(cell.venue, cell.year, [cell]) for cell in evidence.cells]
    for year in sorted({cell.year for cell in evidence.cells}):
        groups.append((ALL_VENUES, year, [cell for cell in evidence.cells if cell.year == year]))
    shares = []
    for venue, year, cells in groups:
        parts = np.vstack([evidence.parts[cell.rows] for cell in cells])
        alone = cells[0].venue if len(cells) == 1 else venue  # the same papers, the same interval
        found = mean_shares(alone, year, parts, evidence.settings.resamples, evidence.seed)
        shares.append([replace(share, venue=venue) for share in found])
    return tuple(zip(*shares, strict=True))


@dataclass(frozen=True)
class Succession:
    names: Sequence[str]
    phrases: Sequence[Sequence[str]]
    known: Mapping[str, Sequence[str]]  # the phrases of an edition's subjects, by id
    wording: Wording


def subject_ids(succession: Succession) -> tuple[str, ...]:
    """A subject keeps the id of the known one it most resembles; a new one is named for itself."""
    names, known, wording = succession.names, succession.known, succession.wording

    def weights(ranked: Sequence[str]) -> dict[str, float]:
        terms = [" ".join(wording.lemmas(each, general=True)) for each in ranked[:WORDS_SHOWN]]
        return {term: rank**-0.5 for rank, term in reversed(list(enumerate(terms, 1)))}

    pairs = []
    earlier = {old: weights(ranked) for old, ranked in known.items() if slug(old) == old}
    for place, mine in enumerate(map(weights, succession.phrases if earlier else ())):
        for old, theirs in earlier.items():
            shared = sum(min(weight, theirs.get(term, 0)) for term, weight in mine.items())
            pairs.append((shared / max(sum(mine.values()), 1e-12), place, old))
    ids: dict[int, str] = {}
    for likeness, place, old in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= _SAME_SUBJECT and place not in ids and old not in ids.values():
            ids[place] = old
    for place, name in enumerate(names):
        if place not in ids:
            ids[place] = vacant(slug(name), ids.values())
    return tuple(ids[place] for place in range(len(names)))


class FieldStudy:
    """Starts the comparisons as soon as the subjects are fitted, and gathers them at the end."""

    def __init__(
        self,
        corpus: Corpus,
        cells: tuple[Cell, ...],
        fitting: SubjectFitting,
        fit: SubjectFit,
        labelling: Labelling,
        known: Mapping[str, Sequence[str]],
        settings: Settings,
        runner: Runner,
    ) -> None:
        self._papers, self._fitting, self._fit = corpus.papers, fitting, fit
        self._paper_ids = tuple(paper.id for paper in self._papers)
        lexicon, columns = fitting.terms.lexicon, fitting.terms.columns
        self._phrases, leading = [], []
        for tokens, top in zip(fit.sample.topic_terms, fit.top, strict=True):
            weights = {columns[t]: float(tokens[t] / tokens.sum()) for t in top if tokens[t] > 0}
            self._phrases.append(tuple(Term(lexicon.forms[c], w) for c, w in weights.items()))
            leading.append({lexicon.terms[c]: w for c, w in list(weights.items())[:WORDS_SHOWN]})
        texts = [[term.text for term in phrases] for phrases in self._phrases]
        succession = Succession(fit.names.heads, texts, known, labelling.wording)
        ids = runner.submit(subject_ids, succession, stage="subjects", name="their ids").result()
        parts = model.proportions(fit.sample.paper_topics)
        self._evidence = evidence = Evidence(ids, parts, cells, settings.trends, settings.seed)

        whole = lexicon.select(np.flatnonzero(lexicon.stands_alone))
        rate = settings.trends.false_discovery_rate
        use = PhraseUse(whole.terms, whole.forms, whole.holds, self._paper_ids, cells, rate)
        self._venues = runner.submit(compare_venues, evidence, stage="trends", name="the venues")
        self._trends = runner.submit(find_trends, evidence, stage="trends", name="the subjects")
        self._shares = runner.submit(subject_shares, evidence, stage="trends", name="the shares")
        self._turning = runner.submit(phrase_trends, use, stage="trends", name="the phrases")
        self._labels = labelling.subjects(leading)

    def finish(self, studies: Sequence[Study]) -> Field:
        fit, ids, parts = self._fit, self._evidence.names, self._evidence.parts
        tp = np.array([parts[study.cell.rows].mean(axis=0) for study in studies])
        icp, stability = measures.icp(tp), self._fitting.stability(fit)
        hidden = {ids[place] for place, label in self._labels.items() if label.hide}
        nearest = self._nearest(studies, hidden)
        typical = model.most_typical(fit.sample.paper_topics, TOP_PAPERS)
        belonging = model.belonging(fit.sample.paper_topics)
        subjects = [
            Subject(
                id=ids[place],
                label=(place in self._labels and self._labels[place].name)
                or fit.names.whole[place],
                phrases=self._phrases[place],
                icp=float(icp[place]),
                coherence=float(fit.coherence[place]),
                stability=float(stability[place]),
                shaky=bool(stability[place] < model.SHAKY_BELOW),
                shares=self._shares.result()[place],
                trends=tuple(trend for trend in self._trends.result() if trend.of == ids[place]),
                top_papers=members(self._paper_ids, typical[place], parts[:, place]),
                notable_papers=_notable(self._papers, belonging[place], parts[:, place]),
                members=members(self._paper_ids, belonging[place], parts[:, place]),
                authors=_most_active([self._papers[row] for row in belonging[place].tolist()]),
                topics=tuple(topic for topic, subject in nearest.items() if subject == ids[place]),
            )
            for place in np.argsort(-parts.mean(axis=0), kind="stable").tolist()
            if ids[place] not in hidden
        ]
        return Field(
            subjects=tuple(subjects),
            search=self._fitting.search,
            venues=_without(self._venues.result(), hidden),
            phrases=self._turning.result(),
            nearest=nearest,
            entropies={
                (study.cell.venue, study.cell.year): measures.entropy(row)
                for study, row in zip(studies, tp, strict=True)
            },
            labels=tuple(self._labels.values()),
        )

    def _nearest(self, studies: Sequence[Study], hidden: set[str]) -> dict[str, str]:
        """A topic's nearest subject is the one spread most alike over its proceedings' papers."""
        nearest = {}
        for study in studies:
            parts = self._evidence.parts[study.cell.rows]
            likeness = study.parts.T @ parts / np.maximum(np.linalg.norm(parts, axis=0), 1e-12)
            shown = {topic.id for topic in study.shown}
            for topic, place in zip(study.ids, likeness.argmax(axis=1), strict=True):
                if topic in shown and self._evidence.names[place] not in hidden:
                    nearest[topic] = self._evidence.names[place]
        return nearest


def start_field(
    corpus: Corpus,
    cells: tuple[Cell, ...],
    prepared: Sequence[Prepared],
    labelling: Labelling,
    known: Mapping[str, Sequence[str]],
    settings: Settings,
    runner: Runner,
) -> FieldStudy | None:
    """Wait for the subjects to be fitted. None if there is too little text for any."""
    fitting = SubjectFitting(prepared, cells, settings, runner)
    if fit := fitting.fit():
        return FieldStudy(corpus, cells, fitting, fit, labelling, known, settings, runner)
    return None


def _notable(
    papers: Sequence[Paper], rows: NDArray[np.intp], weights: NDArray[np.float64]
) -> tuple[Member, ...]:
    """Awarded papers, newest first, then the most cited."""
    found = [(papers[row], float(weights[row])) for row in rows[weights[rows] >= _NOTABLE_PART]]
    found = [(paper, weight) for paper, weight in found if paper.award or paper.citations]
    found.sort(key=lambda pair: (not pair[0].award, -(pair[0].citations or 0), -pair[0].year))
    return tuple(Member(paper.id, weight) for paper, weight in found[:TOP_PAPERS])


def _most_active(papers: Sequence[Paper]) -> tuple[tuple[str, int], ...]:
    counts = Counter(chain.from_iterable(paper.authors for paper in papers))
    ranked = sorted((-count, author) for author, count in counts.items() if count > 1)
    return tuple((author, -count) for count, author in ranked[:_AUTHORS])


def _without(comparisons: Comparisons, hidden: set[str]) -> Comparisons:
    """Hidden subjects still count in every figure, but are not named."""

    def shown(contrasts: tuple[Contrast, ...]) -> tuple[Contrast, ...]:
        return tuple(contrast for contrast in contrasts if contrast.subject not in hidden)

    return replace(
        comparisons,
        divergences=tuple(replace(d, drivers=shown(d.drivers)) for d in comparisons.divergences),
        profiles=tuple(
            replace(profile, more=shown(profile.more), less=shown(profile.less))
            for profile in comparisons.profiles
        ),
    )
