"""Many venues: one matrix of likeness, and each against the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from trackrecord.analysis.subjects.records import Divergence, VenueLikeness, VenueProfile
from trackrecord.render.catalogue import Catalogue, grouped


@dataclass(frozen=True)
class VenueRow:
    venue: str
    papers: int
    rest: VenueLikeness | None  # if it is among the largest, and shares a year with another
    profile: VenueProfile
    steps: Sequence[Divergence]  # each year against the one before, where they are comparable


@dataclass(frozen=True)
class Matrix:
    venues: Sequence[str]  # like ones are adjacent
    cells: Mapping[tuple[str, str], VenueLikeness]  # both ways round
    pairs: Sequence[VenueLikeness]  # the least alike first

    def shade(self, pair: VenueLikeness) -> int:
        """From 0 for the least alike of all to 100. Differences of a few points stay faint."""
        return round(100 - 100 * (1 - pair.likeness) / max(1 - self.pairs[0].likeness, 0.2))


def matrix_of(catalogue: Catalogue) -> Matrix | None:
    found = catalogue.report.likeness
    pairs = sorted((each for each in found if each.other), key=lambda each: each.likeness)
    cells = {key: p for p in pairs for key in ((p.venue, p.other), (p.other, p.venue))}
    return Matrix([e.venue for e in found if not e.other], cells, pairs) if pairs else None


def venue_rows(catalogue: Catalogue) -> list[VenueRow]:
    """The most distinctive first."""
    report = catalogue.report
    rest = {each.venue: each for each in report.likeness if not each.other}
    steps = (each for each in report.divergences if "successive" in each.kinds and each.comparable)
    steps_of = grouped(steps, lambda each: each.venue_b)
    rows = [
        VenueRow(v, catalogue.venue_sizes[v], rest.get(v), profile, steps_of.get(v, ()))
        for profile in report.venues
        for v in [profile.venue]
    ]
    return sorted(
        rows, key=lambda r: (not r.rest.beyond_chance, r.rest.likeness) if r.rest else (True, 2)
    )
