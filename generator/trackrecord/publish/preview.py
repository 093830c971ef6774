"""A site served from memory on loopback, whose open pages are told of every change to it."""

import json
import mimetypes
import re
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from trackrecord.errors import InputError, TrackrecordError
from trackrecord.render import addresses

HOST = "127.0.0.1"

_EVENTS = ".preview/events"
_SCRIPT = ".preview/reload.js"
_HEARTBEAT_SECONDS = 15  # a write this often finds out whether the page is still open
_ERROR_STYLE = (
    "position:fixed;z-index:1000;inset:auto 0 0;max-height:45vh;overflow:auto;padding:1rem;"
    "background:#8c1d18;color:#fff;font:1rem/1.45 system-ui,sans-serif;white-space:pre-wrap"
)
_NOT_RELATIVE = rb"[A-Za-z][A-Za-z0-9+.-]*:|[/#]"


class Shown(NamedTuple):
    files: Mapping[str, bytes]  # may make a file only when it is asked for, and fail to
    base_url: str


class Preview(ThreadingHTTPServer):
    """Holds its port from the start, so that a taken one is known before the build.

    A mistake in a template comes to light only with a page that uses it. So earlier sites are kept
    to fall back on, until the newest is `approved`. `complain` is told of each mistake once.
    """

    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is taken
    request_queue_size = 64  # a browser opens more connections at once than the default five

    def __init__(self, port: int, complain: Callable[[str], None]) -> None:
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            raise InputError(
                f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
            ) from error
        self.address = f"http://{HOST}:{self.server_port}/"
        self.last_asked = time.monotonic()
        self.news = threading.Condition()  # guards all that follows
        self.sites: list[Shown] = []
        self.version = self.error = self.progress = ""
        self._complain = complain

    def show(self, site: Shown) -> None:
        with self.news:
            self.sites = [*self.sites[:1], *self.sites[1:][-1:], site]
            self._reload(error="")

    def approve(self, site: Shown) -> None:
        """Every file of it could be made."""
        with self.news:
            self.sites = [site] if self.shows(site) else self.sites

    def shows(self, site: Shown) -> bool:
        return self.sites[-1] is site

    def fail(self, error: TrackrecordError, site: Shown | None = None) -> None:
        """Report a failed build, or withdraw a `site` in which a page could not be made."""
        with self.news:
            if site is None or any(each is site for each in self.sites[1:]):
                self.sites = [each for each in self.sites if each is not site]
                self._reload(error=f"Error: {error}\nStill serving the last good build.")
                self._complain(self.error)

    def tell(self, progress: str) -> None:
        with self.news:
            self.progress = progress
            self.news.notify_all()

    def _reload(self, error: str) -> None:
        self.version, self.error, self.last_asked = uuid.uuid4().hex, error, time.monotonic()
        self.tell("")

    @contextmanager
    def answering(self) -> Iterator[None]:
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()


class _Reply(NamedTuple):
    status: HTTPStatus
    path: str  # of the file that is sent, or of the folder that is redirected to
    body: bytes = b""


class _Handler(BaseHTTPRequestHandler):
    server: Preview

    def do_GET(self) -> None:
        with suppress(ConnectionError):  # the browser closed the connection
            if self.path == f"/{_EVENTS}":
                self._stream()
            else:
                self.wfile.write(self._answer())

    def do_HEAD(self) -> None:
        self._answer()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged, so that the build's own messages stay in view."""

    def _stream(self) -> None:
        server, told = self.server, dict[str, str]()
        self._begin(HTTPStatus.OK, {"Content-Type": "text/event-stream"})
        self.wfile.write(b"retry: 500\n")
        while True:
            with server.news:
                if told == self._state():
                    server.news.wait(_HEARTBEAT_SECONDS)
                told = self._state()
            self.wfile.write(f"data: {json.dumps(told)}\n\n".encode())

    def _state(self) -> dict[str, str]:
        return {"version": self.server.version, "progress": self.server.progress}

    def _answer(self) -> bytes:
        """Sends the headers, and returns the body."""
        path = unquote(self.path.partition("?")[0]).lstrip("/")
        if path == _SCRIPT:
            reply = _Reply(HTTPStatus.OK, path, Path(__file__).with_name("reload.js").read_bytes())
        else:
            self.server.last_asked = time.monotonic()
            reply = self._from_a_sound_site(addresses.with_index(path or addresses.FRONT))
            self.server.last_asked = time.monotonic()
        kind = mimetypes.guess_type(reply.path)[0] or "application/octet-stream"
        headers = {
            "Content-Type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
            "Content-Length": str(len(reply.body)),
        }
        if reply.status == HTTPStatus.FOUND:
            headers["Location"] = f"/{quote(reply.path)}"
        self._begin(reply.status, headers)
        return reply.body

    def _from_a_sound_site(self, path: str) -> _Reply:
        server = self.server
        with server.news:
            site, version, error = server.sites[-1], server.version, server.error
        try:
            reply = _find(site, path)
        except TrackrecordError as fault:
            server.fail(fault, site)
            if server.shows(site):
                raise
            return self._from_a_sound_site(path)
        if reply.path.endswith(".html"):
            return reply._replace(body=_with_additions(reply.body, version, error))
        return reply

    def _begin(self, status: HTTPStatus, headers: Mapping[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Cache-Control": "no-store", **headers}.items():
            self.send_header(name, value)
        self.end_headers()


def _find(site: Shown, path: str) -> _Reply:
    if path in site.files:
        return _Reply(HTTPStatus.OK, path, site.files[path])
    if addresses.with_index(f"{path}/") in site.files:
        return _Reply(HTTPStatus.FOUND, f"{path}/")
    # It is shown at any depth, and its links are to stay in the preview.
    page, base = site.files[addresses.NOT_FOUND], re.escape(escape(site.base_url).encode())
    start = rb"""(\s(?:href|src)=["'])(?:%s)?+(?!%s)""" % (base, _NOT_RELATIVE)
    return _Reply(HTTPStatus.NOT_FOUND, addresses.NOT_FOUND, re.sub(start, rb"\1/", page))


def _with_additions(page: bytes, version: str, error: str) -> bytes:
    added = f'<script src="/{_SCRIPT}?{version}"></script>'
    if error:
        added += f'<div role="alert" tabindex="0" style="{_ERROR_STYLE}">{escape(error)}</div>'
    before, end, after = page.rpartition(b"</body>")
    addition = added.encode(errors="replace")
    return before + addition + end + after if end else page + addition
