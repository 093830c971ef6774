"""How often an inferred track is right: tried on papers whose declared track is hidden."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from trackrecord.analysis.studies import Study
from trackrecord.analysis.tracks.placements import declared_classifier
from trackrecord.analysis.tracks.placing import TrackModel
from trackrecord.analysis.tracks.rosters import Programme, Roster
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
    roster: Roster
    group: int  # those of one group are placed by one model
    folds: tuple[int, ...]  # for each paper, the round in which it is hidden, or -1


def plan_trials(
    studies: Sequence[Study], programme: Programme
) -> tuple[Accuracy | None, list[Trial]]:
    """What is known before any trial, and the trials that would give `own`.

    Papers are hidden as the undeclared ones are missing. If those fill whole proceedings, so do the
    hidden ones, since a classifier does better on a year that it has seen a part of.
    """
    group_of = {v: n for n, venues in enumerate(programme.sharing().values()) for v in venues}
    chosen = group_of.keys() - {call.venue for call in programme.proposed}
    pairs = [(s, r) for s, r in zip(studies, programme.rosters, strict=True) if s.venue in chosen]
    inferred = [(s.venue, r) for s, r in pairs if r.declared_part < 1]
    if not inferred:
        return None, []
    count = sum(roster.declared.count(()) for _, roster in inferred)
    declared = {names[0] for _, roster in pairs for names in roster.declared if names}
    untested = {v: None for v, r in inferred if 2 * len(declared & {*r.names}) < len(r.names)}
    wanted = [roster for venue, roster in inferred if venue not in untested]
    names = {track.name for roster in wanted for track in roster.tracks}
    tested = [
        s.id for s, r in pairs if any(declares and declares[0] in names for declares in r.declared)
    ]
    if sum(sum(map(bool, r.declared)) for s, r in pairs if s.id in tested) < _FEWEST_DECLARED:
        return Accuracy(count, tuple(dict.fromkeys(venue for venue, _ in inferred))), []

    apart = sum(len(roster.declared) for roster in wanted if not roster.declared_part)
    whole = len(tested) > 1 and 2 * apart >= sum(roster.declared.count(()) for roster in wanted)
    trials = []
    for study, roster in pairs:
        cell, folds = study.cell, np.full(study.cell.size, -1)
        if study.id in tested:
            rows = generator(0, cell.year).permutation(
                np.flatnonzero([*map(bool, roster.declared)])
            )
            folds[rows] = (tested.index(study.id) if whole else np.arange(len(rows))) % _FOLDS
        group = group_of[cell.venue]
        trials.append(Trial(cell.year, study.text, roster, group, tuple(folds.tolist())))
    cells = tuple((s.venue, s.year) for s, _ in pairs if s.id in tested)
    hidden: Literal["proceedings", "papers"] = "proceedings" if whole else "papers"
    return Accuracy(count, tuple(untested), None, hidden, cells, bool(apart) and not whole), trials


def measure_accuracy(
    plan: tuple[Accuracy | None, Sequence[Trial]], wording: Wording, lines: Phrases | None
) -> Accuracy | None:
    known, trials = plan
    return known and replace(
        known,
        own=held_out(trials, wording, lines) if trials else None,
        benchmark=BENCHMARK_WITH_MODEL if lines else BENCHMARK,
    )


def held_out(trials: Sequence[Trial], wording: Wording, lines: Phrases | None = None) -> Score:
    """Each paper is placed as an undeclared one is, by a classifier that never saw its fold."""
    ranks = list(_ranks(trials, wording, lines))
    return Score(len(ranks), ranks.count(1), ranks.count(1) + ranks.count(2))


def _ranks(trials: Sequence[Trial], wording: Wording, lines: Phrases | None) -> Iterator[int]:
    """Where each hidden paper's declared track came: 1, 2, or else 0."""
    models = {}
    for group in dict.fromkeys(trial.group for trial in trials if max(trial.folds) >= 0):
        members = [trial for trial in trials if trial.group == group]
        calls = list(dict.fromkeys(cosines.roster.tracks for cosines in members))
        texts, years = [cosines.text for cosines in members], [cosines.year for cosines in members]
        models[group] = TrackModel.fit(texts, calls, wording, years=years, lines=lines), calls
    for fold in sorted({fold for trial in trials for fold in trial.folds} - {-1}):
        rosters = [_without(trial, fold) for trial in trials]
        classifier = declared_classifier([trial.text for trial in trials], rosters)
        for trial in trials:
            if rows := [row for row, own_fold in enumerate(trial.folds) if own_fold == fold]:
                (model, calls), tracks = models[trial.group], trial.roster.tracks
                text = Sentences.pooled([(trial.text, rows)])
                (fit,) = replace(model, classifier=classifier).transform(
                    text, [calls.index(tracks)]
                )
                for row, scores in zip(rows, fit.scores, strict=True):
                    best = [tracks[at].name for at in np.argsort(-scores, kind="stable")[:2]]
                    truth = trial.roster.declared[row][0]
                    yield best.index(truth) + 1 if truth in best and scores.any() else 0


def _without(trial: Trial, fold: int) -> Roster:
    pairs = zip(trial.roster.declared, trial.folds, strict=True)
    return replace(
        trial.roster,
        declared=tuple(() if paper_fold == fold else names for names, paper_fold in pairs),
    )
