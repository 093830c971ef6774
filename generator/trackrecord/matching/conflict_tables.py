"""Tables of conflicts: pairs, lists beside a submission or a reviewer, and grids of marks."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from trackrecord.corpus.cleaning.values import is_yes
from trackrecord.errors import InputError
from trackrecord.matching import lists
from trackrecord.matching.declared import ConflictRow, Declarations
from trackrecord.matching.lists import PERSON, ListedTable, names_a_pair, names_a_person
from trackrecord.matching.records import Pairs
from trackrecord.matching.roster import Roster
from trackrecord.matching.tie_columns import CONFLICTS, MARK, words_of

_HEADINGS = PERSON | {
    "reviewer": (*PERSON["reviewer"], "reviewer1", "referee1", "pcmembers"),
    "submission": (
        "submissions",
        "papers",
        "paperids",
        "submissionids",
        "paper1",
        *lists.ANY_PAPER,
    ),
    "title": lists.TITLE,
    "author": (
        *("author", "authors", "authorname", "authoremail", "conflictswith", "conflictwith"),
        *("collaborator", "collaborators", "institution", "affiliation", "domain", "domains"),
    ),
    "conflict": ("conflict", "conflicts", "conflicted", "coi", "conflictofinterest", "hasconflict"),
    "kind": ("conflicttype",),
    "action": ("action",),
    "bid": ("bid", "bids", "preference", "pref", "bidding", "score", "willingness"),
}
_NEEDS = 'It needs the columns "submission" and "reviewer", with one pair in each row.'
_BID = re.compile(
    r"-?\d+(?:\.\d+)?|eager|(?:not )?willing|in a pinch|maybe|neutral|(?:very )?(?:high|low)", re.I
)
_NO_CONFLICT = re.compile(r"(?:no|not an?|clear|un) ?conflict\w*", re.I)
_REMARK = re.compile(r"note|comment|remark|reason|\bby\b|why|track|chair")
_FACT = re.compile(f"title|author|mail|affil|total|{_REMARK.pattern}")  # beside a grid's marks
_SPARE = (
    ("submission", r"^(?:paper|submission)s? ?(?:id)? ?\d*$"),
    ("author", r"author|collaborat|institut|affiliat|domain"),
    ("reviewer", r"^(?:\w+ )?(?:reviewer|referee|member|e ?mail)s? ?(?:name|e ?mail)? ?\d*$"),
    ("conflict", CONFLICTS.pattern),
    ("", _REMARK.pattern),
)


def read_conflicts(
    sheets: Sequence[lists.Sheet], roster: Roster, encoding: str
) -> tuple[Pairs, list[str], list[str]]:
    """Every stated conflict, with warnings and what could not be checked."""
    stated, notes = Declarations(roster), []
    stated.add_own()
    for path, sheet in sheets:
        tables = lists.read_tables(path, _HEADINGS, _is_header, encoding)
        tables = [each for each in tables if sheet in ("", each.sheet)]
        rows = list[ConflictRow]()
        for table in tables:
            if len(tables) > 1 and _is_about_nobody(table, roster):
                notes.append(f"Passed over {table.place}: it names no submission or reviewer.")
            else:
                rows += _rows(table, roster)
        if not rows:
            notes.append(f"{path} lists no conflicts.")
        for row in rows:
            stated.add(row)
    pairs, warnings, vague = stated.settled()
    return pairs, notes + warnings, vague


def _is_header(fields: Collection[str]) -> bool:
    sides = lists.names_a_paper(fields), names_a_person(fields), "conflict" in fields
    return sum(sides) > 1 or (names_a_person(fields) and "author" in fields)


def _is_about_nobody(table: ListedTable, roster: Roster) -> bool:
    cells = (cell for row in table for cell in row.cells if cell)
    return not (
        table.columns or any(roster.called(c) or roster.reviewers.mentioned(c) for c in cells)
    )


def _rows(table: ListedTable, roster: Roster) -> Iterator[ConflictRow]:
    at = table.columns
    if grid := _grid(table, roster):
        yield from _marked(*grid, roster)
        if not (names_a_person(at) and "submission" in at):
            return
    if not at.keys() & {"conflict", "kind"}:
        for n, heading in enumerate(table.header):
            cells = set(filter(is_yes, table.column(n)))
            worded = [each for each in cells if _BID.fullmatch(each) and each[-1].isalpha()]
            if n == at.get("bid") or (n not in at.values() and 2 * len(worded) > len(cells)):
                raise _bids_refused(table.place, f'a column "{heading}"')
    yield from _headed(_without_own_ids(table, roster)) if at else _unheaded(table, roster)


def _bids_refused(place: str, sign: str) -> InputError:
    return InputError(
        f"{place} has {sign}, so it holds bids or scores, and not conflicts. Read as conflicts, it "
        "would bar reviewers from the papers that they asked for. Give bids with --bids."
    )


def _headed(table: ListedTable) -> Iterator[ConflictRow]:
    at, spare = table.columns, _spare_columns(table)
    of_pairs, of_people = names_a_pair(at), names_a_person(at)
    has_marks = "bid" in at or any(MARK.fullmatch(row.fields.get("conflict", "")) for row in table)
    for row in table:
        place, cells, fields = row
        if of_pairs and not _is_marked(fields, by_default=not has_marks):
            continue
        if len(cells) > len(table.header) == 2 and at.get("submission") == 0:  # a name's bare comma
            yield ConflictRow(place, [[", ".join(cells[1:])]], cells[:1])
            continue
        more = defaultdict(list)
        for n, cell in enumerate(cells):
            if is_yes(cell) and (kind := spare.get(n, "other")):
                more[kind].append(cell)
        own = [cells[at[key]] for key in ("reviewer", "email", "profile") if key in fields]
        is_whole = "name" in fields and "last" not in fields  # and may list several, by line
        own.append(cells[at["name"]] if is_whole else lists.written_name(fields))
        who = [own] if (own := list(filter(is_yes, own))) else []
        who += [[each] for each in more["reviewer"]]
        which = [cells[at["submission"]]] if "submission" in fields else []
        which, title = which + more["submission"], fields.get("title", "")
        authors, others = list[str](), more["other"]
        if of_pairs:
            others += more["conflict"]
        elif of_people:
            authors, others = more["conflict"] + more["author"] + others, []
        else:
            who += [[each] for each in more["conflict"]]
        if who and (which or title or authors):
            yield ConflictRow(place, who, which, title, authors, others)
        elif (who and not of_people) or (of_pairs and (who or others)):
            raise row.lacking(_NEEDS)


def _without_own_ids(table: ListedTable, roster: Roster) -> ListedTable:
    """In `id, name, conflicts`, the id is the reviewer's if the conflicts are submissions."""
    at = table.columns
    if not (names_a_person(at) and {"submission", "conflict"} <= at.keys()):
        return table
    is_list = words_of(table.header[at["conflict"]]) == "conflicts" and any(
        roster.called(entry) or roster.authors.people(entry)
        for row in table
        for entry in roster.reviewers.entries(row.fields.get("conflict", ""))
    )
    if not is_list or re.search("(?i)paper|submi|pid|forum", table.header[at["submission"]]):
        return table
    header = ["note" if n == at["submission"] else each for n, each in enumerate(table.header)]
    return replace(table, header=header, columns={k: n for k, n in at.items() if k != "submission"})


