"""Papers that come from the cache."""

import pytest

from tests.support.reading import workbook, write
from trackrecord import reading
from trackrecord.content import open_content
from trackrecord.corpus.load import load
from trackrecord.corpus.selection import Selection
from trackrecord.work.pool import Pool

PAPERS = """title,year,venue,authors,decision,abstract
Kites,2023,GLIDE,Ana Diaz <ana@example.org>,accept,We fly kites.
Balloons,2024,GLIDE,Cho Wong,accept,
Secret gliders,2024,GLIDE,Bo Lind,reject,We failed.
Secret sails,2024,GLIDE,Bo Lind,withdrawn,We failed.
Secret wings,2024,GLIDE,Bo Lind,under review,We failed.
"""


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "papers", {"all.csv": PAPERS, "README.md": "# Our papers\n"})


@pytest.fixture
def read(folder, tmp_path, monkeypatch):
    """Checks a cached reading against a plain one, and says whether the files were read."""
    surveys, survey = [], reading.survey_papers
    monkeypatch.setattr(
        reading, "survey_papers", lambda *given: surveys.append(1) or survey(*given)
    )

    def read(*overrides, **choices):
        surveys.clear()
        content, selection = open_content([folder], overrides), Selection(**choices)
        with Pool(jobs=1, cache=tmp_path / "cache") as pool:
            assert reading.read(content, selection, pool) == load(content, selection)
        return bool(surveys)

    return read


def stored(tmp_path):
    return b"".join(path.read_bytes() for path in tmp_path.glob("cache/steps/*/*"))


def test_papers_are_read_again_only_after_a_change_that_bears_on_them(read, folder):
    assert read()
    assert not read()
    assert not read("title=Another", "topics.count=5", "publish.review=false")
    assert read(years=(2024, 2024))
    assert read("columns.abstract=")
    assert read("publish.submission_counts=true")
    write(folder, {"all.csv": PAPERS.replace("Kites", "Bites")})
    assert read()
    write(folder, {"more.csv": "title,year,venue\nMirrors,2024,GLIDE\n"})
    assert read()


def test_the_cache_holds_nothing_that_may_not_be_published(read, folder, tmp_path):
    write(folder, {"reviews.csv": "title,reviewer,summary\nKites,Bo Lind,Secret doubts\n"})
    read()
    assert b"Ana Diaz" in stored(tmp_path)
    private = (b"Secret", b"Lind", b"failed", b"example.org")
    assert [word for word in private if word in stored(tmp_path)] == []


def test_a_later_file_withholds_a_paper_that_was_cached(read, folder, tmp_path):
    read()
    before = set(tmp_path.glob("cache/steps/*/*"))
    write(folder, {"later.csv": "title,decision\nKites,withdrawn\n"})
    assert read()
    [entry] = set(tmp_path.glob("cache/steps/*/*")) - before
    assert b"Balloons" in entry.read_bytes() and b"Kites" not in entry.read_bytes()


@pytest.mark.parametrize(
    "text",
    [
        "Bo Lind,bo@example.org\nAl Roy,al@example.org\n",
        "title,year,venue,citations\nMirrors,2024,GLIDE,bo@example.org\n",
    ],
)
def test_a_warning_that_quotes_a_file_is_not_kept(read, folder, tmp_path, text):
    write(folder, {"other.csv": text})
    assert read() and read()
    assert b"example.org" not in stored(tmp_path)


def test_a_file_saved_during_reading_is_not_kept_under_its_old_bytes(read, folder, monkeypatch):
    survey = reading.survey_papers

    def after_an_edit(*given):
        write(folder, {"all.csv": PAPERS.replace("Kites", "Bites")})
        return survey(*given)

    with monkeypatch.context() as patch:
        patch.setattr(reading, "survey_papers", after_an_edit)
        read()
    write(folder, {"all.csv": PAPERS})
    assert read()


def test_a_warning_that_quotes_a_workbook_is_not_kept(read, folder, tmp_path):
    write(folder, {"other.xlsx": workbook({"Members": [["Bo Lind", "bo@example.org"]]})})
    read()
    assert b"example.org" not in stored(tmp_path)
