"""A published table, and the cells and columns that several tables share."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from trackrecord.analysis.weighted import WORDS_SHOWN, Term
from trackrecord.corpus.csv_writing import CellValue
from trackrecord.prose import listed
from trackrecord.render import addresses
from trackrecord.render.sheets import Column, Sheet
from trackrecord.statistics.trends import Trend

if TYPE_CHECKING:
    from pandas import DataFrame

Rows = Iterable[Sequence[CellValue]]


LARGEST_FILE = 25 * 2**20  # bytes: Cloudflare Pages refuses a larger one


@dataclass(frozen=True)
class Table:
    name: str
    about: str  # what one row is
    sheet: Sheet

    def files(self) -> dict[str, str]:
        """Its text by path: one file, unless that would be too large to host."""
        parts = self.sheet.csv_parts(LARGEST_FILE)
        return {addresses.table(self.name, n): part for n, part in enumerate(parts, start=1)}

    def paths(self, published: Container[str]) -> list[str]:
        return addresses.table_parts(self.name, published)

    def frame(self) -> "DataFrame":
        from pandas import DataFrame

        return DataFrame(self.sheet.rows, columns=[column.name for column in self.sheet.columns])


def continued(tables: Iterable[Table], published: Container[str]) -> list[str]:
    """A warning for each table whose first file does not hold all its rows."""
    return [
        f"{first} would be over {LARGEST_FILE // 2**20} MiB, which some hosts refuse, so its rows "
        f"continue in {listed(rest)}. A script that reads it must read those too."
        for first, *rest in (table.paths(published) for table in tables)
        if rest
    ]


def table(name: str, about: str, columns: str, rows: Rows) -> Table:
    """`columns` are the columns' names, with spaces between."""
    return Table(name, about, Sheet(tuple(Column(c, c) for c in columns.split()), list(rows)))


def joined(items: Iterable[str]) -> str:
    return "; ".join(items)


def joined_terms(terms: Sequence[Term]) -> str:
    return joined(term.text for term in terms[:WORDS_SHOWN])


def trend_tables(prefix: str, noun: str, trends: Sequence[tuple[str, Trend]]) -> Iterator[Table]:
    columns = f"{noun} venue change low high q verdict first_year last_year before after shape"
    for span, name, about in (
        ("whole", "trends", "shape and trend over the whole span"),
        ("latest", "latest_changes", "change in the latest year"),
    ):
        rows = (
            (
                *(key, t.venue, t.change, t.low, t.high, t.q, t.verdict),
                *(t.first_year, t.last_year, t.before, t.after, t.shape.kind),
            )
            for key, t in trends
            if t.span == span
        )
        yield table(prefix + name, f"A {noun}'s {about}", columns, rows)
