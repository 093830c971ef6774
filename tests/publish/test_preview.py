import json
import re
from http.client import HTTPConnection

import pytest

from trackrecord.errors import InputError
from trackrecord.publish.preview import HOST, Preview, Shown
from trackrecord.render.files import Files

FILES = {
    "index.html": b"<body>Front</body>",
    "404.html": b"<body>Lost</body>",
    "tracks/index.html": b"<body>Tracks</body>",
    "data/a b.csv": b"id",
}


@pytest.fixture
def complaints():
    return []


@pytest.fixture
def preview(complaints):
    with Preview(0, complaints.append) as server, server.answering():
        server.show(Shown(FILES, ""))
        yield server


def get(preview, path):
    connection = HTTPConnection(HOST, preview.server_port)
    connection.request("GET", path)
    with connection.getresponse() as reply:
        return reply.status, reply.headers, reply.read()


@pytest.mark.parametrize(
    ("path", "status", "kind", "start"),
    [
        ("/", 200, "text/html", b"<body>Front"),
        ("/tracks/?q=1", 200, "text/html", b"<body>Tracks"),
        ("/data/a%20b.csv", 200, "text/csv", b"id"),
        ("/gone.png", 404, "text/html", b"<body>Lost"),
        ("/../pyproject.toml", 404, "text/html", b"<body>Lost"),
    ],
)
def test_it_serves_the_site_and_nothing_else(preview, path, status, kind, start):
    got, headers, body = get(preview, path)
    assert (got, headers.get_content_type(), body[: len(start)]) == (status, kind, start)


def test_a_folder_gets_its_slash_so_that_relative_links_hold(preview):
    status, headers, _ = get(preview, "/tracks")
    assert (status, headers["Location"]) == (302, "/tracks/")


@pytest.mark.parametrize("base", ["", "https://example.org/a+b/"])
def test_the_page_for_a_lost_reader_links_into_the_preview_from_any_depth(preview, base):
    links = [f"{base}index.html", "#top", "/search.html", "https://example.org/", "data:,"]
    page = "".join(f'<a href="{link}">' for link in links).encode()
    preview.show(Shown({**FILES, "404.html": page}, base))
    served = get(preview, "/very/deep/down.html")[2].decode()
    assert re.findall('href="(.*?)"', served) == ["/index.html", *links[1:]]


def test_an_open_page_is_told_of_progress_and_that_it_is_out_of_date(preview):
    page = get(preview, "/")[2].decode()
    connection = HTTPConnection(HOST, preview.server_port, timeout=60)
    connection.request("GET", "/.preview/events")
    with connection.getresponse() as reply:
        events = (json.loads(line[5:]) for line in reply if line.startswith(b"data:"))
        assert next(events)["version"] in page
        preview.tell("Analysing")
        assert next(events)["progress"] == "Analysing"
        preview.show(Shown(FILES, ""))
        assert next(events)["version"] not in page


def test_only_the_page_asked_for_is_made_and_a_faulty_one_withdraws_its_site(preview, complaints):
    def faulty():
        raise InputError("<line 3>")

    preview.show(Shown({**FILES, "index.html": b"<body>Second</body>"}, ""))
    preview.show(Shown(Files({"index.html": lambda: "Third", "tracks/index.html": faulty}, ()), ""))
    assert get(preview, "/")[2].startswith(b"Third<script") and complaints == []
    for path, start in (("/tracks/", b"<body>Tracks"), ("/", b"<body>Second")):
        body = get(preview, path)[2]
        assert body.startswith(start) and b"Error: &lt;line 3&gt;" in body
    assert complaints == ["Error: <line 3>\nStill serving the last good build."]
    preview.show(Shown(FILES, ""))
    assert b"Error" not in get(preview, "/")[2]
