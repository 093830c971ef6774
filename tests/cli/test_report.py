import json
import re
import shutil
import signal
import zipfile
from urllib.request import ProxyHandler, build_opener

import pandas as pd
import pytest

from tests.support.processes import (
    PATIENCE_SECONDS,
    command,
    contents,
    finish,
    invoke,
    needs_posix,
    started,
)

pytestmark = pytest.mark.usefixtures("small_site")  # so that its steps are cached


@pytest.fixture(autouse=True)
def in_the_project(content, monkeypatch):
    monkeypatch.chdir(content.parent)


def test_help_imports_nothing_heavy():
    prelude = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    modules = set(finish(command("build", "--help", prelude=prelude)).stdout.split())
    assert "trackrecord.cli.report" in modules
    assert not modules & {"numpy", "pandas", "pydantic", "jinja2", "urllib.request"}


def test_build_defaults_to_content_and_site_and_says_what_it_wrote(tmp_path):
    result = invoke("build", "--timings", "timings.json")
    count = len(contents(tmp_path / "site")) - 1  # less the marker
    assert re.fullmatch(rf"Built site/index.html: {count} files, [\d.]+ MB, in .*\n", result.stdout)
    assert "Broken link" not in result.stderr
    timings = json.loads((tmp_path / "timings.json").read_text())
    assert list(timings["phases"]) == ["read", "analyse", "render", "publish"]
    assert {stage["steps"] - stage["cached"] for stage in timings["stages"]} == {0}


def test_a_bare_file_builds_with_no_configuration(content, tmp_path):
    papers = pd.read_csv(content / "papers" / "aloft.csv").query("year == 2025")
    papers[["title", "abstract"]].to_csv("papers.csv", index=False)
    options = ["--default-venue", "Here", "--default-year", 2001, "--seed", 5]
    result = invoke("build", "papers.csv", *options, "--tracks", content / "tracks" / "call.md")
    assert result.exit_code == 0
    assert "Broken link" not in result.stderr
    assert set(pd.read_csv("site/data/topics.csv")["year"]) == {2001}
    assert json.loads((tmp_path / "site/data/report.json").read_text())["settings"]["seed"] == 5
    assert "Kites and Wind Power" in set(pd.read_csv("site/data/topic_tracks.csv")["track"])
    assert "Post and Telegraph" in set(pd.read_csv("site/data/paper_tracks.csv")["track"])


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["missing.csv"], 1, "missing.csv"),
        (["--venue", "nowhere"], 1, "no usable paper"),
        (["--set", "topics.cont=3"], 1, "cont"),
        (["--set", "topics.count=1"], 1, "topics.count"),
        (["--tracks", "empty.md"], 1, "empty.md"),
        (["-o", "content/site"], 1, "within the source"),
        (["-o", "."], 1, "holds content"),
        (["--cache", "content/cache"], 1, "within the source"),
        (["--years", "2025-2024"], 2, "backwards"),
        (["--years", "recent"], 2, "such as 2017-2024"),
        (["--jobs", "0"], 2, "--jobs"),
        (["--cache", "c", "--no-cache"], 2, "not both"),
    ],
)
def test_a_refusal_is_one_message_and_changes_nothing(
    small_site, tmp_path, arguments, status, message
):
    shutil.copytree(small_site, "site")
    (tmp_path / "empty.md").touch()
    before = contents(tmp_path)
    result = invoke("build", *arguments)
    assert result.exit_code == status
    assert result.stderr.count("Error:") == 1
    assert message in result.stderr.partition("Error:")[2]
    assert contents(tmp_path) == before


def test_a_fault_in_labels_names_the_file(content):
    (content / "labels.toml").write_text("colours = 3")
    result = invoke("build")
    assert result.exit_code == 1
    assert "labels.toml" in result.stderr


def test_editions_hold_papers_up_to_their_year_and_are_published_unchanged(content, tmp_path):
    frozen = invoke("archive", "--year", 2024)
    assert "A small report, 2024 edition." in frozen.stdout
    assert "Broken link" not in frozen.stderr
    with zipfile.ZipFile(content / "editions" / "2024.zip") as archive:
        archive.extractall("unpacked")
    assert set(pd.read_csv("unpacked/site/data/papers.csv")["year"]) == {2024}

    for later in (["archive"], ["build"]):
        result = invoke(*later)
        assert (result.exit_code, "Broken link" in result.stderr) == (0, False)
    assert contents(tmp_path / "site/editions/2024") == contents(tmp_path / "unpacked/site")
    index = (tmp_path / "site/editions/index.html").read_text()
    assert "2024/index.html" in index
    assert "2025/index.html" in index


def test_a_damaged_edition_is_replaced_only_by_force_and_then_says_that_it_was_revised(content):
    invoke("archive")
    path = content / "editions" / "2025.zip"
    with zipfile.ZipFile(path) as edition:
        papers = edition.read("site/data/papers.csv")
    path.write_bytes(path.read_bytes()[:-100])
    for arguments, message in ((["build"], "2025.zip is damaged"), (["archive"], "add --force")):
        result = invoke(*arguments)
        assert (result.exit_code, message in result.stderr) == (1, True)
    assert invoke("archive", "--force").exit_code == 0
    with zipfile.ZipFile(path) as edition:
        assert edition.read("site/data/papers.csv") == papers
        assert b"It was revised" in edition.read("site/index.html")  # nothing proves it the same


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--year", 2030], "no papers of 2030"), (["content/papers"], "has no report.toml")],
)
def test_what_cannot_be_frozen_is_refused(content, arguments, message):
    result = invoke("archive", *arguments)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert not (content / "editions").exists()


@needs_posix
def test_serve_rebuilds_on_change_and_survives_a_mistake(content, tmp_path):
    def front_page():
        with build_opener(ProxyHandler({})).open(address) as reply:
            return reply.read().decode()

    def save(text):
        (tmp_path / "saving").write_text(text)
        (tmp_path / "saving").replace(content / "report.toml")

    settings = (content / "report.toml").read_text()
    with started(command("serve", "--port", 0, "--quiet")) as server:
        address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        save("title = ")
        assert any(line.startswith("Still serving") for line in server.stderr)
        assert "A small report" in front_page()
        save(settings.replace("A small", "An edited"))
        assert server.stdout.readline() == "Rebuilt.\n"
        assert "An edited report" in front_page()
        server.send_signal(signal.SIGINT)
        assert server.wait(PATIENCE_SECONDS) == 0
    assert not (tmp_path / "site").exists()
