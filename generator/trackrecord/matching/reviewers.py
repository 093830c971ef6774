"""The file of reviewers: their papers with a `reviewer` column, or a list of their names."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from pathlib import Path

from trackrecord.corpus.cleaning.affiliation_cells import bracketed
from trackrecord.corpus.cleaning.affiliations import clean_affiliations
from trackrecord.corpus.cleaning.author_ids import clean_author_ids
from trackrecord.corpus.cleaning.markup import is_placeholder
from trackrecord.corpus.cleaning.values import comparable, count_in, is_yes
from trackrecord.corpus.entries import PaperEntry, Skipped
from trackrecord.corpus.fields import folded
from trackrecord.corpus.formats.detect import read_file
from trackrecord.corpus.formats.sheet import NotPapersError, RecordSheet, cells
from trackrecord.corpus.people import People, in_order
from trackrecord.corpus.records import Paper
from trackrecord.corpus.sources import Source
from trackrecord.errors import InputError
from trackrecord.matching import lists
from trackrecord.matching.lists import ListedTable, Sheet, names_a_person
from trackrecord.matching.records import Reviewer, Signed, Ties
from trackrecord.matching.submissions import cleaned, files_of, layout_for, left_out
from trackrecord.matching.tie_columns import EMAIL, names_conflicts, ties_in
from trackrecord.prose import some
from trackrecord.settings import Settings

_HEADINGS = lists.PERSON | {
    "author_id": ("reviewerorcid", "authorid", "orcid"),
    "institution": (
        *("revieweraffiliation", "reviewerinstitution", "affiliation", "institution"),
        *("organization", "organisation"),
    ),
    "max_load": ("maxload", "maxpapers", "maxreviews", "quota", "limit", "load", "capacity"),
    "disabled": ("disabled",),
    "role": ("role", "roles", "reviewerrole", "usertype"),
}
# These describe the reviewer only in a list of names. In a file of papers they are the paper's.
_LISTED = _HEADINGS | {
    "id": ("id",),
    "institution": (*_HEADINGS["institution"], "affiliations", "institutions"),
}
_PAPER_HEADINGS = {"abstract", "year", "authors", "venue"}
_OF_PAPER = re.compile(r"^(?!.*(?:conflict|coi\b)).*(?:author|affiliations|institutions)", re.I)
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]) +")
_NEEDS = (
    'Give a file of papers with a "reviewer" column, or a list of names: one a line, or under '
    'the heading "name".'
)

_Mention = tuple[Reviewer, str]
"""What one row says about a reviewer, and its place."""


def read_reviewers(path: Path, settings: Settings) -> tuple[list[Reviewer], list[Sheet], list[str]]:
    """In the order of the file, and some `excused`; with its sheets of conflicts, and warnings."""
    if path.is_dir():
        raise InputError(f"--reviewers names {path}, which is a folder. {_NEEDS}")
    source, warnings = files_of([path], settings)[0], list[str]()
    sheets = _sheets_of_papers(source)
    mentions = list(_with_papers(source, sheets, warnings))
    tables = list[ListedTable]()
    if not sheets or lists.is_workbook(path):
        tables = lists.read_tables(path, _LISTED, names_a_person, source.encoding)
    conflicts = [each.sheet for each in tables[1:] if names_conflicts(each.sheet)]
    mentions += _listed(tables, {*conflicts, *(sheet.part for sheet in sheets)}, warnings)
    names, addresses = People(), dict[int | str, str]()
    keys = [_key(one, names) for one, _ in mentions]
    for key, (one, _) in zip(keys, mentions, strict=True):
        if one.email:
            addresses.setdefault(key, one.email.casefold())
    people: dict[tuple[int | str, str], list[_Mention]] = {}
    for key, (one, place) in zip(keys, mentions, strict=True):
        # An address may be given only once. Different ones tell namesakes apart.
        address = one.email.casefold() or addresses.get(key, "")
        people.setdefault((key, "" if sheets else address), []).append((one, place))
    if not people:
        raise InputError("\n".join([f"{path} names no reviewer. {_NEEDS}", *warnings]))
    reviewers = [_merged(rows) for rows in people.values()]
    if excused := [f"{each.id} ({each.excused})" for each in reviewers if each.excused]:
        warnings.append(f"{path}: these are no reviewers, and are left out: {some(excused)}.")
    twice = [
        " = ".join(ids)
        for rows in people.values()
        if len(ids := dict.fromkeys(one.id for one, _ in rows)) > 1 or (rows[1:] and not sheets)
    ]
    if twice:
        warnings.append(f"{path}: each of these is taken for one reviewer: {some(twice)}.")
    uses = Counter(each.id for each in reviewers)
    reviewers = [replace(r, id=r.email) if uses[r.id] > 1 and r.email else r for r in reviewers]
    return reviewers, [(path, sheet) for sheet in conflicts], warnings


def _sheets_of_papers(source: Source) -> list[RecordSheet]:
    """None for a list of names, where a "Title" is Dr or Professor."""
    try:
        sheets = read_file(source.path, source.columns, source.encoding)
    except NotPapersError:
        return []
    titled = [
        sheet
        for sheet in sheets
        if not (sheet.hidden or names_conflicts(sheet.part))
        for columns in [layout_for(source, sheet, sheets).columns]
        if "title" in columns
        if _PAPER_HEADINGS & columns.keys() or not _are_ranks(sheet, columns["title"])
    ]
    named = [each for each in titled if _owner_fields(each).keys() & {"reviewer", "name", "email"}]
    if titled and not named:
        found = some([each.strip()[:40] for each in titled[0].columns], 20)
        raise InputError(
            f"{source.path} lists papers, but not whose they are. Columns found: {found}. {_NEEDS}"
        )
    return named


def _are_ranks(sheet: RecordSheet, columns: Sequence[str]) -> bool:
    titles = [cell for record in sheet.records for cell in cells(record, *columns)]
    ranks = re.compile(r"\b(?:dr|prof\w*|mr|mrs|ms|lecturer|researcher|scientist|student)\b", re.I)
    return 2 * sum(bool(ranks.search(each)) for each in titles) >= len(titles)


def _owner_fields(sheet: RecordSheet) -> dict[str, str]:
    places = lists.fields_in(sheet.columns, _HEADINGS)
    return {key: sheet.columns[at] for key, at in places.items()}


def _with_papers(
    source: Source, sheets: list[RecordSheet], warnings: list[str]
) -> Iterator[_Mention]:
    skipped = []
    for sheet in sheets:
        layout, columns = layout_for(source, sheet, sheets), _owner_fields(sheet)
        if plural := [each for each in sheet.columns if folded(each) == "affiliations"]:
            layout = replace(layout, columns=layout.columns | {"affiliations": tuple(plural)})
        warnings += [f"{source.path}: {note}" for note in sheet.notes]
        for record in sheet.records:
            entry = PaperEntry(layout, record)
            given = {key: "; ".join(cells(record, column)) for key, column in columns.items()}
            given = {key: " ".join(text.split()) for key, text in given.items() if text}
            result = cleaned(entry)
            paper = None if isinstance(result, Skipped) else result.paper
            if record.fault or not names_a_person(given):
                skipped.append(entry.skipped(record.fault or "no reviewer"))
                continue
            if isinstance(result, Skipped) and (entry.title or entry.text("abstract")):
                skipped.append(result)
            owners = [each.strip() for each in re.split("[;|]", given.get("reviewer", ""))]
            if len(owners := list(filter(None, owners))) > 1:  # other cells cannot be attributed
                yield from (
                    _mention(entry.place, {"reviewer": each}, Ties(), paper) for each in owners
                )
            else:
                # Affiliations and authors in such a row may be the paper's.
                own = (item for item in record.values.items() if not _OF_PAPER.search(item[0]))
                yield _mention(entry.place, given, ties_in(own, entry.place, of_person=True), paper)
    warnings += left_out(skipped)


def _listed(
    tables: Sequence[ListedTable], read: Collection[str], warnings: list[str]
) -> Iterator[_Mention]:
    """From every sheet but those that are `read` as papers or conflicts."""
    skipped = []
    for table in (each for each in tables if each.sheet not in read):
        if table.hidden or (tables[1:] and not (table.columns or _are_names(table))):
            why = "it is hidden" if table.hidden else 'it has no column "name"'
            warnings.append(f"No reviewers are read from {table.place}: {why}.")
            continue
        for (line, _), row in zip(table.rows, table, strict=True):
            if len(table.header) > 1:
                table.check_width(row)
                people, ties = [row.fields], table.ties_in(row)
            else:
                people, ties = _typed(row.cells, table.separator, row.place), Ties()
            for fields in people:
                if names_a_person(fields):
                    yield _mention(row.place, fields, ties)
                else:
                    skipped.append(Skipped(table.path, line, "no reviewer"))
    warnings += left_out(skipped)


def _are_names(table: ListedTable) -> bool:
    """Whether a sheet with no header lists people, and not remarks."""
    starts = [" ".join(row.cells[:2]).split()[:2] for row in table]
    names = [words for words in starts if len(words) == 2 and all(w[0].isupper() for w in words)]
    return 2 * len(names) > len(starts)


def _typed(row: Sequence[str], separator: str, place: str) -> list[dict[str, str]]:
    """A line with no header: `Diaz, Ana`, or `Ana Diaz (MIT) <ana@example.org>, 4`."""
    parts, fields = [_BULLET.sub("", each).replace("\n", " ") for each in row if each], {}
    if len(parts) > 1 and parts[-1].isdecimal():
        fields["max_load"] = parts.pop()
    text = f"{separator} ".join(parts) if separator != "\t" else ", ".join(parts)
    if len(text) > 300:
        raise InputError(f"{place} is too long to be a reviewer. {_NEEDS}")
    if separator in ";|" and not EMAIL.search(text):
        return [{"reviewer": each, **fields} for each in parts]
    if email := EMAIL.search(text):
        fields["email"] = email[0]
        text = re.sub(rf"[,;|]? *[<(]?{re.escape(email[0])}[>)]?", "", text).strip(" ,;|")
    if institutions := bracketed(text):
        fields["institution"] = "; ".join(institutions)
        text = text[: text.index("(")].strip()
    name, comma, rest = text.partition(", ")
    # After a whole name, a comma begins an affiliation; after "van der Berg", a given name.
    is_acronym = rest.isupper() and "." not in rest and len(rest) > 2
    if comma and " " in name and (is_acronym or in_order(text) == name):
        text, fields["institution"] = name, rest
    return [fields if is_placeholder(text) else {"reviewer": text, **fields}]


def _mention(
    place: str, fields: Mapping[str, str], ties: Ties, paper: Paper | None = None
) -> _Mention:
    person, written = lists.person_in(fields), lists.written_name(fields)
    ids = clean_author_ids([fields.get("author_id") or person.profile], "", (person.id,))
    limit, institution = fields.get("max_load", ""), fields.get("institution", "")
    if limit and count_in(limit) is None and not is_placeholder(limit):
        raise InputError(
            f'{place}: the most that {person.id} takes is given as "{limit[:40]}". '
            "Write a whole number, or leave it empty for --max-load."
        )
    name = in_order(written) or in_order(person.id) or in_order(person.profile)
    return replace(
        person,
        name=name if written or person.profile or " " in name or not person.id.isascii() else "",
        author_id=ids[0] if ids else "",
        institutions=clean_affiliations(institution),
        max_load=count_in(limit),
        role=fields.get("role", ""),
        papers=(Signed(paper),) if paper else (),
        ties=ties | Ties(affiliations=tuple(filter(None, institution.split(";")))),
        excused=_why_excused(fields),
    ), place


def _why_excused(fields: Mapping[str, str]) -> str:
    """HotCRP lists these among its committee."""
    if is_yes(fields.get("disabled", "")):
        return "disabled"
    is_staff = re.fullmatch(r"(?:sys(?:tem)? ?)?admin(?:istrator)?", fields.get("role", ""), re.I)
    return "an administrator" if is_staff else ""


def _key(one: Reviewer, names: People) -> int | str:
    """An id is taken as it is written. A name may be written in several ways."""
    is_name = one.name == in_order(one.id) and not re.search(r"[\d@]", one.id)
    return names.number(one.name) if one.name and is_name else one.id


def _merged(rows: Sequence[_Mention]) -> Reviewer:
    own = [one for one, _ in rows]
    limits = {one.max_load: place for one, place in reversed(rows) if one.max_load is not None}
    if len(limits) > 1:
        raise InputError(
            f"{own[0].id} has more than one max_load: "
            + "; ".join(f"{limit} in {place}" for limit, place in limits.items())
            + ". Give it once, or the same in every row."
        )
    papers = [signed for one in own for signed in one.papers]
    fullest = sorted(papers, key=lambda each: bool(each.paper.abstract))
    return Reviewer(
        own[0].id,
        name=next((one.name for one in own if one.name), ""),
        email=next((one.email for one in own if one.email), ""),
        profile=next((one.profile for one in own if one.profile), ""),
        author_id=next((one.author_id for one in own if one.author_id), ""),
        institutions=tuple(dict.fromkeys(each for one in own for each in one.institutions)),
        max_load=next(iter(limits), None),
        role="; ".join(dict.fromkeys(one.role for one in own if one.role)),
        papers=tuple({comparable(each.paper.title): each for each in fullest}.values()),
        ties=reduce(or_, (one.ties for one in own)),
        excused=own[0].excused if all(one.excused for one in own) else "",
    )
