"""Each paper's first and second track: as declared where the data says, and otherwise inferred."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from math import ceil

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
Fits = Mapping[tuple[Track, ...], Fit]


@dataclass(frozen=True)
class PlacedProceedings:
    """A proceedings' papers in the tracks of its roster.

    `fits` has their fit to those, to the previous proceedings' tracks and to the latest call's.
    """

    study: Study
    roster: Roster
    fits: Fits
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

    @cached_property
    def choices(self) -> list[list[Placement]]:
        """For each paper, its first track and its second. One that fits none has only ""."""
        inferred = self.fit.best_two(self.roster.tracks)
        return list(map(_choices, self.study.papers, self.roster.declared, inferred))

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
    wanted: dict[str, Calls]  # by the id of each proceedings, the calls to score it against


def groups_to_place(studies: Sequence[Study], programme: Programme) -> list[CallGroup]:
    groups, before = [], dict[str, tuple[Track, ...]]()
    for call, venues in programme.sharing().items():
        groups.append(group := CallGroup(venues, call, [], [], {}))
        for study, roster in zip(studies, programme.rosters, strict=True):
            if study.venue in venues:
                wanted = roster.tracks, call, before.get(study.venue, call)
                group.wanted[study.id] = tuple(dict.fromkeys(wanted))
                group.texts.append(study.text)
                group.years.append(study.year)
                before[study.venue] = roster.tracks
    return groups


def placed_papers(
    studies: Sequence[Study], programme: Programme, by_group: Sequence[Mapping[str, Fits]]
) -> list[PlacedProceedings]:
    """Each group has its proceedings' fits by their ids."""
    fits = {id_: own for group in by_group for id_, own in group.items()}
    return [
        PlacedProceedings(study, roster, fits[study.id])
        for study, roster in zip(studies, programme.rosters, strict=True)
        if study.id in fits
    ]


def all_placements(placed: Sequence[PlacedProceedings]) -> tuple[Placement, ...]:
    return tuple(
        choice for proceedings in placed for choices in proceedings.choices for choice in choices
    )


def _choices(
    paper: str, declared: Sequence[str], inferred: Sequence[tuple[str, float]]
) -> list[Placement]:
    found = [Placement(paper, name, n, 1.0, "declared") for n, name in enumerate(declared[:2], 1)]
    for name, score in inferred:
        if len(found) < 2 and name not in declared:
            found.append(Placement(paper, name, len(found) + 1, score, "inferred"))
    return found or [Placement(paper, "", 1, 0.0, "inferred")]


def declared_classifier(
    texts: Sequence[Sentences], declared: Sequence[Sequence[str]]
) -> TrackClassifier | None:
    """From each text's papers' first declared tracks, or "". None if they show only one."""
    counts = Counter(filter(None, chain(*declared))).most_common(_MOST_CLASSIFIED)
    taught = {name: count for name, count in counts if count >= _LEAST_EXAMPLES}
    step, parts, tracks = max(1, ceil(sum(taught.values()) / _MOST_EXAMPLES)), [], []
    for text, names in zip(texts, declared, strict=True):
        if chosen := sorted((name, row) for row, name in enumerate(names) if name in taught):
            parts.append((text, [row for _, row in chosen[::step]]))
            tracks += [name for name, _ in chosen[::step]]
    return fit_classifier(Sentences.pooled(parts), tuple(tracks)) if len(set(tracks)) > 1 else None
