"""The scores, the assignment and its changes, as our own tables.

The scores run to tens of millions of rows, so they are made a submission at a time.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from trackrecord.corpus.csv_writing import csv_cell
from trackrecord.matching.proposal import Proposal
from trackrecord.matching.records import SCALE, Conflict, Review

AFFINITY_BYTES = 50_000_000  # about the million rows that a spreadsheet opens
_HEADER = "submission,reviewer,score\n"


def decimal(score: float) -> str:
    return f"{score / SCALE:.4f}"


def tables(proposal: Proposal) -> tuple[dict[str, Iterable[str]], list[str]]:
    """Each file's text, in pieces that are made as they are written, and what was left out."""
    people, most = [cell(each.id) for each in proposal.team.people], len(proposal.team.people)
    if not proposal.inputs.request.all_scores:
        most = room_for(proposal, AFFINITY_BYTES, people)
    files: dict[str, Iterable[str]] = {
        "affinity.csv": chain([_HEADER], score_rows(proposal, people, most)),
        "assignment.csv": _assignment(each for each in proposal.reviews if not each.chairing),
        "barred.csv": _barred(proposal),
        "ids.csv": _other_ids(proposal),
    }
    if proposal.chairs.people:
        files["area-chairs.csv"] = _assignment(each for each in proposal.reviews if each.chairing)
    if proposal.inputs.kept:
        files["changes.csv"] = _changes(proposal.changes)
    note = (
        f"To stay under {AFFINITY_BYTES / 1e6:.0f} MB, affinity.csv has only each submission's "
        f"{most:,} best scores, its own reviewers' among them. Add --all-scores for every pair."
    )
    return files, [note] if most < len(people) else []


def room_for(proposal: Proposal, size: int, people: Sequence[str]) -> int:
    """How many of each submission's scores fit in `size` bytes, whichever reviewers have them."""
    sent = proposal.inputs.roster.submissions
    papers = sum(max(len(cell(each.paper.id).encode()), len(each.number)) for each in sent)
    rest = max(len(each.encode()) for each in people) + len(",,0.0000\n")
    fitting = (size - 100) // (papers + rest * len(proposal.panels))  # less a header
    return min(len(people), max(fitting, proposal.team.per_paper))


def best_of_each(proposal: Proposal, most: int) -> Iterator[NDArray[np.intp]]:
    """Each submission's own reviewers and the best others, `most` in all."""
    for row, panel in zip(proposal.scores, proposal.panels, strict=True):
        keys = -row
        keys[[each.reviewer for each in panel]] = -SCALE - 1
        yield np.sort(np.argsort(keys, kind="stable")[:most])


def score_rows(proposal: Proposal, people: Sequence[str], most: int) -> Iterator[str]:
    figures = [f"{decimal(score)}\n" for score in range(SCALE + 1)]
    rows = _ids(proposal), proposal.scores, best_of_each(proposal, most)
    for id_, row, kept in zip(*rows, strict=True):
        pairs = zip(kept.tolist(), row[kept].tolist(), strict=True)
        yield "".join([f"{id_},{people[at]},{figures[score]}" for at, score in pairs])


def _assignment(reviews: Iterable[Review]) -> Iterator[str]:
    yield _HEADER
    for each in reviews:
        yield f"{cell(each.submission)},{cell(each.person.id)},{decimal(each.score)}\n"


def _other_ids(proposal: Proposal) -> Iterator[str]:
    """For --keep, which must name to a system those who have since gone."""
    yield "submission,number,reviewer,email,profile\n"
    for sent in proposal.inputs.roster.submissions:
        yield f"{cell(sent.paper.id)},{cell(sent.number)},,,\n"
    for each in (*proposal.team.people, *proposal.chairs.people):
        yield f",,{cell(each.id)},{cell(each.email)},{cell(each.profile)}\n"


def _barred(proposal: Proposal) -> Iterator[str]:
    yield "submission,reviewer,reason\n"
    people = [cell(each.id) for each in proposal.team.people]
    reasons = [each.reason for each in Conflict]
    for id_, row in zip(_ids(proposal), proposal.team.conflicts, strict=True):
        yield "".join(f"{id_},{people[at]},{reasons[row[at]]}\n" for at in np.flatnonzero(row))


def _changes(changes: Iterable[Review]) -> Iterator[str]:
    yield "submission,reviewer,role,change,reason\n"
    for each in changes:
        what = "area chair" if each.chairing else "reviewer", "removed" if each.removed else "added"
        yield ",".join(map(cell, (each.submission, each.person.id, *what, each.why))) + "\n"


def _ids(proposal: Proposal) -> list[str]:
    return [cell(each.paper.id) for each in proposal.inputs.roster.submissions]


def cell(text: str) -> str:
    """An OpenReview id may begin with a hyphen. It can call no function, and must stay as it is."""
    return text if re.fullmatch(r"-[\w-]+", text) else csv_cell(text)
