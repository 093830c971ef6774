"""The tracks that get more or fewer submissions than `tracks.limits` allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from scipy.special import gammaincinv

from trackrecord.analysis.submissions.records import VenueSubmissions
from trackrecord.analysis.tracks.names import is_format
from trackrecord.analysis.tracks.placements import PlacedProceedings
from trackrecord.analysis.tracks.rosters import Programme
from trackrecord.corpus.records import Corpus
from trackrecord.statistics.comparability import whole_years


@dataclass(frozen=True)
class OutsideLimit:
    """A track at one venue, in the latest year that has submissions, or else papers."""

    track: str
    venue: str
    year: int
    count: int
    counted: Literal["submissions", "papers"]
    limit: int  # the one that it is beyond
    inferred: bool = False  # most of these papers, or any of the submissions, declare no track
    # For weighing a merger: the upper limit, and each track's name, venue and count.
    most: int = 0
    sizes: tuple[tuple[str, str, int], ...] = ()

    @property
    def over(self) -> bool:
        return self.count > self.limit


@dataclass(frozen=True)
class TrackSize:
    """A track's submissions in its venue's latest year, with the exact 95% Poisson interval."""

    track: str
    count: int
    low: float
    high: float
    standing: Literal["over", "under", "near", ""] = ""  # near, if the interval holds a limit
    limit: int = 0

    @property
    def told(self) -> str:
        return f"{self.standing} {self.limit:,}" if self.standing else ""


def track_sizes(intake: VenueSubmissions, limits: tuple[int, int] | None) -> list[TrackSize]:
    """The largest first."""
    return [
        _against(limits, track.name, count.submitted)
        for track in intake.tracks
        if track.name and not is_format(track.name) and (count := track.in_year(intake.years[-1]))
    ]


def _against(limits: tuple[int, int] | None, track: str, count: int) -> TrackSize:
    low = float(gammaincinv(count, 0.025)) if count else 0.0
    size = partial(TrackSize, track, count, low, high := float(gammaincinv(count + 1, 0.975)))
    if limits and count > limits[1]:
        return size("over", limits[1])
    if limits and count < limits[0]:
        return size("under", limits[0])
    near = [limit for limit in limits or () if limit and low <= limit <= high]
    return size("near", min(near, key=lambda limit: abs(limit - count))) if near else size()


def limited_proceedings(
    corpus: Corpus, programme: Programme, placed: Sequence[PlacedProceedings]
) -> list[PlacedProceedings]:
    """Those whose papers may be held to the limits where no submissions are counted."""
    if corpus.private_submissions:  # held to a limit for submissions, papers would seem too few
        return []
    return [each for each in placed if not programme.is_proposed(each.venue)]


def outside_limits(
    limits: tuple[int, int] | None,
    intakes: Sequence[VenueSubmissions],
    placed: Sequence[PlacedProceedings],
) -> tuple[OutsideLimit, ...]:
    """The furthest out first. Papers are counted only if no venue has submissions."""
    if limits is None:
        return ()
    least, most = limits
    every, found = list(_sizes(intakes, () if intakes else placed)), []
    sizes = tuple((track, venue, count) for track, venue, _, count, _ in every)
    counted: Literal["submissions", "papers"] = "submissions" if intakes else "papers"
    for track, venue, year, count, inferred in every:
        if (limit := min(max(count, least), most)) != count:
            beyond = OutsideLimit(track, venue, year, count, counted, limit, inferred, most, sizes)
            found.append(beyond)
    found.sort(key=lambda e: (not e.over, -abs(e.count - e.limit), e.venue, e.track))
    return tuple(found)


def _sizes(
    intakes: Sequence[VenueSubmissions], placed: Sequence[PlacedProceedings]
) -> Iterator[tuple[str, str, int, int, bool]]:
    """Each track with its venue, their latest year, its count, and whether that is inferred."""
    for intake in intakes:
        year = intake.years[-1]
        for size in track_sizes(intake, None):
            yield size.track, intake.venue, year, size.count, year in intake.inferred
    for each in placed:
        if each.year == whole_years([p.cell for p in placed if p.venue == each.venue])[-1]:
            inferred = each.roster.declared_part < 0.5
            for name in each.roster.names:
                yield name, each.venue, each.year, each.firsts.count(name), inferred
