"""Rows of values under named columns: the numbers behind a chart, or a published table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from trackrecord.corpus.formats.tables import guarded

Value = str | int | float | bool | None


@dataclass(frozen=True)
class Column:
    """`name` heads it in CSV, and `meaning` tells a reader what it holds."""

    name: str
    meaning: str
    write: Callable[[Any], str] | None = None  # how a page shows its numbers; None for text


@dataclass(frozen=True)
class Sheet:
    columns: tuple[Column, ...]
    rows: Sequence[Sequence[Value]]
    addresses: Sequence[str] = ()  # for each row, where its papers are

    def csv(self) -> str:
        return "".join(self._lines())

    def csv_parts(self, most: int) -> list[str]:
        """The CSV in files of at most `most` bytes, each with the heading and whole rows."""
        heading, *lines = self._lines()
        parts, size = [[heading]], len(heading.encode())
        for line in lines:
            length = len(line.encode(errors="replace"))
            if size + length > most and parts[-1][1:]:
                parts.append([heading])
                size = len(heading.encode())
            parts[-1].append(line)
            size += length
        return ["".join(part) for part in parts]

    def _lines(self) -> list[str]:
        """Joined here, since the `csv` module takes twice as long over a table of papers."""
        rows = ([column.name for column in self.columns], *self.rows)
        return [(",".join(map(_cell, row)) or '""') + "\n" for row in rows]


def _cell(value: Value) -> str:
    if isinstance(value, np.generic):  # NumPy would write its own truth values with capitals
        value = value.item()
    if isinstance(value, str):
        text = guarded(value)
        quoted = "," in text or '"' in text or "\n" in text or "\r" in text
        return '"' + text.replace('"', '""') + '"' if quoted else text
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)
