"""The year's report as one document: its outline, its PDF and its Word file."""

import io
import re
import zipfile
from dataclasses import replace
from html import escape

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from tests.support.documents import pages_of
from tests.support.reports import HOSTILE, bare_report, make_report
from trackrecord.analysis.top_papers.records import TopPaper
from trackrecord.errors import InputError
from trackrecord.render.brief import year_in_brief
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.document.blocks import Reader
from trackrecord.render.document.records import Listing, Paragraph, Run
from trackrecord.render.document.typesetting import typeset
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.site import OpenSite, plan_site
from trackrecord.statistics.comparability import DataChange

SECTIONS = [
    *("Foreword", "2025 in brief", "Findings", "What the field works on now", "The tracks"),
    *("The venues compared", "How the topics evolved", "Top papers"),
    *("Recommendations for the call", "Method, and how to cite"),
]


def files_of(report, **options):
    return OpenSite(plan_site(report, **options)).files


def specified(report, **options):
    """The documents that a worker would be given, if any."""
    found = {}
    OpenSite(plan_site(report, **options), found.__setitem__).start_drawings()
    return found.get("report.pdf")


def words_of(file):
    return "".join(docx.Document(io.BytesIO(file)).element.xpath("//w:t/text()"))


def test_the_starters_pdf_is_tagged_and_has_every_section_and_finding(starter_site, starter_report):
    data = (starter_site / "report.pdf").read_bytes()
    pdf, pages = PdfReader(io.BytesIO(data)), pages_of(data)
    assert 6 <= len(pages) <= 12
    assert [each.title for each in pdf.outline if not isinstance(each, list)] == SECTIONS
    assert pdf.root_object["/MarkInfo"]["/Marked"].value and "/StructTreeRoot" in pdf.root_object
    assert b"<pdfuaid:part>1<" in pdf.root_object["/Metadata"].get_data()
    assert "/CreationDate" not in pdf.metadata
    text = "".join(pages).replace(" ", "")
    assert all(each.sentence.replace(" ", "") in text for each in starter_report.findings)
    assert all("This report is fiction" in page for page in pages) and "□" not in text


def test_the_starters_word_file_has_styles_tables_and_described_pictures(
    starter_site, starter_report
):
    word = docx.Document(starter_site / "report.docx")
    assert [each.text for each in word.paragraphs if each.style.name == "Heading 1"] == SECTIONS
    assert {each.sentence for each in starter_report.findings} <= {p.text for p in word.paragraphs}
    (tracks,) = (each for each in word.tables if each.cell(0, 0).text == "Track")
    in_call = {each.name for each in starter_report.tracks if each.current}
    assert {cell.text for cell in tracks.column_cells(0)[1:]} == in_call
    descriptions = word.element.xpath("//wp:docPr/@descr")
    assert len(word.inline_shapes) == len(descriptions) > 20 and all(descriptions)
    assert "This report is fiction" in word.sections[0].header.paragraphs[0].text
    used = set(word.element.xpath("//w:pStyle/@w:val | //w:tblStyle/@w:val"))
    assert used <= {each.style_id for each in word.styles}


def test_both_have_the_same_bytes_each_time():
    first, second = files_of(bare_report()), files_of(bare_report())
    assert all(first[path] == second[path] for path in ("report.pdf", "report.docx"))
    with zipfile.ZipFile(io.BytesIO(first["report.docx"])) as parts:
        assert {each.date_time[0] for each in parts.infolist()} == {1980}
        assert b"dcterms:created" not in parts.read("docProps/core.xml")


def test_parts_with_no_data_are_left_out(starter_report):
    def sections(report):
        blocks = specified(report).document.blocks
        return re.findall(r"Heading\(level=1, text='(.*?)'", repr(blocks))

    assert sections(bare_report())[1:] == ["Method, and how to cite"]
    without = replace(starter_report, reviews=(), top_papers=())
    assert sections(without) == [*SECTIONS[1:-3], SECTIONS[-1]]


def test_any_title_stays_text(report):
    titles = (*HOSTILE, '#panic("x") *a* $b$ @c <d> \\', "Kites 🪁 👩‍🔬 \ue000\x00\ufeff Ζωή змей")
    odd = [replace(paper, title=t) for paper, t in zip(report.corpus.papers, titles, strict=False)]
    plan = plan_site(
        replace(report, top_papers=tuple(TopPaper("award", p.id, 2023, 1, "Best") for p in odd))
    )
    plan.catalogue.papers.update({paper.id: paper for paper in odd})
    files = OpenSite(plan).files
    pdf, word = " ".join(pages_of(files["report.pdf"])), words_of(files["report.docx"])
    assert all(title in word for title in titles[:-1]) and "Kites 🪁" in word
    assert all(title in pdf for title in titles[:-1] if title.isascii())
    assert "□□□□□□" in pdf and "Ζωή змей" in pdf and "has them" in pdf
    assert b"<pdfuaid:part>1<" in files["report.pdf"]


