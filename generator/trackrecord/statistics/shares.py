"""Shares of a set of papers, each with its 95% interval."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from math import log, sqrt

import numpy as np
from numpy.typing import NDArray

_Z = 1.959964
_DRAWS = 250_000  # held at once: they fit a processor's cache


ALL_VENUES = ""
"""Stands for a venue where a figure is taken over all venues together."""


@dataclass(frozen=True, slots=True)
class Share:
    """A fraction of the `total` papers of a venue's year, with its 95% interval.

    `papers` is the count behind it, where whole papers are counted and not parts of them.
    """

    venue: str
    year: int
    value: float
    low: float
    high: float
    total: int
    papers: int | None = None
    period: tuple[int, ...] = ()  # the years that it pools, if several. `year` is the last.

    @property
    def years(self) -> tuple[int, ...]:
        return self.period or (self.year,)

    @property
    def when(self) -> str:
        return f"{self.period[0]}–{self.year}" if self.period else str(self.year)


def generator(seed: int, *about: object) -> np.random.Generator:
    """Random numbers that depend on the seed and on what they are for, not on what came before."""
    return np.random.default_rng([seed, zlib.crc32(repr(about).encode())])


def batches(times: int, papers: int) -> list[int]:
    """`times` split into runs that are small enough to draw at once."""
    size = max(1, _DRAWS // max(papers, 1))
    return [min(size, times - done) for done in range(0, times, size)]


def resampled_means(
    values: NDArray[np.float64], times: int, random: np.random.Generator
) -> NDArray[np.float64]:
    """The column means of papers drawn with replacement: times × columns."""
    papers = len(values)
    means = []
    for size in batches(times, papers):
        drawn = random.integers(papers, size=(size, papers))
        drawn += papers * np.arange(size)[:, None]
        weights = np.bincount(drawn.ravel(), minlength=size * papers).reshape(size, papers)
        means.append(weights.astype(np.float64) @ values / papers)
    return np.concatenate(means)


def interval(draws: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The middle 95% of each column."""
    low, high = np.quantile(draws, [0.025, 0.975], axis=0)
    return low, high


def mean_shares(
    venue: str, year: int, parts: NDArray[np.float64], times: int, seed: int
) -> list[Share]:
    """The mean of each column of `parts` (papers × anything), with a bootstrap interval.

    Resampling cannot invent what it has not seen, so no interval ends below the share that
    could be missed altogether among this many papers.
    """
    papers = len(parts)
    low, high = interval(resampled_means(parts, times, generator(seed, venue, year)))
    unseen = 1 - 0.05 ** (1 / papers)
    means = np.minimum(parts.mean(axis=0), 1.0)
    return [
        Share(venue, year, value, min(below, value), min(max(above, value, unseen), 1.0), papers)
        for value, below, above in zip(means.tolist(), low.tolist(), high.tolist(), strict=True)
    ]


@lru_cache(maxsize=2**13, typed=True)  # hundreds of items have the same few small counts
def counted_share(venue: str, year: int, papers: int, total: int) -> Share:
    """`papers` out of `total`, with Wilson's interval."""
    centre = (papers + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(papers * (total - papers) / total + _Z**2 / 4) / (total + _Z**2)
    low = 0.0 if papers == 0 else centre - half
    high = 1.0 if papers == total else centre + half
    return Share(venue, year, papers / total, low, high, total, papers)


def pooled_share(shares: Sequence[Share]) -> Share:
    """One venue's successive years as one period."""
    last, total = shares[-1], sum(share.total for share in shares)
    if len(shares) == 1:
        return last
    if last.papers is None:  # the mean of the years' intervals errs on the wide side
        figures = [(share.value, share.low, share.high) for share in shares]
        value, low, high = np.average(figures, axis=0, weights=[s.total for s in shares]).tolist()
        whole = Share(last.venue, last.year, value, low, high, total)
    else:
        whole = counted_share(last.venue, last.year, sum(s.papers or 0 for s in shares), total)
    return replace(whole, period=tuple(share.year for share in shares))


def change_weight(shares: Sequence[Share]) -> float:
    """How much the smallest step between these shares matters: its size times its log ratio.

    So 0% to 3% outweighs 30% to 35%. One paper is added to each, so that no ratio is infinite.
    """
    values = [(share.value * share.total + 1) / (share.total + 1) for share in shares]
    return min(((b - a) * log(b / a) for a, b in pairwise(values)), default=0.0)


def dealt_means(
    parts: NDArray[np.float64], size: int, times: int, random: np.random.Generator
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The means of two hands, when `size` papers are dealt to one and the rest to the other."""
    sums = []
    for batch in batches(times, len(parts)):
        keys = random.integers(2**32, size=(batch, len(parts)), dtype=np.uint32)
        cut = np.partition(keys, size - 1, axis=1)[:, size - 1 : size]
        sums.append((keys <= cut).astype(np.float64) @ parts)
    first = np.concatenate(sums)
    return first / size, np.maximum(parts.sum(axis=0) - first, 0) / (len(parts) - size)
