import re

import pytest
from playwright.sync_api import expect

from tests.support.reports import HOSTILE, configured, hostile_report, make_report


def test_searching_the_starter_leads_to_a_paper(visit, starter):
    page = visit(starter)
    page.get_by_role("link", name="Search", exact=True).click()
    page.get_by_role("searchbox").fill("kite")
    for kind in ("tracks", "subjects", "topics"):
        expect(page.locator(f"#found-{kind} a").first).to_be_visible()
    expect(page.locator("#by-year figcaption")).to_contain_text("title or abstract")
    page.locator("#found-papers .about a").first.click()
    expect(page.locator("li:target .title")).to_contain_text(re.compile("kite", re.IGNORECASE))


def test_a_phrase_is_shown_as_a_share_of_each_year(visit, known):
    page = visit(known, "search.html?q=Pigeon-Post")
    expect(page.locator("#by-year figcaption")).to_contain_text("title or abstract")
    page.locator("#by-year summary").click()
    shares = page.locator("#by-year tbody td:last-child")
    expect(shares).to_have_text(["33.3%", "33.3%", "0.0%"] * 2)
    page.locator("#by-year").get_by_role("link", name="SOAR 2022").click()
    expect(page.get_by_role("status")).to_have_text("4 papers")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("zephyr", "80 papers"),
        ("author a balloon", "6 papers"),
        ("trials: box", "8 papers"),
        ('"kite box"', "No paper found"),
        ("kit", "No paper found"),
        ("(.*[", "No paper found"),
    ],
)
def test_queries_are_plain_text(visit, known, typed, found):
    page = visit(known, "search.html")
    page.get_by_role("searchbox").fill(typed)
    expect(page.get_by_role("status")).to_have_text(found)


def test_an_author_leads_to_their_papers(visit, known):
    page = visit(known, "search.html?q=author b")
    page.locator("#found-authors").get_by_role("link", name="Author B").click()
    expect(page.get_by_role("status")).to_contain_text("Papers by Author B: 20")


def test_abstracts_that_are_kept_back_are_not_searched(visit, publish):
    page = visit(
        publish(configured(make_report(), publish={"abstracts": False})), "search.html?q=zephyr"
    )
    expect(page.get_by_role("status")).to_have_text("No paper found")
    expect(page.get_by_role("checkbox")).to_be_hidden()


def test_hostile_text_is_found_read_and_never_run(visit, publish):
    home = publish(hostile_report())
    page = visit(home, "search.html")
    for text in HOSTILE:
        page.get_by_role("searchbox").fill(text)
        expect(page.locator("#found-papers .title").first).to_have_text(text)
        expect(page.get_by_role("status")).to_have_text(re.compile(r"papers$"))
        page.locator("#found-papers [data-abstract]").first.click()
        expect(page.locator(".abstract")).to_have_text(text)
    assert page.evaluate("window.harmed") is None
    for path in (
        *("index.html", "tracks/carriers.html", "subjects/kites.html", "venues/index.html"),
        *("topics/venue7-2023-kites.html", "proceedings/venue7-2023.html?topic=<img src=x>"),
    ):
        page.goto(home + path)
        assert page.evaluate("[window.harmed, document.images.length]") == [None, 0], path
