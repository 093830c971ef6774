import json

import pytest
from click.testing import CliRunner

from tests.support.reading import write
from trackrecord.cli import main

PAPERS = (
    "Paper Title,Year,Venue,Authors,Abstract,Decision,Keywords\n"
    '=Tides,2020,XY,"Li, Bo; Salt and Sea Group;",Ask bo@example.org,accept,"sea, salt;"\n'
    "Secret,2020,XY,Eve Stone,,reject,\n"
    "Wind,2021,XY,,,accept,\n"
)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"p.csv": PAPERS, "call.md": "- Seas: tides; waves\n"}))


def run(arguments):
    return CliRunner().invoke(main, arguments.split(), catch_exceptions=False)


def test_check_shows_counts_columns_skipped_records_calls_and_warnings():
    result = run("check p.csv --tracks call.md")
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert {"XY 2020 1 1", "XY 2021 1 0", "Total 2 1", "Seas (2 sub-tracks)"} < set(lines)
    assert "p.csv, line 3: rejected: Secret" in lines
    assert "title = Paper Title" in result.stdout
    assert "Too few papers" in result.stderr


def test_check_lists_the_skipped_even_when_nothing_is_left(tmp_path):
    write(tmp_path, {"p.csv": "title\nTides\n"})
    result = run("check p.csv")
    assert (result.exit_code, "p.csv, line 2: no year: Tides" in result.stdout) == (1, True)


def test_convert_writes_only_json_lines_to_stdout():
    first, second = map(json.loads, run("convert p.csv -o -").stdout.splitlines())
    assert list(second) == ["id", "title", "abstract", "authors", "year", "venue"]
    assert (first["abstract"], first["authors"]) == ("Ask", ["Bo Li", "Salt and Sea Group"])


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_converts_output_reads_back_unchanged(tmp_path, suffix):
    run(f"convert p.csv -o out/a.{suffix}")
    run(f"convert out/a.{suffix} -o b.{suffix}")
    written = (tmp_path / f"out/a.{suffix}").read_text()
    assert written == (tmp_path / f"b.{suffix}").read_text()
    assert run(f"convert b.{suffix} -o -").stdout == run("convert p.csv -o -").stdout
    assert ",=Tides" not in written


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("convert p.csv -o p.csv", 1, "one of the files to be read"),
        ("convert p.csv -o p.csv/a.csv", 1, "cannot be written"),
        ("convert p.csv -o a.xlsx", 2, ".csv or .jsonl"),
        ("convert gone.csv -o a.csv", 1, "gone.csv does not exist"),
    ],
)
def test_convert_refuses_and_loses_nothing(tmp_path, arguments, status, message):
    result = run(arguments)
    assert (result.exit_code, message in result.stderr) == (status, True)
    assert (tmp_path / "p.csv").read_text() == PAPERS


def test_check_shows_the_rare_reason_first_and_shortens_the_common_one(tmp_path):
    rows = "".join(f"Refused {number},2020,reject\n" for number in range(40))
    write(tmp_path, {"p.csv": f"title,year,decision\n{rows}Tides,2020,accept\nWind,,accept\n"})
    section = run("check p.csv").stdout.partition("Skipped records\n")[2].partition("\n\n")[0]
    assert [line.strip() for line in section.splitlines()] == [
        "no year: 1 record",
        "p.csv, line 43: no year: Wind",
        "rejected: 40 records",
        *(f"p.csv, line {number + 2}: rejected: Refused {number}" for number in range(3)),
        "p.csv: 37 more, which --all lists",
    ]
    assert run("check p.csv --all").stdout.count("Refused") == 40


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_check_names_the_encoding(tmp_path, encoding):
    write(tmp_path, {"p.csv": "title,year\nCafé menus,2020\n".encode(encoding)})
    assert f"p.csv: csv in {encoding}, 1 record" in run("check p.csv").stdout.lower()


@pytest.mark.parametrize("name", ["labels.toml", "review.toml"])
def test_check_validates_the_owners_files(tmp_path, name):
    write(tmp_path, {"own/report.toml": "", "own/papers/p.csv": PAPERS, f"own/{name}": ""})
    assert f"{name} is valid" in run("check own").stdout
    write(tmp_path, {f"own/{name}": "colour = 3\n"})
    result = run("check own")
    assert (result.exit_code, f"{name}: colour" in result.stderr) == (1, True)
