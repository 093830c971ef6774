"""Each paper's first and second track: as declared where the data says, and otherwise inferred."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from trackrecord.analysis.studies import Study
from trackrecord.analysis.tracks.placing import Fit, TrackClassifier, fit_classifier
from trackrecord.analysis.tracks.records import Placement
from trackrecord.analysis.tracks.rosters import Programme, Roster
from trackrecord.corpus.records import Track
from trackrecord.statistics.comparability import VenueYear
from trackrecord.text.sentence_model import ModelUsed
from trackrecord.text.vectors import Sentences

_LEAST_EXAMPLES = 3  # papers that must declare a track for the classifier to learn it
_MOST_EXAMPLES = 6000  # these two bound the classifier's time and size
_MOST_CLASSIFIED = 150

Calls = tuple[tuple[Track, ...], ...]


@dataclass(frozen=True)
class PlacedProceedings:
    """A proceedings' papers in the tracks of its roster.

    `fits` has their fit to those, to the previous proceedings' tracks and to the latest call's.
    """

    study: Study
    roster: Roster
    fits: Mapping[tuple[Track, ...], Fit]
    model: ModelUsed | None = None  # the sentence model behind its scores

    @property
    def cell(self) -> VenueYear:
        return self.study.cell

    @property
    def venue(self) -> str:
        return self.cell.venue

    @property
    def year(self) -> int:
        return self.cell.year

    @property
    def fit(self) -> Fit:
        return self.fits[self.roster.tracks]

    def under(self, tracks: tuple[Track, ...]) -> "PlacedProceedings":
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


@dataclass(frozen=True)
class CallGroup:
    """The proceedings of the venues that share a latest call. One model places all their papers."""

    venues: tuple[str, ...]
    call: tuple[Track, ...]
    texts: list[Sentences]
    years: list[int]
    wanted: list[Calls]  # for each proceedings, the calls that its papers are scored against


def groups_to_place(studies: Sequence[Study], programme: Programme) -> list[CallGroup]:
    wanted, groups = _wanted_calls(studies, programme), []
    for call, venues in programme.sharing().items():
        places = [n for n, study in enumerate(studies) if study.venue in venues]
        texts, years = [studies[n].text for n in places], [studies[n].year for n in places]
        groups.append(CallGroup(venues, call, texts, years, [wanted[n] for n in places]))
    return groups


def placed_papers(
    studies: Sequence[Study],
    programme: Programme,
    fits: Sequence[Sequence[Mapping[tuple[Track, ...], Fit]]],
) -> list[PlacedProceedings]:
    """`fits` has an entry for each group, and within that for each of its proceedings."""
    groups = zip(programme.sharing().values(), map(iter, fits), strict=True)
    waiting = {venue: of_group for venues, of_group in groups for venue in venues}
    return [
        PlacedProceedings(study, roster, next(waiting[study.venue]))
        for study, roster in zip(studies, programme.rosters, strict=True)
        if study.venue in waiting
    ]


def all_placements(placed: Sequence[PlacedProceedings]) -> tuple[Placement, ...]:
    return tuple(
        choice for proceedings in placed for choices in proceedings.choices for choice in choices
    )


def _wanted_calls(studies: Sequence[Study], programme: Programme) -> list[Calls]:
    """For each proceedings: its own tracks, its venue's latest, and its previous proceedings'."""
    latest = {venue: tracks for tracks, venues in programme.sharing().items() for venue in venues}
    wanted = []
    before: dict[str, tuple[Track, ...]] = {}
    for study, roster in zip(studies, programme.rosters, strict=True):
        venue = study.venue
        calls = (roster.tracks, latest.get(venue), before.get(venue))
        wanted.append(tuple(dict.fromkeys(tracks for tracks in calls if tracks)))
        before[venue] = roster.tracks
    return wanted


def _choices(
    paper: str, declared: Sequence[str], inferred: Sequence[str], scores: Sequence[float]
) -> list[Placement]:
    found = [Placement(paper, name, n, 1.0, "declared") for n, name in enumerate(declared[:2], 1)]
    if scores[0] > 0:
        for name, score in zip(inferred, scores, strict=True):
            if len(found) < 2 and name not in declared:
                found.append(Placement(paper, name, len(found) + 1, score, "inferred"))
    return found or [Placement(paper, "", 1, 0.0, "inferred")]


def declared_classifier(
    texts: Sequence[Sentences], rosters: Sequence[Roster]
) -> TrackClassifier | None:
    examples = declared_examples(texts, rosters)
    return fit_classifier(*examples) if examples else None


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
