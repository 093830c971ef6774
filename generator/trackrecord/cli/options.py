"""The arguments and options that several commands share."""

import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

Command = Callable[..., None]

DEFAULT_CONTENT = Path("content")

# Whether a path can be used is for the pipeline to say: that is bad input, not bad usage.
PATH = click.Path(path_type=Path, readable=False)


def _together(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _year_span(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{4})\s*(?:[-–]\s*(\d{4})\s*)?", text)
    if not found:
        raise click.BadParameter(f"{text!r} is not a year or a span such as 2017-2024.")
    first, last = int(found[1]), int(found[2] or found[1])
    if first > last:
        raise click.BadParameter(f"{text!r} runs backwards; write {last}-{first}.")
    return first, last


sources = click.argument(
    "sources",
    metavar="[SOURCE]...",
    nargs=-1,
    type=PATH,
    callback=lambda _, __, given: given or (DEFAULT_CONTENT,),
)
"""Passes `sources`, a tuple of paths."""

overrides = click.option(
    "--set",
    "overrides",
    metavar="KEY=VALUE",
    multiple=True,
    help="Override a setting of report.toml, such as topics.count=30. May be repeated.",
)
"""Passes `overrides`, a tuple of strings."""

seed = click.option("--seed", type=int, metavar="N", help="Seed of every random choice.")


def selection(command: Command) -> Command:
    """Adds the options that choose and complete the papers, and passes them as `selection`."""

    @_together(
        click.option(
            "--tracks",
            type=PATH,
            metavar="FILE",
            help="A call for papers, given to every venue for its latest year.",
        ),
        click.option(
            "--venue",
            "venues",
            metavar="NAME",
            multiple=True,
            help="Keep only this venue. May be repeated.",
        ),
        click.option("--years", metavar="A-B", callback=_year_span, help="Keep only these years."),
        click.option("--default-venue", metavar="NAME", help="The venue of papers that name none."),
        click.option(
            "--default-year", type=int, metavar="YEAR", help="The year of papers that give none."
        ),
    )
    @wraps(command)
    def selected(**given: Any) -> None:
        from trackrecord.corpus.selection import Selection

        names = ("tracks", "venues", "years", "default_venue", "default_year")
        chosen = Selection(**{name: given.pop(name) for name in names})
        command(selection=chosen, **given)

    return selected
