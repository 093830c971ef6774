"""Phrases that emerge and vanish."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from trackrecord.analysis.naming.keyphrases import abbreviates
from trackrecord.statistics.comparability import VenueYear
from trackrecord.statistics.shares import Share
from trackrecord.statistics.significance import q_values
from trackrecord.statistics.turning import rows_newest_first, turning_points, yearly_shares
from trackrecord.text.lexicon import Lexicon

MOST = 20
"""How many emerging phrases are reported, and how many vanishing ones."""


@dataclass(frozen=True)
class PhraseTrend:
    """A phrase whose share of papers has changed beyond chance."""

    phrase: str
    kind: Literal["emerging", "vanishing"]
    year: int  # when it took off, or fell away
    before: float  # its share of the papers before that year
    after: float  # and from that year on
    q: float
    shares: tuple[Share, ...]  # ALL_VENUES, by year
    papers: tuple[str, ...]  # newest first


def phrase_trends(
    lexicon: Lexicon, papers: tuple[str, ...], cells: tuple[VenueYear, ...], rate: float
) -> tuple[PhraseTrend, ...]:
    """The strongest turns that are beyond chance, each told once."""
    use = lexicon.select(np.flatnonzero(lexicon.stands_alone))
    turns = turning_points(use.holds, cells) if use.terms else None
    if turns is None:
        return ()
    q = q_values(turns.p)
    real = q <= rate
    # A phrase says more than a word, so it goes first among those of like strength.
    merit = turns.strength * [3 if " " in term else 1 for term in use.terms]
    order = np.argsort(-merit, kind="stable")
    rows = rows_newest_first(use.holds, cells)
    chosen: list[int] = []
    for turned in (turns.rose, turns.fell):
        told: list[int] = []
        for term in order[(real & turned)[order]].tolist():
            if len(told) < MOST and not any(_retells(use, term, other) for other in told):
                told.append(term)
        chosen += told
    chosen.sort(key=lambda term: -merit[term])
    return tuple(
        PhraseTrend(
            phrase=use.forms[term],
            kind="emerging" if turns.rose[term] else "vanishing",
            year=int(turns.year[term]),
            before=float(turns.before[term]),
            after=float(turns.after[term]),
            q=float(q[term]),
            shares=shares,
            papers=tuple(papers[row] for row in rows[term]),
        )
        for term, shares in zip(chosen, yearly_shares(use.holds[:, chosen], cells), strict=True)
    )


def _retells(use: Lexicon, term: int, other: int) -> bool:
    """Whether one phrase is part of the other, or its acronym."""
    a, b = set(use.terms[term].split()), set(use.terms[other].split())
    return a <= b or b <= a or abbreviates(use.forms[term], use.forms[other])
