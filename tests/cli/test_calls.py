import pytest
from click.testing import CliRunner

from trackrecord.cli.check import check
from trackrecord.cli.convert import convert
from trackrecord.corpus.calls.reading import read_call

CALL = """# ICE 2031

Topics include:

- Glaciers: flow, melting
- Snow: drifts, crust

## Reviewing

Authors must review.
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cfp.md").write_text(CALL)
    return tmp_path


def checked(folder, title, track="", count=60):
    rows = "".join(f"{title} {number},2031,ICE,{track}\n" for number in range(count))
    (folder / "papers.csv").write_text(f"title,year,venue,track\n{rows}")
    return CliRunner().invoke(check, ["papers.csv", "--tracks", "cfp.md"], catch_exceptions=False)


def test_check_shows_sub_tracks_and_what_was_passed_over(folder):
    result = checked(folder, "Snow drifts on glaciers", "Snow")
    shown = " / ".join(line.strip() for line in result.stdout.splitlines())
    assert "Snow (2 sub-tracks) / drifts / crust / Passed over: / Reviewing" in shown
    assert "call" not in result.stderr


def test_check_warns_of_a_call_on_another_subject_given_enough_papers(folder):
    assert "hardly matches the papers" in checked(folder, "Baking rye bread").stderr
    assert "hardly" not in checked(folder, "Baking rye bread", count=9).stderr


def test_check_warns_once_of_declared_tracks_that_the_call_lacks(folder):
    assert checked(folder, "Snow drifts", "Hail").stderr.count("papers declare “Hail” (60)") == 1


def test_a_doubtful_call_stops_convert_until_a_heading_or_the_papers_choose(folder):
    (folder / "cfp.md").write_text("## Topics\n- Rain\n- Fog\n## Themes\n- Snow\n- Glaciers\n")
    (folder / "papers.csv").write_text("title,year,venue\nSnow on glaciers,2031,ICE\n")
    command = ["--tracks", "cfp.md", "-o", "call.md"]
    stopped = CliRunner().invoke(convert, command)
    assert stopped.exit_code == 1
    assert not (folder / "call.md").exists()
    for more, first in ((["--set", "tracks.heading=Topics"], "Rain"), (["papers.csv"], "Snow")):
        assert CliRunner().invoke(convert, [*command, *more]).exit_code == 0
        assert read_call(folder / "call.md")[0].name == first


def test_convert_writes_the_call_as_understood(folder):
    result = CliRunner().invoke(convert, ["--tracks", "cfp.md", "-o", "call.md"])
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Passed over: Reviewing" in result.stderr
    assert "## Snow\n\n- drifts\n- crust\n" in (folder / "call.md").read_text()
    assert read_call(folder / "call.md") == read_call(folder / "cfp.md")


def test_convert_does_not_overwrite_the_call(folder):
    result = CliRunner().invoke(convert, ["--tracks", "cfp.md", "-o", str(folder / "cfp.md")])
    assert result.exit_code == 1
    assert (folder / "cfp.md").read_text() == CALL


@pytest.mark.parametrize("given", [[], ["--tracks", "."]])
def test_markdown_needs_one_call(given):
    result = CliRunner().invoke(convert, [*given, "-o", "call.md"])
    assert result.exit_code == 2
    assert "--tracks" in result.stderr
