"""From submissions and reviewers to the proposed assignment, and all that its page says."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from trackrecord.corpus.records import Paper
from trackrecord.matching import shortage
from trackrecord.matching.affinity import Affinity, Points, sentences_of
from trackrecord.matching.assignment import AssignmentProblem, Shortage, assign
from trackrecord.matching.conflicts import working_together
from trackrecord.matching.groups import SubmissionGroup, concepts_of, tracks_of
from trackrecord.matching.independence import separate, ties_within
from trackrecord.matching.inputs import MatchInputs
from trackrecord.matching.lifting import lift
from trackrecord.matching.records import (
    Panels,
    Review,
    Reviewer,
    Scores,
)
from trackrecord.matching.recruiting import Candidate, Need, candidates, needs
from trackrecord.matching.roles import Team, assign_chairs
from trackrecord.prose import counted, listed, some
from trackrecord.text.vectors import TextVectors
from trackrecord.text.wording import Wording

Embed = Callable[[Sequence[Paper]], NDArray[np.float32]]
"""A sentence model's vector for each paper."""

_PAPERS_SHOWN = 2  # for each reviewer of a submission


@dataclass(frozen=True, slots=True)
class Choice:
    reviewer: int
    score: int
    papers: tuple[Paper, ...]  # their nearest to the submission


@dataclass(frozen=True)
class Proposal:
    inputs: MatchInputs
    team: Team  # the reviewers
    chairs: Team
    scores: Scores
    reviews: list[Review]  # the whole assignment, the area chairs' last
    changes: list[Review]  # to the assignment that was to be kept, likewise
    loads: NDArray[np.intp]
    panels: list[list[Choice]]  # the best first
    alternates: list[list[Choice]]
    best_served: NDArray[np.int64]  # each submission's sum of scores, once panels are independent
    served: NDArray[np.int64]  # and once the worst-served are lifted
    standard: int  # the least score of a reviewer who knows a submission well
    calibrated: bool  # whether that comes from the reviewers' own papers
    best_free: NDArray[np.int16]  # each submission's highest score without a conflict
    tracks: list[SubmissionGroup]
    needs: list[tuple[Need, list[Candidate]]]
    highest: int  # the total score before panels were made independent
    tied: list[int]  # the submissions whose panels still have two co-authors or colleagues

    def remarks(self) -> Iterator[str]:
        """What has changed, and which aims could not be met."""
        inputs, team, least = self.inputs, self.team, self.inputs.request.min_load
        ids = [each.paper.id for each in inputs.roster.submissions]
        keeping = " without moving a kept review" * bool(inputs.kept)
        if inputs.kept:
            yield self._changed(team, "review", "reviews")
        if self.chairs.earlier:
            yield self._changed(
                self.chairs, "assignment to an area chair", "assignments to area chairs"
            )
        if self.tied:
            yield (
                f"{len(self.tied):,} of {counted(len(ids), 'panel')} could not be made "
                f"independent{keeping}. Two reviewers are recent co-authors or colleagues in "
                f"{some([ids[row] for row in self.tied])}."
            )
        if len(idle := np.flatnonzero(self.loads < team.limits.clip(max=least))):
            names = some([f"{team.people[at].id} ({self.loads[at]})" for at in idle])
            yield (
                f"{counted(len(idle), 'reviewer')} could not be brought up to --min-load "
                f"{least}{keeping or ', because of conflicts'}: {names}."
            )
        refused = [
            f"{team.people[at].id} on {ids[row]}" for row, at, wish in self.wishes() if wish == -1
        ]
        if refused:
            yield (
                f"{counted(len(refused), 'review')} went to someone whose bid refuses it: "
                f'{some(refused)}. To bar them, change the bid to "conflict".'
            )
        if self.chairs.people:
            people = some([each.id for each in self.chairs.people])
            yield f"Area chairs have no reviews, and their own area-chairs.csv: {people}."
            chaired = {each.submission for each in self.reviews if each.chairing}
            if left := [id_ for id_ in ids if id_ not in chaired]:
                yield (
                    f"Conflicts and limits leave {counted(len(left), 'submission')} without an "
                    f"area chair: {some(left)}."
                )

    def _changed(self, team: Team, noun: str, plural: str) -> str:
        """It names those who have gone, since a changed id looks the same."""
        changes = [each for each in self.changes if each.chairing == team.chairing]
        removed, earlier = [each for each in changes if each.removed], len(team.earlier)
        causes = [f"{n:,} ({why})" for why, n in Counter(each.why for each in removed).items()]
        left = [each.person.id for each in removed if each.member is None and each.row is not None]
        withdrawn = [each.submission for each in removed if each.row is None]
        said = f"Kept {earlier - len(removed):,} of {counted(earlier, noun, plural)}, "
        said += f"and added {len(changes) - len(removed):,}."
        said += f" Removed {listed(causes)}." if removed else ""
        for what, ids in (("Not in --reviewers", left), ("Submissions gone", withdrawn)):
            said += f" {what}: {some(list(dict.fromkeys(ids)))}." if ids else ""
        return said

    def wishes(self) -> Iterator[tuple[int, int, float]]:
        """Each submission and reviewer of it who bid on it, with how keenly."""
        for row, bids in self.team.bids.items():
            seated = (each.reviewer for each in self.panels[row])
            yield from ((row, at, bids[at].wish) for at in seated if at in bids)

    def worst_tenth(self, served: NDArray[np.int64]) -> float:
        """The mean score of the reviewers of those submissions."""
        return float(np.sort(served)[: ceil(len(served) / 10)].mean()) / self.team.per_paper


