"""Which columns of a sheet are read as which fields, and what is doubtful about them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse

from trackrecord.corpus.cleaning.authors import clean_authors, lists_surnames_first
from trackrecord.corpus.cleaning.markup import is_placeholder
from trackrecord.corpus.cleaning.values import count_in, is_missing
from trackrecord.corpus.fields import DECISION_FIELDS, FieldColumns, find_columns, folded
from trackrecord.corpus.formats.sheet import RecordSheet
from trackrecord.corpus.formats.tables import no_title_column
from trackrecord.corpus.privacy import reviews
from trackrecord.corpus.privacy.statements import Statements, find_statements, refuse_by_name
from trackrecord.corpus.records import COMMUNITY_FIELDS
from trackrecord.corpus.sources import Source
from trackrecord.errors import InputError

_NUMBERED_AUTHOR = re.compile(
    r"(?:(?:co)?author)?(\d{1,2})(first|given|middle|last|family|sur|full)?(?:name)?"
)
_NUMBERED_DETAILS = {
    field: re.compile(rf"(?:(?:co)?author)?(?:\d\d?(?:{names})|(?:{names})\d\d?)")
    for field, names in (
        ("affiliations", "affiliation|institution|organi[sz]ation"),
        ("countries", "country|countryregion"),
    )
}
_OF_A_PERSON = re.compile(r"name|mail|role")
SIDE_TABLE = "it has no titles, and adds affiliations, citations or links to papers by their ids."
REVIEWS = (
    "it seems to list reviews, which are never published. Only its decisions are read. "
    "Papers need a table of their own."
)


@dataclass(frozen=True, eq=False)
class SheetLayout:
    """How one sheet of a source is read."""

    source: Source
    sheet: RecordSheet
    columns: FieldColumns
    statements: Statements
    no_papers: str = ""  # why only its decisions or affiliations are read, if that is so
    doubtful: Collection[str] = ()  # columns left out, since a reviewer may have written them

    @cached_property
    def latex(self) -> bool:
        return self.sheet.format == "BibTeX"

    @cached_property
    def surname_first(self) -> bool:
        return lists_surnames_first(self.sheet.distinct(*self.columns.get("authors", ())[:1]))

    @property
    def lists_submissions(self) -> bool:
        numbered = {"submitted", "deleted", "number"} & self.columns.keys()
        return bool(numbered) or "submission" in self.source.path.name.lower()


def columns_in(source: Source, sheet: RecordSheet) -> FieldColumns:
    """Each field's columns, best first, including those that a reviewer may have filled."""
    columns = find_columns(sheet.columns, sheet.names, source.columns)
    counts = tuple(each for each in sheet.columns if folded(each) in ("count", "counts"))
    if counts and columns.keys() == {"doi"} and "citations" not in source.columns:
        columns["citations"] = counts  # beside a DOI alone, it can count nothing else
    if sheet.is_bibliography and "decision" not in source.columns:
        # In a bibliography, a status may be "in press" or "read" and need not be a decision.
        columns["decision"] = tuple(
            each for each in columns.get("decision", ()) if folded(each) != "status"
        )
    if sheet.names is None and "authors" not in (*columns, *source.columns):
        columns |= _numbered_authors(sheet)
    if "co_authors" in columns and source.columns.get("authors") != "":
        columns |= _with_co_authors(sheet, columns)
    columns |= _community_columns(source, sheet, columns)
    if "track" in columns:
        columns["track"] = varying_first(sheet, columns["track"])
    return columns


def layout_of(source: Source, sheet: RecordSheet, file: Sequence[RecordSheet]) -> SheetLayout:
    """`file` has all the sheets of the source."""
    columns, doubtful = reviews.without_reviewers_text(source, sheet, columns_in(source, sheet))
    titled = "title" in columns or sheet.names is not None
    keyed = {"id", "number", "key", "doi"} & columns.keys()
    if not (titled or keyed or "decision" in columns):
        raise no_title_column(sheet.columns)
    of_reviews = reviews.lists_reviews(sheet, source.path.stem, columns)
    statements = find_statements(source, sheet, columns, file, of_reviews=of_reviews)
    if not statements.decisions and "decision" not in source.columns:
        refuse_by_name(source)
    if statements.decisions:
        columns["decision"] = statements.decisions
    no_papers = ""
    if of_reviews:
        no_papers = REVIEWS
    elif not titled and not sheet.hidden and _is_side_table(sheet, columns):
        no_papers = SIDE_TABLE
    elif not titled:
        error = no_title_column(sheet.columns)
        if DECISION_FIELDS.isdisjoint(columns) and not statements.names:
            raise error
        if not keyed:  # to pass it over might publish what it refuses
            raise InputError(f"{source.path} gives decisions, but {error}")
        no_papers = f"only its decisions are read, since {error}"
    elif sheet.hidden:
        no_papers = "it is hidden. Only its decisions are read."
    return SheetLayout(source, sheet, columns, statements, no_papers, doubtful)


