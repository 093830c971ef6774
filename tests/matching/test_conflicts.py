"""However a file states a conflict, it bars the pair or stops the command."""

import csv
import io
import json
import random
from dataclasses import replace

import pytest

from tests.support.matching import panels_in, read_rows, xml_workbook
from tests.support.processes import invoke
from tests.support.reading import SHARED, workbook
from trackrecord.corpus.records import Paper
from trackrecord.errors import InputError
from trackrecord.matching.conflict_tables import read_conflicts
from trackrecord.matching.conflicts import find_conflicts, first_recent_year, unchecked
from trackrecord.matching.records import Conflict, Reviewer, Signed, Statement, SubmittedPaper, Ties
from trackrecord.matching.reviewers import read_reviewers
from trackrecord.matching.roster import Roster
from trackrecord.matching.submissions import read_submissions
from trackrecord.settings import Settings


def paper(title, *authors, year=2024, **more):
    return Paper(title, title, year, "V", authors=authors, **more)


def new(*authors, affiliations=(), **ties):
    return SubmittedPaper(paper("New", *authors, affiliations=affiliations), ties=Ties(**ties))


ANA = Reviewer(
    *("ana", "Ana Díaz", "ana@csail.mit.edu"),
    institutions=("Massachusetts Institute of Technology",),
    papers=(
        Signed(paper("Kites", "Ana Díaz", "Bo Li"), 0),
        Signed(paper("Sails", "Ana Díaz", "Cy Young", year=2015), 0),
    ),
    ties=Ties(affiliations=("Lund University, Google",)),
)


@pytest.mark.parametrize(
    ("submission", "conflict"),
    [
        (new("Ana Diaz"), Conflict.AUTHOR),
        (new("A. Díaz"), Conflict.AUTHOR),
        (new(contacts=("ana+kites@csail.mit.edu",)), Conflict.AUTHOR),
        (SubmittedPaper(paper("KITES.")), Conflict.AUTHOR),
        (new("Li Bo"), Conflict.COAUTHOR),
        (new("Cy Young"), Conflict.NONE),
        (new("Di Wu", affiliations=("MIT",)), Conflict.INSTITUTION),
        (new("Di Wu", affiliations=("Google Research",)), Conflict.INSTITUTION),
        (new("Di Wu", affiliations=("Yale University",)), Conflict.NONE),
        (new(contacts=("di@media.mit.edu",)), Conflict.DOMAIN),
        (new(collaborators=(Statement("Di Wu (Yale)\nAll (MIT)"),)), Conflict.COLLABORATOR),
        (new(collaborators=(Statement("Di Wu (MIT)"),)), Conflict.NONE),
        (new("Eva Díaz"), Conflict.NONE),
    ],
)
def test_what_bars_a_reviewer(submission, conflict):
    assert find_conflicts(Roster([submission], [ANA]), [], [], 2021).tolist() == [[conflict]]


def test_an_alias_and_a_withdrawn_submission_bar_too():
    sent = [new("Di Wu"), new("Ed Roe", affiliations=("Tute Labs",))]
    aliases = {"Lund University": ["Tute Labs"]}
    found = find_conflicts(
        Roster(sent, [ANA], [new("Ana Diaz", "Di Wu")], aliases=aliases), [], [], 2021
    )
    assert found.tolist() == [[Conflict.COSUBMISSION], [Conflict.INSTITUTION]]


@pytest.mark.parametrize("slip", [2024, 2205])
def test_a_mistyped_year_moves_nothing(slip):
    papers = [paper("A", year=year) for year in (2013, 2014, 2014, 2014, slip)]
    assert first_recent_year(papers, 5) == 2010


def test_what_could_not_be_checked_is_counted():
    sent = [SubmittedPaper(paper("1")), SubmittedPaper(paper("2", "Di Wu"))]
    assert [each.partition(":")[0] for each in unchecked(Roster(sent, [ANA]), 2021)] == [
        "Own papers and co-authors were not checked by name for 1 of 2 submissions (1)",
        "Institutions were not checked for all 2 submissions",
        "E-mail domains were not checked for all 2 submissions",
    ]


