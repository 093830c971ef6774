"""A record's fields by name, and the paper that cleaning makes of them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from trackrecord.corpus.cleaning import markup, values
from trackrecord.corpus.cleaning.affiliation_cells import bracketed, without_authors
from trackrecord.corpus.cleaning.affiliations import clean_affiliations, countries_of
from trackrecord.corpus.cleaning.author_ids import clean_author_ids
from trackrecord.corpus.cleaning.authors import clean_authors
from trackrecord.corpus.cleaning.countries import clean_countries
from trackrecord.corpus.cleaning.decisions import Decision, stated_outright
from trackrecord.corpus.cleaning.emails import without_emails
from trackrecord.corpus.cleaning.markup import is_placeholder, plain
from trackrecord.corpus.cleaning.non_papers import why_not_a_paper
from trackrecord.corpus.cleaning.values import comparable, doi_in, is_missing, is_yes, link_in
from trackrecord.corpus.fields import folded, holds_mesh
from trackrecord.corpus.formats.sheet import (
    MAX_CELL_CHARACTERS,
    MAX_FIELD_CHARACTERS,
    Record,
    cells,
)
from trackrecord.corpus.institutions import SAVED_IDS, institution_ids, saved_ids
from trackrecord.corpus.layouts import SheetLayout
from trackrecord.corpus.privacy.statements import Unknown, decision_of
from trackrecord.corpus.records import Paper, Submission, Value, as_list
from trackrecord.errors import InputError
from trackrecord.settings import DecisionSettings

_AUTHORS_EMAIL = frozenset({"email", "emailaddress", "authoremail", "contactemail"})


@dataclass(frozen=True)
class Skipped:
    """A record that is not among the papers. Records share a `reason`, but not a `detail`."""

    path: Path
    line: int
    reason: str
    title: str = ""
    detail: str = ""


class PaperEntry:
    """A record's fields, each from the first of its columns that holds something."""

    __slots__ = ("layout", "main_title", "path", "record", "title")

    def __init__(self, layout: SheetLayout, record: Record) -> None:
        self.layout, self.record, self.path = layout, record, layout.source.path
        self.main_title = self._first("title")
        self.title = _whole_title(self.main_title, self._first("subtitle"))

    def _first(self, field: str) -> str:
        text = as_list(self.value(field))[0]
        return text and plain(text, latex=self.layout.latex)

    def value(self, field: str) -> Value:
        for column in self.layout.columns.get(field, ()):
            if value := self._cell(field, column):
                return value
        return ""

    def text(self, field: str, separator: str = " ") -> str:
        value = self.value(field)
        return value if isinstance(value, str) else separator.join(value)

    def all(self, field: str) -> list[str]:
        """What every one of the field's columns holds."""
        texts = []
        for column in self.layout.columns.get(field, ()):
            texts += as_list(self._cell(field, column) or [])
        return texts

    def _cell(self, field: str, column: str) -> Value:
        value = self.record.values.get(column, "")
        if isinstance(value, str) and is_missing(value):
            return ""
        limit = MAX_CELL_CHARACTERS if field == "full_text" else MAX_FIELD_CHARACTERS
        if (len(value) if isinstance(value, str) else sum(map(len, value))) > limit:
            raise InputError(
                f"{self.place}: the {field} field is longer than the limit of {limit:,} "
                "characters. Shorten it, or look for a quote or brace that is not closed."
            )
        return value

    def label(self, field: str) -> str:
        """The field as one line, or "" for a placeholder."""
        text = self.text(field, "; ")
        name = text and plain(text, latex=self.layout.latex)
        return name if name and not is_placeholder(name) else ""

    def abstract(self) -> str:
        return markup.clean_abstract(self.text("abstract"), latex=self.layout.latex)

    def authors(self) -> tuple[str, ...]:
        names = self.value("authors")
        surname_first = isinstance(names, str) and self.layout.surname_first
        return clean_authors(names, latex=self.layout.latex, surname_first=surname_first)

    def award(self) -> str:
        name = self.label("award")
        if not is_yes(name):
            return ""
        return "Award" if re.fullmatch(r"(?i)y|yes|true|x|1|✔|✓", name) else name

    def link(self) -> str:
        return next(filter(None, map(link_in, self.all("url"))), "")

    def keywords(self) -> tuple[str, ...]:
        """Those of the first column that has any, and then the MeSH headings."""
        own: tuple[str, ...] = ()
        headings: tuple[str, ...] = ()
        for column in self.layout.columns.get("keywords", ()):
            value = self._cell("keywords", column)
            if holds_mesh(column):
                headings += values.mesh_in(value)
            else:
                own = own or values.keywords_in(value, latex=self.layout.latex)
        # Reference managers put MeSH among the keywords, where the star of a main heading shows it.
        if any(re.search(r"^\*[A-Z]|/\*[a-z]", each) for each in own):
            own = values.mesh_in(list(own))
        return tuple(dict.fromkeys((*own, *headings)))

    def own_year(self) -> tuple[int | None, bool]:
        """The owner's year for its file, or the first in its columns or its venue's name.

        Also whether it gives one: a year that cannot be read is never replaced by a guess.
        """
        years = map(values.year_in, self.all("year"))
        year = self.layout.source.year or next(filter(None, years), None)
        if year or any(map(str.isdigit, self.text("year"))):
            return year, True
        year = values.year_in(self.text("venue"))
        return year, year is not None

    def decision(self, declared: DecisionSettings) -> Decision | Unknown | None:
        columns, statements = self.layout.columns, self.layout.statements
        return decision_of(self.record, self.title, columns, statements, declared)

    def decision_words(self) -> tuple[str, ...]:
        """Its decision as it is written, in a cell or as the name of its sheet."""
        where = self.layout.statements
        remarks = filter(stated_outright, cells(self.record, *where.remarks))
        said = *cells(self.record, *where.decisions), *remarks, where.names.get(self.record.under)
        return tuple(filter(None, said))

    @property
    def place(self) -> str:
        return f"{self.path}, line {self.record.line}"

    def skipped(self, reason: str, detail: str = "") -> Skipped:
        return Skipped(self.path, self.record.line, reason, self.title, detail)


