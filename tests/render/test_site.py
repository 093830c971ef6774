"""The site as a whole: whatever the report lacks or holds, it is complete and safe."""

import hashlib
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import reports
from tests.support.markup import (
    broken_links,
    inflate,
    inflated,
    links_of,
    pages_of,
    rows_of,
    text_of,
)
from tests.support.reports import HOSTILE, configured, make_report, site_of, with_submissions
from trackrecord.analysis.top_papers.records import Reading
from trackrecord.statistics.comparability import DataChange


def without_subjects():
    report = make_report()
    return replace(
        report,
        topics=tuple(replace(topic, subject=None) for topic in report.topics),
        proceedings=tuple(replace(p, entropy=None, top_subjects=()) for p in report.proceedings),
        subject_search=None,
        concepts=tuple(replace(each, subject=None) for each in report.concepts),
        **dict.fromkeys(("subjects", "divergences", "convergences", "venues", "findings"), ()),
    )


def with_empty_tracks():
    report = make_report()
    empty = dict.fromkeys(("sub_tracks", "histories", "footprints", "sizes", "trends"), ())
    tracks = tuple(
        replace(track, top_papers=(), words=(), concepts=(), **empty) for track in report.tracks
    )
    return replace(report, tracks=tracks, placements=(), matches=(), topic_tracks=())


SHAPES = {
    "two venues": make_report,
    "one paper": reports.bare_report,
    "one year": lambda: make_report({"GLIDE": (2023,)}),
    "one year of two": lambda: make_report({"GLIDE": (2023,), "SOAR": (2023,)}),
    "one venue": lambda: make_report({"GLIDE": reports.YEARS}),
    "no shared year": lambda: make_report({"GLIDE": (2019, 2021), "SOAR": (2020, 2022)}),
    "many venues": lambda: make_report({f"V{n}": (2018 + n, 2022, 2023) for n in range(4)}, 1),
    "no call": lambda: replace(
        make_report(), tracks=(), matches=(), placements=(), topic_tracks=(), reading=Reading()
    ),
    "no subjects": without_subjects,
    "empty tracks": with_empty_tracks,
    "hostile": reports.hostile_report,
}


def drawings_of(site):
    """Every SVG that can be downloaded, as a file or as the frame that a link holds."""
    yield from (content for path, content in site.files.items() if path.endswith(".svg"))
    for page in pages_of(site).values():
        yield from (inflate(frame).split(b"\n", 1)[1] for frame in page.values("data-frame"))


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_report_gives_a_whole_site(shape):
    site = site_of(SHAPES[shape]())
    assert broken_links(site) == []
    assert site.warnings == ()
    for path, page in pages_of(site).items():
        assert [tag for tag, _ in page.elements].count("h1") == 1, path
        assert [id_ for id_, n in Counter(page.values("id")).items() if n > 1] == [], path
        assert not {"None", "nan", "nan%"} & set(page.text.replace("None has", "").split()), path
    for drawing in drawings_of(site):
        assert ElementTree.fromstring(drawing).tag == "{http://www.w3.org/2000/svg}svg"


def test_the_addresses_of_the_contract(site):
    assert {
        *("index.html", "search.html", "methods.html", "404.html", ".nojekyll"),
        *("tracks/index.html", "tracks/tethered-flight.html", "topics/glide-2023-kites.html"),
        *("subjects/index.html", "subjects/kites.html", "proceedings/glide-2023.html"),
        *("venues/index.html", "editions/index.html", "data/index.html", "data/report.json"),
    } <= set(site.files)


def test_without_a_call_there_are_no_track_pages():
    assert not [path for path in site_of(SHAPES["no call"]()).files if path.startswith("tracks/")]


def test_every_page_is_linked_to_and_has_breadcrumbs(site):
    pages = pages_of(site)
    linked = {
        os.path.normpath(Path(path).parent / link.split("#")[0].split("?")[0])
        for path, page in pages.items()
        for link in page.values("href", "a")
    }
    assert set(pages) - linked == {"404.html"}
    without = {
        path for path, page in pages.items() if "Breadcrumbs" not in page.values("aria-label")
    }
    assert without == {"404.html", "index.html"}


