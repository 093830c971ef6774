"""One track, many names."""

import pytest

from tests.support.processes import invoke
from trackrecord.analysis.review.changes import call_changes
from trackrecord.analysis.review.records import TrackChange
from trackrecord.analysis.tracks.declaring import TrackNames
from trackrecord.analysis.tracks.mismatches import (
    Mismatch,
    guessed_tracks,
    misleading,
    mismatches,
)
from trackrecord.analysis.tracks.names import by_initials, name_key, near_match
from trackrecord.analysis.tracks.rosters import programme_of
from trackrecord.corpus.records import Call, Corpus, Paper, Proceedings, Submissions, Track
from trackrecord.errors import InputError
from trackrecord.settings import Settings
from trackrecord.tomlfile import validate

PEBBLES, STONES = Track("Pebbles & Sand", ("Dunes", "Grit")), Track("Stones", ("Flint",))
AIR = Track("Air and Wind", ("Gales",))
CALLS = (Call("V", 2020, (STONES, AIR)), Call("V", 2021, (PEBBLES, AIR)))
ALIASES = {"pebbles and sand": ("P&S", "Stones")}


def corpus(years, calls=CALLS, submitted=()):
    proceedings = tuple(
        Proceedings(
            "V", year, tuple(Paper(f"{n}", "T", year, "V", track=t) for n, t in enumerate(own))
        )
        for year, own in years.items()
    )
    return Corpus(proceedings, calls, tuple(Submissions("V", 2021, t, 9, 0) for t in submitted))


def rosters(papers, aliases):
    return programme_of(papers, TrackNames(papers, aliases), ()).rosters


def tracks_table(**table):
    return validate({"tracks": table}, Settings, lambda _: "report.toml").tracks


@pytest.mark.parametrize(
    ("year", "declared", "track"),
    [
        (2021, "p & s", PEBBLES.name),
        (2020, "Stones", PEBBLES.name),
        (2020, "P&S -> Flint", PEBBLES.name),
        (2021, "P&S; Air and Wind", PEBBLES.name),
        (2021, "gales", AIR.name),
        (2021, "fires", "Fire"),
        (2021, "Ice", "Ice"),
        (2021, "Poster", ""),
        (2021, "", ""),
    ],
)
def test_a_raw_value_leads_to_its_track(year, declared, track):
    names = TrackNames(corpus({2020: ["Stones"], 2021: ["Fire"]}), ALIASES)
    assert names.track_of("V", year, declared) == track


def test_a_renamed_track_has_one_name_in_every_call_and_paper():
    papers = corpus({2020: ["Stones", AIR.name], 2021: ["P&S", AIR.name]})
    for roster in rosters(papers, ALIASES):
        assert roster.names == (PEBBLES.name, AIR.name)
        assert roster.declared == ((PEBBLES.name,), (AIR.name,))
    names = TrackNames(papers, ALIASES)
    assert mismatches(names) == []
    assert {"P&S", "Stones"} <= set(names.former()[PEBBLES.name])
    (change,) = call_changes(names)
    assert change.tracks == (
        TrackChange(PEBBLES.name, "renamed", "Stones", ("Dunes", "Grit"), ("Flint",)),
    )


def test_tracks_that_were_merged_keep_all_their_lines():
    calls = (Call("V", 2020, (STONES, AIR, Track("Sand"))), CALLS[1])
    names = TrackNames(corpus({2020: [""]}, calls), {PEBBLES.name: ("Stones", "Sand")})
    assert names.calls[0].tracks == (Track(PEBBLES.name, ("Flint", "Sand")), AIR)


def test_codes_that_differ_by_an_s_or_a_sign_stay_apart():
    names = TrackNames(corpus({2021: ["CS", "C"]}, ()), {"One": ("P&S",), "Two": ("PS",)})
    found = [names.track_of("V", 2021, code) for code in ("CS", "C", "P&S", "PS")]
    assert found == ["CS", "C", "One", "Two"]


def test_a_past_track_that_is_now_a_sub_track_stays_a_track():
    papers = corpus({2019: ["Gales", AIR.name], 2021: ["Gales", AIR.name]}, CALLS[1:])
    assert [each.declared[0] for each in rosters(papers, {})] == [("Gales",), (AIR.name,)]


