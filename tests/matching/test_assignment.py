"""The solver and the lifting, against brute force."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from trackrecord.matching.assignment import AssignmentProblem, Shortage, assign
from trackrecord.matching.lifting import lift


def small(seed):
    draw = np.random.default_rng(seed)
    shape = draw.integers(1, 5), draw.integers(2, 6)
    scores = draw.integers(0, draw.choice([3, 10_000]), shape).astype(np.int16)
    limits = draw.integers(0, 4, shape[1])
    return AssignmentProblem(scores, draw.random(shape) > 0.2, int(draw.integers(1, 3)), limits)


def crowded(seed, papers=120, reviewers=60):
    """Everyone wants the same few reviewers, so that the best pairs alone will not do."""
    draw = np.random.default_rng(seed)
    scores = draw.integers(0, 1000, (papers, reviewers)) + draw.integers(0, 9000, reviewers)
    scores = (scores * draw.random((papers, 1))).astype(np.int16)
    return AssignmentProblem(scores, draw.random(scores.shape) > 0.3, 1, np.full(reviewers, 2))


def served(problem, panels):
    return np.take_along_axis(problem.scores, np.array(panels), 1).sum(axis=1, dtype=int)


def keeps_the_rules(problem, panels):
    loads = np.bincount(np.ravel(panels), minlength=len(problem.limits))
    return (loads <= problem.limits).all() and all(
        len(set(panel)) == problem.per_paper and allowed[list(panel)].all()
        for panel, allowed in zip(panels, problem.allowed, strict=True)
    )


def test_the_total_is_that_of_brute_force_or_the_shortage_is_real():
    outcomes = set()
    for problem in map(small, range(150)):
        options = (combinations(np.flatnonzero(row), problem.per_paper) for row in problem.allowed)
        valid = [each for each in product(*options) if keeps_the_rules(problem, each)]
        found = assign(problem)
        outcomes.add(type(found))
        if valid:
            assert keeps_the_rules(problem, found)
            assert served(problem, found).sum() == max(served(problem, v).sum() for v in valid)
        else:
            room = np.minimum(problem.allowed[found.submissions].sum(axis=0), problem.limits).sum()
            assert 0 < found.missing == len(found.submissions) * problem.per_paper - room
    assert outcomes == {Shortage, np.ndarray}


@pytest.mark.parametrize("seed", range(3))
def test_offering_few_pairs_loses_nothing(seed):
    problem = crowded(seed)
    seats = np.repeat(np.where(problem.allowed, problem.scores, -1e9), 2, axis=1)
    best = seats[linear_sum_assignment(seats, maximize=True)].sum()
    assert served(problem, assign(problem)).sum() == best


@pytest.mark.parametrize(("part", "panels"), [(0.05, [[0], [1]]), (0.2, [[1], [0]])])
def test_the_worst_served_is_lifted_if_that_costs_little_enough(part, panels):
    """The totals are 90 + 10 and 40 + 50, so the exchange costs a tenth."""
    scores = np.array([[90, 40], [50, 10]], np.int16)
    problem = AssignmentProblem(scores, scores > 0, 1, np.array([1, 1]))
    assert lift(problem, assign(problem), part).tolist() == panels


def test_lifting_keeps_the_rules_and_its_budget_and_never_lowers_the_worst():
    lifted = 0
    for problem in (*map(small, range(150)), *map(crowded, range(3))):
        if not isinstance(best := assign(problem), Shortage):
            panels = lift(problem, best, 0.1)
            before, after = served(problem, best), served(problem, panels)
            assert keeps_the_rules(problem, panels)
            assert after.sum() >= 0.9 * before.sum() and after.min() >= before.min()
            lifted += after.min() > before.min()
    assert lifted
