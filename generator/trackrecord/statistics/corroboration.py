"""Whether a change shows in a second count of the same thing, and is no change of habit."""

from collections.abc import Sequence
from itertools import pairwise

from trackrecord.statistics.shares import Share, pooled_share

_ENOUGH = 0.5  # of a move, in points. Chosen by reading the corpora in docs/measurements.md.


def is_borne_out(quoted: Sequence[Share], yearly: Sequence[Share]) -> bool:
    """Whether the `yearly` shares make a fair part of each move between the `quoted` ones."""
    other = [pooled_share([s for s in yearly if s.year in each.years]) for each in quoted]
    return all(
        (now.value - then.value) / (end.value - start.value) >= _ENOUGH
        for (then, now), (start, end) in zip(pairwise(other), pairwise(quoted), strict=True)
    )
