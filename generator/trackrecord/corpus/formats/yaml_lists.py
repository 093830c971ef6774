"""YAML lists of papers, as aclpub2 keeps them. Every value is text: `No` is a surname."""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from trackrecord.corpus.formats.sheet import MAX_NESTING, NotPapersError, UnreadableError, too_deep

_MAX_ALIASED_CHARACTERS = 10_000_000


@dataclass
class _Open:
    """A list or mapping that is being read. `size` counts its text with aliases expanded."""

    is_mapping: bool
    anchor: str | None
    line: int
    items: list[Any]
    lines: list[int]
    size: int = 1


def yaml_items(text: str) -> list[tuple[int, Any]]:
    """Each item of the file's list, or of its `papers` list, with its line."""
    try:
        return _items(text)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        if "nesting depth" in cause:  # newer parsers have a limit of their own
            raise too_deep() from None
        tabbed = mark and re.match(r" *\t", "".join(text.split("\n")[mark.line : mark.line + 1]))
        remedy = (
            "Indent with spaces, not tabs" if tabbed else "Put text that holds a colon in quotes"
        )
        raise UnreadableError(
            f"it is not valid YAML ({cause}). {remedy}.",
            mark.line + 1 if mark else None,
        ) from None


def _items(text: str) -> list[tuple[int, Any]]:
    """Built from the parser's events, so that depth and aliases are limited as they come."""
    stack = [_Open(False, None, 0, [], [])]
    anchors: dict[str, tuple[Any, int]] = {}
    found: list[tuple[int, Any]] = []
    aliased = 0
    for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        line = event.start_mark.line + 1 if event.start_mark else 0
        anchor = None
        if isinstance(event, yaml.CollectionStartEvent):
            if len(stack) > MAX_NESTING:
                raise too_deep(line)
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            stack.append(_Open(is_mapping, event.anchor, line, [], []))
            continue
        value: Any
        if isinstance(event, yaml.CollectionEndEvent):
            done = stack.pop()
            value, size, anchor, line = _closed(done), done.size, done.anchor, done.line
            under_papers = len(stack) == 2 and stack[-1].items[-1:] == ["papers"]
            if not done.is_mapping and (len(stack) == 1 or under_papers):
                found += zip(done.lines, done.items, strict=True)
        elif isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in ("null", "~")
            value, size, anchor = "" if is_null else event.value, len(event.value) + 1, event.anchor
        elif isinstance(event, yaml.AliasEvent):
            value, size = anchors.get(event.anchor or "", ("", 1))
            aliased += size
            if aliased > _MAX_ALIASED_CHARACTERS:
                raise UnreadableError(
                    f"its aliases repeat more than the limit of {_MAX_ALIASED_CHARACTERS:,} "
                    "characters. Check that it is the right file.",
                    line,
                )
        else:
            continue
        if anchor:
            anchors[anchor] = (value, size)
        stack[-1].items.append(value)
        stack[-1].lines.append(line)
        stack[-1].size += size
    if not found:
        raise NotPapersError("it is YAML, but holds no list of papers.")
    return found


def _closed(node: _Open) -> Any:
    if not node.is_mapping:
        return node.items
    pairs = zip(node.items[::2], node.items[1::2], strict=True)
    mapping = {key: value for key, value in pairs if isinstance(key, str)}
    merged = mapping.pop("<<", None)
    return (merged | mapping) if isinstance(merged, dict) else mapping
