"""`trackrecord fetch`, against a server on loopback that answers from a script."""

import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from click.testing import CliRunner

import trackrecord
from trackrecord.cli import main
from trackrecord.content import open_content
from trackrecord.corpus.load import load
from trackrecord.corpus.selection import Selection

KEY = "s3cret-key"
STALL, CUT = "stall", "cut"


def collection(name):
    year = name[:4] if name[0] == "2" else f"20{name[1:3]}"
    venue = "emnlp" if "emnlp" in name or name[0] == "D" else "acl"
    volumes = "".join(
        f'<volume id="{number}"><meta><year>{year}</year><venue>{each}</venue></meta>'
        f'<paper id="1"><title>Tides</title><abstract>We watch.</abstract></paper></volume>'
        for number, each in ((1, venue), (2, "ws"))
    )
    return f'<collection id="{name.removesuffix(".xml")}">{volumes}</collection>'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        self.server.seen.append((address.path, dict(parse_qsl(address.query)), self.headers))
        script = self.server.script
        if self.server.files:
            reply = self.server.files.get(address.path[1:], (404, {}, ""))
        else:
            reply = script.pop(0) if script else collection(address.path[1:])
        if reply == STALL:
            self.server.finished.wait(5)
            return
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data) + (reply == CUT), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def do_CONNECT(self):
        """As a proxy, it refuses every tunnel."""
        self.server.seen.append((self.path, {}, self.headers))
        self.send_error(self.server.script.pop(0)[0])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.script, server.seen, server.waits, server.files = [], [], [], {}
        server.finished, server.folder = threading.Event(), tmp_path
        monkeypatch.setattr("time.sleep", server.waits.append)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("OPENALEX_API_KEY", KEY)
        monkeypatch.setenv("S2_API_KEY", KEY)
        (tmp_path / "report.toml").write_text("")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.finished.set()
        server.shutdown()


def fetch(server, arguments=""):
    base = f"http://127.0.0.1:{server.server_port}"
    names = ("acl_anthology", "openalex", "semantic_scholar")
    here = [f"--set=services.{name}={base}" for name in names]
    result = CliRunner().invoke(main, ["fetch", str(server.folder), *here, *arguments.split()])
    assert KEY not in result.output
    assert isinstance(result.exception, SystemExit | None)
    return result


def corpus(server):
    return load(open_content([server.folder]), Selection()).corpus


def saved(server):
    return sorted(path.name for path in server.folder.glob("papers/*/*"))


ACL = "--service acl-anthology --venue acl --years 2020"
OPENALEX = "--service openalex --venue XY --id S12 --years 2020"
SCHOLAR = "--service semantic-scholar --venue XY --years 2020"


def test_the_example_fetches_what_it_declares_and_loads(server):
    example = Path(trackrecord.__file__).parent / "examples" / "acl-emnlp"
    shutil.copytree(example, server.folder, dirs_exist_ok=True)
    assert fetch(server).exit_code == 0
    assert {"P17.xml", "D19.xml", "2024.emnlp.xml"} < set(saved(server))
    found = corpus(server)
    assert (found.venues, len(found.proceedings)) == (("ACL", "EMNLP"), 16)
    assert [len(call.tracks) for call in found.calls] == [22, 22]

    assert fetch(server).output.count("already there") == len(server.seen) == 16
    fetch(server, "--venue emnlp --years 2024 --force")
    assert [path for path, _, _ in server.seen[16:]] == ["/2024.emnlp.xml"]


def test_a_year_without_the_venue_is_warned_of(server):
    server.script = [(404, {}, "")]
    result = fetch(server, f"{ACL}-2021")
    assert (result.exit_code, saved(server)) == (0, ["2021.acl.xml"])
    assert "no papers for acl 2020" in result.output


def test_openalex_is_paged_by_cursor(server):
    server.script = [
        {"meta": {"next_cursor": cursor}, "results": [{"title": title, "authorships": []}]}
        for title, cursor in (("A", "c+2="), ("B", None))
    ]
    assert fetch(server, OPENALEX).exit_code == 0
    first, second = (query for _, query, _ in server.seen)
    assert first["filter"] == "primary_location.source.id:S12,publication_year:2020"
    assert (first["cursor"], second["cursor"], second["api_key"]) == ("*", "c+2=", KEY)
    assert [(each.name, len(each.papers)) for each in corpus(server).proceedings] == [
        ("XY 2020", 2)
    ]


