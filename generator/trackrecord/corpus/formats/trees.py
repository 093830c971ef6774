"""JSON, JSON Lines and YAML: each paper flattened into dotted columns."""

import contextlib
import json
import re
from typing import Any

from trackrecord.corpus.fields import field_named, folded
from trackrecord.corpus.formats.envelopes import (
    DECODER,
    WRAPPERS,
    Surroundings,
    find_papers,
    nests_papers,
    skip_gap,
)
from trackrecord.corpus.formats.openreview import describe_note, is_note, settle_submitted
from trackrecord.corpus.formats.people import contacts_of, details, name_of
from trackrecord.corpus.formats.replies import pages_in
from trackrecord.corpus.formats.sheet import (
    MAX_CELL_CHARACTERS,
    MAX_NESTING,
    LineCounter,
    NotPapersError,
    Record,
    RecordSheet,
    ReplyPage,
    UnreadableError,
    too_deep,
)
from trackrecord.corpus.records import Value

_STRING_OR_TYPO = re.compile(r'("(?:[^"\\\n]++|\\.)*+"?)|,(?=\s*+[\]}])|^[ \t]*+(?://|#).*', re.M)
_INVALID = "not valid JSON"


def read_json(text: str) -> RecordSheet:
    """One JSON document or many, one after another: JSON Lines, or a service's pages."""
    with contextlib.suppress(UnreadableError):
        sheet = _read_documents(text)
        if not any(record.fault == _INVALID for record in sheet.records):
            return sheet
    # Editing by hand leaves comments, and commas after the last item.
    return _read_documents(_STRING_OR_TYPO.sub(lambda found: found[1] or "", text))


def _read_documents(text: str) -> RecordSheet:
    records: list[Record] = []
    pages: list[ReplyPage] = []
    counter = LineCounter(text)
    documents = sound = 0
    first_error = None
    at = skip_gap(text, 0)
    while at < len(text):
        line = counter.at(at)
        documents += 1
        try:
            document, end = DECODER.raw_decode(text, at)
        except RecursionError:
            raise too_deep(line) from None
        except ValueError as error:
            end = text.find("\n", at) + 1 or len(text)
            first_error = first_error or _invalid(error)
            # In JSON Lines, a bad line is skipped and the rest are read.
            if text[at:end].strip() in ("{", "[") or (text[at] == "[" and not sound):
                raise _invalid(error) from None
            if documents - sound > 1000 or (not sound and text[end : end + 1] != "{"):
                raise first_error from None
            records.append(Record(line, {}, _INVALID))
        else:
            sound += 1
            pages += pages_in(document)
            for start, item, around in find_papers(document, text, at):
                records.append(_record(counter.at(start), item, around))
        at = skip_gap(text, end)
    if first_error and not sound:
        raise first_error
    return _sheet_of("JSON Lines" if documents > 1 else "JSON", records, pages)


def _invalid(error: ValueError) -> UnreadableError:
    cause, line = getattr(error, "msg", error), getattr(error, "lineno", None)
    return UnreadableError(f"it is not valid JSON ({cause}). Mend it, or export it again.", line)


def read_yaml(text: str) -> RecordSheet:
    from trackrecord.corpus.formats.yaml_lists import yaml_documents

    documents, lines = yaml_documents(text.replace("\xa0", " "))
    records = []
    for document in documents:
        if isinstance(document, list) or nests_papers(document):  # and is not settings or a menu
            try:
                as_json = json.dumps(document)
            except RecursionError:  # aliases may nest what the text does not
                raise too_deep() from None
            for _, item, around in find_papers(document, as_json, 0):
                records.append(_record(lines.get(id(item), 1), item, around))
    if not records:
        raise NotPapersError("it is YAML, but holds no list of papers.")
    return _sheet_of("YAML", records, [])


def _sheet_of(format_: str, records: list[Record], pages: list[ReplyPage]) -> RecordSheet:
    if not records:
        raise NotPapersError("it holds no records.")
    settle_submitted(records)
    return RecordSheet.of(format_, records, pages=tuple(pages))


def _record(line: int, item: Any, around: Surroundings) -> Record:
    """An item's own fields, and the year, venue and decision of the list that it stands in."""
    values, fault = {}, "not a record with named fields"
    if isinstance(item, dict):
        values, fault = _flattened(item, "", line, 0), ""
        if is_note(item):
            fault = describe_note(item, values)
        else:
            _allow_for_service(item, values)
    if around.fields:
        given = set(map(folded, values))
        values |= {name: each for name, each in around.fields.items() if name not in given}
    return Record(line, values, fault, around.keys)


def _allow_for_service(item: dict[str, Any], values: dict[str, Value]) -> None:
    """Some services use a usual key for something else."""
    if len(values.get("paperId", "")) == 40:  # Semantic Scholar's hash is no submission number
        values["id"] = values.pop("paperId")
    if "authorships" in item:  # OpenAlex's awards are grants, and its keywords are its own guesses
        values.pop("awards", None)
        values.pop("keywords", None)
        values["id"] = str(values.get("id", "")).removeprefix("https://openalex.org/")
    if "issued" in item:  # Crossref's accepted is a date, and its description is no abstract
        values.pop("accepted", None)
        values.pop("description", None)
    if "info" in item and "@id" in item and (link := values.get("ee")):  # DBLP's url leads to DBLP
        values["url"] = link


def _flattened(node: dict[str, Any], prefix: str, line: int, depth: int) -> dict[str, Value]:
    if depth > MAX_NESTING:
        raise too_deep(line)
    values: dict[str, Value] = {}
    for key, value in node.items():
        if isinstance(value, dict) and "value" in value:
            value = value["value"]
        column = prefix + key[:200]
        if not isinstance(value, list | dict):
            values[column] = _scalar(value)
            continue
        is_authors = field_named(key[:200]) in ("authors", "co_authors")
        items = value if isinstance(value, list) else [value]
        if is_authors:
            values |= details(column, items)
        if isinstance(value, list) or (is_authors and name_of(value)):
            values[column] = [_item_text(item, line, depth + 1) for item in items]
            if contacts := contacts_of(items):
                values[f"{column}.contacts"] = contacts
        elif key == "abstract_inverted_index":
            values[column] = _uninverted(value)
        elif parts := value.get("date-parts") or value.get("raw"):
            values[column] = _item_text(parts, line, depth + 1)
        elif not prefix and key in WRAPPERS:
            inner = _flattened(value, "", line, depth + 1)
            values |= {name: each for name, each in inner.items() if name not in values}
        else:
            values |= _flattened(value, f"{column[:200]}.", line, depth + 1)
    return values


def _scalar(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or value != value else str(value)


def _item_text(item: Any, line: int, depth: int) -> str:
    if depth > MAX_NESTING:
        raise too_deep(line)
    if isinstance(item, list):
        return " ".join(_item_text(each, line, depth + 1) for each in item)
    if not isinstance(item, dict):
        return _scalar(item)
    heading = item.get("descriptor_name") or item.get("descriptorName")  # of MeSH
    return _scalar(heading) or name_of(item)


def _uninverted(index: dict[str, Any]) -> str:
    words = [
        (position, word)
        for word, positions in index.items()
        if isinstance(positions, list)
        for position in positions
        if isinstance(position, int)
    ]
    if sum(len(word) for _, word in words) > MAX_CELL_CHARACTERS:
        raise UnreadableError(
            f"an abstract is longer than the limit of {MAX_CELL_CHARACTERS:,} characters."
        )
    return " ".join(word for _, word in sorted(words))
