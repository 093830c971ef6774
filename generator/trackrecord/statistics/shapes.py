"""The shape of a share's history: new, rising, peaked, fading, recovering or steady.

One test for each item asks whether its share changed at all, and the false discovery rate is held
over those tests. Only then is the history read for its rises and falls. Each of them must be beyond
chance within venues, and must also show on the line that is drawn.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from trackrecord.prose import percent
from trackrecord.statistics.comparability import (
    VenueYear,
    yearly_rows,
)
from trackrecord.statistics.significance import Moments, association, fisher

# These say what the words mean, and were chosen by reading ACL and EMNLP's histories of 2017-2024.
LEAST_MOVE = 0.1  # of the higher share: a smaller rise or fall is none, however certain
_BEGUN = 0.1  # of its height: a rise is quoted from the last year before it had come this far
_UNDER_WAY = 1 / 3  # and never from a dip after it had come this far
_KEPT = 0.5  # of its furthest move from the start: a line that keeps less is not rising or fading
_REGAINED = 0.25  # of its fall: a line that has won back less is not recovering
_NEARLY_ABSENT = 0.005  # a new item's mean share before its rise is at most this,
_NEW_FACTOR = 10  # its latest share is at least this many times that,
_LATELY = 4  # and its rise began at most this many years ago

MomentsOf = Callable[[Sequence[NDArray[np.intp]]], Moments]


ShapeKind = Literal["new", "rising", "peaked", "fading", "recovering", "steady"]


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


UNTESTED = Shape("steady", (), None, 1.0)


@dataclass(frozen=True)
class LatestChange:
    """A change in the latest year that is beyond chance."""

    year_before: int
    year: int
    rose: bool
    q: float


@dataclass(frozen=True)
class History:
    """A drawn line, with the test of a move along it. Places count along `years`."""

    years: Sequence[int]
    values: Sequence[float]
    p_of_move: Callable[[int, int, bool], float]  # from one place to a later one, upwards or not
    rate: float
    differ: Callable[[float, float], bool]  # whether a reader would see two values as different

    def moved(self, start: int, end: int, up: bool, choices: int = 1) -> bool:
        """`choices` is the number of years from which one of the two ends was picked."""
        before, after = self.values[start], self.values[end]
        shows = start < end and (after > before) == up and self.differ(before, after)
        return shows and choices * self.p_of_move(start, end, up) <= self.rate

    def moved_at_turn(self, end: int, turn: int, up: bool) -> bool:
        """A move between a fixed year and a peak or trough, allowing for having chosen that.

        Any year on the turn's side of the fixed year's value might have been the one chosen.
        """
        side = self.values[turn] - self.values[end]
        choices = sum((value - self.values[end]) * side > 0 for value in self.values)
        return self.moved(min(end, turn), max(end, turn), up, choices)

    def highest(self, start: int, end: int) -> int:
        return max(range(end, start - 1, -1), key=self.values.__getitem__)

    def lowest(self, start: int, end: int) -> int:
        return min(range(end, start - 1, -1), key=self.values.__getitem__)

    def foot(self, top: int) -> int:
        """Where the rise from the first year's level to `top` began. A later dip is not that."""
        first, height = self.values[0], self.values[top] - self.values[0]
        midway = next(
            n for n, value in enumerate(self.values) if value > first + _UNDER_WAY * height
        )
        return max(
            place
            for place, value in enumerate(self.values[:midway])
            if value <= first + _BEGUN * height and (place == 0 or self.moved(place, top, up=True))
        )


def shares_differ(a: float, b: float) -> bool:
    """Whether two shares differ by enough to speak of. Near 100%, what is left over counts."""
    low, high = sorted((a, b))
    return high - low >= LEAST_MOVE * min(high, 1 - low) and percent(low) != percent(high)


