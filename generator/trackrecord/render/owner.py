"""The owner's Markdown pages. They are trusted; the text of papers and calls never comes here."""

import difflib
import html
import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from markupsafe import Markup, escape

from trackrecord.analysis import slugs
from trackrecord.errors import InputError
from trackrecord.prose import counted, percent, span
from trackrecord.render import addresses, wording
from trackrecord.render.catalogue import Catalogue, grouped, overall, together
from trackrecord.render.theme import files_under, read_bytes
from trackrecord.textfile import decode

FOREWORD = "foreword"

_EMBED = r"\{\{\s*(chart|number|table)\s*[:\s]\s*([^\s{}]+)\s*\}\}"
_BRACED = re.compile(r"\{\{\s*([^\W\d]+)[^{}<\n]{0,80}\}{0,2}")
_VERBATIM = re.compile(r"<(code|pre|script|style)\b.*?</\1>", re.DOTALL | re.IGNORECASE)
# Word processors turn two hyphens into a dash. A comment that is never closed runs to the end.
_COMMENT = r"<!(?:--|[–—]).*?(?:(?:--|[–—])!?>|(?P<unclosed>\Z))"
_CODE = r"(?m:^(?P<fence>```+|~~~+).*?\n(?P=fence) *$)|(?<![`\\])(?P<ticks>`+)[^`\n]+(?P=ticks)"
_CODE_OR_COMMENT = re.compile(f"(?s)(?P<code>{_CODE})|{_COMMENT}")
_FRONT_MATTER = re.compile(r"\A\s*---\n((?:[\w-]+:.*\n|\s.*\n)*?)---\n")
_TITLE = re.compile(r"\A\s*(?:# +(.+?)[ #]*|(.+)\n=+ *)(?:\n|\Z)")


@dataclass(frozen=True)
class MarkdownFile:
    """`name` is its path below pages/, and `title` is plain text."""

    source: Path
    name: str
    path: str
    title: str
    text: str


@dataclass(frozen=True)
class Embeds:
    """What an owner may name. `draw` and `write` give the markup for the page at a path."""

    charts: Collection[str]
    numbers: Mapping[str, str]
    draw: Callable[[str, str], str]
    tables: Collection[str]
    write: Callable[[str, str], str]


class OwnerPages:
    """Reads the pages/ folder, and gathers the files and warnings that converting it leads to."""

    def __init__(self, folder: Path | None, *, frozen: bool = False) -> None:
        self._frozen = frozen
        self._files = files_under(folder / "pages") if folder else {}
        self.attachments: dict[str, bytes] = {}
        self.warnings: list[str] = []
        by_path: dict[str, MarkdownFile] = {}
        for name in sorted(self._files, key=_in_order):
            if Path(name).suffix.lower() in (".md", ".markdown"):
                page = _read(name, self._files[name], self.warnings)
                if (other := by_path.setdefault(page.path, page)) is not page:
                    raise InputError(
                        f"{other.source} and {page.source} would both be published as "
                        f"{page.path}. Rename one of them."
                    )
        self._paths = {page.name: page.path for page in by_path.values()}
        self.foreword = by_path.pop(addresses.FRONT, None)
        self.pages = list(by_path.values())
        for first, *others in grouped(self.pages, lambda page: page.title.casefold()).values():
            self.warnings += [
                f'{first.source} and {other.source} both have the title "{first.title}", so the '
                "navigation cannot tell them apart. Change the first heading of one."
                for other in others
            ]

    def foreword_variables(self, embeds: Embeds) -> dict[str, str]:
        return {
            "foreword": self.convert(self.foreword, embeds) if self.foreword else "",
            "foreword_title": self.foreword.title if self.foreword else "",
        }

    def convert(self, page: MarkdownFile, embeds: Embeds) -> Markup:
        # A converter of its own for each page: a reused one leaks footnotes.
        converter = Markdown(extensions=["extra", "sane_lists", "smarty", "toc"])
        embedding = _Embedding(converter, lambda kind, name: self._embed(page, embeds, kind, name))
        converter.inlinePatterns.register(embedding, "embed", 185)  # after code, before links
        relinking = _Relinking(lambda target, image: self._link(page, target, image))
        converter.treeprocessors.register(relinking, "relink", 1)
        # Within HTML, backticks make no code, so a comment between them is still there.
        markup = re.sub(f"(?s){_COMMENT}", "", converter.convert(page.text))
        self.warnings += _left_in_braces(page, markup, embedding.embedded)
        return Markup(markup)

    def _embed(self, page: MarkdownFile, embeds: Embeds, kind: str, name: str) -> str:
        known = {"chart": embeds.charts, "table": embeds.tables}.get(kind, embeds.numbers)
        if name in known and kind == "number":
            return escape(embeds.numbers[name])
        if name in known:
            return (embeds.draw if kind == "chart" else embeds.write)(name, page.path)
        # A warning and no error: the same page also serves editions of earlier years.
        near = difflib.get_close_matches(name, known)
        self.warnings.append(
            f'{page.source}: this report has no {kind} named "{name}". '
            + (f"Did you mean {' or '.join(near)}? " if near else "")
            + f"{addresses.DATA} lists the names."
        )
        return f"<em>[This {kind} is not in this report.]</em>"

    def _link(self, page: MarkdownFile, target: str, image: bool) -> str:
        """Owners link to files beside their page, or to addresses from the site's root."""
        if re.match(r"[a-z][a-z0-9+.-]*:|//", target, re.IGNORECASE):
            if image and not target.startswith("data:"):
                self.warnings.append(
                    f"{page.source}: the image {target} is loaded from another host. "
                    "Put a copy in pages/ to keep the site self-contained."
                )
            return target
        path = urlsplit(target).path
        if not path:
            return target
        name = posixpath.normpath(posixpath.join(posixpath.dirname(page.name), unquote(path)))
        if name in self._paths:
            address = self._paths[name]
        elif name in self._files:
            self.attachments[addresses.owner_file(name)] = read_bytes(self._files[name])
            address = quote(addresses.owner_file(name))
        else:
            address = re.sub(r"^(\.*/)+", "", addresses.with_index(path))
            if address == posixpath.dirname(addresses.EDITIONS):
                address = addresses.EDITIONS
            address = addresses.from_edition(address) if self._frozen else address
        return addresses.root_from(page.path) + address + target[len(path) :]


