"""Editions, and what hosts look for."""

import io
import json
from dataclasses import replace
from xml.etree import ElementTree

from PIL import Image

from tests.support.markup import Document, broken_links, links_of, pages_of, text_of
from tests.support.reports import bare_report, configured, site_of
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.editions.changes import changes_since
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.editions.successors import Successors

BASE = "https://example.org/trends"


def test_a_frozen_edition_says_so_on_every_page_and_leads_to_the_latest():
    report = configured(bare_report(), site={"base_url": BASE})
    site = site_of(report, frozen=EditionInfo(2023, "The chair (2023).", {}))
    for page in pages_of(site).values():
        assert "frozen 2023 edition" in page.text and "Cite as: The chair (2023)." in page.text
    assert {link.lstrip("./") for _, link in broken_links(site)} == {"index.html"}
    assert "../../../index.html" in links_of(site, "venues/index.html")
    canonical = Document(site.files["methods.html"]).values("href", "link")
    assert f"{BASE}/editions/2023/methods.html" in canonical
    assert not {"404.html", "sitemap.xml", "editions/index.html"} & set(site.files)


def test_a_report_is_not_compared_with_its_own_edition(report, site):
    summary = json.loads(site.files["data/report.json"])
    own, last = (EditionInfo(year, "", summary, site.files) for year in (2023, 2022))
    assert "Since the" not in text_of(site_of(report, editions=[own]), "index.html")
    assert "Since the 2022" in text_of(site_of(report, editions=[last, own]), "index.html")


def test_a_hidden_subject_is_not_named_as_lost(report, site):
    edition = EditionInfo(2022, "", json.loads(site.files["data/report.json"]))
    without = replace(report, subjects=report.subjects[1:])
    assert changes_since(Successors(edition, Catalogue(without))).lost_subjects == ["kites"]
    hidden = replace(without, hidden_subjects=("kites",))
    assert changes_since(Successors(edition, Catalogue(hidden))).lost_subjects == []


def test_a_finding_has_turned_only_if_its_share_went_clearly_back(report):
    def held(concept, direction):
        row = {"headline": "It moved", "concept": concept, "year": 2022, "direction": direction}
        edition = EditionInfo(2022, "", {"findings": [row]})
        return changes_since(Successors(edition, Catalogue(report))).findings[0].held

    assert held("kites", "up") and held("pigeon-post", "down") and held("balloons", "down")
    assert not held("pigeon-post", "up") and not held("kites", "down")


def test_an_edition_without_shapes_is_compared_by_its_verdicts(report, site):
    then = json.loads(site.files["data/report.json"])
    for row in then["tracks"]:
        row.pop("shape", None)
    then["tracks"][0]["verdict"] = "fading"
    (turn,) = changes_since(Successors(EditionInfo(2022, "", then), Catalogue(report))).turns
    assert (turn.label, turn.was, turn.now) == ("Tethered Flight", "fading", "rising")


def test_the_latest_lists_the_editions_and_what_changed_since_the_last(report, site):
    then = json.loads(site.files["data/report.json"])
    then["proceedings"] = [row for row in then["proceedings"] if row["year"] < 2023]
    then["proceedings"][0]["papers"] = 11
    then["subjects"][0]["shape"] = then["tracks"][0]["shape"] = "steady"
    then["subjects"][1] |= {"id": "gliders", "label": "gliders"}
    then["tracks"][2]["current"] = True
    editions = [EditionInfo(2021, "First.", {}), EditionInfo(2022, "Second.", then)]
    latest = site_of(report, editions=editions)
    for path in ("index.html", "editions/index.html"):
        text = text_of(latest, path).split("Since the 2022 edition")[1]
        assert "GLIDE 2023 (16 papers), SOAR 2023 (16 papers)" in text
        assert "GLIDE 2021 (12 papers, was 11)" in text
        assert "Now rising Tethered Flight (a track, was steady)" in text and "; Kites" not in text
        assert "newly told apart Balloons" in text and "longer told apart Gliders" in text
        assert "Tracks gone Carriers" in text
    links = [link for link in links_of(latest, "editions/index.html") if "/202" in link]
    assert links == ["../editions/2022/index.html", "../editions/2021/index.html"]


def test_a_base_address_brings_a_sitemap_canonical_links_and_previews():
    site = site_of(configured(bare_report(), site={"base_url": BASE}))
    listed = {
        each.text for url in ElementTree.fromstring(site.files["sitemap.xml"]) for each in url
    }
    assert listed == {f"{BASE}/{path}" for path in pages_of(site) if path != "404.html"}
    page = Document(site.files["venues/index.html"])
    assert ("link", {"rel": "canonical", "href": f"{BASE}/venues/index.html"}) in page.elements
    assert f"{BASE}/static/preview.png" in page.values("content")
    assert Image.open(io.BytesIO(site.files["static/preview.png"])).size == (1200, 630)
    assert links_of(site, "404.html")[0] == f"{BASE}/index.html"


def test_without_a_base_address_there_are_none_of_those():
    site = site_of(bare_report())
    assert "sitemap.xml" not in site.files and b"canonical" not in site.files["index.html"]
