import codecs
import gzip

import pytest

from tests.support.reading import papers, reasons, survey, titles
from trackrecord.errors import InputError

CLEAN = (
    "title,authors,year,venue,abstract\n"
    "Café – menus,Ana Díaz,2019,XY,We read “menus”.\n"
    "Tides,Bo Li,2020,XY,We watch tides.\n"
)
SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "stray spaces": CLEAN.replace(",", " , "),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
    "banner": "About the data: exported 2024, by title\n\n" + CLEAN,
    "letter case": CLEAN.replace("title,authors,year", "TITLE,Author(s),Publication_Year"),
    "a cell too many": CLEAN.replace(".\n", ".,extra\n"),
    "an unused column": CLEAN.replace("abstract\n", "abstract,Renamed\n").replace(".\n", ".,x\n"),
    "utf-8 mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_gives_the_same_papers_however_it_was_saved(way):
    assert papers(SAVED[way]) == papers(CLEAN)
    assert titles(papers(CLEAN)) == ["Café – menus", "Tides"]


@pytest.mark.parametrize(
    "year",
    [
        "2019.0",
        "2019-07-28",
        "28/07/2019",
        "July 2019",
        "28.07.2019",
        '"2,019"',
        "43674",
        "20190728",
    ],
)
def test_years_in_any_spelling(year):
    assert papers(f"title,year\nTides,{year}\n")[0].year == 2019


@pytest.mark.parametrize("year", ["28/07/19", "20199", "19"])
def test_an_unreadable_year_is_never_guessed(year):
    found = survey({"p.csv": f"title,year\nTides,{year}\n"}, default_year=2024)
    assert reasons(found) == [(2, "no year")]
    assert year in found.skipped[0].detail


LAYOUTS = {
    "Scopus": "Authors,Title,Year,Source title,Abstract,DOI,Cited by",
    "IEEE": "Authors,Document Title,Publication Year,Publication Title,Abstract,DOI,Article Citation Count",  # noqa: E501
    "Lens": "Author/s,Title,Publication Year,Source Title,Abstract,DOI,Citing Works Count",
    "Dimensions": "Authors,Title,PubYear,Source title/Anthology title,Abstract,DOI,Times cited",
    "Zotero": "Author,Title,Publication Year,Publication Title,Abstract Note,DOI,citations",
    "Web of Science": "AU,TI,PY,SO,AB,DI,TC",
}


@pytest.mark.parametrize("vendor", LAYOUTS)
def test_vendors_columns(vendor):
    (paper,) = papers(f"{LAYOUTS[vendor]}\nBo Li,Tides,2020,XY,We watch.,10.1000/AB,7\n")
    assert (paper.authors, paper.year, paper.venue) == (("Bo Li",), 2020, "XY")
    assert (paper.abstract, paper.doi, paper.citations) == ("We watch.", "10.1000/ab", 7)


def test_a_vendors_other_export_names_the_columns_found_and_needed():
    with pytest.raises(InputError, match=r"found: Author, h-index\. Needed: title and year"):
        papers("Author,h-index\nBo Li,12\n", name="scopus.csv")


def test_an_unclosed_quote_costs_only_its_own_row():
    found = survey({"p.csv": 'title,year\n"Open,2019\nTides,2020\n"Wind, rain",2021\n'})
    assert titles(found) == ["Tides", "Wind, rain"]
    assert reasons(found) == [(2, "a quote is opened and not closed")]


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_title_may_open_with_a_quotation(separator):
    text = 'title,year\n"Why?" Explaining tides,2020\nWind,2021\n'.replace(",", separator)
    assert titles(papers(text)) == ['"Why?" Explaining tides', "Wind"]


def test_lines_count_from_the_top_of_the_file():
    text = 'Banner\ntitle,year,abstract\nTides,2020,"two\nlines"\n\n,2020,x\ntitle,year,abstract\n'
    assert reasons(survey({"p.csv": text})) == [(6, "no title"), (7, "the header again")]


def test_what_loads_with_doubt_is_warned_of():
    found = survey({"p.csv": "title,year,venue,citations\nTides,2020,XY,about 3,extra\n"})
    assert "first on line 2, are longer than the header" in found.warnings[0]
    assert "'about 3' on line 2" in found.warnings[1]


