"""A call as Markdown that trackrecord reads back unchanged."""

import re
from collections.abc import Sequence

from trackrecord.corpus.calls import parse_call
from trackrecord.corpus.records import Track


def call_markdown(title: str, tracks: Sequence[Track]) -> str:
    """Tracks keep their own numbers, and get some if a name would pass for a section's."""
    own = _written(title, tracks, [track.number for track in tracks])
    if [track.name for track in parse_call(own)] == [track.name for track in tracks]:
        return own
    return _written(title, tracks, [str(number) for number in range(1, len(tracks) + 1)])


def _written(title: str, tracks: Sequence[Track], numbers: Sequence[str]) -> str:
    blocks = [f"# {_escaped(title)}"]
    for track, number in zip(tracks, numbers, strict=True):
        blocks.append(f"## {number}{'. ' if number else ''}{_escaped(track.name)}")
        if track.description:
            blocks.append(f"> {_escaped(track.description)}")
        if track.sub_tracks:
            blocks.append("\n".join(f"- {_escaped(line)}" for line in track.sub_tracks))
    return "\n\n".join(blocks) + "\n"


def _escaped(text: str) -> str:
    text = re.sub(r"[*_`\[\]<>#]", r"\\\g<0>", text)
    # "802.11 networks" and "a) b" would be read as numbered lines, unless they begin otherwise.
    if re.match(r"(?i)\(?(?:\d[\d.]*|[a-z]{1,5}(?=[.)]))[\s.:)]|(?:track|area|topic|theme) ", text):
        return f"&#{ord(text[0])};{text[1:]}"
    return text
