"""Submissions, reviewers and what is decided about them, as the parts of matching hand them on."""

import re
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trackrecord.corpus.records import Paper

UNDATED = 1600
"""The year of a paper that gives none. It counts as recent."""

SCALE = 10_000
"""Scores are whole ten-thousandths, so that the solver works on the very figures that are shown."""

Scores = NDArray[np.int16]
"""Submissions × reviewers, from 0 to SCALE."""

Panels = NDArray[np.intp]
"""For each submission, the places of its reviewers."""

Pairs = list[tuple[int, int]]
"""The places of a submission and of a reviewer."""

_CHAIR = re.compile(
    r"\b(?:s?acs?|spc|ae|(?:area|track|associate)\W*(?:chair|editor)s?|action\W*editors?"
    r"|meta(?:\W*reviewers?)?|senior\W*(?:pc|program\w*))\b"
)
"""What conferences call those who oversee reviews. A plain "chair", as in HotCRP, may review."""


class Conflict(IntEnum):
    """Why a reviewer may not have a submission. Of several reasons, the highest is given."""

    NONE = 0
    DOMAIN = 1
    INSTITUTION = 2
    COAUTHOR = 3
    COSUBMISSION = 4
    COLLABORATOR = 5
    DECLARED = 6
    AUTHOR = 7

    @property
    def reason(self) -> str:
        return (
            *("", "same e-mail domain", "same institution", "recent co-author"),
            *("co-author of another submission", "listed collaborator", "declared", "own paper"),
        )[self]


class Statement(NamedTuple):
    """A cell that states conflicts, and the file, line and column that it stands in."""

    text: str
    place: str = ""


@dataclass(frozen=True, slots=True)
class Ties:
    """All that a file says of a submission's authors, or of a reviewer, that bears on conflicts."""

    names: tuple[str, ...] = ()
    contacts: tuple[str, ...] = ()  # e-mail addresses, profiles and "@domain", in lower case
    affiliations: tuple[str, ...] = ()  # as written
    conflicts: tuple[Statement, ...] = ()
    collaborators: tuple[Statement, ...] = ()  # who need be neither reviewers nor authors

    def __or__(self, other: "Ties") -> "Ties":
        both = ((*getattr(self, f.name), *getattr(other, f.name)) for f in fields(self))
        return Ties(*(tuple(dict.fromkeys(each)) for each in both))


@dataclass(frozen=True, slots=True)
class SubmittedPaper:
    """A submission. Its paper's id is the file's own; `number` is any number beside that id."""

    paper: Paper
    number: str = ""
    ties: Ties = Ties()


@dataclass(frozen=True, slots=True)
class Signed:
    """A paper, and the place of one person among its authors, if that is known."""

    paper: Paper
    place: int | None = None


@dataclass(frozen=True, slots=True)
class Bid:
    wish: float  # from -1, a refusal, to 1
    words: str  # as the file has it


Bids = dict[int, dict[int, Bid]]
"""By the place of the submission, and then of the reviewer."""


@dataclass(frozen=True)
class Reviewer:
    """`id` is as the file gives it. `papers` are scored; `others` only show whom they work with."""

    id: str
    name: str = ""
    email: str = ""
    profile: str = ""  # on OpenReview
    author_id: str = ""
    institutions: tuple[str, ...] = ()
    max_load: int | None = None
    papers: tuple[Signed, ...] = ()
    others: tuple[Signed, ...] = ()
    doubt: str = ""  # why the name may be more than one person's
    alike: tuple[str, ...] = ()  # past authors whose names are near one that was not found
    ties: Ties = Ties()
    excused: str = ""  # why one who is in the file is no reviewer
    role: str = ""  # as the file gives it

    @property
    def is_chair(self) -> bool:
        return bool(_CHAIR.search(self.role.casefold().replace("_", " ")))

    @property
    def label(self) -> str:
        return self.name or self.id

    def recent(self, since: int) -> list[Signed]:
        """All that may be theirs, of that year or later, or undated."""
        signed = (*self.papers, *self.others)
        return [each for each in signed if not UNDATED < each.paper.year < since]


@dataclass(frozen=True, slots=True)
class Review:
    """Who has a submission: in an earlier assignment, in the new one, or as a change between them.

    The places are None for a submission or person that has gone. The ids are then as the earlier
    assignment gave them.
    """

    submission: str
    person: Reviewer
    chairing: bool = False
    number: str = ""
    row: int | None = None  # among the submissions
    member: int | None = None  # in the committee
    score: int = 0
    removed: bool = False
    why: str = ""  # it was added or removed
