"""Reading a small table that holds no papers: a committee, or its conflicts."""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from trackrecord.corpus.fields import folded
from trackrecord.corpus.formats.sheet import NotPapersError, UnreadableError
from trackrecord.corpus.formats.tables import (
    HEADER_WITHIN,
    SEPARATORS,
    Row,
    split_rows,
    without_guard,
)
from trackrecord.corpus.formats.trees import read_json
from trackrecord.corpus.formats.workbook import OLD_OFFICE, ZIP, worksheets_in
from trackrecord.errors import InputError
from trackrecord.textfile import decode, read_bytes, without_fence

Headings = Mapping[str, Collection[str]]
"""For each field, the folded headings that mean it."""

_COMMENT = re.compile(r"#+(?: +\w|$)")


@dataclass(frozen=True)
class ListedRows:
    """`fields` gives each field's place in a row. It is empty where there is no header."""

    rows: list[Row]
    fields: dict[str, int]
    width: int = 0
    separator: str = ","

    def named(self, cells: Sequence[str]) -> dict[str, str]:
        return {
            name: cells[at] for name, at in self.fields.items() if at < len(cells) and cells[at]
        }


def fields_in(header: Sequence[str], headings: Headings) -> dict[str, int]:
    places = {folded(cell): at for at, cell in reversed(list(enumerate(header))) if len(cell) < 60}
    found = {
        field: [places[name] for name in names if name in places]
        for field, names in headings.items()
    }
    return {field: own[0] for field, own in found.items() if own}


def read_table(
    path: Path, headings: Headings, enough: Callable[[Collection[str]], bool], encoding: str
) -> ListedRows:
    """CSV, a workbook or JSON. A header is a row that names `enough` fields."""
    try:
        data = read_bytes(path)
        if data.startswith((ZIP, OLD_OFFICE)):
            readings = [(rows, ",") for _, shown, rows in worksheets_in(data) if shown and rows]
        else:
            readings = _readings(without_fence(decode(data, path, encoding)))
    except UnreadableError as error:
        place = f"{path}, line {error.line}" if error.line else path
        raise InputError(f"{place}: {error}") from None
    except NotPapersError as error:
        raise InputError(f"{path}: {error}") from None
    tables = [_table(rows, separator, headings, enough) for rows, separator in readings]
    return max(tables, key=lambda each: len(each.fields), default=ListedRows([], {}))


def _readings(text: str) -> list[tuple[list[Row], str]]:
    """The rows under each separator that it may have, the likeliest first."""
    if "\0" in text:
        raise NotPapersError("it is not text. Give a CSV file, a workbook or a plain list.")
    if re.match(r'\s*\[\s*"', text):
        try:
            return [([(1, [str(each)]) for each in json.loads(text)], ",")]
        except (ValueError, RecursionError):
            raise UnreadableError("it is not valid JSON. Mend it, or export it again.") from None
    if re.match(r'\s*(?:\{\s*"|\[\s*\{)', text):
        sheet = read_json(text)
        rows = [
            (record.line, [_text(record.values.get(column, "")) for column in sheet.columns])
            for record in sheet.records
        ]
        return [([(0, list(sheet.columns)), *rows], ",")]
    lines = ["" if _COMMENT.match(line) else line for line in text.split("\n")]
    top = "\n".join(lines[:HEADER_WITHIN])
    used = sorted(filter(top.count, SEPARATORS), key=lambda each: (each != "\t", -top.count(each)))
    return [(list(split_rows(lines, each)), each) for each in used or ","]


def _text(value: str | list[str]) -> str:
    return value if isinstance(value, str) else "; ".join(value)


def _table(
    rows: list[Row], separator: str, headings: Headings, enough: Callable[[Collection[str]], bool]
) -> ListedRows:
    rows = [(line, [" ".join(without_guard(c).split()) for c in cells]) for line, cells in rows]
    found = [fields_in(cells, headings) for _, cells in rows[:HEADER_WITHIN]]
    if not (headers := [at for at, fields in enumerate(found) if enough(fields)]):
        return ListedRows(rows, {}, separator=separator)
    at = max(headers, key=lambda each: len(found[each]))
    body = [row for row in rows[at + 1 :] if row[1] != rows[at][1]]
    return ListedRows(body, found[at], len(rows[at][1]), separator)
