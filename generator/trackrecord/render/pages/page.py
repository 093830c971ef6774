"""A page, ready for its template."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from trackrecord.render.drawing.slow import Deferred
from trackrecord.render.figures import Figure
from trackrecord.render.grids import NamedTable
from trackrecord.render.search import PaperList


class NavItem(NamedTuple):
    label: str
    address: str


@dataclass(frozen=True)
class Page:
    path: str
    template: str
    title: str
    description: str
    context: Mapping[str, Any] = field(default_factory=dict)  # the template's variables
    trail: tuple[NavItem, ...] = ()  # the pages between the front page and this one
    figures: Sequence[Figure | None] = ()  # all that it shows; None stands for one left out
    lists: Sequence[PaperList] = ()  # the lists of papers that it links to
    clouds: Deferred | None = None
    late: Callable[[], Mapping[str, Any]] = dict  # slow variables, made only when it is rendered
    tables: Sequence[NamedTable] = ()  # those that owners can embed

    @property
    def section(self) -> str:
        return self.trail[0].address if self.trail else self.path
