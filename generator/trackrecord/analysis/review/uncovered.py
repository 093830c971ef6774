"""The concepts that the call lacks, which gaps and additions are both made of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.concepts.rules import Rule
from trackrecord.analysis.review.coverage import CallCoverage
from trackrecord.analysis.review.space import ReviewSpace, Rows
from trackrecord.analysis.tracks.names import is_acronym
from trackrecord.analysis.tracks.placing import describe
from trackrecord.statistics.comparability import whole_years
from trackrecord.statistics.shapes import Shape
from trackrecord.statistics.shares import Share
from trackrecord.statistics.table import PaperTable
from trackrecord.text.tokens import is_plural

# These were set by reading the reviews of ACL and IJCAI.
LEAST_PAPERS = 5  # recent ones, for anything to be proposed
_LEAST_SHARE = 0.003  # of the recent papers, likewise
_MAJOR_SHARE = 0.0075  # of the recent papers: a rising concept this large is major
_WANED_TO = 0.5  # of its highest share in five years
_LEAST_FOCUS = 0.45  # the part of the papers using a name that are on it; the rest only mention it
_DECLARING = 0.5  # a track is about a concept if this part of the concept's papers declare it
_SAME_PAPERS = 0.8  # the cosine of two concepts' centres at which they are one suggestion
# The least mean cosine of two papers on a concept. A single word is more often used in passing.
_COHESION_OF_PHRASE, _COHESION_OF_MAJOR_WORD, _COHESION_OF_WORD = 0.2, 0.3, 0.4

# The cosine of some papers' centre and a track that is about them, less its best term's part.
_TRACK_IS_ABOUT = 0.22  # set on the tracks that benchmarks/tracks.py deletes


@dataclass(frozen=True)
class Uncovered:
    """A concept that no line covers."""

    rule: Rule
    rows: Rows  # the papers on it, of every year
    shape: Shape
    size: int  # its recent papers
    centre: NDArray[np.float64]
    home: int  # the track that would take it
    belonging: float  # 1 or more where a track is about it
    cohesion: float  # the mean cosine of two of its recent papers
    proposable: bool  # its name would do as a line of a call, and it is not on the wane
    takes_in: tuple[str, ...] = ()  # lesser concepts of much the same papers

    @property
    def merit(self) -> int:
        """Its recent papers, which count twice if it is rising."""
        return self.size * (2 if _is_rising(self.shape) else 1)


def uncovered(space: ReviewSpace) -> list[Uncovered]:
    """Those of most merit come first."""
    call, found = CallCoverage(space), []
    described, axes = _described(space)
    mentions, whole = space.vocabulary.uses[space.recent].sum(axis=0), whole_years(space.cells)
    table = PaperTable.of(space.vocabulary.on, space.cells)
    figures = table.shapes(space.false_discovery_rate), table.yearly_shares(), mentions
    on = table.holds.astype(bool).T.toarray(order="C")
    for rule, rows, shape, shares, mentioned in zip(space.concepts, on, *figures, strict=True):
        recent = rows[space.recent]
        if (size := int(recent.sum())) < max(LEAST_PAPERS, _LEAST_SHARE * space.size):
            continue
        major = _is_rising(shape) and size >= _MAJOR_SHARE * space.size
        centre = space.centre(recent)
        by_term = described * (axes @ centre)  # a row sums to the cosine of a track and the centre
        home, declaring = _home(space, recent) or (int(by_term.sum(axis=1).argmax()), 0)
        if call.covers(rule, recent, home, major=major):
            continue
        # A track's best term is left out, since "vision and language" does not cover language.
        about = float((by_term.sum(axis=1) - by_term.max(axis=1, initial=0)).max())
        belonging = max(about / _TRACK_IS_ABOUT, float(declaring >= _DECLARING))
        total = space.latent[space.recent][recent].sum(axis=0)
        cohesion = float(total @ total - size) / (size * (size - 1))
        waning = _is_waning(shape, [s for s in shares if s.year in whole], belonging >= 1)
        proposable = _names_a_line_of_work(rule, size / mentioned, cohesion, major) and not waning
        found.append(
            Uncovered(rule, rows, shape, size, centre, home, belonging, cohesion, proposable)
        )
    return sorted(found, key=lambda concept: -concept.merit)


def distinct(concepts: Sequence[Uncovered]) -> list[Uncovered]:
    """Those that can be proposed, each in place of the later ones with much the same papers."""
    kept: list[Uncovered] = []
    for concept in (concept for concept in concepts if concept.proposable):
        for place, earlier in enumerate(kept):
            if earlier.centre @ concept.centre >= _SAME_PAPERS:
                kept[place] = replace(earlier, takes_in=(*earlier.takes_in, concept.rule.name))
                break
        else:
            kept.append(concept)
    return kept


def _described(space: ReviewSpace) -> tuple[NDArray[np.float64], NDArray[np.float32]]:
    """Tracks × the call's terms, and those terms × dimensions. The product has unit rows."""
    every = np.array([describe(track, space.model, space.wording) for track in space.tracks])
    used = np.flatnonzero(every.any(axis=0))
    tracks, axes = every[:, used], space.model.axes[used]
    return tracks / np.maximum(np.linalg.norm(tracks @ axes, axis=1)[:, None], 1e-9), axes


def _home(space: ReviewSpace, rows: Rows) -> tuple[int, float] | None:
    """The track of most of these recent papers, and the part of them that declare it.

    Where most of them declare a track, no inferred one has a vote.
    """
    firsts, names = space.firsts[space.recent][rows], space.declared[space.recent][rows]
    is_declared = np.isin(names, [track.name for track in space.tracks])
    mostly_declared = is_declared.any() and (names != "").mean() >= _DECLARING
    if not (votes := firsts[is_declared if mostly_declared else firsts >= 0].tolist()):
        return None
    return mode(votes), float((is_declared & (firsts == mode(votes))).mean())


def _is_rising(shape: Shape) -> bool:
    return shape.kind in ("new", "rising")


def _is_waning(shape: Shape, shares: Sequence[Share], has_home: bool) -> bool:
    """Where a track takes its papers anyway, a fall need not be beyond chance to count."""
    highest, latest = max(share.value for share in shares[-5:]), shares[-1]
    halved = latest.value < _WANED_TO * highest and (has_home or latest.high < highest)
    return halved or not latest.papers or shape.kind in ("fading", "peaked")


def _names_a_line_of_work(rule: Rule, focus: float, cohesion: float, major: bool) -> bool:
    """A lone plural, such as "nodes" or "committees", mostly just turns up in one."""
    if rule.source == "owner":
        return True
    if focus < _LEAST_FOCUS or is_acronym(rule.name):
        return False
    if " " in rule.name:
        return cohesion >= _COHESION_OF_PHRASE
    if major:
        return cohesion >= _COHESION_OF_MAJOR_WORD
    return cohesion >= _COHESION_OF_WORD and (rule.source == "keyword" or not is_plural(rule.name))
