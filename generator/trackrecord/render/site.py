"""From a report to the files of its site: `plan_site`, and then `fill_site`.

An `OpenSite` is `fill_site` a file at a time, for a preview.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, TypeVar, cast

from trackrecord.analysis.report import Report
from trackrecord.render import addresses, fonts, hosting, navigation, owner, wording
from trackrecord.render.catalogue import Catalogue, grouped
from trackrecord.render.credit import Credit, credit_of
from trackrecord.render.drawing.preview import LinkPreview
from trackrecord.render.drawing.slow import Deferred, Drawing, Starter, draw_here
from trackrecord.render.editions.changes import changes_since
from trackrecord.render.editions.forwards import forwards, forwards_within, past_drafts
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.editions.revisions import revisions_of
from trackrecord.render.editions.successors import Successors
from trackrecord.render.figures import Figure
from trackrecord.render.files import Files, Maker, by_path, distinct
from trackrecord.render.keeping import Store, recalled
from trackrecord.render.outline import documents_of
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
from trackrecord.render.summary import summarise, versions
from trackrecord.render.tables.published import published_tables
from trackrecord.render.tables.table import Table, continued
from trackrecord.render.theme import Theme
from trackrecord.render.variables import template_filters, template_globals

Named = TypeVar("Named", Figure, Deferred)

# Only these show the owner's words or the editions. The others' content is the report's alone.
_NOT_KEPT = {"front.html", "page.html", "editions.html", "404.html", "moved.html"}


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
    store: Store | None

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
        return recalled(self.store, "scripts", lambda: by_path(_script_files(self)))

    @cached_property
    def downloads(self) -> dict[str, bytes]:
        return recalled(self.store, f"downloads {versions()}", lambda: by_path(_downloads(self)))


@dataclass(frozen=True)
class Site:
    files: dict[str, bytes]  # by path from the site's root, with forward slashes
    tables: dict[str, Table]  # by name, without ".csv"
    warnings: tuple[str, ...]


def plan_site(
    report: Report,
    *,
    folder: Path | None = None,
    editions: Sequence[EditionInfo] = (),
    frozen: EditionInfo | None = None,
    replaced: EditionInfo | None = None,
    store: Store | None = None,
) -> Plan:
    """Work out the report's pages, and specify the slow drawings that they need.

    `folder` is the content folder. `editions` are those published beside this report, and
    `frozen` says that this report is itself being frozen as one, in the place of any `replaced`.
    `store` must be this report's alone. It keeps what no edit to a page or the theme can change.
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
    shapes = [each.shape for each in figures.values() if each.kind == "plot"]
    slow = (*shapes, *(page.clouds for page in pages))
    deferred = _by_name(each for each in slow if isinstance(each, Deferred))
    drawings = {name: each.drawing for name, each in deferred.items()}
    drawings |= {addresses.font(face.name): face for face in fonts.FACES}
    if base_url:
        accent = catalogue.palette.on_paper("accent")
        drawings[addresses.PREVIEW] = LinkPreview(catalogue.title, pages[0].description, accent)
    editions = sorted(editions, key=lambda edition: -edition.year)
    about = catalogue, folder, editions, frozen, replaced, base_url
    return Plan(*about, pages, figures, deferred, drawings, store)


def fill_site(
    plan: Plan,
    start: Starter = draw_here,
    templates: Store | None = None,
    all_started: Callable[[], object] = tuple,
) -> Site:
    """Make every file but the frozen editions' own. `templates` keeps the compiled ones."""
    site = OpenSite(plan, start, templates)
    site.start_drawings()
    all_started()
    with ThreadPoolExecutor(1) as thread:  # it mostly deflates, which lets the pages go on
        thread.submit(lambda: plan.script_files)
        site.fill_pages()
    files = dict(sorted(site.files.items()))
    warnings = *site.warnings, *site.theme.unused(), *continued(plan.tables.values(), files)
    return Site(files, plan.tables, warnings)


