"""`share`: write what may be committed."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from trackrecord.cli import options
from trackrecord.cli.console import warn
from trackrecord.cli.options import Running
from trackrecord.corpus.records import Submissions, TermSubmissions
from trackrecord.corpus.selection import Selection
from trackrecord.errors import InputError
from trackrecord.prose import counted, some

if TYPE_CHECKING:
    from trackrecord.analysis.report import Report


@click.command()
@options.folder
@options.flag("--texts", help="Include full texts, and abstracts that are not shown.")
@options.running
def share(folder: Path, texts: bool, running: Running) -> None:
    """Write the papers and counts that may be committed.

    They go to CONTENT/public/, from which a clone without the exports builds the same report.
    """
    from trackrecord import scaffold
    from trackrecord.build import Inputs, run
    from trackrecord.content import open_content
    from trackrecord.corpus.export import as_json_lines
    from trackrecord.corpus.load import load
    from trackrecord.corpus.public import PublicCounts, proceedings_in
    from trackrecord.corpus.sources import PUBLIC_COUNTS, PUBLIC_PAPERS
    from trackrecord.textfile import write_whole

    content = open_content([folder])
    if not content.folder:
        raise InputError(f"{folder} has no report.toml. Make one with: trackrecord init DIR")
    folder, loaded = content.folder, load(content, Selection())
    papers, hides_abstracts = loaded.publishable, not content.settings.publish.abstracts
    if not texts and any(each.full_text or (hides_abstracts and each.abstract) for each in papers):
        raise InputError(
            "The report is made from full texts or abstracts that the site does not show. Add "
            "--texts if all who can see the repository may read them. Otherwise build the site "
            "here, and publish only that."
        )
    scaffold.write_allow_list(folder, content.settings.site)
    if dropped := proceedings_in(folder / PUBLIC_PAPERS) - {f"{e.venue} {e.year}" for e in papers}:
        warn(
            f"{folder / PUBLIC_PAPERS} no longer holds {some(sorted(dropped))}, which papers/ "
            "lacks. To keep them, restore that file with git, and copy it to papers/."
        )
    write_whole(folder / PUBLIC_PAPERS, as_json_lines(papers))
    counts = PublicCounts(private=loaded.corpus.private_submissions)
    if loaded.submissions:  # what is shown of them depends on the report's tracks and concepts
        with running.pool() as pool:
            report = run(Inputs((folder,)), None, pool).report
        counts = PublicCounts(
            tracks=tuple(_tracks(report)),
            terms=tuple(_terms(report)),
            private=counts.private,
            inferred=tuple(
                (each.venue, year, year in each.many_inferred)
                for each in report.intakes
                for year in each.inferred
            ),
        )
    else:
        warn(*(each for each in loaded.warnings if not each.startswith(str(folder / "public"))))
    write_whole(folder / PUBLIC_COUNTS, [counts.model_dump_json(indent=1).encode()])
    shown = " and the counts of submissions that the site shows" if counts.tracks else ""
    click.echo(f"Wrote {counted(len(papers), 'paper')}{shown} to {folder / PUBLIC_PAPERS.parent}.")


def _tracks(report: "Report") -> Iterator[Submissions]:
    for intake in report.intakes:
        for track in intake.tracks:
            for each in track.counts:
                where = intake.venue, each.year or 0, track.name
                yield Submissions(*where, each.submitted, each.accepted)


def _terms(report: "Report") -> Iterator[TermSubmissions]:
    for intake in report.intakes:
        for kind, terms in (("keyword", intake.keywords), ("concept", intake.concepts)):
            for term in terms:
                for each in filter(None, (*term.counts, term.total)):
                    where = intake.venue, each.year, kind, term.name
                    yield TermSubmissions(*where, each.submitted, each.accepted)
        for kind, parts in (("keyword", intake.keyword_tracks), ("decision", intake.kinds)):
            for part in parts:
                where, each = (intake.venue, part.count.year, kind, part.name), part.count
                yield TermSubmissions(*where, each.submitted, each.accepted, part.track)
