"""The topics of each proceedings, and the links between them."""

from dataclasses import dataclass
from typing import Literal

from trackrecord.analysis.weighted import Member, Term
from trackrecord.statistics.shares import Share

LinkKind = Literal["continues", "branches", "new", "merges"]
HIDDEN = ""
"""Stands, at either end of a link, for a topic that the owner hid."""


@dataclass(frozen=True)
class Topic:
    """A topic of the model fitted to one proceedings."""

    id: str  # such as "acl-2023-machine-translation": safe as a file name
    venue: str
    year: int
    label: str
    share: Share
    words: tuple[Term, ...]  # up to 40, by relevance; the first WORDS_SHOWN are listed
    coherence: float  # NPMI of the first ten words
    stability: float  # 0 to 1: how much of it comes back when the papers are resampled
    shaky: bool
    top_papers: tuple[Member, ...]
    members: tuple[Member, ...]  # every paper whose largest topic it is, by weight
    subject: str | None = None  # the nearest subject
    support: float | None = None  # the part of its members that use its name, unless the owner's
    mixed: bool = False  # no name of up to three concepts is used by half of them
    concepts: tuple[str, ...] = ()  # the names of those that name it, or would but for the owner


@dataclass(frozen=True)
class Link:
    """A topic's tie to the earlier topic of its venue that it came from.

    One child of a parent `continues` it, and the others are `branches`. A topic that came from
    none is `new`, and `parent` is then only the nearest of the previous proceedings. A topic that
    would have no child `merges` into a later one that is like it, or else has ended.
    """

    topic: str
    parent: str
    hellinger: float
    kl: float
    kind: LinkKind
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    new_above: (
        float  # the Hellinger distance beyond which the nearest topic is not taken as the parent
    )
    returns: bool = False  # its line was absent from the previous proceedings
    nearest: "Link | None" = None  # to the nearest of the previous proceedings, if not the parent
    merged: tuple["Link", ...] = ()  # to the topics that merge into it
