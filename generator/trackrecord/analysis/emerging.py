"""Phrases that emerge and vanish."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from trackrecord.analysis.comparability import Cell
from trackrecord.analysis.naming import abbreviates
from trackrecord.analysis.results import PhraseTrend
from trackrecord.analysis.significance import q_values
from trackrecord.analysis.turning import rows_newest_first, turning_points, yearly_shares

MOST = 20
"""How many emerging phrases are reported, and how many vanishing ones."""


@dataclass(frozen=True)
class PhraseUse:
    terms: tuple[str, ...]
    forms: tuple[str, ...]
    holds: csr_array  # all papers × terms
    papers: tuple[str, ...]
    cells: tuple[Cell, ...]
    false_discovery_rate: float


def phrase_trends(use: PhraseUse) -> tuple[PhraseTrend, ...]:
    """The strongest turns that are beyond chance, each told once."""
    turns = turning_points(use.holds, use.cells) if use.terms else None
    if turns is None:
        return ()
    q = q_values(turns.p)
    real = q <= use.false_discovery_rate
    # A phrase says more than a word, so it goes first among those of like strength.
    merit = turns.strength * [3 if " " in term else 1 for term in use.terms]
    order = np.argsort(-merit, kind="stable")
    rows = rows_newest_first(use.holds, use.cells)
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
            papers=tuple(use.papers[row] for row in rows[term]),
        )
        for term, shares in zip(chosen, yearly_shares(use.holds[:, chosen], use.cells), strict=True)
    )


def _retells(use: PhraseUse, term: int, other: int) -> bool:
    """Whether one phrase is part of the other, or its acronym."""
    a, b = set(use.terms[term].split()), set(use.terms[other].split())
    return a <= b or b <= a or abbreviates(use.forms[term], use.forms[other])