def test_a_private_report_says_so_on_every_page_and_an_edition_is_cited(report):
    private = replace(report, settings=report.settings.in_private())
    pages = pages_of(files_of(private)["report.pdf"])
    assert pages[1:] and all("private" in page.casefold() for page in pages)
    assert specified(private) is None  # nothing for a worker or the cache
    frozen = specified(report, frozen=EditionInfo(2023, "Cite me so.", {"revised": True}))
    assert "Cite me so." in repr(frozen.document.blocks)
    assert "The 2023 edition, revised" in repr(frozen.document.blocks[0])


def test_the_foreword_keeps_its_structure_charts_and_pictures(report, folder_with):
    foreword = (
        "# Welcome\n\n#### Deep\n\nWe had {{ number: papers }} *papers*. <!-- secret -->\n\n"
        "1. One\n2. [Two](https://example.org/two)\n\n| A | B |\n|---|--:|\n| x | 1 |\n\n"
        "{{ chart: subject-kites }}\n\n![The hall](hall.png) ![Far](https://example.org/a.png)"
    )
    folder = folder_with({"pages/foreword.md": foreword, "pages/hall.png": b"damaged"})
    files = files_of(report, folder=folder)
    word = docx.Document(io.BytesIO(files["report.docx"]))
    styles = {each.text: each.style.name for each in word.paragraphs}
    assert [styles[each] for each in ("Welcome", "Deep", "Two")] == [
        "Heading 1",
        "Heading 2",
        "List Number",
    ]
    assert [cell.text for cell in word.tables[0].column_cells(1)] == ["B", "1"]
    chart, hall = word.element.xpath("//wp:docPr/@descr")[:2]
    assert chart.startswith("Kites") and hall == "The hall"
    for text in (" ".join(pages_of(files["report.pdf"])), words_of(files["report.docx"])):
        assert f"We had {len(report.corpus.papers)} papers." in text and "secret" not in text
        assert "[Far: see the website.]" in text


def test_a_theme_can_replace_the_template_and_its_mistake_is_located(folder_with):
    def pdf(template):
        folder = folder_with({"theme/templates/report.typ": template})
        return typeset(specified(bare_report(), folder=folder))

    letter = pdf('#import "default/report.typ": report\n#report(paper: "us-letter")')
    assert PdfReader(io.BytesIO(letter)).pages[0].mediabox.width == 612
    assert pages_of(pdf('#json("report.json").title')) == [Catalogue(bare_report()).title]
    with pytest.raises(InputError, match=r"report\.typ, line 2: unknown variable: nothing"):
        pdf("Fine\n#nothing")


def test_links_lead_into_the_site_only_if_it_has_an_address():
    def links(base_url):
        markup = '<a href="a.html">a</a><a href="javascript:x">b</a><a href="http://c.org">c</a>'
        return [run.link for run in Reader({}, base_url).read(markup)[0].runs if run.link]

    assert links("") == ["http://c.org"]
    assert links("https://r.org/2023/") == ["https://r.org/2023/a.html", "http://c.org"]


def test_white_space_is_as_a_browser_shows_it():
    markup = "<p> a\n <b> b </b> <br> c </p><ul><li>d<ul><li>e</li></ul></li></ul><p> </p>"
    paragraph, listing = Reader({}, "").read(markup)
    assert paragraph == Paragraph("body", (Run("a "), Run("b ", bold=True), Run("\nc")))
    assert listing == Listing(False, ((Run("d\ne"),),))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(categories=("L", "N", "P", "S")), min_size=1))
def test_escaped_text_comes_back_whole(text):
    assert Reader({}, "").read(f"<p>{escape(text)}</p>") == (Paragraph("body", (Run(text),)),)


def test_growth_compares_only_whole_proceedings_of_the_same_venues():
    def growth(report):
        catalogue = Catalogue(report)
        for (venue, year), each in catalogue.proceedings.items():
            papers = {2021: 80, 2022: 125, 2023: 100}[year] if venue == "GLIDE" else 500
            catalogue.proceedings[venue, year] = replace(each, papers=papers)
        return {each.name: (each.value, each.note) for each in year_in_brief(catalogue)}

    joined = make_report({"GLIDE": (2021, 2022, 2023), "SOAR": (2023,)})
    assert growth(joined)["Papers"] == ("600", "100 at GLIDE and 500 at SOAR")
    assert growth(joined)["Growth"] == ("−20%", "from 125 papers in 2022 at GLIDE")
    thin = replace(joined, data_changes=(DataChange("GLIDE", 2022, "thin-year", "Thin."),))
    assert growth(thin)["Growth"] == ("+25%", "from 80 papers in 2021 at GLIDE")


def test_an_author_at_both_venues_counts_once(starter_report):
    brief = {each.name: each.value for each in year_in_brief(Catalogue(starter_report))}
    names = {name for p in starter_report.corpus.papers if p.year == 2025 for name in p.authors}
    assert int(brief["Authors"]) == len(names)
