import json

import pytest

from tests.support.reading import loaded, papers, reasons, survey, titles
from trackrecord.corpus.records import Submissions
from trackrecord.errors import InputError

EXPORTS = {
    "EasyChair": "#,title,authors,keywords,decision,abstract,deleted?\n"
    '1,Tides,Ana Diaz and Cho Wong,"sea\nsalt",ACCEPT,Ask ana@example.org.,\n'
    "2,Secret 1,Eve Stone,,reject,,\n"
    "3,Secret 2,Eve Stone,,accept,,✔\n"
    "4,Secret 3,Eve Stone,,,,\n",
    "CMT": "Papers\nPaper ID\tPaper Title\tAuthor Names\tAuthor Emails\tStatus\n"
    "1\tTides\tAna Diaz (U)*; Cho Wong (U)\tana@example.org\tAccept (Oral)\n"
    "2\tSecret 1\tEve Stone\teve@example.org\tDesk Reject\n"
    "3\tSecret 2\tEve Stone\teve@example.org\tWithdrawn\n"
    "4\tSecret 3\tEve Stone\teve@example.org\tAwaiting Decision\n",
    "Softconf": "Submission ID,Title,Authors,Track,Acceptance Status,Abstract\n"
    '1,Tides,"Ana Diaz, Cho Wong",Sea,Accept-Poster,\n'
    "2,Secret 1,Eve Stone,Sea,Reject,\n"
    "3,Secret 2,Eve Stone,Sea,Accept - withdrawn,\n"
    "4,Secret 3,Eve Stone,Sea,Not accepted,\n",
    "HotCRP": json.dumps(
        [
            {
                "pid": 1,
                "title": "Tides",
                "authors": [
                    {"given_name": "Ana", "family_name": "Diaz", "email": "ana@example.org"},
                    {"first": "Cho", "last": "Wong"},
                ],
                "decision": "Accepted",
                "status": "submitted",
            },
            {"pid": 2, "title": "Secret 1", "decision": "Rejected"},
            {"pid": 3, "title": "Secret 2", "decision": "Accepted", "withdrawn": True},
            {"pid": 4, "title": "Secret 3", "status": "submitted"},
        ]
    ),
}


@pytest.mark.parametrize("system", EXPORTS)
def test_only_accepted_papers_enter_the_corpus(system):
    result = loaded({"export": EXPORTS[system]}, default_venue="XY", default_year=2024)
    (paper,) = result.corpus.papers
    assert (paper.id, paper.authors) == ("xy-2024-1", ("Ana Diaz", "Cho Wong"))
    assert "Skipped 3 records" in result.summary
    assert not any(private in repr(result) for private in ("Secret", "Eve", "@"))


def test_no_field_keeps_an_email_address():
    fields = "id title abstract authors venue keywords track award full_text".split()  # noqa: SIM905
    record = dict.fromkeys(fields, "Sea ana@example.org") | {
        "year": 2020,
        "url": "https://example.org/?to=ana%40example.org",
        "doi": "10.1000/ana@example.org",
    }
    (paper,) = papers(json.dumps([record]))
    assert paper.title == "Sea"
    assert "example.org" not in repr(paper)


@pytest.mark.parametrize(
    "value", ["maybe", "accept?", "Conditional accept", "Accept to workshop", "2"]
)
def test_a_decision_that_is_not_understood_stops_and_can_be_declared(value):
    text = f"title,year,decision\nTides,2020,accept\nWind,2020,{value}\n"
    with pytest.raises(InputError, match=r"(?s)line 3: the decision .*\[decisions\]"):
        papers(text)
    assert titles(papers(text, f"decisions.accepted={value.upper()}")) == ["Tides", "Wind"]
    assert titles(papers(text, f"decisions.rejected={value}")) == ["Tides"]


def test_decisions_under_an_unknown_heading_stop_the_reading():
    text = "title,year,Result\nTides,2020,accept\nSecret,2020,Rejected\n"
    with pytest.raises(InputError, match='line 3: the column "Result" says "Rejected"'):
        papers(text)
    assert titles(papers(text, "columns.decision=result")) == ["Tides"]
    assert len(papers(text, "columns.decision=")) == 2