SENT = [["id", "title", "authors"], ["7", "Kites", "Zed Roe"], ["8", "Sails", "Yan Reed"]]
PC = [
    ["name", "email", "affiliation"],
    ["Ana Díaz", "ad@uio.example", "University of Oslo"],
    ["Bo Lind", "bo@yale.example", "Yale University"],
]


def as_text(rows, mark=","):
    csv.writer(text := io.StringIO(), delimiter=mark).writerows(rows)
    return text.getvalue()


def plus(rows, heading, cell):
    """With another column, which is filled in the first row."""
    return [[*rows[0], heading], [*rows[1], cell], *([*row, ""] for row in rows[2:])]


def barred(folder, sent=SENT, pc=PC, stated=None):
    """The pairs, and all that is said of them. A file is rows, sheets by name, or text."""
    paths = {}
    for name, given in {"sent": sent, "pc": pc, "stated": stated}.items():
        if given is not None:
            text = as_text(given) if isinstance(given, list) else given
            paths[name] = folder / f"{name}.dat"
            paths[name].write_bytes(workbook(text) if isinstance(text, dict) else text.encode())
    roster, of_papers, _ = read_submissions([paths["sent"]], Settings())
    reviewers, of_people, _ = read_reviewers(paths["pc"], Settings())
    roster = replace(roster, committee=reviewers)
    sheets = of_papers + of_people + ([(paths["stated"], "")] if stated else [])
    declared, warnings, gaps = read_conflicts(sheets, roster, "")
    pairs = zip(*find_conflicts(roster, [], declared, 2021).nonzero(), strict=True)
    return {(roster.sent[s].paper.id, reviewers[r].label) for s, r in pairs}, warnings + gaps


def hotcrp(**more):
    return json.dumps([{"pid": 7, "title": "Kites", **more}, {"pid": 8, "title": "Sails"}])