def entries_in(layouts: Iterable[SheetLayout]) -> list[PaperEntry]:
    return [PaperEntry(layout, record) for layout in layouts for record in layout.sheet.records]


def _whole_title(title: str, subtitle: str) -> str:
    is_given = title and subtitle and not is_placeholder(subtitle)
    if not is_given or comparable(title).endswith(comparable(subtitle)):
        return title
    return f"{title}{'' if title[-1] in ':?!.' else ':'} {subtitle}"


@dataclass(frozen=True, slots=True)
class PaperCandidate:
    """A cleaned record, before it has a lasting id. Its paper's id is the file's own, or empty."""

    paper: Paper
    entry: PaperEntry
    decision: Decision | None  # None where no file gives one
    number: str
    repeats: tuple["PaperCandidate", ...] = ()  # those that were merged into it


def identity(each: Paper | Submission) -> tuple[str, int, str]:
    """Two records with the same identity describe the same paper."""
    return each.venue, each.year, comparable(each.title) or each.title


def clean(
    entry: PaperEntry, venue: str, year: int, decision: Decision | None
) -> PaperCandidate | Skipped:
    title, kinds, has = entry.title, entry.all("kind"), entry.layout.columns
    if is_placeholder(title):
        return entry.skipped(why_not_a_paper("", kinds, signed=True) or "no title")
    if is_yes(entry.text("retracted")):
        return entry.skipped("retracted")
    names, authors = entry.value("authors"), entry.authors()
    if not authors and "no author name available" in str(names).lower():  # Scopus's volumes
        kinds.append("proceedings")
    if is_yes(entry.text("paratext")):
        kinds.append("paratext")
    if reason := why_not_a_paper(title, kinds, signed=bool(authors)):
        return entry.skipped(reason)

    link, author_ids = entry.link(), entry.value("author_ids")
    doi = next(filter(None, map(doi_in, entry.all("doi"))), "")
    doi = doi or (doi_in(link) if "doi.org/" in link else "")
    given, number = identifier(entry.text("id")), identifier(entry.text("number"))
    # In a file of one year, a plain number is unique only within that year.
    if given.isdecimal() and "year" not in has:
        given, number = "", given
    full_text = entry.text("full_text", "\n")
    affiliations, countries, ids = origins(entry, authors)
    paper = Paper(
        id=given,
        title=title,
        year=year,
        venue=venue,
        abstract=entry.abstract(),
        authors=authors,
        url=link or link_in("", doi),
        doi=doi,
        keywords=entry.keywords() if "keywords" in has else (),
        track=entry.label("track"),
        award=entry.award(),
        citations=values.count_in(entry.text("citations")) if "citations" in has else None,
        full_text=full_text and markup.clean_full_text(full_text),
        affiliations=affiliations,
        countries=countries,
        institution_ids=ids,
        author_ids=clean_author_ids(author_ids, names, authors) if author_ids else (),
    )
    return PaperCandidate(paper, entry, decision, number)


class Origins(NamedTuple):
    """Where a paper's authors work, under the names of its fields."""

    affiliations: tuple[str, ...]
    countries: tuple[str, ...]
    institution_ids: tuple[tuple[str, str], ...]


def origins(entry: PaperEntry, authors: Sequence[str]) -> Origins:
    """With no column of countries, addresses may end in them."""
    layout, latex, names = entry.layout, entry.layout.latex, entry.value("authors")
    written = entry.value("affiliations")
    written = written and without_authors(written, names)
    if not (written or layout.sheet.is_bibliography or "affiliations" in layout.source.columns):
        written = bracketed(names)
    named = entry.value("countries")
    countries = clean_countries(named, latex=latex) if named else ()
    if not written:
        return Origins((), countries, ())
    if not countries and layout.source.columns.get("countries") != "":
        addresses = without_authors(entry.all("affiliations"), names)
        countries = countries_of(addresses or written, latex=latex)
    row = entry.record.values
    if SAVED_IDS in row:
        ids = saved_ids(row[SAVED_IDS])
    else:
        emails = (row[column] for column in row if folded(column) in _AUTHORS_EMAIL)
        email = next((each for each in emails if isinstance(each, str) and "@" in each), "")
        ids = institution_ids(written, authors, email)
    return Origins(clean_affiliations(written, latex=latex), countries, ids)


def identifier(text: str) -> str:
    text = text.strip()
    if not text or len(text) > 200 or not text.isprintable() or without_emails(text) != text:
        return ""
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text
