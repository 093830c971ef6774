"""Rows of values under named columns: the numbers behind a chart, or a published table."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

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
        stream = io.StringIO()
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(column.name for column in self.columns)
        writer.writerows(map(_cell, row) for row in self.rows)
        return stream.getvalue()


def _cell(value: Value) -> Value:
    if isinstance(value, str):
        return guarded(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    return f"{value:.10g}" if isinstance(value, float) else value
