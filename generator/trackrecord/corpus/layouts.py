"""Which columns of a sheet are read as which fields, and what is doubtful about them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from trackrecord.corpus.cleaning.markup import is_placeholder
from trackrecord.corpus.cleaning.values import count_in
from trackrecord.corpus.fields import find_columns
from trackrecord.corpus.formats.sheet import Sheet
from trackrecord.corpus.formats.tables import no_title_column
from trackrecord.corpus.sources import Source
from trackrecord.errors import InputError

_REFUSAL = re.compile(r"\s*(?:(?:desk|weak|strong)[ _-]?)?(?:reject(?:ed)?|withdrawn)\s*", re.I)


@dataclass(frozen=True)
class Layout:
    """How one sheet of a source is read. `latex` says that its text is known to be LaTeX."""

    source: Source
    columns: dict[str, tuple[str, ...]]
    latex: bool


def layout_of(source: Source, sheet: Sheet) -> Layout:
    columns = find_columns(sheet.columns, sheet.names, source.columns)
    if "title" not in columns and sheet.names is None:
        raise no_title_column(sheet.columns)
    if sheet.names is None and "decision" not in (*columns, *source.columns):
        _refuse_unnamed_decisions(source, sheet, columns)
    return Layout(source, columns, latex=sheet.format == "BibTeX")


def notes_on(sheet: Sheet, layout: Layout) -> Iterator[str]:
    """Warnings about a sheet as a whole."""
    yield from sheet.notes
    for column in layout.columns.get("citations", ()):
        cells = ((record.line, str(record.values.get(column, ""))) for record in sheet.records)
        unread = [(line, text) for line, text in cells if _is_unread_count(text)]
        if unread:
            yield (
                f"{column} is not a count in {len(unread):,} of its records, such as "
                f"{unread[0][1][:30]!r} on line {unread[0][0]}, and is left out there."
            )
    lists_submissions = {"submitted", "deleted", "number"} & layout.columns.keys()
    if lists_submissions and "decision" not in (*layout.columns, *layout.source.columns):
        yield (
            "it seems to list submissions, but gives no decisions, so all count as accepted. "
            "If some were not, export the decisions too, or name their column: "
            'columns.decision="NAME".'
        )


def _is_unread_count(text: str) -> bool:
    return count_in(text) is None and not is_placeholder(text)


def _refuse_unnamed_decisions(
    source: Source, sheet: Sheet, columns: dict[str, tuple[str, ...]]
) -> None:
    """Decisions under a heading that is not known would otherwise publish what was rejected."""
    used = {column for names in columns.values() for column in names}
    used -= {*columns.get("track", ()), *columns.get("kind", ())}
    for record in sheet.records:
        for column, value in record.values.items():
            if column not in used and isinstance(value, str) and _REFUSAL.fullmatch(value):
                raise InputError(
                    f'{source.path}, line {record.line}: the column "{column}" says '
                    f'"{value.strip()}". If it holds the decisions, add '
                    f'--set columns.decision="{column}", or the same under [columns] in '
                    'report.toml. If it does not, set that to "".'
                )
