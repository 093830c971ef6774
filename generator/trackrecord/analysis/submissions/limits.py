"""The tracks that get more or fewer submissions than `tracks.limits` allows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from trackrecord.analysis.submissions.records import VenueSubmissions
from trackrecord.analysis.tracks.names import is_format
from trackrecord.analysis.tracks.placements import Placed
from trackrecord.analysis.tracks.rosters import Programme
from trackrecord.corpus.records import Corpus


@dataclass(frozen=True)
class OutsideLimit:
    """A track at one venue, in the latest year that has submissions, or else papers."""

    track: str
    venue: str
    year: int
    count: int
    counted: Literal["submissions", "papers"]
    limit: int  # the one that it is beyond
    inferred: bool = False  # most of these papers declare no track

    @property
    def over(self) -> bool:
        return self.count > self.limit


def limited_proceedings(
    corpus: Corpus, programme: Programme, placed: Sequence[Placed]
) -> list[Placed]:
    """Those whose papers may be held to the limits where no submissions are counted."""
    if corpus.private_submissions:  # held to a limit for submissions, papers would seem too few
        return []
    proposed = {call.venue for call in programme.proposed}
    return [each for each in placed if each.venue not in proposed]


def outside_limits(
    limits: tuple[int, int] | None,
    intakes: Sequence[VenueSubmissions],
    placed: Sequence[Placed],
) -> tuple[OutsideLimit, ...]:
    """The furthest out first. Papers are counted only if no venue has submissions."""
    if limits is None:
        return ()
    least, most = limits
    found = [
        OutsideLimit(track, venue, year, count, counted, most if count > most else least, inferred)
        for track, venue, year, count, counted, inferred in _sizes(intakes, placed)
        if not least <= count <= most
    ]
    return tuple(
        sorted(found, key=lambda e: (not e.over, -abs(e.count - e.limit), e.venue, e.track))
    )


def _sizes(
    intakes: Sequence[VenueSubmissions], placed: Sequence[Placed]
) -> Iterator[tuple[str, str, int, int, Literal["submissions", "papers"], bool]]:
    latest = {each.venue: each for each in placed if not intakes}
    for intake in intakes:
        for track in intake.tracks:
            if (count := track.in_year(intake.years[-1])) and not is_format(track.name):
                yield (
                    track.name,
                    intake.venue,
                    intake.years[-1],
                    count.submitted,
                    "submissions",
                    False,
                )
    for venue, each in latest.items():
        sizes, inferred = Counter(each.firsts), each.roster.declared_part < 0.5
        for name in each.roster.names:
            yield name, venue, each.year, sizes[name], "papers", inferred
