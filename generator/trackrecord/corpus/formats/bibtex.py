"""BibTeX and BibLaTeX, read entry by entry, so that a fault in one never reaches the next."""

import re
from collections.abc import Iterator

from trackrecord.corpus.cleaning.values import year_in
from trackrecord.corpus.fields import BIBTEX
from trackrecord.corpus.formats.sheet import (
    MAX_FIELD_CHARACTERS,
    LineCounter,
    Record,
    RecordSheet,
    UnreadableError,
)
from trackrecord.corpus.records import Value
from trackrecord.prose import some

ENTRY = re.compile(r"(?:^|(?<=\}))[ \t,]{0,200}(@)[ \t]?([A-Za-z]{2,30})\s{0,9}[{(]", re.M)
_START = re.compile(rf"^[ \t]{{0,200}}%[^\n@]{{0,200}}@\w.*|{ENTRY.pattern}", re.M)
_OPENING = re.compile(r"[^,={}()\n]{0,300}\s{0,200}[,=}]|[^\s,={}()]{0,300}\s{0,200}\w+\s{0,40}=")
_QUOTED_ENTRIES = 50  # the most entries that one value may quote
_KEY = re.compile(r"([^,={}\n]{0,300})\s{0,200}(?:,|\n)")
_FIELD = re.compile(r"(?:[\s,]|%[^\n]*\n)*+([A-Za-z][\w:.+/-]{0,60}+(?: \w{1,20})?)\s*+=\s*+")
_NEXT_FIELD = re.compile(r"[,\n]\s{0,200}[A-Za-z][\w-]{2,40}\s{0,40}=\s{0,9}[{\"\d]")
_END = re.compile(r"(?:[\s,]|%[^\n]*\n)*+(?:[})]|\Z)")
_DELIMITER = re.compile(r'\\.|[{}"]', re.S)
_BARE = re.compile(r"[^,#{})\n]*")
_JOIN = re.compile(r"\s*+#\s*+")
_DATES = ("year", "date", "eventdate")
_VENUES = ("booktitle", "eventtitle")


def read_bibtex(text: str) -> RecordSheet:
    lines = LineCounter(text)
    strings: dict[str, str] = {}
    records, repaired = [], []
    for start, end in _entries(text):
        kind, body, line = start[2].lower(), text[start.end() : end], lines.at(start.start(1))
        fields, is_damaged = _fields(body, strings, line)
        if kind == "string":
            strings |= fields
            continue
        if is_damaged:
            repaired.append(str(line))
        fault = "a damaged entry" if is_damaged and "title" not in fields else ""
        records.append(Record(line, {**fields, "@": kind}, fault))
    _complete(records)
    note = (
        f"a brace, quote or comma is out of place in the entry on line {some(repaired, 20)}. "
        "It was read as far as it could be. Check it."
    )
    return RecordSheet.of("BibTeX", records, names=BIBTEX, notes=(note,) if repaired else ())


