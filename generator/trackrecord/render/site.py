"""From a report to the files of its site."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from trackrecord.analysis.report import Report
from trackrecord.prose import counted, listed
from trackrecord.render import addresses, engine, hosting, owner, wording
from trackrecord.render.catalogue import Catalogue, overall, together
from trackrecord.render.editions import EditionInfo, changes_since
from trackrecord.render.figures import Studio
from trackrecord.render.filling import Files, fill
from trackrecord.render.fonts import start_fonts
from trackrecord.render.pages.call import call_pages
from trackrecord.render.pages.front import front_page, methods_page
from trackrecord.render.pages.page import Page, Signpost
from trackrecord.render.pages.subjects import subject_pages
from trackrecord.render.pages.topics import proceedings_pages, topic_pages
from trackrecord.render.pages.tracks import track_pages
from trackrecord.render.pages.venues import divergence_verdict, venues_page
from trackrecord.render.palette import Palette
from trackrecord.render.search import ABSTRACTS_PER_SHARD
from trackrecord.render.tables import Table, published_tables
from trackrecord.render.theme import Theme, read_bytes
from trackrecord.settings import Settings
from trackrecord.work.runner import Pending, Runner


@dataclass(frozen=True)
class Site:
    files: dict[str, bytes]  # by path from the site's root, with forward slashes
    tables: dict[str, Table]  # by name, without ".csv"
    warnings: tuple[str, ...]


def compile_templates(settings: Settings, folder: Path | None) -> dict[str, bytes]:
    """What `render` can be spared, since it needs no report."""
    return Theme(folder, settings.site.theme, {}, _filters(Palette(settings, ()))).compile()


def render(
    report: Report,
    runner: Runner,
    *,
    folder: Path | None = None,
    editions: Sequence[EditionInfo] = (),
    frozen: EditionInfo | None = None,
    compiled: Pending[dict[str, bytes]] | None = None,
) -> Site:
    """Make every file of the site but the frozen editions' own.

    `folder` is the content folder. `editions` are those published beside this report, and
    `frozen` says that this report is itself being frozen as one. `compiled` is from
    `compile_templates`.
    """
    find = Catalogue(report)
    studio = Studio(find, Palette(report.settings, find.venues), runner)
    desk = owner.Desk(folder)
    base = hosting.base_address(report.settings.site, frozen)
    logo = hosting.read_logo(report.settings.site, folder)
    editions = sorted(editions, key=lambda edition: -edition.year)

    # Every slow drawing is ordered here, before the first template waits for one.
    collect_fonts = start_fonts(runner)
    pages = _report_pages(studio)
    tables = published_tables(find)
    numbers = owner.numbers(find)
    pages += _reference_pages(studio, tables, numbers, frozen)

    earlier = [each for each in editions if not frozen or each.year < frozen.year]
    shared = {
        "navigation": _navigation(pages, desk, bool(editions or frozen), frozen),
        "editions": editions,
        "frozen": frozen,
        "changes": changes_since(earlier[0], find) if earlier else None,
        "base_url": base,
        "logo": next(iter(logo), ""),
    }
    theme = Theme(
        folder, report.settings.site.theme, _globals(studio) | shared, _filters(studio.palette)
    )
    engine.COMPILED.code.update(compiled.result() if compiled else {})
    pages = _with_the_owners_pages(pages, desk, theme, studio, numbers)

    files = fill(pages, tables, studio, theme, runner)
    if base:
        accent = studio.palette.on_paper("accent")
        files.add(addresses.PREVIEW, hosting.preview_card(find.title, pages[0].description, accent))
    if not frozen:
        _add_hosting(files, base, pages, editions)
    colours = addresses.static("colours.css")
    files.add(colours, theme.render("colours.css", colours, {}))
    files.update(collect_fonts())
    # A theme may replace any file under static/, the fonts and the preview picture included.
    files.update({addresses.static(name): read_bytes(path) for name, path in theme.static.items()})
    files.update(logo | desk.attachments)

    named = {table.name: table for table in tables}
    return Site(dict(sorted(files.items())), named, (*desk.warnings, *theme.unused()))


def _report_pages(studio: Studio) -> list[Page]:
    """The front page comes first."""
    return [
        front_page(studio),
        *track_pages(studio),
        *subject_pages(studio),
        *topic_pages(studio),
        venues_page(studio),
        *proceedings_pages(studio),
        *call_pages(studio),
        methods_page(studio),
    ]


def _reference_pages(
    studio: Studio, tables: Sequence[Table], numbers: Mapping[str, str], frozen: EditionInfo | None
) -> list[Page]:
    data = {"tables": tables, "figures": studio.figures, "numbers": numbers}
    pages = [
        Page(addresses.SEARCH, "search.html", "Search", "Find papers, authors and topics."),
        Page(addresses.DATA, "data.html", "Data", "Every number in the report, as CSV.", data),
    ]
    if not frozen:
        pages += [
            Page(addresses.EDITIONS, "editions.html", "Editions", "The report, year by year."),
            Page(addresses.NOT_FOUND, "404.html", "Page not found", "There is no such page."),
        ]
    return pages


def _navigation(
    pages: Sequence[Page], desk: owner.Desk, has_editions: bool, frozen: EditionInfo | None
) -> list[Signpost]:
    present = {page.path for page in pages}
    sections = (
        Signpost("Findings", addresses.FRONT),
        Signpost("Tracks", addresses.TRACKS),
        Signpost("Subjects", addresses.SUBJECTS),
        Signpost("Topics", addresses.TOPICS),
        Signpost("Venues", addresses.VENUES),
        Signpost("Proceedings", addresses.PROCEEDINGS),
        Signpost("Call", addresses.CALL),
        Signpost("Methods", addresses.METHODS),
    )
    archive = addresses.EDITIONS_FROM_EDITION if frozen else addresses.EDITIONS
    return [
        *(section for section in sections if section.address in present),
        *([Signpost("Editions", archive)] if has_editions else []),
        *(Signpost(wording.shorten(page.title, 28), page.path) for page in desk.pages),
    ]


def _with_the_owners_pages(
    pages: list[Page], desk: owner.Desk, theme: Theme, studio: Studio, numbers: Mapping[str, str]
) -> list[Page]:
    def draw(name: str, path: str) -> str:
        return theme.render("embed.html", path, {"figure": studio.figures[name]})

    embeds = owner.Embeds(studio.figures, numbers, draw)
    front, *others = pages
    foreword = {
        "foreword": desk.convert(desk.foreword, embeds) if desk.foreword else "",
        "foreword_title": desk.foreword.title if desk.foreword else "",
    }
    own = [
        Page(each.path, "page.html", each.title, front.description, {"body": body})
        for each in desk.pages
        for body in [desk.convert(each, embeds)]
    ]
    return [replace(front, context={**front.context, **foreword}), *others, *own]


def _add_hosting(
    files: Files, base: str, pages: Sequence[Page], editions: Sequence[EditionInfo]
) -> None:
    files.add(".nojekyll", "")
    if base:
        paths = [page.path for page in pages if page.path != addresses.NOT_FOUND]
        paths += [addresses.edition(edition.year) for edition in editions]
        files.add(addresses.SITEMAP, hosting.sitemap(base, paths))


def _globals(studio: Studio) -> dict[str, Any]:
    find = studio.find
    return {
        "report": find.report,
        "settings": find.report.settings,
        "find": find,
        "palette": studio.palette,
        "addresses": addresses,
        "sparkline_of": studio.sparkline,
        "abstracts_per_shard": ABSTRACTS_PER_SHARD,
    }


def _filters(palette: Palette) -> dict[str, Any]:
    def data_uri(text: str, media_type: str) -> str:
        encoded = base64.b64encode(text.encode(errors="replace")).decode()
        return f"data:{media_type};base64,{encoded}"

    written = (
        *(wording.percent, wording.interval, wording.points, wording.decimal, wording.probability),
        *(listed, wording.span, wording.heading, wording.venue_name, wording.byline),
        *(wording.shorten, wording.wrap, overall, together, divergence_verdict, data_uri),
    )
    return {function.__name__: function for function in written} | {
        "counted": counted,
        "on_paper": lambda svg: palette.resolve(wording.printable(str(svg)).strip()),
    }
