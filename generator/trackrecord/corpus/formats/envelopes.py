"""Where the papers stand in a JSON document: in a list, a service's reply, or groups of lists."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from trackrecord.corpus.cleaning.decisions import Decision, implied_by_name
from trackrecord.corpus.fields import COMMON, folded
from trackrecord.corpus.formats.openreview import is_note

DECODER = json.JSONDecoder(strict=False)
WRAPPERS = ("content", "info", "attributes", "options")
"""Keys under which a record keeps its own fields."""

_ENVELOPES = ("results", "data", "notes", "items", "papers", "message", "result", "hits", "hit")
_CONTENTS = ("papers", "submissions", "sessions")
"""Keys whose lists are the papers even where their owner has a title, as a session has."""

_TITLES = frozenset(map(folded, COMMON["title"]))
_GAP = re.compile(r"[\s,:]*")
_DEEPEST = 6


@dataclass(frozen=True)
class Above:
    """What the keys and objects around a list say of the papers in it."""

    fields: dict[str, str] = field(default_factory=dict)
    standing: Decision | None = None

    def entering(self, owner: dict[str, Any], key: str) -> "Above":
        fields = {
            name: str(owner[name])
            for name in ("year", "venue", "conference")
            if isinstance(owner.get(name), str | int)
        }
        if _is_titled(owner[key]):  # the key is a paper's id, and says nothing
            return Above(self.fields | fields, self.standing)
        if re.fullmatch(r"(?:19|20)\d\d", key):
            fields["year"] = key
        return Above(self.fields | fields, self.standing or implied_by_name(key))


_TOP = Above()


def skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def find_papers(
    node: Any, text: str, at: int, above: Above = _TOP, depth: int = 0
) -> Iterator[tuple[int, Any, Above]]:
    """Each record of `node`, in order, with its offset. `node` was decoded from `text` at `at`."""
    if isinstance(node, list) and depth <= _DEEPEST:
        for start, item in zip(_item_starts(text, at), node, strict=False):
            if _is_group(item):
                yield from find_papers(item, text, start, above, depth + 1)
            else:
                yield start, item, above
    elif not isinstance(node, dict) or depth > _DEEPEST:
        yield at, node, above
    elif rows := _transposed(node):
        yield from ((at, row, above) for row in rows)
    elif keys := _keys_to_papers(node, depth):
        starts = _member_starts(text, at)
        for key in sorted(keys, key=starts.__getitem__):
            inner = above.entering(node, key)
            yield from find_papers(node[key], text, starts[key], inner, depth + 1)
    else:
        yield at, node, above


def _is_titled(node: Any) -> bool:
    if not isinstance(node, dict):
        return False
    return "title" in node or is_note(node) or not _TITLES.isdisjoint(map(folded, node))


def _lists_papers(node: Any) -> bool:
    return isinstance(node, list) and any(map(_is_titled, node[:5]))


def _is_group(item: Any) -> bool:
    """Whether an item of a list holds papers, as a page or a session does, and is not one."""
    if not isinstance(item, dict):
        return _lists_papers(item)
    keys = _CONTENTS if _is_titled(item) else (*_CONTENTS, *_ENVELOPES)
    return any(_lists_papers(item[key]) for key in keys if key in item)


def _keys_to_papers(node: dict[str, Any], depth: int) -> list[str]:
    """Every key that leads to papers: reading only the first would lose the rest in silence."""
    if _is_titled(node):
        return [key for key in _CONTENTS if key in node and _lists_papers(node[key])]
    lists = [key for key, value in node.items() if _lists_papers(value)]
    for key in _ENVELOPES:
        if isinstance(inner := node.get(key), dict | list):
            if isinstance(inner, list) and inner and not isinstance(inner[0], dict):
                continue
            return list(dict.fromkeys((key, *lists)))
    groups = [
        key
        for key, value in node.items()
        if isinstance(value, dict) and key not in WRAPPERS and _holds_papers(value, depth)
    ]
    if groups and all(isinstance(value, dict | list) for value in node.values()):
        return list(node)  # papers by their ids: one without a title is to be accounted for too
    return [*lists, *(key for key in groups if not _is_titled(node[key]))]


def _holds_papers(node: dict[str, Any], depth: int) -> bool:
    return _is_titled(node) or (depth < _DEEPEST and bool(_keys_to_papers(node, depth + 1)))


def _transposed(node: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of a data frame that was saved column by column."""
    columns = node.values()
    if not all(isinstance(each, dict | list) for each in columns) or not _is_titled(node):
        return []
    if len(set(map(len, columns))) > 1 or len(set(map(type, columns))) > 1:
        return []
    first = next(iter(columns))
    if isinstance(first, list):
        rows = zip(*columns, strict=True) if len(first) > 1 else ()
        return [dict(zip(node, row, strict=True)) for row in rows]
    if "value" in first:
        return []
    return [{name: column.get(index) for name, column in node.items()} for index in first]


def _member_starts(text: str, at: int) -> dict[str, int]:
    """Where each value of an object begins, in text that is known to be valid."""
    starts = {}
    at = skip_gap(text, at + 1)
    while text[at] != "}":  # the last of a repeated key is the one that counts
        key, at = DECODER.raw_decode(text, at)
        starts[key] = at = skip_gap(text, at)
        at = skip_gap(text, DECODER.raw_decode(text, at)[1])
    return starts


def _item_starts(text: str, at: int) -> Iterator[int]:
    at = skip_gap(text, at + 1)
    while text[at] != "]":
        yield at
        at = skip_gap(text, DECODER.raw_decode(text, at)[1])
