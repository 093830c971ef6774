"""From a report to the files of its site: `plan_site`, `draw` for each drawing, `fill_site`.

`open_site` is `fill_site` a file at a time, for a preview.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, TypeVar, cast

from trackrecord.analysis.report import Report
from trackrecord.render import addresses, fonts, hosting, owner, wording
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.credit import Credit, credit_of
from trackrecord.render.drawing.slow import Deferred, Drawing, Drawn, Starter, draw_here
from trackrecord.render.editions.changes import changes_since
from trackrecord.render.editions.forwards import forwards, forwards_within, past_drafts
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.editions.revisions import revisions_of
from trackrecord.render.editions.successors import Successors
from trackrecord.render.figures import Figure, slow_part
from trackrecord.render.files import Files, Maker, by_path, distinct
from trackrecord.render.outline import outline, pdf_of
from trackrecord.render.pages.call import call_pages, drafts
from trackrecord.render.pages.community import community_pages
from trackrecord.render.pages.concepts import concept_pages
from trackrecord.render.pages.fit import fit_files, fit_pages
from trackrecord.render.pages.front import front_page, methods_page
from trackrecord.render.pages.keywords import keyword_pages
from trackrecord.render.pages.map import map_files, map_pages
from trackrecord.render.pages.page import NavItem, Page
from trackrecord.render.pages.proceedings import proceedings_pages
from trackrecord.render.pages.subjects import subject_pages
from trackrecord.render.pages.submissions import submission_pages
from trackrecord.render.pages.top_papers import top_papers_page
from trackrecord.render.pages.topics import topic_pages
from trackrecord.render.pages.tracks import track_pages
from trackrecord.render.pages.venues import venues_page
from trackrecord.render.search import search_files
from trackrecord.render.sections import placed, sections_of
from trackrecord.render.summary import summarise
from trackrecord.render.tables.published import published_tables
from trackrecord.render.tables.table import Table, continued
from trackrecord.render.theme import Store, Theme
from trackrecord.render.variables import template_filters, template_globals

Named = TypeVar("Named", Figure, Deferred)


@dataclass(frozen=True)
class Plan:
    """Everything that does not depend on the owner's pages or theme. A preview reuses it."""

    catalogue: Catalogue
    folder: Path | None
    editions: Sequence[EditionInfo]  # the newest first
    frozen: EditionInfo | None
    replaced: EditionInfo | None  # by the one being frozen
    base_url: str
    pages: Sequence[Page]  # the front page first
    figures: dict[str, Figure]  # by the names that owners embed
    deferred: dict[str, Deferred]  # the slow drawings in pages
    drawings: dict[str, Drawing]  # what to draw: those by name, and fonts and images by path

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {table.name: table for table in published_tables(self.catalogue)}

    @cached_property
    def credit(self) -> Credit:
        return credit_of(self.catalogue, self.frozen, self.base_url)

    @cached_property
    def numbers(self) -> dict[str, str]:
        return owner.numbers(self.catalogue)

    @cached_property
    def script_files(self) -> dict[str, bytes]:
        return by_path(_script_files(self))

    @cached_property
    def downloads(self) -> dict[str, bytes]:
        return by_path(_downloads(self))


@dataclass(frozen=True)
class Site:
    files: dict[str, bytes]  # by path from the site's root, with forward slashes
    tables: dict[str, Table]  # by name, without ".csv"
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class OpenSite:
    """The owner's files have been read, so a later edit does not reach it."""

    files: Files
    warnings: tuple[str, ...]
    unused: Callable[[], list[str]]  # further warnings, known once every file is made
    start_documents: Callable[[], object]  # for whoever will want every file


def plan_site(
    report: Report,
    *,
    folder: Path | None = None,
    editions: Sequence[EditionInfo] = (),
    frozen: EditionInfo | None = None,
    replaced: EditionInfo | None = None,
) -> Plan:
    """Work out the report's pages, and specify the slow drawings that they need.

    `folder` is the content folder. `editions` are those published beside this report, and
    `frozen` says that this report is itself being frozen as one, in the place of any `replaced`.
    """
    catalogue = Catalogue(report)
    base_url = hosting.base_address(report.settings.site, frozen)
    pages = [
        front_page(catalogue),
        top_papers_page(catalogue),
        *concept_pages(catalogue),
        *track_pages(catalogue),
        *submission_pages(catalogue),
        *subject_pages(catalogue),
        *topic_pages(catalogue),
        *keyword_pages(catalogue),
        *map_pages(catalogue),
        *fit_pages(catalogue),
        venues_page(catalogue),
        *community_pages(catalogue),
        *proceedings_pages(catalogue),
        *call_pages(catalogue),
        methods_page(catalogue),
    ]
    sections = sections_of(catalogue, {page.path for page in pages})
    pages = [placed(page, sections) for page in pages]
    figures = _by_name(figure for page in pages for figure in page.figures if figure)
    shapes = [*(page.clouds for page in pages), *map(slow_part, figures.values())]
    deferred = _by_name(shape for shape in shapes if isinstance(shape, Deferred))

    drawings = {name: each.drawing for name, each in deferred.items()}
    drawings |= {addresses.font(face.name): face for face in fonts.FACES}
    if base_url:
        accent = catalogue.palette.on_paper("accent")
        drawings[addresses.PREVIEW] = hosting.LinkPreview(
            catalogue.title, pages[0].description, accent
        )
    editions = sorted(editions, key=lambda edition: -edition.year)
    return Plan(
        catalogue, folder, editions, frozen, replaced, base_url, pages, figures, deferred, drawings
    )


