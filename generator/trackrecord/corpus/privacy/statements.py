"""Every place where a record may say what became of its paper, and what it says there.

The places are the columns of decisions, a mark under a heading such as "Withdrawn by author", any
other cell that is a decision outright, a mark on the title, and the name of its sheet or list.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from trackrecord.corpus.cleaning.decisions import (
    QUALIFYING,
    REFUSALS,
    Decision,
    declared_as,
    implied_by_name,
    stated_outright,
    strictest,
    understand,
    words_of,
)
from trackrecord.corpus.cleaning.values import is_yes
from trackrecord.corpus.fields import FieldColumns
from trackrecord.corpus.formats.sheet import Record, RecordSheet, cells
from trackrecord.corpus.privacy.reviews import holds_opinions
from trackrecord.corpus.sources import Source
from trackrecord.errors import InputError
from trackrecord.prose import counted
from trackrecord.settings import DecisionSettings

_LONGEST = 300  # characters; a longer cell is prose, and not a decision with its reason
_MOST_UNKNOWN = 200  # past this, the column is free text and holds no decisions
_NEVER_DECISIONS = (
    *("title", "authors", "author_ids", "id", "number", "key", "url", "doi", "year", "full_text"),
)
_STATUS = re.compile(
    r"(?:\w+ )?(?:status|state|pubstate|result|disposition|selected|approved|recommendation|"
    r"outcome|verdict|ergebnis|résultat|resultado|esito|结果)(?: \?)?"
)
_CODE = re.compile(r"[^\W\d]|[01+✓✔✗-]|yes|no|true|false|acc|rej", re.I)
_NOTE = re.compile(r"notes?|annot\w+|addendum|comments?|howpublished|pubstate|extra|[A-Z%].{1,3}")
# Looking for these words first is far quicker than looking for a mark.
_MARKING = re.compile("withdrawn|retracted|rejected|desk[ -]rejected|cancell?ed", re.I)
_TITLE_MARK = re.compile(
    rf"^\W*(?:{_MARKING.pattern})(?: article)?\s?[:\])–-]\s*|\s[–-] (?:{_MARKING.pattern})$"
    rf"|\s*(?:[(\[]|[–-] )(?:{_MARKING.pattern})\b[^()\[\]]*[)\]]$",
    re.I,
)
_NEUTRAL = QUALIFYING | {"all", "sheet", "tabelle", "feuil", "data", "list", "submissions", "of"}


@dataclass(frozen=True)
class Unknown:
    """A decision whose meaning the owner must give in report.toml."""

    value: str


@dataclass(frozen=True)
class Statements:
    """Where one sheet gives its decisions."""

    decisions: tuple[str, ...] = ()  # the columns of decisions
    remarks: tuple[str, ...] = ()  # other columns in which some cell is a decision
    # By the sheet or lists that a record stands in, the name among them that is its decision:
    names: Mapping[tuple[str, ...], str] = field(default_factory=dict)
    codes: Mapping[str, Decision] = field(default_factory=dict)  # such as "r" for rejected
    default: Decision | None = None  # for a record that gives none


def find_statements(
    source: Source,
    sheet: RecordSheet,
    columns: FieldColumns,
    file: Sequence[RecordSheet],
    *,
    of_reviews: bool,
) -> Statements:
    """Stops at a table whose decisions stand under a heading that is not known."""
    decisions = list(columns.get("decision", ()))
    names = _deciding_names(file)
    if source.columns.get("decision") == "":
        return Statements((), (), names)
    ignored = {*decisions, *(each for name in _NEVER_DECISIONS for each in columns.get(name, ()))}
    texts = {each for name in ("venue", "abstract", "keywords") for each in columns.get(name, ())}
    decided = of_reviews or "decision" in columns
    remarks = []
    for column in (each for each in sheet.columns if each not in ignored):
        values = sheet.distinct(column)
        said = {cell: _remark(column, cell) for cell in values}
        meanings = set(said.values()) - {None}
        if decided and holds_opinions(column) and "withdrawn" not in meanings:
            continue  # one reviewer's "reject" is not the decision
        if meanings:
            remarks.append(column)
        if decided or column in texts or not (meanings or _are_codes(column, values)):
            continue
        if sheet.is_bibliography:
            mostly = sum(map(bool, said.values())) * 2 >= len(values)
            if (mostly or _is_status(column)) and not _NOTE.fullmatch(column):
                decisions.append(column)
        elif doubt := _first_doubt(sheet, column, said):
            raise InputError(
                f'{source.path}, line {doubt.line}: the column "{column.strip()}" says '
                f'"{next(cells(doubt, column), "")[:100]}". If it holds the decisions, head it '
                '"Decision", or name it with columns.decision. If it does not, remove the column '
                "and any paper that was not accepted."
            )
    return Statements(tuple(decisions), tuple(remarks), names)


def _remark(column: str, cell: str) -> Decision | None:
    """A bare "pending" or "submitted" counts only under a heading such as "State"."""
    if len(cell) >= _LONGEST:
        return None
    waits = _is_status(column) and understand(cell) == "undecided"
    return stated_outright(cell) or ("undecided" if waits else None)


@lru_cache(maxsize=4096)
def _is_status(column: str) -> bool:
    return _STATUS.fullmatch(words_of(column)) is not None


def _are_codes(column: str, values: set[str]) -> bool:
    lower = {value.lower() for value in values}
    if lower in ({"a", "r"}, {"acc", "rej"}):
        return True
    return _is_status(column) and 0 < len(lower) < 6 and all(map(_CODE.fullmatch, lower))


def _first_doubt(
    sheet: RecordSheet, column: str, said: Mapping[str, Decision | None]
) -> Record | None:
    """A record that the column does not accept: if possible, one that it plainly holds back."""
    doubts = [
        record
        for record in sheet.records
        if not record.fault and understand(next(cells(record, column), "")) != "accepted"
    ]
    plain = (each for each in doubts if any(map(said.get, cells(each, column))))
    return next(plain, doubts[0] if doubts else None)


def _deciding_names(file: Sequence[RecordSheet]) -> dict[tuple[str, ...], str]:
    """If one sheet or list is named for a decision, the names of the others are decisions too."""
    places = {record.under for sheet in file for record in sheet.records}
    names = {
        place: max(stating, key=lambda name: implied_by_name(name) != "accepted")
        for place in places
        if (stating := list(filter(implied_by_name, place)))
    }
    shared = {name for place in names for name in place}
    hidden = {(sheet.part,) for sheet in file if sheet.hidden}
    for place in places - names.keys() - hidden if names else ():
        for name in place:
            if name not in shared and set(re.findall(r"[^\W\d_]+", name.lower())) - _NEUTRAL:
                names.setdefault(place, name)
    return names


def without_mark(title: str) -> str:
    """The title without a "[Withdrawn]" before or after it."""
    return _TITLE_MARK.sub("", title) if _MARKING.search(title) else title


def _is_marked(cell: str) -> bool:
    return is_yes(cell) and not re.match(r"(?:not|nein|non|nee|não|否)\b", cell, re.I)


# For each field of marks, the cells that refuse a paper, and what they then say of it.
_MARKS: dict[str, tuple[Callable[[str], bool], Decision]] = {
    **{refusal: (_is_marked, refusal) for refusal in REFUSALS},
    "retracted": (is_yes, "withdrawn"),
    "submitted": (lambda cell: cell.lower() == "false", "withdrawn"),
}


def decision_of(
    record: Record, title: str, columns: FieldColumns, where: Statements, declared: DecisionSettings
) -> Decision | Unknown | None:
    """The strictest thing that the record says, or None if it says nothing."""
    said: list[Decision | None] = [
        refusal
        for name, (refuses, refusal) in _MARKS.items()
        if name in columns and any(map(refuses, cells(record, *columns[name])))
    ]
    if _MARKING.search(title) and (mark := _TITLE_MARK.search(title)):
        said.append(understand(mark[0]))
    for column in where.remarks:
        for cell in cells(record, column):
            meaning = _remark(column, cell)
            if meaning != "accepted" and declared_as(cell, declared) != "accepted":
                said.append(meaning)
    if not (said or where.decisions or where.names):
        return where.default
    values = list(cells(record, *where.decisions)) or [""] * bool(where.decisions)
    meanings = {
        value: understand(value, declared) or where.codes.get(words_of(value)) for value in values
    }
    if name := where.names.get(record.under):
        meaning = declared_as(name, declared) or implied_by_name(name) or understand(name)
        if meaning in REFUSALS or not (values or any(said)):
            meanings[name] = meaning
    decision = strictest((*said, *meanings.values()))
    unknown = next((value for value, meaning in meanings.items() if not meaning), None)
    if unknown is None or decision in REFUSALS:
        return decision or where.default
    return Unknown(" ".join(unknown.split())[:100])


def refuse_by_name(source: Source) -> None:
    """Stop at a file without decisions whose name or folder says "rejected" or the like."""
    folder = source.path.parent.name
    plain = re.fullmatch(
        r"(?i)(?:(?:under|in|desk|not)\W)?[^\W\d_]+(?:\Wpapers)?(?:\W?\d{4})?", folder
    )
    meaning = strictest(map(implied_by_name, (source.path.stem, folder if plain else "")))
    if meaning not in (None, "accepted"):
        raise InputError(
            f"{source.path} gives no decisions, and its name says that its papers were {meaning}. "
            "Give it a title and a decision for each paper, or move it out of the papers and "
            "remove them from the other files."
        )


def unknown_decisions(places: dict[str, list[str]]) -> InputError:
    """The lists are left empty, since a wrong guess, once pasted, could publish rejections."""
    values = sorted(places, key=lambda value: -len(places[value]))
    lines = [
        f'{places[value][0]}: the decision "{value}" is not understood '
        f"({counted(len(places[value]), 'record')})."
        for value in values[:_MOST_UNKNOWN]
    ]
    if len(values) > _MOST_UNKNOWN:
        lines.append(f"Nor are {len(values) - _MOST_UNKNOWN:,} more.")
    return InputError(
        "\n".join(lines) + "\nOnly accepted papers are published. Sort these values into the "
        "lists in report.toml:\n    [decisions]\n    accepted = []\n    rejected = []\n"
        "    undecided = []\nor give each list with --set. If the decisions are in another column, "
        "name that one with columns.decision."
    )
