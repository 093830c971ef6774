"""Finding the papers in a JSON document: in a list, a service's reply, or a programme."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import Any

from trackrecord.corpus.cleaning.decisions import stated_outright
from trackrecord.corpus.fields import field_named, folded
from trackrecord.corpus.formats.openreview import is_note
from trackrecord.corpus.formats.replies import pages_in
from trackrecord.corpus.formats.sheet import MAX_NESTING

DECODER = json.JSONDecoder(strict=False)
WRAPPERS = ("content", "info", "attributes", "options")
"""Keys under which a record keeps its own fields."""

_RESULT_KEYS = ("results", "data", "notes", "items", "papers", "message", "result", "hits", "hit")
_PAPER_KEYS = ("papers", "submissions")
_TALK_KEYS = (*_PAPER_KEYS, "talks", "presentations", "contributions")
_PROGRAMME_KEYS = (*_TALK_KEYS, "sessions", "days", "rooms", "tracks", "slots", "events")
_NOT_PAPERS = re.compile(
    r"review(?!ed)|comment|repl[iy]|rebuttal|referenc|cit(?:at|ed|ing)|related|similar|versions|"
    r"revision|attachment|links|author|person|speaker",
    re.I,
)
"""Keys whose lists may look like papers, but only belong to one."""

_GAP = re.compile(r"[\s,:]*")


@dataclass(frozen=True)
class Surroundings:
    """The fields that papers inherit from the objects around them, and the keys above them."""

    fields: dict[str, str] = field(default_factory=dict)
    keys: tuple[str, ...] = ()

    def entering(self, owner: dict[str, Any], key: str) -> "Surroundings":
        fields = self.fields | {
            name: str(owner[name])
            for name in ("year", "venue", "conference")
            if isinstance(owner.get(name), str | int)
        }
        if _is_titled(owner) or stated_outright(_decision(owner)[:100]):
            fields |= _event_fields(owner, key)
        if _is_titled(owner[key]):  # the key is only the paper's id
            return Surroundings(fields, self.keys)
        if re.fullmatch(r"(?:19|20)\d\d", key):
            fields["year"] = key
        return Surroundings(fields, (*self.keys, key))


_TOP = Surroundings()


def _event_fields(event: dict[str, Any], key: str) -> dict[str, str]:
    """What a session or a conference says of the talks under one of its keys."""
    named = {folded(name): value for name, value in event.items()}
    fields = {"Conference Date": named.get("startdate") or named.get("start")}
    if named.get("type") in ("Conference", "conference"):
        fields["Conference Name"] = named.get("title")
    else:
        # A session's status decides for talks that have none. Otherwise it can only refuse them.
        decided = any(_has(talk, "decision") for talk in event[key])
        fields["session status" if decided else "status"] = _decision(event)
    return {name: str(value) for name, value in fields.items() if value}


def skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def find_papers(
    node: Any, text: str, at: int, around: Surroundings = _TOP, depth: int = 0
) -> Iterator[tuple[int, Any, Surroundings]]:
    """Each record of `node`, in order, with its offset. `node` was decoded from `text` at `at`."""
    if isinstance(node, list) and depth <= MAX_NESTING:
        for start, item in zip(_starts(text, at), node, strict=False):
            if _is_group(item):
                yield from find_papers(item, text, start, around, depth + 1)
            else:
                yield start, item, around
    elif not isinstance(node, dict) or depth > MAX_NESTING:
        yield at, node, around
    elif rows := _transposed(node):
        yield from ((at, row, around) for row in rows)
    elif keys := _keys_to_papers(node, depth):
        offsets = _starts(text, at)  # of a key and its value in turn; a repeated key's last counts
        starts = {DECODER.raw_decode(text, name)[0]: next(offsets) for name in offsets}
        for key in sorted(keys, key=starts.__getitem__):
            inner = around.entering(node, key)
            yield from find_papers(node[key], text, starts[key], inner, depth + 1)
    else:
        yield at, node, around


def _has(node: Any, field: str) -> bool:
    return isinstance(node, dict) and field in map(field_named, node)


def _is_titled(node: Any) -> bool:
    return _has(node, "title") or (isinstance(node, dict) and is_note(node))


def _is_paper(node: Any) -> bool:
    """A title alone may be a session's or a conference's."""
    return _is_titled(node) and (_has(node, "authors") or "abstract" in map(folded, node))


def _decision(node: dict[str, Any]) -> str:
    """The object's own decision or status, or "". A service's status "ok" is ignored."""
    stated = (value for key, value in node.items() if field_named(key) == "decision")
    return next((str(each) for each in stated if each != "ok" and not isinstance(each, list)), "")


def _lists_papers(node: Any) -> bool:
    return isinstance(node, list) and any(map(_is_titled, node[:5]))


def nests_papers(node: Any, in_programme: bool = False, depth: int = 0) -> bool:
    """Whether a list of papers lies at any depth. In a programme, a title is enough for one."""
    if depth > MAX_NESTING or not isinstance(node, dict | list):
        return False
    if isinstance(node, dict):
        return any(_nesting_keys(node, in_programme, depth))
    is_paper = _is_titled if in_programme else _is_paper
    return any(is_paper(item) or nests_papers(item, in_programme, depth + 1) for item in node)


def _nesting_keys(
    node: dict[str, Any], in_programme: bool = False, depth: int = 0
) -> Iterator[str]:
    """The keys under which papers lie.

    An object with authors, an abstract or a decision may itself be a paper, which can list its
    drafts, its sessions or its own talk. It is a session only under a key such as "talks".
    """
    keys = [key for key, value in node.items() if isinstance(value, dict | list)]
    is_paper = keys and (_is_paper(node) or is_note(node))
    may_be_paper = keys and (is_paper or _decision(node))
    for key in filterfalse(_NOT_PAPERS.search, keys):
        name, value = folded(key), node[key]
        if not may_be_paper:
            if nests_papers(value, in_programme or name in _PROGRAMME_KEYS, depth + 1):
                yield key
        elif name in _PROGRAMME_KEYS and not _repeats(node, value):
            titles_suffice = name in (_PAPER_KEYS if is_paper else _TALK_KEYS)
            if nests_papers(value, titles_suffice, depth + 1):
                yield key


def _repeats(paper: dict[str, Any], talks: Any) -> bool:
    """Whether every one of the talks has the paper's own title."""
    title = paper.get("title")
    return bool(title) and all(isinstance(t, dict) and t.get("title") == title for t in talks)


