"""Choosing a file's reader by its content: extensions are often wrong."""

import re
from collections.abc import Mapping
from pathlib import Path

from trackrecord.corpus.formats.anthology import read_anthology
from trackrecord.corpus.formats.sheet import NotPapersError, Sheet, UnreadableError
from trackrecord.corpus.formats.tables import read_delimited
from trackrecord.corpus.formats.trees import read_json
from trackrecord.errors import InputError
from trackrecord.textfile import decode, read_bytes

FORMATS = "CSV, Excel, BibTeX, RIS, EndNote, PubMed, Web of Science, JSON, YAML or Anthology XML"
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")


def read_file(path: Path, chosen: Mapping[str, str]) -> list[Sheet]:
    """The file's records. `chosen` is the owner's map from fields to columns."""
    try:
        return [_read_text(decode(read_bytes(path)), chosen, path)]
    except NotPapersError as error:
        raise NotPapersError(f"{path}: {error}") from None
    except UnreadableError as error:
        place = f"{path}, line {error.line}" if error.line else path
        raise InputError(f"{place}: {error}") from None


def _read_text(text: str, chosen: Mapping[str, str], path: Path) -> Sheet:
    head = text[:100_000].lstrip()
    if not head:
        raise NotPapersError("it is empty.")
    if head.startswith("<"):
        return read_anthology(text)
    if re.match(r'\{\s*["}]|\[\s*[\[{\]]', head):
        return read_json(text)
    try:
        return read_delimited(text, chosen)
    except NotPapersError:
        if set(path.suffixes) & set(_TABLE_SUFFIXES):
            raise
        raise NotPapersError(f"it is not a list of papers in {FORMATS}.") from None
