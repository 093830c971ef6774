"""Saved replies of services, which state a total and may hold only a page of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from trackrecord.corpus.formats.sheet import RecordSheet, ReplyPage
from trackrecord.prose import some

# The keys that lead to a reply's total, and those that lead to its records.
_SHAPES = (
    ("message total-results", "message items"),  # Crossref
    ("total-results", "items"),
    ("meta count", "results"),  # OpenAlex
    ("total", "data"),  # Semantic Scholar
    ("result hits @total", "result hits hit"),  # DBLP
    ("count", "notes"),  # OpenReview
    ("count", "results"),  # pretalx
    ("hitCount", "resultList result"),  # Europe PMC
)
_DRIFT = 0.01  # how far a total may move between two pages of one listing


def pages_in(document: Any) -> Iterator[ReplyPage]:
    """The pages of a JSON document: itself, or the items of a list of pages."""
    for node in document if isinstance(document, list) else [document]:
        for to_total, to_records in _SHAPES if isinstance(node, dict) else ():
            if to_records.partition(" ")[0] not in node:
                continue
            total, items = str(_under(node, to_total)), _under(node, to_records)
            if isinstance(items, dict) and "@id" in items:  # DBLP's one hit is not in a list
                items = [items]
            if total.isdecimal() and len(total) < 13 and isinstance(items, list):
                yield ReplyPage(to_total + to_records, int(total), Counter(map(_identity, items)))


def _under(node: Any, keys: str) -> Any:
    for key in keys.split():
        node = node.get(key) if isinstance(node, dict) else None
    return node


def _identity(item: Any) -> bytes:
    """The same in every process, since two pages may be read by different builds."""
    ids = (_under(item, key) for key in ("id", "DOI", "paperId", "@id"))
    return sha256(ascii(str(next(filter(None, ids), item))).encode()).digest()


def shortfalls(sheets: Iterable[tuple[Path, RecordSheet]]) -> Iterator[str]:
    """A warning for each listing of which the files, taken together, hold only a part."""
    held: dict[tuple[str, int], Counter[bytes]] = defaultdict(Counter)
    paths: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    for path, sheet in sheets:
        for page in sheet.pages:
            held[page.shape, page.total] |= page.held
            paths[page.shape, page.total][str(path)] = None
    short = {key: each for key, each in held.items() if each.total() < key[1]}
    for (shape, total), records in short.items():
        near = [key for key in short if key[0] == shape and abs(key[1] - total) <= _DRIFT * total]
        together = len(set().union(*(short[key] for key in near)))
        if not min(near)[1] <= together <= max(near)[1]:
            names = list(paths[shape, total])
            yield (
                f"{some(names)}: {'they hold' if names[1:] else 'it holds'} {records.total():,} of "
                f"{total:,} records that the service found. Save the other pages too, or use "
                "`trackrecord fetch` where it knows the service."
            )
