"""Reading every source and accounting for every record: kept, skipped or not selected."""

import gc
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from trackrecord.content import Content
from trackrecord.corpus.cleaning.values import year_in
from trackrecord.corpus.entries import (
    Candidate,
    Entry,
    Skipped,
    UnknownDecisionError,
    clean,
    decide,
)
from trackrecord.corpus.fields import folded
from trackrecord.corpus.formats.detect import read_file
from trackrecord.corpus.formats.sheet import NotPapersError, Sheet
from trackrecord.corpus.formats.tables import NoTitleColumnError
from trackrecord.corpus.full_text import add_full_texts
from trackrecord.corpus.layouts import Layout, layout_of, notes_on
from trackrecord.corpus.merging import admit, assign_ids, count_submissions, merge_repeats
from trackrecord.corpus.records import Paper, Submissions
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.sources import Source, find_sources
from trackrecord.corpus.venue_choice import VenueChooser
from trackrecord.errors import InputError
from trackrecord.settings import FIRST_YEAR, LAST_YEAR, Settings
from trackrecord.work.runner import Runner

NO_YEAR = "no year"


@dataclass(frozen=True)
class FileRead:
    path: Path
    format: str
    records: int
    columns: dict[str, tuple[str, ...]]
    unused: tuple[str, ...]


