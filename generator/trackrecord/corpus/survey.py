"""Reading every source and accounting for every record: kept, skipped or not selected."""

import gc
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from trackrecord.content import Content
from trackrecord.corpus.cleaning.decisions import REFUSALS, Decision
from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.distinctions import presentation_in, with_distinctions
from trackrecord.corpus.entries import PaperCandidate, PaperEntry, Skipped, clean, entries_in
from trackrecord.corpus.fields import FieldColumns, folded
from trackrecord.corpus.file_names import year_in_name
from trackrecord.corpus.formats.detect import read_file
from trackrecord.corpus.formats.openreview import REPLY
from trackrecord.corpus.formats.replies import shortfalls
from trackrecord.corpus.formats.sheet import NotPapersError
from trackrecord.corpus.formats.tables import NoTitleColumnError
from trackrecord.corpus.full_text import Extract, add_full_texts, texts_of
from trackrecord.corpus.layouts import REVIEWS, SIDE_TABLE, SheetLayout, layout_of, notes_on
from trackrecord.corpus.merging import assign_ids, merge_repeats
from trackrecord.corpus.privacy.reviews import is_reply
from trackrecord.corpus.privacy.statements import Unknown, refuse_by_name, unknown_decisions
from trackrecord.corpus.public import PublicCounts, read_counts
from trackrecord.corpus.publishable import Claim, Fate, decide, may_be_published
from trackrecord.corpus.records import Paper, Submission
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.side_tables import join_side_tables
from trackrecord.corpus.sources import Source, find_sources
from trackrecord.corpus.submissions.checks import check_counts
from trackrecord.corpus.submissions.counting import Exported, from_exports, from_papers, once_each
from trackrecord.corpus.submissions.files import read_exports
from trackrecord.corpus.venue_choice import Filing, file_by_venue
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
    columns: FieldColumns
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
    settings, survey = content.settings, Survey()
    selection = replace(
        selection,
        venues=selection.venues or settings.papers.venues,
        years=selection.years or settings.papers.years,
    )
    sources = find_sources(content)
    layouts = [each for source in sources if not source.counted for each in _read(source, survey)]
    survey.warnings += shortfalls((each.source.path, each.sheet) for each in layouts)
    entries = entries_in(layouts)

    # Records are selected and decided on first, since cleaning is what takes the time.
    filings, missing_venues = file_by_venue(entries, settings, selection)
    claims, wanted = _claims(zip(entries, filings, strict=True), settings, selection, survey)
    layouts += _read_exports(sources, wanted, settings, selection, survey)
    fates = dict(zip(claims, decide(claims, survey.exported.claims), strict=True))
    _check_chosen_columns(sources, layouts, survey)

    found = _cleaned(wanted, fates, survey)
    if not found:
        survey.passed_over += [(each.path, SIDE_TABLE) for each in survey.side_tables]
    else:
        survey.warnings += [
            f'No paper has the venue "{name}". `trackrecord check`, with no venue chosen, lists '
            "those that there are."
            for name in missing_venues
        ]
        found, warnings = join_side_tables(found, entries, whole=not survey.unselected)
        survey.warnings += warnings
    published, repeats = merge_repeats([each for each in found if may_be_published(each.decision)])
    _count_submissions(found, published, settings, survey)
    for path in (each.path for each in sources if each.counted and each.saved):
        survey.saved = read_counts(path, {each.paper.venue for each in found}, selection)
        survey.submissions = survey.saved.submissions()

    papers, warnings = add_full_texts(assign_ids(published), published, extract)
    survey.warnings += warnings
    papers = with_distinctions(papers, list(map(_presentation, published)))
    papers = _without_sole_tracks(papers, survey)
    survey.papers = sorted(papers, key=lambda paper: (paper.venue, paper.year, paper.id))
    survey.skipped = sorted(survey.skipped + repeats, key=lambda each: (str(each.path), each.line))
    return survey