ORCID = "0000-0002-1825-0097"
STATED = [["reviewer", "paper"], ["Ana Diaz", "7"]]
PAIR = "Ana Diaz", "Zed Roe"
WAYS = [
    *(
        {"stated": text}
        for text in (
            "submission,reviewer\n007,ad@uio.example\n",
            "submission,reviewer\n7,Díaz, Ana\n8,\n",
            'Reviewer;Paper ID\n"Díaz, Ana";#7\n',
            "paper,email,conflict\n7,ad@uio.example,yes\n8,ad@uio.example,no\n",
            "paper,email,conflict,preference\n7,ad@uio.example,conflict,\n8,ad@uio.example,,20\n",
            "paper,action,email\n7,conflict,ad@uio.example\n8,clearconflict,ad@uio.example\n",
            "7,ad@uio.example,-1\n8,ad@uio.example,0\n",
            "Ana Diaz,7\n",
            "7: Xi Outsider, Ana Diaz\n",
            "Paper ID,Reviewer First Name,Reviewer Last Name,Email\n7,Ana,Diaz,q@x.example\n",
            "first,last,7,8\nAna,Diaz,x,\n",
            "track,paper,Ana Diaz,Bo Lind\nA,7,x,\n",
            "paper,reviewer,Bo Lind\n7,Ana Diaz,\n",
            "submission,reviewer 1,reviewer 2\n7,Xi Outsider,Ana Diaz\n",
            "submission,reviewer,also\n7,Xi Outsider,Ana Diaz\n",
            'paper,conflicts\n7,"Xi Outsider, Ana Diaz"\n8,none\n',
            'paper,reviewers\n7,"Outsider, Xi; Diaz, Ana"\n',
            "title,reviewer\nKITES,~Ana_Diaz1\n",
            "reviewer,conflicts\nAna Diaz,7\nBo Lind,\n",
            "reviewer,author\nAna Diaz,Zed Rowe\n",
            "reviewer,institution,author\nAna Diaz,EPFL,Zed Roe\n",
            "id,name,conflicts\n8,Ana Diaz,7\n",
            "id,reviewer,papers\n8,Ana Diaz,5-7\n",
            "paper,title,Ana Diaz,Bo Lind\n7,Kites,x,\n8,Sails,,\n",
            "reviewer,7,8\nAna Diaz,COI,\nBo Lind,,0\n",
            ",Ana Diaz,Bo Lind\n7,1,0\n8,0,0\n",
            "member #,member name,submission #\n8,Ana Diaz,7\n",
            "submission,email\n7,ana.diaz@home.example\n",
            '{"7": ["Ana Diaz"], "8": []}',
            '[{"paper": 7, "reviewers": ["Xi Outsider", "Ana Diaz"]}]',
        )
    ),
    {"stated": {"Notes": [["Ask the chairs"]], "Kites": [["paper", "name"], ["7", "Ana Diaz"]]}},
    *(
        {"sent": plus(SENT, *column)}
        for column in (
            ("Co-authors", "Dr. Ana Diaz"),
            ("Author 2", "Diaz, Ana"),
            ("Corresponding e-mail", "zed@ifi.uio.example"),
            ("Author 3 affiliation", "Univ. of Oslo"),
            ("Conflicts of interest", "Ana Diaz was my doctoral advisor until 2020."),
            ("Reviewers to exclude", "Xi Outsider and Ana Diaz (Oslo)"),
            ("COI [Ana Diaz]", "Yes"),
            ("Conflict domains", "elsewhere.example; uio.example"),
            ("Conflicted institutions", "University of Oslo"),
            ("Supervisor", "A. Diaz"),
            ("Comments to chairs", "Please do not assign Ana Diaz."),
            ("PC members among the authors", "Ana Diaz"),
        )
    ),
    {"sent": hotcrp(pc_conflicts={"ad@uio.example": "advisor", "bo@yale.example": False})},
    {"sent": hotcrp(pc_conflicts=["ad@uio.example"])},
    {"sent": hotcrp(contacts=[{"email": "ad@uio.example"}])},
    {"sent": hotcrp(authors=[{"fullname": "Z R", "institutions": [{"domain": "uio.example"}]}])},
    {"sent": {"All": SENT, "Authors": [["submission", "first", "last"], ["7", "Ana", "Diaz"]]}},
    {"sent": {"All": SENT, "Conflicts": [["submission", "reviewer"], ["7", "Ana Diaz"]]}},
    {"pc": plus(PC, "collaborators", "Xi Outsider (MIT)\nZed Roe (EPFL)")},
    {"pc": plus(PC, "Cannot review", "7")},
    {"pc": plus(PC, "Notes", "Away on 8 May. Has a conflict with paper 7.")},
    {"pc": plus(PC, "Former name", "Zed Roe")},
    {"pc": plus(PC, "orcid", ORCID), "sent": plus(SENT, "Author 2 ORCID", ORCID)},
    {"pc": plus(PC, "Other emails", "ana@x.example"), "stated": "7,ana@x.example\n"},
    {"pc": plus(PC, "Past affiliation", "EPFL"), "sent": plus(SENT, "affiliation", "EPFL")},
    {"pc": {"PC": PC, "COI": STATED}},
    {"pc": xml_workbook({"PC": PC, "COI": STATED})},
    {"sent": xml_workbook({"All": SENT, "Conflicts": STATED})},
    {"sent": xml_workbook({"All": SENT, "Authors": [["paper", "name"], ["7", "Ana Diaz"]]})},
    # Zed Roe wrote a withdrawn submission with her.
    {"sent": [*plus(SENT, "status", ""), *(["9", "Oars", n, "withdrawn"] for n in PAIR)]},
    {
        "sent": {
            "All": [*plus(SENT, "status", ""), ["9", "Oars", "", "withdrawn"]],
            "Authors": [["paper", "name"], *(["9", name] for name in PAIR)],
        }
    },
]


