"""Which of a venue's years collected their keywords alike.

No export says whether keywords were typed freely, picked from a list or added by indexers, so it
is judged from the keywords themselves.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import gammaln

from trackrecord.analysis.keywords.records import Difference, Standing

ENOUGH = 0.5
"""The part of a proceedings' papers that must have keywords, for them to stand for the rest."""
# In four real corpora, a venue's years differed by a ratio of up to 1.35, and shared at least 29%.
_WIDEST_RATIO = 1.5  # between two years' keywords per paper, or their variety
_LEAST_SHARED = 0.15  # of the uses of a year's recurring keywords, which the other year must know
_LEAST_RECURRING = 20  # such uses: fewer say little about a year's vocabulary


@dataclass(frozen=True)
class Collection:
    """The keywords of one proceedings, each with its number of papers."""

    papers: int
    giving: int
    thin: bool
    counts: Counter[str]

    @property
    def uses(self) -> int:
        return self.counts.total()

    def variety(self, drawn: int) -> float:
        """The distinct keywords expected among `drawn` of its uses (Hurlbert's rarefaction).

        A larger year has more distinct keywords, so years are compared at one size.
        """
        others = self.uses - np.array(list(self.counts.values()))
        others = others[others >= drawn]  # any other keyword is sure to be drawn
        ways = gammaln(others + 1) - gammaln(others - drawn + 1)
        all_ways = gammaln(self.uses + 1) - gammaln(self.uses - drawn + 1)
        return len(self.counts) - float(np.exp(ways - all_ways).sum())

    def is_foreign_to(self, other: "Collection") -> bool:
        """Whether the keywords that recur here are nearly unknown there."""
        recurring = {name: count for name, count in self.counts.items() if count > 1}
        uses = sum(recurring.values())
        known = sum(count for name, count in recurring.items() if name in other.counts)
        return uses >= _LEAST_RECURRING and known < _LEAST_SHARED * uses


def difference(a: Collection, b: Collection) -> Difference | None:
    drawn = min(a.uses, b.uses)
    if _far_apart(a.variety(drawn), b.variety(drawn)):
        return "variety"
    if _far_apart(a.uses / a.giving, b.uses / b.giving):
        return "number"
    # The smaller year is looked up in the larger, which has had the chance to use its keywords.
    smaller, larger = sorted((a, b), key=lambda each: each.uses)
    return "vocabulary" if smaller.is_foreign_to(larger) else None


def _far_apart(a: float, b: float) -> bool:
    return max(a, b) > _WIDEST_RATIO * min(a, b)


def standings(years: Sequence[Collection]) -> list[Standing]:
    """For one venue's years, in order. The most years that are all alike are compared.

    Of two such groups of one size, the later is taken.
    """
    unfit = list(map(_why_unfit, years))
    usable = [n for n, reason in enumerate(unfit) if not reason]
    differences = {}
    for a, b in combinations(usable, 2):
        differences[a, b] = differences[b, a] = difference(years[a], years[b])

    def group_around(first: int) -> list[int]:
        group = [first]
        for other in sorted(usable, key=lambda n: abs(n - first))[1:]:
            if not any(differences[other, member] for member in group):
                group.append(other)
        return group

    compared = max(map(group_around, reversed(usable)), key=len, default=[])

    def standing(n: int) -> Standing:
        if len(compared) < 2:
            return "alone"
        found = (differences[n, member] for member in compared if member != n)
        return next(filter(None, found), "compared")

    return [reason or standing(n) for n, reason in enumerate(unfit)]


def _why_unfit(year: Collection) -> Standing | None:
    if year.giving < ENOUGH * year.papers:
        return "few" if year.giving else "none"
    return "thin" if year.thin else None
