"""The command that proposes reviewers for submissions."""

import time
from functools import partial
from pathlib import Path
from typing import Any

import click

from trackrecord.cli import options
from trackrecord.cli.options import Running
from trackrecord.prose import counted

_files = partial(options.file, multiple=True)


def _once(_: click.Context, __: click.Parameter, paths: tuple[Path, ...]) -> Path:
    """Click would keep the last, and so lose the reviewers of the others."""
    if paths[1:]:
        raise click.BadParameter("give it once, with every reviewer in one file or workbook.")
    return paths[0]


@click.command()
@click.argument("submissions", nargs=-1, required=True, type=options.PATH)
@_files(
    "--reviewers",
    required=True,
    callback=_once,
    help='Their papers with a "reviewer" column, or their names.',
)
@options.directory("-o", "--output", required=True, help="A private folder for the results.")
@_files(
    "--papers",
    metavar="SOURCE",
    help="Past proceedings, to look names up in and recruit from. May be repeated.",
)
@_files("--conflicts", help='Pairs to bar, under "submission" and "reviewer". May be repeated.')
@_files("--bids", help="Bids from HotCRP, EasyChair, CMT or OpenReview. May be repeated.")
@options.file("--tracks", help="The call, to place submissions in tracks.")
@options.number(
    "--per-paper", most=1000, default=3, help="Reviewers for each submission.  [default: 3]"
)
@options.number(
    "--max-load",
    most=1_000_000,
    help="The most for a reviewer with no max_load.  [default: a little over an even share]",
)
@options.number(
    "--min-load",
    least=0,
    most=1_000_000,
    default=0,
    help="The fewest for a reviewer, where conflicts and their max_load allow.",
)
@options.file(
    "--keep",
    metavar="ASSIGNMENT",
    help="An earlier match's folder, or an assignment, to change as little as possible.",
)
@options.flag("--all-scores", help="Put every pair in affinity.csv, even if it passes 50 MB.")
@options.flag(
    "--hotcrp-preferences",
    help="Write the scores as HotCRP's preferences, which replace any bids not given as --bids.",
)
@options.overrides
@options.running
def match(running: Running, **given: Any) -> None:
    """Propose reviewers for submissions.

    SUBMISSIONS are files of papers in any format, or folders of them. Every reviewer is scored for
    every submission. The results are confidential, and never part of a site.
    """
    start = time.perf_counter()
    from trackrecord.build import embedder
    from trackrecord.matching.inputs import Request
    from trackrecord.matching.pipeline import match

    request = Request(**given)
    with running.pool() as pool:
        proposal = match(request, pool.listener, partial(embedder, pool=pool))
    click.echo(
        f"Gave {counted(len(proposal.panels), 'submission')} "
        f"{counted(request.per_paper, 'reviewer')} each, with at most {proposal.loads.max():,} for "
        f"a reviewer, in {time.perf_counter() - start:.1f} s. "
        f"Open {request.output / 'index.html'}, and keep that folder private."
    )
