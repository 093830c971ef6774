"""Rows under a header: CSV and TSV with any usual separator, and the rows of a worksheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from trackrecord.corpus.cleaning.values import split_outside, year_in
from trackrecord.corpus.fields import DECISION_FIELDS, find_columns
from trackrecord.corpus.formats.sheet import (
    MAX_CELL_CHARACTERS,
    NotPapersError,
    Record,
    RecordSheet,
    UnreadableError,
)
from trackrecord.corpus.records import COMMUNITY_FIELDS, Value

Row = tuple[int, list[str]]
"""A line number and its cells."""

SPLIT_WRONGLY = "a quote or separator is out of place"

SEPARATORS = {",": "CSV", "\t": "TSV", ";": "CSV with semicolons", "|": "CSV with bars"}
HEADER_WITHIN = 30
_CELL_LINES = 50  # lines searched for the end of a cell whose quotes pair up
_SPILLED_ROWS = 1000  # rows after a broken cell that may be the rest of it: a very long review
_COMMENT = re.compile(r"(?:#+|%+|//+) +\w|//\w|<!--")
_EXTRA_COLUMN = "(no heading)"
_PROSE = re.compile(r"(?!in press|to appear|not? )[^\W\d]+ \D+", re.I)
_DECISION_CODE = re.compile(r"[\w ]{0,20}(?:decision|outcome|status|result)[\w ]{0,10}", re.I)
_FORMULA_STARTS = ("=", "+", "-", "@")


class _MisquotedRow(list[str]):
    """The cells of a line with a quote out of place. Its last cell may go on below."""


class _UnclosedRow(_MisquotedRow):
    """The cells of a row whose quotes do not pair up, as far as they can be told."""


def find_separator(head: str, chosen: Mapping[str, str]) -> str:
    """The separator under which one of the first rows looks most like a header."""
    top = list(islice(filter(str.strip, head.split("\n")), 2 * HEADER_WITHIN))

    def fit(separator: str) -> tuple[int, int, int]:
        rows = [cells for _, cells in islice(split_rows(top, separator), HEADER_WITHIN)]
        fields = max((fields_named(cells, chosen) for cells in rows), default=0)
        untitled = (len(cells) for cells in rows if not fields and _heads_decisions(cells, chosen))
        return fields, next(untitled, 0), len(rows[0]) if rows else 0

    return max(SEPARATORS, key=fit)


def read_delimited(text: str, separator: str, chosen: Mapping[str, str]) -> RecordSheet:
    rows = split_rows(text.split("\n"), separator)
    return read_rows(SEPARATORS[separator], rows, chosen, delimited=True)


def split_rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """The rows that are not empty. A stray quote affects only its own line."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    start = 0
    while start < len(lines):
        offset = start
        rest = (lines[index] + "\n" for index in range(offset, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    yield start + 1, cells
                start = offset + reader.line_num
        except csv.Error as error:
            if "field limit" in str(error):
                raise UnreadableError(
                    f"a cell is longer than the limit of {MAX_CELL_CHARACTERS:,} characters. "
                    "Shorten it, or close its quote.",
                    start + 1,
                ) from None
            end, mended = _split_misquoted(lines, start, separator, offset + reader.line_num)
            yield start + 1, mended
            start = end


def _split_misquoted(lines: Sequence[str], start: int, separator: str, failed: int) -> Row:
    """Where a row with misplaced quotes ends, and its cells. The csv module stopped at `failed`."""
    if separator == "\t":  # most tab-separated files quote nothing
        cells = [_unquoted(cell.strip()) for cell in lines[start].split("\t")]
        return start + 1, _MisquotedRow(cells)
    # The row ends at the first line where its quotes pair up, if each cell of several lines is
    # then in quotes. Spaces after a closing quote, and quotes that were not doubled, do no harm.
    quotes = 0
    for end in range(start, min(max(start + _CELL_LINES, failed), len(lines))):
        quotes += lines[end].count('"')
        if quotes % 2 == 0:
            row = "\n".join(lines[start : end + 1])
            raw = [cell.strip() for cell in split_outside(row, separator, '"', "")]
            if all(cell[0] == cell[-1] == '"' for cell in raw if "\n" in cell):
                cells = list(map(_unquoted, raw))
                return end + 1, _MisquotedRow(cells) if end == start else cells
            break
    return start + 1, _UnclosedRow(cell.strip(' "') for cell in lines[start].split(separator))


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        return cell[1:-1].replace('""', '"').replace('\\"', '"')
    return cell


def read_rows(
    format_: str, rows: Iterable[Row], chosen: Mapping[str, str], *, delimited: bool = False
) -> RecordSheet:
    """Find the header among the first rows, and make a record of each row below it.

    `delimited` says that the rows were split from text, and so may have been split wrongly.
    """
    rows = iter(rows)
    top = list(islice(rows, HEADER_WITHIN))
    scores = [fields_named(cells, chosen) for _, cells in top]
    if not any(scores):
        scores = [int(_heads_decisions(cells, chosen)) for _, cells in top]
    if not any(scores):
        widest: list[str] = max((cells for _, cells in top[:5]), key=len, default=[])
        raise no_title_column(widest)
    at = scores.index(max(scores))
    header, body = _distinct(top[at][1]), [*top[at + 1 :], *rows]
    pieces, shifted = _split_wrongly(header, body, chosen) if delimited else (set(), set())
    records, overlong = [], []
    for line, cells in body:
        values: dict[str, Value] = dict(zip(header, map(without_guard, cells), strict=False))
        fault = SPLIT_WRONGLY if line in pieces or line in shifted else ""
        fault = "a quote is opened and not closed" if isinstance(cells, _UnclosedRow) else fault
        if all(a.strip() == b.strip() for a, b in zip(cells, header, strict=False)):
            values, fault = {}, "the header again"
        elif delimited and _COMMENT.match(cells[0]):
            values, fault = {}, "commented out"
        elif line in pieces:
            values = {}
        elif extra := [cell for cell in cells[len(header) :] if cell.strip()]:
            values[_EXTRA_COLUMN] = extra
            overlong += [] if fault else [line]
        records.append(Record(line, values, fault))
    notes: tuple[str, ...] = ()
    if overlong:
        notes = (
            f"{len(overlong):,} of its rows, the first on line {overlong[0]}, are longer than the "
            "header. If a cell holds the separator, put it in quotes.",
        )
    beyond = (_EXTRA_COLUMN,) if any(_EXTRA_COLUMN in record.values for record in records) else ()
    return RecordSheet(format_, records, (*header, *beyond), notes=notes)


def _heads_decisions(cells: list[str], chosen: Mapping[str, str]) -> bool:
    """Whether this row could head a table without titles, such as one of decisions by number."""
    found = find_columns([cell for cell in cells[:2000] if len(cell) < 40], None, chosen)
    decides = "decision" in found or any(_DECISION_CODE.fullmatch(cell) for cell in cells[:2000])
    return "number" in found or "id" in found or ((decides or "doi" in found) and len(cells) > 1)


def _split_wrongly(
    header: list[str], body: list[Row], chosen: Mapping[str, str]
) -> tuple[set[int], set[int]]:
    """The lines that are pieces of another row's cell, and those whose cells may have shifted.

    Either could put private text, such as a line of a review, in the place of a title or abstract.
    """
    columns = find_columns(header, None, chosen)
    where = {field: header.index(names[0]) for field, names in columns.items()}
    public = columns.keys() - DECISION_FIELDS - {*COMMUNITY_FIELDS}  # may hold home addresses
    fields = {name for field in public for name in columns[field]}
    private = [at for at, name in enumerate(header) if name not in fields]
    last_text = max(where.get("title", 0), where.get("abstract", 0))
    shift_may_leak = bool(private) and (
        private[0] < last_text or not DECISION_FIELDS.isdisjoint(columns)
    )
    widths = Counter(len(cells) for _, cells in body)

    def cell(cells: list[str], field: str) -> str:
        return cells[where[field]].strip() if where.get(field, len(cells)) < len(cells) else ""

    pieces, shifted = set(), set()
    opened = None  # the index of a row whose last cell may go on in the rows below
    for at, (line, cells) in enumerate(body):
        year = cell(cells, "year")
        is_record = bool(year_in(year)) or (cell(cells, "number") or cell(cells, "id")).isdecimal()
        opened = None if opened is None or at > opened + _SPILLED_ROWS else opened
        in_doubt = bool(private) or opened is not None
        is_odd_width = widths[len(cells)] < max(2, len(body) / 2)
        if opened is not None and any(map(_closes, cells)):
            pieces.update(number for number, _ in body[opened + 1 : at + 1])
            if len(body[opened][1]) < len(header):
                shifted.add(body[opened][0])
            opened = None
        elif isinstance(cells, _UnclosedRow):
            shifted.add(line)
        elif in_doubt and not is_record and (len(cells) < len(header) or _PROSE.fullmatch(year)):
            pieces.add(line)
        elif shift_may_leak and any(cells[len(header) :]) and is_odd_width:
            shifted.add(line)
        goes_on = isinstance(cells, _MisquotedRow) and cells[-1][:1] == '"'
        may_open = line not in pieces and (opened is None or is_record)
        if may_open and (goes_on or isinstance(cells, _UnclosedRow)):
            opened = at
    return pieces, shifted


def _closes(cell: str) -> bool:
    return cell.rstrip().endswith('"') and cell.count('"') % 2 == 1


class NoTitleColumnError(NotPapersError):
    """Its message quotes the first row, which may be private."""


def no_title_column(columns: Iterable[str]) -> NotPapersError:
    names = [" ".join(name.split())[:40] for name in columns if name.strip()]
    found = ", ".join(names[:40]) + (", …" if len(names) > 40 else "") or "none"
    return NoTitleColumnError(
        f"it has no title column. Columns found: {found}. Needed: title and year, and if possible "
        'abstract, authors and venue. If it does list papers, add --set columns.title="NAME", or '
        "the same under [columns] in report.toml."
    )


def fields_named(cells: list[str], chosen: Mapping[str, str]) -> int:
    """How many fields a row names, if the title is among them."""
    found = find_columns([cell for cell in cells[:2000] if len(cell) < 200], None, chosen)
    return len(found) if "title" in found else 0


def _distinct(header: list[str]) -> list[str]:
    """A repeated heading gets trailing spaces, so it is another column of the same field."""
    seen: dict[str, int] = {}
    names = []
    for name in map(str.strip, header):
        names.append(name + " " * seen.get(name, 0))
        seen[name] = min(seen.get(name, 0) + 1, 9)
    return names


def guarded(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula."""
    return f"'{cell}" if cell.lstrip("'").startswith(_FORMULA_STARTS) else cell


def without_guard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell.lstrip("'").startswith(_FORMULA_STARTS) else cell