def fill_site(
    plan: Plan,
    drawn: Callable[[], Mapping[str, Drawn]],
    start: Starter = draw_here,
    store: Store | None = None,
    all_started: Callable[[], object] = tuple,
) -> Site:
    """Make every file but the frozen editions' own.

    `drawn` gives the results of `plan.drawings`. Each may wait, so it is asked for late.
    The documents depend on the theme and the foreword, so only now can `start` be given them.
    `store` keeps the compiled templates.
    """
    site = open_site(plan, drawn, start, store)
    site.start_documents()
    all_started()
    files = dict(sorted(site.files.items()))
    warnings = *site.warnings, *site.unused(), *continued(plan.tables.values())
    return Site(files, plan.tables, warnings)


def open_site(
    plan: Plan,
    drawn: Callable[[], Mapping[str, Drawn]],
    start: Starter = draw_here,
    store: Store | None = None,
) -> OpenSite:
    catalogue, settings = plan.catalogue, plan.catalogue.report.settings.site
    own = owner.OwnerPages(plan.folder, frozen=plan.frozen is not None)
    logos = hosting.read_logos(settings, plan.folder)
    shared = _shared_variables(plan, drawn, own) | logos.addresses
    theme = Theme(plan.folder, settings.theme, shared, template_filters(catalogue.palette), store)

    @cache
    def documents() -> dict[str, Callable[[], Drawn]]:
        specified = _documents(plan, own, theme, copies)
        # What a private report says must reach no worker and no cache.
        begin = draw_here if catalogue.report.settings.private else start
        return {path: begin(path, each) for path, each in specified.items()}

    def document(path: str) -> bytes:
        return cast(bytes, documents()[path]())

    makers = distinct(_makers(plan, _all_pages(plan, own, theme), theme, drawn))
    makers |= {path: partial(document, path) for path in (addresses.PDF, addresses.WORD)}
    # A theme may replace any file under static/, the fonts and the preview picture included.
    copies = {addresses.static(name): data for name, data in theme.static.items()}
    copies |= logos.files | own.attachments
    makers |= {path: partial(bytes, data) for path, data in copies.items()}

    def moved() -> dict[str, bytes]:
        present = {*makers, *plan.script_files, *plan.downloads}
        if not plan.frozen:
            former, targets = plan.editions, forwards(plan.editions, catalogue, present)
        elif plan.replaced:
            former, targets = [plan.replaced], forwards_within(plan.replaced, catalogue, present)
        else:
            return {}
        old_drafts = (
            past_drafts(former, present) if catalogue.report.settings.publish.review else {}
        )
        pages = ((path, _moved(theme, path, target)) for path, target in targets.items())
        return by_path(pages) | old_drafts

    files = Files(makers, (lambda: plan.script_files, lambda: plan.downloads, moved))
    return OpenSite(files, tuple(own.warnings), theme.unused, documents)


def _by_name(items: Iterable[Named]) -> dict[str, Named]:
    """Names are made of ids, so two can be the same. The later one then gains an underscore."""
    named: dict[str, Named] = {}
    for item in dict.fromkeys(items):
        name = item.name
        while name in named:
            name += "_"
        named[name] = item
    return named


def _shared_variables(
    plan: Plan, drawn: Callable[[], Mapping[str, Drawn]], own: owner.OwnerPages
) -> dict[str, Any]:
    names = {each: name for name, each in plan.deferred.items()}
    sections = sections_of(plan.catalogue, {page.path for page in plan.pages})
    navigation = [section.pages[0] for section in sections]
    navigation += [NavItem(wording.shorten(page.title, 28), page.path) for page in own.pages]
    earlier = [each for each in plan.editions if each.year < plan.catalogue.years[-1]]
    basis = plan.catalogue.report.basis
    built_on = [each for each in plan.editions if basis and each.year == basis.year]
    return template_globals(plan.catalogue) | {
        "navigation": navigation,
        "menu_sections": sections,
        "editions": plan.editions,
        "frozen": plan.frozen,
        "changes": changes_since(Successors(earlier[0], plan.catalogue)) if earlier else None,
        "revisions": revisions_of(Successors(built_on[0], plan.catalogue)) if built_on else None,
        "base_url": plan.base_url,
        "credit": plan.credit,
        "chart_names": {figure: name for name, figure in plan.figures.items()},
        "drawn": lambda each: drawn()[names[each]],
    }