class OpenSite:
    """The owner's files are read at once, so a later edit does not reach it."""

    def __init__(
        self, plan: Plan, start: Starter = draw_here, templates: Store | None = None
    ) -> None:
        self._plan, self._start = plan, start
        self._drawing = cache(lambda name: start(name, plan.drawings[name]))
        self._contents: dict[str, navigation.Outline] = {}  # by path, of one template's pages
        self._own = owner.OwnerPages(plan.folder, frozen=plan.frozen is not None)

        settings = plan.catalogue.report.settings.site
        logos, logo_files = hosting.read_logos(settings, plan.folder)
        names = {each: name for name, each in plan.deferred.items()}
        shared = _shared_variables(plan, self._own) | logos
        shared["drawn"] = lambda deferred: self._drawing(names[deferred])()
        shared["content_of"] = self._content_of
        filters = template_filters(plan.catalogue.palette)
        self.theme = Theme(plan.folder, settings.theme, shared, filters, templates)
        self._pages = self._all_pages()
        self.warnings = tuple(self._own.warnings)

        # A theme may replace any file under static/, the fonts and the preview picture included.
        self._copies = {addresses.static(name): data for name, data in self.theme.static.items()}
        self._copies |= logo_files | self._own.attachments
        self._makers = distinct(self._generated())
        self._makers |= {path: partial(bytes, data) for path, data in self._copies.items()}
        batches = lambda: plan.script_files, lambda: plan.downloads, self._moved
        self.files = Files(self._makers, batches)

    def start_drawings(self) -> None:
        """For whoever will want every file. Otherwise each starts when it is first wanted."""
        for name in self._plan.drawings:
            self._drawing(name)
        self._documents  # noqa: B018

    def fill_pages(self) -> None:
        """Content that the store has needs only its frame. Pages that wait for clouds go last."""

        def contents(pages: Sequence[Page]) -> dict[str, navigation.Outline]:
            for page in pages:
                self.files[page.path]
            return self._contents

        digest = self._plan.store and self.theme.content_digest()
        in_order = sorted(self._pages, key=lambda page: bool(page.clouds))
        for template, pages in grouped(in_order, lambda page: page.template).items():
            store = self._plan.store if digest and template not in _NOT_KEPT else None
            self._contents = recalled(store, f"{template} {digest}", partial(contents, pages))
            contents(pages).clear()

    def _content_of(self, page: Page, fill: Callable[[], str]) -> navigation.Outline:
        content = self._contents.get(page.path) or navigation.outline(fill())
        if self._plan.store:
            self._contents[page.path] = content
        return content

    @cached_property
    def _documents(self) -> Callable[[], Any]:
        """Waits for the PDF and the Word file."""
        plan = self._plan
        foreword = self._own.foreword_variables(self._embeds("report-chart.html"))
        both = documents_of(
            plan.catalogue, plan.pages, self.theme, foreword, self._copies, plan.base_url
        )
        # What a private report says must reach no worker and no cache.
        start = draw_here if plan.catalogue.report.settings.private else self._start
        return start(addresses.PDF, both)

    def _embeds(self, chart_template: str) -> owner.Embeds:
        def chart(name: str, path: str) -> str:
            return self.theme.render(chart_template, path, {"figure": plan.figures[name]})

        def table(name: str, path: str) -> str:
            return self.theme.render("embed-table.html", path, {"table": tables[name]})

        plan = self._plan
        tables = {each.name: each for page in plan.pages for each in page.tables}
        return owner.Embeds(plan.figures, plan.numbers, chart, tables, table)

    def _all_pages(self) -> list[Page]:
        """The planned pages with the foreword, then the pages for reference, then the owner's."""

        def data() -> dict[str, object]:
            named = {"figures": plan.figures, "numbers": plan.numbers, "downloads": plan.downloads}
            return named | {"tables": list(plan.tables.values()), "named_tables": embeds.tables}

        plan, embeds = self._plan, self._embeds("embed.html")
        front, *others = plan.pages
        pages = [
            replace(front, context={**front.context, **self._own.foreword_variables(embeds)}),
            *others,
            Page(addresses.SEARCH, "search.html", "Search", "Find papers, authors and topics."),
            Page(
                addresses.DATA,
                "data.html",
                "Data",
                "Every number in the report, as CSV.",
                late=data,
            ),
        ]
        if not plan.frozen:
            pages += [
                Page(addresses.EDITIONS, "editions.html", "Editions", "The report, year by year."),
                Page(addresses.NOT_FOUND, "404.html", "Page not found", "There is no such page."),
            ]
        for each in self._own.pages:
            context = {"body": self._own.convert(each, embeds)}
            pages.append(Page(each.path, "page.html", each.title, front.description, context))
        return pages

    def _generated(self) -> Iterator[tuple[str, Maker]]:
        """The path of every file that is made by itself, and how to make it."""

        def drawn(path: str) -> bytes:
            return cast(bytes, self._drawing(path)())

        plan, render = self._plan, self.theme.render
        for page in self._pages:
            yield page.path, partial(self._filled, page)
        for name, figure in plan.figures.items():
            if figure.filed:
                path = addresses.chart(name, "svg")
                yield path, partial(render, "chart.svg", path, {"figure": figure})
                yield addresses.chart(name, "csv"), partial(plan.credit.csv, figure)
        for path in sorted(plan.drawings.keys() - plan.deferred):
            yield path, partial(drawn, path)
        yield addresses.FONT_LICENCE, fonts.licences
        yield addresses.COLOURS, partial(render, "colours.css", addresses.COLOURS, {})
        if not plan.frozen:
            yield addresses.NO_JEKYLL, str
        if plan.base_url and not plan.frozen:
            paths = [page.path for page in self._pages if page.path != addresses.NOT_FOUND]
            paths += [addresses.edition(edition.year) for edition in plan.editions]
            yield addresses.SITEMAP, partial(hosting.sitemap, plan.base_url, paths)
        yield addresses.PDF, lambda: self._documents()[0]
        yield addresses.WORD, lambda: self._documents()[1]

    def _filled(self, page: Page) -> str:
        context = {**page.late(), **page.context, "page": page}
        return self.theme.render(page.template, page.path, context)

    def _moved(self) -> dict[str, bytes]:
        """What stands at the addresses that earlier editions had, and this report has not."""
        plan, catalogue = self._plan, self._plan.catalogue
        present = {*self._makers, *plan.script_files, *plan.downloads}
        if not plan.frozen:
            former, targets = plan.editions, forwards(plan.editions, catalogue, present)
        elif plan.replaced:
            former, targets = [plan.replaced], forwards_within(plan.replaced, catalogue, present)
        else:
            return {}
        files = past_drafts(former, present) if catalogue.report.settings.publish.review else {}
        pages = (
            Page(path, "moved.html", "This page has moved", "", {"target": target})
            for path, target in targets.items()
        )
        return by_path((page.path, self._filled(page)) for page in pages) | files


