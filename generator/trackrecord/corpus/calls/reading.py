"""From the file of a call to its tracks, with what was passed over."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from trackrecord.corpus.calls.choice import CallEvidence, choose, lists_under
from trackrecord.corpus.calls.lists import CandidateList, find_lists
from trackrecord.corpus.calls.outline import QUOTED, Block, parse_outline, walk
from trackrecord.corpus.calls.tables import from_table
from trackrecord.corpus.calls.tracks import as_tracks, is_sentence, name_of, without_repeats
from trackrecord.corpus.calls.wording import TEMPLATE, announces_topics, unmarked
from trackrecord.corpus.calls.writing import AS_WRITTEN, MARKS, is_a_draft
from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.formats.sheet import UnreadableError
from trackrecord.corpus.records import Track
from trackrecord.errors import InputError
from trackrecord.prose import shortened, some
from trackrecord.textfile import EncodingError, read_typed

_SAVE_AS = "Copy its topics into a text file, or save it as text, HTML or CSV."
_SIGNATURES = {
    (b"%PDF",): "a PDF",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"): "a Word or other office document",
}
_NOT_TEXT = (
    r"(?s)\A\s*(---|\+\+\+)\n(?:#[^\n]*\n)*[\w-]+ ?[:=].*?\n\1 *\n",  # front matter
    r"(?s)(?<!\\)<!--.*?(?:-->|\Z)|\{%-? *comment.*?(?:endcomment *-?%\}|\Z)",
    r"\{[:#][^{}\n]{0,200}\}|(?m:^\[[^\]\n]+\]: \S+$)",  # attributes, and the targets of links
    r"!\[[^\[\]\n]*\]\([^()\n]*\)",  # images
)
_HTML_PAGE = re.compile(r"(?i)</(?:li|[uod]l|h[1-6]|body|html)>")
_HTML_PART = re.compile(r"(?i)(?<!\\)<(?:li|h[1-6])\b")  # a list or a heading within Markdown


@dataclass(frozen=True)
class CallReading:
    tracks: tuple[Track, ...]
    passed_over: tuple[str, ...] = ()  # headings, and items that stood among the topics
    heading: str = ""  # the one of tracks.heading that chose the list
    overruled_by: str = ""  # what chose another list than the wording would have
    path: Path = Path()


def read_call(path: Path, headings: Sequence[str] = ()) -> tuple[Track, ...]:
    return understand_file(path, CallEvidence(headings)).tracks


def understand_file(path: Path, evidence: CallEvidence) -> CallReading:
    start = b""
    with suppress(OSError):  # reading the whole file reports it
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                start = file.read(8)
    for signatures, kind in _SIGNATURES.items():
        if start.startswith(signatures):
            raise InputError(f"{path} is {kind}, which cannot be read as a call. {_SAVE_AS}")
    try:
        text = read_typed(path)
    except EncodingError:
        raise InputError(f"{path} is not plain text in UTF-8. {_SAVE_AS}") from None
    if text.count("\0") > 5:
        raise InputError(f"{path} is not plain text. {_SAVE_AS}")
    if re.match(r'\s*(?:\{\s*"|\[\s*[{"]|(?:\w+:\s*)?- (?:name|track|title): )', text):
        raise InputError(f"{path} is JSON or YAML. {_SAVE_AS}")
    try:
        call = understand(text, evidence, is_table=path.suffix.lower() in (".csv", ".tsv"))
    except UnreadableError as error:
        raise InputError(f"{path}: {error}") from None
    if len(call.tracks) < 2 and not any(each.sub_tracks or each.number for each in call.tracks):
        seen = f" No list of topics is under {some(call.passed_over)}." if call.passed_over else ""
        raise InputError(
            f"{path} has no tracks.{seen} Give each a line, such as "
            '"Machine Translation: evaluation; low-resource languages", or a heading with bullets.'
        )
    return replace(call, path=path)


def understand(source: str, evidence: CallEvidence, *, is_table: bool = False) -> CallReading:
    text = _as_markdown(MARKS.sub("", re.sub(r"\Asep=.\n", "", source)))
    nodes = parse_outline(text)
    if AS_WRITTEN in source or is_a_draft(source):
        return _as_written(nodes)
    tables = [node.kind == "table" for node in walk(nodes)]
    is_mixed = any(tables) and not all(tables)
    if not is_mixed and (rows := from_table(text, is_table or any(tables))) is not None:
        return CallReading(rows)
    for heading in evidence.headings:
        if found := lists_under(nodes, heading):
            chosen = choose(nodes, found, evidence.papers, by_owner=True)
            return replace(_understood(nodes, chosen), heading=heading)
    found = find_lists(nodes)
    if evidence.signed and (kept := _as_signed(text, nodes, found, evidence.signed)):
        is_same = found and found[0].tracks == kept.tracks
        return kept if is_same else replace(kept, overruled_by="an edition read it so")
    # A site's template may hold tags beside a list of topics that is typed out.
    is_typed_out = found and found[0].cue and not found[0].weakness
    if not is_typed_out and (tag := TEMPLATE.search(text)):
        line = source.count("\n", 0, max(0, source.find(tag[0]))) + 1
        raise UnreadableError(
            f"this is a template ({tag[0]} on line {line}), and its topics are filled in when "
            "the site is built. Save the built page from a browser, and give that."
        )
    if not found:
        return CallReading((), _passed_over(nodes, [], []))
    chosen = choose(nodes, found, evidence.papers, by_owner=False)
    overruled_by = "" if chosen is found[0] else "the papers match that list best"
    return replace(_understood(nodes, chosen), overruled_by=overruled_by)


def _as_markdown(text: str) -> str:
    """The text without HTML, front matter, comments, images, or a site generator's attributes."""
    for pattern in _NOT_TEXT:
        text = re.sub(pattern, "", text)
    is_markdown = re.search(r"(?m)^#+ ", text) and not re.search(r"(?i)</body>", text)
    if is_markdown:
        text = re.sub(r"(?im)<br ?/?>$", "", text)
    if not (_HTML_PART if is_markdown else _HTML_PAGE).search(text):
        return text
    from trackrecord.corpus.calls.pages import from_html

    if not is_markdown:
        return from_html(text)
    parts = re.split(r"(\n\s*\n)", text)
    return "".join(
        from_html(part, keep_lines=True) if _HTML_PART.search(part) else part for part in parts
    )