@pytest.mark.parametrize("files", WAYS, ids=range(len(WAYS)))
def test_each_way_to_state_a_conflict_bars_that_pair_alone(tmp_path, files):
    assert barred(tmp_path, **files)[0] == {("7", "Ana Díaz")}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"stated": "7,Bo Lind\n7,Anna Dias\n"}, 'line 2: "Anna Dias" may be Ana Díaz'),
        ({"stated": "7,Robert Lind\n"}, "may be Bo Lind"),
        ({"stated": "7,adiaz@home.example\n"}, "may be Ana Díaz"),
        ({"stated": "7,Bo Lind Anna Dias\n"}, "may be Ana Díaz"),
        ({"stated": "7,bo@yale.example anna.dias@x.example\n"}, "may be Ana Díaz"),
        ({"stated": "paper,reviewer,interest\n7,Ana Diaz,eager\n"}, "Give bids with --bids"),
        ({"stated": "7,Ана Диас\n"}, "in another script"),
        ({"stated": "7,R17\n"}, "is no reviewer's id"),
        ({"stated": "7,Bo Lind\n9,Ana Diaz\n"}, '"9" is no submission\'s id'),
        ({"stated": "7,xy@z.example\n", "pc": "Ana Diaz\n"}, "no address is given for 1 reviewer"),
        ({"stated": "submission,reviewer\n,Ana Diaz\n"}, "line 2 lacks a submission"),
        ({"sent": plus(SENT, "COI", "Prof. Diaz taught me for years")}, "may be Ana Díaz"),
        ({"pc": plus(PC, "conflicts", "7, 19")}, '"19" is no submission'),
        ({"stated": "submission,reviewer,bid\n7,Ana Diaz,yes\n"}, "Give bids with --bids"),
        ({"stated": "7,Ana Diaz,Very High\n"}, "Give bids with --bids"),
        ({"stated": "paper,Ana Diaz,Bo Lind\n7,3,1\n"}, "Give bids with --bids"),
    ],
)
def test_a_conflict_in_doubt_stops_the_command(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        barred(tmp_path, **files)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"stated": "7,Xi Outsider\n"}, "will bar nobody: Xi Outsider"),
        ({"sent": hotcrp(pc_conflicts={"chair@conf.example": True})}, "will bar nobody"),
        ({"sent": plus(SENT, "Conflict of interest", "Yes")}, "stated in 1 cell"),
        ({"sent": plus(SENT, "COI", "The authors declare no competing interests.")}, ""),
        ({"sent": plus(SENT, "Reviewer emails", "ad@uio.example")}, ""),
        ({"sent": plus(SENT, "status", "withdrawn"), "stated": "7,Ana Diaz\n"}, ""),
    ],
)
def test_what_is_plainly_about_nobody_bars_nobody(tmp_path, files, said):
    pairs, sentences = barred(tmp_path, **files)
    assert not pairs and said in "".join(sentences) and len(sentences) == bool(said)


def test_conflicts_planted_in_random_layouts_are_all_barred(tmp_path):
    draw = random.Random(0)
    people = [("Ana", "Díaz"), ("Bo", "van Lind"), ("Cy", "O'Kafor"), ("Di-Wen", "Novak")]
    spellings = "{0} {1}", "{1}, {0}", "Dr. {0} {1}", "R{2}@lab{2}.example", "{0} {1} (Tute)"
    for _ in range(60):
        sent = {n: {"id": n, "title": f"Kite {n}", "authors": f"Zed {n.title()}"} for n in "wxyz"}
        pc = [
            {"name": " ".join(name), "email": f"r{r}@lab{r}.example"}
            for r, name in enumerate(people)
        ]
        stated = [{"paper": "w", "reviewer": "Xi Outsider"}]
        planted = {(draw.choice("wxyz"), draw.randrange(4)) for _ in range(4)}
        for n, r in sorted(planted):
            who = draw.choice(spellings).format(*people[r], r)
            stated.append(row := {"paper": n, "reviewer": "Xi Outsider"})
            record, heading, text = draw.choice(
                [
                    (row, draw.choice(["reviewer", "Reviewer 2"]), who),
                    (sent[n], draw.choice(["PC conflicts", "COI", "collaborators"]), who),
                    (sent[n], "Contact email", f"zed@cs.lab{r}.example"),
                    (pc[r], "conflicts", draw.choice([n, sent[n]["title"], sent[n]["authors"]])),
                ]
            )
            record[heading] = draw.choice(["; ", "\n"]).join(
                [*filter(None, [record.get(heading)]), text]
            )
        files = []
        for records in (list(sent.values()), pc, stated):
            header = list(dict.fromkeys(key for record in records for key in record))
            draw.shuffle(header)
            rows = [header, *([record.get(key, "") for key in header] for record in records)]
            files.append(draw.choice([json.dumps(records), as_text(rows, draw.choice(",;\t"))]))
        found, _ = barred(tmp_path, *files)
        assert found >= {(n, pc[r]["name"]) for n, r in planted}, files
        assert len(found) < 12, files


