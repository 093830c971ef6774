"""A site's check of its own links and anchors.

Patterns over bytes, and not an HTML parser, which would take a minute over a large site. They
are enough because a paper's text is always escaped, and so can never look like an attribute.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from html import unescape
from urllib.parse import unquote


def _attribute(name: str, unwanted: str = "") -> re.Pattern[bytes]:
    # It starts with plain text, which the engine finds far sooner than a choice of names.
    skip = f"(?!{unwanted})" if unwanted else ""
    return re.compile(rf"""{name}=(?<=\s{name}=)(?:"{skip}([^"]*)"|'{skip}([^']*)')""".encode())


_ELSEWHERE = r"[A-Za-z][A-Za-z0-9+.-]*:|//"
_LINKS = (_attribute("href", _ELSEWHERE), _attribute("src", _ELSEWHERE))
_IDS = _attribute("id")
_STYLE_LINKS = re.compile(rf"""url\(\s*(?!["']?(?:{_ELSEWHERE}|#))["']?([^"')]+)()""".encode())
_MOST_REPORTED = 20


def broken(pages: Mapping[str, bytes], site: Mapping[str, bytes]) -> list[str]:
    """A warning for each address that a page or style links to and the site does not hold."""

    @cache
    def anchors(path: str) -> set[str]:
        return {"", "top", *_values(_IDS, site[path])}

    @cache
    def locate(folder: str, address: str) -> str:
        return posixpath.normpath(posixpath.join(folder, unquote(address)))

    faults: defaultdict[str, list[str]] = defaultdict(list)
    for page in sorted(pages):
        folder = posixpath.dirname(page)
        for link in set(_links(page, pages[page])):
            address, _, anchor = link.partition("#")
            address = address.partition("?")[0]
            path = locate(folder, address) if address else page
            if path not in site:
                faults[f"{path}, which is not a file of the site"].append(page)
            elif anchor and path.endswith(".html") and unquote(anchor) not in anchors(path):
                faults[f"{path}#{anchor}, but that page has no such anchor"].append(page)
    warnings = [
        f"Broken link: {_linking(found)} to {fault}." for fault, found in sorted(faults.items())
    ]
    if len(warnings) > _MOST_REPORTED:
        warnings[_MOST_REPORTED:] = [f"{len(warnings) - _MOST_REPORTED} more links are broken."]
    return warnings


def _links(path: str, data: bytes) -> Iterator[str]:
    patterns = _LINKS if path.endswith(".html") else (_STYLE_LINKS,) * path.endswith(".css")
    for pattern in patterns:
        yield from _values(pattern, data)


def _values(pattern: re.Pattern[bytes], data: bytes) -> list[str]:
    found = set(pattern.findall(data))
    return [unescape((double or single).decode(errors="replace")) for double, single in found]


def _linking(pages: list[str]) -> str:
    others = len(set(pages)) - 1
    return f"{pages[0]} and {others} more link" if others else f"{pages[0]} links"
