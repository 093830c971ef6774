import json

import pytest

from tests.support.reading import papers, reasons, survey, titles

TIDES, WIND = {"title": "Tides", "year": 2020}, {"title": "Wind", "year": 2021}
SHAPES = {
    "by id": {"a": TIDES, "b": WIND},
    "by id, in an envelope": {"count": 2, "papers": {"a": TIDES, "b": WIND}},
    "by year": {"2020": [{"title": "Tides"}], "2021": [{"title": "Wind"}]},
    "by venue and kind": {"XY": {"orals": [TIDES], "posters": [WIND]}},
    "beside an envelope": {"papers": [TIDES], "demos": [WIND]},
    "under a title": {"title": "XY", "year": 2020, "papers": [{"title": "Tides"}, WIND]},
    "sessions": [{"title": "Morning", "papers": [TIDES]}, {"title": "Noon", "papers": [WIND]}],
    "pages": [{"results": [TIDES]}, {"results": [WIND]}],
    "lists of lists": [[TIDES], [WIND]],
    "columns": {"title": ["Tides", "Wind"], "year": [2020, 2021]},
    "indexed columns": {"title": {"0": "Tides", "1": "Wind"}, "year": {"0": 2020, "1": 2021}},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_paper_wherever_it_stands(shape):
    found = papers(json.dumps(SHAPES[shape]))
    assert [(paper.title, paper.year) for paper in found] == [("Tides", 2020), ("Wind", 2021)]


def test_a_papers_references_are_not_papers():
    record = {"Title": "Tides", "Year": 2020, "references": [WIND]}
    assert titles(papers(json.dumps(record))) == ["Tides"]


def test_papers_by_id_have_their_lines():
    text = '{\n"a": {"title": "Tides", "year": 2020},\n"b": {"year": 2020}\n}'
    assert reasons(survey({"p.json": text})) == [(3, "no title")]
