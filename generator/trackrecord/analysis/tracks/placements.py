"""Each paper's first and second track: as declared where the data says, and otherwise inferred."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from trackrecord.analysis.topics.study import Study
from trackrecord.analysis.tracks.placing import Fit, TrackModel
from trackrecord.analysis.tracks.records import Placement
from trackrecord.analysis.tracks.rosters import Programme, Roster
from trackrecord.corpus.records import Track
from trackrecord.text.sentence_model import ModelUsed
from trackrecord.text.vectors import Sentences

_LEAST_EXAMPLES = 3  # papers that must declare a track for the classifier to learn it
_MOST_EXAMPLES = 6000  # these two bound the classifier's time and size
_MOST_CLASSIFIED = 150

Calls = tuple[tuple[Track, ...], ...]


@dataclass(frozen=True)
class Placed:
    """A proceedings' papers in the tracks of its roster.

    `fits` has their fit to those, to the previous proceedings' tracks and to the latest call's.
    """

    study: Study
    roster: Roster
    fits: Mapping[tuple[Track, ...], Fit]
    model: ModelUsed | None = None  # the sentence model behind its scores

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


def wanted_calls(studies: Sequence[Study], programme: Programme) -> list[Calls]:
    """For each proceedings: its own tracks, its venue's latest, and its previous proceedings'."""
    latest = {venue: tracks for tracks, venues in programme.sharing().items() for venue in venues}
    wanted = []
    before: dict[str, tuple[Track, ...]] = {}
    for study, roster in zip(studies, programme.rosters, strict=True):
        venue = study.cell.venue
        calls = (roster.tracks, latest.get(venue), before.get(venue))
        wanted.append(tuple(dict.fromkeys(each for each in calls if each)))
        before[venue] = roster.tracks
    return wanted


def place(
    model: TrackModel,
    calls: Sequence[tuple[Track, ...]],
    texts: Sequence[Sentences],
    wanted: Sequence[Calls],
) -> list[dict[tuple[Track, ...], Fit]]:
    """The fit of each of some proceedings to those of the model's calls that it wants."""
    return [
        dict(zip(own, model.transform(text, list(map(calls.index, own))), strict=True))
        for text, own in zip(texts, wanted, strict=True)
    ]


def _choices(
    paper: str, declared: Sequence[str], inferred: Sequence[str], scores: Sequence[float]
) -> list[Placement]:
    found = [Placement(paper, name, n, 1.0, "declared") for n, name in enumerate(declared[:2], 1)]
    if scores[0] > 0:
        for name, score in zip(inferred, scores, strict=True):
            if len(found) < 2 and name not in declared:
                found.append(Placement(paper, name, len(found) + 1, score, "inferred"))
    return found or [Placement(paper, "", 1, 0.0, "inferred")]


def declared_examples(
    texts: Sequence[Sentences], rosters: Sequence[Roster]
) -> tuple[Sentences, tuple[str, ...]] | None:
    """Declared papers from every proceedings, with their tracks. None if they show only one."""
    counts = Counter(names[0] for roster in rosters for names in roster.declared if names)
    taught = {
        name for name, count in counts.most_common(_MOST_CLASSIFIED) if count >= _LEAST_EXAMPLES
    }
    if len(taught) < 2:
        return None
    step = -(-sum(counts[name] for name in taught) // _MOST_EXAMPLES)
    parts, tracks = [], []
    for text, roster in zip(texts, rosters, strict=True):
        known = [
            (names[0], row) for row, names in enumerate(roster.declared) if taught & {*names[:1]}
        ]
        if chosen := sorted(known)[::step]:
            parts.append((text, [row for _, row in chosen]))
            tracks += [name for name, _ in chosen]
    return (Sentences.pooled(parts), tuple(tracks)) if len(set(tracks)) > 1 else None