def _spare_columns(table: ListedTable) -> dict[int, str]:
    """What each column holds besides the first submission and reviewer: "" if nothing more."""

    def kind_of(heading: str) -> str:
        return next((kind for kind, words in _SPARE if re.search(words, heading)), "other")

    first = {n for key, n in table.columns.items() if key not in ("conflict", "author")}
    return {
        n: "" if n in first or "#" in heading else kind_of(words_of(heading))
        for n, heading in enumerate(table.header)
    }


def _is_marked(fields: dict[str, str], *, by_default: bool) -> bool:
    """Among bids, as in HotCRP's allprefs.csv, or among marked rows, one with no mark is none."""
    mark = fields.get("conflict") or fields.get("kind") or fields.get("action", "")
    if re.fullmatch(r"conflict|coi|-100", fields.get("bid", ""), re.I):
        return True
    if _NO_CONFLICT.fullmatch(mark) or mark.casefold() in ("primary", "secondary", "preference"):
        return False
    return is_yes(mark) if mark else by_default


def _unheaded(table: ListedTable, roster: Roster) -> Iterator[ConflictRow]:
    """A submission and reviewers, either way round. OpenReview adds -1 for a conflict, or 0."""
    called, reviewers, rows = roster.called, roster.reviewers, []
    for row in table:
        first, *rest = row.cells
        parts = [first] if called(first) else re.split(": +", first, maxsplit=1)  # "7: Ana Diaz"
        if cells := list(filter(None, parts + rest)):
            rows.append((row, cells))
    is_turned = sum(bool(reviewers.people(c[0])) - bool(called(c[0])) for _, c in rows) > 0
    for row, (first, *rest) in rows:
        if is_turned and rest:
            yield ConflictRow(row.place, [[first]], rest)
            continue
        if rest[1:] and not reviewers.reached_at(rest[-1:]):
            if _BID.fullmatch(rest[-1]) and rest[-1] not in ("-1", "0", "1"):
                raise _bids_refused(row.place, f'"{rest[-1]}" after the reviewer')
            if not is_yes(rest[-1]):
                continue
            if MARK.fullmatch(rest[-1]):
                rest.pop()
        if not rest and called(first) and row.cells[1:]:
            continue  # it has none
        if not rest:
            raise row.lacking(_NEEDS)
        if not called(first) and row is rows[0][0] and first.isalpha():
            raise InputError(f"{row.place} is not a known submission or header. {_NEEDS}")
        yield ConflictRow(row.place, [[", ".join(rest)]], [first])


