"""The weeks after the first run: --keep, area chairs, --min-load and independent panels."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tests.support.matching import (
    EXPERTS,
    KNOWN,
    match,
    panels_in,
    read_rows,
    write_inputs,
    write_rows,
)
from trackrecord.corpus.records import Paper
from trackrecord.errors import InputError
from trackrecord.matching import pipeline
from trackrecord.matching.conflicts import working_together
from trackrecord.matching.earlier import locate, read_earlier
from trackrecord.matching.inputs import Request
from trackrecord.matching.records import Review, Reviewer, Signed, SubmittedPaper
from trackrecord.matching.roster import Roster
from trackrecord.progress import Listener


@pytest.fixture
def folder(tmp_path):
    write_inputs(tmp_path)
    return tmp_path


def propose(folder, **options):
    given = (folder / "sent.csv",), folder / "pc.csv", folder / "out"
    return pipeline.match(Request(*given, per_paper=2, **options), Listener(), lambda _: None)


def edit(path, change, *columns):
    header, *rows = read_rows(path)
    write_rows(path, " ".join([*header, *columns]), filter(None, map(change, rows)))


def pairs_in(folder):
    return {(id_, name) for id_, panel in panels_in(folder / "out").items() for name in panel}


def test_a_leaver_a_withdrawal_a_late_submission_and_a_conflict_change_nothing_else(folder):
    propose(folder)
    before = pairs_in(folder)
    write_inputs(folder, more=[("late", "A coral reef atoll", "Polyp and lagoon.", "Zed Roe", "")])
    edit(folder / "sent.csv", lambda row: row[0] != "3" and row)
    edit(folder / "pc.csv", lambda row: row[0] != "Ana Coral" and row)
    write_rows(folder / "bar.csv", "submission reviewer", [(2, "Bo Steam")])
    changes = propose(folder, keep=folder / "out", conflicts=(folder / "bar.csv",)).changes
    removed, added = (
        {(each.submission, each.person.id): each for each in changes if each.removed == way}
        for way in (True, False)
    )
    assert pairs_in(folder) == before - removed.keys() | added.keys()
    assert sorted(id_ for id_, _ in removed) == ["1", "2", "3", "3", "4"]
    assert sorted(id_ for id_, _ in added) == ["1", "2", "4", "late", "late"]
    assert removed["2", "Bo Steam"].why == "conflict: declared"
    assert removed["1", "Ana Coral"].person.email == "ana.coral@example.org"
    assert not propose(folder, keep=folder / "out", conflicts=(folder / "bar.csv",)).changes


def test_neither_a_default_limit_nor_a_lack_of_papers_takes_a_review_away(folder):
    with (folder / "pc.csv").open("a") as file:
        file.write("Cy Unknown,,,\n")
    rows = [(n, name) for n in range(1, 7) for name in ("Ana Coral", "Cy Unknown")]
    write_rows(folder / "told.csv", "paper reviewer", rows)
    assert not propose(folder, keep=folder / "told.csv", min_load=1).changes
    changes = propose(folder, keep=folder / "told.csv", max_load=5).changes
    assert [each.why for each in changes if each.removed] == ["over their limit of 5"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "paper,action,email,title\nall,clearreview,#pc,\n7,primaryreview,a@x.org,T\n7,lead,b@x.org,",
        json.dumps({"7": ["a@x.org"], "8": []}),
        "7,a@x.org,0.5",
        "member #,member name,email,submission #\n12,Ana Diaz,a@x.org,7",
        '<assignments><submission submissionId="7"><user email="a@x.org"/></submission>'
        "</assignments>",
    ],
)
def test_the_systems_exports_are_read(tmp_path, text):
    (path := tmp_path / "export").write_text(text)
    assert [(n.submission, n.person.email) for n in read_earlier(path, "")] == [("7", "a@x.org")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("submission,reviewer,bid\n1,Ana Coral,eager", "not an assignment"),
        ("submission,reviewer\nx1,Ana Coral", "none of these submissions"),
        ("submission,reviewer\n1,Ana Other", "none of these reviewers"),
        ("submission,reviewer\n", "assigns no review"),
        ("\n".join(f"{n},{name}" for n in range(1, 7) for name in EXPERTS), "as scores do"),
    ],
)
def test_what_is_no_assignment_of_these_is_refused(folder, text, message):
    (folder / "told.csv").write_text(text)
    result = match(folder, "--keep", folder / "told.csv")
    assert result.exit_code and message in result.stderr and not (folder / "out").exists()


def paper(title="T", year=2024, authors=()):
    return Paper(id=title, title=title, abstract="", venue="V", year=year, authors=authors)


def test_a_leavers_reviews_do_not_pass_to_a_like_name():
    committee = [Reviewer("Wei Li", "Wei Li", "b@x.org"), Reviewer("Ana Diaz", "Ana Diaz")]
    named = [("Wei Li", "a@x.org"), ("W Li", "b@x.org"), ("A. Diaz", ""), ("Díaz, Ana", "")]
    earlier = [Review("T", Reviewer(id_, email=email)) for id_, email in named]
    sent = [SubmittedPaper(paper())]
    assert [each.member for each in locate(earlier, Roster(sent, committee), "f", 4)] == [
        None,
        0,
        None,
        1,
    ]
    twins = [Reviewer(email, "Ana Diaz", email) for email in ("c@x.org", "d@x.org")]
    with pytest.raises(InputError, match="may be"):
        locate(earlier, Roster(sent, twins), "f", 4)


def test_a_number_that_two_submissions_have_is_not_guessed_at():
    roster = Roster([SubmittedPaper(paper(id_), "7") for id_ in "AB"], [Reviewer("ana")])
    with pytest.raises(InputError, match='"7" may be A, B'):
        locate([Review("7", Reviewer("ana"))], roster, "f", 1)


def test_area_chairs_have_their_own_assignment_which_is_kept_too(folder):
    roles = {"Ana Coral": "Area Chair", "Ana Steam": "meta-reviewer", "Bo Coral": "chair pc"}
    edit(folder / "pc.csv", lambda row: [*row, roles.get(row[0], "")], "role")
    write_rows(folder / "bar.csv", "submission reviewer", [(3, "Ana Coral"), (3, "Ana Steam")])
    proposal = propose(folder, conflicts=(folder / "bar.csv",))
    assert {name for _, name in pairs_in(folder)} == EXPERTS.keys() - {"Ana Coral", "Ana Steam"}
    chairs = {row[0]: row[1] for row in read_rows(folder / "out/area-chairs.csv")[1:]}
    assert [chairs.get(id_) for id_ in "123"] == ["Ana Coral", "Ana Steam", None]
    assert "1 submission without an area chair: 3." in list(proposal.remarks())[-1]
    edit(
        folder / "out/area-chairs.csv", lambda row: [row[0], "Ana Steam"] if row[0] == "1" else row
    )
    write_inputs(folder)  # without the roles
    changes = propose(folder, keep=folder / "out/assignment.csv").changes
    assert [(each.submission, each.removed) for each in changes if each.chairing] == [("3", False)]


def test_a_minimum_load_leaves_nobody_idle(folder):
    write_inputs(folder, themes=[KNOWN[0]] * 6)
    assert match(folder, "--min-load", 2).exit_code == 0
    assert Counter(name for _, name in pairs_in(folder)) == dict.fromkeys(EXPERTS, 2)
    assert "Lower --min-load to 2" in match(folder, "--min-load", 3).stderr


def test_colleagues_share_a_panel_only_where_they_must(folder):
    edit(folder / "pc.csv", lambda row: [*row, f"{row[0].split()[1]} University"], "affiliation")
    others = [(1, name) for name in EXPERTS if "Coral" not in name]
    write_rows(folder / "bar.csv", "submission reviewer", others)
    result = match(folder, "--conflicts", folder / "bar.csv")
    panels = panels_in(folder / "out").values()
    assert [len({name.split()[1] for name in each}) for each in panels] == [1, 2, 2, 2, 2, 2]
    assert "1 of 6 panels could not be made independent" in result.output


def test_ties_are_recent_papers_institutions_and_their_domains():
    people = [Reviewer(name, name) for name in ("Al Ba", "Cy Wu", "Di Ea", "Ed Fo", "Gu Ho")]
    own = paper("New", 2024, ("Al Ba", "Wu Other", "Cy Wu")), paper("Old", 2015, ("Al Ba", "Di Ea"))
    people[0] = replace(people[0], papers=tuple(map(Signed, own)), email="al@gmail.com")
    people[1] = replace(people[1], institutions=("MIT",))
    people[2] = replace(people[2], institutions=("Massachusetts Institute of Technology",))
    people[2:] = map(
        lambda each, email: replace(each, email=email),
        people[2:],
        ("di@gmail.com", "ed@cs.ox.ac.uk", "gu@ox.ac.uk"),
    )
    ties = working_together(people, np.zeros((0, 5), np.int8), 2021, {})
    assert np.argwhere(np.triu(ties)).tolist() == [[0, 1], [1, 2], [3, 4]]
