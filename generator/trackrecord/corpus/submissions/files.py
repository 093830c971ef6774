"""The rows of the files in submissions/. They need a decision, and no title."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from trackrecord.corpus.cleaning.decisions import (
    REFUSALS,
    Decision,
    implied_by_name,
    strictest,
    words_in_name,
    words_of,
)
from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.fields import FieldColumns, find_columns
from trackrecord.corpus.formats.detect import read_file
from trackrecord.corpus.formats.openreview import REPLY
from trackrecord.corpus.formats.sheet import NotPapersError, RecordSheet
from trackrecord.corpus.formats.tables import NoTitleColumnError
from trackrecord.corpus.formats.workbook import OLD_OFFICE, ZIP, worksheets_in
from trackrecord.corpus.layouts import SheetLayout, varying_first
from trackrecord.corpus.privacy.reviews import lists_reviews, without_reviewers_text
from trackrecord.corpus.privacy.statements import find_statements
from trackrecord.corpus.sources import Source
from trackrecord.corpus.submissions.proceedings import names_of
from trackrecord.corpus.submissions.strays import file_may_decide, table_may_decide, text_may_decide
from trackrecord.errors import InputError
from trackrecord.prose import some
from trackrecord.textfile import read_bytes

# An export made for a committee has headings of its own, so these are looser than for papers.
_HEADINGS = {
    "track": re.compile(r"track|\barea|committee"),
    "decision": re.compile(r"decision|outcome|verdict|status|^result"),
    "number": re.compile(r"^(?:\w+ ){0,2}(?:\w*sub|paper)?(?:id|no|nr|number)$"),
    "keywords": re.compile(r"key ?words?|^topics?$"),
}
_NOT_THESE = re.compile(r"second|chair|member|review|author|date|time|reason|comment|previous")
_CODES: dict[str, Decision] = {
    **dict.fromkeys(("a", "acc"), "accepted"),
    **dict.fromkeys(("r", "rej", "dr"), "rejected"),
    "w": "withdrawn",
}
_REMEDY = (
    'Give it as a table with the headings "Decision" and "Title" or "ID", or name those with '
    "columns.decision under [[sources]] in report.toml. If it holds no decisions, move it out of "
    "submissions/."
)
_NO_DECISIONS = "it holds no decisions."


def read_exports(
    sources: Sequence[Source], titles: Collection[str]
) -> tuple[list[SheetLayout], list[tuple[Path, str]]]:
    """The sheets of submissions, and what was passed over. `titles` are the papers', comparable.

    Stops at whatever may hold decisions and cannot be read, since it might refuse a paper.
    """
    exports: list[SheetLayout] = []
    passed_over = []
    for source in sources:
        path, chosen = source.path, {field: name for field, name in source.columns.items() if name}
        try:
            sheets = read_file(path, chosen, source.encoding)
        except NotPapersError as error:
            if file_may_decide(source, titles, is_table=isinstance(error, NoTitleColumnError)):
                raise InputError(
                    f"{path} may hold decisions, but has no column of them to read. {_REMEDY}"
                ) from None
            passed_over.append((path, _NO_DECISIONS))
            continue
        unused = []
        for sheet in sheets:
            if layout := _export(replace(source, columns=chosen), sheet, sheets, titles):
                exports.append(layout)
            else:
                unused.append(sheet.part)
        for part in unused + _other_sheets(path, sheets, titles):
            passed_over.append((path, f"its sheet {part}: " * bool(part) + _NO_DECISIONS))
    return exports, passed_over


def _other_sheets(path: Path, read: Sequence[RecordSheet], titles: Collection[str]) -> list[str]:
    """The names of the worksheets in which no heading was found."""
    if not (read and read[0].notes and (data := read_bytes(path)).startswith((ZIP, OLD_OFFICE))):
        return []
    names = []
    for name, _, rows in worksheets_in(data):
        if rows and name not in {sheet.part for sheet in read}:
            if text_may_decide(name, [" ".join(row) for _, row in rows], titles, legend=True):
                raise InputError(f"{path}: its sheet {name} may hold decisions. {_REMEDY}")
            names.append(name)
    return names


def _export(
    source: Source, sheet: RecordSheet, file: Sequence[RecordSheet], titles: Collection[str]
) -> SheetLayout | None:
    """None for a sheet that plainly holds no decisions."""
    columns, name = _columns(source, sheet, titles), source.path.stem
    of_reviews = "decision" in columns or lists_reviews(sheet, name, columns)
    where = find_statements(source, sheet, columns, file, of_reviews=of_reviews)
    named = strictest(implied_by_name(each.stem) for each in names_of(source.path))
    if not (where.decisions or where.names or named or columns.keys() & REFUSALS):
        if not (where.remarks or table_may_decide(sheet, name, columns)):
            return None
        names = [" ".join(each.split())[:40] for each in sheet.columns if each.strip()]
        raise InputError(
            f"{source.path}: {f'its sheet {sheet.part}' if sheet.part else 'it'} has no decision "
            f"column. Columns found: {some(names, 40)}. {_REMEDY}"
        )
    for record in sheet.records:
        if record.fault and record.fault not in ("the header again", "commented out", REPLY):
            raise InputError(
                f"{source.path}, line {record.line}: {record.fault}, so its decision cannot be "
                "read. Mend that line, or export the file again."
            )
    is_coded = set(map(words_of, sheet.distinct(*where.decisions))) <= _CODES.keys()
    where = replace(where, codes=_CODES if is_coded else {}, default=named)
    return SheetLayout(source, sheet, columns, where)


def _columns(source: Source, sheet: RecordSheet, titles: Collection[str]) -> FieldColumns:
    columns = find_columns(sheet.columns, sheet.names, source.columns)
    used = {column for each in columns.values() for column in each}
    free = {column: words_in_name(column[:60]) for column in sheet.columns if column not in used}
    for field, pattern in _HEADINGS.items():
        fitting = [c for c in free if pattern.search(free[c]) and not _NOT_THESE.search(free[c])]
        if field == "track" and "track" not in source.columns:
            columns[field] = varying_first(sheet, (*columns.get(field, ()), *fitting))[:1]
        else:
            columns.setdefault(field, tuple(fitting[:1]))
    if "title" not in columns:  # under whatever heading, the papers' titles are titles
        columns["title"] = tuple(
            column
            for column in sheet.columns
            if not any(column in each for each in columns.values())
            and any(comparable(cell) in titles for cell in sheet.distinct(column))
        )
    return without_reviewers_text(source, sheet, columns)[0]
