import contextlib
import json
import re

import pytest

from tests.support.reading import SHARED, loaded, papers, reasons, survey, titles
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


ALL = "title,year,venue\nTides,2020,XY\nSecret,2020,XY\n"
NUMBERED = "Paper ID,title,year,venue\n1,Tides,2020,XY\n2,Secret,2020,XY\n"
HELD = {
    "accepted, then withdrawn": {
        "a.csv": "title,year,decision\nTides,2020,accept\nSecret,2020,accept\n",
        "b.csv": "title,year,decision\nSecret,2020,withdrawn\n",
    },
    "undecided elsewhere": {"a.csv": ALL, "b.csv": "title,year,status\nSecret,2020,in review\n"},
    "refused with no venue or year": {"a.csv": ALL, "b.csv": "title,status\nSecret,reject\n"},
    "refused under a longer name of the venue": {
        "a.csv": "title,year,venue\nTides,2020,SWC\nSecret,2020,SWC\n",
        "b.csv": "title,year,venue,status\nSecret,2020,Sea Watching Congress,reject\n",
    },
    "refused by number alone": {"a.csv": NUMBERED, "b.csv": "Paper ID,Decision\n1,accept\n2,no\n"},
    "refused under its former title": {
        "a.csv": NUMBERED.replace("Secret", "Secret gulls at dusk"),
        "b.csv": "Paper ID,title,Decision\n2,Secret gulls,withdrawn\n",
    },
    "missing from the acceptances": {"a.csv": ALL, "b.csv": "title,decision\nTides,accept\n"},
    "missing from accepted.csv": {"all.csv": ALL, "accepted.csv": "title,year\nTides,2020\n"},
    "marked on its title": {"a.csv": ALL, "b.csv": "title,year\nSecret (withdrawn),2020\n"},
    "retracted elsewhere": {"a.csv": ALL, "b.csv": "title,year,retracted\nSecret,2020,yes\n"},
    "refused in a table of reviews": {
        "a.csv": ALL,
        "b.csv": "title,Reviewer,Summary,Status\nSecret,Eve,Weak,Reject\n",
    },
    "a mark under a long heading": {
        "a.csv": "title,year,status,Zurückgezogen am\nTides,2020,accept,\nSecret,2020,accept,3.5.\n"
    },
    "a remark beside the decision": {
        "a.csv": "title,year,decision,Notes,Review 1\nTides,2020,accept,,reject\n"
        "Secret,2020,accept,Authors withdrew on 3 May,accept\n"
    },
    "another language": {
        "a.csv": "Titel,Jahr,Entscheidung\nTides,2020,angenommen\nSecret,2020,abgelehnt\n"
    },
    "a field of BibTeX": {
        "a.bib": "@misc{a,title={Tides},year=2020,fate={accepted}}\n"
        "@misc{b,title={Secret},year=2020}"
    },
    "a note in BibTeX": {
        "a.bib": "@misc{a,title={Tides},year=2020}\n"
        "@misc{b,title={Secret},year=2020,note={Under review at XY}}"
    },
    "comments in BibTeX": {
        "a.bib": "@misc{a,title={Tides},year=2020}\n%@misc{b,\ntitle={Secret},year=2020}\n"
        "@comment{\n@misc{c,title={Secret 2},year=2020}\n@misc{d,title={Secret 3},year=2020}\n}\n"
        "% @misc{e,title={Secret 4},year=2020} @misc{f,title={Secret 5},year=2020}\n"
    },
    "a row commented out": {"a.csv": "title,year\nTides,2020\n# Secret,2020\n"},
    "the rest of a broken cell": {
        "a.csv": 'title,year,notes\nTides,2020,"A 5" tide.\nSecret, in 2020, I saw more\nNo."\n'
    },
    "the rest of a cell without quotes": {"a.csv": "title,year,notes\nTides,2020,Fine.\nSecret\n"},
    "a remark that shifts into the abstract": {
        "a.csv": "title,notes,abstract\nTides,,We watch.\nWind,Weak, Secret,We feel.\n"
    },
    "a summary beside scores": {
        "a.csv": "title,authors,Summary,Reviewer 1 score\nTides,Bo Li,Secret,3\n"
    },
    "reviews within a list": {
        "a.json": json.dumps({"papers": [{"title": "Tides"}], "reviews": [{"title": "Secret"}]})
    },
}


@pytest.mark.parametrize("case", HELD)
def test_what_is_held_back(case):
    found = survey(HELD[case], default_year=2020)
    assert set(titles(found)) == {"Tides"}
    assert "Secret" not in repr((found.papers, found.warnings))


RELEASED = {
    "a stated acceptance": "title,year,venue,decision\nTides,2020,XY,under review\n",
    "a rejection in another year": "title,year,venue,decision\nTides,2019,XY,reject\n",
    "a rejection at another venue": "title,year,venue,decision\nTides,2020,ZZ,reject\n",
    "another paper of that number": "#,title,year,venue,decision\n1,Wind,2020,XY,reject\n",
}


