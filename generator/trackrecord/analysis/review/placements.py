"""Each paper's first and second track: as declared where the data says, and otherwise inferred."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from trackrecord.analysis.results import Placement
from trackrecord.analysis.review.placing import Examples, Fit, Placing, learn, place
from trackrecord.analysis.review.rosters import Programme, Roster
from trackrecord.analysis.review.space import Sentences
from trackrecord.analysis.study import Study
from trackrecord.corpus.records import Track
from trackrecord.text.wording import Wording
from trackrecord.work.runner import Runner

_LEAST_EXAMPLES = 3
_MOST_EXAMPLES = 6000
_MOST_TAUGHT = 150


@dataclass(frozen=True)
class Placed:
    """A proceedings' papers in the tracks of its roster.

    `fits` has their fit to those, to the previous proceedings' tracks and to the latest call's.
    """

    study: Study
    roster: Roster
    fits: Mapping[tuple[Track, ...], Fit]

    @property
    def fit(self) -> Fit:
        return self.fits[self.roster.tracks]

    def under(self, tracks: tuple[Track, ...]) -> "Placed":
        """The same papers as another call would have placed them."""
        if tracks == self.roster.tracks:
            return self
        return replace(self, roster=replace(self.roster, tracks=tracks))

    @cached_property
    def choices(self) -> list[list[Placement]]:
        """For each paper, its first track and its second. One that fits none has only ""."""
        names = np.array([track.name for track in self.roster.tracks], dtype=object)
        best = np.argsort(-self.fit.scores, axis=1, kind="stable")[:, :2]
        scores = np.take_along_axis(self.fit.scores, best, axis=1).tolist()
        papers = self.study.proceedings.papers
        return [
            _choices(paper.id, declared, inferred, row)
            for paper, declared, inferred, row in zip(
                papers, self.roster.declared, names[best].tolist(), scores, strict=True
            )
        ]

    @cached_property
    def firsts(self) -> list[str]:
        return [choices[0].track for choices in self.choices]


def place_papers(
    studies: Sequence[Study], programme: Programme, wording: Wording, runner: Runner
) -> list[Placed]:
    """Every proceedings with tracks. Venues that share their latest call are placed together."""
    lesson = None
    if examples := _examples(studies, programme.rosters):
        lesson = runner.submit(learn, examples, stage="tracks", name="the declared tracks").result()
    rosters = {study.id: roster for study, roster in zip(studies, programme.rosters, strict=True)}
    started = []
    for latest, venues in programme.sharing().items():
        own = [study for study in studies if study.cell.venue in venues]
        wanted = [{rosters[study.id].tracks: None, latest: None} for study in own]
        for each, (before, after) in zip(wanted[1:], pairwise(own), strict=True):
            if before.cell.venue == after.cell.venue:
                each[rosters[before.id].tracks] = None
        calls = tuple(dict.fromkeys(tracks for each in wanted for tracks in each))
        texts = tuple(Sentences.of(study.prepared) for study in own)
        places = tuple(tuple(map(calls.index, each)) for each in wanted)
        placing = Placing(texts, calls, places, wording, lesson)
        fitting = runner.submit(place, placing, stage="tracks", name=", ".join(venues))
        started.append((own, wanted, fitting))
    placed = [
        Placed(study, rosters[study.id], dict(zip(calls, fits, strict=True)))
        for own, wanted, fitting in started
        for study, calls, fits in zip(own, wanted, fitting.result(), strict=True)
    ]
    return sorted(placed, key=lambda each: each.study.cell.start)


def _choices(
    paper: str, declared: Sequence[str], inferred: Sequence[str], scores: Sequence[float]
) -> list[Placement]:
    found = [Placement(paper, name, n, 1.0, "declared") for n, name in enumerate(declared[:2], 1)]
    if scores[0] > 0:
        for name, score in zip(inferred, scores, strict=True):
            if len(found) < 2 and name not in declared:
                found.append(Placement(paper, name, len(found) + 1, score, "inferred"))
    return found or [Placement(paper, "", 1, 0.0, "inferred")]


def _examples(studies: Sequence[Study], rosters: Sequence[Roster]) -> Examples | None:
    """Declared papers, spread evenly over the proceedings. None if they teach no distinction."""
    counts = Counter(names[0] for roster in rosters for names in roster.declared if names)
    taught = {name for name, count in counts.most_common(_MOST_TAUGHT) if count >= _LEAST_EXAMPLES}
    if len(taught) < 2:
        return None
    step = -(-sum(counts[name] for name in taught) // _MOST_EXAMPLES)
    parts, tracks = [], []
    for study, roster in zip(studies, rosters, strict=True):
        known = [
            (names[0], row) for row, names in enumerate(roster.declared) if taught & {*names[:1]}
        ]
        if chosen := sorted(known)[::step]:
            parts.append((Sentences.of(study.prepared), [row for _, row in chosen]))
            tracks += [name for name, _ in chosen]
    return Examples(Sentences.pooled(parts), tuple(tracks)) if len(set(tracks)) > 1 else None