def _embeds(plan: Plan, theme: Theme, template: str) -> owner.Embeds:
    def chart(name: str, path: str) -> str:
        return theme.render(template, path, {"figure": plan.figures[name]})

    def table(name: str, path: str) -> str:
        return theme.render("embed-table.html", path, {"table": tables[name]})

    tables = {each.name: each for page in plan.pages for each in page.tables}
    return owner.Embeds(plan.figures, plan.numbers, chart, tables, table)


def _documents(
    plan: Plan, own: owner.OwnerPages, theme: Theme, files: Mapping[str, bytes]
) -> dict[str, Drawing]:
    foreword = own.foreword_variables(_embeds(plan, theme, "report-chart.html"))
    document = outline(plan.catalogue, plan.pages, theme, foreword, files, plan.base_url)
    return {addresses.PDF: pdf_of(document, theme), addresses.WORD: document}


def _all_pages(plan: Plan, own: owner.OwnerPages, theme: Theme) -> list[Page]:
    """The planned pages with the foreword, then the pages for reference, then the owner's."""
    embeds = _embeds(plan, theme, "embed.html")
    front, *others = plan.pages
    foreword = own.foreword_variables(embeds)
    data = {"figures": plan.figures, "numbers": plan.numbers, "named_tables": embeds.tables}
    pages = [
        replace(front, context={**front.context, **foreword}),
        *others,
        Page(addresses.SEARCH, "search.html", "Search", "Find papers, authors and topics."),
        Page(
            addresses.DATA,
            "data.html",
            "Data",
            "Every number in the report, as CSV.",
            data,
            late=lambda: {"tables": list(plan.tables.values())},
        ),
    ]
    if not plan.frozen:
        pages += [
            Page(addresses.EDITIONS, "editions.html", "Editions", "The report, year by year."),
            Page(addresses.NOT_FOUND, "404.html", "Page not found", "There is no such page."),
        ]
    for each in own.pages:
        context = {"body": own.convert(each, embeds)}
        pages.append(Page(each.path, "page.html", each.title, front.description, context))
    return pages


def _script_files(plan: Plan) -> Iterator[tuple[str, str | bytes]]:
    """The data that pages load as they run."""
    yield from search_files(plan.catalogue, [each for page in plan.pages for each in page.lists])
    yield from map_files(plan.catalogue)
    yield from fit_files(plan.catalogue)


def _downloads(plan: Plan) -> Iterator[tuple[str, str | bytes]]:
    summary = summarise(plan.catalogue) | dict(plan.frozen.summary if plan.frozen else {})
    text = json.dumps(summary, ensure_ascii=False, indent=1, sort_keys=True)
    yield addresses.SUMMARY, text + "\n"
    yield from drafts(plan.catalogue)
    for table in plan.tables.values():
        yield from table.files.items()


def _makers(
    plan: Plan, pages: Sequence[Page], theme: Theme, drawn: Callable[[], Mapping[str, Drawn]]
) -> Iterator[tuple[str, Maker]]:
    """The path of every other file that is generated, and how to make it."""

    def fill(page: Page) -> str:
        context = {**page.late(), **page.context, "page": page}
        return theme.render(page.template, page.path, context)

    def drawing(path: str) -> bytes:
        return cast(bytes, drawn()[path])

    for page in sorted(pages, key=lambda page: page.has_slow_drawings):
        yield page.path, partial(fill, page)
    for name, figure in plan.figures.items():
        if figure.filed:
            path = addresses.chart(name, "svg")
            yield path, partial(theme.render, "chart.svg", path, {"figure": figure})
            yield addresses.chart(name, "csv"), partial(plan.credit.csv, figure)
    for path in sorted(plan.drawings.keys() - plan.deferred):
        yield path, partial(drawing, path)
    yield addresses.FONT_LICENCE, fonts.licences
    yield addresses.COLOURS, partial(theme.render, "colours.css", addresses.COLOURS, {})
    if not plan.frozen:
        yield addresses.NO_JEKYLL, str
    if plan.base_url and not plan.frozen:
        paths = [page.path for page in pages if page.path != addresses.NOT_FOUND]
        paths += [addresses.edition(edition.year) for edition in plan.editions]
        yield addresses.SITEMAP, partial(hosting.sitemap, plan.base_url, paths)


def _moved(theme: Theme, path: str, target: str) -> str:
    page = Page(path, "moved.html", "This page has moved", "")
    return theme.render(page.template, path, {"page": page, "target": target})
