"""What a match is asked for, and all that it reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.labels.entries import Labels
from trackrecord.content import Content
from trackrecord.corpus.calls.reading import read_call
from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.load import account, with_calls
from trackrecord.corpus.records import Paper, Track
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.sources import SUBMISSIONS_FOLDER
from trackrecord.corpus.survey import NO_YEAR, survey_papers
from trackrecord.errors import InputError
from trackrecord.matching import folder
from trackrecord.matching.bids import read_bids
from trackrecord.matching.conflict_tables import read_conflicts
from trackrecord.matching.conflicts import find_conflicts, first_recent_year, unchecked
from trackrecord.matching.earlier import locate, read_earlier
from trackrecord.matching.lookup import doubts, look_up
from trackrecord.matching.records import UNDATED, Bids, Pairs, Review, Reviewer
from trackrecord.matching.reviewers import read_reviewers
from trackrecord.matching.roster import Roster
from trackrecord.matching.submissions import read_submissions
from trackrecord.progress import Listener
from trackrecord.prose import counted
from trackrecord.publish.signed_tracks import signed_tracks
from trackrecord.settings import Settings
from trackrecord.text.languages import ENGLISH
from trackrecord.tomlfile import read_toml


@dataclass(frozen=True)
class Request:
    submissions: tuple[Path, ...]
    reviewers: Path
    output: Path
    papers: tuple[Path, ...] = ()
    conflicts: tuple[Path, ...] = ()
    tracks: Path | None = None
    per_paper: int = 3
    max_load: int | None = None
    overrides: tuple[str, ...] = ()
    min_load: int = 0
    keep: Path | None = None  # not among `paths`, since it may be the output folder
    bids: tuple[Path, ...] = ()
    all_scores: bool = False
    hotcrp_preferences: bool = False

    @property
    def paths(self) -> list[Path]:
        given = (*self.submissions, self.reviewers, *self.papers, *self.conflicts, self.tracks)
        return list(filter(None, (*given, *self.bids)))


@dataclass(frozen=True)
class MatchInputs:
    request: Request
    settings: Settings
    labels: Labels
    language: str
    call: Sequence[Track]
    past: Sequence[Paper]  # with the reviewers' own
    since: int  # the first year whose papers are recent
    roster: Roster
    declared: Pairs
    bids: Bids
    kept: Sequence[Review]
    unchecked: Sequence[str]  # sentences on the conflicts that could not be looked for
    warnings: Sequence[str]  # the others that the page repeats

    @cached_property
    def conflicts(self) -> NDArray[np.int8]:
        return find_conflicts(self.roster, self.past, self.declared, self.since)


def read_inputs(request: Request, content: Content, listener: Listener) -> MatchInputs:
    settings, encoding, warnings = content.settings, content.settings.papers.encoding, list[str]()

    def warn(messages: Sequence[str]) -> None:
        listener.warn_of(messages)
        warnings.extend(messages)

    roster, beside_papers, of_papers = read_submissions(request.submissions, settings)
    listed, beside_people, of_people = read_reviewers(request.reviewers, settings)
    sent, committee = [s.paper for s in roster.submissions], [r for r in listed if not r.excused]
    listener.note(
        f"Read {counted(len(sent), 'submission')} and {counted(len(committee), 'reviewer')}."
    )
    warn([*_exposed(request), *of_papers, *of_people])
    if not (request.papers or any(each.papers for each in committee)):
        raise InputError(
            f"{request.reviewers} gives names and no papers. Add --papers SOURCE, with past "
            'proceedings to look them up in, or give their papers with a "reviewer" column.'
        )
    if all(each.is_chair for each in committee):
        raise InputError(
            f"{request.reviewers} names only area chairs. Add the reviewers, or leave out its "
            '"role" column to match these as reviewers.'
        )
    call: tuple[Track, ...] = ()
    past, language = list[Paper](), settings.papers.language or ENGLISH
    if request.papers:
        past, call, language = _past(content, listener)
    committee = look_up(committee, past)
    listener.warn_of(doubts(committee))
    if not any(each.papers for each in committee):
        raise InputError(
            f"No name in {request.reviewers} is that of an author in --papers. Check that the "
            "papers have authors, with `trackrecord check`, and that the names are one a line."
        )
    past, excused = _with_own(past, committee), [each for each in listed if each.excused]
    aliases = settings.institutions.aliases
    roster = replace(roster, committee=committee, excused=excused, aliases=aliases)

    sheets = [*((path, "") for path in request.conflicts), *beside_papers, *beside_people]
    declared, of_conflicts, gaps = read_conflicts(sheets, roster, encoding)
    warn(of_conflicts)
    bids, barred, of_bids = read_bids(request.bids, roster, encoding)
    if request.bids:
        count = counted(sum(map(len, bids.values())), "bid")
        listener.note(f"Read {count}, and {counted(len(barred), 'conflict')} beside them.")
    warn(of_bids)
    since = first_recent_year([*sent, *past], settings.reviewers.recent_years)
    gaps += unchecked(roster, since)
    listener.warn_of(gaps)

    labels, kept = Labels(), []
    if content.folder and (path := content.folder / "labels.toml").exists():
        labels = read_toml(path, Labels)
    if request.tracks:
        call = read_call(request.tracks, settings.tracks.heading)
    if request.keep:
        kept = locate(read_earlier(request.keep, encoding), roster, request.keep, request.per_paper)
    return MatchInputs(
        request=request,
        settings=settings,
        labels=labels,
        language=language,
        call=call,
        past=past,
        since=since,
        roster=roster,
        declared=declared + barred,
        bids=bids,
        kept=kept,
        unchecked=gaps,
        warnings=warnings,
    )


def _past(content: Content, listener: Listener) -> tuple[list[Paper], tuple[Track, ...], str]:
    """The papers that a report would publish, its latest call, and its language."""
    selection = Selection(default_venue=None if content.folder else "Past papers")
    survey = survey_papers(content, selection)
    if any(each.reason == NO_YEAR for each in survey.skipped):  # a default would hide a file's own
        selection = replace(selection, default_year=UNDATED)
        survey = survey_papers(content, selection)
    reading = account(survey, content, selection)
    skipped = f"; `trackrecord check` lists {len(survey.skipped):,} skipped" * bool(survey.skipped)
    listener.note(f"Read {counted(len(survey.papers), 'past paper')}{skipped}.")
    listener.warn_of(reading.warnings)
    signed = signed_tracks(content)
    calls = with_calls(reading, content, selection, signed).corpus.calls if content.folder else ()
    latest = max((call.year for call in calls), default=None)
    tracks = {t.name: t for call in calls if call.year == latest for t in call.tracks}
    return survey.papers, tuple(tracks.values()), reading.corpus.language


def _with_own(past: Sequence[Paper], committee: Sequence[Reviewer]) -> list[Paper]:
    papers = {comparable(paper.title): paper for paper in past}
    own = {comparable(s.paper.title): s.paper for each in committee for s in each.papers}
    return [*past, *(paper for title, paper in own.items() if title not in papers)]


def _exposed(request: Request) -> Iterator[str]:
    for path in (*request.submissions, request.reviewers):
        part = folder.published_part(path)
        if part and part.name != SUBMISSIONS_FOLDER:
            yield (
                f"{path} lies within {part}, which builds read and may publish. Move it out of "
                "the content folder if it is confidential."
            )
