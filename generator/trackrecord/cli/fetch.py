"""`fetch`: download proceedings."""

from pathlib import Path
from typing import Any

import click

from trackrecord.cli import options
from trackrecord.cli.console import warn
from trackrecord.errors import InputError
from trackrecord.prose import counted

_SERVICES = ("acl-anthology", "openalex", "semantic-scholar")


@click.command()
@options.folder
@click.option("--service", type=click.Choice(_SERVICES), help="Where to download from.")
@options.repeated("--venue", "venues", metavar="NAME", help="May be repeated.")
@click.option("--years", metavar="A-B", help="A year, or a span such as 2017-2024.")
@click.option("--id", "id_", metavar="ID", help="The service's own id or name for the venue.")
@options.flag("--force", help="Download the years that are already there again.")
@options.overrides
def fetch(folder: Path, force: bool, overrides: tuple[str, ...], **choices: Any) -> None:
    """Download proceedings into the content folder.

    Downloads what [[fetch]] in report.toml lists, or what --service, --venue and --years name.
    Keys are taken from OPENALEX_API_KEY and S2_API_KEY in the environment.
    """
    from trackrecord.content import open_content
    from trackrecord.corpus.fetching.client import Client
    from trackrecord.corpus.fetching.services import fetch_years
    from trackrecord.settings import FetchSettings
    from trackrecord.tomlfile import validate

    content = open_content([folder], overrides)
    if not content.folder:
        raise InputError(f"{folder} has no report.toml. Start one with: trackrecord init {folder}")
    declared = [each.model_dump() for each in content.settings.fetch]
    wanted = [
        validate(each, FetchSettings, lambda location: f"--{location[0]}")
        for each in _wanted(declared, **choices)
    ]
    services = content.settings.services
    client = Client(services.timeout, services.retries, lambda note: click.echo(note, err=True))
    absent = []
    for venue in wanted:
        years_found = 0
        for year in fetch_years(venue, content.folder, services, client, force=force):
            if year.path is None:
                warn(f"{venue.service} has no papers for {year.name}.")
                continue
            years_found += 1
            outcome = "already there" if year.records is None else counted(year.records, "record")
            if year.others:
                outcome += f", and {year.others:,} of other venues (papers.venues leaves them out)"
            click.echo(f"{year.name}: {year.path}, {outcome}", err=True)
        absent += [] if years_found else [venue.venue]
    if names := ", ".join(absent):
        raise InputError(f"Nothing was found for {names}. Check the name, id and years.")


def _wanted(
    declared: list[dict[str, Any]],
    service: str | None,
    venues: tuple[str, ...],
    years: str | None,
    id_: str | None,
) -> list[dict[str, Any]]:
    """The options choose among what report.toml lists and change it, or name something new."""
    if id_ and len(venues) != 1:
        raise click.UsageError("--id goes with exactly one --venue.")
    changes = {"service": service, "years": years, "id": id_}
    given = {key: value for key, value in changes.items() if value}
    listed = [each for each in declared if service in (None, each["service"])]
    wanted = [] if venues else listed
    for venue in venues:
        same = [each for each in listed if each["venue"].casefold() == venue.casefold()]
        if not same and not (service and years):
            raise click.UsageError(f"report.toml does not list {venue}: add --service and --years.")
        wanted += same or [{"venue": venue}]
    if not wanted:
        raise InputError(
            "There is nothing to fetch. Add [[fetch]] with a service, venue and years to "
            "report.toml, or give --service, --venue and --years."
        )
    return [each | given for each in wanted]
