"""Real exports and corpora, read in place where they are at hand."""

import csv

import pytest

from tests.support.reading import CORPORA, SHARED, papers
from trackrecord.content import open_content
from trackrecord.corpus.calls.reading import read_call
from trackrecord.corpus.cleaning.markup import clean_abstract
from trackrecord.corpus.entries import PaperEntry
from trackrecord.corpus.export import as_csv, as_json_lines
from trackrecord.corpus.formats.detect import read_file
from trackrecord.corpus.layouts import layout_of
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.sources import Source
from trackrecord.corpus.survey import survey_papers

EXPORTS = SHARED / "exports"
if not (EXPORTS.is_dir() and CORPORA.is_dir()):
    pytest.skip("the real exports and corpora in ../shared are absent", allow_module_level=True)
LINES = (EXPORTS / "expected.tsv").read_text("utf-8").splitlines()
EXPECTED = list(csv.DictReader(LINES, delimiter="\t", quoting=csv.QUOTE_NONE))


def read(path, **selection):
    return survey_papers(open_content([path]), Selection(**selection))


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda row: row["file"])
def test_an_export_gives_its_records_abstracts_and_first_paper(expected):
    path = EXPORTS / expected["file"]
    found = read(path, default_year=None if expected["first_year"] else 2000)
    assert len(found.papers) + len(found.skipped) == int(expected["records"])

    # The expected count takes in the abstracts of records that are skipped.
    (sheet,) = read_file(path, {})
    layout = layout_of(Source(path, named=True), sheet, [sheet])
    abstracts = [
        clean_abstract(PaperEntry(layout, each).text("abstract")) for each in sheet.records
    ]
    assert sum(map(bool, abstracts)) == int(expected["with_abstract"])
    kept = sum(bool(paper.abstract) for paper in found.papers)
    assert 0 <= int(expected["with_abstract"]) - kept <= len(found.skipped)

    first = next(paper for paper in found.papers if paper.title == expected["first_title"])
    assert first.year == int(expected["first_year"] or 2000)
    assert len(first.authors) == int(expected["first_n_authors"])


def test_all_the_exports_together_read_back_unchanged():
    found = read(EXPORTS, default_year=2000).papers
    assert len(found) > 2000
    for writer in (as_csv, as_json_lines):
        assert set(papers(b"".join(writer(found)))) == set(found), writer


def test_the_flagship_selection():
    found = read(CORPORA / "acl-anthology", venues=("acl", "emnlp"), years=(2017, 2024))
    assert len(found.papers) + len(found.skipped) == 13_188
    assert sorted(each.reason for each in found.skipped) == ["a repeat"] + ["retracted"] * 4
    assert {paper.venue for paper in found.papers} == {"ACL", "EMNLP"}


@pytest.mark.parametrize(
    ("name", "tracks"),
    [("acl-2023-tracks.md", 26), ("interspeech-2014/tracks.txt", 12), ("ijcai/tracks-2023.md", 15)],
)
def test_real_calls(name, tracks):
    call = read_call(CORPORA / name)
    assert len(call) == tracks
    assert all(len(track.sub_tracks) > 2 for track in call)