def _understood(nodes: list[Block], chosen: CandidateList) -> CallReading:
    left_out = as_tracks(chosen.members)[1]
    return CallReading(chosen.tracks, _passed_over(nodes, chosen.members, left_out))


def _as_signed(
    text: str, nodes: list[Block], found: list[CandidateList], signed: Sequence[Track]
) -> CallReading | None:
    """The reading that an edition signed, with the owner's edits since. None for another call."""
    names = {comparable(track.name) for track in signed}

    def likeness(candidate: CandidateList) -> float:
        own = {comparable(track.name) for track in candidate.tracks}
        return len(own & names) / len(own | names)

    closest = max(found, key=likeness, default=None)
    if closest and likeness(closest) <= 0.5:
        closest = None
    # An earlier release may have taken lines for tracks that are in no list today.
    today = (closest or found[0]).tracks if found else ()
    read = {comparable(name) for track in today for name in (track.name, *track.sub_tracks)}
    lines = {comparable(unmarked(line).lstrip("#")) for line in text.split("\n")}
    lines |= {comparable(node.text) for node in walk(nodes)}
    lines |= {comparable(track.name) for each in found for track in each.tracks}
    if names <= lines and not names <= read:
        return CallReading(tuple(signed))
    return _understood(nodes, closest) if closest else None


def _as_written(nodes: list[Block]) -> CallReading:
    sections = [node for node in walk(nodes) if node.kind == "heading" and node.level == 2]
    tracks = []
    for section in sections:
        lines = list(walk(section.children))
        prose = " ".join(line.text.removeprefix(QUOTED) for line in lines if line.kind == "line")
        names = (unmarked(line.text) for line in lines if line.kind != "line")
        name = unmarked(section.text)
        tracks.append(Track(name, tuple(filter(None, names)), unmarked(prose), section.number))
    return CallReading(without_repeats(tracks), _passed_over(nodes, sections, []))


def _passed_over(
    nodes: list[Block], members: list[Block], left_out: list[Block]
) -> tuple[str, ...]:
    """The outermost sections that gave nothing, and the short lines beside those that did."""
    taken = {node.text for node in walk(members)}

    def unused(siblings: list[Block]) -> Iterator[Block]:
        for node in siblings:
            if node.text in taken:
                continue
            is_title = node.level == 1 and len(siblings) == 1
            if is_title or any(each.text in taken for each in walk(node.children)):
                yield from unused(node.children)
            elif not is_sentence(node) and (node.children or not announces_topics(node.text)):
                yield node

    names = (name_of(node.text) for node in (*unused(nodes), *left_out))
    return tuple(dict.fromkeys(shortened(name, 60) for name in names if name))
