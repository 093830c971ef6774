"""The command that proposes reviewers for submissions."""

import time
from functools import partial
from pathlib import Path
from typing import Any

import click

from trackrecord.cli import options
from trackrecord.cli.options import Running
from trackrecord.cli.report import pool_for
from trackrecord.prose import counted


def _once(_: click.Context, __: click.Parameter, paths: tuple[Path, ...]) -> Path:
    """Click would keep the last, and so lose the reviewers of the others."""
    if paths[1:]:
        raise click.BadParameter("give it once, with every reviewer in one file or workbook.")
    return paths[0]


@click.command()
@click.argument("submissions", nargs=-1, required=True, type=options.PATH)
@click.option(
    "--reviewers",
    type=options.PATH,
    metavar="FILE",
    required=True,
    multiple=True,
    callback=_once,
    help='Their papers with a "reviewer" column, or their names.',
)
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="DIR",
    required=True,
    help="A private folder for the results.",
)
@click.option(
    "--papers",
    type=options.PATH,
    metavar="SOURCE",
    multiple=True,
    help="Past proceedings, to look names up in and recruit from. May be repeated.",
)
@click.option(
    "--conflicts",
    type=options.PATH,
    metavar="FILE",
    multiple=True,
    help='Pairs to bar, under "submission" and "reviewer". May be repeated.',
)
@click.option(
    "--bids",
    type=options.PATH,
    metavar="FILE",
    multiple=True,
    help="Bids from HotCRP, EasyChair, CMT or OpenReview. May be repeated.",
)
@click.option(
    "--tracks", type=options.PATH, metavar="FILE", help="The call, to place submissions in tracks."
)
@click.option(
    "--per-paper",
    type=click.IntRange(1, 1000),
    metavar="N",
    default=3,
    help="Reviewers for each submission.  [default: 3]",
)
@click.option(
    "--max-load",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="The most for a reviewer with no max_load.  [default: a little over an even share]",
)
@click.option(
    "--min-load",
    type=click.IntRange(0, 1_000_000),
    metavar="N",
    default=0,
    help="The fewest for a reviewer, where conflicts and their max_load allow.",
)
@click.option(
    "--keep",
    type=options.PATH,
    metavar="ASSIGNMENT",
    help="An earlier match's folder, or an assignment, to change as little as possible.",
)
@click.option(
    "--all-scores", is_flag=True, help="Put every pair in affinity.csv, even if it passes 50 MB."
)
@click.option(
    "--hotcrp-preferences",
    is_flag=True,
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
    with pool_for(running) as pool:
        proposal = match(request, pool.listener, partial(embedder, pool=pool))
    click.echo(
        f"Gave {counted(len(proposal.panels), 'submission')} "
        f"{counted(request.per_paper, 'reviewer')} each, with at most {proposal.loads.max():,} for "
        f"a reviewer, in {time.perf_counter() - start:.1f} s. "
        f"Open {request.output / 'index.html'}, and keep that folder private."
    )
