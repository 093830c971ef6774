"""A finding, with what its sentence quotes."""

from dataclasses import dataclass, field
from typing import Literal

from trackrecord.statistics.shares import Share

FindingKind = Literal["rose", "faded", "new", "track", "venues", "latest", "steady"]


@dataclass(frozen=True)
class Cited:
    """A figure in a finding's sentence, and whose papers it counts."""

    text: str
    venue: str
    years: tuple[int, ...]


@dataclass(frozen=True)
class Submitted:
    """Whose submissions a finding speaks of: a track's, or with None all of the venue's."""

    venue: str
    track: str | None
    measure: Literal["count", "rate"]
    claim: str = field(default="", compare=False)  # over or under a limit, or a test's verdict


@dataclass(frozen=True)
class Finding:
    """One sentence of result, with the shares that a small chart of it draws."""

    kind: FindingKind
    headline: str
    sentence: str
    about: Literal["concept", "track", "proceedings"]
    target: str  # its id, or "" for all concepts
    shares: tuple[Share, ...]  # one line for each venue that occurs
    cited: tuple[Cited, ...] = ()  # in the sentence's order
    count: Share | None = None  # of all venues together, in the last year that it speaks of
    direction: Literal["up", "down"] | None = None  # of the last change that it tells
    submitted: Submitted | None = None  # it then has no shares