def _entries(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each entry's start and end. An @ in a comment, or in a value that is closed, starts none."""
    starts = [
        each
        for each in _START.finditer(text)
        if each[1] is None or each[0][-1] == "{" or _OPENING.match(text, each.end())
    ]
    ends = [max(each.start(), each.start(1)) for each in starts[1:]] + [len(text)]
    opened = [
        _open_braces(text[each.start() : end]) for each, end in zip(starts, ends, strict=False)
    ]
    at = 0
    while at < len(starts):
        kind, last, depth = (starts[at][2] or "%").lower(), at, opened[at]
        limit = len(starts) if kind == "comment" else min(at + _QUOTED_ENTRIES, len(starts))
        # With one brace open, the entry only lacks its last. With two, a value is still open.
        while depth > (kind != "comment") and last + 1 < limit and kind != "%":
            last += 1
            depth += opened[last]
        if depth > 0 and kind == "comment" and last > at:
            raise UnreadableError(
                "this @comment is never closed, so the entries after it may be part of it. "
                "Add its closing brace.",
                text.count("\n", 0, starts[at].start(1)) + 1,
            )
        if depth > 0:
            last = at
        if kind not in ("%", "comment", "preamble"):
            yield starts[at], ends[last]
        at = last + 1


def _open_braces(text: str) -> int:
    return text.count("{") - text.count("\\{") - text.count("}") + text.count("\\}")


def _fields(body: str, strings: dict[str, str], line: int) -> tuple[dict[str, str], bool]:
    """An entry's fields, and whether it is damaged."""
    key = _KEY.match(body)
    fields, at = ({"key": key[1].strip()}, key.end()) if key else ({}, 0)
    unclosed, damaged = _open_braces(body) >= 0, False
    while (field := _FIELD.match(body, at)) or not _END.match(body, at):
        if not field:  # stray text is skipped, up to the next field
            damaged, field = True, _FIELD.match(body, _next_field(body, at))
        if not field:
            break
        value, at = _value(body, field.end(), strings, line, careful=unclosed or damaged)
        following = body[at : at + 200].lstrip()[:1]
        # A brace too many ends the value early, and leaves the rest of its words behind.
        closes_early = following == "}" and _NEXT_FIELD.match(body, body.find("}", at) + 1)
        if value is None or closes_early or not (following in ",})%" or _FIELD.match(body, at)):
            damaged, at = True, _next_field(body, field.end())
            value = body[field.end() : at].partition("\n}")[0].lstrip('{"').rstrip('}", \t\n')
        name = field[1].lower()
        if not fields.get(name, "").strip():
            fields[name] = value
        elif name in ("author", "keywords") and value != fields[name]:
            joint = " and " if name == "author" else ", "
            fields[name] = fields[name][:MAX_FIELD_CHARACTERS] + joint + value
    return fields, damaged


def _next_field(body: str, at: int) -> int:
    """Where the next thing that looks like a field begins, or else the entry's end."""
    found = _NEXT_FIELD.search(body, at)
    return found.start() if found else len(body)


def _value(
    body: str, at: int, strings: dict[str, str], line: int, *, careful: bool
) -> tuple[str | None, int]:
    """A value of one or more parts joined by #, and its end. None if it is never closed."""
    parts, size = [], 0
    while True:
        if body[at : at + 1] in ("{", '"'):
            end = _end_of_value(body, at, careful=careful)
            if end is None:
                return None, at
            parts.append(body[at + 1 : end])
            at = end + 1
        else:
            bare = _BARE.match(body, at)
            word = bare[0] if bare else ""
            parts.append(strings.get(word.strip().lower(), word.strip()))
            at += len(word)
        size += len(parts[-1])
        if len(parts) > 1 and size > MAX_FIELD_CHARACTERS:  # @string can double a text at will
            raise UnreadableError(
                f"a field is longer than the limit of {MAX_FIELD_CHARACTERS:,} characters.", line
            )
        if not (join := _JOIN.match(body, at)):
            return "".join(parts), at
        at = join.end()


def _end_of_value(body: str, start: int, *, careful: bool) -> int | None:
    """Where a value in braces or quotes closes. `careful` says that the entry is damaged.

    Text such as ", n = 12" looks like the next field. It belongs to the value if the entry goes
    on properly after the value's end. If not, this value was never closed.
    """
    end = _closing(body, start, _next_field(body, start))
    if end is not None or careful:
        return end
    end = _closing(body, start, len(body))
    goes_on = end and any(each.match(body, end + 1) for each in (_FIELD, _END, _JOIN))
    return end if goes_on or body[start] == "{" else None


def _closing(body: str, start: int, stop: int) -> int | None:
    quoted = body[start] == '"'
    depth = 0
    for found in _DELIMITER.finditer(body, start + 1, stop):
        mark = found[0]
        if depth == 0 and mark == ('"' if quoted else "}"):
            return found.start()
        depth += (mark == "{") - (mark == "}")
    return None


def _complete(records: list[Record]) -> None:
    """Add what an entry says only indirectly, or leaves to the volume that it refers to."""
    volumes = {str(record.values.get("key", "")).lower(): record.values for record in records}
    proceedings = [each.values for each in records if each.values["@"] == "proceedings"]
    # PMLR's files begin with their volume, and its papers do not refer to it.
    above = proceedings[0] if len(proceedings) == 1 else {}
    leads = bool(records) and records[0].values["@"] == "proceedings"
    for record in records:
        values = record.values
        if leads and values["@"] == "proceedings":
            above = values
        if "crossref" in values:
            _inherit(values, volumes.get(str(values["crossref"]).lower(), {}))
        elif values["@"] == "inproceedings" and _may_belong(values, above):
            _inherit(values, above)
        if cited := re.match(r"Cited [Bb]y:? (\d+)", str(values.get("note", ""))):  # Scopus
            values.setdefault("citations", cited[1])
        # ACM words its book titles anew each year, but keeps to a series such as "CHI '24".
        if re.fullmatch(r"[A-Z][\w -]{1,20} ?['’]\d\d", str(values.get("series", ""))):
            values.setdefault("venue", values["series"])


def _may_belong(paper: dict[str, Value], volume: dict[str, Value]) -> bool:
    """Whether the paper names no other venue or year than the volume's."""
    own, of_volume = (year_in(str([*map(each.get, _DATES)])) for each in (paper, volume))
    venue = next(filter(None, map(paper.get, BIBTEX["venue"])), None)
    venue_fits = venue in (None, volume.get("booktitle"), volume.get("title"))
    return venue_fits and own in (None, of_volume)


def _inherit(paper: dict[str, Value], volume: dict[str, Value]) -> None:
    volume = {"booktitle": volume.get("title", "")} | volume
    for names in (_DATES, _VENUES):
        if not any(map(paper.get, names)):
            paper |= {name: volume[name] for name in names if volume.get(name)}