def shape_of(history: History, q: float) -> Shape:
    """The shape of a line, given the q of the test that it changed at all."""
    ends = 0, len(history.years) - 1
    kind, places = (q <= history.rate and _reading(history)) or ("steady", ends)
    years = tuple(history.years[place] for place in places)
    return Shape(kind, years, years[1] if kind == "peaked" else None, q)


def _reading(history: History) -> tuple[ShapeKind, tuple[int, ...]] | None:
    """The kind and the places to quote. Of a history with many turns, the latest are told."""
    values, last = history.values, len(history.values) - 1
    top = history.highest(0, last)
    past_peak = history.moved_at_turn(last, top, up=False)
    trough = history.lowest(top if past_peak else 0, last)
    high = history.highest(0, trough)
    if (
        history.moved_at_turn(last, trough, up=True)
        and history.moved_at_turn(high, trough, up=False)
        and not history.moved(high, last, up=True)
        and values[last] - values[trough] >= _REGAINED * (values[high] - values[trough])
    ):
        return "recovering", (high, trough, last)
    if past_peak and history.moved_at_turn(0, top, up=True):
        return "peaked", (history.foot(top), top, last)
    gain, lowest = values[last] - values[0], min(values)
    if history.moved(0, last, up=False) and gain <= _KEPT * (lowest - values[0]):
        return "fading", (0, last)
    if past_peak:
        above_start = gain > 0 and history.differ(values[0], values[last])
        return None if above_start else ("fading", (top, last))
    if history.moved(0, last, up=True) and gain >= _KEPT * (values[top] - values[0]):
        foot = history.foot(last)
        absent = np.mean(values[: foot + 1]) <= min(_NEARLY_ABSENT, values[last] / _NEW_FACTOR)
        lately = history.years[last] - history.years[foot] <= _LATELY
        return "new" if absent and lately else "rising", (foot, last)
    return None


def histories(
    moments_of: MomentsOf, span: Sequence[VenueYear], drawn: Sequence[VenueYear], rate: float
) -> tuple[list[History], NDArray[np.float64]]:
    """Each item's history over comparable cells, and p of the test that it changed at all.

    Its values are those of the line through all papers of the `drawn` cells, in the same years.
    """
    moments = moments_of([cell.tested_rows for cell in span])
    years = sorted({cell.year for cell in span})
    when, venues = np.array([cell.year for cell in span]), np.array([cell.venue for cell in span])

    @cache
    def moves(start: int, end: int) -> list[tuple[NDArray[np.float64], NDArray[np.float64]]]:
        """The slope between two years finds a gradual move, and the two alone a sudden one."""
        a, b = years[start], years[end]
        return [
            association(moments.among(used), when[used].tolist(), venues[used].tolist())
            for used in ((a <= when) & (when <= b), (when == a) | (when == b))
        ]

    def p_of_move(item: int, start: int, end: int, up: bool) -> float:
        # A two-sided p in a given direction is already doubled, which pays for the two tests.
        return min(float(p[item]) if (z[item] > 0) == up else 1.0 for z, p in moves(start, end))

    lines = moments_of(yearly_rows(drawn, years)).means().T.tolist()
    found = [
        History(years, line, partial(p_of_move, item), rate, shares_differ)
        for item, line in enumerate(lines)
    ]
    p = p_of_any_change(
        when.tolist(), lambda x: association(moments, x.tolist(), venues.tolist())[1]
    )
    if len(years) == 2 and moments.are_counts:  # Fisher's exact test is the safer for rare items
        p = np.maximum(p, _exact_p(moments, when == years[1]))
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
    years: Sequence[int], p_of_pattern: Callable[[NDArray[np.float64]], NDArray[np.float64]]
) -> NDArray[np.float64]:
    """For each item, the chance of so good a fit to any of the patterns."""
    families = patterns(years)
    best = [len(family) * np.min([p_of_pattern(x) for x in family], axis=0) for family in families]
    p: NDArray[np.float64] = np.minimum(1, len(families) * np.min(best, axis=0))
    return p


def patterns(years: Sequence[int]) -> list[list[NDArray[np.float64]]]:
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