def _grid(table: ListedTable, roster: Roster) -> tuple[ListedTable, list[int], bool] | None:
    """The table under a grid's header, its columns of marks, and whether those are reviewers."""
    people, called = roster.reviewers.people, roster.called
    grids = (table.under(n, PERSON) for n in range(len(table.rows[:5])))
    own = replace(table, columns=lists.fields_in(table.header, PERSON))
    for grid in [own] if table.columns else grids:
        header = grid.header
        if not grid.rows or called(header[0]) or people(header[0]):
            continue
        columns = [
            n
            for n, heading in enumerate(header)
            if n and heading and n not in table.columns.values()
            if all(len(cell) < 12 or not people(cell) for cell in grid.column(n))
        ]
        for find in (people, called):
            if known := [n for n in columns if find(header[n])]:
                marks = [n for n in columns if n in known or not _FACT.search(words_of(header[n]))]
                return grid, marks, find is people
    return None


def _marked(
    grid: ListedTable, columns: Sequence[int], of_people: bool, roster: Roster
) -> Iterator[ConflictRow]:
    people, called, header = roster.reviewers.people, roster.called, grid.header
    across, down = (people, called) if of_people else (called, people)
    # Each row is about whatever stands in the column that fits best, before the marks.
    first = min(n for n in columns if across(header[n]))
    key = max(range(first), key=lambda n: sum(bool(down(cell)) for cell in grid.column(n)))
    columns = [n for n in columns if n > key and n not in grid.columns.values()]
    for place, cells, fields in grid:
        for n in (n for n in columns if is_yes(cells[n])):
            if _BID.fullmatch(cells[n]) and not MARK.fullmatch(cells[n]):
                raise _bids_refused(place, f'"{cells[n]}" under {header[n]}')
            name = lists.written_name(fields) or cells[key]
            who, which = (header[n], cells[key]) if of_people else (name, header[n])
            if not (who and which):
                raise InputError(f"{place} has a mark, but not whose it is. {_NEEDS}")
            yield ConflictRow(place, [[who]], [which])
