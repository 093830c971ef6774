"""Turning points: the year in which a phrase took off or fell away, and whether that is chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import gammaln, xlogy

from trackrecord.statistics.comparability import VenueYear, comparable_span
from trackrecord.statistics.shares import ALL_VENUES, Share, counted_share
from trackrecord.statistics.significance import Moments, association

FACTOR = 3
"""A turn counts when the share is this many times what it was, or what it became."""


@dataclass(frozen=True)
class Turns:
    """For each phrase, the year that best splits its history into a before and an after."""

    year: NDArray[np.int64]
    before: NDArray[np.float64]
    after: NDArray[np.float64]
    strength: NDArray[np.float64]  # the log likelihood ratio of the split
    p: NDArray[np.float64]

    @property
    def rose(self) -> NDArray[np.bool_]:
        return self.after >= FACTOR * np.maximum(self.before, 1e-12)

    @property
    def fell(self) -> NDArray[np.bool_]:
        return self.before >= FACTOR * np.maximum(self.after, 1e-12)


def turning_points(holds: csr_array, cells: Sequence[VenueYear]) -> Turns | None:
    """From all papers × phrases. None where no two years can be compared.

    p is the larger of the test within venues and Fisher's exact test, which is the safer for rare
    phrases, multiplied by the number of splits that were tried.
    """
    cells = comparable_span(cells)
    if not cells:
        return None
    moments = Moments.of_presence(holds, [cell.tested_rows for cell in cells])
    years, venues = np.array([cell.year for cell in cells]), [cell.venue for cell in cells]
    splits = np.unique(years)[1:]
    later = years >= splits[:, None]  # splits × cells
    total, papers = moments.sums[0].sum(axis=0), moments.sizes.sum()
    counts, sizes = later @ moments.sums[0], (later @ moments.sizes)[:, None]
    strength = _fit(counts, sizes) + _fit(total - counts, papers - sizes) - _fit(total, papers)
    best, each = strength.argmax(axis=0), np.arange(holds.shape[1])
    count, size = counts[best, each], sizes[best, 0]
    within = np.array([association(moments, split.tolist(), venues)[1] for split in later])
    tables = np.array([count, size, total], dtype=int).T.tolist()
    exact = [fisher(after, later, both, int(papers)) for after, later, both in tables]
    return Turns(
        year=splits[best],
        before=(total - count) / (papers - size),
        after=count / size,
        strength=strength[best, each],
        p=np.minimum(1, len(splits) * np.maximum(within[best, each], exact)),
    )


def fisher(count: int, size: int, total: int, papers: int) -> float:
    """Twice the smaller tail for `count` of `size` papers, when `total` of all `papers` have it."""
    lowest, highest = max(0, size + total - papers), min(size, total)
    above = count * papers >= size * total
    k = np.arange(count, highest + 1) if above else np.arange(lowest, count + 1)
    ways = _choices(total, k) + _choices(papers - total, size - k) - _choices(papers, size)
    return min(1.0, 2 * float(np.exp(ways).sum()))


def yearly_shares(holds: csr_array, cells: Sequence[VenueYear]) -> list[tuple[Share, ...]]:
    """For each column, its share of each year's papers, over all the cells together."""
    years = sorted({cell.year for cell in cells})
    rows = [np.r_[tuple(cell.rows for cell in cells if cell.year == year)] for year in years]
    counts = Moments.of_presence(holds, rows).sums[0].astype(int).T.tolist()
    return [
        tuple(
            counted_share(ALL_VENUES, year, count, len(papers))
            for year, count, papers in zip(years, column, rows, strict=True)
        )
        for column in counts
    ]


def rows_newest_first(holds: csr_array, cells: Sequence[VenueYear]) -> list[NDArray[np.intp]]:
    """For each column, the rows of the cells' papers that hold it."""
    order = np.r_[tuple(cell.rows for cell in sorted(cells, key=lambda cell: -cell.year))]
    columns = holds[order].tocsc()
    columns.sort_indices()
    return [order[rows] for rows in np.split(columns.indices, columns.indptr[1:-1])][
        : holds.shape[1]
    ]


def _fit(count: NDArray[np.float64], size: NDArray[np.float64] | float) -> NDArray[np.float64]:
    fit: NDArray[np.float64] = xlogy(count, count / size) + xlogy(size - count, 1 - count / size)
    return fit


def _choices(n: int, k: NDArray[np.int64] | int) -> NDArray[np.float64]:
    ways: NDArray[np.float64] = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
    return ways
