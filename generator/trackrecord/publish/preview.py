"""A site served from memory on loopback, whose open pages reload when it is replaced."""

import mimetypes
import os
import threading
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from trackrecord.errors import InputError

HOST = "127.0.0.1"

_WATCH_SECONDS = 0.3
_VERSION_PATH = ".preview/version"
_RELOAD_PATH = ".preview/reload.js"
_RELOAD_SCRIPT = f"""
const shown = new URL(document.currentScript.src).search.slice(1);
setInterval(async () => {{
  const reply = await fetch("/{_VERSION_PATH}").catch(() => null);
  if (reply && (await reply.text()) !== shown) location.reload();
}}, 1000);
""".encode()


class Preview(ThreadingHTTPServer):
    """Holds its port from the start, so that a taken one is known before the build."""

    def __init__(self, port: int) -> None:
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            raise InputError(
                f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
            ) from error
        self.address = f"http://{HOST}:{self.server_port}/"
        self.files: Mapping[str, bytes] = {}

    def show(self, files: Mapping[str, bytes]) -> None:
        version = uuid.uuid4().hex.encode()
        self.files = {**files, _VERSION_PATH: version, _RELOAD_PATH: _RELOAD_SCRIPT}

    @contextmanager
    def answering(self) -> Iterator[None]:
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: Preview

    def do_GET(self) -> None:
        with suppress(ConnectionError):  # the reader has moved on
            self.wfile.write(self._answer())

    def do_HEAD(self) -> None:
        self._answer()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests would bury the build's own messages."""

    def _answer(self) -> bytes:
        """Sends the headers, and returns the body."""
        files = self.server.files
        path = unquote(self.path.partition("?")[0]).lstrip("/")
        if not path or path.endswith("/"):
            path += "index.html"
        status, headers = HTTPStatus.OK, {"Cache-Control": "no-store"}
        if f"{path}/index.html" in files:
            status, headers["Location"] = HTTPStatus.FOUND, f"/{quote(path)}/"
        elif path not in files:
            status, path = HTTPStatus.NOT_FOUND, "404.html"
        body = files.get(path, b"")
        if path.endswith(".html"):
            script = b'<script src="/%s?%s"></script>' % (
                _RELOAD_PATH.encode(),
                files[_VERSION_PATH],
            )
            body = body.replace(b"</body>", script + b"</body>")
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        headers["Content-Type"] = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
        headers["Content-Length"] = str(len(body))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        return body


class Watcher:
    """Notices changes in files and folders, from the moment it is made."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._seen = _snapshot(paths)

    def changed(self) -> bool:
        before, self._seen = self._seen, _snapshot(self._paths)
        return before != self._seen

    def wait_for_change(self) -> None:
        while not self.changed():
            time.sleep(_WATCH_SECONDS)


def _snapshot(paths: Iterable[Path]) -> dict[Path, tuple[int, int]]:
    """The time and size of every file in these files and folders, but for editors' own."""
    files = []
    for path in paths:
        files.append(path)
        for folder, folders, names in os.walk(path, followlinks=True):
            folders[:] = [name for name in folders if not name.startswith(".")]
            files += [Path(folder, n) for n in names if n[0] not in ".#~" and n[-1] != "~"]
    found = {}
    for file in files:
        with suppress(OSError):  # it is being saved
            if file.is_file():
                status = file.stat()
                found[file] = (status.st_mtime_ns, status.st_size)
    return found
