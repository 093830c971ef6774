"""The shape of a share's history: new, rising, peaked, fading, recovering or steady.

One test for each item asks whether its share changed at all, and the false discovery rate is held
over those tests. Only then is the history read for its rises and falls: see reading.py.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from trackrecord.prose import percent
from trackrecord.statistics.comparability import VenueYear, yearly_rows
from trackrecord.statistics.periods import Period, middle, periods_of
from trackrecord.statistics.reading import History, Places, ShapeKind, read
from trackrecord.statistics.shares import Share, pooled_share
from trackrecord.statistics.significance import Moments, association, fisher

LEAST_MOVE = 0.1  # of the higher share: a smaller rise or fall is none, however certain
HANDFUL = 5  # papers: the higher end of a rise or fall has more
_ONE_YEAR = 0.7  # of a period's papers on an item: with so many in one year, it rests on that year

MomentsOf = Callable[[Sequence[NDArray[np.intp]]], Moments]


@dataclass(frozen=True)
class Shape:
    """How a share went over the years that can be compared.

    `years` are the observed years that its sentence quotes: a start and an end, with the peak or
    the trough between them if it `peaked` or is `recovering`. There are none if nothing was tested.
    """

    kind: ShapeKind
    years: tuple[int, ...]
    peak_year: int | None  # only if it peaked
    q: float  # of the test that the share changed at all
    periods: tuple[Period, ...] = ()  # if years were pooled. `years` then has the last of each.

    def line(self, shares: Sequence[Share]) -> Sequence[Share]:
        """The line that it describes, from one venue's yearly shares."""
        pools = ([share for share in shares if share.year in years] for years in self.periods)
        return [pooled_share(pool) for pool in pools if pool] or shares

    def quoted(self, shares: Sequence[Share]) -> list[Share]:
        return [share for share in self.line(shares) if share.year in self.years]

    def period(self, year: int) -> Period:
        return next((years for years in self.periods if year in years), (year,))


UNTESTED = Shape("steady", (), None, 1.0)


@dataclass(frozen=True)
class LatestChange:
    """A change in the latest year that is beyond chance."""

    year_before: int
    year: int
    rose: bool
    q: float


def shares_differ(a: float, b: float) -> bool:
    """Whether two shares differ by enough to speak of. Near 100%, what is left over counts."""
    low, high = sorted((a, b))
    return high - low >= LEAST_MOVE * min(high, 1 - low) and percent(low) != percent(high)


def shape_of(history: History, q: float) -> Shape:
    """The shape of a line, given the q of the test that it changed at all."""
    ends = 0, len(history.years) - 1
    kind, places = (q <= history.rate and read(history)) or ("steady", ends)
    shape = Shape(kind, tuple(history.years[place] for place in places), None, q, history.periods)
    peak_year = middle(shape.period(shape.years[1])) if kind == "peaked" else None
    return replace(shape, peak_year=peak_year)


def histories(
    moments_of: MomentsOf, span: Sequence[VenueYear], drawn: Sequence[VenueYear], rate: float
) -> tuple[list[History], NDArray[np.float64]]:
    """Each item's history over comparable cells, and p of the test that it changed at all.

    Its values are those of the line through all papers of the `drawn` cells, in the same years.
    Unless the owner set the period, an item with papers enough for single years keeps those.
    """
    moments, years = moments_of([c.tested_rows for c in span]), sorted({c.year for c in span})
    yearly, pooling = moments_of(yearly_rows(drawn, years)), span[0].pooling
    found, p = _histories(moments, yearly, span, periods_of(years, pooling.years), rate)
    if pooling.years == 1 or pooling.is_set:
        return found, p
    single, single_p = _histories(moments, yearly, span, periods_of(years, 1), rate)
    is_large = moments.sums[0].sum(axis=0) > HANDFUL * len(years)
    chosen = [a if large else b for a, b, large in zip(single, found, is_large, strict=True)]
    return chosen, np.where(is_large, single_p, p)


