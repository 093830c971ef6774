"""What a track's own papers are about: their words, their concepts, and what is new among them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis.report import Report
from trackrecord.analysis.tracks.records import TrackConcept
from trackrecord.analysis.tracks.sizes import Membership
from trackrecord.analysis.weighted import Term
from trackrecord.statistics.comparability import VenueYear, comparable_span, latest_step
from trackrecord.statistics.shapes import (
    UNTESTED,
    History,
    LatestChange,
    Shape,
    histories,
    latest_changes,
    shape_of,
)
from trackrecord.statistics.significance import Moments, q_values
from trackrecord.statistics.turning import rows_newest_first, yearly_shares
from trackrecord.text.lexicon import Lexicon
from trackrecord.text.mentions import spelling
from trackrecord.text.words import is_general

# Chosen by eye, on ACL, EMNLP and IJCAI.
_LEAST_PAPERS = 3  # of a track's, for a concept to be counted in it
_LEAST_YEAR = 10  # papers: no shape quotes a share of fewer
_WORDS = 30
_LONGEST = 26  # letters: a longer phrase crowds many words out of a cloud
_RECENT_YEARS = 3


@dataclass(frozen=True)
class TrackPapers:
    """A track's papers alone. Its cells count along `rows`, and none of them is empty."""

    rows: NDArray[np.intp]  # among all papers
    cells: tuple[VenueYear, ...]
    unbroken: tuple[VenueYear, ...]  # those that no change of call or of declaring divides

    @classmethod
    def of(cls, membership: Membership, track: int) -> "TrackPapers":
        rows: list[int] = []
        cells = {}
        for place in membership.drawn[track]:
            cell = membership.cells[place]
            if len(own := np.flatnonzero(membership.firsts[cell.rows] == track)):
                cells[place] = replace(cell, start=len(rows), texts=cell.texts[own])
                rows += (cell.start + own).tolist()
        unbroken = (cells[place] for place in membership.spans[track] if place in cells)
        return cls(np.array(rows, dtype=np.intp), tuple(cells.values()), tuple(unbroken))


def track_words(
    membership: Membership, terms: Sequence[tuple[str, str]], holds: csr_array
) -> dict[str, tuple[Term, ...]]:
    """Each track's phrases in its latest years, by how common and how particular they are there.

    `terms` are lemmas with their forms, and `holds` is papers × them. A weight is the part of the
    track's papers with a term, times the log of one plus its ratio to that part of all papers.
    """
    found = {}
    for track, name in enumerate(membership.names):
        cells = [membership.cells[place] for place in membership.drawn[track]]
        years = sorted({cell.year for cell in cells})[-_RECENT_YEARS:]
        every = np.r_[tuple(cell.rows for cell in cells if cell.year in years)]
        if len(own := every[membership.firsts[every] == track]):
            inside, overall = Moments.of_presence(holds, [own, every]).means()
            weights = inside * np.log1p(inside / np.maximum(overall, 1e-12))
            weights[inside * len(own) < 1.5] = 0  # one paper's words are not the track's
            best = np.argsort(-weights.round(9), kind="stable")[: np.count_nonzero(weights)]
            ranked = ((terms[n][0], Term(terms[n][1], float(weights[n]))) for n in best)
            found[name] = tuple(islice(_adding_a_word(ranked), _WORDS))
    return found


def _adding_a_word(ranked: Iterable[tuple[str, Term]]) -> Iterator[Term]:
    """After "translation", "translation model" says nothing more."""
    seen: set[str] = set()
    for lemmas, term in ranked:
        if fresh := {word for word in lemmas.split() if not is_general(word)} - seen:
            seen |= fresh
            yield term


def cloud_terms(
    lexicon: Lexicon, hidden: Collection[str]
) -> tuple[list[tuple[str, str]], csr_array]:
    """The terms that a track's cloud may show, and the papers that have each outside any other."""
    kept = [
        n
        for n, form in enumerate(lexicon.forms)
        if len(form) <= _LONGEST and not (hidden and spelling(form) in hidden)
    ]
    return [(lexicon.terms[n], lexicon.forms[n]) for n in kept], lexicon.pieces[:, kept]


