"""A call as a table, with a row for each track or sub-track."""

import re
from dataclasses import replace

from trackrecord.corpus.calls.outline import parse_outline
from trackrecord.corpus.calls.tracks import keywords, name_of, without_repeats
from trackrecord.corpus.calls.wording import unmarked
from trackrecord.corpus.fields import folded
from trackrecord.corpus.formats.tables import SEPARATORS, split_rows
from trackrecord.corpus.records import Track

_COLUMNS = {
    "name": ("track", "trackname", "tracks", "area", "name", "title", "topic", "theme"),
    "sub_tracks": (
        *("subtracks", "subtrack", "subareas", "subarea", "subtopics", "subtopic"),
        *("keywords", "keyword", "topics", "topic"),
    ),
    "description": ("description", "scope", "summary"),
    "number": ("number", "no", "#", "id", "tracknumber"),
}


def from_table(text: str, is_table: bool) -> tuple[Track, ...] | None:
    """A row for each track or sub-track. None if the text is no table."""
    lines = [line for line in text.split("\n") if not re.fullmatch(r"[\s|:-]+", line)]
    filled = [line for line in text.split("\n") if line.strip()]
    # Cells copied from a sheet or a page have tabs between them, and seldom a header.
    is_pasted = _mostly(r"[^\W\d][^\t]{2,}\t+\S", filled)
    tables = {each: [cells for _, cells in split_rows(lines, each)] for each in SEPARATORS}
    headers = [
        (len(columns), rows[at + 1 :], columns)
        for rows in tables.values()
        for at, cells in enumerate(rows[:10])
        if "name" in (columns := _header(cells))
    ]
    width, rows, columns = max(headers, key=lambda each: each[0], default=(0, [], {}))
    if width < 2 and not (is_table or is_pasted):
        return None
    if not width:
        if re.search(r"^\s*(?:#+ |[*-] |\d+\.\d+ )", text, re.M):
            return None
        if _mostly(r'[^,;\t"]+: ', list(filter(None, lines))):
            return None  # "Name: keywords" lines, whatever the file is called
        likely = [tables["\t"]] if is_pasted else tables.values()  # its commas stand within cells
        rows = max(likely, key=lambda rows: sum(len(cells) > 1 for cells in rows))
        rows = [[cells[0], ";".join(cells[1:]).strip(";")] for cells in rows]
        columns = {"name": 0, "sub_tracks": 1}
    return without_repeats(_rows_as_tracks(rows, columns))


def _mostly(pattern: str, lines: list[str]) -> bool:
    return sum(bool(re.match(pattern, line)) for line in lines) > len(lines) * 0.7


def _header(cells: list[str]) -> dict[str, int]:
    names = [folded(cell[:100]) for cell in cells[:100]]
    columns: dict[str, int] = {}
    for part, known in _COLUMNS.items():
        free = (names.index(name) for name in known if name in names)
        if (at := next((at for at in free if at not in columns.values()), None)) is not None:
            columns[part] = at
    return columns


def _rows_as_tracks(rows: list[list[str]], columns: dict[str, int]) -> list[Track]:
    table = [
        {part: cells[at].strip() if at < len(cells) else "" for part, at in columns.items()}
        for cells in rows
    ]
    # With a row for each sub-track, a comma in a cell is part of a name.
    row_each = len({row["name"] for row in table} - {""}) < len(table) * 0.75
    tracks: list[Track] = []
    for row in table:
        cell = row.get("sub_tracks", "").replace("\n", ";")
        sub_tracks = [name_of(cell)] if row_each and ";" not in cell else keywords(cell)
        description = unmarked(row.get("description", ""))
        if heading := next(iter(parse_outline(row["name"])), None):
            number = unmarked(row.get("number", "")).removesuffix(".0") or heading.number
            tracks.append(Track(name_of(heading.text), (), description, number))
        if tracks:  # a blank name is a merged cell, which goes on the track above
            found = tuple(filter(None, sub_tracks))
            tracks[-1] = replace(tracks[-1], sub_tracks=tracks[-1].sub_tracks + found)
    return tracks
