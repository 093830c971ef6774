"""The concepts and tracks that the committee knows too little of, and who could be asked."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np
from numpy.typing import NDArray

from trackrecord.corpus.people import Directory, People
from trackrecord.corpus.records import Paper
from trackrecord.matching.groups import SubmissionGroup
from trackrecord.matching.inputs import MatchInputs

# These are set by judgement: no benchmark has right answers for them.
_LEAST_SUBMISSIONS = 2  # with a weak review, in a group
_LEAST_WEAK = {"concept": 1 / 3, "track": 1 / 5}  # the share of a group's reviews that are weak
_SAME = 0.5  # a concept joins an earlier one that has over this share of its weak submissions
_MOST_CONCEPTS = 15
_NEAREST_PAPERS = 60  # whose authors are considered
_MOST_PEOPLE = 5
_OLDER = 0.5  # the weight of a paper that is not recent


@dataclass(frozen=True)
class Candidate:
    """A past author who is not on the committee."""

    name: str
    papers: tuple[Paper, ...]  # that are near the submissions, the nearest first
    submitted: int  # how many of those submissions may be their own


@dataclass(frozen=True)
class Need:
    """A review is weak if its reviewer's score is below the standard."""

    group: SubmissionGroup
    reviews: int
    weak: int
    served_weakly: NDArray[np.intp]  # the submissions with any weak review
    wanted: int  # reviewers, to take over the weak reviews
    also: tuple[str, ...] = ()  # concepts of mostly the same submissions


def needs(groups: Sequence[SubmissionGroup], weak: NDArray[np.bool_], load: int) -> list[Need]:
    """`weak` marks the weak reviews of each submission. Tracks go first, then the largest needs."""
    found = []
    for group in groups:
        counts = weak[group.submissions].sum(axis=1)
        total, reviews = int(counts.sum()), counts.size * weak.shape[1]
        rows = group.submissions[counts > 0]
        if len(rows) >= _LEAST_SUBMISSIONS and total >= _LEAST_WEAK[group.kind] * reviews:
            wanted = max(ceil(total / load), int(counts.max()))
            found.append(Need(group, reviews, total, rows, wanted))
    found.sort(key=lambda need: (-need.weak * need.weak / need.reviews, need.group.name))
    tracks = [need for need in found if need.group.kind == "track"]
    return tracks + _distinct([need for need in found if need.group.kind == "concept"])


def _distinct(concepts: Sequence[Need]) -> list[Need]:
    kept: list[Need] = []
    for need in concepts:
        shared = [np.isin(need.served_weakly, each.served_weakly).mean() for each in kept]
        if max(shared, default=0) > _SAME:
            at = int(np.argmax(shared))
            kept[at] = replace(kept[at], also=(*kept[at].also, need.group.name))
        elif len(kept) < _MOST_CONCEPTS:
            kept.append(need)
    return kept


def candidates(
    found: Sequence[Need],
    inputs: MatchInputs,
    nearness: Callable[[NDArray[np.intp]], NDArray[np.float32]],
) -> Iterator[list[Candidate]]:
    """For each need. `nearness` gives that of each past paper to some submissions."""
    submissions, past, since = inputs.roster.submissions, inputs.past, inputs.since
    members = Directory(each.label for each in inputs.roster.committee)
    weights = np.array([bool(p.authors) * (1 if p.year >= since else _OLDER) for p in past])
    for need in found:
        near = nearness(need.served_weakly) * weights if weights.any() else weights
        rows = np.flatnonzero(near) if need.group.papers is None else need.group.papers
        people, by_person = People(), defaultdict(list)
        for row in rows[np.argsort(-near[rows], kind="stable")[:_NEAREST_PAPERS]]:
            for name in past[row].authors:
                by_person[people.number(name)].append((name, row))
        ranked = sorted(by_person.values(), key=lambda own: -sum(near[row] for _, row in own))
        outside = [own for own in ranked if not members.any_way(own[0][0])][:_MOST_PEOPLE]
        bylines = [Directory(submissions[row].paper.authors) for row in need.served_weakly]
        yield [
            Candidate(
                own[0][0],
                tuple(past[row] for _, row in own),
                sum(bool(each.any_way(own[0][0])) for each in bylines),
            )
            for own in outside
        ]