def test_an_abstract_that_quotes_another_format_stays_a_cell():
    text = 'title,year,abstract\nTides,2020,"Cite:\n@misc{x,\nTY  - JOUR"\n'
    assert titles(papers(text)) == ["Tides"]


def test_headings_as_a_form_words_them():
    header = "Title of your paper,Abstract (max. 250 words),Author name(s),Year of publication"
    (paper,) = papers(f"Submission date,{header}\n2019-11-01,Tides,We watch.,Bo Li,2020\n")
    assert (paper.title, paper.abstract) == ("Tides", "We watch.")
    assert (paper.authors, paper.year) == (("Bo Li",), 2020)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Author 1,Author 1 Email,Author 2,Author 3", "Ana Diaz,ana@example.org,Bo Li,"),
        ("1: Last Name,1: First Name,2: Last Name,2: First Name", "Diaz,Ana,Li,Bo"),
    ],
)
def test_a_column_for_each_author(header, cells):
    (paper,) = papers(f"title,year,{header}\nTides,2020,{cells}\n")
    assert paper.authors == ("Ana Diaz", "Bo Li")


def test_the_subject_area_stands_in_for_a_track_that_all_papers_share():
    text = "title,year,Track Name,Primary Subject Area\nTides,2020,XY,Sea\nWind,2020,XY,Air\n"
    assert [paper.track for paper in papers(text)] == ["Sea", "Air"]


def test_a_cell_of_several_lines_may_hold_quotes_that_were_not_doubled():
    text = 'title,abstract,year\nTides,"One\nis "high" now\nand low",2020\nWind,,2021\n'
    assert [paper.abstract for paper in papers(text)] == ['One is "high" now and low', ""]


def test_the_limit_on_a_cell_holds_when_it_has_line_breaks():
    with pytest.raises(InputError, match="line 2: a cell is longer than the limit"):
        papers('title,year,notes\nTides,2020,"' + "A line of a review\n" * 270_000 + '"\n')


@pytest.mark.parametrize("missing", ["NA", "#N/A", "NaN", "NULL", " "])
def test_a_missing_value_gives_way_to_the_next_column(missing):
    rows = "".join(f"?,{title},?,?,Sea Letters,?,2020,?,We watch.\n" for title in ("Tides", "Wind"))
    header = "id,title,subtitle,conference,journal,year,date,abstract,summary\n"
    tides, _ = papers(header + rows.replace("?", missing))
    assert (tides.title, tides.venue, tides.year) == ("Tides", "Sea Letters", 2020)
    assert (tides.abstract, tides.id[:5]) == ("We watch.", "2020-")


@pytest.mark.parametrize(
    "keywords",
    [
        ("salt", "2,4,6-trinitrotoluene", "N,N'-dimethylurea"),
        ("10,000 steps", "tides (neap, spring)", "wind"),
        ("COVID-19", "5G", "Web 2.0", "3-D printing"),
    ],
)
@pytest.mark.parametrize("comma", [",", ", "])
def test_a_comma_within_a_keyword(keywords, comma):
    (paper,) = papers(f'title,year,keywords\nTides,2020,"{comma.join(keywords)}"\n')
    assert paper.keywords == keywords


def test_a_column_of_subtitles_and_one_of_co_authors():
    header = "title,subtitle,year,Presenting author,Co-author(s)\n"
    (paper,) = papers(f'{header}Tides,a survey,2020,"Li, Bo","Ana Diaz, Cho Wong"\n')
    assert (paper.title, paper.authors) == ("Tides: a survey", ("Bo Li", "Ana Diaz", "Cho Wong"))


@pytest.mark.parametrize(
    ("listed", "refused", "left"),
    [("Neap", "", ["Wind"]), ("", "Neap", ["Wind"]), ("Neap", "Spring", ["Tides: Neap", "Wind"])],
)
def test_a_refusal_holds_where_one_file_leaves_out_the_subtitle(listed, refused, left):
    files = {
        "a.csv": f"title,subtitle,year\nTides,{listed},2020\nWind,,2020\n",
        "b.csv": f"title,subtitle,year,decision\nTides,{refused},2020,withdrawn\n",
    }
    assert titles(survey(files)) == left
