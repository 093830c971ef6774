import json

import pytest

from tests.support.reading import papers, reasons, survey, titles
from trackrecord.errors import InputError

REPLIES = {
    "plain": [
        {
            "title": "Tides",
            "year": 2020.0,
            "venue": "XY",
            "abstract": "We watch.",
            "authors": "Bo Li",
        }
    ],
    "CSL": [
        {
            "title": "Tides",
            "accessed": {"date-parts": [[2026]]},
            "issued": {"date-parts": [["2020", 3]]},
            "container-title": "XY",
            "abstract": "We watch.",
            "author": [{"family": "Li", "given": "Bo"}],
        }
    ],
    "Crossref": {
        "message": {
            "items": [
                {
                    "title": ["Tides"],
                    "accepted": {"date-parts": [[2019, 1, 1]]},
                    "issued": {"date-parts": [[2020]]},
                    "container-title": ["XY"],
                    "abstract": "<jats:title>Abstract</jats:title><jats:p>We watch.</jats:p>",
                    "author": [{"given": "Bo", "family": "Li", "affiliation": [{"name": "U"}]}],
                }
            ]
        }
    },
    "OpenAlex": {
        "meta": {"count": 1},
        "results": [
            {
                "title": "Tides",
                "publication_year": 2020,
                "primary_location": {"source": {"display_name": "XY"}},
                "abstract_inverted_index": {"watch.": [1], "We": [0]},
                "authorships": [{"author": {"display_name": "Bo Li"}}],
                "awards": [{"display_name": "A grant"}],
            }
        ],
    },
    "Semantic Scholar": {
        "token": None,
        "data": [
            {
                "paperId": "a" * 40,
                "title": "Tides",
                "year": 2020,
                "venue": "XY",
                "abstract": "We watch.",
                "authors": [{"authorId": "1", "name": "Bo Li"}],
            }
        ],
    },
    "DBLP": {
        "result": {
            "hits": {
                "hit": [
                    {
                        "@id": "1",
                        "info": {
                            "title": "Tides",
                            "year": "2020",
                            "venue": "XY",
                            "abstract": "We watch.",
                            "authors": {"author": {"@pid": "1", "text": "Bo Li 0001"}},
                        },
                    }
                ]
            }
        }
    },
}


@pytest.mark.parametrize("service", REPLIES)
def test_saved_replies(service):
    (paper,) = papers(json.dumps(REPLIES[service]))
    assert (paper.title, paper.year, paper.venue) == ("Tides", 2020, "XY")
    assert (paper.abstract, paper.authors, paper.award) == ("We watch.", ("Bo Li",), "")


def note(title, venueid, **more):
    content = {"title": {"value": title}, "venueid": {"value": venueid}}
    return {"id": title, "forum": title, "cdate": 1695351755791, "content": content, **more}


def test_an_openreview_note_takes_its_year_and_decision_from_its_venue_id():
    group = "SEA.cc/2024/Conference"
    notes = [
        note("Kept", group),
        note("B", f"{group}/Rejected_Submission"),
        note("C", f"{group}/Withdrawn_Submission"),
        note("D", f"{group}/Desk_Rejected_Submission"),
        note("E", f"{group}/Submission"),
        note("F", group, ddate=1),
        note("G", group, replyto="Kept"),
    ]
    found = survey({"n.json": json.dumps({"notes": notes})})
    assert [(each.title, each.venue, each.year) for each in found.papers] == [("Kept", "SEA", 2024)]
    assert len(found.skipped) == 6


def test_openreviews_first_api_gives_decisions_in_replies():
    def old(name, content, kind="Blind_Submission", **more):
        invitation = f"SEA.cc/2019/Conference/-/{kind}"
        return {"forum": name, "invitation": invitation, "content": content, **more}

    notes = [
        old("a", {"title": "A"}, details={"directReplies": [{"content": {"decision": "Reject"}}]}),
        old("b", {"title": "B"}),
        old(
            "b", {"title": "Paper Decision", "decision": "Accept (Poster)"}, "Decision", replyto="b"
        ),
        old("c", {"title": "C"}, "Withdrawn_Submission"),
        old("d", {"title": "D", "venue": "SEA 2019 Submitted"}),
    ]
    assert titles(papers(json.dumps(notes))) == ["B"]


def test_a_bad_line_of_json_lines_costs_only_itself():
    found = survey(
        {"p": '{"title": "A", "year": 2020}\n{"title": "B\n\n{"title": "C", "year": 2020}\n7'}
    )
    assert titles(found) == ["A", "C"]
    assert reasons(found) == [(2, "not valid JSON"), (5, "not a record with named fields")]


def test_records_of_a_list_have_their_lines():
    text = '{"count": 2, "papers": [\n{"title": "A", "year": 2020},\n\n{"title": "B"}\n]}'
    assert reasons(survey({"p": text})) == [(4, "no year")]


def test_comments_and_trailing_commas_are_forgiven():
    assert titles(papers('// mine\n[{"title": "A,] // b", "year": 2020,},\n]')) == ["A,] // b"]


def test_a_list_cut_short_is_refused_with_its_line():
    with pytest.raises(InputError, match="line 3: it is not valid JSON"):
        papers('[\n{"title": "A", "year": 2020},\n{"title": "B')


def test_yaml_is_read_as_text():
    text = (
        "- id: 2\n  title: 1e3\n  attributes:\n    submitted_area: Waves\n  authors:\n"
        "  - &bo\n    first_name: Bo\n    last_name: No\n    email: bo@example.org\n"
        "- title: Wind\n  authors: [*bo]\n"
    )
    first, second = papers(text, default_year=2020, default_venue="XY")
    assert (first.id, first.title, first.track) == ("xy-2020-2", "1e3", "Waves")
    assert first.authors == second.authors == ("Bo No",)


def test_yaml_indented_with_tabs_is_told_so():
    with pytest.raises(InputError, match=r"line 3: .* not tabs"):
        papers("- title: Tides\n  authors:\n\t- Bo Li\n")