def _is_group(item: Any) -> bool:
    """Whether an item of a list holds papers, as a page or a session does, and is not one."""
    if _lists_papers(item) or nests_papers(item):
        return True
    if not isinstance(item, dict) or _is_titled(item):
        return False
    return any(_lists_papers(item.get(key)) for key in _RESULT_KEYS) or any(pages_in(item))


def _keys_to_papers(node: dict[str, Any], depth: int) -> list[str]:
    """Every key that leads to papers: reading only the first would lose the rest in silence."""
    lists = list(_nesting_keys(node))
    if _is_titled(node):
        return lists
    lists += [key for key, value in node.items() if key not in lists and _lists_papers(value)]
    for key in _RESULT_KEYS:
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
        return list(node)  # these are papers by id, and one without a title must be reported too
    return [*lists, *(key for key in groups if key not in lists and not _is_titled(node[key]))]


def _holds_papers(node: dict[str, Any], depth: int) -> bool:
    return _is_titled(node) or (depth < MAX_NESTING and bool(_keys_to_papers(node, depth + 1)))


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


def _starts(text: str, at: int) -> Iterator[int]:
    """Where each part of the list or object at `at` begins, in text that is known to be valid."""
    at = skip_gap(text, at + 1)
    while text[at] not in "]}":
        yield at
        at = skip_gap(text, DECODER.raw_decode(text, at)[1])
