"""The arguments and options that several commands share."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from trackrecord.cli.console import Console
from trackrecord.corpus.selection import Selection

if TYPE_CHECKING:
    from trackrecord.build import Pool

Command = Callable[..., None]
Decorator = Callable[[Command], Command]

DEFAULT_CONTENT = Path("content")

# Whether a path can be used is for the pipeline to say: that is bad input, not bad usage.
PATH = click.Path(path_type=Path, readable=False)

# Kinds of option.
file = partial(click.option, type=PATH, metavar="FILE")
directory = partial(click.option, type=PATH, metavar="DIR")
flag = partial(click.option, is_flag=True)
repeated = partial(click.option, multiple=True)


def number(*names: str, least: int = 1, most: int | None = None, **more: Any) -> Decorator:
    return click.option(*names, type=click.IntRange(least, most), metavar="N", **more)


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


sources = click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=PATH)
"""Passes `sources`, a tuple of paths. Where it is empty, `open_content` takes the default."""

folder = click.argument("folder", metavar="[CONTENT]", type=PATH, default=DEFAULT_CONTENT)

overrides = repeated(
    "--set",
    "overrides",
    metavar="KEY=VALUE",
    help="Override a setting of report.toml, such as topics.count=30. May be repeated.",
)

private = flag("--private", help="For the committee only: hold no count of submissions back.")

seed = click.option("--seed", type=int, metavar="N", help="Seed of every random choice.")

cache = directory(
    "--cache", help="Where finished steps are kept.  [default: the user's cache folder]"
)


def selection(command: Command) -> Command:
    """Adds the options that choose and complete the papers, and passes them as `selection`."""

    @file("--tracks", help="A call for every venue, for its latest year; or a folder of calls.")
    @repeated("--venue", "venues", metavar="NAME", help="Keep only this venue. May be repeated.")
    @click.option("--years", metavar="A-B", callback=_year_span, help="Keep only these years.")
    @click.option("--default-venue", metavar="NAME", help="The venue of papers that name none.")
    @click.option(
        "--default-year", type=int, metavar="YEAR", help="The year of papers that give none."
    )
    @wraps(command)
    def selected(**given: Any) -> None:
        chosen = Selection(**{field.name: given.pop(field.name) for field in fields(Selection)})
        command(selection=chosen, **given)

    return selected


@dataclass(frozen=True)
class Running:
    """How a build is run. None of it changes what is built."""

    jobs: int | None
    cache: Path | bool  # True for the user's own
    scheduler: str | None
    quiet: bool

    @contextmanager
    def pool(self) -> Iterator["Pool"]:
        from trackrecord.build import open_pool

        console = Console(quiet=self.quiet)
        with console, open_pool(self.jobs, self.cache, self.scheduler, console) as pool:
            yield pool


def running(command: Command) -> Command:
    """Adds the options on workers, cache and progress, and passes them as `running`."""

    @number("-j", "--jobs", help="Steps to run at once.  [default: one a core, up to 8]")
    @cache
    @flag("--no-cache", help="Neither read nor write the cache.")
    @click.option("--scheduler", metavar="ADDRESS", help="Run the steps on this Dask cluster.")
    @flag("-q", "--quiet", help="Print no progress, only warnings.")
    @wraps(command)
    def run(no_cache: bool, **given: Any) -> None:
        if given["cache"] and no_cache:
            raise click.UsageError("Give --cache or --no-cache, not both.")
        given["cache"] = given["cache"] or not no_cache
        how = Running(**{field.name: given.pop(field.name) for field in fields(Running)})
        command(running=how, **given)

    return run