FAULTS = SHARED / "faults"


def shared_cases():
    for folder in sorted(FAULTS.glob("matching/*/subs.*")):
        files = {each.stem: each for each in folder.parent.iterdir()}
        given = [folder, "--reviewers", files["reviewers"], "--papers", files["past"]]
        given += ["--conflicts", files["conflicts"]] if "conflicts" in files else []
        yield folder.parent.name, given, {("1", "Ana Diaz")}
    varga = {("1", "Ilse Varga"), ("2", "Ilse Varga")}
    own = ("Ilse Varga", "Noor Haddad", "Eli Novak", "Mira Shah")
    for name, pairs in {
        "coi-titles.csv": {("1", "Ilse Varga")},
        "coi-cosubmission.csv": varga,
        "coi-email.json": {("3", "William Harte")},
        "coi-institution.csv": set(zip("1234", own, strict=True)),
    }.items():
        path = FAULTS / "people" / name
        yield name, [path, "--reviewers", path.with_name(f"{path.stem}-reviewers.csv")], pairs


@pytest.mark.skipif(not FAULTS.exists(), reason="the shared inputs are absent")
def test_the_shared_inputs(tmp_path):
    for name, given, pairs in shared_cases():
        out = tmp_path / name
        result = invoke("match", *given, "--per-paper", 1, "--max-load", 3, "--jobs", 1, "-o", out)
        if name == "pc-conflicts-no-email":
            assert '"ana@example.org" may be Ana Diaz' in result.stderr
        elif name == "reviewers-second-sheet":
            assert "4 reviewers" in result.stderr
        else:
            assert result.exit_code == 0, result.stderr
            assert pairs <= {tuple(row[:2]) for row in read_rows(out / "barred.csv")}, name
            assert not any(who in panels_in(out)[id_] for id_, who in pairs)
    for name in ("pc-surname.csv", "pc-yaml.yml"):
        found, *_ = read_reviewers(FAULTS / "people" / name, Settings())
        assert [each.name for each in found] == ["Ilse Varga", "Tomas Brandt"]

    folder = FAULTS / "matching/hotcrp"
    sent = read_submissions([folder / "submissions.json"], Settings())[0].submissions
    listed, *_ = read_reviewers(folder / "pcinfo.csv", Settings())
    assert [each.name for each in listed if not each.excused] == ["Ana Diaz", "Bo Li"]
    bare = [SubmittedPaper(each.paper) for each in sent]
    assert read_conflicts([(folder / "allprefs.csv", "")], Roster(bare, listed), "")[0] == [(0, 0)]
    assert find_conflicts(Roster(sent, listed), [], [], 0)[-1, 0] == Conflict.COLLABORATOR
    [note] = read_submissions([FAULTS / "matching/openreview/notes.json"], Settings())[
        0
    ].submissions
    assert "~ana_diaz1" in note.ties.contacts

    folder = FAULTS / "matching/a-chairs-week"
    sent = read_submissions([folder / "submissions.json"], Settings())[0].submissions
    listed, *_ = read_reviewers(folder / "reviewers.csv", Settings())
    assert find_conflicts(Roster(sent, listed), [], [], 0)[0, :4].tolist() == [
        *[Conflict.DOMAIN] * 3,
        0,
    ]
    with pytest.raises(InputError, match="--bids"):
        read_conflicts([(folder / "bids.csv", "")], Roster(sent, listed), "")
