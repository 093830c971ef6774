"""Past a limit the refusal is clear, in a process with little memory and little processor time."""

import gzip
import io
import subprocess
import sys

import openpyxl
import pytest

from trackrecord.textfile import MAX_FILE_BYTES, MIB

resource = pytest.importorskip("resource", reason="caps on memory and time need Unix")


def far_cell():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "title"
    book.save(file)
    return file.getvalue()


def aliases():
    levels = "".join(f"  k{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(30))
    return f"- title: &a0 ha\n{levels}"


PAST_A_LIMIT = {
    "unpacked size": (
        lambda: gzip.compress(bytes(16 * MIB)) * 200,
        "unpacks to more than the limit",
    ),
    "field": (
        lambda: f"title,year,abstract\nA,2020,{'x' * 300_000}\n",
        "line 2: the abstract field",
    ),
    "cell": (lambda: f"title,year,notes\nA,2020,{'x' * 6_000_000}\n", "line 2: a cell is longer"),
    "json nesting": (lambda: "[" * 200_000, "nested more than the limit"),
    "record nesting": (lambda: '{"title": ' * 150 + "1" + "}" * 150, "nested more than the limit"),
    "yaml nesting": (lambda: "- title: " + "[" * 5000, "nested more than the limit"),
    "xml nesting": (
        lambda: (
            "<collection><volume><paper><title>"
            + "<i>" * 5000
            + "</i>" * 5000
            + "</title></paper></volume></collection>"
        ),
        "nested more than the limit",
    ),
    "yaml aliases": (aliases, "aliases repeat more than the limit"),
    "xml entities": (
        lambda: '<!DOCTYPE c [<!ENTITY a "ha">]><collection>&a;</collection>',
        "never expanded",
    ),
    "workbook": (far_cell, "MiB of memory"),
}


def check(path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (700 * MIB, 700 * MIB))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    command = [sys.executable, "-c", "from trackrecord.cli import main; main()", "check", str(path)]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)
    assert "Traceback" not in done.stderr
    return done


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_past_a_limit(tmp_path, limit):
    make, message = PAST_A_LIMIT[limit]
    content = make()
    (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
    done = check(tmp_path / "file")
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr


def test_a_file_too_large_is_not_read(tmp_path):
    with (tmp_path / "file").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert "is more than the limit of 1,024 MiB" in check(tmp_path / "file").stderr


def test_long_runs_of_syntax_within_the_limits_are_read(tmp_path):
    runs = ["<i ", "$a ", "\\frac{", "(", "a@", "&amp;", "{", "A.", ", ", " ", "© ", "aB "]
    rows = [
        ",".join([f'"T{index} {run * (30_000 // len(run))}"'] * 6) + ",2020\n"
        for index, run in enumerate(runs)
    ]
    header = "title,abstract,authors,venue,keywords,full_text,year\n"
    (tmp_path / "file").write_text(header + "".join(rows), "utf-8")
    assert f"Read {len(runs)} papers" in check(tmp_path / "file").stdout
