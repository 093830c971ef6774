"""Papers, proceedings and calls, as the rest of the pipeline receives them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import ClassVar

Value = str | list[str]
"""A field as its file has it, before cleaning: one text or several."""


def as_list(value: Value) -> list[str]:
    return [value] if isinstance(value, str) else value


@dataclass(frozen=True)  # with slots, pickling it takes several times as long
class Paper:
    """One cleaned paper. Every text field is plain text; an absent one is empty."""

    id: str
    title: str
    year: int
    venue: str
    abstract: str = ""
    authors: tuple[str, ...] = ()
    url: str = ""
    doi: str = ""
    keywords: tuple[str, ...] = ()
    track: str = ""
    award: str = ""
    citations: int | None = None
    full_text: str = ""
    affiliations: tuple[str, ...] = ()  # institutions, each once, without their addresses
    countries: tuple[str, ...] = ()
    author_ids: tuple[str, ...] = ()  # none, or one for each author, which may be empty
    # Institutions with a ROR id, or a digest of an e-mail domain or an author. They join names.
    institution_ids: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    source: str = ""  # its own venue, if `venue` is a field of many

    @property
    def published_in(self) -> str:
        return self.source or self.venue


COMMUNITY_FIELDS = ("affiliations", "countries", "author_ids")
"""What is known of a paper's authors beyond their names."""


@dataclass(frozen=True)
class Proceedings:
    """The papers of one venue in one year, sorted by id."""

    venue: str
    year: int
    papers: tuple[Paper, ...]

    @property
    def name(self) -> str:
        return f"{self.venue} {self.year}"


def proceedings_of(papers: Iterable[Paper]) -> tuple[Proceedings, ...]:
    """From papers that are sorted by venue, year and id."""
    groups = groupby(papers, lambda each: (each.venue, each.year))
    return tuple(Proceedings(venue, year, tuple(group)) for (venue, year), group in groups)


@dataclass(frozen=True)
class ForeignPaper:
    """A paper in another language than the report's. It is listed, and never analysed."""

    paper: Paper
    language: str


@dataclass(frozen=True)
class Track:
    """A part of a call. `name` has no number; `description` is any prose beside the sub-tracks."""

    name: str
    sub_tracks: tuple[str, ...] = ()
    description: str = ""
    number: str = ""


@dataclass(frozen=True)
class Call:
    """A venue's call for papers for one year."""

    venue: str
    year: int
    tracks: tuple[Track, ...]


@dataclass(frozen=True, slots=True)
class Submission:
    """A paper that was sent in and decided on. It is never part of a corpus, a cache or a page."""

    is_secret: ClassVar[bool] = True  # no step may be given one
    venue: str
    year: int
    track: str  # as it was declared
    accepted: bool
    title: str = ""
    keywords: tuple[str, ...] = ()
    abstract: str = ""
    said: tuple[str, ...] = ()  # its decision, in the words of its file
    inferred: bool = False  # its track is, and was not declared


@dataclass(frozen=True)
class Submissions:
    """How many papers a declared track received and accepted in one proceedings."""

    venue: str
    year: int
    track: str
    submitted: int
    accepted: int


@dataclass(frozen=True)
class TermSubmissions:
    """A published count of submissions by keyword, concept or decision. No year means all."""

    venue: str
    year: int | None
    kind: str  # "keyword", "concept" or "decision"
    name: str
    submitted: int
    accepted: int
    track: str = ""  # none for the whole venue


@dataclass(frozen=True)
class Corpus:
    """All that may be analysed. Proceedings and calls are sorted by venue, then year.

    Paper ids are unique across the corpus. `submissions` has only the venues whose counts the
    owner publishes, and `private_submissions` says whether any other venue has submissions.
    """

    proceedings: tuple[Proceedings, ...]
    calls: tuple[Call, ...] = ()
    submissions: tuple[Submissions, ...] = ()
    private_submissions: bool = False
    saved_terms: tuple[TermSubmissions, ...] = ()  # from public/, where the exports are absent
    language: str = "en"  # the report's, as an ISO 639-1 code
    foreign: tuple[ForeignPaper, ...] = ()  # in none of the proceedings, nor in `papers`

    @property
    def papers(self) -> tuple[Paper, ...]:
        return tuple(paper for each in self.proceedings for paper in each.papers)

    @property
    def listed(self) -> tuple[Paper, ...]:
        """The papers that are analysed, and then those in other languages."""
        return (*self.papers, *(each.paper for each in self.foreign))

    @property
    def venues(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.venue for each in self.proceedings))

    @property
    def years(self) -> tuple[int, ...]:
        return tuple(sorted({each.year for each in self.proceedings}))

    def call_for(self, venue: str, year: int) -> Call | None:
        """The call in force: that year's, else the last before it, else the first after it."""
        calls = [call for call in self.calls if call.venue == venue]
        earlier = [call for call in calls if call.year <= year]
        return earlier[-1] if earlier else next(iter(calls), None)
