"""What the files of papers gave, with an account of what was left out."""

import hashlib
import os
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from trackrecord.content import Content
from trackrecord.corpus.calls.files import TRACKS_FOLDER
from trackrecord.corpus.formats.tables import SPLIT_WRONGLY
from trackrecord.corpus.records import Corpus, Proceedings, Submission
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.sources import Source, find_sources
from trackrecord.corpus.submissions.counting import totals
from trackrecord.corpus.survey import NO_YEAR, NOT_DECIDED, Survey
from trackrecord.errors import InputError
from trackrecord.prose import counted, some
from trackrecord.settings import PublishSettings, Settings


@dataclass(frozen=True)
class Reading:
    """What the files of papers gave: a corpus without calls, and no record that was left out.

    One with `submissions` holds rejected papers, and must not be stored.
    """

    corpus: Corpus
    left_out: set[str]  # the venues of the records that were not selected
    summary: str
    warnings: tuple[str, ...]
    submissions: tuple[Submission, ...]


def account(survey: Survey, content: Content, selection: Selection) -> Reading:
    """No paper at all is an error."""
    if not survey.papers:
        raise InputError(_why_no_papers(survey, content, selection))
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
    left_out = {venue for venue, _ in survey.unselected}
    warnings = (*_passed_over(survey, selection), *survey.warnings, *_remedies(survey))
    summary = _summary(survey, corpus) + _submissions_summary(survey, shown=len(submissions))
    return Reading(corpus, left_out, summary, warnings, submissions)


def for_reading(content: Content) -> Content:
    """With only the settings that bear on the papers, so that no other can matter unnoticed."""
    settings = content.settings
    names = ("venues", "papers", "sources", "columns", "decisions", "fetch")
    counts = PublishSettings(submission_counts=settings.publish.submission_counts)
    shown = {name: getattr(settings, name) for name in names} | {"publish": counts}
    return replace(content, settings=Settings().model_copy(update=shown))


def checksums(content: Content) -> list[tuple[Source, bytes]] | None:
    """Of the files of papers. None for a pipe, which can be read only once, and with full texts."""
    found = []
    for source in find_sources(content):
        if source.full_text or not (source.path.is_file() and os.access(source.path, os.R_OK)):
            return None
        with source.path.open("rb") as file:
            found.append((source, hashlib.file_digest(file, "sha256").digest()))
    return found


def _passed_over(survey: Survey, selection: Selection) -> list[str]:
    """One line for each reason. The call that --tracks names is not passed over."""
    paths: dict[str, list[Path]] = {}
    for path, reason in survey.passed_over:
        if not (selection.tracks and path.resolve() == selection.tracks.resolve()):
            paths.setdefault(reason, []).append(path)
    lines = []
    for reason, (first, *others) in paths.items():
        line = f"Passed over {first}: {reason}"
        if others:
            line += f" Likewise {some([path.name for path in others])}."
        if first.parent.name == TRACKS_FOLDER:
            line += f" To make {first.parent.parent} a content folder, give it a report.toml."
        elif not selection.tracks and re.search("track|call|cfp", first.name, re.I):
            line += " To use a call for papers, name it with --tracks."
        lines.append(line)
    return lines


def _summary(survey: Survey, corpus: Corpus) -> str:
    abstracts = sum(bool(paper.abstract) for paper in survey.papers)
    venues = corpus.venues
    names = ", ".join(venues) if len(venues) <= 5 else counted(len(venues), "venue")
    files = len({each.path for each in survey.files})
    summary = (
        f"Read {counted(len(survey.papers), 'paper')} ({abstracts:,} with abstracts) "
        f"from {counted(files, 'file')}: {names}, {_span(corpus.years)}."
    )
    if survey.skipped:
        summary += f" Skipped {_reasons(survey)}; `trackrecord check` lists them."
    if survey.unselected:
        summary += (
            f" Left out {counted(survey.unselected.total(), 'record')} of other venues or years."
        )
    return summary


def _submissions_summary(survey: Survey, *, shown: int) -> str:
    if not (survey.exports or shown):
        return ""
    summary = f" Counted {counted(len(survey.submissions), 'submission')}"
    if reasons := Counter(each.reason for each in survey.exported.skipped):
        summary += f", and not {reasons.total():,} ({_listed(reasons)})"
    if others := len(survey.exported.unselected):
        summary += f"; {others:,} more are of other venues or years"
    if private := len(survey.submissions) - shown:
        summary += f"; {private:,} are private, as `publish.submission_counts` omits their venue"
    return f"{summary}."


def _listed(reasons: Counter[str]) -> str:
    return ", ".join(f"{reason}: {count:,}" for reason, count in reasons.most_common(8))


def _span(years: tuple[int, ...]) -> str:
    return f"{years[0]}–{years[-1]}" if len(years) > 1 else str(years[0])


def _reasons(survey: Survey) -> str:
    listed = _listed(Counter(each.reason for each in survey.skipped))
    return f"{counted(len(survey.skipped), 'record')} ({listed})"


def _why_no_papers(survey: Survey, content: Content, selection: Selection) -> str:
    where = ", ".join(map(str, filter(None, (content.folder, *content.sources))))
    lines = [f"There is no usable paper in {where}."]
    lines += _passed_over(survey, selection)
    if survey.unselected:
        venues = Counter(venue for venue, _ in survey.unselected.elements())
        years = tuple(sorted({year for _, year in survey.unselected if year}))
        lines.append(
            f"The venues and years chosen leave out {counted(venues.total(), 'record')}, of "
            + ", ".join(venue for venue, _ in venues.most_common(12))
            + (f" ({_span(years)})" if years else "")
            + ". Change --venue or --years, or [papers] in report.toml."
        )
    if survey.skipped:
        first = survey.skipped[0]
        detail = f": {first.detail}" if first.detail else ""
        lines.append(f"Skipped {_reasons(survey)}, first {first.path}, line {first.line}{detail}.")
        lines += _remedies(survey)
    elif not survey.unselected and content.settings.fetch:
        lines.append("Run `trackrecord fetch` to download those that report.toml names.")
    elif not survey.unselected and content.folder:
        lines.append(f"Put files of papers in {content.folder / 'papers'}.")
        lines.append("For a clone to have them, run `trackrecord share` before you commit.")
    elif survey.files and not survey.unselected:
        lines.append("Add a row for each paper, with its title and year.")
    return "\n".join(lines)


def _remedies(survey: Survey) -> list[str]:
    """Advice on the skipped records that may well be papers."""
    counts = Counter((each.path, each.reason) for each in survey.skipped)
    advice = {
        NO_YEAR: "Write years in full, add --default-year YEAR, or give the file a year under "
        "[[sources]] in report.toml.",
        NOT_DECIDED: "Export the file again once decisions are made, or give each accepted paper "
        "its decision in a column headed Decision.",
        SPLIT_WRONGLY: "Open the file at the lines that `trackrecord check` lists, put each cell "
        "that holds a separator or a line break in quotes, and double the quotes inside it.",
    }
    return [
        f"{path}: {counted(count, 'record')} skipped ({reason}). {advice[reason]}"
        for (path, reason), count in counts.items()
        if reason in advice
    ]