def _read(source: Source, survey: Survey) -> list[SheetLayout]:
    """The sheets of a file. One that lists no papers is passed over, and the others are read."""
    path, layouts, refusals = source.path, [], []
    try:
        sheets = read_file(path, source.columns, source.encoding)
        for sheet in sheets:
            try:
                layouts.append(layout_of(source, sheet, sheets))
            except NotPapersError as error:
                refusals.append((sheet.part, error))
        if refusals and not layouts:
            raise refusals[0][1]
    except NotPapersError as error:
        if source.named:
            raise InputError(f"{path}: {error}") from None
        if path.suffix.lower() in _LISTS:
            refuse_by_name(source)
        survey.passed_over.append((path, str(error)))
        survey.quotes_files |= isinstance(error, NoTitleColumnError)
        return []
    survey.passed_over += [(path, f"its sheet {part}: {error}") for part, error in refusals]
    survey.quotes_files |= bool(refusals)
    for layout in layouts:
        if layout.no_papers in ("", SIDE_TABLE):
            (survey.side_tables if layout.no_papers else survey.files).append(_file_read(layout))
            notes = [f"{path}: {note}" for note in notes_on(layout)]
            survey.warnings += notes
            survey.quotes_files |= bool(notes)
        else:
            part = f"its sheet {layout.sheet.part}: " if layout.sheet.part else ""
            survey.passed_over.append((path, part + layout.no_papers))
    return layouts


def _read_exports(
    sources: list[Source],
    papers: Collection[Claim],
    settings: Settings,
    selection: Selection,
    survey: Survey,
) -> list[SheetLayout]:
    """The sheets in submissions/, which are read only if some proceedings is selected."""
    files = [source for source in sources if source.counted and not source.saved]
    if not files or not (selected := {(each.venue, each.year) for each in papers if each.year}):
        return []
    titles = {comparable(each.entry.title) for each in papers if each.year} - {""}
    exports, passed_over = read_exports(files, titles)
    rows = entries_in(exports)
    survey.exported = from_exports(rows, selected, survey.unselected, settings, selection)
    survey.exports = list(map(_file_read, exports))
    survey.passed_over += passed_over
    survey.warnings += survey.exported.warnings
    survey.quotes_files |= bool(passed_over or survey.exported.warnings)
    return exports


def _file_read(layout: SheetLayout) -> FileRead:
    sheet = layout.sheet
    name = f"{sheet.format}, sheet {sheet.part}" if sheet.part else sheet.format
    name += f" in {sheet.encoding}" if sheet.encoding else ""
    used = {column for names in layout.columns.values() for column in names}
    unused = tuple(filter(None, (c.strip() for c in sheet.columns if c not in used)))
    return FileRead(layout.source.path, name, len(sheet.records), layout.columns, unused)


def _check_chosen_columns(
    sources: list[Source], layouts: list[SheetLayout], survey: Survey
) -> None:
    wanted = {(name, column) for each in sources for name, column in each.columns.items() if column}
    present = {folded(column): column.strip() for each in layouts for column in each.sheet.columns}
    problems = [
        f'columns.{name} is "{column}", which no file has.'
        for name, column in sorted(wanted)
        if folded(column) not in present
    ]
    if problems and survey.files:
        headings = ", ".join(list(present.values())[:80])
        raise InputError(f"{' '.join(problems)} Choose from: {headings}.")


def _claims(
    filed: Iterable[tuple[PaperEntry, Filing]],
    settings: Settings,
    selection: Selection,
    survey: Survey,
) -> tuple[list[Claim], dict[Claim, Filing]]:
    """What the records say, and which of them are selected papers. The rest only give decisions."""
    claims, wanted = [], {}
    unknown: dict[str, list[str]] = defaultdict(list)
    for entry, filing in filed:
        venue, (named_year, is_given) = filing.venue, entry.own_year()
        if not (is_given or selection.default_year) and (named_year := year_in_name(entry.path)):
            survey.from_names.setdefault(entry.path, set()).add(f"the year {named_year}")
        if filing.is_from_name:
            survey.from_names.setdefault(entry.path, set()).add(f"the venue {venue}")
        year = named_year if is_given or named_year else selection.default_year
        no_papers = entry.layout.no_papers
        selected = filing.is_selected and selection.has_year(year)
        fault = entry.record.fault or (REPLY if is_reply(entry.record.under) else "")
        if fault and not no_papers:
            survey.skipped.append(entry.skipped(fault))
        elif not (selected or no_papers):
            survey.unselected[venue, year] += 1
        said = entry.decision(settings.decisions)
        decision: Decision | None = "undecided" if isinstance(said, Unknown) else said
        sound = fault in ("", REPLY) and no_papers != REVIEWS
        if isinstance(said, Unknown) and sound and (selected or no_papers):
            unknown[said.value].append(entry.place)
        if decision == "accepted" and not sound:  # it may be a reviewer's word, or another row's
            decision = None
        is_paper = selected and not (fault or no_papers)
        if is_paper or decision:
            claims.append(Claim(entry, decision, venue, year, filing.certain, named_year))
        if is_paper:
            wanted[claims[-1]] = filing
    if unknown:
        raise unknown_decisions(unknown)
    return claims, wanted


