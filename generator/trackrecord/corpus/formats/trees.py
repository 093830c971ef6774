"""JSON, JSON Lines and YAML: find the list of papers, and flatten each into dotted columns."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any

from trackrecord.corpus.formats.openreview import apply_decisions, describe_note, is_note
from trackrecord.corpus.formats.sheet import (
    MAX_CELL_CHARACTERS,
    MAX_NESTING,
    LineCounter,
    NotPapersError,
    Record,
    Sheet,
    UnreadableError,
    Value,
    columns_of,
    too_deep,
)

_ENVELOPES = ("results", "data", "notes", "items", "papers", "message", "result", "hits", "hit")
_WRAPPERS = ("content", "info", "attributes", "options")
_NAME_PARTS = (
    ("given", "given_name", "givenname", "first", "first_name", "firstname"),
    ("middle_name", "middle"),
    ("dropping-particle",),
    ("non-dropping-particle",),
    ("family", "family_name", "familyname", "last", "last_name", "lastname", "surname"),
    ("suffix",),
)
_WHOLE_NAMES = ("name", "display_name", "literal", "text", "full_name", "fullname")
_GAP = re.compile(r"[\s,:]*")
_STRING_OR_SLIP = re.compile(r'("(?:[^"\\\n]++|\\.)*+"?)|,(?=\s*+[\]}])|^[ \t]*+(?://|#).*', re.M)
_INVALID = "not valid JSON"
_DECODER = json.JSONDecoder(strict=False)


def read_json(text: str) -> Sheet:
    """One JSON document or many, one after another: JSON Lines, or a service's pages."""
    with contextlib.suppress(UnreadableError):
        sheet = _read_documents(text)
        if not any(record.fault == _INVALID for record in sheet.records):
            return sheet
    # Editing by hand leaves comments, and commas after the last item.
    return _read_documents(_STRING_OR_SLIP.sub(lambda found: found[1] or "", text))


def _read_documents(text: str) -> Sheet:
    records: list[Record] = []
    counter = LineCounter(text)
    documents = sound = 0
    first_error = None
    at = _skip(text, 0)
    while at < len(text):
        line = counter.at(at)
        documents += 1
        try:
            document, end = _DECODER.raw_decode(text, at)
        except RecursionError:
            raise too_deep(line) from None
        except ValueError as error:
            end = text.find("\n", at) + 1 or len(text)
            first_error = first_error or _invalid(error)
            # In JSON Lines, a bad line costs only itself.
            if text[at:end].strip() in ("{", "[") or (text[at] == "[" and not sound):
                raise _invalid(error) from None
            if documents - sound > 1000 or (not sound and text[end : end + 1] != "{"):
                raise first_error from None
            records.append(Record(line, {}, _INVALID))
        else:
            sound += 1
            path = _path_to_papers(document)
            if path is None:
                records.append(_record(line, document))
            else:
                for key in path:
                    document = document[key]
                starts = _item_starts(text, at, path) if isinstance(document, list) else [at]
                items = document if isinstance(document, list) else [document]
                records += [
                    _record(counter.at(s), item) for s, item in zip(starts, items, strict=False)
                ]
        at = _skip(text, end)
    if first_error and not sound:
        raise first_error
    return sheet_of("JSON Lines" if documents > 1 else "JSON", records)


def _invalid(error: ValueError) -> UnreadableError:
    cause, line = getattr(error, "msg", error), getattr(error, "lineno", None)
    return UnreadableError(f"it is not valid JSON ({cause}). Mend it, or export it again.", line)


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _path_to_papers(node: Any, depth: int = 0) -> tuple[str, ...] | None:
    """The keys that lead through a reply's envelope. None if the node is itself a record."""
    if isinstance(node, list):
        return ()
    if not isinstance(node, dict) or depth > 4 or "title" in node or is_note(node):
        return None
    for key in _ENVELOPES:
        if isinstance(inner := node.get(key), dict | list):
            if isinstance(inner, list) and inner and not isinstance(inner[0], dict):
                continue
            return (key, *(_path_to_papers(inner, depth + 1) or ()))
    lists = [key for key, value in node.items() if isinstance(value, list) and value]
    for key in lists:
        if isinstance(first := node[key][0], dict) and "title" in map(str.lower, first):
            return (key,)
    return None


