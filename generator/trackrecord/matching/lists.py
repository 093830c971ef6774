"""Reading a table that holds no papers: a committee, authors, conflicts, bids or an assignment."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from trackrecord.corpus.cleaning.values import comparable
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
from trackrecord.corpus.formats.xml_files import tables_in_xml
from trackrecord.corpus.formats.yaml_lists import yaml_documents
from trackrecord.errors import InputError
from trackrecord.matching.records import Reviewer, Ties
from trackrecord.matching.tie_columns import EMAIL, ties_in
from trackrecord.textfile import decode, read_bytes, without_fence

Headings = Mapping[str, Collection[str]]
"""For each field, the folded headings that mean it, the likeliest first."""

Sheet = tuple[Path, str]
"""A file and the name of one of its sheets, or "" for all of it."""

PERSON = {
    "reviewer": ("reviewer", "reviewerid", "reviewers", "pcmember", "member", "user", "referee"),
    "name": ("name", "reviewername", "fullname", "names", "membername"),
    "first": ("first", "firstname", "givenname", "given", "reviewerfirstname"),
    "last": ("last", "lastname", "surname", "familyname", "family", "reviewerlastname"),
    "email": ("email", "revieweremail", "emailaddress", "mail"),
    "profile": ("openreview", "openreviewid", "profile", "profileid"),
}
SUBMISSION = (
    *("submission", "submissionid", "paper", "paperid", "pid", "submission#", "paper#"),
    *("submissionnumber", "papernumber", "submissionno", "paperno"),
)
ANY_PAPER = (*SUBMISSION, "id", "#", "number", "forum")  # which may be something else's
TITLE = ("title", "papertitle", "submissiontitle")

_GROUPED = re.compile(r'\s*\[?\s*\{[^[]{0,200}"(?:entries|members|edges)"\s*:\s*\[')
_XML = re.compile(r"\s*<(?:\?xml|\w+[\s>])")
_COMMENT = re.compile(r"#+(?: +\w|$)")


class ListedRow(NamedTuple):
    place: str
    cells: list[str]  # at least one for each heading
    fields: dict[str, str]  # those that are filled, each on one line

    def lacking(self, remedy: str) -> InputError:
        return InputError(f"{self.place} lacks a submission or a reviewer. {remedy}")


@dataclass(frozen=True)
class ListedTable:
    """`columns` gives each field's place in a row. It is empty where there is no header."""

    path: Path
    rows: list[Row]
    sheet: str = ""
    hidden: bool = False
    separator: str = ","
    header: Sequence[str] = ()
    columns: dict[str, int] = field(default_factory=dict)

    @property
    def place(self) -> str:
        return f"{self.path}, sheet {self.sheet}" if self.sheet else str(self.path)

    def __iter__(self) -> Iterator[ListedRow]:
        place, columns = self.place, self.columns.items()
        for line, given in self.rows:
            cells = given + [""] * (len(self.header) - len(given))
            fields = {name: cells[at].replace("\n", " ") for name, at in columns if cells[at]}
            yield ListedRow(f"{place}, line {line}", cells, fields)

    def column(self, at: int) -> list[str]:
        """Its cells that are filled."""
        return [cells[at] for _, cells in self.rows if at < len(cells) and cells[at]]

    def under(self, at: int, headings: Headings) -> "ListedTable":
        """With that row as its header."""
        header = self.rows[at][1]
        body = [(line, cells) for line, cells in self.rows[at + 1 :] if cells != header]
        return replace(self, rows=body, header=header, columns=fields_in(header, headings))

    def ties_in(self, row: ListedRow) -> Ties:
        """Of the author or reviewer whose row it is."""
        return ties_in(zip(self.header, row.cells, strict=False), row.place, of_person=True)

    def check_width(self, row: ListedRow) -> None:
        if any(row.cells[len(self.header) :]):
            raise InputError(
                f"{row.place} has more cells than the header. "
                'Put a name such as "Diaz, Ana" in quotes.'
            )


def fields_in(header: Sequence[str], headings: Headings) -> dict[str, int]:
    places = {folded(cell): at for at, cell in reversed(list(enumerate(header))) if len(cell) < 60}
    found = {key: [places[n] for n in names if n in places] for key, names in headings.items()}
    return {key: own[0] for key, own in found.items() if own}


def names_a_person(fields: Collection[str]) -> bool:
    return any(key in fields for key in PERSON if key != "first")


def names_a_paper(fields: Collection[str]) -> bool:
    return "submission" in fields or "title" in fields


def names_a_pair(fields: Collection[str]) -> bool:
    return names_a_person(fields) and names_a_paper(fields)


def written_name(fields: Mapping[str, str]) -> str:
    name, first, last = (fields.get(key, "") for key in ("name", "first", "last"))
    if not name:
        return f"{first} {last}".strip()
    if first or not last:
        return name
    is_within = comparable(last) in map(comparable, re.split("[ ,]+", name))
    # "Name" beside "Surname" may be the whole name, or the given one.
    return name if is_within or comparable(name).endswith(comparable(last)) else f"{name} {last}"


