"""The commands that run the pipeline: `build`, `archive`, `serve` and `suggest`."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import click

from trackrecord.cli import options
from trackrecord.cli.console import Console, megabytes
from trackrecord.cli.options import Running

_GUESSES = "# These are guesses. Keep the entries that you know to be right, and build again.\n"


@click.command()
@options.sources
@options.directory(
    "-o", "--output", help="The folder to publish to.  [default: site, or private with --private]"
)
@options.private
@options.selection
@options.overrides
@options.seed
@options.running
@options.file("--timings", help="Write each stage's time as JSON.")
def build(output: Path | None, running: Running, timings: Path | None, **given: Any) -> None:
    """Build the report's site.

    A SOURCE is a content folder (it has report.toml), or paper files and folders of them.
    The default is the folder "content".
    """
    start = time.perf_counter()
    from trackrecord.build import Inputs, run
    from trackrecord.render.addresses import FRONT
    from trackrecord.textfile import write_whole

    output = output or Path("private" if given["private"] else "site")
    with running.pool() as pool:
        built = run(Inputs(**given), output, pool)
    seconds = time.perf_counter() - start
    click.echo(f"Built {output / FRONT}: {_extent(built.files)}, in {seconds:.1f} s.")
    if given["private"]:
        click.echo("It is private, and may reveal single rejections. Do not publish it.")
    if timings:
        phases, stages = pool.timings.phases, list(map(asdict, pool.timings.stages.values()))
        figures = {"seconds": seconds, "jobs": pool.jobs, "phases": phases, "stages": stages}
        write_whole(timings, [json.dumps(figures, indent=2).encode(), b"\n"])


@click.command()
@click.argument("content", type=options.PATH, default=options.DEFAULT_CONTENT)
@click.option(
    "--year",
    type=click.IntRange(1000, 9999),
    metavar="YEAR",
    help="Freeze the report as of this year.  [default: the latest]",
)
@options.flag("--force", help="Replace that year's edition if there is one.")
@options.flag("--private", hidden=True)  # so that its refusal can say why
@options.overrides
@options.seed
@options.running
def archive(content: Path, year: int | None, force: bool, running: Running, **given: Any) -> None:
    """Freeze an edition of the report.

    It is written to CONTENT/editions/YEAR.zip, and every later build publishes it unchanged.
    """
    from trackrecord.build import Inputs, archive

    with running.pool() as pool:
        path, edition = archive(Inputs((content,), **given), year, pool, force=force)
    click.echo(f"Froze the {edition.year} edition in {path}: {_extent(edition.files)} unpacked.")
    click.echo(f"Cite it as: {edition.citation}")
    click.echo("Keep its folder under version control, and build again to publish it.")


@click.command()
@options.sources
@options.number(
    "-p",
    "--port",
    least=0,
    most=65535,
    default=8000,
    help="The port on 127.0.0.1, or 0 for any free one.  [default: 8000]",
)
@options.private
@options.selection
@options.overrides
@options.seed
@options.running
def serve(port: int, running: Running, **given: Any) -> None:
    """Preview the site, rebuilding on change.

    Only this machine can see the preview, and the output folder is not touched.
    """
    from trackrecord.build import Inputs, open_pool
    from trackrecord.publish.preview import Preview
    from trackrecord.serving import Session

    console = Console(quiet=running.quiet)
    pools = partial(open_pool, running.jobs, running.cache, running.scheduler)
    with (
        console,
        Preview(port, partial(console.say, err=True)) as preview,
        Session(Inputs(**given), preview, pools, console) as session,
    ):
        session.start()
        with preview.answering(), suppress(KeyboardInterrupt):
            console.say(f"Serving {preview.address} until Ctrl-C.")
            session.follow(lambda: console.say("Rebuilt."))


@click.command()
@options.sources
@options.number(
    "--top",
    default=20,
    show_default=True,
    help="The most entries in each list of concepts, terms or institutions.",
)
@options.selection
@options.overrides
@options.seed
@options.running
def suggest(top: int, running: Running, **given: Any) -> None:
    """Print entries to paste into labels.toml and report.toml.

    They are concepts that may be one, frequent keywords and title phrases that are no concept,
    and likely aliases of venues, tracks and institutions. None of your files is changed.
    """
    from trackrecord.build import Inputs
    from trackrecord.suggesting.pipeline import suggestions

    with running.pool() as pool:
        pastes = suggestions(Inputs(**given), pool, top)
    text = "\n".join([_GUESSES, *map(str, pastes)]) if pastes else "# Nothing to suggest.\n"
    click.echo(text.encode(), nl=False)  # TOML is UTF-8, whatever the console's encoding


def _extent(files: Mapping[str, bytes]) -> str:
    return f"{len(files):,} files, {megabytes(sum(map(len, files.values())))}"
