"""The reviewers and the area chairs: who is which, how much each may take, and what changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import ceil

import numpy as np
from numpy.typing import NDArray

from trackrecord.matching.assignment import AssignmentProblem, Shortage, assign
from trackrecord.matching.bids import weighed
from trackrecord.matching.inputs import MatchInputs
from trackrecord.matching.records import Conflict, Review, Reviewer, Scores
from trackrecord.prose import listed

_SLACK = 1.25  # the default limit over an even share, since an even share forces poor matches


class Team:
    """The members of the committee who have one role. They are the columns of its matrices.

    One with no papers cannot be scored, and is here only to keep what they were given earlier.
    """

    def __init__(self, inputs: MatchInputs, *, chairing: bool) -> None:
        self.inputs, self.chairing = inputs, chairing
        committee, request = inputs.roster.committee, inputs.request
        self.earlier = [each for each in inputs.kept if each.chairing == chairing]
        chairs, busy = _chairs(committee, inputs.kept), {each.member for each in self.earlier}
        self.members = [  # places in the committee
            at
            for at, each in enumerate(committee)
            if (at in chairs) == chairing and (each.papers or at in busy)
        ]
        self.people = [committee[at] for at in self.members]
        self.columns: dict[int | None, int] = {member: at for at, member in enumerate(self.members)}
        self.bids = {
            row: own
            for row, bids in inputs.bids.items()
            if (own := {self.columns[at]: bid for at, bid in bids.items() if at in self.columns})
        }
        self._kept = np.zeros((len(inputs.roster.submissions), len(self.members)), dtype=bool)
        for each in self.earlier:
            if each.row is not None and each.member in self.columns:
                self._kept[each.row, self.columns[each.member]] = True
        self.per_paper, stated = (1, None) if chairing else (request.per_paper, request.max_load)
        self.usual = stated or self._usual_load()  # the limit of those who give none
        self.limits = self._limits(is_stated=bool(stated))

    @cached_property
    def conflicts(self) -> NDArray[np.int8]:
        return self.inputs.conflicts[:, self.members]

    def _usual_load(self) -> int:
        reviews, scored = len(self._kept) * self.per_paper, [p for p in self.people if p.papers]
        own = [each.max_load for each in scored if each.max_load is not None]
        even = reviews / max(len(scored), 1)
        left = (reviews - sum(own)) / max(len(scored) - len(own), 1)
        return ceil(_SLACK * max(even, left)) + 1

    def _limits(self, *, is_stated: bool) -> NDArray[np.intp]:
        """A default limit falls when submissions are withdrawn, but takes no review away."""
        limits = []
        for each, load in zip(self.people, self._kept.sum(axis=0).tolist(), strict=True):
            limit = self.usual if is_stated else max(self.usual, load)
            limit = limit if each.max_load is None else each.max_load
            limits.append(limit if each.papers else min(limit, load))
        return np.array(limits, dtype=np.intp)

    def problem(self, scores: Scores) -> tuple[AssignmentProblem, int]:
        """Over scores and bids together, with what was added to all to keep them from 0 up."""
        values, floor = weighed(scores, self.bids, self.inputs.settings.reviewers.bid_weight)
        scored = np.array([bool(each.papers) for each in self.people], dtype=bool)
        allowed = (self.conflicts == 0) & (self.limits > 0) & (scored | self._kept)
        limits = self.limits.clip(max=len(scores))
        least = limits.clip(max=self.inputs.request.min_load)
        kept = self._kept & allowed if self.earlier else None
        return AssignmentProblem(values, allowed, self.per_paper, limits, least, kept), floor

    def review(self, row: int, at: int, score: int = 0, why: str = "") -> Review:
        sent, person = self.inputs.roster.submissions[row], self.people[at]
        return Review(
            sent.paper.id, person, self.chairing, sent.number, row, self.members[at], score, why=why
        )

    def changes(self, panels: Sequence[Sequence[int]]) -> Iterator[Review]:
        """What was removed from the earlier assignment and added to it, if there is one."""
        earlier = defaultdict(list)
        for each in self.earlier:
            earlier[each.row].append(each)
        for row, panel in enumerate(panels if earlier else ()):
            before = {self.columns.get(each.member) for each in earlier[row]}
            new = [at for at in panel if at not in before]
            gone = [each for each in earlier[row] if self.columns.get(each.member) not in panel]
            for each in gone:
                yield replace(each, removed=True, why=self._why_removed(each, bool(new)))
            why = "the panel was short" if before else "new submission"
            why = f"replaces {listed(each.person.id for each in gone)}" if gone else why
            yield from (self.review(row, at, why=why) for at in new)
        for each in earlier[None]:
            yield replace(each, removed=True, why=self._why_removed(each, False))

    def _why_removed(self, review: Review, is_replaced: bool) -> str:
        if review.row is None:
            return "withdrawn, or no longer among the submissions"
        if review.member is None:
            return "no longer among the reviewers"
        if (at := self.columns.get(review.member)) is None:
            return "now a reviewer" if self.chairing else "now an area chair"
        if conflict := self.conflicts[review.row, at]:
            return f"conflict: {Conflict(conflict).reason}"
        if (self._kept[:, at] & (self.conflicts[:, at] == 0)).sum() > self.limits[at]:
            return f"over their limit of {self.limits[at]}"
        return "needed for another submission" if is_replaced else "more than --per-paper"


def _chairs(committee: Sequence[Reviewer], kept: Sequence[Review]) -> set[int | None]:
    """Area chairs stay so where the file of reviewers no longer gives any role."""
    if any(each.role for each in committee):
        return {at for at, each in enumerate(committee) if each.is_chair}
    reviewing = {each.member for each in kept if not each.chairing}
    return {each.member for each in kept} - reviewing


def assign_chairs(problem: AssignmentProblem) -> list[list[int]]:
    """One for as many submissions as can have one: a few conflicts should not stop the match."""
    papers, nobody = problem.scores.shape
    if not nobody:
        return [[]] * papers
    one_more = (0, 0), (0, 1)
    found = assign(
        replace(
            problem,
            scores=np.pad(problem.scores, one_more),
            allowed=np.pad(problem.allowed, one_more, constant_values=True),
            limits=np.r_[problem.limits, papers],
            minimums=np.r_[problem.limits, 0],  # so that the added column, for none, comes last
            kept=None if problem.kept is None else np.pad(problem.kept, one_more),
        )
    )
    assert not isinstance(found, Shortage)
    return [[at] if at != nobody else [] for at in found[:, 0].tolist()]
