"""Choosing a file's reader by its content: extensions are often wrong."""

import re
from collections.abc import Mapping
from pathlib import Path

from trackrecord.corpus.formats.anthology import read_anthology
from trackrecord.corpus.formats.bibtex import ENTRY, read_bibtex
from trackrecord.corpus.formats.sheet import NotPapersError, Sheet, UnreadableError
from trackrecord.corpus.formats.tables import fields_named, find_separator, read_delimited
from trackrecord.corpus.formats.tagged import DIALECTS, read_tagged
from trackrecord.corpus.formats.trees import read_json, read_yaml
from trackrecord.corpus.formats.workbook import OLD_OFFICE, ZIP, read_workbook
from trackrecord.errors import InputError
from trackrecord.textfile import decode, read_bytes

_HEAD = 200_000
_TABLE_SUFFIXES = {".csv", ".tsv", ".tab"}
_PROSE_SUFFIXES = {".md", ".markdown", ".rst"}
_JSON = re.compile(r'\{\s*["}]|\[\s*[\[{\]]')
_YAML_ITEM = re.compile(r"^ {0,4}-\s{1,9}(?:&\w+\s{1,9})?[\w\"']+:(?: |$)", re.M)
_YAML_TITLE = re.compile(r"^[ -]{2,9}[\"']?title[\"']?:(?: |$)", re.M | re.I)


def read_file(path: Path, chosen: Mapping[str, str]) -> list[Sheet]:
    """The file's records. `chosen` is the owner's map from fields to columns."""
    try:
        data = read_bytes(path)
        if data.startswith((ZIP, OLD_OFFICE)):
            return read_workbook(data, chosen)
        if data.startswith(b"%PDF"):
            raise NotPapersError("it is a PDF file. Full texts go in the folder papers.full_text.")
        text = decode(data)
        del data
        return [read_text(text, chosen, {suffix.lower() for suffix in path.suffixes})]
    except UnreadableError as error:
        place = f"{path}, line {error.line}" if error.line else path
        raise InputError(f"{place}: {error}") from None


def read_text(text: str, chosen: Mapping[str, str], suffixes: set[str]) -> Sheet:
    head = text[:_HEAD].lstrip() or text.lstrip()[:_HEAD]
    if not head:
        raise NotPapersError("it is empty.")
    if (
        re.match(r"<(?:\?xml|!DOCTYPE|!--|collection|html)", head, re.I)
        and not suffixes & _PROSE_SUFFIXES
    ):
        return read_anthology(text)
    if _JSON.match(head) and not (suffixes & _PROSE_SUFFIXES and head.startswith("[[")):
        return read_json(text)
    # Whichever format shows itself first wins, since an abstract may quote any other.
    starts = {
        dialect: found.start() for dialect in DIALECTS if (found := dialect.signature.search(head))
    }
    entry = ENTRY.search(head)
    item = _YAML_ITEM.search(head) if _YAML_TITLE.search(head) else None
    first = min(*starts.values(), *(each.start() for each in (entry, item) if each), _HEAD, _HEAD)
    above = head[:first]
    separator = find_separator(above, chosen)
    is_table = first == _HEAD or any(
        fields_named(line.split(separator), chosen) > 1 for line in above.split("\n", 30)[:30]
    )
    # A README often shows how to cite the data, or a sample of it.
    is_prose = bool(suffixes & _PROSE_SUFFIXES) and re.search(r"^(?:#|```)", head, re.M) is not None
    if not is_prose and not is_table:
        if entry and entry.start() == first:
            return read_bibtex(text)
        if item and item.start() == first:
            return read_yaml(text)
        return read_tagged(text, min(starts, key=starts.__getitem__))
    try:
        if not is_prose and head.count("\0") < 10:
            return read_delimited(text, separator, chosen)
    except NotPapersError:
        if suffixes & _TABLE_SUFFIXES or _looks_tabular(head, separator):
            raise
    raise NotPapersError(
        "it is not a list of papers in any format that is read (CSV, Excel, BibTeX, RIS, JSON, …)."
    )


def _looks_tabular(head: str, separator: str) -> bool:
    counts = [line.count(separator) for line in head.split("\n", 3)[:3] if line]
    return counts[0] > 0 and min(counts) >= counts[0] and not head.startswith(("#", "*", "-"))
