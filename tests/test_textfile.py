import gzip
import re

import pytest

from tests.support.processes import invoke
from trackrecord.errors import InputError
from trackrecord.textfile import MIB, decode, read_bytes, write_whole

TEXT = "title,year\nCafé society – Díaz’s “Øst”,2020\n"
JAPANESE = "title,year\n「凧」と風、潮の満ち引き。,2020\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_the_usual_encodings_need_no_setting(encoding):
    assert decode(TEXT.replace("\n", "\r\n").encode(encoding), "p.csv") == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_a_file(encoding):
    text = "Tides and wind,2020\n" * 20_000 + "Café,2020\n"
    assert decode(text.encode(encoding), "p.csv") == text


def test_another_encoding_is_asked_for_and_then_read(tmp_path):
    path = tmp_path / "p.csv"
    path.write_bytes(JAPANESE.encode("shift_jis"))
    for setting, message in (("", "p.csv is not text.*encoding"), ("klingon", "name an encoding")):
        result = invoke("check", path, "--set", f"papers.encoding={setting}")
        assert (result.exit_code, bool(re.search(message, result.stderr))) == (1, True)
    assert "「凧」" in invoke("convert", path, "-o", "-", "--set", "papers.encoding=sjis").stdout
    (tmp_path / "report.toml").write_text('[[sources]]\npath = "p.csv"\nencoding = "shift_jis"')
    assert "「凧」" in invoke("convert", tmp_path, "-o", "-").stdout


def test_a_picture_among_the_papers_is_passed_over(tmp_path):
    (tmp_path / "p.csv").write_bytes(TEXT.encode())
    (tmp_path / "logo.png").write_bytes(b"\x89PNG" + bytes(range(256)) * 9)
    result = invoke("check", tmp_path)
    assert (result.exit_code, "Passed over" in result.stderr) == (0, True)


def test_gzip_cut_short_is_refused(tmp_path):
    (tmp_path / "p.gz").write_bytes(gzip.compress(b"title" * 100)[:-9])
    with pytest.raises(InputError, match="damaged gzip"):
        read_bytes(tmp_path / "p.gz")


def test_the_limit_holds_for_the_unpacked_size(tmp_path):
    (tmp_path / "p.gz").write_bytes(gzip.compress(bytes(MIB + 1)))
    with pytest.raises(InputError, match="unpacks to more than the limit of 1 MiB"):
        read_bytes(tmp_path / "p.gz", MIB)


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def chunks():
        yield b"new"
        raise KeyboardInterrupt

    (tmp_path / "a").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        write_whole(tmp_path / "a", chunks())
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_writing_removes_what_a_killed_run_left(tmp_path):
    (tmp_path / ".a[1].csv.77.partial").write_bytes(b"half")
    write_whole(tmp_path / "a[1].csv", [b"whole"])
    assert [path.name for path in tmp_path.iterdir()] == ["a[1].csv"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_xml_that_claims_utf_8_is_read_as_it_was_saved(encoding):
    text = f'<?xml version="1.0" encoding="UTF-8"?><title>{TEXT}</title>'
    assert decode(text.encode(encoding), "p.xml") == text
