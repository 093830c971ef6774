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

from trackrecord.analysis.review.records import Kind, Suggestion
from trackrecord.analysis.review.space import ReviewSpace, Rows
from trackrecord.analysis.review.uncovered import LEAST_PAPERS, Uncovered, distinct, uncovered
from trackrecord.corpus.records import Track
from trackrecord.prose import counted, sentence_case
from trackrecord.statistics.telling import shape_clause

# These were set by reading the reviews of ACL and IJCAI.
_DECLARED_SHARE = 0.015  # of the latest papers must declare a track for the call to lack it
_GAP_SHARE, _ADDITION_SHARE = 0.007, 0.005  # of the recent papers; half will do if it is rising
_LEAST_CONCEPTS, _MOST_LINES = 3, 6  # of a new track
_SURE_SCORE = 0.7  # the mean score of its papers for one track, at which a concept has a home

# These were set on the tracks that benchmarks/tracks.py deletes.
_BROAD_AXES = 12  # the fewest latent axes along which concepts are grouped
_AKIN = 0.7  # the mean cosine, along those axes, at which concepts make one gap
_TRACK_SIZE = 0.6  # the least size of a new track, as a part of the average track's


def gaps_and_additions(space: ReviewSpace) -> list[Suggestion]:
    """Each kind with its best first."""
    declared = list(_declared_gaps(space))
    explained = np.isin(space.declared[space.recent], [gap.terms[0] for gap in declared])
    lacking = [c for c in uncovered(space) if explained[c.rows[space.recent]].mean() < 0.5]
    doubt, least = _doubt(space), max(LEAST_PAPERS, _GAP_SHARE * space.size)
    weighted_gaps, in_new_track = [], set[str]()
    group_weights: dict[str, float] = {}  # by the name of the concept that leads the group
    for group in _akin(space, [concept for concept in lacking if concept.belonging < 1]):
        if named := distinct(group):
            if _is_a_track(space, group):
                weighted_gaps.append((_weight(space, group, doubt), _new_track(space, named)))
                in_new_track |= {concept.rule.name for concept in group}
            elif _papers(space, group).sum() >= least:
                group_weights[named[0].rule.name] = _weight(space, group, doubt)
    additions = []
    for concept in distinct([c for c in lacking if c.rule.name not in in_new_track]):
        score = space.by_text[space.recent, concept.home][concept.rows[space.recent]].mean()
        if concept.belonging >= 1 or score >= _SURE_SCORE:
            if concept.merit >= _ADDITION_SHARE * space.size:
                additions.append(_suggestion(space, "add", concept))
        elif concept.rule.name in group_weights or concept.merit >= least:
            weight = group_weights.get(concept.rule.name) or _weight(space, [concept], doubt)
            weighted_gaps.append((weight, _suggestion(space, "gap", concept)))
    weighted_gaps.sort(key=lambda pair: -pair[0])
    return [*declared, *(gap for _, gap in weighted_gaps), *additions]


def _declared_gaps(space: ReviewSpace) -> Iterator[Suggestion]:
    """Tracks that the latest papers declare, though the call lacks them."""
    latest = np.zeros(len(space.papers), dtype=bool)  # of each venue's latest recent proceedings
    for cell in {cell.venue: cell for cell in space.cells[space.first_recent :]}.values():
        latest[cell.rows] = True
    called = {"", *(track.name for track in space.tracks)}
    for name, count in Counter(space.declared[latest].tolist()).most_common():
        if name not in called and count >= max(LEAST_PAPERS, _DECLARED_SHARE * latest.sum()):
            rows, new = space.declared == name, (Track(name),)
            nearest = space.tracks[space.by_text[rows & latest].sum(axis=0).argmax()].name
            said = f"{counted(count, 'paper')} declare this track, which the call does not have."
            yield Suggestion("gap", nearest, (name,), said, *space.evidence(rows), new_tracks=new)


def _akin(space: ReviewSpace, concepts: Sequence[Uncovered]) -> list[list[Uncovered]]:
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import

    if len(concepts) < 2:
        return [list(concepts)] if concepts else []
    # The first axis is what all papers share. The next divide a field about as finely as a call.
    broad = max(_BROAD_AXES, len(space.tracks))
    centres = [concept.centre[1 : broad + 1] + 1e-9 for concept in concepts]
    groups = fcluster(np.maximum(linkage(centres, "average", "cosine"), 0), 1 - _AKIN, "distance")
    return [list(compress(concepts, groups == group)) for group in np.unique(groups)]


def _papers(space: ReviewSpace, group: Sequence[Uncovered]) -> Rows:
    """The recent ones on any of these concepts."""
    rows: Rows = np.max([concept.rows[space.recent] for concept in group], axis=0)
    return rows


def _is_a_track(space: ReviewSpace, group: Sequence[Uncovered]) -> bool:
    """As large as one, and either of several concepts or of papers that fit no track at all."""
    rows = _papers(space, group)
    homeless = (space.firsts[space.recent][rows] < 0).mean() >= 0.5
    several = sum(concept.proposable for concept in group) >= _LEAST_CONCEPTS
    return bool(rows.mean() * len(space.tracks) >= _TRACK_SIZE and (several or homeless))


def _doubt(space: ReviewSpace) -> NDArray[np.float64]:
    """For each recent paper, from 0 where the call places it most surely to 1 where least."""
    best = space.by_text[space.recent].max(axis=1)
    doubt: NDArray[np.float64] = (1 - np.searchsorted(np.sort(best), best) / len(best)) ** 2
    return doubt


def _weight(space: ReviewSpace, group: Sequence[Uncovered], doubt: NDArray[np.float64]) -> float:
    """Papers count the more, the less they have a home and the more they are like each other.

    A method that is used all over a field is no gap in its call.
    """
    weights = [(1 - each.belonging) * each.cohesion * (each.merit / each.size) for each in group]
    on = np.column_stack([concept.rows[space.recent] for concept in group])
    return float((on * weights).max(axis=1) @ doubt)


def _suggestion(space: ReviewSpace, kind: Kind, concept: Uncovered) -> Suggestion:
    """Its evidence is the papers on the concept, and no others."""
    shares, papers = space.evidence(concept.rows, space.latent @ concept.centre)
    sentence = f"{counted(concept.size, 'paper')} of {space.when} are on it."
    if concept.shape.kind != "steady":
        sentence += f" Its share {shape_clause(concept.shape, shares)}."
    name = sentence_case(concept.rule.name) if kind == "gap" else concept.rule.name
    track, terms = space.tracks[concept.home].name, (name, *concept.takes_in)
    return Suggestion(kind, track, terms, sentence, shares, papers, wordings=concept.rule.wordings)


def _new_track(space: ReviewSpace, concepts: Sequence[Uncovered]) -> Suggestion:
    first, *rest = concepts
    lines = (*(concept.rule.name for concept in rest), *first.takes_in)[:_MOST_LINES]
    gap = _suggestion(space, "gap", replace(first, takes_in=lines))
    sentence = f"{gap.sentence} With related work, that is enough for a track."
    return replace(gap, sentence=sentence, new_tracks=(Track(gap.terms[0], lines),))