def numbers(catalogue: Catalogue) -> dict[str, str]:
    """The figures that a page can quote by name, as the report itself writes them."""
    report = catalogue.report
    found = {
        "papers": counted(len(catalogue.papers)),
        "proceedings": counted(len(report.proceedings)),
        "venues": catalogue.origin,
        "years": span(catalogue.years),
        "first-year": str(catalogue.years[0]),
        "last-year": str(catalogue.years[-1]),
        "topics": counted(len(report.topics)),
        "concepts": counted(len(report.concepts)),
        "subjects": counted(len(report.subjects)),
        "tracks": counted(sum(track.current for track in report.tracks)),
    }
    found |= {f"papers-{each.id}": counted(each.papers) for each in report.proceedings}
    measured = [(f"subject-{each.id}", each.shares, each.trends) for each in report.subjects] + [
        (f"track-{each.id}", tuple(size.share for size in each.sizes), each.trends)
        for each in report.tracks
    ]
    measured += [(f"concept-{each.id}", each.shares, ()) for each in report.concepts]
    for name, shares, trends in measured:
        if pooled := together(shares):
            found[f"share-{name}"] = percent(catalogue.latest(pooled).value)
        if trend := overall(trends):
            line = {share.year: share.value for share in pooled}
            change = line[trend.last_year] - line[trend.first_year]
            found[f"change-{name}"] = f"{wording.points(change)} points"
    return found


class _Embedding(InlineProcessor):
    def __init__(self, converter: Markdown, embed: Callable[[str, str], str]) -> None:
        super().__init__(f"(?i:{_EMBED})", converter)
        self._stash = converter.htmlStash
        self._embed = embed
        self.embedded: list[str] = []

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        markup = str(self._embed(m[1].lower(), m[2].strip("\"'").lower())).strip()
        self.embedded.append(markup)
        return self._stash.store(markup), m.start(), m.end()


class _Relinking(Treeprocessor):
    def __init__(self, link: Callable[[str, bool], str]) -> None:
        super().__init__()
        self._link = link

    def run(self, root: Element) -> None:
        for tag, attribute in (("a", "href"), ("img", "src")):
            for element in root.iter(tag):
                # Markdown disguises an e-mail address behind control characters.
                if (target := element.get(attribute, "")).isprintable():
                    element.set(attribute, self._link(target, tag == "img"))


def _left_in_braces(page: MarkdownFile, markup: str, embedded: Sequence[str]) -> Iterator[str]:
    """A warning for whatever looks like a chart or number, and is published as it was typed."""
    for each in embedded:
        markup = markup.replace(each, "") if "{{" in each else markup
    for found in _BRACED.finditer(f"{page.title}\n{_VERBATIM.sub('', markup)}"):
        typed, kind = html.unescape(found[0]).strip(), found[1].lower()
        near = difflib.get_close_matches(kind, ("chart", "number", "table"), 1)
        if re.fullmatch(_EMBED, typed, re.IGNORECASE):
            advice = "Charts and numbers are not filled in within a page's title or within HTML."
        elif near and kind not in near:
            advice = f'Did you mean "{near[0]}"?'
        else:
            advice = "Write {{ chart: NAME }} or {{ number: NAME }}."
        yield (
            f"{page.source}: {typed} is published as you typed it. {advice} "
            "If you mean it so, put it between backticks."
        )


def _in_order(name: str) -> tuple[float, str]:
    number = re.match(r"\d+(?=[-_. ])", name)
    return int(number[0]) if number else float("inf"), name.casefold()


def _read(name: str, source: Path, warnings: list[str]) -> MarkdownFile:
    def without_comment(found: re.Match[str]) -> str:
        if found["unclosed"] is not None:
            line = found.string.count("\n", 0, found.start()) + 1
            warnings.append(
                f"{source}, line {line}: a comment is not closed, so the rest of the page is "
                "left out. End it with -->."
            )
        return found["code"] or ""

    text = _CODE_OR_COMMENT.sub(without_comment, decode(read_bytes(source), source)) + "\n"

    # "10-about.md" is ordered by its number and published without it. "2024-review.md" keeps it.
    stem = re.sub(r"^\d{1,3}[-_. ]+(?=.)", "", name.rsplit(".", 1)[0])
    slug = slugs.slug(stem)
    title = "" if slug == FOREWORD else wording.heading(re.sub(r"[-_]+", " ", Path(stem).name))
    if matter := _FRONT_MATTER.match(text):
        stated = re.search(r"^title:(.*)", matter[1], re.MULTILINE | re.IGNORECASE)
        title, text = stated[1].strip(" \"'") if stated else title, text[matter.end() :]
    if heading := _TITLE.match(text):
        converted = Markdown(extensions=["smarty"]).convert(f"# {heading[1] or heading[2]}")
        title, text = html.unescape(re.sub(r"<[^>]*>", "", converted)), text[heading.end() :]
    path = addresses.FRONT if slug == FOREWORD else addresses.owner_page(slug)
    return MarkdownFile(source, name, path, title, text)
