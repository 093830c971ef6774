"""`check`: show what is read, and what is skipped."""

import io
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from trackrecord.cli import options
from trackrecord.cli.console import warn
from trackrecord.corpus.selection import Selection
from trackrecord.prose import counted, shortened, some

if TYPE_CHECKING:
    from trackrecord.content import Content
    from trackrecord.corpus.entries import Skipped
    from trackrecord.corpus.load import Loaded
    from trackrecord.corpus.records import Corpus
    from trackrecord.corpus.survey import Survey

_LISTED_IN_FULL = 10  # records that one file skips for one reason
_EXAMPLES = 3  # shown of a longer list


@click.command()
@options.sources
@options.selection
@options.overrides
@options.flag("--all", "in_full", help="List every skipped record.")
def check(
    sources: tuple[Path, ...], selection: Selection, overrides: tuple[str, ...], in_full: bool
) -> None:
    """Show what is read, and what is skipped and why. Fits nothing."""
    from trackrecord.analysis.tracks.declaring import TrackNames
    from trackrecord.analysis.tracks.mismatches import mismatches
    from trackrecord.content import open_content
    from trackrecord.corpus.audit import thin_years
    from trackrecord.corpus.load import assemble
    from trackrecord.corpus.submissions.counting import totals
    from trackrecord.corpus.survey import survey_papers
    from trackrecord.publish.signed_tracks import signed_tracks

    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack the letters of a title
        sys.stdout.reconfigure(errors="backslashreplace")
    content = open_content(sources, overrides)
    survey = survey_papers(content, selection)
    _section("Files and the columns used", _files(survey))
    _section("Skipped records", _skipped(survey, in_full=in_full))
    loaded = assemble(survey, content, selection, signed_tracks(content))
    _section("Papers", _proceedings(loaded.corpus))
    _section("In another language, and so not analysed", _foreign(loaded.corpus, in_full=in_full))
    _section("Submissions", _submissions(survey))
    _section("Calls", _calls(loaded))
    click.echo(loaded.summary)
    thin = thin_years(loaded.corpus, content.settings.topics.min_papers)
    whole = replace(loaded.corpus, submissions=totals(survey.submissions))  # published or not
    names = TrackNames(whole, content.settings.tracks.aliases)
    warn(*loaded.warnings, *thin, *mismatches(names))
    _check_labels_and_review(content)


def _check_labels_and_review(content: "Content") -> None:
    from trackrecord.analysis.labels.entries import Labels
    from trackrecord.analysis.review.decisions import Decisions
    from trackrecord.tomlfile import read_toml

    for name, model in (("labels.toml", Labels), ("review.toml", Decisions)):
        if content.folder and (path := content.folder / name).exists():
            read_toml(path, model)
            click.echo(f"{path} is valid.")


def _section(heading: str, lines: Iterator[str]) -> None:
    if body := "".join(f"  {line}\n" for line in lines):
        click.secho(heading, bold=True)
        click.echo(body)


def _files(survey: "Survey") -> Iterator[str]:
    previous = ""
    for file in (*survey.files, *survey.side_tables, *survey.exports):
        yield f"{file.path}: {file.format}, {counted(file.records, 'record')}"
        if filled := survey.from_names.get(file.path):
            yield f"    its name gives {' and '.join(sorted(filled))}"
        found = {field: " or ".join(map(str.strip, names)) for field, names in file.columns.items()}
        used = ", ".join(
            name if name == field else f"{field} = {name}" for field, name in found.items()
        )
        if used != previous:
            yield f"    {used}"
            if file.unused:
                names = [" ".join(name.split())[:40] for name in file.unused]
                yield f"    not used: {some(names, 20)}"
        previous = used


def _skipped(survey: "Survey", *, in_full: bool) -> Iterator[str]:
    """By reason and then by file. The rarest reason comes first, as the likeliest mistake."""
    by_reason: dict[str, list[Skipped]] = defaultdict(list)
    for each in (*survey.skipped, *survey.exported.skipped):
        by_reason[each.reason].append(each)
    for reason, records in sorted(by_reason.items(), key=lambda group: len(group[1])):
        yield f"{reason}: {counted(len(records), 'record')}"
        for path, group in groupby(records, lambda each: each.path):
            of_file = list(group)
            shown = of_file if in_full or len(of_file) <= _LISTED_IN_FULL else of_file[:_EXAMPLES]
            for each in shown:
                detail = f" ({each.detail})" if each.detail else ""
                title = f": {shortened(each.title, 80)}" if each.title else ""
                yield f"    {path}, line {each.line}: {reason}{detail}{title}"
            if more := len(of_file) - len(shown):
                yield f"    {path}: {more:,} more, which --all lists"


def _proceedings(corpus: "Corpus") -> Iterator[str]:
    counts = {"Papers": "title", "Abstracts": "abstract"}
    optional = {"Full texts": "full_text", "With track": "track"}
    optional |= {"With institution": "affiliations", "With country": "countries"}
    for heading, field in optional.items():
        if any(getattr(paper, field) for paper in corpus.papers):
            counts[heading] = field
    rows: list[Sequence[str]] = [("Venue", "Year", *counts)]
    groups = [(each.venue, str(each.year), each.papers) for each in corpus.proceedings]
    for venue, year, papers in (*groups, ("Total", "", corpus.papers)):
        totals = (sum(bool(getattr(paper, field)) for paper in papers) for field in counts.values())
        rows.append((venue, year, *(f"{total:,}" for total in totals)))
    return _aligned(rows)


def _foreign(corpus: "Corpus", *, in_full: bool) -> Iterator[str]:
    shown = corpus.foreign if in_full else corpus.foreign[:_LISTED_IN_FULL]
    for each in shown:
        yield f"{each.paper.id} ({each.language}): {shortened(each.paper.title, 80)}"
    if more := len(corpus.foreign) - len(shown):
        yield f"{more:,} more, which --all lists"


def _submissions(survey: "Survey") -> Iterator[str]:
    """The count of papers stands beside that of acceptances, so that a misread code shows."""
    papers = Counter((each.venue, each.year) for each in survey.papers)
    submitted = Counter((each.venue, each.year) for each in survey.submissions)
    accepted = Counter((each.venue, each.year) for each in survey.submissions if each.accepted)
    rows: list[Sequence[str]] = [("Venue", "Year", "Submitted", "Accepted", "Papers")]
    for venue, year in submitted:
        counts = (f"{each[venue, year]:,}" for each in (submitted, accepted, papers))
        rows.append((venue, str(year), *counts))
    return _aligned(rows) if submitted else iter(())


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [min(60, max(map(len, column))) for column in zip(*rows, strict=True)]
    for name, *numbers in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])])


def _calls(loaded: "Loaded") -> Iterator[str]:
    shown = set()
    for call, read in zip(loaded.corpus.calls, loaded.understood, strict=True):
        yield f"{call.venue} {call.year}: {counted(len(call.tracks), 'track')}, from {read.path}"
        if read.path not in shown:
            for track in call.tracks:
                yield f"    {track.name} ({counted(len(track.sub_tracks), 'sub-track')})"
                yield from (f"        {name}" for name in track.sub_tracks)
            if read.passed_over:
                yield "    Passed over:"
                yield from (f"        {name}" for name in read.passed_over)
        shown.add(read.path)
