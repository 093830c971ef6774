"""Bids as four systems export them, and what they do to an assignment."""

import json
import random

import numpy as np
import pytest

from tests.support.matching import (
    match,
    panels_in,
    read_rows,
    write_inputs,
    write_rows,
    xml_workbook,
)
from trackrecord.corpus.records import Paper
from trackrecord.errors import InputError
from trackrecord.matching.bids import read_bids, weighed
from trackrecord.matching.records import Bid, Reviewer, Signed, SubmittedPaper
from trackrecord.matching.roster import Roster

SENT = [
    SubmittedPaper(Paper(id=id_, title=f"On {id_}", venue="", year=2025), number)
    for id_, number in (("aB3dE5gH1j", "1"), ("Zy8xW6vU4t", "2"))
]
OWN = (Signed(SENT[0].paper),)
PEOPLE = [
    Reviewer("Ana Diaz", "Ana Diaz", "ana@a.example", "~Ana_Diaz1", papers=OWN),
    Reviewer("Bo Li", "Bo Li", "bo@b.example", "~Bo_Li1", papers=OWN),
]


def edge(head, tail, label, **more):
    return {"id": "e", "invitation": "V/-/Bid", "head": head, "tail": tail, "label": label} | more


CMT = ("Paper ID", "Paper Title", "Reviewer Email", "Bid")
EXPORTS = {
    "HotCRP": "paper,title,given_name,family_name,email,conflict,preference,topic_score\n"
    "1,A,Ana,Diaz,ana@a.example,,20X,\n2,B,Ana,Diaz,ana@a.example,,-3,\n"
    "1,A,Bo,Li,bo@b.example,conflict,,\n2,B,Bo,Li,bo@b.example,,,4\n",
    "HotCRP, by preference": "paper,email,preference\n1,ana@a.example,3\n2,ana@a.example,-20\n"
    "1,bo@b.example,-100\n",
    "EasyChair": "member #,member name,submission #,bid\n2,Ana Diaz,1,yes\n2,Ana Diaz,2,no\n"
    "1,Bo Li,1,conflict\n",
    "CMT's XML": '<?xml version="1.0"?><bids><submission submissionId="1">'
    '<user email="ana@a.example" bid="5 - Eager"/><user email="bo@b.example" bid="Conflict"/>'
    '</submission><submission submissionId="2"><user email="ana@a.example" bid="2 - Not Willing"/>'
    '<user email="bo@b.example" bid="1 - Not Entered"/></submission></bids>',
    "CMT's workbook": xml_workbook(
        {
            "Main": [["V 2025"], CMT, (1, "A", "ana@a.example", "Eager")],
            "Other": [
                CMT,
                (2, "B", "ana@a.example", "Not Willing"),
                (1, "A", "bo@b.example", "COI"),
            ],
        }
    ),
    "OpenReview": json.dumps(
        {
            "edges": [
                edge("aB3dE5gH1j", "~Ana_Diaz1", "Very High"),
                edge("Zy8xW6vU4t", "~Ana_Diaz1", "Very Low"),
                edge("aB3dE5gH1j", "~Bo_Li1", "Conflict"),
                edge("Zy8xW6vU4t", "~Bo_Li1", "High", ddate=1700000000000),
            ]
        }
    ),
    "no header": "aB3dE5gH1j,~Ana_Diaz1,Very High\n2,~Ana_Diaz1,Very Low\n1,~Bo_Li1,Conflict\n",
}


def read(folder, text):
    (folder / "bids").write_text(text)
    bids, barred, warnings = read_bids([folder / "bids"], Roster(SENT, PEOPLE), "")
    wishes = {(row, at): bid.wish for row, own in bids.items() for at, bid in own.items()}
    return wishes, barred, " ".join(warnings)


@pytest.mark.parametrize("system", EXPORTS)
def test_each_systems_export_gives_the_same_bids(tmp_path, system):
    assert read(tmp_path, EXPORTS[system]) == ({(0, 0): 1, (1, 0): -1}, [(0, 1)], "")