def _item_starts(text: str, at: int, path: tuple[str, ...]) -> Iterator[int]:
    """Where each item of a list begins, in text that is known to be valid."""
    for wanted in path:
        at = _skip(text, at + 1)
        found = at
        while text[at] != "}":  # the last of a repeated key is the one that counts
            key, at = _DECODER.raw_decode(text, at)
            at = _skip(text, at)
            found = at if key == wanted else found
            at = _skip(text, _DECODER.raw_decode(text, at)[1])
        at = found
    at = _skip(text, at + 1)
    while text[at] != "]":
        yield at
        at = _skip(text, _DECODER.raw_decode(text, at)[1])


def read_yaml(text: str) -> Sheet:
    from trackrecord.corpus.formats.yaml_lists import yaml_items

    return sheet_of(
        "YAML", [_record(line, item) for line, item in yaml_items(text.replace("\xa0", " "))]
    )


def sheet_of(format_: str, records: list[Record]) -> Sheet:
    if not records:
        raise NotPapersError("it holds no records.")
    apply_decisions(records)
    return Sheet(format_, records, columns_of(records))


def _record(line: int, item: Any) -> Record:
    if not isinstance(item, dict):
        return Record(line, {}, "not a record with named fields")
    values: dict[str, Value] = {}
    _flatten(item, "", values, line, 0)
    if is_note(item):
        return Record(line, values, describe_note(item, values))
    if "externalIds" in item or "paperId" in item:  # Semantic Scholar's is no submission number
        identifier = values.get("paperId", "")
        if len(identifier) == 40:
            values["id"] = values.pop("paperId")
    if "authorships" in item:  # OpenAlex's awards are grants, and its keywords are its own guesses
        values.pop("awards", None)
        values.pop("keywords", None)
        values["id"] = str(values.get("id", "")).removeprefix("https://openalex.org/")
    if "issued" in item:  # Crossref's accepted is a date, and its description is no abstract
        values.pop("accepted", None)
        values.pop("description", None)
    if "info" in item and "@id" in item and (link := values.get("ee")):  # DBLP's url is its own
        values["url"] = link
    return Record(line, values)


def _flatten(
    node: dict[str, Any], prefix: str, values: dict[str, Value], line: int, depth: int
) -> None:
    if depth > MAX_NESTING:
        raise too_deep(line)
    for key, value in node.items():
        if isinstance(value, dict) and "value" in value:
            value = value["value"]
        column = prefix + key[:200]
        if isinstance(value, str):
            values[column] = value
        elif isinstance(value, list):
            values[column] = [_item_text(item, line, depth + 1) for item in value]
        elif not isinstance(value, dict):
            values[column] = _scalar(value)
        elif key == "abstract_inverted_index":
            values[column] = _uninverted(value)
        elif parts := value.get("date-parts") or value.get("raw"):
            values[column] = _item_text(parts, line, depth + 1)
        elif key in ("author", "authors") and (name := _name(value)):
            values[column] = [name]
        elif not prefix and key in _WRAPPERS:
            inner: dict[str, Value] = {}
            _flatten(value, "", inner, line, depth + 1)
            values.update({name: each for name, each in inner.items() if name not in values})
        else:
            _flatten(value, f"{column[:200]}.", values, line, depth + 1)


def _scalar(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or value != value else str(value)


def _item_text(item: Any, line: int, depth: int) -> str:
    if depth > MAX_NESTING:
        raise too_deep(line)
    if isinstance(item, list):
        return " ".join(_item_text(each, line, depth + 1) for each in item)
    return _name(item) if isinstance(item, dict) else _scalar(item)


def _name(person: dict[str, Any]) -> str:
    """The name of a person or a thing, without the address or affiliation beside it."""
    inner = person.get("author")
    merged = (person | inner) if isinstance(inner, dict) else person
    known = {key.lower(): value for key, value in merged.items() if isinstance(value, str)}
    parts = [next((known[key] for key in keys if key in known), "") for keys in _NAME_PARTS]
    whole = next((known[key] for key in (*_WHOLE_NAMES, "raw_author_name") if known.get(key)), "")
    if parts[4] or not whole:
        return " ".join(filter(None, parts)).replace(",", " ")
    return whole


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
