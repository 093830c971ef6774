"""How often an inferred track is right: tried on papers whose declared track is hidden."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.studies import Study
from trackrecord.analysis.tracks.placements import declared_classifier
from trackrecord.analysis.tracks.placing import TrackModel
from trackrecord.analysis.tracks.rosters import Programme
from trackrecord.corpus.records import Track
from trackrecord.statistics.shares import Share, counted_share, generator
from trackrecord.text.embedding import Phrases
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording

_FOLDS = 5
_FEWEST_DECLARED = 20  # with fewer papers, the interval would span most of the scale


@dataclass(frozen=True)
class Score:
    """Of some papers, those whose declared track was inferred first, and first or second."""

    papers: int
    first: int
    either: int

    @property
    def share(self) -> Share:
        return counted_share("", 0, self.first, self.papers)

    def agrees_with(self, other: "Score") -> bool:
        """To within half a percentage point: rounding differs between machines."""
        gap = max(abs(self.first - other.first), abs(self.either - other.either))
        return self.papers == other.papers and gap <= 0.005 * self.papers


BENCHMARK = Score(2494, 1457, 1945)
"""IJCAI 2020-2023, from its calls alone: a test and `benchmarks/tracks.py placing` check it."""

BENCHMARK_WITH_MODEL = Score(2494, 1615, 2073)
"""The same with the recommended sentence model."""


@dataclass(frozen=True)
class Accuracy:
    inferred: int  # papers that declare no track, under tracks that people chose
    untested: tuple[str, ...]  # the venues of those for which `own` cannot speak
    own: Score | None = None
    hidden: Literal["proceedings", "papers"] = "papers"  # what was hidden at a time
    tested: tuple[tuple[str, int], ...] = ()  # the venues and years of `own`'s papers
    flatters: bool = False  # the trial saw other papers of the same year; some inference cannot
    benchmark: Score = BENCHMARK


@dataclass(frozen=True)
class Trial:
    """One proceedings."""

    year: int
    text: Sentences
    tracks: tuple[Track, ...]
    declared: list[str]  # each paper's first track, or ""
    venues: tuple[str, ...]  # those that are placed by one model with it
    folds: NDArray[np.int64]  # for each paper, the round in which it is hidden, or -1


def plan_trials(
    studies: Sequence[Study], programme: Programme
) -> tuple[Accuracy | None, list[Trial]]:
    """What is known before any trial, and the trials that would give `own`.

    Papers are hidden as the undeclared ones are missing. If those fill whole proceedings, so do the
    hidden ones, since a classifier does better on a year that it has seen a part of.
    """
    sharing = {venue: venues for venues in programme.sharing().values() for venue in venues}
    chosen = {venue for venue in sharing if not programme.is_proposed(venue)}
    pairs = [(s, r) for s, r in zip(studies, programme.rosters, strict=True) if s.venue in chosen]
    if not (inferred := [(s.venue, r) for s, r in pairs if r.declared_part < 1]):
        return None, []
    count = sum(roster.declared.count(()) for _, roster in inferred)
    declared = {name for _, roster in pairs for name in roster.firsts}
    untested = {v: None for v, r in inferred if 2 * len(declared & {*r.names}) < len(r.names)}
    wanted = [roster for venue, roster in inferred if venue not in untested]
    names = {track.name for roster in wanted for track in roster.tracks}
    tested = {(s.venue, s.year): r.firsts for s, r in pairs if names.intersection(r.firsts)}
    if sum(map(bool, chain(*tested.values()))) < _FEWEST_DECLARED:
        return Accuracy(count, tuple(dict.fromkeys(venue for venue, _ in inferred))), []

    apart = sum(len(roster.declared) for roster in wanted if not roster.declared_part)
    whole = len(tested) > 1 and 2 * apart >= sum(roster.declared.count(()) for roster in wanted)
    trials = []
    for study, roster in pairs:
        venue, year, folds = study.venue, study.year, np.full(study.cell.size, -1)
        if (venue, year) in tested:
            rows = generator(0, year).permutation(np.flatnonzero([*map(bool, roster.declared)]))
            turns = list(tested).index((venue, year)) if whole else np.arange(len(rows))
            folds[rows] = turns % _FOLDS
        trials.append(Trial(year, study.text, roster.tracks, roster.firsts, sharing[venue], folds))
    hidden: Literal["proceedings", "papers"] = "proceedings" if whole else "papers"
    flatters = bool(apart) and not whole
    return Accuracy(count, tuple(untested), None, hidden, tuple(tested), flatters), trials


def measure_accuracy(
    known: Accuracy | None, trials: Sequence[Trial], wording: Wording, lines: Phrases | None
) -> Accuracy | None:
    """Each paper is placed as an undeclared one is, by a classifier that never saw its fold."""
    if known and trials:
        ranks = Counter(_ranks(trials, wording, lines))
        known = replace(known, own=Score(ranks.total(), ranks[1], ranks[1] + ranks[2]))
    return known and replace(known, benchmark=BENCHMARK_WITH_MODEL if lines else BENCHMARK)


def _ranks(trials: Sequence[Trial], wording: Wording, lines: Phrases | None) -> Iterator[int]:
    """Where each hidden paper's declared track came: 1, 2, or else 0."""
    models = {}
    for venues in {trial.venues for trial in trials if trial.folds.max() >= 0}:
        members = [trial for trial in trials if trial.venues == venues]
        calls = list(dict.fromkeys(trial.tracks for trial in members))
        texts, years = [trial.text for trial in members], [trial.year for trial in members]
        models[venues] = TrackModel.fit(texts, calls, wording, years=years, lines=lines), calls
    for fold in range(max(trial.folds.max() for trial in trials) + 1):
        seen = [np.where(trial.folds == fold, "", trial.declared).tolist() for trial in trials]
        classifier = declared_classifier([trial.text for trial in trials], seen)
        for trial in trials:
            if rows := np.flatnonzero(trial.folds == fold).tolist():
                (model, calls), text = models[trial.venues], Sentences.pooled([(trial.text, rows)])
                taught = replace(model, classifier=classifier)
                (fit,) = taught.transform(text, [calls.index(trial.tracks)])
                for row, best in zip(rows, fit.best_two(trial.tracks), strict=True):
                    ranks = {name: rank for rank, (name, _) in enumerate(best, 1)}
                    yield ranks.get(trial.declared[row], 0)