def track_concepts(
    membership: Membership, ids: Sequence[str], on: csr_array, papers: Sequence[str]
) -> dict[str, tuple[TrackConcept, ...]]:
    """Each track's concepts, the most telling first. `on` is all papers × the concepts of `ids`.

    The false discovery rate of the shapes is held over all tracks together.
    """
    rate, overall = membership.settings.false_discovery_rate, _papers_on(on) / len(papers)
    tracks = {}
    for track, name in enumerate(membership.names):
        own = TrackPapers.of(membership, track)
        if len(kept := np.flatnonzero(_papers_on(on[own.rows]) >= _LEAST_PAPERS)):
            tracks[name] = own, kept, on[own.rows][:, kept]
    shapes = _shapes([(own, holds) for own, _, holds in tracks.values()], rate)
    found = {}
    for name, (own, kept, holds) in tracks.items():
        shares, rows = yearly_shares(holds, own.cells), rows_newest_first(holds, own.cells)
        counts = _papers_on(holds)
        lifts = counts / len(own.rows) / overall[kept]
        steps, debuts = _latest(own, holds, rate)
        concepts = [
            TrackConcept(
                concept=ids[column],
                shares=shares[n],
                papers=tuple(papers[row] for row in own.rows[rows[n]].tolist()),
                shape=next(shapes),
                latest=steps[n],
                debut=debuts[n],
            )
            for n, column in enumerate(kept.tolist())
        ]
        order = np.argsort(-(counts * np.log1p(lifts)).round(9), kind="stable")
        found[name] = tuple(concepts[n] for n in order.tolist())
    return found


def with_contents(
    report: Report,
    words: dict[str, tuple[Term, ...]],
    concepts: dict[str, tuple[TrackConcept, ...]],
) -> Report:
    """Without the concepts that stand for what the owner hid."""
    shown = {each.id for each in report.concepts if each.label not in report.unnamed}
    tracks = (
        replace(
            track,
            words=words.get(track.name, ()),
            concepts=tuple(each for each in concepts.get(track.name, ()) if each.concept in shown),
        )
        for track in report.tracks
    )
    return replace(report, tracks=tuple(tracks))


def _papers_on(holds: csr_array) -> NDArray[np.intp]:
    return np.bincount(holds.indices, minlength=holds.shape[1])


def _shapes(tracks: Sequence[tuple[TrackPapers, csr_array]], rate: float) -> Iterator[Shape]:
    """For every column of every track in turn."""
    lines: list[History | None] = []
    ps: list[float] = []
    for own, holds in tracks:
        years = Counter(cell.year for cell in own.cells for _ in range(cell.size))
        ample = [c for c in own.unbroken if years[c.year] >= _LEAST_YEAR and len(c.tested_rows)]
        if span := comparable_span(ample):
            found, p = histories(partial(Moments.of_presence, holds), span, own.cells, rate)
            lines += found
            ps += p.tolist()
        else:
            lines += [None] * holds.shape[1]
    qs = iter(q_values(ps).tolist())
    return (shape_of(line, next(qs)) if line else UNTESTED for line in lines)


def _latest(
    own: TrackPapers, holds: csr_array, rate: float
) -> tuple[Sequence[LatestChange | None], Sequence[bool]]:
    """For each column, its step into the track's latest year, and whether that year is its first.

    Neither is told across a change in the data: abstracts that begin would make everything new.
    """
    cells, year = own.unbroken, max(cell.year for cell in own.cells)
    step = latest_step(cells) if cells else []
    if not (step and step[-1].year == year and all(len(cell.tested_rows) for cell in step)):
        return [None] * holds.shape[1], [False] * holds.shape[1]
    rows = np.r_[tuple(cell.rows for cell in own.cells if cell.year == year)]
    now = _papers_on(holds[rows])
    # Where most of a track's papers are of that year, so are all those of many a concept.
    unlikely = (len(rows) / len(own.rows)) ** now <= rate
    return latest_changes(holds, cells, rate), (unlikely & (now == _papers_on(holds))).tolist()
