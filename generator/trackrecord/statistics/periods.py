"""Pooling years into periods, where a single year has too few papers to read a share from."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

_PAPERS = 350  # that a period should have: a share of 2% is then more than a handful of them
_FEWEST_PERIODS = 4  # that pooling must leave, so that a hump can still show

Period = tuple[int, ...]


class Pooling(NamedTuple):
    years: int = 1  # of the calendar, in a period
    is_set: bool = False  # by the owner, for every item however large


def period_length(papers: Mapping[int, int]) -> int:
    """In calendar years, given each year's papers. A biennial meeting gets an even number."""
    if len(papers) < 2 * _FEWEST_PERIODS:
        return 1
    meetings = min(round(_PAPERS / median(papers.values())), len(papers) // _FEWEST_PERIODS)
    gap = round(median(after - before for before, after in pairwise(sorted(papers))))
    return meetings * gap if meetings > 1 else 1


def periods_of(years: Sequence[int], length: int) -> list[Period]:
    """The last ends with the last of these sorted years, and a short remainder joins the first.

    Years that would not make two periods stay apart.
    """
    periods = [tuple(own) for _, own in groupby(years, lambda year: (years[-1] - year) // length)]
    if len(periods) > 2 and 2 * len(periods[0]) <= len(periods[1]):
        periods[:2] = [periods[0] + periods[1]]
    return periods if len(periods) > 1 else [(year,) for year in years]


def middle(period: Period) -> int:
    return (period[0] + period[-1] + 1) // 2
