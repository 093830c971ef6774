"""Rows of values under named columns: the numbers behind a chart, or a published table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from trackrecord.corpus.csv_writing import CellValue, csv_line


@dataclass(frozen=True)
class Column:
    """`name` heads it in CSV, and `meaning` tells a reader what it holds."""

    name: str
    meaning: str
    write: Callable[[Any], str] | None = None  # how a page shows its numbers; None for text


@dataclass(frozen=True)
class Sheet:
    columns: tuple[Column, ...]
    rows: Sequence[Sequence[CellValue]]
    addresses: Sequence[str] = ()  # for each row, where its papers are

    def csv(self) -> str:
        return "".join(self.lines())

    def csv_parts(self, most: int) -> list[str]:
        """The CSV in files of at most `most` bytes, each with the heading and whole rows."""
        heading, *lines = self.lines()
        parts, size = [[heading]], len(heading.encode())
        for line in lines:
            length = len(line.encode(errors="replace"))
            if size + length > most and parts[-1][1:]:
                parts.append([heading])
                size = len(heading.encode())
            parts[-1].append(line)
            size += length
        return ["".join(part) for part in parts]

    def lines(self) -> list[str]:
        return [csv_line(row) for row in ([column.name for column in self.columns], *self.rows)]
