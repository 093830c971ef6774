"""Changes in the data itself, and which papers can be compared in spite of them.

A title, an abstract and a full text give different shares for the same paper, and a year that is
mostly missing is no fair sample. Neither may pass for a change in the field.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from trackrecord.corpus.records import Corpus, Proceedings

TITLE, ABSTRACT, FULL_TEXT = range(3)

_COVERAGE_STEP = 0.3  # a change this large in the part of papers with abstracts is marked
_THIN_PART = 0.35
_THIN_FIRST_PART = 0.2  # young conferences grow fast


@dataclass(frozen=True)
class DataChange:
    """A change in the data and not in the field: marked on charts, and never a finding."""

    venue: str
    year: int
    kind: Literal[
        "abstracts-begin",
        "abstracts-end",
        "full-text",
        "thin-year",
        "call-changes",  # this and the next two concern one track, and are among its `breaks`
        "declaring-changes",
        "model-changes",
    ]
    note: str  # a whole sentence


@dataclass(frozen=True)
class VenueYear:
    """Where one proceedings lies among all the papers, and what kind of text its papers have."""

    venue: str
    year: int
    start: int  # its first row among all the papers
    texts: NDArray[np.int8]  # what each paper has: TITLE, ABSTRACT or FULL_TEXT
    basis: int  # what most of them have
    thin: bool  # whether it has far fewer papers than the years nearby

    @property
    def size(self) -> int:
        return len(self.texts)

    @property
    def rows(self) -> slice:
        return slice(self.start, self.start + self.size)

    @property
    def tested_rows(self) -> NDArray[np.intp]:
        """Tests use only the papers with the usual kind of text, so that like meets like."""
        return self.start + np.flatnonzero(self.texts == self.basis)

    def coverage(self, text: int) -> float:
        return float((self.texts >= text).mean())

    def whatever_its_text(self) -> "VenueYear":
        """For counting what does not depend on a paper's kind of text, such as its country."""
        return replace(self, texts=np.full(self.size, ABSTRACT, dtype=np.int8), basis=ABSTRACT)


def cells_of(corpus: Corpus) -> tuple[VenueYear, ...]:
    """A cell for each proceedings, in the corpus's order."""
    cells, start = [], 0
    for proceedings in corpus.proceedings:
        kinds = [FULL_TEXT if p.full_text else int(bool(p.abstract)) for p in proceedings.papers]
        texts = np.array(kinds, dtype=np.int8)
        thin = _usual_size(proceedings, corpus) is not None
        basis = int(np.bincount(texts).argmax())
        cells.append(VenueYear(proceedings.venue, proceedings.year, start, texts, basis, thin))
        start += len(texts)
    return tuple(cells)


def comparable(a: VenueYear, b: VenueYear) -> bool:
    """Whether all the papers of two proceedings can be set against each other."""
    return not (a.thin or b.thin) and _changed_text(a, b) is None


def comparable_span(cells: Sequence[VenueYear]) -> list[VenueYear]:
    """The cells over which a trend is tested: of one kind of text, whichever has most papers.

    A venue counts only if it has two such years, since a trend is sought within venues.
    """
    spans = []
    for basis in (ABSTRACT, FULL_TEXT, TITLE):
        alike = [cell for cell in cells if cell.basis == basis and not cell.thin]
        years = Counter(cell.venue for cell in alike)
        spans.append([cell for cell in alike if years[cell.venue] > 1])
    return max(spans, key=lambda span: sum(cell.size for cell in span))


def latest_step(cells: Sequence[VenueYear]) -> list[VenueYear]:
    """The cells of the latest year and of the one before, for the venues comparable in both."""
    latest = max((cell.year for cell in cells), default=0)
    steps = [
        (before, after)
        for before, after in pairwise(cells)
        if after.year == latest and before.venue == after.venue
        if before.basis == after.basis and not (before.thin or after.thin)
    ]
    previous = max((before.year for before, _ in steps), default=latest)
    return [cell for step in steps if step[0].year == previous for cell in step]


def data_changes(corpus: Corpus, cells: Sequence[VenueYear]) -> Iterator[DataChange]:
    before = None
    for proceedings, cell in zip(corpus.proceedings, cells, strict=True):
        if usual := _usual_size(proceedings, corpus):
            note = (
                f"{proceedings.name} has {cell.size:,} papers here, against about {usual:,} in "
                "the years nearby. Most may be missing, so no trend is drawn from it."
            )
            yield DataChange(cell.venue, cell.year, "thin-year", note)
            continue
        if before and before.venue == cell.venue and (text := _changed_text(before, cell)):
            now, then = cell.coverage(text), before.coverage(text)
            note = (
                f"In {proceedings.name}, {now:.0%} of the papers have "
                f"{'their full text' if text == FULL_TEXT else 'an abstract'}, against {then:.0%} "
                f"in {before.year}. That changes the data, not the field, so trends compare only "
                "papers with the same kind of text."
            )
            if text == FULL_TEXT:
                yield DataChange(cell.venue, cell.year, "full-text", note)
            elif now > then:
                yield DataChange(cell.venue, cell.year, "abstracts-begin", note)
            else:
                yield DataChange(cell.venue, cell.year, "abstracts-end", note)
        before = cell


def _changed_text(a: VenueYear, b: VenueYear) -> int | None:
    """The kind of text that one proceedings has markedly more of than the other, if any."""
    for text in (FULL_TEXT, ABSTRACT):
        crosses = (a.basis >= text) != (b.basis >= text)
        if crosses or abs(a.coverage(text) - b.coverage(text)) >= _COVERAGE_STEP:
            return text
    return None


def _usual_size(proceedings: Proceedings, corpus: Corpus) -> int | None:
    """The size of the years nearby, if this one has only a small part of it."""
    same_venue = [each for each in corpus.proceedings if each.venue == proceedings.venue]
    earlier = [len(each.papers) for each in same_venue if each.year < proceedings.year][-3:]
    later = [len(each.papers) for each in same_venue if each.year > proceedings.year][:3]
    if earlier and later:
        usual, part = min(max(earlier), max(later)), _THIN_PART
    elif earlier:
        usual, part = round(median(earlier)), _THIN_PART
    elif later:
        usual, part = later[0], _THIN_FIRST_PART
    else:
        return None
    return usual if len(proceedings.papers) < part * usual else None


def yearly_rows(cells: Sequence[VenueYear], years: Sequence[int]) -> list[NDArray[np.intp]]:
    """For each year, the rows of its papers at all these venues."""
    return [np.r_[tuple(cell.rows for cell in cells if cell.year == year)] for year in years]