def test_openalex_front_matter_is_known_by_its_type(server):
    works = [{"title": "Tides", "type": "article"}, {"title": "Welcome", "type": "paratext"}]
    server.script = [{"results": [work | {"authorships": []} for work in works]}]
    assert fetch(server, OPENALEX).exit_code == 0
    fields = server.seen[0][1]["select"].split(",")
    assert "type" in fields and "is_paratext" not in fields
    assert [paper.title for paper in corpus(server).papers] == ["Tides"]


def test_semantic_scholar_is_paged_by_token(server):
    server.script = [
        {"token": token, "data": [{"title": title, "year": None, "venue": "Long Name"}]}
        for title, token in (("A", "next"), ("B", None))
    ]
    assert fetch(server, SCHOLAR).exit_code == 0
    path, query, headers = server.seen[1]
    assert (path, query["token"], headers["x-api-key"]) == (
        "/graph/v1/paper/search/bulk",
        "next",
        KEY,
    )
    assert [(each.name, len(each.papers)) for each in corpus(server).proceedings] == [
        ("XY 2020", 2)
    ]


def test_a_key_does_not_follow_a_redirection_to_another_host(server):
    elsewhere = f"http://localhost:{server.server_port}/elsewhere"
    server.script = [(302, {"Location": elsewhere}, ""), {"data": [{"title": "A"}]}]
    assert fetch(server, SCHOLAR).exit_code == 0
    assert [headers["x-api-key"] for _, _, headers in server.seen] == [KEY, None]


def test_retries_honour_retry_after_and_otherwise_back_off(server):
    server.script = [
        (429, {"Retry-After": "7"}, ""),
        (503, {"Retry-After": "Sat, 01 Jan 2000 00:00:00 GMT"}, ""),
        (500, {}, ""),
        CUT,
        STALL,
    ]
    assert fetch(server, f"{ACL} --set services.timeout=1").exit_code == 0
    assert server.waits == [7, 2, 4, 8, 16]


@pytest.fixture
def set_proxy(server, monkeypatch):
    def set_to(address):
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.delenv("NO_PROXY", raising=False)
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, address)

    return set_to


@pytest.mark.parametrize(
    ("proxy", "scheme", "statuses", "message"),
    [
        ("socks5://ana:{key}@{host}", "https", [], "proxy socks5://{host} is not supported"),
        ("http://ana:{key}@{host}x", "https", [], "Set https_proxy to an HTTP proxy"),
        ("http://ana:{key}@{host}", "http", [407], "proxy {host} asks for a valid name"),
        ("http://ana:{key}@{host}", "https", [407], "proxy {host} asks for a valid name"),
        ("{host}", "https", [403] * 6, "through the proxy {host}, after 6 tries"),
    ],
)
def test_a_proxy_that_fails_is_named_without_its_password(
    server, set_proxy, proxy, scheme, statuses, message
):
    host = f"127.0.0.1:{server.server_port}"
    set_proxy(proxy.format(key=KEY, host=host))
    server.script = [(status, {}, "") for status in statuses]
    result = fetch(server, f"{ACL} --set services.acl_anthology={scheme}://{host}")
    assert (result.exit_code, len(server.seen)) == (1, len(statuses))
    assert message.format(host=host) in result.output


def test_the_systems_proxy_is_used_with_its_password(server, set_proxy):
    set_proxy(f"http://ana:a%40b@127.0.0.1:{server.server_port}")
    assert fetch(server, ACL).exit_code == 0
    assert server.seen[0][2]["Proxy-Authorization"] == "Basic YW5hOmFAYg=="


def test_a_redirection_is_no_retry(server):
    server.script = [(302, {"Location": "/2020.acl.xml"}, "")]
    assert fetch(server, f"{ACL} --set services.retries=0").exit_code == 0


PAGE = {"meta": {"next_cursor": "same"}, "results": [{"title": "A"}]}


