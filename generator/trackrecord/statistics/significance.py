"""Tests against chance, and control of the false discovery rate."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import gammainc, gammaincc, gammaln, ndtr


@dataclass(frozen=True)
class Moments:
    """For each group of papers, its size and the sums of its values, their squares and cubes."""

    sizes: NDArray[np.float64]  # groups
    sums: NDArray[np.float64]  # 3 × groups × items

    @classmethod
    def of(cls, values: NDArray[np.float64], groups: Sequence[NDArray[np.intp]]) -> "Moments":
        """From papers × items, and the rows of each group."""
        sums = [
            [power.sum(axis=0) for power in (own, own * own, own * own * own)]
            for own in (values[rows] for rows in groups)
        ]
        return cls(np.array([len(rows) for rows in groups], dtype=float), np.stack(sums, axis=1))

    @classmethod
    def of_presence(cls, holds: csr_array, groups: Sequence[NDArray[np.intp]]) -> "Moments":
        """The same, for values that are 1 wherever `holds` has an entry."""
        ends, rows = np.cumsum([0, *map(len, groups)]), np.concatenate([np.zeros(0, int), *groups])
        members = csr_array((np.ones(len(rows)), rows, ends), shape=(len(groups), holds.shape[0]))
        counts = (members @ holds.astype(bool)).toarray()
        return cls(np.diff(ends).astype(float), np.array([counts] * 3))

    @property
    def are_counts(self) -> bool:
        """Whether every value is 0 or 1."""
        return bool(np.array_equal(self.sums[0], self.sums[1]))

    def among(self, groups: NDArray[np.bool_]) -> "Moments":
        return Moments(self.sizes[groups], self.sums[:, groups])

    def means(self) -> NDArray[np.float64]:
        means: NDArray[np.float64] = self.sums[0] / self.sizes[:, None]
        return means


def association(
    moments: Moments, x: Sequence[float], strata: Sequence[Hashable]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Whether each item's values go with the groups' `x`: its signed z, and its two-sided p.

    The test is that of dealing the papers at random among the groups of each stratum. The first
    three moments of Σ (x − mean x) · value under such dealing are known exactly, so p comes from
    the gamma curve with those moments (Pearson type III), and is not bounded by a number of draws.
    """
    statistic, variance, third = np.zeros((3, moments.sums.shape[2]))
    for stratum in dict.fromkeys(strata):
        inside = np.array([each == stratum for each in strata])
        sizes, n = moments.sizes[inside], moments.sizes[inside].sum()
        if n < 3:
            continue
        centred = np.asarray(x, dtype=float)[inside]
        centred = centred - sizes @ centred / n
        s1, s2, s3 = moments.sums[:, inside].sum(axis=1)
        statistic += centred @ moments.sums[0, inside]
        variance += (sizes @ centred**2) * np.maximum(s2 - s1**2 / n, 0) / (n - 1)
        cubes = s3 - 3 * s1 * s2 / n + 2 * s1**3 / n**2
        third += (sizes @ centred**3) * cubes * n / ((n - 1) * (n - 2))
    varies = variance > 1e-9
    spread = np.sqrt(np.where(varies, variance, 1))
    z = np.where(varies, statistic / spread, 0)
    return z, np.where(varies, np.minimum(1, 2 * _tail(z, third / spread**3)), 1)


def _tail(z: NDArray[np.float64], skew: NDArray[np.float64]) -> NDArray[np.float64]:
    """The chance of a value at least as far out as z, on its own side."""
    size, skew = np.abs(z), skew * np.sign(z)
    shape = 4 / np.maximum(skew**2, 1e-6)
    long_side = gammaincc(shape, shape + size * np.sqrt(shape))
    # The curve's short side ends abruptly, which would make p zero: the normal curve is safer.
    short_side = np.maximum(
        gammainc(shape, np.maximum(shape - size * np.sqrt(shape), 0)), ndtr(-size)
    )
    tail: NDArray[np.float64] = np.where(skew > 1e-3, long_side, short_side)
    return tail


def drawn_p(by_chance: NDArray[np.float64], observed: float) -> float:
    """How often random draws reach the observed value, counting that as one of them."""
    return float((1 + (by_chance >= observed - 1e-12).sum()) / (1 + len(by_chance)))


def q_values(p: Sequence[float] | NDArray[np.float64]) -> NDArray[np.float64]:
    """Benjamini–Hochberg: the lowest false discovery rate at which each test is a discovery."""
    order = np.argsort(p)  # scipy.stats does this too, but takes half a second to import
    scaled = np.asarray(p)[order] * (len(p) / np.arange(1, len(p) + 1))
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q


def fisher(count: int, size: int, total: int, papers: int) -> float:
    """Twice the smaller tail for `count` of `size` papers, when `total` of all `papers` have it."""
    lowest, highest = max(0, size + total - papers), min(size, total)
    above = count * papers >= size * total
    k = np.arange(count, highest + 1) if above else np.arange(lowest, count + 1)
    ways = _choices(total, k) + _choices(papers - total, size - k) - _choices(papers, size)
    return min(1.0, 2 * float(np.exp(ways).sum()))


def _choices(n: int, k: NDArray[np.int64] | int) -> NDArray[np.float64]:
    ways: NDArray[np.float64] = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
    return ways