def _histories(
    moments: Moments,
    yearly: Moments,
    span: Sequence[VenueYear],
    periods: Sequence[Period],
    rate: float,
) -> tuple[list[History], NDArray[np.float64]]:
    """`moments` are those of the cells that are tested, and `yearly` those of the drawn line."""
    place_of = {year: place for place, period in enumerate(periods) for year in period}
    place, venues = np.array([place_of[c.year] for c in span]), np.array([c.venue for c in span])
    when = np.array([np.mean(period) for period in periods])[place]

    @cache
    def moves(places: Places) -> list[tuple[NDArray[np.float64], NDArray[np.float64]]]:
        """The slope along some places finds a gradual move, and their two ends a sudden one."""
        return [
            association(moments.among(used), when[used].tolist(), venues[used].tolist())
            for used in (np.isin(place, places), np.isin(place, (places[0], places[-1])))
        ]

    def p_of_move(item: int, places: Places, up: bool) -> float:
        # A two-sided p in a given direction is already doubled, which pays for the two tests.
        return min(float(p[item]) if (z[item] > 0) == up else 1.0 for z, p in moves(places))

    starts = np.cumsum([0, *map(len, periods[:-1])])
    papers = np.add.reduceat(yearly.sums[0], starts)  # periods × items
    spread = np.maximum.reduceat(yearly.sums[0], starts) < _ONE_YEAR * papers
    lines = (papers / np.add.reduceat(yearly.sizes, starts)[:, None]).T.tolist()
    years = [period[-1] for period in periods]

    def shows(item: int, one: int, other: int) -> bool:
        higher = max(one, other, key=lines[item].__getitem__)
        enough = bool(papers[higher, item] > HANDFUL)
        return enough and shares_differ(lines[item][one], lines[item][other])

    pooled = tuple(periods) if len(periods) < len(place_of) else ()
    found = [
        History(
            years,
            line,
            partial(p_of_move, item),
            partial(shows, item),
            rate,
            pooled,
            tuple(np.flatnonzero(spread[:, item]).tolist()),
        )
        for item, line in enumerate(lines)
    ]
    p = p_of_any_change(
        when.tolist(), lambda x: association(moments, x.tolist(), venues.tolist())[1]
    )
    if len(years) == 2 and moments.are_counts:  # Fisher's exact test is the safer for rare items
        p = np.maximum(p, _exact_p(moments, place == 1))
    return found, p


def _exact_p(moments: Moments, later: NDArray[np.bool_]) -> list[float]:
    counts = moments.sums[0].astype(int)
    size, papers = int(moments.sizes[later].sum()), int(moments.sizes.sum())
    pairs = zip(counts[later].sum(axis=0).tolist(), counts.sum(axis=0).tolist(), strict=True)
    return [fisher(count, size, in_both, papers) for count, in_both in pairs]


def as_latest_change(shape: Shape) -> LatestChange | None:
    """The shape of the last two years, unless it is steady."""
    if shape.kind == "steady":
        return None
    return LatestChange(shape.years[0], shape.years[1], shape.kind != "fading", shape.q)


def p_of_any_change(
    years: Sequence[float], p_of_pattern: Callable[[NDArray[np.float64]], NDArray[np.float64]]
) -> NDArray[np.float64]:
    """For each item, the chance of so good a fit to any of the patterns."""
    families = patterns(years)
    best = [len(family) * np.min([p_of_pattern(x) for x in family], axis=0) for family in families]
    p: NDArray[np.float64] = np.minimum(1, len(families) * np.min(best, axis=0))
    return p


def patterns(years: Sequence[float]) -> list[list[NDArray[np.float64]]]:
    """Three families of histories: a slope, a turn at any year, and any run of years set apart.

    Each family has an equal part of the error rate (Bonferroni), so the many runs cost the slope
    little. A chi-squared test of all years would spend its power on zigzags.
    """
    when, distinct = np.array(years, dtype=float), sorted(set(years))
    first, *inner, last = distinct
    if not inner:
        return [[when]]
    turns = [np.interp(when, (first, year, last), (0, 1, 0)) for year in inner]
    runs = [(a <= when) & (when < b) for a, b in combinations(distinct, 2)]
    return [[when], turns, [run.astype(np.float64) for run in runs]]
