"""Papers × items by year: the one source of every share, shape and list of papers.

An item is anything that a paper counts for or not: a concept, a track, a country, an institution.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.statistics.comparability import (
    VenueYear,
    comparable_span,
    latest_step,
    yearly_rows,
)
from trackrecord.statistics.reading import History
from trackrecord.statistics.shapes import (
    UNTESTED,
    LatestChange,
    Shape,
    as_latest_change,
    histories,
    shape_of,
)
from trackrecord.statistics.shares import ALL_VENUES, Share, counted_share
from trackrecord.statistics.significance import Moments, q_values
from trackrecord.text.mentions import rows_by_column

QValues = Callable[[Sequence[float]], NDArray[np.float64]]


@dataclass(frozen=True)
class PaperTable:
    """Each method that returns a list has an entry for each item."""

    holds: csr_array  # papers × items, with an entry wherever a paper counts for an item
    cells: tuple[VenueYear, ...]  # the proceedings that shares are taken of
    compared: tuple[VenueYear, ...]  # those of them across which a change may be tested
    rows: NDArray[np.intp]  # where its papers lie among those that it was made from

    @classmethod
    def of(cls, holds: csr_array, cells: Sequence[VenueYear]) -> Self:
        return cls(holds, tuple(cells), tuple(cells), np.arange(holds.shape[0]))

    @classmethod
    def of_names(
        cls, given: Sequence[Iterable[str]], items: Sequence[str], cells: Sequence[VenueYear]
    ) -> Self:
        """From the names that each paper gives. A name that is no item is passed over."""
        column = {item: n for n, item in enumerate(items)}
        pairs = [(row, column[n]) for row, names in enumerate(given) for n in names if n in column]
        entries = np.ones(len(pairs), bool), tuple(np.array(pairs, np.intp).reshape(-1, 2).T)
        return cls.of(csr_array(entries, shape=(len(given), len(items))), cells)

    def of_items(self, columns: Sequence[int] | NDArray[np.intp]) -> Self:
        return replace(self, holds=self.holds[:, columns])

    def among(self, papers: NDArray[np.bool_]) -> Self:
        """The table of these papers alone. A proceedings that has none of them is left out."""
        kept: list[int] = []
        narrowed = {}
        for cell in self.cells:
            if len(own := np.flatnonzero(papers[cell.rows])):
                narrowed[cell.start] = replace(cell, start=len(kept), texts=cell.texts[own])
                kept += (cell.start + own).tolist()
        compared = (narrowed[cell.start] for cell in self.compared if cell.start in narrowed)
        return replace(
            self,
            holds=self.holds[kept],
            cells=tuple(narrowed.values()),
            compared=tuple(cell for cell in compared if len(cell.tested_rows)),
            rows=self.rows[kept],
        )

    @property
    def sizes(self) -> NDArray[np.intp]:
        return np.bincount(self.holds.indices, minlength=self.holds.shape[1])

    def venue_shares(self) -> list[tuple[Share, ...]]:
        """Of each proceedings."""
        return self._shares([(cell.venue, cell.year, np.r_[cell.rows]) for cell in self.cells])

    def yearly_shares(self) -> list[tuple[Share, ...]]:
        """Of each year, over all venues together."""
        years = sorted({cell.year for cell in self.cells})
        rows = yearly_rows(self.cells, years)
        return self._shares([(ALL_VENUES, *each) for each in zip(years, rows, strict=True)])

    def _shares(
        self, groups: Sequence[tuple[str, int, NDArray[np.intp]]]
    ) -> list[tuple[Share, ...]]:
        counts = Moments.of_presence(self.holds, [rows for *_, rows in groups]).sums[0]
        return [
            tuple(
                counted_share(venue, year, count, len(rows))
                for (venue, year, rows), count in zip(groups, item, strict=True)
            )
            for item in counts.astype(int).T.tolist()
        ]

    def newest_first(self) -> list[NDArray[np.intp]]:
        """The rows of each item's papers, among those that the table was made from."""
        order = np.r_[tuple(cell.rows for cell in sorted(self.cells, key=lambda c: -c.year))]
        return [self.rows[order[places]] for places in rows_by_column(self.holds[order])]

    def papers(self, ids: Sequence[str]) -> list[tuple[str, ...]]:
        """The same as ids, given those of all the papers that the table was made from."""
        return [tuple(ids[row] for row in rows.tolist()) for rows in self.newest_first()]

    def shapes(self, rate: float, q_of: QValues = q_values) -> list[Shape]:
        """`rate` is the false discovery rate, which `q_of` holds over all the items."""
        return shapes_together([self], rate, q_of)[0]

    def latest_changes(self, rate: float) -> list[LatestChange | None]:
        """From the year before to the latest, where that is beyond chance."""
        last_two = replace(self, compared=tuple(latest_step(self.compared)))
        return list(map(as_latest_change, last_two.shapes(rate)))


def shapes_together(
    tables: Sequence[PaperTable], rate: float, q_of: QValues = q_values
) -> list[list[Shape]]:
    """The shapes of each table's items, with one false discovery rate over all of them."""
    lines: list[History | None] = []
    p_values: list[float] = []
    for table in tables:
        if span := comparable_span(table.compared):
            found, p = histories(partial(Moments.of_presence, table.holds), span, table.cells, rate)
            lines += found
            p_values += p.tolist()
        else:
            lines += [None] * table.holds.shape[1]
    qs = iter(q_of(p_values).tolist() if p_values else ())
    shapes = (shape_of(line, next(qs)) if line else UNTESTED for line in lines)
    return [list(islice(shapes, table.holds.shape[1])) for table in tables]
