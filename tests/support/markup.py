"""Reading a rendered site without a browser."""

import base64
import csv
import io
import json
import posixpath
import re
import zlib
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname


class Document(HTMLParser):
    """A page's elements as (tag, attributes), and its text with single spaces.

    The text lacks the jump links and the frames of downloads, which repeat headings and captions.
    """

    def __init__(self, content: bytes):
        super().__init__()
        self.elements, self._pieces, self._skipping = [], [], None
        self.feed(content.decode())
        self.text = " ".join("".join(self._pieces).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        if tag in ("dt", "dd", "td", "th"):
            self._pieces.append(" ")
        if ("class", "jumps") in attrs:
            self._skipping = tag

    def handle_endtag(self, tag):
        if tag == self._skipping:
            self._skipping = None

    def handle_data(self, data):
        if not self._skipping:
            self._pieces.append(data)

    def values(self, attribute, tag=None):
        return [
            attributes[attribute]
            for name, attributes in self.elements
            if attribute in attributes and tag in (None, name)
        ]


def text_of(site, path):
    return Document(site.files[path]).text


def links_of(site, path):
    return Document(site.files[path]).values("href", "a")


def rows_of(site, path):
    return list(csv.DictReader(io.StringIO(site.files[path].decode())))


def pages_of(site):
    return {path: Document(page) for path, page in site.files.items() if path.endswith(".html")}


def broken_links(site):
    """Every link within the site that leads to no file, or to no anchor in it."""
    pages = pages_of(site)
    anchors = {path: set(page.values("id")) for path, page in pages.items()}
    broken = []
    for path, page in pages.items():
        for link in page.values("href") + page.values("src"):
            parts = urlsplit(link)
            if parts.scheme in ("https", "data", "mailto"):
                continue
            joined = posixpath.join(posixpath.dirname(path), unquote(parts.path))
            target = posixpath.normpath(joined) if parts.path else path
            if target not in site.files or (
                parts.fragment and parts.fragment not in anchors[target]
            ):
                broken.append((path, link))
    return broken


def kinds_of(home):
    """For a site at a file:// address, the address of the fullest page of each kind."""
    folder = Path(url2pathname(urlsplit(home).path))
    kinds = {}
    for path in sorted(folder.rglob("*.html"), key=lambda path: (path.stat().st_size, path)):
        name = path.relative_to(folder).as_posix()
        alone = path.parent == folder or path.name == "index.html"
        kinds[name if alone else f"{posixpath.dirname(name)}/*"] = path.as_uri()
    return dict(sorted(kinds.items()))


def inflate(text):
    return zlib.decompress(base64.b64decode(text))


def inflated(content):
    """A file, with whatever is deflated in it written out."""
    packed = rb'(data-(?:file|frame|listed)="|^trackrecord\.receive\("[^"]+",")(e[\w+/]{8,}=*)(?=")'
    return re.sub(packed, lambda found: found[1] + inflate(found[2]), content)


def data_of(site, name):
    """What `trackrecord.load(name)` gives."""
    return json.loads(inflate(site.files[f"search/{name}.js"].split(b'"')[3]))
