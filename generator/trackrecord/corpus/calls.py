"""A call for papers as people type it: an outline, headings, bullets, plain lines or a table."""

import re
from dataclasses import replace
from pathlib import Path

from trackrecord.corpus.call_pages import (
    CLOSING,
    by_marked_names,
    by_turns,
    from_html,
    without_furniture,
)
from trackrecord.corpus.cleaning.markup import plain
from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.fields import folded
from trackrecord.corpus.formats.sheet import UnreadableError
from trackrecord.corpus.formats.tables import SEPARATORS, split_rows
from trackrecord.corpus.outline import QUOTED, Node, is_prose, parse_outline
from trackrecord.corpus.records import Track
from trackrecord.errors import InputError
from trackrecord.textfile import MAX_TYPED_BYTES, decode, read_bytes, without_fence

_ADMINISTRATION = re.compile(
    rf"{CLOSING}|dates|deadline|timeline|awards?|submissions?|registration|venue|sponsors|"
    r"publication|about(?: the conference)?|introduction|overview|format(?:ting)?",
    re.I,
)
_LIST_OF_TRACKS = re.compile(
    r".*\bcall for (?:\w+ ){0,3}(?:papers|contributions|submissions)\b.*|.*\bcfp\b.*|"
    r"(?:\S+ ){0,4}(?:tracks|topics|areas|themes)(?: (?:of interest|and \w+|for \S+(?: \d{4})?))?",
    re.I,
)
_EXAMPLES = re.compile(
    r"^(?:keywords|topics(?: of interest)?|sub-?(?:tracks|topics)|including|e\.g\.)"
    r"(?: include)?[:,]? |[ ,]+etc\.?$|^(?:and|or) ",
    re.I,
)
_CONTACT = re.compile(
    r"[*_]*(?:(?:senior )?(?:area|track) )?(?:chairs?|contact|organi[sz]ers)\W{0,2}:", re.I
)
_COLUMNS = {
    "name": ("track", "trackname", "tracks", "area", "name", "title", "topic", "theme"),
    "sub_tracks": (
        *("subtracks", "subtrack", "subareas", "subarea", "subtopics", "subtopic"),
        *("keywords", "keyword", "topics", "topic"),
    ),
    "description": ("description", "scope", "summary"),
    "number": ("number", "no", "#", "id", "tracknumber"),
}


def read_call(path: Path) -> tuple[Track, ...]:
    text = without_fence(decode(read_bytes(path, MAX_TYPED_BYTES)))
    if text.count("\0") > 5 or text.startswith(("%PDF", "{\\rtf", "PK\x03")):
        raise InputError(f"{path} is not plain text. Save the call as Markdown, text or CSV.")
    if re.match(r'\s*(?:\{\s*"|\[\s*[{"]|(?:\w+:\s*)?- (?:name|track|title): )', text):
        raise InputError(f"{path} is JSON or YAML. Save the call as Markdown, text or CSV.")
    try:
        tracks = parse_call(text, is_table=path.suffix.lower() in (".csv", ".tsv"))
    except UnreadableError as error:
        raise InputError(f"{path}: {error}") from None
    if not tracks or (len(tracks) == 1 and not (tracks[0].sub_tracks or tracks[0].number)):
        raise InputError(
            f"{path} has no tracks. Give each a line, such as "
            '"Machine Translation: evaluation; low-resource languages", or a heading with bullets.'
        )
    return tracks