def test_numbers_are_scaled_by_each_reviewers_own(tmp_path):
    text = "paper,name,preference\n1,Ana Diaz,100\n2,Ana Diaz,25\n1,Bo Li,2\n2,Bo Li,0\n"
    assert read(tmp_path, text)[0] == {(0, 0): 1, (1, 0): 0.25, (0, 1): 1}


def test_any_layout_of_columns_gives_the_bids_that_were_planted(tmp_path):
    draw, words = random.Random(0), {"Eager": 1, "maybe": 0.5, "LOW": -0.5, "conflict": None}
    for _ in range(30):
        planted = {(row, at): draw.choice([*words]) for row in (0, 1) for at in (0, 1)}
        person, order = draw.choice(["name", "email", "profile"]), draw.sample(range(4), 4)
        rows = [("Paper ID", person, "Bid", "Note")]
        rows += [(str(n + 1), getattr(PEOPLE[at], person), b, "") for (n, at), b in planted.items()]
        text = "\n".join(map(draw.choice(",;\t").join, ([row[n] for n in order] for row in rows)))
        wishes, barred, _ = read(tmp_path, text)
        assert wishes | dict.fromkeys(barred) == {pair: words[b] for pair, b in planted.items()}


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("9,Ana Diaz,yes", "1 bid on unknown submissions: 9 ("),
        ("2,Cy Wu,yes", "1 bid by unknown reviewers: Cy Wu ("),
        ("1,Ana Diaz,no", "1 bid beside a less keen one: Ana Diaz on 1 ("),
    ],
)
def test_a_bid_that_is_not_used_is_reported(tmp_path, row, warning):
    assert warning in read(tmp_path, f"submission,reviewer,bid\n1,Ana Diaz,yes\n{row}\n")[2]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("paper,reviewer,bid\n1,Ana Diaz,my student", 'line 2: "my student" is not a bid'),
        ("paper,reviewer,bid\n1,Bo Li,yes\n1,Ana Dias,conflict", "Ana Dias"),
        ("paper,reviewer,bid\n1,,yes", "line 2 lacks a submission or a reviewer"),
        ("paper,reviewer,bid\n7,Ana Diaz,yes", "No bid in"),
        ("submission,reviewer,score\n1,Ana Diaz,0.31", '"bid"'),
        ("<bids><submission", "not well-formed"),
    ],
)
def test_what_may_hide_a_conflict_or_every_bid_stops_the_command(tmp_path, text, error):
    with pytest.raises(InputError, match=error):
        read(tmp_path, text)


def test_bids_are_weighed_in_units_of_a_usual_best_score():
    scores = np.array([[1000, 400, 100, 800]], dtype=np.int16)
    bids = {0: {0: Bid(-1, ""), 1: Bid(0.5, ""), 3: Bid(-0.5, "")}}
    values, floor = weighed(scores, bids, 1)
    assert (values - floor).tolist() == [[-1000, 900, 100, -100]] and values.min() == 0
    assert weighed(scores, bids, 0)[0].tolist() == scores.tolist()


def test_bids_move_reviews_and_leave_the_scores_alone(tmp_path):
    write_inputs(tmp_path)
    match(tmp_path, output="plain")
    rows = [(1, "Ana Coral", "not willing"), (1, "Bo Steam", "eager"), (2, "Ana Steam", "conflict")]
    write_rows(tmp_path / "bids.csv", "submission reviewer bid", rows)
    result = match(tmp_path, "--bids", tmp_path / "bids.csv", "--hotcrp-preferences")
    out, panels = tmp_path / "out", panels_in(tmp_path / "out")
    assert "Read 2 bids" in result.stderr
    assert panels["1"] == {"Bo Coral", "Bo Steam"} and "Ana Steam" not in panels["2"]
    assert read_rows(out / "affinity.csv") == read_rows(tmp_path / "plain/affinity.csv")
    written = {(row[0], row[2]) for row in read_rows(out / "hotcrp-preferences.csv")[1:]}
    spared = {(str(n), f"{name.replace(' ', '.').lower()}@example.org") for n, name, _ in rows}
    assert len(written) == 6 * 6 - 3 and not written & spared
