"""YAML lists of papers, as aclpub2 keeps them. Every value is text: `No` is a surname."""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from trackrecord.corpus.formats.sheet import MAX_NESTING, UnreadableError, too_deep

_MAX_ALIASED_CHARACTERS = 10_000_000


@dataclass
class _OpenCollection:
    """A list or mapping that is being read. `size` counts its text with aliases expanded."""

    is_mapping: bool
    anchor: str | None
    line: int
    items: list[Any]
    size: int = 1


def yaml_documents(text: str) -> tuple[list[Any], dict[int, int]]:
    """The file's documents, and the line of each value in them by its `id`."""
    try:
        return _documents(text)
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


def _documents(text: str) -> tuple[list[Any], dict[int, int]]:
    """Built from the parser's events, so that depth and aliases are limited as they come."""
    stack = [_OpenCollection(False, None, 0, [])]
    anchors: dict[str, tuple[Any, int]] = {}
    lines: dict[int, int] = {}
    aliased = 0
    for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        line = event.start_mark.line + 1 if event.start_mark else 0
        anchor = None
        if isinstance(event, yaml.CollectionStartEvent):
            if len(stack) > MAX_NESTING:
                raise too_deep(line)
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            stack.append(_OpenCollection(is_mapping, event.anchor, line, []))
            continue
        value: Any
        if isinstance(event, yaml.CollectionEndEvent):
            done = stack.pop()
            value, size, anchor, line = _closed(done), done.size, done.anchor, done.line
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
        if not isinstance(value, str) or not stack[-1].is_mapping:
            lines[id(value)] = line
        stack[-1].size += size
    return stack[0].items, lines


def _closed(node: _OpenCollection) -> Any:
    if not node.is_mapping:
        return node.items
    pairs = zip(node.items[::2], node.items[1::2], strict=True)
    mapping = {key: value for key, value in pairs if isinstance(key, str)}
    merged = mapping.pop("<<", None)
    return (merged | mapping) if isinstance(merged, dict) else mapping