def test_unexplained_codes_leave_the_tracks_of_the_call_unmeasured_and_not_empty():
    (roster,) = rosters(corpus({2021: ["P&S", "A&W"]}), {})
    assert roster.names == ("A&W", "P&S")
    (found,) = misleading(TrackNames(corpus({2021: ["P&S", AIR.name]}), {}))
    assert found == Mismatch("V", 2021, ("P&S",), (PEBBLES.name,))


def test_unknown_codes_of_papers_and_submissions_are_warned_of_and_guessed():
    papers = corpus({2021: ["P&S", "Stones"]}, submitted=["AW", "Q7"])
    names = TrackNames(papers, {PEBBLES.name: ("Stones",)})
    of_papers, of_submissions, pointer = mismatches(names)
    assert "V 2021: papers declare “P&S” (1), which the call of 2021 lacks" in of_papers
    assert "V 2021: submissions declare “AW” (9), “Q7” (9)" in of_submissions
    assert "trackrecord suggest" in pointer
    assert guessed_tracks(names) == {"P&S": PEBBLES.name, "AW": AIR.name}


AREAS = (
    "Machine Learning",
    "Machine Translation",
    "Knowledge Representation and Reasoning",
    "Agent-based and Multi-agent Systems",
    "Robotics",
    "Search",
    "Summarization",
)


@pytest.mark.parametrize(
    ("code", "place"),
    [("ml", 0), ("KR&R", 2), ("Knowledge Representation", 2), ("Robotic", 4)],
)
def test_initials_or_a_near_match_suggest_a_track(code, place):
    assert (by_initials(code, AREAS) or near_match(code, AREAS)) == AREAS[place]


def test_no_guess_is_made_between_equals_or_from_nothing():
    assert [by_initials(code, AREAS) for code in ("S", "M", "XYZ", "17")] == [""] * 4
    assert near_match("Machine Vision", AREAS) == ""


def test_a_name_is_folded_as_any_wording_is():
    assert name_key("2. Policies & Optimisation") == name_key("policy and optimization")
    assert name_key("Réseaux") == name_key("RESEAUX")
    assert len({name_key(name) for name in ("C", "C++", "C#", "Stream A", "Stream B")}) == 5


@pytest.mark.parametrize(
    ("aliases", "warning"),
    [
        ({"Pebles & Sand": ("P&S",)}, "Did you mean “Pebbles & Sand”?"),
        ({PEBBLES.name: (AIR.name,)}, "which the call of V 2021 keeps apart"),
    ],
)
def test_a_doubtful_alias_is_warned_of(aliases, warning):
    assert warning in mismatches(TrackNames(corpus({2021: [""]}), aliases))[0]


def test_the_settings_forgive_what_people_type():
    found = tracks_table(limits="50-150", aliases={"Air": "A", "Fire": [7, " F "]})
    assert (found.limits, found.aliases) == ((50, 150), {"Air": ("A",), "Fire": ("7", "F")})
    assert tracks_table(limits=[0, 150]).limits == (0, 150)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"limits": [150, 50]}, "tracks.limits should have the least first"),
        *(({"limits": bad}, "two whole numbers") for bad in (150, [-5, 9], [1.5, 9], [1, 2, 3])),
        ({"aliases": {"Air": ["A"], "Ash": ["a"]}}, 'has "a" in the lines of both "Air" and "Ash"'),
        ({"aliases": {"Air": ["Wind"], "Wind": ["W"]}}, "one line for each track"),
        ({"aliases": {"Air": [""]}}, "tracks.aliases.Air should list codes and former names"),
        ({"aliases": ["Air"]}, "tracks.aliases should be a table"),
    ],
)
def test_bad_settings_say_what_is_wanted(table, message):
    with pytest.raises(InputError, match=message):
        tracks_table(**table)


def test_check_warns_of_the_codes_of_submissions_that_are_not_published(tmp_path):
    files = {
        "report.toml": "",
        "papers/p.csv": "title,year,venue\nOn dunes and grit,2021,V\n",
        "tracks/call.md": "## Pebbles & Sand\n- dunes\n## Air and Wind\n- gales\n",
        "submissions/s.csv": "id,year,venue,track,decision\n1,2021,V,P&S,reject\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert "submissions declare “P&S”" in invoke("check", tmp_path).stderr
