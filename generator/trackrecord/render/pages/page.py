"""A page, ready for its template."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Signpost(NamedTuple):
    label: str
    address: str


@dataclass(frozen=True)
class Page:
    """`trail` is the pages between the front page and this one. The first is its section."""

    path: str
    template: str
    title: str
    description: str
    context: Mapping[str, Any] = field(default_factory=dict)
    trail: tuple[Signpost, ...] = ()
    later: Callable[[], Mapping[str, Any]] = dict  # more context, worked out as the page is filled

    @property
    def section(self) -> str:
        return self.trail[0].address if self.trail else self.path