def _cleaned(
    wanted: dict[Claim, Filing], fates: dict[Claim, Fate], survey: Survey
) -> list[PaperCandidate]:
    """The records that are papers. Those held back are skipped, but still count as submissions."""
    found, overruled, assumed = [], [], Counter[tuple[Path, str]]()
    for claim, filing in wanted.items():
        entry, fate = claim.entry, fates[claim]
        result = clean(entry, claim.venue, claim.year or 0, fate.decision)
        if isinstance(result, Skipped):
            survey.skipped.append(result)
            continue
        if claim.year is None:
            written = " ".join(entry.text("year").split())[:40]
            detail = f'"{written}" has no year of four digits' if written else ""
            survey.skipped.append(entry.skipped(NO_YEAR, detail))
            continue
        found.append(result)
        if filing.is_assumed:
            assumed[entry.path, claim.venue] += 1
        if not may_be_published(fate.decision):
            reason = str(fate.decision) if fate.decision in REFUSALS else NOT_DECIDED
            detail = f"as {fate.by.entry.place} says" if fate.by else ""
            survey.skipped.append(entry.skipped(reason, detail))
            if fate.overrules_acceptance or (fate.by and fate.by.entry.layout.source.counted):
                overruled.append(entry.place)
    survey.warnings += [
        f'{path}: no venue is given for {count:,} of its records, which go under "{venue}". '
        "Add --default-venue NAME, or a venue under [[sources]] in report.toml."
        for (path, venue), count in assumed.items()
    ]
    if overruled:
        survey.warnings.append(
            f"Held back {counted(len(overruled), 'paper')} that one record lists and another "
            f"does not accept: {some(overruled, 5)}. If that record is out of date, remove it. "
            "If it was by another venue or in another year, give both files their venue and year."
        )
    return found


def _count_submissions(
    found: list[PaperCandidate], published: list[PaperCandidate], settings: Settings, survey: Survey
) -> None:
    if survey.exported.submissions or any(each.decision == "rejected" for each in found):
        survey.submissions, warnings = once_each(survey.exported.submissions, from_papers(found))
        survey.warnings += warnings
    papers = Counter((each.paper.venue, each.paper.year) for each in published)
    accepted = Counter((each.venue, each.year) for each in survey.submissions if each.accepted)
    for (venue, year), rows in sorted(survey.exported.rows.items()):
        if settings.publish.shows_counts_of(venue):
            check_counts(f"{venue} {year}", rows, accepted[venue, year], papers[venue, year])


def _presentation(paper: PaperCandidate) -> str:
    """Of its records' presentations, any kind sorts after the plain "Accepted"."""
    return max(presentation_in(each.entry.all("decision")) for each in (paper, *paper.repeats))


def _without_sole_tracks(papers: list[Paper], survey: Survey) -> list[Paper]:
    """A track called "main" that holds a whole proceedings is no part of its call."""
    tracks = defaultdict(set)
    for paper in papers:
        if paper.track:
            tracks[paper.venue, paper.year].add(paper.track.casefold())
    sole = {
        key: name for key, (name, *rest) in tracks.items() if not rest and _NO_TRACK.fullmatch(name)
    }
    if sole:
        survey.warnings.append(
            f'The track column says "{min(sole.values())}" throughout '
            f"{some([f'{venue} {year}' for venue, year in sorted(sole)], 4)}, and is left out. "
            "If another column gives the papers' areas, name it with columns.track."
        )
    return [replace(each, track="") if (each.venue, each.year) in sole else each for each in papers]