def _affinity(
    submissions: Sequence[Paper],
    reviewers: Sequence[Reviewer],
    wording: Wording,
    embed: Embed | None,
) -> tuple[Affinity, list[Paper], TextVectors]:
    """With the papers that are its rows, and the vectors that it was fitted with."""
    papers = {_text(s.paper): s.paper for each in reviewers for s in each.papers}
    row = {text: at for at, text in enumerate(papers)}
    own = [
        np.unique([row[_text(s.paper)] for s in each.papers]).astype(np.intp) for each in reviewers
    ]
    together = [*submissions, *papers.values()]
    text = sentences_of(together, wording)
    vectors = TextVectors.fit(text, dimensions=0)
    points = Points(vectors.transform(text).astype(np.float32), embed(together) if embed else None)
    size = len(submissions)
    return Affinity(points[:size], points[size:], own), together[size:], vectors


def propose(inputs: MatchInputs, embed: Embed | None, note: Callable[[str], None]) -> Proposal:
    settings, wording = inputs.settings, inputs.labels.wording(inputs.language)
    sent = [each.paper for each in inputs.roster.submissions]
    ids = [paper.id for paper in sent]
    team, chairs = Team(inputs, chairing=False), Team(inputs, chairing=True)
    shortage.check(team, ids)

    note("Scoring…")
    affinity, papers, vectors = _affinity(sent, team.people + chairs.people, wording, embed)
    scores, chairs_scores = np.hsplit(affinity.scores(), [len(team.people)])
    note("Assigning…")
    chaired = assign_chairs(chairs.problem(chairs_scores)[0])
    problem, floor = team.problem(scores)
    if isinstance(highest := assign(problem), Shortage):
        raise shortage.explain(highest, team, ids)
    ties = working_together(team.people, team.conflicts, inputs.since, inputs.roster.aliases)
    best = separate(problem, highest, ties)
    mean = np.take_along_axis(problem.scores, best, 1).mean()
    padding = floor / max(mean, floor, 1)  # not to be spent
    panels = lift(problem, best, settings.reviewers.lift * (1 - padding), ties)
    given_scores = np.take_along_axis(scores, panels, 1)
    chosen = _ranked(problem, panels, settings.reviewers.alternates, floor)
    choices = [
        [
            Choice(reviewer, int(scores[row, reviewer]), tuple(papers[at] for at in rows))
            for reviewer, rows in zip(chosen[row], speaking, strict=True)
        ]
        for row, speaking in enumerate(affinity.nearest(chosen, _PAPERS_SHOWN))
    ]
    reviews = [
        team.review(row, each.reviewer, each.score)
        for row, own in enumerate(choices)
        for each in own[: team.per_paper]
    ]
    for row, one_or_none in enumerate(chaired):
        reviews += [chairs.review(row, at, int(chairs_scores[row, at])) for at in one_or_none]

    note("Looking for what the committee lacks…")
    best_free, own = scores.max(axis=1, where=problem.allowed, initial=0), affinity.standard()
    standard = own or max(1, int(np.median(best_free)) // 2)
    weak = given_scores < standard
    tracks = tracks_of(sent, inputs.call, settings.tracks.aliases, wording)
    concepts = concepts_of(sent, inputs.past, inputs.labels, wording) if weak.any() else []
    found = needs([*tracks, *concepts], weak, team.usual)
    past = cache(lambda: vectors.transform(sentences_of(inputs.past, wording)))

    def nearness(rows: NDArray[np.intp]) -> NDArray[np.float32]:
        return np.asarray(past() @ affinity.submissions.words[rows].mean(axis=0))

    return Proposal(
        inputs=inputs,
        team=team,
        chairs=chairs,
        scores=scores,
        reviews=reviews,
        changes=[*team.changes(panels.tolist()), *chairs.changes(chaired)],
        loads=problem.loads(panels),
        panels=[each[: team.per_paper] for each in choices],
        alternates=[each[team.per_paper :] for each in choices],
        best_served=np.take_along_axis(scores, best, 1).sum(axis=1, dtype=np.int64),
        served=given_scores.sum(axis=1, dtype=np.int64),
        standard=standard,
        calibrated=own is not None,
        best_free=best_free,
        tracks=tracks,
        needs=list(zip(found, candidates(found, inputs, nearness), strict=True)),
        highest=int(np.take_along_axis(scores, highest, 1).sum()),
        tied=np.flatnonzero(ties_within(panels, ties).any(axis=1)).tolist(),
    )


def _ranked(
    problem: AssignmentProblem, panels: Panels, alternates: int, floor: int
) -> list[list[int]]:
    """Each submission's reviewers and then its alternates, each the best first."""
    ranked = []
    for scores, allowed, panel in zip(problem.scores, problem.allowed, panels, strict=True):
        order = np.argsort(-scores, kind="stable")
        seated = np.zeros(len(scores), dtype=bool)
        seated[panel] = True
        others = order[(allowed & ~seated & (scores > floor))[order]][:alternates]
        ranked.append([*order[seated[order]].tolist(), *others.tolist()])
    return ranked


def _text(paper: Paper) -> tuple[str, str]:
    return paper.title, paper.abstract