def parse_call(text: str, *, is_table: bool = False) -> tuple[Track, ...]:
    """The tracks in the order given. Those of one name are joined."""
    text = re.sub(r"\A\s*---\n(?:\w+:.*\n)+---\n", "", text)
    text = "".join(
        part.partition("-->")[2] if index else part for index, part in enumerate(text.split("<!--"))
    )
    text = from_html(re.sub(r"\Asep=.\n", "", text))
    tracks = _from_table(text, is_table or _is_pasted_table(text))
    if tracks is None:
        nodes = _track_nodes(parse_outline(text))
        if len(nodes) == 1 and _is_a_run_of_names(nodes[0]):
            nodes = [Node("line", name) for name in _keywords(nodes[0].text)]
        listed = sum(_lists_keywords(node.text) for node in nodes)
        tracks = [_track(node, listed > len(nodes) / 2) for node in nodes]
    joined: dict[str, Track] = {}
    for track in tracks:
        if key := comparable(track.name):
            first = joined.get(key, track)
            joined[key] = replace(
                first,
                sub_tracks=tuple(dict.fromkeys(first.sub_tracks + track.sub_tracks)),
                description=first.description or track.description,
            )
    return tuple(joined.values())


def _is_pasted_table(text: str) -> bool:
    """Cells copied from a sheet or a page have tabs between them, and seldom a header."""
    lines = [line for line in text.split("\n") if line.strip()]
    return sum(bool(re.match(r"[^\W\d][^\t]{2,}\t+\S", line)) for line in lines) > len(lines) * 0.7


def _is_a_run_of_names(node: Node) -> bool:
    is_bare = node.kind == "line" and not node.children and not _lists_keywords(node.text)
    return is_bare and len(_keywords(node.text)) > 2


def _track_nodes(nodes: list[Node]) -> list[Node]:
    """Go down past titles, introductions and dates to the level at which the tracks stand."""
    nodes = without_furniture(nodes)
    named = [node for node in nodes if not _is_aside(node)]
    lists = [node for node in named if node.children and _heads_a_list(node)]
    headed = [node for node in named if node.kind == "heading" and node.children]
    # "Special Topics" among other tracks is a track; "Topics" among other sections holds them.
    if lists and (
        len(lists) * 2 >= sum(bool(node.children) for node in named)
        or any(" " not in _name(node.text) or "interest" in node.text.lower() for node in lists)
    ):
        inner = [track for node in lists for track in _track_nodes(node.children)]
        if inner:
            return inner
    named = [node for node in named if node.children or not _is_title(node, nodes)]
    if len(headed) > 1:
        return [node for node in named if node.kind == "heading"]
    parents = [node for node in named if node.children]
    if len(parents) == 1 and parents[0] is named[-1] and _is_only_a_title(parents[0], len(named)):
        return _track_nodes(parents[0].children)
    if any(node.kind in ("numbered", "bullet") for node in named):
        return [node for node in named if node.kind != "line" or node.children]
    named = _below_the_title(named)
    chosen = set(map(id, named))
    with_prose = [node for node in nodes if id(node) in chosen or is_prose(node.text)]
    return by_marked_names(named) or by_turns(with_prose) or _by_paragraph(named)


def _heads_a_list(node: Node) -> bool:
    """Such as "Tracks" or "3. Topics of interest". "12. Special Topics" is itself a track."""
    name = _name(node.text)
    if node.number and not re.match(r"(?i)(?:conference |the )?(?:track|topic|area|theme)s", name):
        return False
    return _LIST_OF_TRACKS.fullmatch(name) is not None


def _below_the_title(nodes: list[Node]) -> list[Node]:
    """Bare lines, set apart above a block of `Name: keywords` lines, are its title."""
    listing = [_lists_keywords(node.text) for node in nodes]
    start = listing.index(True) if any(listing) else 0
    if 0 < start <= 3 and sum(listing) == len(nodes) - start > start:
        gaps = [node.after_gap for node in nodes[start:]]
        if gaps[0] and not any(gaps[1:]) and not any(node.children for node in nodes[:start]):
            return nodes[start:]
    return nodes


def _is_aside(node: Node) -> bool:
    if node.kind == "line" and is_prose(node.text):
        return True
    is_section = node.kind in ("heading", "line") and not node.number
    return is_section and _ADMINISTRATION.fullmatch(_name(node.text)) is not None


