import importlib.util

import pytest

from tests.support.reading import loaded, papers
from trackrecord.errors import InputError

TEXT = "We watch the tides for a year.\nReferences\nLi, B. Wind.\n"


def pdf(text):
    lines = " ".join(f"({line}) Tj T*" for line in text.splitlines())
    stream = f"BT /F 12 Tf 14 TL 50 700 Td {lines} ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"


def test_from_a_column():
    (paper,) = papers(f'title,year,Full Text\nTides,2020,"{TEXT}"\n')
    assert paper.full_text == "We watch the tides for a year."


def test_from_files_named_by_id_or_doi():
    result = loaded(
        {
            "report.toml": "",
            "papers/p.csv": "id,title,year,venue,doi\n"
            "a,A,2020,XY,\nb,B,2020,XY,\nc,C,2020,XY,10.1000/sea\nd,D,2020,XY,\n",
            "full-text/A.txt": TEXT,
            "full-text/b.pdf": pdf(TEXT),
            "full-text/10.1000_sea.txt": TEXT.encode("utf-16"),
            "full-text/d.pdf": "%PDF-1.4 damaged",
            "full-text/stray.txt": TEXT,
        }
    )
    texts = [paper.full_text for paper in result.corpus.papers]
    assert texts == ["We watch the tides for a year."] * 3 + [""]
    assert "stray.txt, are named for no paper" in result.warnings[0]
    assert "d.pdf, hold no text" in result.warnings[1]


def test_a_submission_number_needs_its_year():
    files = {
        "report.toml": '[papers]\nfull_text = "papers/texts"',
        "papers/p.csv": "#,title,year,venue,decision\n1,A,2020,XY,accept\n1,B,2021,XY,accept\n",
        "papers/texts/1.txt": "Whose?",
        "papers/texts/2021/1.txt": "Of B.",
    }
    result = loaded(files)
    assert [paper.full_text for paper in result.corpus.papers] == ["", "Of B."]
    assert "several papers" in result.warnings[0]


def test_pdf_files_ask_for_the_extra(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    files = {"papers/p.csv": "id,title,year\na,A,2020\n", "full-text/a.pdf": pdf(TEXT)}
    with pytest.raises(InputError, match=r"trackrecord\[pdf\]"):
        loaded({"report.toml": "", **files})
