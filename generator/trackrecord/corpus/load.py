"""From a command's sources to the corpus: its papers, and then their calls."""

from dataclasses import dataclass, replace

from trackrecord.content import Content
from trackrecord.corpus.account import Reading, account
from trackrecord.corpus.audit import audit
from trackrecord.corpus.calls.files import SignedTracks, find_calls
from trackrecord.corpus.calls.reading import Understood
from trackrecord.corpus.public import out_of_date
from trackrecord.corpus.records import Corpus, Submission
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.survey import Survey, survey_papers


@dataclass(frozen=True)
class Loaded:
    corpus: Corpus
    summary: str
    warnings: tuple[str, ...]
    understood: tuple[Understood, ...] = ()  # for each call of the corpus
    submissions: tuple[Submission, ...] = ()  # if their counts may be published


def load(content: Content, selection: Selection, signed: SignedTracks | None = None) -> Loaded:
    return assemble(survey_papers(content, selection), content, selection, signed or {})


def assemble(
    survey: Survey, content: Content, selection: Selection, signed: SignedTracks
) -> Loaded:
    return with_calls(account(survey, content, selection), content, selection, signed)


def with_calls(
    reading: Reading, content: Content, selection: Selection, signed: SignedTracks
) -> Loaded:
    calls, call_warnings = find_calls(content, selection, reading.corpus, reading.left_out, signed)
    corpus = replace(reading.corpus, calls=tuple(calls))
    warnings = (*reading.warnings, *call_warnings, *audit(corpus))
    warnings += tuple(out_of_date(content, selection, corpus.papers))
    return Loaded(corpus, reading.summary, warnings, tuple(calls.values()), reading.submissions)
