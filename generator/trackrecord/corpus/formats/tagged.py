"""Formats with a tag at the start of each line: RIS, EndNote, PubMed and Web of Science."""

import re
from dataclasses import dataclass

from trackrecord.corpus import fields
from trackrecord.corpus.formats.sheet import Record, RecordSheet
from trackrecord.corpus.records import Value

_Tags = dict[str, list[list[str]]]  # a record: each tag's items, and each item's lines


@dataclass(frozen=True, eq=False)
class Dialect:
    """`line` matches a tag and its text. Under a tag in `lists`, each further line is an item."""

    name: str
    signature: re.Pattern[str]
    line: re.Pattern[str]
    start: str
    lists: frozenset[str]
    names: fields.Names
    outside: frozenset[str] = frozenset()


DIALECTS = (
    Dialect(
        "PubMed",
        re.compile(r"^PMID ?- ?\d", re.M),
        re.compile(r"(?=[A-Z ]{4}-)([A-Z]{2,4}) *-(.*)"),
        "PMID",
        frozenset(),
        fields.PUBMED,
    ),
    Dialect(
        "RIS",
        re.compile(r"^[ \t]{0,8}(?:TY[ \t]{0,3}-[ \t]{0,3}[A-Z]|(?:TI|T1|ER)  -)", re.M | re.I),
        re.compile(r"[ \t]{0,8}([A-Za-z][A-Za-z0-9])(?:[ \t]{2,3}-|[ \t]?-(?=\s|$))(.*)"),
        "TY",
        frozenset({"AU", "A1", "KW", "UR"}),
        fields.RIS,
        frozenset({"ER"}),
    ),
    Dialect(
        "Web of Science",
        re.compile(r"^PT [A-Z] *\n(?:\s*\n)?[A-Z][A-Z0-9] |^FN .*\nVR \d", re.M),
        re.compile(r"([A-Z][A-Z0-9])(?: (.*)|$)"),
        "PT",
        frozenset({"AU", "AF", "CA", "C1"}),
        fields.WEB_OF_SCIENCE,
        frozenset({"ER", "EF", "FN", "VR"}),
    ),
    Dialect(
        "EndNote",
        re.compile(r"^%0 [A-Z]|^%[AT] .*\n%[A-Z] ", re.M),
        re.compile(r"(%[\w!-/:-@])(?: (.*)|$)"),
        "%0",
        frozenset({"%A", "%K", "%U"}),
        fields.ENDNOTE,
    ),
)
_COUNTER = re.compile(r"(?:record |<)?#?\d+(?: of \d+)?[.>]?", re.I)


def read_tagged(text: str, dialect: Dialect) -> RecordSheet:
    has_starts = re.search(rf"^[ \t]{{0,8}}{dialect.start}\b", text, re.M | re.I) is not None
    found: dict[int, _Tags] = {}  # by their first lines
    ended = set()  # those that a tag closes
    tags: _Tags = {}
    tag, first, after_gap = "", 0, False
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            after_gap = True
            continue
        if not line[:6].isascii():  # a word processor may have changed its space or dash
            line = line[:6].replace("\xa0", " ").replace("–", "-").replace("—", "-") + line[6:]
        if (tagged := dialect.line.match(line)) and _is_tag(tagged[1], line, dialect):
            tag = tagged[1].upper()
            if tag in dialect.outside:
                if tags:
                    ended.add(first)
                tags = {}
                continue
            if not tags or tag == dialect.start or (after_gap and not has_starts):
                first, tags = number, found.setdefault(number, {})
            # PubMed's id is that of the author above it.
            author = f"{tags['FAU'][-1][0]}/" if tag == "AUID" and "FAU" in tags else ""
            tags.setdefault(tag, []).append([author + (tagged[2] or "")])
        elif tags and not (after_gap and _COUNTER.fullmatch(line.strip())):
            if tag in dialect.lists:
                tags[tag].append([line])
            else:
                tags[tag][-1].append(line)
        after_gap = False
    records: list[Record] = []
    marks = {dialect.start, *dialect.names["title"]}
    for number, tags in found.items():
        if number in ended or not marks.isdisjoint(tags) or not (has_starts or ended):
            records.append(Record(number, _values(tags, dialect)))
        elif records:  # Ovid writes tags after a record's end; before the first, they are a banner
            records[-1].values = _values(tags, dialect) | records[-1].values
    return RecordSheet.of(dialect.name, records, names=dialect.names)


def _is_tag(tag: str, line: str, dialect: Dialect) -> bool:
    """A wrapped line such as `AI - based` is no RIS tag, unless it is one that is read."""
    if dialect.name != "RIS" or (tag.isupper() and line.startswith(f"{tag}  -")):
        return True
    known = {name for names in dialect.names.values() for name in names} | dialect.outside
    known.discard("AD")  # it may also begin a line about Alzheimer's disease
    return tag.upper() in known or (tag.isupper() and len(line.split()) < 6) or tag == "N1"


def _values(tags: _Tags, dialect: Dialect) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for tag, items in tags.items():
        texts = list(filter(None, (" ".join(map(str.strip, lines)).strip() for lines in items)))
        # A single line of keywords stays text, to be split later. So does a count of citations.
        values[tag] = (
            texts[0] if len(texts) == 1 and tag in ("KW", "%K", "DE", "TC", "Z9") else texts
        )
    if dialect.name == "PubMed" and values.get("PMID"):
        values["url"] = f"https://pubmed.ncbi.nlm.nih.gov/{values['PMID'][0]}/"
        values["OT"] = [term.lstrip("*") for term in values.get("OT", ())]  # * marks a main one
    return values
