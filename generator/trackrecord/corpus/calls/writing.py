"""A call as Markdown that trackrecord reads back unchanged."""

import re
from collections.abc import Mapping, Sequence

from trackrecord.corpus.calls.outline import opens_with_number
from trackrecord.corpus.calls.reading import AS_WRITTEN, PROPOSED, TO_DROP, is_a_draft
from trackrecord.corpus.records import Track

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
