"""The assignment with the highest total score, or the cause of there being none.

It is a transportation problem, whose linear programme has whole-number solutions. Millions of
pairs are too many for a solver, and nearly all are hopeless. So it is given each side's best pairs,
and then any pair that its answer shows to be missing, until there is none. The last answer is thus
the answer for all pairs.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, maximum_flow

from trackrecord.errors import TrackrecordError
from trackrecord.matching.records import Panels, Scores

Mask = NDArray[np.bool_]

_OFFERED = 3  # each round offers this many times the pairs that a submission or reviewer needs
_AT_ONCE = 2**22  # pairs
_TOLERANCE = 0.5  # of a score's last digit; prices are whole numbers but for rounding


@dataclass(frozen=True)
class AssignmentProblem:
    scores: Scores
    allowed: Mask
    per_paper: int
    limits: NDArray[np.intp]  # the most that each reviewer takes


@dataclass(frozen=True)
class Shortage:
    """Submissions that together need more reviews than they can be given."""

    submissions: NDArray[np.intp]
    full: NDArray[np.intp]  # the reviewers whose limits hold them back
    missing: int  # reviews


def assign(problem: AssignmentProblem) -> Panels | Shortage:
    offered = _best_pairs(problem, problem.allowed, _OFFERED)
    if shortage := _make_feasible(problem, offered):
        return shortage
    total = -1
    while True:
        panels, gains = _solve(problem, offered)
        others = problem.allowed & ~offered
        if not (gains > _TOLERANCE).any(where=others):
            return panels
        before, total = total, np.take_along_axis(problem.scores, panels, 1).sum()
        if total > before:  # pairs are dropped only after progress, so there is no cycle
            offered = _best_pairs(problem, problem.allowed, _OFFERED, gains)
            np.put_along_axis(offered, panels, True, axis=1)
        else:
            offered |= _best_pairs(problem, others, 1, gains)


def _make_feasible(problem: AssignmentProblem, offered: Mask) -> Shortage | None:
    """Offer pairs until a maximum flow serves everyone, or its minimum cut holds for all pairs."""
    papers, reviewers = offered.shape
    source, sink, times = papers + reviewers, papers + reviewers + 1, _OFFERED
    while True:
        rows, columns = np.nonzero(offered)
        tails = np.r_[np.full(papers, source), rows, papers + np.arange(reviewers)]
        heads = np.r_[np.arange(papers), papers + columns, np.full(reviewers, sink)]
        room = np.r_[np.full(papers, problem.per_paper), np.ones_like(rows), problem.limits]
        parts = (each.astype(np.int32) for each in (room, tails, heads))
        graph = csr_array((next(parts), tuple(parts)), shape=(sink + 1, sink + 1))
        flow = maximum_flow(graph, source, sink)
        if not (missing := papers * problem.per_paper - int(flow.flow_value)):
            return None
        reached = np.zeros(sink + 1, dtype=bool)
        reached[breadth_first_order(graph - flow.flow > 0, source, return_predecessors=False)] = 1
        short, full = reached[:papers], reached[papers:source]
        crossing = problem.allowed & ~offered & short[:, None] & ~full
        if not crossing.any():
            return Shortage(np.flatnonzero(short), np.flatnonzero(full), missing)
        offered |= _best_pairs(problem, crossing, times)
        times *= 2


def _solve(problem: AssignmentProblem, offered: Mask) -> tuple[Panels, NDArray[np.float32]]:
    """The best assignment of the offered pairs, and what any pair gains at its dual prices."""
    papers, reviewers = offered.shape
    rows, columns = np.nonzero(offered)
    pairs, ones = np.arange(len(rows)), np.ones(len(rows))
    result = linprog(
        -problem.scores[rows, columns].astype(np.float64),
        A_ub=csr_array((ones, (columns, pairs)), shape=(reviewers, len(rows))),
        b_ub=problem.limits,
        A_eq=csr_array((ones, (rows, pairs)), shape=(papers, len(rows))),
        b_eq=np.full(papers, problem.per_paper),
        bounds=(0, 1),
        method="highs-ds",
        options={"presolve": False},
    )
    if not result.success:
        raise TrackrecordError(f"The solver found no assignment: {result.message}")
    gains = problem.scores + result.eqlin.marginals[:, None].astype(np.float32)
    gains += result.ineqlin.marginals.astype(np.float32)
    return columns[result.x > 0.5].reshape(papers, -1), gains


def _best_pairs(
    problem: AssignmentProblem, among: Mask, times: int, values: NDArray[np.float32] | None = None
) -> Mask:
    """Each submission's and each reviewer's best, `times` as many as they need."""
    papers, reviewers = among.shape
    given = problem.scores if values is None else values
    share = -(-papers * problem.per_paper // reviewers)
    best = np.zeros_like(among)
    for rows, columns in _row_best(given, among, times * problem.per_paper):
        best[rows, columns] = True
    for columns, rows in _row_best(given.T, among.T, times * share):
        best[rows, columns] = True
    return best & among


def _row_best(
    values: Scores | NDArray[np.float32], among: Mask, count: int
) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Ties are broken in rotation, so that unmatched submissions get different reviewers."""
    width, wanted = values.shape[1], np.flatnonzero(among.any(axis=1))
    step, count = max(1, _AT_ONCE // width), min(count, width)
    for start in range(0, len(wanted), step):
        rows = wanted[start : start + step]
        turns = (np.arange(width) - count * rows[:, None]) % width / width
        keys = np.where(among[rows], turns - np.rint(values[rows]), np.inf)
        yield rows[:, None], np.argpartition(keys, count - 1)[:, :count]
