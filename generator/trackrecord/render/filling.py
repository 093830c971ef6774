"""Writing out the text of every page, table, chart and script, on all the cores that there are."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from trackrecord.render import addresses
from trackrecord.render.figures import Figure, Studio
from trackrecord.render.pages.call import drafts
from trackrecord.render.pages.page import Page
from trackrecord.render.search import search_files
from trackrecord.render.summary import summarise
from trackrecord.render.tables import Table
from trackrecord.render.theme import Theme
from trackrecord.work.runner import Runner

_Texts = Iterable[tuple[str, str]]  # paths, each with its file's text
_Order = Callable[[], _Texts]


@dataclass(frozen=True)
class _Made:
    files: list[tuple[str, bytes]]
    templates: set[str]  # those that were used


class Files(dict[str, bytes]):
    def add(self, path: str, content: str | bytes) -> None:
        if path in self:
            raise AssertionError(f"{path} would be written twice")
        self[path] = _encoded(content) if isinstance(content, str) else content


def fill(
    pages: Sequence[Page], tables: Sequence[Table], studio: Studio, theme: Theme, runner: Runner
) -> Files:
    def make(share: Iterable[_Order]) -> _Made:
        texts = (each for order in share for each in order())
        return _Made([(path, _encoded(text)) for path, text in texts], theme.loaded)

    files = Files()
    # Tables wait for no drawing, so they come first.
    orders: list[_Order] = [*_data_orders(studio, theme, tables), *_page_orders(theme, pages)]
    for made in runner.share_out(make, orders):
        theme.loaded |= made.templates
        for path, content in made.files:
            files.add(path, content)
    return files


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _page_orders(theme: Theme, pages: Sequence[Page]) -> list[_Order]:
    def filled(page: Page) -> _Texts:
        context = {**page.context, **page.later(), "page": page}
        yield page.path, theme.render(page.template, page.path, context)

    return [partial(filled, page) for page in pages]


def _data_orders(studio: Studio, theme: Theme, tables: Sequence[Table]) -> list[_Order]:
    def summary() -> _Texts:
        text = json.dumps(summarise(studio.find), ensure_ascii=False, indent=1, sort_keys=True)
        yield addresses.SUMMARY, text + "\n"

    def table(each: Table) -> _Texts:
        yield addresses.table(each.name), each.sheet.csv()

    def downloads(name: str, figure: Figure) -> _Texts:
        path = addresses.chart(name, "svg")
        yield path, theme.render("chart.svg", path, {"figure": figure})
        yield addresses.chart(name, "csv"), figure.sheet.csv()

    return [
        summary,
        partial(search_files, studio.find, studio.palette, studio.lists),
        partial(drafts, studio.find),
        *(partial(table, each) for each in tables),
        *(partial(downloads, name, each) for name, each in studio.figures.items() if each.filed),
    ]
