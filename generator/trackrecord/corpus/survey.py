"""Reading every source and accounting for every record: kept, skipped or not selected."""

import gc
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from trackrecord.content import Content
from trackrecord.corpus.cleaning.decisions import REFUSALS, Decision
from trackrecord.corpus.cleaning.values import comparable, year_in
from trackrecord.corpus.entries import PaperCandidate, PaperEntry, Skipped, clean
from trackrecord.corpus.fields import folded
from trackrecord.corpus.file_names import year_in_name
from trackrecord.corpus.formats.detect import read_file
from trackrecord.corpus.formats.openreview import REPLY
from trackrecord.corpus.formats.replies import shortfalls
from trackrecord.corpus.formats.sheet import NotPapersError, RecordSheet
from trackrecord.corpus.formats.tables import NoTitleColumnError
from trackrecord.corpus.full_text import Extract, add_full_texts, texts_of
from trackrecord.corpus.layouts import REVIEWS, SIDE_TABLE, SheetLayout, layout_of, notes_on
from trackrecord.corpus.merging import assign_ids, merge_repeats
from trackrecord.corpus.privacy.reviews import is_reply
from trackrecord.corpus.privacy.statements import (
    Unknown,
    decision_of,
    refuse_by_name,
    unknown_decisions,
)
from trackrecord.corpus.public import PublicCounts, read_counts
from trackrecord.corpus.publishable import Claim, Fate, decide, held_back_by
from trackrecord.corpus.records import Paper, Submission
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.side_tables import join_side_tables
from trackrecord.corpus.sources import Source, find_sources
from trackrecord.corpus.submissions.counting import Exported, from_exports, from_papers, once_each
from trackrecord.corpus.submissions.files import read_exports
from trackrecord.corpus.venue_choice import VenueChooser
from trackrecord.errors import InputError
from trackrecord.prose import counted, some
from trackrecord.settings import FIRST_YEAR, LAST_YEAR, Settings

