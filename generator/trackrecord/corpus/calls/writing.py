"""A call as Markdown that trackrecord reads back unchanged."""

import re
from collections.abc import Mapping, Sequence

from trackrecord.corpus.calls import wording
from trackrecord.corpus.calls.outline import QUOTED, opens_with_number
from trackrecord.corpus.records import Track

AS_WRITTEN = "<!-- Read as written: each ## heading is a track, and each bullet a sub-track. -->"
PROPOSED, TO_DROP = "*(proposed)*", "*(proposed to drop)*"
"""A draft's marks. It is read with its proposals carried out."""

MARKS = re.compile(rf"(?m)^- ~~.*~~ {re.escape(TO_DROP)}\s*?(?:\n|\Z)| {re.escape(PROPOSED)}")

Proposals = Mapping[tuple[str, str], bool]
"""By track and sub-track, or "" for the track itself: True to add it, and False to drop it."""

_MARKUP = re.compile(r"[*`\[\]<]|(?<![^\W_])[_#]|_(?![^\W_])|^[>+-]|\{(?=[{%:#])|(?<=\{)[{%:#]")


def call_markdown(title: str, tracks: Sequence[Track], proposals: Proposals | None = None) -> str:
    """It is marked to be read as written, unless it will be known as a draft."""
    blocks, marks = [f"# {_escaped(title)}"], proposals or {}
    for track in tracks:
        number = track.number and f"{track.number}. "
        blocks.append(f"## {number}{_item(track.name, marks.get((track.name, '')))}")
        if track.description:
            blocks.append(f"> {_escaped(track.description)}")
        items = [f"- {_item(line, marks.get((track.name, line)))}" for line in track.sub_tracks]
        if items:
            blocks.append("\n".join(items))
    text = "\n\n".join(blocks) + "\n"
    return text if is_a_draft(text) else f"{AS_WRITTEN}\n\n{text}"


def is_a_draft(source: str) -> bool:
    """Whether this is a build's draft call, with no section added that is not a track."""
    text = MARKS.sub("", source)
    title, *lines = re.split(r"\n+", text.strip())
    is_titled = re.fullmatch(r"# Call for papers, \d{4}", title) is not None
    return is_titled and text.count("\n## ") > 1 and all(map(_fits_a_draft, lines))


def _fits_a_draft(line: str) -> bool:
    if not line.startswith("## "):
        return line.startswith(QUOTED) or (line.startswith("- ") and not wording.is_aside(line[2:]))
    is_other = wording.is_logistics(line[3:]) or wording.announces_topics(line[3:])
    return not is_other or re.match(r"## \d+\. ", line) is not None


def _item(text: str, adding: bool | None) -> str:
    text = _escaped(text)
    if opens_with_number(text):  # "802.11 networks" and "a) b" would lose their first word
        text = re.sub(r"^(\S*?)([.:)])", r"\1\\\2", text)
    if opens_with_number(text):
        text = re.sub(r"^\S+", r"*\g<0>*", text)
    if adding is False:
        return f"~~{text}~~ {TO_DROP}"
    return f"{text} {PROPOSED}" if adding else text


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
