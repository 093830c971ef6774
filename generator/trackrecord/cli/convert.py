"""`convert`: write the cleaned papers, or a call."""

from collections.abc import Sequence
from pathlib import Path

import click

from trackrecord.cli import options
from trackrecord.cli.console import warn
from trackrecord.corpus.selection import Selection
from trackrecord.errors import InputError
from trackrecord.prose import counted


@click.command()
@options.sources
@options.file(
    "-o",
    "--output",
    required=True,
    help='A .csv or .jsonl file, or "-" for JSON Lines on stdout; a .md file for the call.',
)
@options.selection
@options.overrides
def convert(
    sources: tuple[Path, ...], output: Path, selection: Selection, overrides: tuple[str, ...]
) -> None:
    """Write the cleaned papers as CSV or JSON Lines, or a call as Markdown."""
    from trackrecord.content import open_content
    from trackrecord.corpus.export import as_csv, as_json_lines
    from trackrecord.corpus.load import account, with_calls
    from trackrecord.corpus.sources import find_sources
    from trackrecord.corpus.survey import survey_papers
    from trackrecord.publish.signed_tracks import signed_tracks
    from trackrecord.textfile import write_whole

    suffix, to_stdout = output.suffix.lower(), str(output) == "-"
    if suffix == ".md":
        _convert_call(sources, output, selection, overrides)
        return
    if not to_stdout and suffix not in (".csv", ".jsonl"):
        raise click.BadParameter(
            "its name must end in .csv or .jsonl, or be -; for a call, in .md.", param_hint="-o"
        )
    content = open_content(sources, overrides)
    read = (selection.tracks, *(source.path for source in find_sources(content)))
    _refuse_to_overwrite(output, read)
    reading = account(survey_papers(content, selection), content, selection)  # in any language
    loaded = with_calls(reading, content, selection, signed_tracks(content))
    lines = (as_csv if suffix == ".csv" else as_json_lines)(loaded.corpus.papers)
    if to_stdout:
        for line in lines:
            click.echo(line, nl=False)
    else:
        write_whole(output, lines)
    click.echo(loaded.summary, err=True)
    warn(*loaded.warnings)


def _refuse_to_overwrite(output: Path, read: Sequence[Path | None]) -> None:
    if output.exists() and any(path and path.exists() and output.samefile(path) for path in read):
        raise InputError(f"{output} is one of the files to be read. Write to another place.")


def _convert_call(
    sources: tuple[Path, ...], output: Path, selection: Selection, overrides: tuple[str, ...]
) -> None:
    from trackrecord.content import open_content
    from trackrecord.corpus.calls.choice import CallEvidence
    from trackrecord.corpus.calls.files import refuse_unused_heading
    from trackrecord.corpus.calls.reading import understand_file
    from trackrecord.corpus.calls.writing import call_markdown
    from trackrecord.corpus.load import load
    from trackrecord.publish.signed_tracks import signed_tracks
    from trackrecord.textfile import write_whole

    if not (call := selection.tracks) or call.is_dir():
        raise click.BadParameter(
            "a .md file is for a call, so name one file with --tracks. "
            "For papers, the name must end in .csv or .jsonl.",
            param_hint="-o",
        )
    _refuse_to_overwrite(output, (call, *sources))
    content = open_content(sources or [call], overrides)
    if sources:
        read = load(content, selection, signed_tracks(content)).understood[0]
    else:
        read = understand_file(call, CallEvidence(content.settings.tracks.heading))
        refuse_unused_heading(content.settings.tracks.heading, [read])
    write_whole(output, [call_markdown("Call for papers", read.tracks).encode()])
    click.echo(f"Wrote {counted(len(read.tracks), 'track')} to {output}.", err=True)
    if read.passed_over:
        click.echo(f"Passed over: {'; '.join(read.passed_over)}", err=True)
