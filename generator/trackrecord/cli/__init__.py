"""The command line, and the only code that prints.

Commands import the pipeline when they run, so that `--help` answers at once.
"""

# ruff: noqa: E402 (Ctrl-C must be provided for before the imports, which take the time)
import sys
from types import TracebackType

INTERRUPTED = 130  # as a shell reports Ctrl-C
_report_uncaught = sys.excepthook


def _stop_quietly(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """An import that Ctrl-C cuts short may raise another error in its place."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, KeyboardInterrupt):
        cause = cause.__cause__ or cause.__context__
    if cause:
        print("\nStopped.", file=sys.stderr)
        sys.exit(INTERRUPTED)
    _report_uncaught(kind, error, trace)


sys.excepthook = _stop_quietly

import atexit
import gc
from typing import Any

import click

from trackrecord.cli import cache, check, convert, fetch, init, match, report, share
from trackrecord.errors import TrackrecordError


class _Commands(click.Group):
    """Turns every failure that a user can put right into one message and exit status 1."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TrackrecordError as error:
            raise click.ClickException(str(error)) from error
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="trackrecord")
def main() -> None:
    """Turn a conference's papers and its call for papers into a static trends report."""
    gc.set_threshold(1_000_000)  # a build makes millions of lasting objects and few cycles
    atexit.register(gc.freeze)


_ON_FILES = (init.init, fetch.fetch, check.check, convert.convert, share.share, cache.cache)
_ANALYSING = (report.build, report.serve, report.archive, report.suggest, match.match)
for command in (*_ON_FILES, *_ANALYSING):
    main.add_command(command)