def test_the_same_bytes_whatever_the_hash_seed():
    script = (
        "import hashlib; from tests.support.reports import *;"
        "files = site_of(make_report({'A': (2022, 2023)})).files;"
        "print(hashlib.sha256(repr(files).encode()).hexdigest())"
    )
    other = os.environ | {"PYTHONHASHSEED": "2"}
    there = subprocess.check_output(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], env=other, text=True
    )
    here = site_of(make_report({"A": (2022, 2023)})).files
    assert there.strip() == hashlib.sha256(repr(here).encode()).hexdigest()


def test_abstracts_are_published_only_with_leave_and_full_text_never(report, site):
    def holding(word, site):
        return {path.split("/")[0] for path, data in site.files.items() if word in inflated(data)}

    assert holding(b"zephyr", site) == {"search"}
    assert holding(b"zephyr", site_of(configured(report, publish={"abstracts": False}))) == set()
    assert holding(b"Unpublishable", site) == set()


def test_hostile_text_stays_text_in_pages_charts_and_tables():
    site = site_of(reports.hostile_report())
    for path, page in pages_of(site).items():
        for tag, attributes in page.elements:
            assert tag != "img" and "onerror" not in attributes, path
            assert tag != "script" or "src" in attributes, path
            assert not attributes.get("href", "").lower().startswith("javascript"), path
    for text in HOSTILE:
        assert text in text_of(site, "proceedings/venue7-2023.html")
    for drawing in drawings_of(site):
        assert not [e for e in ElementTree.fromstring(drawing).iter() if e.tag.endswith("script")]
    assert "=会议 $x$" in "".join(
        ElementTree.fromstring(site.files["charts/entropy.svg"]).itertext()
    )
    for path in site.files:
        if path.endswith(".csv"):
            assert not [c for row in rows_of(site, path) for c in row.values() if c[:1] == "="]
        if path.startswith("search/"):
            assert b"<" not in site.files[path]
    assert f"'{HOSTILE[2]}" in [row["title"] for row in rows_of(site, "data/papers.csv")]
    assert HOSTILE[2] in site.tables["papers"].frame().title.tolist()


def test_submissions_appear_only_when_the_report_has_them(report, site):
    shown = site_of(with_submissions(report))
    for path in ("tracks/index.html", "tracks/tethered-flight.html", "proceedings/glide-2023.html"):
        assert "25.0%" in text_of(shown, path).split("Submitted and accepted")[1]
        assert "Submitted" not in text_of(site, path)
    row = next(r for r in rows_of(shown, "data/submissions.csv") if r["track"] == "Tethered Flight")
    assert (row["submitted"], row["rate"]) == ("40", "0.25")
    assert [path for path in site.files if "submi" in path or "accept" in path] == []
    assert "at least 3 were rejected" in text_of(shown, "submissions.html")
    assert HOSTILE[0] in text_of(shown, "submissions.html")
    assert HOSTILE[0] in text_of(shown, "tracks/index.html")


def test_a_change_in_the_data_is_marked_on_the_charts_that_it_touches(report):
    note = "SOAR 2022 has few papers."
    site = site_of(replace(report, data_changes=(DataChange("SOAR", 2022, "thin-year", note),)))
    for path in ("index.html", "subjects/kites.html", "venues/index.html", "methods.html"):
        assert note in text_of(site, path), path
    assert "† few papers" in site.files["charts/subject-kites.svg"].decode()
    assert note in text_of(site, "topics/soar-2023-kites.html")
    assert note in text_of(site, "lineage/soar.html")
    assert "2022†" in text_of(site, "lineage/soar.html")
    assert note not in text_of(site, "topics/glide-2023-kites.html")


def test_a_record_called_index_does_not_displace_the_index(report):
    tracks = (replace(report.tracks[0], id="index"), *report.tracks[1:])
    site = site_of(replace(report, tracks=tracks, reading=Reading()))
    assert "../tracks/index_.html" in links_of(site, "tracks/index.html")
