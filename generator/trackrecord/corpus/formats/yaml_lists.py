"""YAML lists of papers, as aclpub2 keeps them. Every value is text: `No` is a surname."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from trackrecord.corpus.formats.sheet import MAX_NESTING, UnreadableError, too_deep

_MAX_ALIASED_CHARACTERS = 10_000_000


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
        cure = "Indent with spaces, not tabs" if tabbed else "Put text that holds a colon in quotes"
        line = mark.line + 1 if mark else None
        raise UnreadableError(f"it is not valid YAML ({cause}). {cure}.", line) from None


def _documents(text: str) -> tuple[list[Any], dict[int, int]]:
    """Built from the parser's events, so that depth and aliases are limited as they come."""
    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    anchors: dict[str | None, tuple[Any, int]] = {}  # each with its size, aliases expanded
    lines: dict[int, int] = {}
    typed = aliased = 0  # characters so far

    def values(depth: int, *, in_mapping: bool) -> Iterator[Any]:
        """Those up to the end of the list or mapping that is open."""
        nonlocal typed, aliased
        for event in events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            if not isinstance(event, yaml.NodeEvent):
                continue
            line, before = event.start_mark.line + 1 if event.start_mark else 0, typed + aliased
            if isinstance(event, yaml.AliasEvent):
                value, size = anchors.get(event.anchor, ("", 1))
                aliased += size
            elif isinstance(event, yaml.ScalarEvent):
                value = "" if not event.style and event.value in ("null", "~") else event.value
                typed += len(event.value) + 1
            elif depth > MAX_NESTING:
                raise too_deep(line)
            else:
                is_mapping = isinstance(event, yaml.MappingStartEvent)
                items = list(values(depth + 1, in_mapping=is_mapping))
                value = _mapping(items) if is_mapping else items
                typed += 1
            if aliased > _MAX_ALIASED_CHARACTERS:
                raise UnreadableError(
                    f"its aliases repeat more than the limit of {_MAX_ALIASED_CHARACTERS:,} "
                    "characters. Check that it is the right file.",
                    line,
                )
            if event.anchor:
                anchors[event.anchor] = value, typed + aliased - before
            if not (in_mapping and isinstance(value, str)):
                lines[id(value)] = line
            yield value

    return list(values(1, in_mapping=False)), lines


def _mapping(items: list[Any]) -> dict[str, Any]:
    pairs = zip(items[::2], items[1::2], strict=True)
    mapping = {key: value for key, value in pairs if isinstance(key, str)}
    merged = mapping.pop("<<", None)
    return (merged | mapping) if isinstance(merged, dict) else mapping
