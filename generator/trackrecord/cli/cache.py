"""The `cache` command."""

from pathlib import Path

import click

from trackrecord.cli import options
from trackrecord.cli.console import megabytes


@click.command()
@options.cache
@options.flag("--clear", help="Remove every entry.")
def cache(cache: Path | None, clear: bool) -> None:
    """Show or clear the cache of finished steps."""
    from trackrecord.build import open_cache

    store = open_cache(cache)
    usage = store.usage()
    entries, size = sum(each.entries for each in usage), sum(each.size for each in usage)
    if clear:
        store.clear()
        click.echo(f"Removed {entries:,} entries, {megabytes(size)}, from {store.folder}")
        return
    click.echo(
        f"{store.folder}: {entries:,} entries, {megabytes(size)} of {megabytes(store.limit)}"
    )
    for each in usage:
        click.echo(f"  {each.stage:<24}{each.entries:>8,}{megabytes(each.size):>12}")
