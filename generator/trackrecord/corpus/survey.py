"""Reading every source and accounting for every record: kept, skipped or not selected."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from trackrecord.content import Content
from trackrecord.corpus.cleaning.markup import plain
from trackrecord.corpus.cleaning.values import year_in
from trackrecord.corpus.cleaning.venues import name_venues, venue_key
from trackrecord.corpus.entries import (
    Candidate,
    Entry,
    Layout,
    Skipped,
    UnknownDecisionError,
    clean,
    decide,
)
from trackrecord.corpus.fields import find_columns, folded
from trackrecord.corpus.formats.detect import read_file
from trackrecord.corpus.formats.sheet import NotPapersError, Sheet
from trackrecord.corpus.formats.tables import no_title_column
from trackrecord.corpus.full_text import add_full_texts
from trackrecord.corpus.merging import admit, assign_ids, count_submissions, merge_repeats
from trackrecord.corpus.records import Paper, Submissions
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.sources import Source, find_sources
from trackrecord.errors import InputError
from trackrecord.settings import Settings
from trackrecord.work.runner import Runner

ONLY_VENUE = "Conference"
UNKNOWN_VENUE = "Unknown venue"
NO_YEAR = "no year"


@dataclass(frozen=True)
class FileRead:
    path: Path
    format: str
    records: int
    columns: dict[str, tuple[str, ...]]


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


def survey_papers(content: Content, selection: Selection, runner: Runner) -> Survey:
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
            layouts = [
                (each, _layout(source, each)) for each in read_file(source.path, source.columns)
            ]
        except NotPapersError as error:
            if source.named:
                raise InputError(f"{source.path}: {error}") from None
            survey.passed_over.append((source.path, str(error)))
            continue
        for sheet, layout in layouts:
            name = f"{sheet.format}, sheet {sheet.part}" if sheet.part else sheet.format
            survey.files.append(FileRead(source.path, name, len(sheet.records), layout.columns))
            survey.warnings += [f"{source.path}: {note}" for note in _notes(sheet, layout)]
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


def _layout(source: Source, sheet: Sheet) -> Layout:
    columns = find_columns(sheet.columns, sheet.names, source.columns)
    if "title" not in columns and sheet.names is None:
        raise no_title_column(sheet.columns)
    return Layout(source, columns, latex=sheet.format == "BibTeX")


def _notes(sheet: Sheet, layout: Layout) -> Iterator[str]:
    yield from sheet.notes
    lists_submissions = {"submitted", "deleted", "number"} & layout.columns.keys()
    if lists_submissions and "decision" not in (*layout.columns, *layout.source.columns):
        yield (
            "it seems to list submissions, but gives no decisions, so all count as accepted. "
            "If some were not, export the decisions too, or name their column: "
            'columns.decision="NAME".'
        )


def _spellings(entry: Entry) -> list[str]:
    """The names under which a record may be selected. The first is its venue otherwise."""
    if entry.layout.source.venue:
        return [entry.layout.source.venue]
    value = entry.value("venue")
    return [value] if isinstance(value, str) else value


def _year(entry: Entry, selection: Selection) -> int | None:
    if entry.layout.source.year:
        return entry.layout.source.year
    year = next(filter(None, map(year_in, entry.all("year"))), None)
    # A year that is there but cannot be read is never replaced by a guess.
    if year or any(character.isdigit() for character in entry.text("year")):
        return year
    return selection.default_year or year_in(entry.text("venue"))


class _Venues:
    """Names each record's venue, and tells whether it was asked for."""

    def __init__(self, entries: list[Entry], settings: Settings, selection: Selection) -> None:
        counts = Counter(spelling for entry in entries for spelling in _spellings(entry))
        default = (selection.default_venue or "").strip()
        self.asked = selection.venues or settings.papers.venues
        latex = {each for entry in entries if entry.layout.latex for each in _spellings(entry)}
        plain_form = {each: plain(each, latex=each in latex) for each in counts}
        votes = Counter(dict.fromkeys((default, *self.asked), 0))
        for spelling, count in counts.items():
            votes[plain_form[spelling]] += count
        votes[default] += 1
        names = name_venues(votes, settings.venues)
        self._names = {each: names[plain_form[each]] for each in counts}
        self._wanted = {venue_key(names[each]): each for each in self.asked}
        named = any(self._names.values())
        sole = next(iter(settings.venues)) if len(settings.venues) == 1 else ""
        self.assumed = not (default or (sole and not named))
        self.fallback = names[default] or (UNKNOWN_VENUE if named else sole or ONLY_VENUE)
        self._chosen = {
            name
            for name in (*self._names.values(), self.fallback)
            if not self.asked or venue_key(name) in self._wanted
        }

    def of(self, entry: Entry) -> tuple[str, bool]:
        """The venue, "" if the record names none, and whether it is selected."""
        names = [name for each in _spellings(entry) if (name := self._names[each])]
        for name in names:
            if name in self._chosen:
                return name, True
        return (names[0], False) if names else ("", self.fallback in self._chosen)

    def not_found(self) -> list[str]:
        found = set(map(venue_key, self._chosen))
        return [asked for key, asked in self._wanted.items() if key not in found]


def _candidates(
    entries: list[Entry], settings: Settings, selection: Selection, survey: Survey
) -> list[Candidate]:
    """Select first and clean after, since cleaning is what takes the time."""
    venues = _Venues(entries, settings, selection)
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