NO_YEAR = "no year"
NOT_DECIDED = "not decided"
_LISTS = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods")
_NO_TRACK = re.compile(r"(?:main|conference|general|regular|default)(?: \w+)?|(?:research )?papers")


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
    exports: list[FileRead] = field(default_factory=list)  # the files in submissions/
    side_tables: list[FileRead] = field(default_factory=list)
    papers: list[Paper] = field(default_factory=list)  # sorted by venue, year and id
    submissions: tuple[Submission, ...] = ()  # whether or not their counts may be published
    exported: Exported = field(default_factory=Exported)
    saved: PublicCounts = field(default_factory=PublicCounts)
    skipped: list[Skipped] = field(default_factory=list)
    unselected: Counter[tuple[str, int | None]] = field(default_factory=Counter)
    passed_over: list[tuple[Path, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)  # of every sheet
    from_names: dict[Path, set[str]] = field(default_factory=dict)  # what a file's name filled in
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
def survey_papers(content: Content, selection: Selection, extract: Extract = texts_of) -> Survey:
    if selection.default_year is not None and not FIRST_YEAR <= selection.default_year <= LAST_YEAR:
        raise InputError(f"--default-year is {selection.default_year}. Give a year such as 2024.")
    survey = Survey()
    sources = find_sources(content)
    entries = list(_read([each for each in sources if not each.counted], survey))
    exports = [each for each in sources if each.counted and not each.saved]
    found = _candidates(entries, exports, content.settings, selection, survey)
    found = _with_side_tables(entries, found, selection, survey)
    del entries
    _check_chosen_columns(sources, survey)
    if survey.exported.submissions or any(fate.decision == "rejected" for _, fate in found):
        of_papers = from_papers([candidate for candidate, _ in found])
        survey.submissions, warnings = once_each(survey.exported.submissions, of_papers)
        survey.warnings += warnings
    for path in (each.path for each in sources if each.counted and each.saved):
        span = selection.years or content.settings.papers.years
        survey.saved = read_counts(path, {each.paper.venue for each, _ in found}, span)
        survey.submissions = survey.saved.submissions()
    candidates, repeats = merge_repeats([each for each, fate in found if fate.may_be_published])
    papers, warnings = add_full_texts(assign_ids(candidates), candidates, extract)
    survey.warnings += warnings
    papers = _without_sole_tracks(papers, survey)
    refused = _held_back(found, survey)
    survey.papers = sorted(papers, key=lambda paper: (paper.venue, paper.year, paper.id))
    survey.skipped = sorted(
        [*survey.skipped, *refused, *repeats], key=lambda each: (str(each.path), each.line)
    )
    return survey


def _read(sources: list[Source], survey: Survey) -> Iterator[PaperEntry]:
    read: list[tuple[Path, RecordSheet]] = []
    for source in sources:
        try:
            layouts = _layouts(source, survey)
        except NotPapersError as error:
            if source.named:
                raise InputError(f"{source.path}: {error}") from None
            if source.path.suffix.lower() in _LISTS:
                refuse_by_name(source)
            survey.passed_over.append((source.path, str(error)))
            survey.quotes_files |= isinstance(error, NoTitleColumnError)
            continue
        for sheet, layout in layouts:
            read.append((source.path, sheet))
            survey.headings += sheet.columns
            yield from (PaperEntry(layout, record) for record in sheet.records)
            if layout.no_papers == SIDE_TABLE:
                survey.side_tables.append(_file_read(sheet, layout))
                continue
            if layout.no_papers:
                part = f"its sheet {sheet.part}: " if sheet.part else ""
                survey.passed_over.append((source.path, part + layout.no_papers))
                continue
            survey.files.append(_file_read(sheet, layout))
            notes = [f"{source.path}: {note}" for note in notes_on(sheet, layout)]
            survey.warnings += notes
            survey.quotes_files |= bool(notes)
    survey.warnings += shortfalls(read)


def _file_read(sheet: RecordSheet, layout: SheetLayout) -> FileRead:
    name = f"{sheet.format}, sheet {sheet.part}" if sheet.part else sheet.format
    name += f" in {sheet.encoding}" if sheet.encoding else ""
    used = {column for names in layout.columns.values() for column in names}
    unused = tuple(filter(None, (c.strip() for c in sheet.columns if c not in used)))
    return FileRead(layout.source.path, name, len(sheet.records), layout.columns, unused)


def _with_side_tables(
    entries: list[PaperEntry],
    found: list[tuple[PaperCandidate, Fate]],
    selection: Selection,
    survey: Survey,
) -> list[tuple[PaperCandidate, Fate]]:
    if not found:
        survey.passed_over += [(each.path, SIDE_TABLE) for each in survey.side_tables]
    if not (found and survey.side_tables):
        return found
    rows = []
    for entry in entries:
        if entry.layout.no_papers == SIDE_TABLE and not entry.record.fault:
            year, named = _year(entry, selection)
            rows.append((entry, year if named else year_in_name(entry.layout.source.path)))
    candidates, fates = zip(*found, strict=True)
    joined, warnings = join_side_tables(candidates, rows, whole=not survey.unselected)
    survey.warnings += warnings
    return list(zip(joined, fates, strict=True))


def _read_exports(
    sources: list[Source],
    papers: list[Claim],
    settings: Settings,
    selection: Selection,
    survey: Survey,
) -> None:
    titles = {comparable(each.entry.title) for each in papers} - {""}
    exports, passed_over = read_exports(sources, titles)
    selected = {(each.venue, each.year) for each in papers if each.year}
    survey.exported = from_exports(exports, selected, survey.unselected, settings, selection)
    survey.headings += [column for each in exports for column in each.sheet.columns]
    survey.exports = [_file_read(each.sheet, each.layout) for each in exports]
    survey.passed_over += passed_over
    survey.quotes_files |= bool(passed_over or survey.exported.warnings)
    survey.warnings += survey.exported.warnings


def _check_chosen_columns(sources: list[Source], survey: Survey) -> None:
    wanted = {(name, column) for each in sources for name, column in each.columns.items() if column}
    present = {folded(column): column.strip() for column in survey.headings}
    missing = sorted((name, column) for name, column in wanted if folded(column) not in present)
    if missing and survey.files:
        raise InputError(
            "".join(
                f'columns.{name} is "{column}", which no file has. ' for name, column in missing
            )
            + f"Choose from: {', '.join(list(present.values())[:80])}."
        )


def _layouts(source: Source, survey: Survey) -> list[tuple[RecordSheet, SheetLayout]]:
    """A worksheet that lists no papers is passed over, and the others are read."""
    layouts, refusals = [], []
    sheets = read_file(source.path, source.columns, source.encoding)
    for sheet in sheets:
        try:
            layouts.append((sheet, layout_of(source, sheet, sheets)))
        except NotPapersError as error:
            refusals.append((sheet.part, error))
    if refusals and not layouts:
        raise refusals[0][1]
    survey.passed_over += [(source.path, f"its sheet {part}: {error}") for part, error in refusals]
    survey.quotes_files |= bool(refusals)
    return layouts


def _year(entry: PaperEntry, selection: Selection) -> tuple[int | None, bool]:
    """The record's year, and whether its file gives it."""
    if entry.layout.source.year:
        return entry.layout.source.year, True
    year = next(filter(None, map(year_in, entry.all("year"))), None)
    # A year that is there but cannot be read is never replaced by a guess.
    if year or any(character.isdigit() for character in entry.text("year")):
        return year, True
    year = year_in(entry.text("venue"))
    return (year, True) if year else (selection.default_year, False)


def _claims(
    entries: list[PaperEntry],
    venues: VenueChooser,
    settings: Settings,
    choice: Selection,
    survey: Survey,
) -> Iterator[tuple[Claim, bool]]:
    """What each record says, and whether it is to be a paper. One that is not may still refuse."""
    span = choice.years or settings.papers.years
    unknown: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        layout, record, path = entry.layout, entry.record, entry.layout.source.path
        (venue, chosen), (year, named) = venues.of(entry), _year(entry, choice)
        if not (year or named) and (year := year_in_name(path)):
            survey.from_names.setdefault(path, set()).add(f"the year {year}")
            named = True
        if path in venues.by_file and not venues.given(entry):
            survey.from_names.setdefault(path, set()).add(f"the venue {venue}")
        fault = record.fault or (REPLY if is_reply(record.under) else "")
        selected = chosen and not (year and span and not span[0] <= year <= span[1])
        if fault and not layout.no_papers:
            survey.skipped.append(entry.skipped(fault))
        elif not (selected or layout.no_papers):
            survey.unselected[venue, year] += 1
        said = decision_of(
            record, entry.title, layout.columns, layout.statements, settings.decisions
        )
        decision: Decision | None = "undecided" if isinstance(said, Unknown) else said
        sound = fault in ("", REPLY) and layout.no_papers != REVIEWS
        if isinstance(said, Unknown) and sound and (selected or layout.no_papers):
            unknown[said.value].append(entry.place)
        if decision == "accepted" and not sound:  # it may be a reviewer's word, or another row's
            decision = None
        wanted = selected and not (fault or layout.no_papers)
        if wanted or decision:
            certain = venues.certain(entry)
            yield Claim(entry, decision, venue, year, certain, year if named else None), wanted
    if unknown:
        raise unknown_decisions(unknown)


def _candidates(
    entries: list[PaperEntry],
    exports: list[Source],
    settings: Settings,
    selection: Selection,
    survey: Survey,
) -> list[tuple[PaperCandidate, Fate]]:
    """Select first and clean after, since cleaning is what takes the time."""
    venues = VenueChooser(entries, settings, selection)
    claims = list(_claims(entries, venues, settings, selection, survey))
    said = [claim for claim, _ in claims]
    fates = decide(said)
    if exports and (papers := [claim for claim, wanted in claims if wanted and claim.year]):
        _read_exports(exports, papers, settings, selection, survey)
        fates = held_back_by(survey.exported.claims, said, fates)
    found = []
    unnamed: Counter[Path] = Counter()
    for (claim, wanted), fate in zip(claims, fates, strict=True):
        if not wanted:
            continue
        entry = claim.entry
        result = clean(entry, claim.venue, claim.year or 0, fate.decision)
        if isinstance(result, Skipped):
            survey.skipped.append(result)
        elif claim.year is None:
            written = " ".join(entry.text("year").split())[:40]
            detail = f'"{written}" has no year of four digits' if written else ""
            survey.skipped.append(result.skipped(NO_YEAR, detail))
        else:
            found.append((result, fate))
            if venues.assumed and claim.venue == venues.fallback and not venues.given(entry):
                unnamed[result.source.path] += 1
    survey.warnings += [
        f"{path}: no venue is given for {count:,} of its records, which go under "
        f'"{venues.fallback}". '
        "Add --default-venue NAME, or a venue under [[sources]] in report.toml."
        for path, count in unnamed.items()
    ]
    if found:
        survey.warnings += [
            f'No paper has the venue "{name}". `trackrecord check`, with no venue chosen, lists '
            "those that there are."
            for name in venues.not_found()
        ]
    return found


def _held_back(found: list[tuple[PaperCandidate, Fate]], survey: Survey) -> list[Skipped]:
    skipped, overruled = [], []
    for candidate, fate in found:
        if not fate.may_be_published:
            reason = str(fate.decision) if fate.decision in REFUSALS else NOT_DECIDED
            skipped.append(
                candidate.skipped(reason, f"as {fate.by.entry.place} says" if fate.by else "")
            )
            if fate.overrules_acceptance or (fate.by and fate.by.entry.layout.source.counted):
                overruled.append(f"{candidate.source.path}, line {candidate.line}")
    if overruled:
        survey.warnings.append(
            f"Held back {counted(len(overruled), 'paper')} that one record lists and another "
            f"does not accept: {some(overruled, 5)}. If that record is out of date, remove it. "
            "If it was by another venue or in another year, give both files their venue and year."
        )
    return skipped


def _without_sole_tracks(papers: list[Paper], survey: Survey) -> list[Paper]:
    """A track called "main" that holds a whole proceedings is no part of its call."""
    tracks = defaultdict(set)
    for paper in papers:
        tracks[paper.venue, paper.year].add(paper.track.casefold())
    sole = {
        key: name
        for key, (name, *others) in (
            (key, sorted(each - {""}) or [""]) for key, each in tracks.items()
        )
        if not others and _NO_TRACK.fullmatch(name)
    }
    if sole:
        survey.warnings.append(
            f'The track column says "{min(sole.values())}" throughout '
            f"{some([f'{venue} {year}' for venue, year in sorted(sole)], 4)}, and is left out. "
            "If another column gives the papers' areas, name it with columns.track."
        )
    return [replace(each, track="") if (each.venue, each.year) in sole else each for each in papers]
