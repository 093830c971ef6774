"""Whether a file in submissions/ that gave no decisions may hold some all the same."""

import re
from collections.abc import Collection

from trackrecord.corpus.cleaning.decisions import REFUSALS, implied_by_name, refusal_in, words_of
from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.fields import FieldColumns
from trackrecord.corpus.formats.sheet import RecordSheet
from trackrecord.corpus.formats.workbook import ZIP
from trackrecord.corpus.privacy.reviews import lists_reviews
from trackrecord.corpus.sources import Source
from trackrecord.textfile import decode, read_bytes

_PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".svg"}
_BIDS = re.compile(r"\b(?:bids?|bidding|(?:all)?prefs|preferences?)\b")
_PEOPLE = re.compile(r"\b(?:reviewers|reviews|assignments?|conflicts?|committee|authors?)\b")
_REFUSING_CODE = re.compile(r"\b(?:R\d?|DR|W)\b")
_SHORTEST_TITLE = 12  # letters; a shorter title may stand in any text by chance
_MOST_CODES = 8  # more kinds of value than this in a column are no decisions
_MOST_IN_A_LEGEND = 5  # lines that explain or sum up the refusals


def file_may_decide(source: Source, titles: Collection[str], *, is_table: bool) -> bool:
    """For a file in which no heading is known. Only text can be seen to hold no decisions."""
    path, data = source.path, read_bytes(source.path)
    if path.suffix.lower() in _PICTURES:
        return False
    if data.startswith((b"%PDF", ZIP)) or b"\0\0\0" in data:
        return not _BIDS.search(words_of(path.stem))
    lines = decode(data, path, source.encoding).splitlines()
    if is_table:
        about = words_of(f"{path.stem} {lines[0]}")
        if not _BIDS.search(about) and not _PEOPLE.search(words_of(path.stem)):
            return True
        return any(refusal_in(words_of(line)) for line in lines)
    return text_may_decide(path.stem, lines, titles, legend=path.stem.lower() == "readme")


def text_may_decide(name: str, lines: list[str], titles: Collection[str], *, legend: bool) -> bool:
    """Whether it speaks of refusals, or names a paper. A `legend` may explain a few codes."""
    if _BIDS.search(words_of(name)):
        return False
    refusals = sum(bool(refusal_in(words_of(e)) or _REFUSING_CODE.search(e)) for e in lines)
    if refusals > _MOST_IN_A_LEGEND * legend or (lines and implied_by_name(name) in REFUSALS):
        return True
    text = comparable(" ".join(lines))
    return any(title in text for title in titles if len(title) >= _SHORTEST_TITLE)


def table_may_decide(sheet: RecordSheet, name: str, columns: FieldColumns) -> bool:
    """For a table with no known column of decisions, which may stand under any heading."""
    name = words_of(sheet.part or name)
    if any(map(_BIDS.match, map(words_of, sheet.columns))) or lists_reviews(sheet, name, columns):
        return False
    keys = sheet.distinct(
        *next((columns[e] for e in ("id", "number", "title") if e in columns), ())
    )
    if "track" in columns and len(keys) in (0, len(sheet.records)):
        return True  # it has a row for each submission, as an export does
    if _BIDS.search(name) or _PEOPLE.search(name):
        return False
    known = {column for each in columns.values() for column in each}
    return any(0 < len(sheet.distinct(each)) <= _MOST_CODES for each in {*sheet.columns} - known)