def person_in(fields: Mapping[str, str]) -> Reviewer:
    """The id, address and profile of whom a row names, whichever column has each."""
    name = written_name(fields)
    reviewer, profile, email, id_ = (
        fields.get(key, "") for key in ("reviewer", "profile", "email", "id")
    )
    given = reviewer, profile, email, id_, name
    return Reviewer(
        reviewer or id_ or name or profile or email,
        email=next((found[0] for found in map(EMAIL.search, given) if found), ""),
        profile=next((each for each in given if each.startswith("~")), profile),
    )


def is_workbook(path: Path) -> bool:
    data = read_bytes(path)
    return data.startswith((ZIP, OLD_OFFICE)) or b"office:spreadsheet" in data[:5000]  # CMT's XML


def read_tables(
    path: Path, headings: Headings, enough: Callable[[Collection[str]], bool], encoding: str
) -> list[ListedTable]:
    """CSV, JSON, YAML or each sheet of a workbook. A header is a row that names `enough` fields."""

    def headed(table: ListedTable) -> ListedTable:
        table = replace(table, rows=[(line, [*map(_tidy, cells)]) for line, cells in table.rows])
        found = [fields_in(cells, headings) for _, cells in table.rows[:HEADER_WITHIN]]
        if not (headers := [at for at, fields in enumerate(found) if enough(fields)]):
            return table
        return table.under(max(headers, key=lambda at: len(found[at])), headings)

    try:
        data = read_bytes(path)
        is_packed = data.startswith((ZIP, OLD_OFFICE))
        text = "" if is_packed else without_fence(decode(data, path, encoding))
        if is_packed or _XML.match(text):
            sheets = worksheets_in(data) if is_packed else tables_in_xml(text)
            tables = (ListedTable(path, rows, name, not shown) for name, shown, rows in sheets)
            return [headed(each) for each in tables if each.rows]
        is_yaml = path.suffix.lower() in (".yml", ".yaml")
        readings = [(_nested(*yaml_documents(text)), ",")] if is_yaml else _readings(text)
    except UnreadableError as error:
        place = f"{path}, line {error.line}" if error.line else path
        raise InputError(f"{place}: {error}") from None
    except NotPapersError as error:
        raise InputError(f"{path}: {error}") from None
    tables = (headed(ListedTable(path, rows, separator=mark)) for rows, mark in readings)
    return [max(tables, key=lambda each: len(each.columns))]


def _nested(documents: list[Any], lines: Mapping[int, int]) -> list[Row]:
    """Records in groups, as aclpub2 has a committee; or plain lists, under keys or not."""
    records: list[tuple[int, dict[str, str]]] = []
    plain: list[Row] = []

    def walk(node: Any, around: dict[str, str]) -> None:
        line = lines.get(id(node), len(records) + len(plain) + 1)
        if not isinstance(node, dict):
            plain.append((line, [*map(str, node)] if isinstance(node, list) else [str(node)]))
            return
        groups = [key for key, value in node.items() if _holds_records(value) and not _is_tie(key)]
        own = {str(key): _text(value) for key, value in node.items() if key not in groups}
        if not groups:
            records.append((line, around | own))
        roles = {key: text for key, text in own.items() if key == "role"}
        for item in (item for key in groups for item in node[key]):
            walk(item, around | roles)

    for document in documents:
        if isinstance(document, dict) and not any(map(_holds_records, document.values())):
            plain += [
                (n, [key, _text(value)]) for n, (key, value) in enumerate(document.items(), 1)
            ]
        else:
            for item in document if isinstance(document, list) else [document]:
                walk(item, {})
    if not records:
        return plain
    records += [(line, {"name": ", ".join(cells)}) for line, cells in plain]
    header = list(dict.fromkeys(key for _, record in records for key in record))
    return [(0, header), *((n, [each.get(key, "") for key in header]) for n, each in records)]


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _is_tie(key: str) -> bool:
    return bool(re.match("(?i)affil|instit|collab|history|relation", key))


def _readings(text: str) -> list[tuple[list[Row], str]]:
    """The rows under each separator that it may have, the likeliest first."""
    if "\0" in text:
        raise NotPapersError("it is not text. Give a CSV file, a workbook or a plain list.")
    if re.match(r'\s*\[\s*["[]|\s*\{\s*"[^"]*"\s*:\s*\[\s*["\d\]]', text) or _GROUPED.match(text):
        try:
            return [(_nested([json.loads(text)], {}), ",")]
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


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return _text(value.get("name") or list(value.values()))
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    return "" if value is None else str(value)


def _tidy(cell: str) -> str:
    """Its lines are kept, since a cell may list one person on each."""
    lines = (" ".join(line.split()) for line in without_guard(cell).splitlines())
    return "\n".join(filter(None, lines))