def _is_title(node: Node, siblings: list[Node]) -> bool:
    name = _name(node.text)
    if node.kind not in ("heading", "line") or node.number or _lists_keywords(node.text):
        return False
    if node is siblings[0] and (_LIST_OF_TRACKS.fullmatch(name) or re.search(r"\b20\d\d\b", name)):
        return True
    return (
        re.fullmatch(r"(?i)call for papers|tracks|topics(?: of interest)?|areas", name) is not None
    )


def _is_only_a_title(node: Node, among: int) -> bool:
    if node.kind not in ("heading", "line") or node.number:
        return False
    if node.kind == "line" and among > 3:
        return False
    structured = sum(
        bool(child.children or child.kind in ("heading", "numbered") or _lists_keywords(child.text))
        for child in node.children
    )
    titled = node.level == 1 or re.search(r"\b20\d\d\b", node.text) is not None
    return titled or structured > len(node.children) / 2


def _by_paragraph(nodes: list[Node]) -> list[Node]:
    """Plain lines in paragraphs: the first of each names a track, and the rest are under it."""
    paragraphs: list[list[Node]] = []
    for node in nodes:
        if node.after_gap or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(node)
    grouped = sum(len(paragraph) > 1 for paragraph in paragraphs)
    complete = sum(bool(node.children) or _lists_keywords(node.text) for node in nodes)
    if grouped < max(2, len(paragraphs) / 2) or complete > len(nodes) / 2:
        return nodes
    return [replace(first, children=first.children + rest) for first, *rest in paragraphs]


def _lists_keywords(text: str) -> bool:
    return re.search(r"(?:: |:?\*\*:? |:?__:? | [–—-] | \().*[;,]", text[:1000]) is not None


def _track(node: Node, among_lists: bool) -> Track:
    name, rest = _name_and_rest(node, among_lists)
    sub_tracks: list[str] = []
    prose: list[str] = []
    if rest and is_prose(rest):
        prose.append(rest)
    else:
        sub_tracks += _keywords(rest)
    for child in _descendants(node):
        if child.kind != "line":
            sub_tracks.append(_name(child.text))
        elif is_prose(child.text) or _CONTACT.match(child.text):
            prose.append(child.text.removeprefix(QUOTED))
        elif ";" in child.text or len(node.children) == 1 or _EXAMPLES.match(child.text):
            sub_tracks += _keywords(child.text)
        elif not child.text.endswith(":") or not _LIST_OF_TRACKS.fullmatch(_name(child.text)):
            sub_tracks.append(_name(child.text))
    return Track(_name(name), tuple(filter(None, sub_tracks)), _text(" ".join(prose)), node.number)


def _descendants(node: Node) -> list[Node]:
    return [each for child in node.children for each in (child, *_descendants(child))]


def _name_and_rest(node: Node, among_lists: bool) -> tuple[str, str]:
    text = node.text
    if bold := re.fullmatch(r"(\*\*|__)(.+?)\1[\s:.–—-]*(.*)", text):
        return bold[2], _unbracketed(bold[3])
    has_list = any(child.kind != "line" or not is_prose(child.text) for child in node.children)
    if node.kind == "heading" or (has_list and ";" not in text):
        return text, ""
    # In "Semantics: Lexical: polysemy; metaphor" the keywords follow the last colon.
    head = text.partition(";")[0]
    colons = [
        found.end() for found in re.finditer(r":(?!//)", head) if _outside(head, found.start())
    ]
    # Among bare names, "Syntax: Tagging, Chunking and Parsing" is one too.
    is_list = _lists_keywords(text) and (";" in text or not _is_title_case(text))
    if colons and (among_lists or is_list or is_prose(text[colons[-1] :])):
        return text[: colons[-1]], text[colons[-1] :].strip()
    if among_lists or ";" in text:
        if (dash := re.search(r" [–—-]+ |—", head)) and _outside(head, dash.start()):
            return text[: dash.start()], text[dash.end() :]
        if brackets := re.fullmatch(r"([^(]+) (\(.*[,;].*\))[.;,]?", text):
            return brackets[1], _unbracketed(brackets[2])
    return text, ""


