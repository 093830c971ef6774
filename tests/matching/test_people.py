"""Who a name is, and what bars a reviewer."""

import random

import pytest

from tests.support.reading import workbook
from trackrecord.corpus.records import Paper
from trackrecord.errors import InputError
from trackrecord.matching.lookup import look_up
from trackrecord.matching.records import Reviewer
from trackrecord.matching.reviewers import read_reviewers
from trackrecord.settings import Settings


def paper(title, *authors, year=2024, **more):
    return Paper(title, title, year, "V", authors=authors, **more)


def saved(tmp_path, content, name="list.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / name


@pytest.mark.parametrize(
    "content",
    [
        "Ana Díaz\nBo Li\n",
        "- Dr. Ana Díaz (MIT)\n\n- Li, Bo\n",
        "\ufeffName;Affiliation\r\nAna Díaz;MIT\r\nBo Li;\r\n",
        "Our committee\n\nfirst name,last name,title\nAna,Díaz,Dr\nBo,Li,Prof\n",
        "name\nAna Díaz\nBo Li\n".encode("utf-16"),
        '["Ana Díaz", "Bo Li"]',
        "reviewer,title,abstract\nAna Díaz,Kites,On it.\nBo Li,Sails,On it.\nAna Díaz,Lines,\n",
        workbook({"A": [["Name"], ["Ana Díaz"]], "Notes": [["To do"]], "B": [["Bo Li"]]}),
        "Name,Surname\nAna,Díaz\nBo Li,Li\n",
        '[{"role": "Reviewers", "entries": [{"name": "Ana Díaz"}, {"name": "Bo Li"}]}]',
    ],
    ids=range(10),
)
def test_a_committee_as_people_save_it(tmp_path, content):
    found, *_ = read_reviewers(saved(tmp_path, content), Settings())
    assert [each.name for each in found] == ["Ana Díaz", "Bo Li"]


def test_a_list_reads_the_same_in_any_layout(tmp_path):
    draw = random.Random(0)
    columns = {
        "Name": ["Ana Díaz", "Bo Li"],
        "E-mail": ["ana@example.org", "bo@example.org"],
        "Max load": ["2", ""],
        "Remarks": ["away in May", ""],
    }
    for _ in range(40):
        order, mark = draw.sample(list(columns), 4), draw.choice(",;\t")
        rows = [order, *zip(*map(columns.get, order), strict=True)]
        text = draw.choice(["\n", "\r\n", "\n\n"]).join(mark.join(row) for row in rows)
        found, *_ = read_reviewers(saved(tmp_path, text), Settings())
        assert [(each.name, each.email, each.max_load) for each in found] == [
            ("Ana Díaz", "ana@example.org", 2),
            ("Bo Li", "bo@example.org", None),
        ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "names no reviewer"),
        (
            "name,max_load\nAna Díaz,many\n",
            'line 2: the most that Ana Díaz takes is given as "many"',
        ),
        ("name,email\nDíaz, Ana,ana@example.org\n", "line 2 has more cells than the header"),
        ("title,abstract\nKites,On kites.\n", "lists papers, but not whose they are"),
    ],
)
def test_a_faulty_committee_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_reviewers(saved(tmp_path, content), Settings())


def test_names_are_found_in_any_spelling_and_doubts_are_told():
    past = [
        paper("A", "Jörg Müller", "Sam Reed"),
        paper("B", "Joerg Mueller", "Sue Reed"),
        paper("C", "Xiao-Ming Li"),
    ]
    names = "Jörg Müller", "Xiaoming Li", "S. Reed", "Sami Reed"
    found = look_up([Reviewer(name, name) for name in names], past)
    assert [{s.paper.id for s in each.papers} for each in found[:2]] == [{"A", "B"}, {"C"}]
    assert (found[2].papers, found[2].doubt) == ((), "It may be Sam Reed, Sue Reed.")
    assert (found[3].papers, found[3].doubt, found[3].alike[0]) == ((), "", "Sam Reed")


def test_a_spelling_that_is_only_alike_is_not_scored_but_still_bars():
    past = [
        paper("A", "Ida Roe", "Max Orr"),
        paper("B", "Ida Delphine Roe", "Max Orr"),
        paper("C", "Ida D. Roe", "Al Fry"),
    ]
    [ida] = look_up([Reviewer("ida", "Ida Roe")], past)
    assert [[s.paper.id for s in each] for each in (ida.papers, ida.others)] == [["A", "B"], ["C"]]


def test_papers_with_no_coauthor_in_common_cast_doubt_only_on_a_common_name():
    helpers = ["Wei Chen", "Wei Liu", "Jun Wang", "Hao Wang"]
    names = "Wei Wang", "Ottoline Quill"
    past = [paper(f"{name} {other}", name, other) for name in names for other in helpers]
    common, rare = look_up([Reviewer(name, name) for name in names], past)
    assert "4 groups with no co-author in common" in common.doubt and not rare.doubt
