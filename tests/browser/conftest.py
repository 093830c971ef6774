"""Headless Chromium, and sites for it to open from disk and from a loopback server."""

import os
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.support import reports
from trackrecord.render.editions.info import EditionInfo

NO_NETWORKING = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def chromium():
    # The headless shell is the same engine without the window, and opens a page in half the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=NO_NETWORKING)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens a page, if a path is given.

    The test fails on any console error, and on a request outside `home`.
    """
    contexts, faults = [], []

    def open_page(home, path="index.html", **options):
        def keep_home(route):
            faults.append(f"request to {route.request.url}")
            route.abort()

        contexts.append(chromium.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.route(re.compile(f"^(?!{re.escape(home)})"), keep_home)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        if path:
            page.goto(home + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def publish(tmp_path_factory):
    """Writes a report's site to disk, and gives its file:// address."""

    def write(report, **options):
        folder = tmp_path_factory.mktemp("site")
        for path, content in reports.site_of(report, **options).files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        return f"{folder.as_uri()}/"

    return write


@pytest.fixture(scope="session")
def known(publish):
    """The site of a report whose every number is known."""
    return publish(reports.make_report(), editions=[EditionInfo(2022, "The chair (2022).", {})])


@pytest.fixture(scope="session")
def hostile(publish):
    return publish(reports.hostile_report())


@pytest.fixture(scope="module", params=["file", "sub-path"])
def starter(request, starter_site):
    """The server outlives each test's page, which may still be loading when the test ends."""
    if request.param == "file":
        yield f"{starter_site.as_uri()}/"
        return

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    class Roomy(ThreadingHTTPServer):
        request_queue_size = 64  # a browser opens more connections at once than the default five

    with Roomy(("127.0.0.1", 0), partial(Quiet, directory=starter_site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{starter_site.name}/"
        server.shutdown()