def varying_first(sheet: RecordSheet, columns: Sequence[str]) -> tuple[str, ...]:
    """CMT gives every paper of a one-track conference that track, beside its subject area."""
    return tuple(sorted(columns, key=lambda column: len(sheet.distinct(column)) < 2))


def _numbered_authors(sheet: RecordSheet) -> FieldColumns:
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
        record.values[name] = [" ".join(filterfalse(is_missing, parts)) for parts in cells]
    return {"authors": (name,)}


def _with_co_authors(sheet: RecordSheet, columns: FieldColumns) -> FieldColumns:
    """Join the main authors and their co-authors into one column, and likewise their details."""
    main, others = columns.get("authors", ()), columns["co_authors"]
    name = f"{main[0] if main else 'authors'} with {others[0]}"
    for values in (record.values for record in sheet.records):
        parts = [*[column for column in main if values.get(column)][:1], *others]
        values[name] = [each for part in parts for each in clean_authors(values.get(part, ""))]
        for field in ("affiliations", "countries"):
            details = [each for part in parts for each in values.get(f"{part}.{field}", ())]
            if details:
                values[f"{name}.{field}"] = details
    return {"authors": (name, *main)}


def _community_columns(source: Source, sheet: RecordSheet, columns: FieldColumns) -> FieldColumns:
    """The columns of affiliations, countries and author ids, nested or numbered ones included."""
    found = {}
    for field in (each for each in COMMUNITY_FIELDS if each not in source.columns):
        own = columns.get(field, ())
        if not sheet.is_bibliography and reviews.names_reviewers(sheet):  # it may be the reviewer's
            own = tuple(each for each in own if "author" in folded(each))
        inner = (f"{each}.{field}" for each in columns.get("authors", ()))
        filled = (each for each in inner if any(each in record.values for record in sheet.records))
        found[field] = tuple(dict.fromkeys((*own, *filled)))
        pattern = None if found[field] else _NUMBERED_DETAILS.get(field)
        if pattern and (group := [c for c in sheet.columns if pattern.fullmatch(folded(c))]):
            found[field] = (name := f"{group[0]} to {group[-1]}",)
            for record in sheet.records:
                record.values[name] = [str(record.values.get(column, "")) for column in group]
    return found


def _is_side_table(sheet: RecordSheet, columns: FieldColumns) -> bool:
    """Whether it adds to papers by their ids. In a list of people, a bare "id" is a person's."""
    key = next((columns[field][0] for field in ("doi", "id", "number") if field in columns), "")
    of_people = any(_OF_A_PERSON.search(folded(column)) for column in sheet.columns)
    keyed = re.search("paper|subm|doi", folded(key)) if of_people else key
    adds = {"affiliations", "countries"}
    if not {"abstract", "authors"} & columns.keys():  # or it lists papers, under an unknown heading
        adds |= {"citations", "award", "url"}
    return bool(keyed) and not adds.isdisjoint(columns)


def notes_on(layout: SheetLayout) -> Iterator[str]:
    """Warnings about a sheet as a whole."""
    if layout.no_papers == SIDE_TABLE:
        yield from _unread_counts(layout)
        return
    yield from (*layout.sheet.notes, *_unread_counts(layout))
    if layout.doubtful:
        yield (
            f"{', '.join(sorted(layout.doubtful))} is not read, since the table holds reviews too. "
            'If the authors wrote it, head it "Abstract".'
        )
    decided = "decision" in (*layout.columns, *layout.source.columns) or layout.statements.names
    if layout.lists_submissions and not decided:
        yield (
            "it seems to list submissions, but gives no decisions. Unless another file gives them, "
            "all count as accepted. If some were not, export the decisions too."
        )


def _unread_counts(layout: SheetLayout) -> Iterator[str]:
    sheet = layout.sheet
    for column in layout.columns.get("citations", ()):
        cells = ((record.line, str(record.values.get(column, ""))) for record in sheet.records)
        unread = [(line, text) for line, text in cells if _is_unread_count(text)]
        if unread:
            yield (
                f"{column} is not a count in {len(unread):,} of its records, such as "
                f"{unread[0][1][:30]!r} on line {unread[0][0]}, and is left out there."
            )


def _is_unread_count(text: str) -> bool:
    return count_in(text) is None and not is_placeholder(text)