@pytest.mark.parametrize("case", RELEASED)
def test_what_does_not_hold_an_accepted_paper_back(case):
    accepted = "#,title,year,venue,decision\n1,Tides,2020,XY,accept\n"
    assert titles(survey({"a.csv": accepted, "b.csv": RELEASED[case]})) == ["Tides"]


def test_a_refusal_counts_even_where_its_record_is_not_selected():
    files = {"a.csv": ALL, "b.csv": "title,year,status\nSecret,2020,reject\n"}
    assert titles(survey(files, venues=("XY",))) == ["Tides"]


def test_a_refusal_of_an_accepted_paper_is_pointed_out():
    found = survey(HELD["accepted, then withdrawn"], default_venue="XY")
    assert "Held back 1 paper that one record lists" in found.warnings[0]
    assert found.skipped[0].detail.endswith("b.csv, line 2 says")


def test_a_bibliography_loads_with_no_questions():
    fields = ("status={read}", "status={in press}", "note={Accepted}", "keywords={reject option}")
    text = "".join(
        f"@misc{{k{n},title={{Tides {n}}},year=2020,venue={{XY}},{field}}}\n"
        for n, field in enumerate(fields)
    )
    export = "title,year,venue,decision\nTides 0,2020,XY,accept\nWind,2020,XY,reject\n"
    found = survey({"a.bib": text, "b.csv": export})
    assert (len(found.papers), found.warnings) == (4, [])


@pytest.mark.parametrize(
    "text",
    [
        "title,year,State\nTides,2020,Accepted\nSecret,2020,Second round\n",
        "title,year,Result\nTides,2020,A\nSecret,2020,B\n",
        "title,year,Lopputulos\nTides,2020,hyväksytty\nSecret,2020,\n",
        "@misc{a,title={Tides},status={accepted}}\n@misc{b,title={Secret},status={maybe}}",
        json.dumps({"accepted": [{"title": "Tides"}], "reserve": [{"title": "Secret"}]}),
    ],
)
def test_an_unknown_status_beside_decisions_stops_the_reading(text):
    with pytest.raises(InputError, match=r"(?i)decision"):
        papers(text, default_year=2020)


def test_unknown_decisions_are_all_counted_and_none_is_proposed():
    rows = [f"P{n},2020,{code}" for n, code in enumerate("RRRAAW")]
    with pytest.raises(InputError) as raised:
        papers("\n".join(["title,year,decision", *rows]))
    listing, advice = str(raised.value).split("Only accepted")
    assert re.findall(r'"(\w)" is not understood \((\d)', listing) == [
        ("R", "3"),
        ("A", "2"),
        ("W", "1"),
    ]
    assert "accepted = []" in advice
    assert '"' not in advice


def note(title, venue, venueid="SEA.cc/2024/Conference", **more):
    content = {"title": title, "venue": venue, "venueid": venueid}
    invitation = "SEA.cc/2024/Conference/-/Blind_Submission"
    return {"id": title, "forum": title, "invitation": invitation, "content": content, **more}


def test_openreviews_venue_strings():
    notes = [note("Tides", "SEA 2024 notable top 5%"), note("Secret", "Submitted to SEA 2024")]
    assert reasons(survey({"n.json": json.dumps(notes)})) == [(1, "rejected")]
    assert reasons(survey({"n.json": json.dumps(notes[1:])})) == [(1, "not decided")]
    with pytest.raises(InputError, match='"Invited to revise for SEA 2024" is not understood'):
        papers(json.dumps([note("Secret", "Invited to revise for SEA 2024")]))


def test_a_meta_review_decides_and_a_review_does_not():
    def reply(forum, kind, advice):
        content = {"title": "Secret words", "recommendation": advice}
        invitation = f"SEA.cc/2024/Conference/Paper1/-/{kind}"
        return {"forum": forum, "replyto": forum, "invitation": invitation, "content": content}

    replies = [
        reply("Tides", "Meta_Review", "Accept (Poster)"),
        reply("Tides", "Official_Review", "Reject"),
        reply("Secret", "Meta_Review", "Reject"),
    ]
    notes = [note(title, "", "") for title in ("Tides", "Secret", "Secret too")]
    assert titles(papers(json.dumps(notes + replies))) == ["Tides"]
    assert titles(survey({"a.json": json.dumps(notes), "b.json": json.dumps(replies)})) == ["Tides"]


FAULTS = SHARED / "faults" / "private"


@pytest.mark.skipif(not FAULTS.is_dir(), reason="../shared/faults is absent")
def test_the_shared_faults_publish_no_secret():
    read = 0
    for folder in FAULTS.iterdir():
        files = {path.name: path.read_bytes() for path in folder.iterdir()}
        with contextlib.suppress(InputError):
            assert "SECRET" not in repr(loaded(files, default_venue="XY", default_year=2024))
            read += 1
    assert read >= 10
