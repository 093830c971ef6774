"""Rows under a header: CSV and TSV with any usual separator, and the rows of a worksheet."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from trackrecord.corpus.fields import find_columns, folded
from trackrecord.corpus.formats.sheet import (
    MAX_CELL_CHARACTERS,
    NotPapersError,
    Record,
    Sheet,
    UnreadableError,
    Value,
)

Row = tuple[int, list[str] | None]
"""A line number and its cells, or None where the quotes do not pair up."""

SEPARATORS = {",": "CSV", "\t": "TSV", ";": "CSV with semicolons", "|": "CSV with bars"}
HEADER_WITHIN = 30
_CELL_LINES = 50
_FORMULA_STARTS = ("=", "+", "-", "@")


def find_separator(head: str, chosen: Mapping[str, str]) -> str:
    """The separator under which one of the first rows looks most like a header."""
    top = list(islice(filter(str.strip, head.split("\n")), 2 * HEADER_WITHIN))

    def fit(separator: str) -> tuple[int, int]:
        rows = [cells for _, cells in islice(split_rows(top, separator), HEADER_WITHIN) if cells]
        fields = max((fields_named(cells, chosen) for cells in rows), default=0)
        return fields, len(rows[0]) if rows else 0

    return max(SEPARATORS, key=fit)


def read_delimited(text: str, separator: str, chosen: Mapping[str, str]) -> Sheet:
    return read_rows(SEPARATORS[separator], split_rows(text.split("\n"), separator), chosen)


def split_rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """The rows that are not empty. A stray quote costs its own line, never those after it."""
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
            if "field limit" in str(error) and len(lines[start]) > MAX_CELL_CHARACTERS:
                raise UnreadableError(
                    f"a cell is longer than the limit of {MAX_CELL_CHARACTERS:,} characters. "
                    "Shorten it.",
                    start + 1,
                ) from None
            end, mended = _loosely(lines, start, offset + reader.line_num, separator)
            yield start + 1, mended
            start = end


def _loosely(
    lines: Sequence[str], start: int, failed: int, separator: str
) -> tuple[int, list[str] | None]:
    """Where a row with misplaced quotes ends, and its cells if they can be told."""
    line = lines[start]
    if separator == "\t":  # most tab-separated files quote nothing
        return start + 1, [_unquoted(cell.strip()) for cell in line.split("\t")]
    if line.count('"') % 2 == 0:
        return start + 1, _split_outside_quotes(line, separator)
    row = "\n".join(lines[start:failed])
    cells = _split_outside_quotes(row, separator)
    # A quoted cell that spans lines is sound if only spaces follow its closing quote.
    if all('"' not in cell or _is_quoted(cell) for cell in _raw_cells(row, separator)):
        return failed, cells
    # So is one whose own quotes were not doubled, if they pair up and it ends in a quote.
    quotes = 0
    for end in range(start, min(start + _CELL_LINES, len(lines))):
        quotes += lines[end].count('"')
        if quotes % 2 == 0:
            raw = _raw_cells("\n".join(lines[start : end + 1]), separator)
            if all(cell[0] == cell[-1] == '"' for cell in raw if "\n" in cell):
                return end + 1, list(map(_unquoted, raw))
            break
    return start + 1, None


def _raw_cells(row: str, separator: str) -> list[str]:
    cells: list[list[str]] = []
    inside = False
    for piece in row.split(separator):
        if inside:
            cells[-1].append(piece)
        else:
            cells.append([piece])
        inside ^= piece.count('"') % 2 == 1
    return [separator.join(pieces).strip() for pieces in cells]


def _split_outside_quotes(row: str, separator: str) -> list[str]:
    return [_unquoted(cell) for cell in _raw_cells(row, separator)]


def _is_quoted(cell: str) -> bool:
    return len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        return cell[1:-1].replace('""', '"').replace('\\"', '"')
    return cell


def read_rows(format_: str, rows: Iterable[Row], chosen: Mapping[str, str]) -> Sheet:
    """Find the header among the first rows, and make a record of each row below it."""
    rows = iter(rows)
    top = list(islice(rows, HEADER_WITHIN))
    scores = [fields_named(cells or [], chosen) for _, cells in top]
    if not any(scores):
        widest: list[str] = max((cells or [] for _, cells in top[:5]), key=len, default=[])
        raise no_title_column(widest)
    at = scores.index(max(scores))
    header = _distinct(top[at][1] or [])
    records, overlong = [], []
    for source in (top[at + 1 :], rows):
        for line, cells in source:
            if cells is None:
                records.append(Record(line, {}, "a quote is opened and not closed"))
                continue
            values: dict[str, Value] = dict(zip(header, map(_without_guard, cells), strict=False))
            repeats = all(a.strip() == b.strip() for a, b in zip(cells, header, strict=False))
            records.append(Record(line, values, "the header again" if repeats else ""))
            if any(map(str.strip, cells[len(header) :])):
                overlong.append(line)
    notes: tuple[str, ...] = ()
    if overlong:
        notes = (
            f"{len(overlong):,} of its rows, the first on line {overlong[0]}, are longer than the "
            "header. If a cell holds the separator, put it in quotes.",
        )
    return Sheet(format_, records, tuple(header), notes=notes)


class NoTitleColumnError(NotPapersError):
    """Quotes the first row, whatever that holds."""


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
    """Trailing spaces keep a repeated name apart from the first, and still the same field."""
    seen: dict[str, int] = {}
    names = []
    for name in map(str.strip, header):
        names.append(name + " " * seen.get(name, 0) if folded(name) else name)
        seen[name] = min(seen.get(name, 0) + 1, 9)
    return names


def guarded(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula."""
    return f"'{cell}" if cell.lstrip("'").startswith(_FORMULA_STARTS) else cell


def _without_guard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell.lstrip("'").startswith(_FORMULA_STARTS) else cell