def _is_title_case(text: str) -> bool:
    words = text.split()
    return len(words) < 12 and all(not word[0].islower() or len(word) < 5 for word in words)


def _outside(text: str, at: int) -> bool:
    return text.count("(", 0, at) <= text.count(")", 0, at)


def _unbracketed(text: str) -> str:
    whole = text.startswith("(") and text.endswith(")") and text.count(")") == 1
    return text[1:-1] if whole else text


def _keywords(text: str) -> list[str]:
    """Split at semicolons, or failing those at commas, but never within brackets."""
    text = _EXAMPLES.sub("", _text(text))
    parts = _split(text, ";")
    if len(parts) == 1:
        parts = _split(text, ",")
    return [name for part in parts if (name := _name(_EXAMPLES.sub("", part.strip())))]


def _split(text: str, separator: str) -> list[str]:
    balanced = text.count("(") + text.count("[") == text.count(")") + text.count("]")
    parts: list[list[str]] = []
    depth = 0
    for piece in text.split(separator):
        if depth > 0 and balanced:
            parts[-1].append(piece)
        else:
            parts.append([piece])
        depth += piece.count("(") + piece.count("[") - piece.count(")") - piece.count("]")
    return [separator.join(pieces) for pieces in parts]


def _text(text: str) -> str:
    text = re.sub(r"\[([^\[\]]*)\]\([^()\s]*\)", r"\1", text)
    text = re.sub(r"(?<![\w\\])(\*\*|__|[*_`])(?=\S)(.{1,300}?)(?<=[^\s\\])\1(?!\w)", r"\2", text)
    return plain(re.sub(r"\\([*_`\[\]<>#.:;+-])", r"\1", text))


def _name(text: str) -> str:
    name = _text(text).strip(" ;,:")
    return name if re.search(r"(?:\.\w|\betc)\.$", name) else name.rstrip(".")


def _from_table(text: str, is_table: bool) -> list[Track] | None:
    """A row for each track or sub-track. None if the text is no table."""
    lines = [line for line in text.split("\n") if not re.fullmatch(r"[\s|:-]+", line)]
    filled = sum(map(bool, lines))
    tables = [[cells for _, cells in split_rows(lines, each) if cells] for each in SEPARATORS]
    headers = [
        (len(columns), rows[at + 1 :], columns)
        for rows in tables
        for at, cells in enumerate(rows[:10])
        if "name" in (columns := _header(cells))
    ]
    width, rows, columns = max(headers, key=lambda each: each[0], default=(0, [], {}))
    if width < 2 and not is_table:
        return None
    if not width:
        if re.search(r"^\s*(?:#+ |[*-] |\d+\.\d+ )", text, re.M):
            return None
        if sum(bool(re.match(r'[^,;\t"]+: ', line)) for line in lines) > filled * 0.7:
            return None  # "Name: keywords" lines, whatever the file is called
        if _is_pasted_table(text):  # then its commas stand within cells
            tables = [tables[list(SEPARATORS).index("\t")]]
        rows = max(tables, key=lambda rows: sum(len(cells) > 1 for cells in rows))
        rows = [[cells[0], ";".join(cells[1:]).strip(";")] for cells in rows]
        columns = {"name": 0, "sub_tracks": 1}
    return _rows_as_tracks(rows, columns)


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
        sub_tracks = [_name(cell)] if row_each and ";" not in cell else _keywords(cell)
        description = _text(row.get("description", ""))
        heading = next(iter(parse_outline(row["name"])), None)
        if heading:
            number = _text(row.get("number", "")).removesuffix(".0") or heading.number
            tracks.append(Track(_name(heading.text), (), description, number))
        if tracks:  # a blank name is a merged cell, which goes on the track above
            found = tuple(filter(None, sub_tracks))
            tracks[-1] = replace(tracks[-1], sub_tracks=tracks[-1].sub_tracks + found)
    return tracks
