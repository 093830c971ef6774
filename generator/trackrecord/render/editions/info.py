"""Frozen editions as the pages see them."""

import csv
import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain
from typing import Any

from trackrecord.corpus.formats.tables import without_guard
from trackrecord.render import addresses


@dataclass(frozen=True)
class EditionInfo:
    """`summary` is the edition's data/report.json. The one being frozen has no files yet."""

    year: int
    citation: str
    summary: Mapping[str, Any]
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)

    @property
    def revised(self) -> bool:
        """Whether it replaced an edition of the same year."""
        return bool(self.summary.get("revised"))

    @property
    def has_review(self) -> bool:
        return any(map(addresses.is_draft, self.files))

    def table(self, name: str) -> list[dict[str, str]]:
        """The rows of one of its published tables, or none if it has no such table."""
        return self._parsed(name)

    @cached_property
    def _parsed(self) -> Callable[[str], list[dict[str, str]]]:
        return cache(self._rows)

    def _rows(self, name: str) -> list[dict[str, str]]:
        paths = addresses.table_parts(name, self.files)
        texts = (io.StringIO(self.files[path].decode(), newline="") for path in paths)
        rows = chain.from_iterable(map(csv.DictReader, texts))
        return [{column: without_guard(cell) for column, cell in row.items()} for row in rows]