@pytest.mark.parametrize(
    ("arguments", "script", "message"),
    [
        (OPENALEX, [PAGE, *[(500, {}, KEY)] * 6], "status 500, after 6 tries"),
        (OPENALEX, [(401, {}, KEY)], "OPENALEX_API_KEY"),
        (OPENALEX, [(403, {}, KEY)], "status 403. Put a valid key"),
        (f"{SCHOLAR} --id Kites,Sails", [], "because of the comma"),
        (OPENALEX, [PAGE, PAGE], "same page again"),
        (OPENALEX, [(429, {"Retry-After": "86400"}, "")], "wait of 86,400 seconds"),
        (SCHOLAR, ["<html>Are you a robot?</html>"], "did not answer with a list of papers"),
        (SCHOLAR, [{"total": 0}], "Nothing was found for XY"),
        (ACL, ["<html>Log in</html>"], "did not answer with a list of papers"),
        ("--service openalex --venue XY --years 2020", [], "give it as --id"),
        (ACL, [CUT] * 6, "broke off its reply, after 6 tries"),
        (f"{ACL} --set services.acl_anthology=nowhere", [], "not a usable address"),
        ("", [], "nothing to fetch"),
    ],
)
def test_a_failure_is_explained_and_leaves_no_file(server, arguments, script, message):
    server.script = list(script)
    result = fetch(server, arguments)
    assert (result.exit_code, saved(server), len(server.seen)) == (1, [], len(script))
    assert message in result.output


def test_a_failed_refresh_keeps_the_old_file(server):
    fetch(server, ACL)
    server.script = [CUT]
    assert fetch(server, f"{ACL} --force --set services.retries=0").exit_code == 1
    assert corpus(server).papers


def holding(*venues):
    meta = "".join(f"<venue>{venue}</venue>" for venue in venues)
    paper = '<paper id="1"><title>Tides</title></paper>'
    return f'<collection id="x"><volume id="1"><meta>{meta}</meta>{paper}</volume></collection>'


MIRROR = {
    "W19.xml": holding("gulls", "ws"),
    "R19.xml": holding("ranlp"),
    "D19.xml": holding("emnlp", "ijcnlp"),
    "W18.xml": holding("ws"),
    "2018.iwslt.xml": holding("iwslt"),
    "2024.coling.xml": '<collection id="2024.coling"><event id="coling-2024"/></collection>',
    "2024.lrec.xml": holding("lrec", "coling"),
    "2023.gulls.xml": '<collection id="2023.gulls"><event id="gulls-2023"/></collection>',
    "2024.gulls.xml": holding("gulls"),
}


@pytest.mark.parametrize(
    ("venue", "years", "name"),
    [
        ("RANLP", "2019", "R19.xml"),
        ("ijcnlp", "2019", "D19.xml"),
        ("iwslt", "2018", "2018.iwslt.xml"),
        ("gulls", "2019", "W19.xml"),
        ("coling", "2024", "2024.lrec.xml"),
        ("gulls", "2023-2024", "2024.gulls.xml"),
    ],
)
def test_a_file_is_taken_only_if_it_names_the_venue(server, venue, years, name):
    server.files = MIRROR
    options = f"--service acl-anthology --venue {venue} --years"
    assert (fetch(server, f"{options} {years}").exit_code, saved(server)) == (0, [name])
    server.seen.clear()
    assert "already there" in fetch(server, f"{options} {years[-4:]}").output
    assert not server.seen


def test_saved_workshops_do_not_stand_in_for_the_conference(server):
    server.files = MIRROR | {"W19.xml": holding("gulls", "ranlp")}
    fetch(server, "--service acl-anthology --venue gulls --venue ranlp --years 2019")
    assert saved(server) == ["R19.xml", "W19.xml"]


def test_a_misspelt_venue_gets_no_workshops(server):
    server.files = MIRROR
    result = fetch(server, "--service acl-anthology --venue gluls --years 2018-2019")
    assert (result.exit_code, saved(server)) == (1, [])
    assert "Nothing was found for gluls" in result.output


def test_the_list_of_venues_settles_names(server):
    server.files = MIRROR | {"json/venues.json": {"gulls": {"acronym": "Sea-Birds"}}}
    result = fetch(server, "--service acl-anthology --venue guls --years 2019")
    assert (result.exit_code, len(server.seen)) == (1, 1)
    assert "Is it gulls?" in result.output
    fetch(server, "--service acl-anthology --venue Sea-Birds --years 2024")
    assert saved(server) == ["2024.gulls.xml"]
