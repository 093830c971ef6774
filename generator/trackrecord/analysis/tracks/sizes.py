"""How many papers each track draws, and whether that changes by more than chance.

A track that was added, split or reworded, or whose papers began to declare it or to be placed by
another model, changes size with no change in the field. Such a break is marked, and no trend is
tested across it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis.tracks.placements import PlacedProceedings
from trackrecord.analysis.tracks.records import TrackSize
from trackrecord.settings import TrendSettings
from trackrecord.statistics.comparability import DataChange, VenueYear, whole_years
from trackrecord.statistics.shares import ALL_VENUES, Share
from trackrecord.statistics.table import PaperTable
from trackrecord.statistics.trends import PaperParts, Trend, find_trends

_DECLARING_STEP = 0.2  # a change this large in the part of papers that declare a track is a break
_MOVED_PART = 0.1  # and so is a change of call that moves this part of a track's papers
_MOVED_PAPERS = 2  # provided that they are at least this many


@dataclass(frozen=True)
class Membership:
    """Each paper's first track, and the proceedings in which each track exists."""

    names: tuple[str, ...]
    firsts: NDArray[np.int32]  # for all papers, the first track's place in `names`, or -1
    cells: tuple[VenueYear, ...]
    spans: tuple[tuple[int, ...], ...]  # for each name, the places of the cells to compare
    drawn: tuple[tuple[int, ...], ...]  # and of all the cells that have it
    settings: TrendSettings
    seed: int

    def table(self, track: int, holds: csr_array) -> PaperTable:
        """Any papers × items, over the proceedings that have the track at this place."""
        drawn, compared = (
            [self.cells[n] for n in places[track]] for places in (self.drawn, self.spans)
        )
        return replace(PaperTable.of(holds, drawn), compared=tuple(compared))


def track_breaks(placed: Sequence[PlacedProceedings]) -> dict[str, list[DataChange]]:
    """For each track in force anywhere."""
    breaks: dict[str, list[DataChange]] = {
        name: [] for proceedings in placed for name in proceedings.roster.names
    }
    for before, after in pairwise(placed):
        if before.venue == after.venue:
            for name, change in _breaks(before, after):
                breaks[name].append(change)
    return breaks


def membership_of(
    placed: Sequence[PlacedProceedings],
    breaks: Mapping[str, Sequence[DataChange]],
    papers: int,
    settings: TrendSettings,
    seed: int,
) -> Membership:
    """`papers` is the size of the corpus."""
    place_of = {name: place for place, name in enumerate(breaks)}
    firsts = np.full(papers, -1, dtype=np.int32)
    for proceedings in placed:
        firsts[proceedings.cell.rows] = [place_of.get(name, -1) for name in proceedings.firsts]
    cells = tuple(proceedings.cell for proceedings in placed)
    drawn = tuple(
        tuple(place for place, proceedings in enumerate(placed) if name in proceedings.roster.names)
        for name in breaks
    )
    spans = tuple(map(partial(_span, cells), drawn, breaks.values()))
    return Membership(tuple(breaks), firsts, cells, spans, drawn, settings, seed)


def track_trends(membership: Membership) -> tuple[Trend, ...]:
    """Tracks with the same cells are tested together."""
    alike: defaultdict[tuple[tuple[int, ...], ...], list[int]] = defaultdict(list)
    for place, cells in enumerate(zip(membership.spans, membership.drawn, strict=True)):
        alike[cells].append(place)
    groups = (
        PaperParts(
            tuple(membership.names[place] for place in places),
            (membership.firsts[:, None] == places).astype(np.float64),
            tuple(membership.cells[place] for place in span),
            membership.settings,
            membership.seed,
            tuple(membership.cells[place] for place in drawn),
        )
        for (span, drawn), places in alike.items()
        if span
    )
    drawn_of = dict(zip(membership.names, membership.drawn, strict=True))

    def is_current(trend: Trend) -> bool:
        """The last step before a break is not "the latest year"."""
        cells = (membership.cells[place] for place in drawn_of[trend.of])
        years = whole_years([cell for cell in cells if trend.venue in (ALL_VENUES, cell.venue)])
        return trend.span == "whole" or trend.last_year == years[-1]

    return tuple(filter(is_current, find_trends(*groups)))


