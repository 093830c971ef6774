"""A web page as plain Markdown. Its libraries are slow to load, and most calls need none."""

import re
import warnings

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from markdownify import MarkdownConverter

from trackrecord.corpus.formats.sheet import too_deep

_NOT_CONTENT = "title, script, style, nav, footer, select, svg, del, s, strike"
_HEADINGS = [f"h{level}" for level in range(1, 7)]
_BLOCKS = ["p", "section", "article", "tr", "td", "th", "dd", "blockquote", "hr"]


def from_html(html: str, *, keep_lines: bool = False) -> str:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):  # XHTML
        page = BeautifulSoup(html, "lxml")
    for tag in page.select(_NOT_CONTENT):
        tag.extract()
    for tag in page.select(f"strong, dt, summary, li :is({', '.join(_HEADINGS)})"):
        if tag.name != "strong":
            tag.wrap(page.new_tag("div"))
        tag.name = "b"
    for tag in page.select("li + ul, li + ol"):  # browsers show it as part of the item before
        tag.find_previous_siblings("li", limit=1)[0].append(tag)
    for tag in page.find_all(_BLOCKS):  # tables and quotations are mostly there for the layout
        tag.name = "div"
    try:
        text = _OutlineConverter(
            convert=["div", "br", "ul", "ol", "li", "a", "b", *_HEADINGS],
            heading_style="atx",
            escape_asterisks=False,
            escape_underscores=False,
            wrap=not keep_lines,
        ).convert_soup(page)
    except RecursionError:
        raise too_deep() from None
    return re.sub(r"\*\*( *)\*\*", r"\1", re.sub(r"\n (?! )", "\n", text))


class _OutlineConverter(MarkdownConverter):
    """Writes each item of a list on one line, since calls are read line by line."""

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        own, *nested = re.split(r"\n(?=\t*- )", text.rstrip())
        # Within an item, a second paragraph describes the first.
        own = re.sub(r"(?<=[\w)])\s*\n\s*(?=[A-Z])", ": ", own)
        return "\n\t".join([f"\n- {' '.join(own.split())}", *nested])

    def convert_b(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        is_plain = not parent_tags & {"b", *_HEADINGS} and not el.find(["li", *_HEADINGS])
        return re.sub(r"\S(?:.*\S)?", r"**\g<0>**", text) if is_plain else text

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        is_menu_item = el.get("href") and "li" in parent_tags and not el.find(["div", "li", "b"])
        return re.sub(r"\S(?:.*\S)?", r"[\g<0>](#)", text) if is_menu_item else text
