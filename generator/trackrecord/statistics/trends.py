"""How the shares of subjects and tracks went, over the whole span and in the latest year."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from trackrecord.settings import TrendSettings
from trackrecord.statistics.comparability import VenueYear, comparable_span, latest_step
from trackrecord.statistics.reading import History
from trackrecord.statistics.shapes import (
    UNTESTED,
    LatestChange,
    Shape,
    as_latest_change,
    histories,
    shape_of,
)
from trackrecord.statistics.shares import ALL_VENUES, Share, generator, interval, resampled_means
from trackrecord.statistics.significance import Moments, q_values

Span = Literal["whole", "latest"]
Verdict = Literal["rising", "fading", "steady"]


@dataclass(frozen=True)
class Trend:
    """A tested change in the share of a subject or track, as a difference of fractions.

    Over the "whole" span, `before` and `after` are the two ends of a fitted curve, which no page
    draws or quotes. For the "latest" year they are the shares of the year before and of that year.
    """

    of: str
    venue: str
    span: Span
    first_year: int
    last_year: int
    before: float
    after: float
    change: float
    low: float
    high: float
    q: float
    verdict: Verdict
    shape: Shape = UNTESTED  # at this venue, over this span
    shares: tuple[Share, ...] = ()  # the drawn line, which the shape quotes


@dataclass(frozen=True)
class PaperParts:
    """Each paper's part in each of some named things: subjects, or tracks."""

    names: tuple[str, ...]
    parts: NDArray[np.float64]  # all papers × names, from 0 to 1
    cells: tuple[VenueYear, ...]
    settings: TrendSettings
    seed: int
    drawn: tuple[VenueYear, ...] = ()  # all that the charts draw, if that is more than `cells`

    def draws(self, cell: VenueYear) -> NDArray[np.float64]:
        """The means of a cell's tested papers, and below them those of its resamples."""
        parts = self.parts[cell.tested_rows]
        random = generator(self.seed, "tested", cell.venue, cell.year)
        resampled = resampled_means(parts, self.settings.resamples, random)
        return np.vstack([parts.mean(axis=0), resampled])

    def moments(self, cells: Sequence[VenueYear]) -> Moments:
        return Moments.of(self.parts, [cell.tested_rows for cell in cells])


def find_trends(*groups: PaperParts) -> tuple[Trend, ...]:
    """A shape for each name, venue and span, with one false discovery rate over them all.

    Years are compared within venues, so that a venue joining or growing is not a trend.
    """
    tests = [test for evidence in groups for test in _tests(evidence)]
    trends = []
    for (trend, history, venues), q in zip(tests, q_values([t.q for t, *_ in tests]), strict=True):
        shape = shape_of(history, float(q))
        tested = replace(trend, q=shape.q, verdict=_verdict(shape, history), shape=shape)
        trends += [replace(tested, venue=venue) for venue in venues]
    return tuple(trends)


def with_shares(trends: Iterable[Trend], shares: Sequence[Share]) -> tuple[Trend, ...]:
    """The trends of one subject or track, each with the line that it describes."""
    return tuple(
        replace(trend, shares=tuple(share for share in shares if share.venue == trend.venue))
        for trend in trends
    )


def overall_shape(trends: Iterable[Trend]) -> Shape:
    return next((t.shape for t in trends if (t.venue, t.span) == (ALL_VENUES, "whole")), UNTESTED)


def overall_step(trends: Iterable[Trend]) -> LatestChange | None:
    latest = (t.shape for t in trends if (t.venue, t.span) == (ALL_VENUES, "latest"))
    return as_latest_change(next(latest, UNTESTED))


def _verdict(shape: Shape, history: History) -> Verdict:
    """The shape in three words. A hump is fading only once it is below where it began."""
    if shape.kind in ("new", "rising"):
        return "rising"
    sunk = shape.kind == "peaked" and history.moved(0, len(history.years) - 1, up=False)
    return "fading" if sunk or shape.kind == "fading" else "steady"


