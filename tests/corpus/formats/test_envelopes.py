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


TALKS = [
    {"title": "Tides", "year": 2020, "track": "Sea", "persons": [{"public_name": "Ana Diaz"}]},
    {"title": "Wind", "year": 2020, "track": "Air", "speakers": [{"name": "Bo Li"}]},
]


@pytest.mark.parametrize(
    "document",
    [
        {"v": 1, "plan": {"title": "XY", "days": [{"n": 1, "rooms": {"Aula": TALKS}}]}},
        [{"title": "Monday", "blocks": [{"title": "Noon", "agenda": [each]} for each in TALKS]}],
        {"a": {"b": [{"c": {"d": [[{"e": {"f": {"g": {"h": TALKS}}}}]]}}]}},
    ],
)
def test_talks_however_deep_they_lie(document):
    found = [(each.title, each.authors, each.track) for each in papers(json.dumps(document))]
    assert found == [("Tides", ("Ana Diaz",), "Sea"), ("Wind", ("Bo Li",), "Air")]


@pytest.mark.parametrize(
    "more",
    [
        {"reviews": [{"title": "Weak", "abstract": "No.", "author": "R2"}]},
        {"authors": "Ana Diaz", "sessions": [{"title": "Posters"}]},
        {"abstract": "We watch.", "tracks": [{"title": "Sea"}]},
        {"authors": "Ana Diaz", "presentations": [{"title": "Posters"}]},
        {"abstract": "We watch.", "talks": TALKS[:1]},
        {"status": "accepted", "drafts": TALKS[1:]},
    ],
)
def test_what_a_paper_holds_is_no_paper(more):
    assert titles(papers(json.dumps([TIDES | more]))) == ["Tides"]


@pytest.mark.parametrize(
    ("title", "subtitle", "whole"),
    [
        (["Tides"], ["a survey"], "Tides: a survey"),
        ("Why tides?", "A survey", "Why tides? A survey"),
        (["Tides: A Survey"], ["a survey"], "Tides: A Survey"),
        (["Tides"], [], "Tides"),
    ],
)
def test_a_subtitle_is_part_of_the_title(title, subtitle, whole):
    record = {"title": title, "subtitle": subtitle, "year": 2020}
    assert titles(papers(json.dumps([record]))) == [whole]


@pytest.mark.parametrize(
    "text",
    [
        "- Paper Title: Tides\n  Year: 2020\n- Paper Title: Wind\n  Year: 2020\n",
        "- year: 2020\n  'submission-title': Tides\n- year: 2020\n  'submission-title': Wind\n",
        "2020:\n  accepted:\n  - title: Tides\n    author: A\n  - title: Wind\n",
        "year: 2020\nPapers:\n- Titel: Tides\nposters:\n- Titel: Wind\n",
        "x:\n  2020:\n    days:\n      - talks:\n          - title: Tides\n          - title: Wind",
    ],
)
def test_yaml_is_read_as_json_is(text):
    assert [(each.title, each.year) for each in papers(text)] == [("Tides", 2020), ("Wind", 2020)]


def test_yaml_with_a_title_key_that_the_owner_names():
    assert titles(papers("- name: Tides\n  year: 2020\n", "columns.title=name")) == ["Tides"]


def test_a_menu_in_yaml_is_passed_over():
    files = {"a.yml": "menu:\n  - title: Home\n", "b.json": json.dumps([TIDES])}
    assert titles(survey(files, default_year=2020)) == ["Tides"]


@pytest.mark.parametrize("key", ["talks", "Papers", "contributions"])
@pytest.mark.parametrize("more", [{}, {"speakers": ["Eve Stone"]}, {"abstract": "A symposium."}])
@pytest.mark.parametrize("own", [{}, {"status": "accepted"}])
@pytest.mark.parametrize("status", ["cancelled", "rejected"])
def test_a_session_is_no_paper_and_its_refusal_holds_its_talks_back(key, more, own, status):
    sessions = [
        {"title": "Morning", "status": "accepted", key: [TALKS[0] | own], **more},
        {"title": "Noon", "status": status, key: [TALKS[1] | own], **more},
    ]
    assert titles(papers(json.dumps({"sessions": sessions}))) == ["Tides"]


def test_an_accepted_session_accepts_no_talk_that_awaits_its_own_decision():
    talks = [TIDES | {"decision": "accept"}, WIND, WIND | {"title": "Rain", "decision": "reject"}]
    session = {"title": "Morning", "status": "accepted", "talks": talks}
    assert titles(papers(json.dumps([session]))) == ["Tides"]


def test_an_indico_event():
    li = {"first_name": "Bo", "last_name": "Li", "affiliation": "Sea University"}
    diaz = {"first_name": "Ana", "last_name": "Diaz", "affiliation": "Air University"}
    talks = [
        {"title": "Tides", "speakers": [diaz], "primaryauthors": [li], "coauthors": [diaz]},
        {"title": "Wind", "speakers": [diaz], "startDate": {"date": "2021-01-01"}},
    ]
    event = {"_type": "Conference", "title": "Sea Days 2020", "startDate": {"date": "2020-12-31"}}
    tides, wind = papers(json.dumps({"results": [event | {"contributions": talks}]}))
    assert (tides.venue, tides.year, tides.authors) == ("Sea Days", 2020, ("Bo Li", "Ana Diaz"))
    assert tides.affiliations == ("Sea University", "Air University")
    assert (wind.year, wind.authors) == (2021, ("Ana Diaz",))


def test_fields_under_keys_that_repeat_their_name():
    places = {"authorAffiliation": [{"affiliation": "Sea University, Norway"}]}
    author = {"firstName": "Bo", "lastName": "Li", "authorAffiliationDetailsList": places}
    record = TIDES | {
        "authorString": "Li B.",
        "authorList": {"author": [author, {"collectiveName": "Salt Group"}]},
        "journalInfo": {"journal": {"title": "Sea Letters"}},
        "keywordList": {"keyword": ["salt", "moon"]},
        "track": {"id": 4, "name": "Coasts"},
    }
    found = survey({"p.json": json.dumps({"hitCount": 9, "resultList": {"result": [record]}})})
    (paper,) = found.papers
    assert (paper.authors, paper.countries) == (("Bo Li", "Salt Group"), ("Norway",))
    assert (paper.venue, paper.keywords, paper.track) == ("Sea Letters", ("salt", "moon"), "Coasts")
    assert "1 of 9 records" in found.warnings[0]


def test_papers_grouped_by_their_decision():
    groups = [{"decision": "accept", "papers": [TIDES]}, {"decision": "reject", "papers": [WIND]}]
    assert titles(papers(json.dumps({"status": "success", "data": groups}))) == ["Tides"]
