"""The owner's Markdown pages."""

import pytest

from tests.support.markup import Document, broken_links, links_of, text_of
from tests.support.reports import bare_report, site_of
from trackrecord.errors import InputError
from trackrecord.render.editions.info import EditionInfo


def test_the_foreword_stands_above_the_findings_and_other_pages_join_the_navigation(
    report, folder_with
):
    folder = folder_with(
        {
            "pages/foreword.md": "# From the chair\n\nA *good* year.",
            "pages/10-thanks.md": "# Thanks & credits\n\nTo all.",
            "pages/2-about.md": "No heading here.",
            "pages/.draft.md": "Not yet.",
        }
    )
    site = site_of(report, folder=folder)
    front = text_of(site, "index.html")
    assert front.index("From the chair") < front.index("A good year.") < front.index("Kites rose")
    assert "About Thanks & credits Search" in text_of(site, "topics/glide-2023-kites.html")
    assert [p for p in site.files if p.startswith("pages/")] == [
        "pages/about.html",
        "pages/thanks.html",
    ]
    assert broken_links(site) == []


def test_charts_and_numbers_are_embedded_by_name_but_not_inside_code(report, folder_with):
    text = (
        "{{ number: papers }} papers, {{number:share-subject-kites}} on kites.\n\n"
        "{{ chart: lineage-glide }}\n\n{{ chart: field }}\n\nWrite `{{ chart: entropy }}`."
    )
    site = site_of(report, folder=folder_with({"pages/a.md": text, "pages/foreword.md": text}))
    for path in ("index.html", "pages/a.html"):
        page = Document(site.files[path])
        assert "80 papers, 50.0% on kites." in page.text
        assert page.values("id", "figure")[:2] == ["chart-lineage-glide", "chart-field"]
        assert "Write {{ chart: entropy }}." in page.text
        assert b"<p><figure" not in site.files[path]
    assert broken_links(site) == [] and site.warnings == ()


def test_an_unknown_name_is_reported_with_the_nearest(report, folder_with):
    site = site_of(report, folder=folder_with({"pages/a.md": "{{ chart: subject-kytes }}"}))
    [warning] = site.warnings
    assert "a.md" in warning and "Did you mean subject-kites" in warning
    assert "This chart is not in this report" in text_of(site, "pages/a.html")


def test_links_and_images_work_from_any_page_and_only_linked_files_are_published(folder_with):
    text = "[a](about.md#team) [b](/methods.html) [c](venues/) ![Us](img/our%20team.png) <a@b.org>"
    files = {"pages/about.md": f"{text}\n\n## Team", "pages/foreword.md": text}
    files |= {"pages/img/our team.png": b"picture", "pages/notes.txt": "private"}
    site = site_of(bare_report(), folder=folder_with(files))
    assert broken_links(site) == []
    assert {"pages/about.html#team", "mailto:a@b.org"} <= set(links_of(site, "index.html"))
    assert site.files["pages/img/our team.png"] == b"picture"
    assert "pages/notes.txt" not in site.files


def test_an_image_from_another_host_is_warned_of(folder_with):
    folder = folder_with({"pages/a.md": "![x](https://example.org/x.png)"})
    assert "another host" in site_of(bare_report(), folder=folder).warnings[0]


@pytest.mark.parametrize(
    "content",
    [
        "# Café\r\n\r\nText".encode("cp1252"),
        "Café\n====\n\nText".encode("utf-16"),
        "---\ntitle: 'Café'\nlayout: page\n---\nText".encode("utf-8-sig"),
    ],
)
def test_a_page_is_read_as_people_save_it(folder_with, content):
    site = site_of(bare_report(), folder=folder_with({"pages/A Page.MD": content}))
    assert "Café Café Text" in text_of(site, "pages/a-page.html")


def test_footnotes_stay_on_their_own_page(folder_with):
    folder = folder_with({"pages/a.md": "One[^1]\n\n[^1]: A footnote.", "pages/b.md": "Two"})
    site = site_of(bare_report(), folder=folder)
    assert "A footnote" in text_of(site, "pages/a.html")
    assert "A footnote" not in text_of(site, "pages/b.html")


def test_two_pages_for_one_address_are_refused(folder_with):
    folder = folder_with({"pages/1-about.md": "x", "pages/about.md": "y"})
    with pytest.raises(InputError, match=r"1-about\.md and .*about\.md would both"):
        site_of(bare_report(), folder=folder)


def test_what_is_left_in_braces_and_two_pages_of_one_title_are_warned_of(folder_with):
    text = (
        "# In {{ number: years }}\n\n{{ numbr: papers }}, {{ papers }} and {{ number: papers }"
        "\n\n<div>{{ chart: field }}</div>\n\n`{{ numbr: x }}` x^{{2}} {{ number: papers }}"
    )
    files = {"pages/a.md": text, "pages/b.md": "# Us", "pages/c.md": "# US"}
    twice, *braces = site_of(bare_report(), folder=folder_with(files)).warnings
    assert "b.md and " in twice and "c.md both have the title" in twice
    advice = ["page's title", 'Did you mean "number"?', "Write {{", "Write {{", "within HTML"]
    assert all(each in warning for each, warning in zip(advice, braces, strict=True))
    assert "a.md: {{ numbr: papers }} is published as you typed it" in braces[1]


def test_links_to_the_editions_lead_out_of_a_frozen_one(folder_with):
    text = "[a](editions/#all) [b](/editions/2022/methods.html) [c](editions?x)"
    folder = folder_with({"pages/foreword.md": text, "pages/a.md": text})
    site = site_of(bare_report(), folder=folder, frozen=EditionInfo(2023, "", {}))
    wanted = {"../index.html#all", "../2022/methods.html", "../index.html?x"}
    assert wanted <= set(links_of(site, "index.html"))
    assert {f"../{each}" for each in wanted} <= set(links_of(site, "pages/a.html"))