def _tests(evidence: PaperParts) -> Iterator[tuple[Trend, History, list[str]]]:
    """Trends that still have p in place of q, each with its history and the venues it is for."""
    draws = {cell.start: evidence.draws(cell) for cell in evidence.cells}
    drawn, rate = evidence.drawn or evidence.cells, evidence.settings.false_discovery_rate
    names = list(dict.fromkeys(cell.venue for cell in drawn))
    alone = names if len(names) == 1 else []  # its one venue is all venues
    for venue, span, cells in _scopes(evidence.cells, [] if alone else names):
        line = [cell for cell in drawn if venue in (ALL_VENUES, cell.venue)]
        found, ps = histories(partial(Moments.of, evidence.parts), cells, line, rate)
        years, means = [cell.year for cell in cells], np.array([draws[c.start] for c in cells])
        sizes = np.array([len(cell.tested_rows) for cell in cells], dtype=float)
        if span == "whole":
            before, after = fitted_ends(means, sizes, years, [cell.venue for cell in cells])
        else:
            ends = (sizes * np.equal(years, year) for year in (min(years), max(years)))
            before, after = (np.average(means, axis=0, weights=end) for end in ends)
        figures = np.array([before[0], after[0], *interval((after - before)[1:]), ps]).T.tolist()
        for name, history, row in zip(evidence.names, found, figures, strict=True):
            start, end, low, high, p = row
            change = end - start, min(low, end - start), max(high, end - start)
            where = name, venue, span, min(years), max(years)
            yield Trend(*where, start, end, *change, p, "steady"), history, [venue, *alone]


def _scopes(
    cells: Sequence[VenueYear], venues: Sequence[str]
) -> Iterator[tuple[str, Span, list[VenueYear]]]:
    for venue in [ALL_VENUES, *venues]:
        own = [cell for cell in cells if venue in (ALL_VENUES, cell.venue)]
        if whole := comparable_span(own):
            yield venue, "whole", whole
        if own and (latest := latest_step(own)):
            yield venue, "latest", latest


def fitted_ends(
    means: NDArray[np.float64],
    sizes: NDArray[np.float64],
    years: Sequence[int],
    venues: Sequence[str],
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The first and last year's share on the curve logit(share) = level[venue] + slope · year.

    `means` is cells × draws × names, and each end is draws × names. Unlike a straight line, the
    curve follows a subject that is born late, and never leaves the range of a share.
    """
    x = (np.array(years) - min(years)) / (max(years) - min(years)) - 0.5
    venue_of = np.unique(venues, return_inverse=True)[1]
    weights = (venue_of == np.arange(venue_of.max() + 1)[:, None]) * sizes  # venues × cells
    totals = weights.sum(axis=1)
    observed = means.reshape(len(x), -1)
    level = logit(np.clip(weights @ observed / totals[:, None], 1e-6, 1 - 1e-6))
    slope = np.zeros(observed.shape[1])
    active = np.arange(observed.shape[1])
    for _ in range(40):  # Newton's method, with the levels eliminated from the slope's step
        fitted = expit(level[:, active][venue_of] + x[:, None] * slope[active])
        residual, curvature = observed[:, active] - fitted, fitted * (1 - fitted) + 1e-9
        pull, stiffness, cross = weights @ residual, weights @ curvature, (weights * x) @ curvature
        step = ((sizes * x) @ residual - (cross * pull / stiffness).sum(axis=0)) / (
            (sizes * x**2) @ curvature - (cross**2 / stiffness).sum(axis=0) + 1e-9
        )
        step = np.clip(step, -2, 2)
        level[:, active] += np.clip((pull - cross * step) / stiffness, -2, 2)
        slope[active] += step
        active = active[np.abs(step) > 1e-4]
        if not len(active):
            break
    first, last = (totals @ expit(level + end * slope) / totals.sum() for end in (-0.5, 0.5))
    return first.reshape(means.shape[1:]), last.reshape(means.shape[1:])