def test_a_rejection_holds_for_the_same_paper_in_a_file_without_decisions():
    found = survey(
        {
            "all.csv": "title,year\nTides,2020\nSecret,2020\n",
            "decided.csv": "title,year,PC decision\nSECRET,2020,reject\n",
        }
    )
    assert titles(found) == ["Tides"]


def test_a_withdrawn_copy_neither_hides_nor_fills_the_accepted_paper():
    text = "title,year,status,abstract\nTides,2020,withdrawn,Secret\nTides,2020,accepted,\n"
    found = survey({"p.csv": text})
    assert [(paper.title, paper.abstract) for paper in found.papers] == [("Tides", "")]
    assert reasons(found) == [(2, "withdrawn")]


def test_submissions_without_decisions_are_warned_of():
    result = loaded({"p.csv": "Submission ID,title,year,venue\n1,Tides,2020,XY\n"})
    assert "gives no decisions" in result.warnings[0]


def test_submission_counts_only_when_turned_on():
    rows = ["A,Sea,accept", "B,Sea,reject", "B,Sea,reject", "C,Sea,withdrawn", "D,Air,reject"]
    files = {"p.csv": "\n".join(["title,track,decision", *rows])}
    defaults = {"default_venue": "XY", "default_year": 2020}
    assert loaded(files, **defaults).corpus.submissions == ()
    assert loaded(files, "publish.submission_counts=true", **defaults).corpus.submissions == (
        Submissions("XY", 2020, "Air", submitted=1, accepted=0),
        Submissions("XY", 2020, "Sea", submitted=2, accepted=1),
    )


@pytest.mark.parametrize(
    ("heading", "yes", "no"),
    [
        ("Accepted? (Y/N)", "Y", "N"),
        ("Final decision (after rebuttal)", "Accept (poster)", "Reject (after rebuttal)"),
        ("Meta-reviewer's decision", "accept", "reject"),
        ("venue", "XY 2020 poster", "Submitted to XY 2020"),
        ("venue", "XY 2020 oral", "XY 2020 Conference Withdrawn Submission"),
    ],
)
def test_decisions_however_they_are_headed(heading, yes, no):
    text = f"title,year,Date of decision,{heading}\nTides,2020,1 May,{yes}\nSecret,2020,1 May,{no}"
    assert titles(papers(text)) == ["Tides"]


@pytest.mark.parametrize("value", ["Not accepted", "Declined", "Reject (out of scope)"])
def test_any_refusal_under_an_unknown_heading_stops_the_reading(value):
    with pytest.raises(InputError, match='the column "Result" says'):
        papers(f"title,year,Result\nSecret,2020,{value}\n")


@pytest.mark.parametrize("name", ["rejected.csv", "WithdrawnPapers2020.csv", "rejected/2020.csv"])
def test_a_file_named_for_refusals_needs_decisions(name):
    with pytest.raises(InputError, match="its name says that its papers were"):
        papers("title,year\nSecret,2020\n", name=name)
    assert titles(papers("title,year,decision\nTides,2020,accept\n", name=name)) == ["Tides"]


def test_a_json_list_named_for_refusals_is_skipped():
    lists = {"rejected": [{"title": "Secret"}], "accepted": [{"title": "Tides"}]}
    found = survey({"p.json": json.dumps(lists)}, default_year=2020)
    assert (titles(found), reasons(found)) == (["Tides"], [(1, "rejected")])


def test_reviews_beside_the_papers_never_become_abstracts():
    found = survey(
        {
            "papers.csv": "title,year,decision\nTides,2020,accept\n",
            "scores.csv": "title,year,Reviewer name,Summary\nTides,2020,Eve Stone,Secret\n",
        }
    )
    assert [paper.abstract for paper in found.papers] == [""]
    assert "seems to list reviews" in found.passed_over[0][1]
