from dataclasses import replace

import pytest

from trackrecord.analysis.review.changes import call_changes
from trackrecord.analysis.review.decisions import Decisions
from trackrecord.analysis.review.draft import draft
from trackrecord.analysis.review.records import Part, Suggestion, TrackChange
from trackrecord.analysis.tracks.declaring import TrackNames
from trackrecord.analysis.tracks.names import named_by
from trackrecord.corpus.records import Call, Corpus, Track

SEAS = Track("Seas and Oceans", ("Tides", "Waves", "Salt"), number="1")
AIR = Track("Air", ("Wind",), number="2")


def test_calls_are_compared_track_by_track_and_a_renaming_is_told_from_a_new_track():
    before = (SEAS, AIR, Track("Fire", ("Smoke",)))
    after = (
        Track("Water", ("tides", "Waves", "Ice")),
        Track("Air", ("Wind", "Fog")),
        Track("Earth", ("Soil",)),
    )
    other = Call("W", 2020, before)
    calls = Call("V", 2020, before), Call("V", 2022, after), other
    (change,) = call_changes(TrackNames(Corpus((), calls), {}))
    assert (change.venue, change.previous, change.year) == ("V", 2020, 2022)
    assert change.tracks == (
        TrackChange("Water", "renamed", "Seas and Oceans", ("Ice",), ("Salt",)),
        TrackChange("Air", "reworded", added=("Fog",)),
        TrackChange("Earth", "added", added=("Soil",)),
        TrackChange("Fire", "removed", removed=("Smoke",)),
    )


@pytest.mark.parametrize(
    "declared", ["seas & ocean", "1. Seas and Oceans", "Track 1", "Seas and Oceans -> Tides"]
)
def test_a_declared_track_is_known_however_it_is_spelt(declared):
    assert named_by(declared, (SEAS, AIR)) == [SEAS.name]


def test_a_declared_track_that_the_call_lacks_names_none():
    assert named_by("Seaside", (SEAS, AIR)) == []


def suggested(kind, track, term, **more):
    return Suggestion(kind, track, (term,), "", (), (), accepted=True, **more)


def test_a_new_track_gets_the_next_number_and_a_name_of_its_own():
    gap = suggested("gap", "Air", "Air", new_tracks=(Track("Air"),))
    added = draft((SEAS, AIR), [gap], only_accepted=False)[-1]
    assert (added.name, added.number, added.change) == ("Air (new)", "3", "added")


def test_mergers_that_share_a_track_lose_no_line():
    mergers = [
        suggested("overlap", SEAS.name, "Air", other="Air"),
        suggested("overlap", "Air", "Fire", other="Fire"),
    ]
    first, *others = draft((SEAS, AIR, Track("Fire", ("Smoke",))), mergers, only_accepted=True)
    assert [line.text for line in first.lines][3:] == ["Air", "Wind", "Fire", "Smoke"]
    assert [each.change for each in others] == ["removed", "removed"]


def test_a_proposal_stays_one_in_the_part_of_a_split_that_it_goes_to():
    parts = Part("Shore", (), ()), Part("Deep", (), ("trenches",))
    new = Track("Shore", ("Tides", "Waves")), Track("Deep", ("Salt",))
    changes = [
        suggested("split", SEAS.name, "Shore", new_tracks=new, parts=parts),
        replace(suggested("add", SEAS.name, "trenches"), accepted=False),
        replace(suggested("drop", SEAS.name, "Waves"), accepted=False),
    ]
    _, shore, deep, _ = draft((SEAS, AIR), changes, only_accepted=False)
    assert [(n.text, n.change, n.proposed) for n in (*shore.lines, *deep.lines)] == [
        ("Tides", "added", False),
        ("Waves", "removed", True),
        ("Salt", "added", False),
        ("Trenches", "added", True),
    ]


@pytest.mark.parametrize(
    ("lines", "new", "written"),
    [
        (("Sea Ice", "sea salt", "Fog"), "tides of Mars", "Tides of Mars"),
        (("Sea ice",), "pH of water", "pH of water"),
        (("sea ice", "sea salt", "GPS buoys"), "tidal power", "tidal power"),
    ],
)
def test_a_new_line_begins_as_most_of_the_calls_do_and_those_stay_as_typed(lines, new, written):
    (track,) = draft([Track("Seas", lines)], [suggested("add", "Seas", new)], only_accepted=False)
    assert [line.text for line in track.lines] == [*lines, written]


def test_an_answer_follows_its_concept_and_never_overrules_another():
    whales = suggested("add", "Air", "sky whales", wordings=("sky whale", "air cetacean"))
    for old in ("gap-sky-whales", "add-air-cetaceans", "gap-sky-whale-and-song"):
        assert Decisions(accept=[old]).following([whales], {}).accept == ("add-sky-whales",)
    torn = Decisions(accept=["gap-sky-whales"], dismiss=["gap-song-and-sky-whales"])
    answers = torn.following([whales], {})
    (warning,) = answers.unmatched([whales.id])
    assert answers.accept == (whales.id,) and "gap-song-and-sky-whales" in warning
