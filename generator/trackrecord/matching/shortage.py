"""Why there is no assignment, in words that say what to change."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

import numpy as np
from numpy.typing import NDArray

from trackrecord.errors import InputError
from trackrecord.matching.assignment import Shortage
from trackrecord.matching.records import Conflict
from trackrecord.matching.roles import Team
from trackrecord.prose import counted, some

_SHOWN = 20
_NONE = "No assignment exists, and nothing was written."


def check(team: Team, ids: Sequence[str]) -> None:
    """What can be told before any paper is scored."""
    _check_totals(len(ids), team)
    if not team.inputs.kept:
        _check_minimum(len(ids) * team.per_paper, team.limits, team.inputs.request.min_load)
    _check_each(ids, team.per_paper, team.conflicts[:, team.limits > 0])


def _check_totals(papers: int, team: Team) -> None:
    reviewers, limits, per_paper, usual = team.people, team.limits, team.per_paper, team.usual
    own = [
        min(limit, papers)
        for each, limit in zip(reviewers, limits.tolist(), strict=True)
        if each.max_load is not None or limit != usual
    ]
    others, needed = len(reviewers) - len(own), papers * per_paper
    willing = others + sum(map(bool, own))
    if willing < per_paper:
        raise InputError(
            f"{_NONE} --per-paper is {per_paper}, but only {counted(willing, 'reviewer')} can be "
            "given any. Lower --per-paper, or add reviewers."
        )
    if (room := sum(own) + others * min(usual, papers)) >= needed:
        return
    parts = [f"{others:,} at --max-load {usual}"] * bool(others)
    parts += [f"{len(own):,} with a max_load of their own, {sum(own):,} in all"] * bool(own)
    enough = ceil((needed - sum(own)) / others) if others else papers + 1
    remedy = (
        f"Raise --max-load to at least {enough}" if enough <= papers else "Raise their max_load"
    )
    raise InputError(
        f"{_NONE} {counted(papers, 'submission')} at --per-paper {per_paper} take "
        f"{counted(needed, 'review')}, and the reviewers can give {room:,} ({'; '.join(parts)}). "
        f"{remedy}, lower --per-paper, or add reviewers."
    )


def _check_minimum(reviews: int, limits: NDArray[np.intp], least: int) -> None:
    if (wanted := int(limits.clip(max=least).sum())) <= reviews:
        return
    possible = next(n for n in range(reviews + 1) if limits.clip(max=n + 1).sum() > reviews)
    remedy = f"Lower --min-load to {possible}" if possible else "Leave out --min-load"
    raise InputError(
        f"{_NONE} --min-load {least} takes {counted(wanted, 'review')}, and there are "
        f"{reviews:,} to give. {remedy}, or raise --per-paper."
    )


def _check_each(ids: Sequence[str], per_paper: int, conflicts: NDArray[np.int8]) -> None:
    """Whether every submission could be served if it were the only one."""
    free = (conflicts == 0).sum(axis=1)
    if not len(short := np.flatnonzero(free < per_paper)):
        return
    lines = [
        f"Submission {ids[row]} can have {counted(free[row], 'reviewer')}. "
        f"Conflicts bar the others: {_reasons(conflicts[row])}."
        for row in short[:_SHOWN]
    ]
    more = [f"Likewise {some([ids[row] for row in short[_SHOWN:]], 100)}."] * (len(short) > _SHOWN)
    remedy = "Add reviewers, lower --per-paper, or leave these out and assign them by hand."
    head = f"{_NONE} --per-paper is {per_paper}, but:"
    raise InputError("\n".join([head, *lines, *more, remedy]))


def explain(shortage: Shortage, team: Team, ids: Sequence[str]) -> InputError:
    rows, needed = shortage.submissions, len(shortage.submissions) * team.per_paper
    full = [f"{team.people[at].id} ({min(team.limits[at], len(ids))})" for at in shortage.full]
    return InputError(
        f"{_NONE} These {counted(len(rows), 'submission')} take {counted(needed, 'review')}, and "
        f"conflicts and limits leave them {needed - shortage.missing:,}: "
        f"{some([ids[row] for row in rows], _SHOWN)}.\n"
        f"The limits that hold them back are those of {some(full, _SHOWN)}. Every other reviewer "
        "has a conflict with them, or is counted already.\n"
        f"Allow {counted(shortage.missing, 'more review')} at least, with --max-load or these "
        "reviewers' max_load; or lower --per-paper; or add reviewers."
    )


def _reasons(conflicts: NDArray[np.int8]) -> str:
    counts = Counter(conflicts[conflicts > 0].tolist())
    return ", ".join(f"{count:,} ({Conflict(kind).reason})" for kind, count in counts.most_common())
