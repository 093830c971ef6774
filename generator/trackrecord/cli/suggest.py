"""The `suggest` command."""

from typing import Any

import click

from trackrecord.cli import options
from trackrecord.cli.report import pool_for

_OPENING = "# These are guesses. Keep the entries that you know to be right, and build again.\n"


@click.command()
@options.sources
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    default=20,
    show_default=True,
    help="The most entries in each list of concepts, terms or institutions.",
)
@options.selection
@options.overrides
@options.seed
@options.running
def suggest(top: int, running: options.Running, **given: Any) -> None:
    """Print entries to paste into labels.toml and report.toml.

    They are concepts that may be one, frequent keywords and title phrases that are no concept,
    and likely aliases of venues, tracks and institutions. None of your files is changed.
    """
    from trackrecord.build import Inputs
    from trackrecord.suggesting.pipeline import suggestions

    with pool_for(running) as pool:
        pastes = suggestions(Inputs(**given), pool, top)
    text = "\n".join([_OPENING, *map(str, pastes)]) if pastes else "# Nothing to suggest.\n"
    click.echo(text.encode(), nl=False)  # TOML is UTF-8, whatever the console's encoding