def track_sizes(
    membership: Membership, placed: Sequence[PlacedProceedings]
) -> dict[str, tuple[TrackSize, ...]]:
    """For each proceedings that has the track, and then for each year."""
    firsts, sizes = csr_array(membership.firsts[:, None] == range(len(membership.names))), {}
    for drawn in set(membership.drawn):  # tracks of the same proceedings are counted together
        having = [placed[place] for place in drawn]
        table = PaperTable.of(firsts, [each.cell for each in having])
        every = membership.names, membership.drawn, table.venue_shares(), table.yearly_shares()
        for name, own, by_venue, by_year in zip(*every, strict=True):
            if own == drawn:
                sizes[name] = tuple(_size(share, having) for share in (*by_venue, *by_year))
    return sizes


def _size(share: Share, having: Sequence[PlacedProceedings]) -> TrackSize:
    own = (p for p in having if p.year == share.year and share.venue in (ALL_VENUES, p.venue))
    if (declared := {each.roster.declared_part for each in own}) == {1}:
        return TrackSize(share, "declared")
    return TrackSize(share, "inferred" if declared == {0} else "mixed")


def _breaks(
    before: PlacedProceedings, after: PlacedProceedings
) -> Iterator[tuple[str, DataChange]]:
    change, where = partial(DataChange, after.venue, after.year), after.study.proceedings.name
    kept = [name for name in after.roster.names if name in before.roster.names]
    then, now = before.roster.declared_part, after.roster.declared_part
    if before.model != after.model and 1 - min(then, now) >= _DECLARING_STEP:
        note = (
            f"The tracks of {where} were inferred {_method(after)}, and those of "
            f"{before.year} {_method(before)}. No trend is drawn across that change."
        )
        yield from product(kept, [change("model-changes", note)])
    if abs(now - then) >= _DECLARING_STEP:
        note = (
            f"In {where}, {now:.0%} of the papers declare a track, against {then:.0%} in "
            f"{before.year}. Declared and inferred sizes differ, so no trend is drawn "
            "across that change."
        )
        yield from product(kept, [change("declaring-changes", note)])
    elif set(before.roster.tracks) != set(after.roster.tracks):
        moved = _regrouped(before, after) if now >= 0.5 else _reworded(before, after)
        for name in kept:
            if moved[name] >= max(_MOVED_PAPERS, _MOVED_PART * after.firsts.count(name)):
                note = (
                    f"The tracks of {where} are not those of {before.year}, and that "
                    f"alone moves about {moved[name]:,} papers into or out of this one. No trend "
                    "is drawn across that change."
                )
                yield name, change("call-changes", note)


def _method(placed: PlacedProceedings) -> str:
    return f"with the sentence model {placed.model.name}" if placed.model else "by words alone"


def _regrouped(before: PlacedProceedings, after: PlacedProceedings) -> Counter[str]:
    """The papers of a track that came or went would otherwise be in their second track."""
    both = set(before.roster.names) & set(after.roster.names)
    every = (*before.choices, *after.choices)
    return Counter(own[1].track for own in every if own[1:] and own[0].track not in both)


def _reworded(before: PlacedProceedings, after: PlacedProceedings) -> Counter[str]:
    """How much each size differs when the same papers are placed under the earlier call."""
    under_earlier = replace(after, roster=replace(after.roster, tracks=before.roster.tracks))
    then, now = Counter(under_earlier.firsts), Counter(after.firsts)
    return (then - now) + (now - then)


def _span(
    cells: Sequence[VenueYear], drawn: Sequence[int], breaks: Sequence[DataChange]
) -> tuple[int, ...]:
    """Of the places `drawn`, each venue's latest unbroken run of two or more."""
    broken = {(change.venue, change.year) for change in breaks}
    runs: list[list[int]] = []
    for place in drawn:
        venue, year = cells[place].venue, cells[place].year
        if place - 1 not in drawn or cells[place - 1].venue != venue or (venue, year) in broken:
            runs.append([])
        runs[-1].append(place)
    latest = {cells[run[0]].venue: run for run in runs if len(run) > 1}
    return tuple(place for run in latest.values() for place in run)
