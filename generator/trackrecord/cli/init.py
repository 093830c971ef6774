"""The `init` command."""

import shlex
from pathlib import Path

import click

from trackrecord import scaffold
from trackrecord.cli import options
from trackrecord.cli.share import share


@click.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option(
    "--example",
    metavar="NAME",
    help=f"Start from a real field and not the starter: {', '.join(scaffold.example_names())}.",
)
@click.option(
    "--github-pages",
    "install_from",
    metavar="PIP_SOURCE",
    help="Also write a GitHub Pages workflow, which installs trackrecord from this git URL or "
    "wheel. Git is told to ignore all that is not public. DIR may be a content folder already.",
)
def init(folder: Path, example: str | None, install_from: str | None) -> None:
    """Make a content folder to start from."""
    workflow = None if install_from is None else scaffold.workflow(folder, install_from)
    source = "" if folder == options.DEFAULT_CONTENT else f" {shlex.quote(str(folder))}"
    is_new = example or not (workflow and (folder / "report.toml").is_file())
    if is_new:
        scaffold.create(folder, example)
        fetch = f"trackrecord fetch{source}, then " if example else ""
        click.echo(f"Made {folder}. Next: {fetch}trackrecord build{source}")
    if workflow and install_from:
        from trackrecord.content import open_content
        from trackrecord.textfile import write_whole

        scaffold.write_allow_list(folder, open_content([folder]).settings.site, install_from)
        write_whole(workflow[0], [workflow[1].encode()])
        if is_new and not example:  # so that the first push publishes the starter
            share.main(["--", str(folder)], standalone_mode=False)
        click.echo(
            f"Wrote {workflow[0]}. On GitHub, set Settings > Pages to GitHub Actions.\n"
            "Git now ignores every new file that .gitignore does not list, papers/ and "
            f"submissions/ included. When those change, run: trackrecord share{source}"
        )