def _by_name(items: Iterable[Named]) -> dict[str, Named]:
    """Names are made of ids, so two can be the same. The later one then gains an underscore."""
    named: dict[str, Named] = {}
    for item in dict.fromkeys(items):
        name = item.name
        while name in named:
            name += "_"
        named[name] = item
    return named


def _shared_variables(plan: Plan, own: owner.OwnerPages) -> dict[str, Any]:
    sections = sections_of(plan.catalogue, {page.path for page in plan.pages})
    menu = [section.pages[0] for section in sections]
    menu += [NavItem(wording.shorten(page.title, 28), page.path) for page in own.pages]
    earlier = [each for each in plan.editions if each.year < plan.catalogue.years[-1]]
    basis = plan.catalogue.report.basis
    built_on = [each for each in plan.editions if basis and each.year == basis.year]
    return template_globals(plan.catalogue) | {
        "navigation": menu,
        "menu_sections": sections,
        "editions": plan.editions,
        "frozen": plan.frozen,
        "changes": changes_since(Successors(earlier[0], plan.catalogue)) if earlier else None,
        "revisions": revisions_of(Successors(built_on[0], plan.catalogue)) if built_on else None,
        "base_url": plan.base_url,
        "credit": plan.credit,
        "chart_names": {figure: name for name, figure in plan.figures.items()},
    }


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
        yield from table.files().items()
