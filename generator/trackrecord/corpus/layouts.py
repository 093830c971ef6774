"""Which columns of a sheet are read as which fields, and what is doubtful about them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from trackrecord.corpus.cleaning.decisions import implied_by_name
from trackrecord.corpus.cleaning.markup import is_placeholder
from trackrecord.corpus.cleaning.values import count_in
from trackrecord.corpus.fields import find_columns, folded
from trackrecord.corpus.formats.sheet import NotPapersError, Sheet
from trackrecord.corpus.formats.tables import no_title_column
from trackrecord.corpus.sources import Source
from trackrecord.errors import InputError

_REFUSAL = re.compile(
    r"\s*(?:(?:desk|weak|strong|early|auto)[ _-]?)?"
    r"(?:reject(?:ed)?|withdrawn?|declined|deleted|not[ _-]accepted)"
    r"(?:\s*[(:/–-][^.]{0,40}| (?:after|by|without|in) [^.]{0,30})?\s*",
    re.I,
)
_REVIEWING = frozenset({"reviewer", "reviewername", "revieweremail", "reviewid", "overallmerit"})
_NUMBERED_AUTHOR = re.compile(
    r"(?:(?:co)?author)?(\d{1,2})(first|given|middle|last|family|sur|full)?(?:name)?"
)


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
    if _lists_reviews(sheet) and not {"authors", "decision"} & {*columns, *source.columns}:
        raise NotPapersError(
            "it seems to list reviews, which are never published. If it lists papers, "
            "remove the reviewers' columns, or add the authors or decisions."
        )
    if sheet.names is None and "decision" not in (*columns, *source.columns):
        _refuse_unnamed_decisions(source, sheet, columns)
    if "decision" not in (*columns, *source.columns):
        _refuse_a_file_of_refusals(source)
    if sheet.names is None and "authors" not in (*columns, *source.columns):
        columns |= _gathered_authors(sheet)
    if len(tracks := columns.get("track", ())) > 1:
        # CMT gives every paper of a one-track conference that track, beside its subject area.
        columns["track"] = tuple(sorted(tracks, key=lambda column: not _varies(sheet, column)))
    return Layout(source, columns, latex=sheet.format == "BibTeX")


def _lists_reviews(sheet: Sheet) -> bool:
    return sheet.names is None and not _REVIEWING.isdisjoint(map(folded, sheet.columns))


def _varies(sheet: Sheet, column: str) -> bool:
    return len({str(record.values.get(column, "")).strip() for record in sheet.records} - {""}) > 1


def _gathered_authors(sheet: Sheet) -> dict[str, tuple[str, ...]]:
    """Join `Author 1`, `Author 2`, or `1: First Name`, `1: Last Name`, into a column of lists."""
    people: dict[int, list[tuple[bool, str]]] = {}
    for column in sheet.columns:
        found = _NUMBERED_AUTHOR.fullmatch(folded(column))
        if found and (found[2] or "author" in found[0]):
            is_surname = found[2] in ("last", "family", "sur")
            people.setdefault(int(found[1]), []).append((is_surname, column))
    if not people:
        return {}
    groups = [[column for _, column in sorted(people[number])] for number in sorted(people)]
    name = f"{groups[0][0]} to {groups[-1][-1]}"
    for record in sheet.records:
        cells = ([str(record.values.get(column, "")) for column in group] for group in groups)
        record.values[name] = [" ".join(parts) for parts in cells]
    return {"authors": (name,)}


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
    decided = "decision" in (*layout.columns, *layout.source.columns)
    if lists_submissions and not decided and not all(each.standing for each in sheet.records):
        yield (
            "it seems to list submissions, but gives no decisions, so all count as accepted. "
            "If some were not, export the decisions too, or name their column: "
            'columns.decision="NAME".'
        )


def _is_unread_count(text: str) -> bool:
    return count_in(text) is None and not is_placeholder(text)


def _refuse_a_file_of_refusals(source: Source) -> None:
    """A name is too little to skip papers by, and too much to publish them in spite of."""
    folder = source.path.parent.name
    meaning = implied_by_name(source.path.name) or (folder.isalpha() and implied_by_name(folder))
    if meaning:
        raise InputError(
            f"{source.path} gives no decisions, and its name says that its papers were {meaning}. "
            "Move it out of the papers, or rename it if they were accepted."
        )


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
