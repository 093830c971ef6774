"""What the call lacks: a gap where no track is about it, and otherwise an addition to that track.

A missing track leaves several concepts without a home, so those are grouped. A gap is named for one
concept and counted by that alone, so that its evidence is about its name.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.review.records import Suggestion
from trackrecord.analysis.review.space import ReviewSpace, Rows
from trackrecord.analysis.review.uncovered import (
    Uncovered,
    belonging,
    distinct,
    suggestion,
    uncovered,
)
from trackrecord.corpus.records import Track
from trackrecord.prose import counted, sentence_case

_LEAST_PAPERS = 5
_DECLARED = 0.015  # of the latest papers declare a track, for it to be missed
_SIZEABLE = 0.007  # of the recent papers; half of it will do for a concept that is rising
_WORTH_A_LINE = 0.005  # likewise
_LEAST_CONCEPTS, _MOST_LINES = 3, 6  # of a new track
_SURE = 0.7  # the mean score of its papers for one track, at which a concept has a home

# These were set on the tracks that benchmarks/tracks.py deletes.
_BROAD_AXES = 12
_PAPERS_PER_AXIS = 90
_AKIN = 0.7  # the mean cosine, along those axes, at which concepts make one gap
_A_TRACK = 0.6  # of the average track's papers


def gaps_and_additions(space: ReviewSpace) -> list[Suggestion]:
    """Each kind with its best first."""
    declared = list(_declared_gaps(space))
    taken = np.isin(space.input.declared, [each.terms[0] for each in declared])
    lacking = [each for each in uncovered(space) if taken[each.rows & space.is_recent].mean() < 0.5]
    doubt = _doubt(space)
    areas, weights, grouped, housed = [], dict[str, float](), set[str](), set[str]()
    for group in _akin(space, [each for each in lacking if each.belonging < 1]):
        if len(group) > 1 and belonging(space, _papers(space, group))[0] >= 1:
            housed |= {each.rule.name for each in group}  # together they are what a track is about
        elif names := distinct(group):
            if _is_a_track(space, group):
                areas.append((_weight(space, group, doubt), _new_track(space, names)))
                grouped |= {each.rule.name for each in group}
            elif _papers(space, group).sum() >= max(_LEAST_PAPERS, _SIZEABLE * space.size):
                weights[names[0].rule.name] = _weight(space, group, doubt)
    additions = []
    for each in distinct([each for each in lacking if each.rule.name not in grouped]):
        rows = each.rows & space.is_recent
        sure = space.input.by_text[rows, each.nearest].mean() >= _SURE
        if each.belonging >= 1 or sure or each.rule.name in housed:
            if each.merit >= _WORTH_A_LINE * space.size:
                additions.append(suggestion(space, "add", each))
        elif each.rule.name in weights or each.merit >= max(_LEAST_PAPERS, _SIZEABLE * space.size):
            weight = weights.get(each.rule.name) or _weight(space, [each], doubt)
            areas.append((weight, _gap(space, each)))
    return [*declared, *(gap for _, gap in sorted(areas, key=lambda each: -each[0])), *additions]


def _declared_gaps(space: ReviewSpace) -> Iterator[Suggestion]:
    """Tracks that the latest papers declare, though the call lacks them."""
    declared, latest = np.array(space.input.declared), _latest(space)
    called = {"", *(track.name for track in space.tracks)}
    for name, count in Counter(declared[latest].tolist()).most_common():
        if name not in called and count >= max(_LEAST_PAPERS, _DECLARED * latest.sum()):
            rows = declared == name
            nearest = space.tracks[space.input.by_text[rows & latest].sum(axis=0).argmax()]
            shares, papers = space.evidence(rows)
            sentence = (
                f"{counted(count, 'paper')} declare this track, which the call does not have."
            )
            new = (Track(name),)
            yield Suggestion("gap", nearest.name, (name,), sentence, shares, papers, new_tracks=new)


def _akin(space: ReviewSpace, concepts: Sequence[Uncovered]) -> list[list[Uncovered]]:
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import

    if len(concepts) < 2:
        return [list(concepts)] if concepts else []
    # The first axis is what all papers share. The next divide a field about as finely as a call.
    broad = max(_BROAD_AXES, len(space.tracks), space.size // _PAPERS_PER_AXIS)
    tree = linkage([each.centre[1 : broad + 1] + 1e-9 for each in concepts], "average", "cosine")
    groups = fcluster(np.maximum(tree, 0), 1 - _AKIN, "distance")
    return [list(compress(concepts, groups == group)) for group in np.unique(groups)]


def _papers(space: ReviewSpace, group: Sequence[Uncovered]) -> Rows:
    """The recent ones on any of these concepts."""
    rows: Rows = np.max([each.rows[space.recent] for each in group], axis=0)
    return rows


def _is_a_track(space: ReviewSpace, group: Sequence[Uncovered]) -> bool:
    """As large as one, and either of several concepts or of papers that fit no track at all."""
    rows = _papers(space, group)
    homeless = (space.input.firsts[space.recent][rows] < 0).mean() >= 0.5
    several = sum(each.proposable for each in group) >= _LEAST_CONCEPTS
    return bool(rows.mean() * len(space.tracks) >= _A_TRACK and (several or homeless))


def _doubt(space: ReviewSpace) -> NDArray[np.float64]:
    """For each recent paper, from 0 where the call places it most surely to 1 where least."""
    best = space.input.by_text[space.recent].max(axis=1)
    doubt: NDArray[np.float64] = (1 - np.searchsorted(np.sort(best), best) / len(best)) ** 2
    return doubt


def _weight(space: ReviewSpace, group: Sequence[Uncovered], doubt: NDArray[np.float64]) -> float:
    """Papers count the more, the less they have a home and the more they are like each other.

    A method that is used all over a field is no gap in its call.
    """
    each = [c.rows[space.recent] * (1 - c.belonging) * c.alike * c.merit / c.size for c in group]
    return float(np.max(each, axis=0) @ doubt)


def _gap(space: ReviewSpace, concept: Uncovered, more: str = "") -> Suggestion:
    gap = suggestion(space, "gap", concept, more)
    return replace(gap, terms=(sentence_case(gap.terms[0]), *gap.terms[1:]))


def _new_track(space: ReviewSpace, concepts: Sequence[Uncovered]) -> Suggestion:
    first, *rest = concepts
    lines = (*(each.rule.name for each in rest), *first.takes_in)[:_MOST_LINES]
    more = "With the work akin to it, that is enough for a track."
    gap = _gap(space, replace(first, takes_in=lines), more)
    return replace(gap, new_tracks=(Track(gap.terms[0], lines),))


def _latest(space: ReviewSpace) -> Rows:
    """The papers of each venue's latest recent proceedings."""
    rows = np.zeros(len(space.input.papers), dtype=bool)
    for cell in {cell.venue: cell for cell in space.recent_cells}.values():
        rows[cell.rows] = True
    return rows
