"""From a command's sources to the corpus: its papers, and then their calls."""

from collections import Counter
from dataclasses import dataclass, field, replace

from trackrecord.content import Content
from trackrecord.corpus.audit import audit
from trackrecord.corpus.calls.files import SignedTracks, find_calls, venues_with_calls
from trackrecord.corpus.calls.reading import CallReading
from trackrecord.corpus.exclusions import excluded_by
from trackrecord.corpus.languages import other_languages, report_language
from trackrecord.corpus.pooling import SignedVenues, pool, refuse_unknown, venues_to_pool
from trackrecord.corpus.public import out_of_date
from trackrecord.corpus.records import Corpus, ForeignPaper, Paper, Submission, proceedings_of
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.submissions.counting import totals
from trackrecord.corpus.summary import languages_of, summary_of, warnings_of, why_no_papers
from trackrecord.corpus.survey import Survey, survey_papers
from trackrecord.errors import InputError


@dataclass(frozen=True)
class Loaded:
    """A corpus, and what to tell the owner. With `submissions`, it must never be stored."""

    corpus: Corpus
    summary: str
    warnings: tuple[str, ...]
    publishable: tuple[Paper, ...] = ()  # all that were read, even those that are excluded
    understood: tuple[CallReading, ...] = ()  # for each call of the corpus
    submissions: tuple[Submission, ...] = ()  # if their counts may be published
    left_out: frozenset[str] = frozenset()  # the venues of the records that were not selected


@dataclass(frozen=True)
class Signed:
    """What the latest edition published, so that its papers and calls are read the same way."""

    tracks: SignedTracks = field(default_factory=dict)
    venues: SignedVenues = field(default_factory=dict)


def load(content: Content, selection: Selection, signed: Signed | None = None) -> Loaded:
    return assemble(survey_papers(content, selection), content, selection, signed or Signed())


def assemble(survey: Survey, content: Content, selection: Selection, signed: Signed) -> Loaded:
    reading = in_one_language(account(survey, content, selection), content)
    return arranged(reading, content, selection, signed)


def arranged(reading: Loaded, content: Content, selection: Selection, signed: Signed) -> Loaded:
    """With its venues as the report has them, and their calls."""
    pooled = _with_tail_pooled(reading, content, selection, signed.venues)
    return with_calls(pooled, content, selection, signed)


def with_calls(reading: Loaded, content: Content, selection: Selection, signed: Signed) -> Loaded:
    calls, call_warnings = find_calls(
        content, selection, reading.corpus, reading.left_out, signed.tracks
    )
    corpus = replace(reading.corpus, calls=tuple(calls))
    warnings = (*reading.warnings, *call_warnings, *audit(corpus))
    warnings += tuple(out_of_date(content, selection, reading.publishable))
    return replace(reading, corpus=corpus, warnings=warnings, understood=tuple(calls.values()))


def account(survey: Survey, content: Content, selection: Selection) -> Loaded:
    """The corpus that a survey found, without its calls. It must have a paper."""
    if not survey.papers:
        raise InputError(why_no_papers(survey, content, selection))
    named = excluded_by(content.settings.papers.exclude, survey.papers)
    excluded = set[str]().union(*named.values())
    proceedings = proceedings_of(paper for paper in survey.papers if paper.id not in excluded)
    if not proceedings:
        raise InputError("papers.exclude names every paper. Take some off that list.")
    publish = content.settings.publish
    submissions = tuple(each for each in survey.submissions if publish.shows_counts_of(each.venue))
    corpus = Corpus(
        proceedings,
        private_submissions=survey.saved.private or len(submissions) < len(survey.submissions),
        saved_terms=tuple(e for e in survey.saved.terms if publish.shows_counts_of(e.venue)),
    )
    summary = summary_of(survey, corpus, shown=len(submissions))
    left_out = frozenset(venue for venue, _ in survey.unselected)
    warnings = warnings_of(survey, selection, [entry for entry, ids in named.items() if not ids])
    reading = Loaded(corpus, summary, warnings, tuple(survey.papers), (), submissions, left_out)
    return _without_emptied_venues(reading)


def in_one_language(reading: Loaded, content: Content) -> Loaded:
    """With the report's language, and the papers in any other set aside."""
    papers = reading.corpus.papers
    language = report_language(papers, content.settings.papers.language)
    found = list(zip(papers, other_languages(papers, language), strict=True))
    corpus = replace(
        reading.corpus,
        proceedings=proceedings_of(paper for paper, other in found if not other),
        language=language,
        foreign=tuple(ForeignPaper(paper, other) for paper, other in found if other),
    )
    summary = reading.summary + languages_of(corpus)
    return _without_emptied_venues(replace(reading, corpus=corpus, summary=summary))


def _with_tail_pooled(
    reading: Loaded, content: Content, selection: Selection, signed: SignedVenues
) -> Loaded:
    """Venues that were chosen by name, or have a call or submissions of their own, stay apart."""
    corpus, chosen = reading.corpus, selection.venues or content.settings.papers.venues
    apart = content.settings.papers.venues_apart
    if apart is None and chosen:
        return reading
    if isinstance(apart, tuple):
        refuse_unknown(apart, {*corpus.venues, *reading.left_out})
    sources = venues_to_pool(Counter(paper.venue for paper in corpus.papers), apart, signed)
    if sources:
        sources -= {each.venue for each in corpus.submissions}
        sources -= venues_with_calls(content, selection, corpus.venues)
    if len(sources) < 2 and not any(signed.get(each, each) != each for each in sources):
        return reading
    only_foreign = {each.paper.venue for each in corpus.foreign} - {*corpus.venues}
    corpus, told = pool(corpus, sources | only_foreign)
    return replace(reading, corpus=corpus, summary=reading.summary + told)


def _without_emptied_venues(reading: Loaded) -> Loaded:
    """A venue that has no paper left to analyse is treated as one that was not selected."""
    corpus = reading.corpus
    emptied = {paper.venue for paper in reading.publishable} - {*corpus.venues}
    submissions = tuple(each for each in reading.submissions if each.venue not in emptied)
    terms = tuple(each for each in corpus.saved_terms if each.venue not in emptied)
    corpus = replace(corpus, submissions=totals(submissions), saved_terms=terms)
    left_out = reading.left_out | emptied
    return replace(reading, corpus=corpus, submissions=submissions, left_out=left_out)