@dataclass
class Survey:
    """All that was read. Every record is a paper, is skipped, or is counted as `unselected`."""

    files: list[FileRead] = field(default_factory=list)
    papers: list[Paper] = field(default_factory=list)  # sorted by venue, year and id
    submissions: tuple[Submissions, ...] = ()
    skipped: list[Skipped] = field(default_factory=list)
    unselected: Counter[tuple[str, int | None]] = field(default_factory=Counter)
    passed_over: list[tuple[Path, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    quotes_files: bool = False  # a warning may repeat text that was neither cleaned nor accepted


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes millions of objects and no cycles: looking for cycles only slows it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def survey_papers(content: Content, selection: Selection, runner: Runner) -> Survey:
    if selection.default_year is not None and not FIRST_YEAR <= selection.default_year <= LAST_YEAR:
        raise InputError(f"--default-year is {selection.default_year}. Give a year such as 2024.")
    survey = Survey()
    entries = list(_read(find_sources(content), survey))
    candidates = _candidates(entries, content.settings, selection, survey)
    del entries
    if content.settings.publish.submission_counts:
        survey.submissions = count_submissions(candidates)
    candidates, refused = admit(candidates)
    candidates, repeats = merge_repeats(candidates)
    papers, warnings = add_full_texts(assign_ids(candidates), candidates, runner)
    survey.warnings += warnings
    survey.papers = sorted(papers, key=lambda paper: (paper.venue, paper.year, paper.id))
    survey.skipped = sorted(
        [*survey.skipped, *refused, *repeats], key=lambda each: (str(each.path), each.line)
    )
    return survey


def _read(sources: list[Source], survey: Survey) -> Iterator[Entry]:
    wanted = {(name, column) for each in sources for name, column in each.columns.items() if column}
    present: dict[str, str] = {}
    for source in sources:
        try:
            layouts = _layouts(source, survey)
        except NotPapersError as error:
            if source.named:
                raise InputError(f"{source.path}: {error}") from None
            survey.passed_over.append((source.path, str(error)))
            survey.quotes_files |= isinstance(error, NoTitleColumnError)
            continue
        for sheet, layout in layouts:
            name = f"{sheet.format}, sheet {sheet.part}" if sheet.part else sheet.format
            used = {column for names in layout.columns.values() for column in names}
            unused = tuple(each.strip() for each in sheet.columns if each and each not in used)
            survey.files.append(
                FileRead(source.path, name, len(sheet.records), layout.columns, unused)
            )
            notes = [f"{source.path}: {note}" for note in notes_on(sheet, layout)]
            survey.warnings += notes
            survey.quotes_files |= bool(notes)
            present |= {folded(column): column.strip() for column in sheet.columns}
            yield from (Entry(layout, record) for record in sheet.records)
    missing = sorted((name, column) for name, column in wanted if folded(column) not in present)
    if missing and survey.files:
        raise InputError(
            "".join(
                f'columns.{name} is "{column}", which no file has. ' for name, column in missing
            )
            + f"Choose from: {', '.join(list(present.values())[:80])}."
        )


def _layouts(source: Source, survey: Survey) -> list[tuple[Sheet, Layout]]:
    """A worksheet that lists no papers costs only itself."""
    layouts, refusals = [], []
    for sheet in read_file(source.path, source.columns):
        try:
            layouts.append((sheet, layout_of(source, sheet)))
        except NotPapersError as error:
            refusals.append((sheet.part, error))
    if refusals and not layouts:
        raise refusals[0][1]
    survey.passed_over += [(source.path, f"its sheet {part}: {error}") for part, error in refusals]
    survey.quotes_files |= bool(refusals)
    return layouts


def _year(entry: Entry, selection: Selection) -> int | None:
    if entry.layout.source.year:
        return entry.layout.source.year
    year = next(filter(None, map(year_in, entry.all("year"))), None)
    # A year that is there but cannot be read is never replaced by a guess.
    if year or any(character.isdigit() for character in entry.text("year")):
        return year
    return year_in(entry.text("venue")) or selection.default_year


def _candidates(
    entries: list[Entry], settings: Settings, selection: Selection, survey: Survey
) -> list[Candidate]:
    """Select first and clean after, since cleaning is what takes the time."""
    venues = VenueChooser(entries, settings, selection)
    span = selection.years or settings.papers.years
    candidates = []
    unknown: dict[str, str] = {}
    unnamed: Counter[Path] = Counter()
    for entry in entries:
        if entry.record.fault:
            survey.skipped.append(entry.skipped(entry.record.fault))
            continue
        (venue, chosen), year = venues.of(entry), _year(entry, selection)
        if not chosen or (year and span and not span[0] <= year <= span[1]):
            survey.unselected[venue or venues.fallback, year] += 1
            continue
        try:
            decision = decide(entry, settings.decisions)
        except UnknownDecisionError as error:
            unknown.setdefault(str(error), entry.place)
            continue
        result = clean(entry, venue or venues.fallback, year or 0, decision)
        if isinstance(result, Skipped):
            survey.skipped.append(result)
        elif year is None:
            written = " ".join(entry.text("year").split())[:40]
            detail = f'"{written}" has no year of four digits' if written else ""
            survey.skipped.append(result.skipped(NO_YEAR, detail))
        else:
            candidates.append(result)
            if not venue and venues.assumed:
                unnamed[result.source.path] += 1
    if unknown:
        raise _unknown_decisions(unknown)
    survey.warnings += [
        f"{path}: no venue is given for {count:,} of its records, which go under "
        f'"{venues.fallback}". '
        "Add --default-venue NAME, or a venue under [[sources]] in report.toml."
        for path, count in unnamed.items()
    ]
    if candidates:
        survey.warnings += [
            f'No paper has the venue "{name}". `trackrecord check`, with no venue chosen, lists '
            "those that there are."
            for name in venues.not_found()
        ]
    return candidates


def _unknown_decisions(places: dict[str, str]) -> InputError:
    lines = [
        f'{place}: the decision "{value}" is not understood.' for value, place in places.items()
    ]
    example = json.dumps(next(iter(places)), ensure_ascii=False)
    return InputError(
        "\n".join(lines[:20]) + "\nOnly accepted papers are published, so put each value in one "
        f"of these lists in report.toml:\n    [decisions]\n    accepted = [{example}]\n"
        f"    rejected = []\nor add --set 'decisions.accepted=[{example}]'. If the column holds "
        "no decisions, add --set columns.decision= to leave it out."
    )
