"""From a command's sources to the corpus: its papers, and then their calls."""

import hashlib
import os
from dataclasses import dataclass, replace
from itertools import groupby

from trackrecord.content import Content
from trackrecord.corpus.audit import audit
from trackrecord.corpus.calls.files import SignedTracks, find_calls
from trackrecord.corpus.calls.reading import CallReading
from trackrecord.corpus.public import out_of_date
from trackrecord.corpus.records import Corpus, Proceedings, Submission
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.sources import Source, find_sources
from trackrecord.corpus.submissions.counting import totals
from trackrecord.corpus.summary import summary_of, warnings_of, why_no_papers
from trackrecord.corpus.survey import Survey, survey_papers
from trackrecord.errors import InputError
from trackrecord.settings import PublishSettings, Settings


@dataclass(frozen=True)
class Loaded:
    """A corpus, and what to tell the owner. With `submissions`, it must never be stored."""

    corpus: Corpus
    summary: str
    warnings: tuple[str, ...]
    understood: tuple[CallReading, ...] = ()  # for each call of the corpus
    submissions: tuple[Submission, ...] = ()  # if their counts may be published
    left_out: frozenset[str] = frozenset()  # the venues of the records that were not selected


def load(content: Content, selection: Selection, signed: SignedTracks | None = None) -> Loaded:
    return assemble(survey_papers(content, selection), content, selection, signed or {})


def assemble(
    survey: Survey, content: Content, selection: Selection, signed: SignedTracks
) -> Loaded:
    return with_calls(account(survey, content, selection), content, selection, signed)


def with_calls(
    reading: Loaded, content: Content, selection: Selection, signed: SignedTracks
) -> Loaded:
    calls, call_warnings = find_calls(content, selection, reading.corpus, reading.left_out, signed)
    corpus = replace(reading.corpus, calls=tuple(calls))
    warnings = (*reading.warnings, *call_warnings, *audit(corpus))
    warnings += tuple(out_of_date(content, selection, corpus.papers))
    return replace(reading, corpus=corpus, warnings=warnings, understood=tuple(calls.values()))


def account(survey: Survey, content: Content, selection: Selection) -> Loaded:
    """The corpus that a survey found, without its calls. It must have a paper."""
    if not survey.papers:
        raise InputError(why_no_papers(survey, content, selection))
    proceedings = tuple(
        Proceedings(venue, year, tuple(papers))
        for (venue, year), papers in groupby(survey.papers, lambda each: (each.venue, each.year))
    )
    publish = content.settings.publish
    submissions = tuple(each for each in survey.submissions if publish.shows_counts_of(each.venue))
    corpus = Corpus(
        proceedings,
        submissions=totals(submissions),
        private_submissions=survey.saved.private or len(submissions) < len(survey.submissions),
        saved_terms=tuple(e for e in survey.saved.terms if publish.shows_counts_of(e.venue)),
    )
    summary = summary_of(survey, corpus, shown=len(submissions))
    left_out = frozenset(venue for venue, _ in survey.unselected)
    return Loaded(corpus, summary, warnings_of(survey, selection), (), submissions, left_out)


def for_reading(content: Content) -> Content:
    """The content with only the settings that affect reading, which key the cache."""
    settings = content.settings
    names = ("venues", "papers", "sources", "columns", "decisions", "fetch")
    counts = PublishSettings(submission_counts=settings.publish.submission_counts)
    shown = {name: getattr(settings, name) for name in names} | {"publish": counts}
    return replace(content, settings=Settings().model_copy(update=shown))


def checksums(content: Content) -> list[tuple[Source, bytes]] | None:
    """One for each file of papers. None if there are full texts, or a pipe, which is read once."""
    found = []
    for source in find_sources(content):
        if source.full_text or not (source.path.is_file() and os.access(source.path, os.R_OK)):
            return None
        with source.path.open("rb") as file:
            found.append((source, hashlib.file_digest(file, "sha256").digest()))
    return found
