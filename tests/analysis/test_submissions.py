"""Growth, acceptance rates, limits and small cells."""

from dataclasses import replace

import numpy as np
import pytest

import trackrecord
from tests.support.reports import make_report
from trackrecord.analysis.findings.submissions import submission_findings
from trackrecord.analysis.submissions.limits import outside_limits
from trackrecord.analysis.submissions.records import Count
from trackrecord.analysis.submissions.terms import with_terms
from trackrecord.analysis.submissions.tracks import count_p, intake, intakes_of, slope_p
from trackrecord.analysis.tracks.declaring import TrackNames
from trackrecord.corpus.records import Call, Corpus, Submission, Track
from trackrecord.corpus.submissions.counting import totals

LEVEL = (96, 104, 99, 101)


def series(sizes, rate=0.25):
    return [Count(2021 + n, size, round(size * rate)) for n, size in enumerate(sizes)]


def venue(since=None, **tracks):
    return intake("ALOFT", {name: series(LEVEL) for name in "BCDEF"} | tracks, since or {}, 0.05)


def sent(track, submitted, accepted, year=2024, keywords=(), title=""):
    return [
        Submission("ALOFT", year, track, n < accepted, title, keywords) for n in range(submitted)
    ]


def test_the_tests_of_counts_against_hand_worked_values():
    assert count_p(1, 9) == pytest.approx(2 * 11 / 1024)
    assert count_p(5, 5) == 1
    # The slope is 30 - 10, with a variance of 60 × 2/3: z = 3.162.
    assert slope_p(series([10, 20, 30])) == pytest.approx(0.001565, abs=1e-6)


def test_a_track_that_outgrows_its_limit_leads_the_findings(starter_report):
    found = venue(A=series([100, 112, 127, 154]))
    assert [each.name for each in found.tracks if each.change.verdict != "steady"] == ["A"]
    outside = outside_limits((50, 150), [found], [])
    finding, *_ = submission_findings(
        replace(starter_report, intakes=(found,), outside_limits=outside)
    )
    assert finding.headline == "The track “A” is over its limit at ALOFT"
    assert finding.sentence == (
        "It had 154 submissions in 2024, and should have at most 150. "
        "They rose from 100 in 2021 to 154 in 2024."
    )


def test_a_track_at_its_limit_is_within_it():
    found = venue(A=series([150] * 4), G=series([50] * 4), H=series([200, 200, 200, 49]))
    assert [(e.track, e.over) for e in outside_limits((50, 150), [found], [])] == [("H", False)]


def test_tracks_that_grow_with_their_venue_are_told_once(starter_report):
    found = intake("ALOFT", {name: series([100, 130, 160, 200]) for name in "ABC"}, {}, 0.05)
    told = submission_findings(replace(starter_report, intakes=(found,), outside_limits=()))
    assert [each.headline for each in told] == ["Submissions to ALOFT grew after 2021"]


def test_no_growth_is_tested_across_a_change_of_the_call_or_of_declaring():
    split = series([200, 200, 100, 100])
    assert venue(A=split).of("A").change.verdict == "fading"
    assert venue({"A": 2023}, A=split).of("A").change.verdict == "steady"
    undeclared = venue(A=series([20, 100, 100, 100]), **{"": series([400])})
    assert undeclared.of("A").growth.before.year == 2022


def test_a_rate_is_compared_within_each_year():
    assert venue(A=series(LEVEL, 0.12)).of("A").gap.verdict == "lower"
    # A is small in the easy year and large in the hard one, and no harder in either.
    counts = {
        "A": [Count(2023, 50, 25), Count(2024, 500, 50)],
        "B": [Count(2023, 500, 250), Count(2024, 50, 5)],
    }
    assert intake("ALOFT", counts, {}, 0.05).of("A").gap.verdict == "alike"


def test_chance_seldom_gives_growth_or_a_gap():
    draw, claims = np.random.default_rng(0), []
    for _ in range(100):
        sizes = draw.poisson([[20], [60], [100], [140]], (4, 4))
        counts = {
            name: [Count(2021 + n, size, draw.binomial(size, 0.25)) for n, size in enumerate(own)]
            for name, own in zip("ABCD", sizes.tolist(), strict=True)
        }
        tracks = intake("ALOFT", counts, {}, 0.05).tracks
        claims.append(
            [
                any(t.change.verdict != "steady" for t in tracks),
                any(t.gap.verdict != "alike" for t in tracks),
            ]
        )
    assert np.sum(claims, axis=0).max() <= 10


def by_track(every, calls=(), aliases=None):
    names = TrackNames(Corpus((), calls, totals(every)), aliases or {})
    found = intakes_of(every, names, {}, 0.05)
    return {each.name: each.counts for own in found for each in own.tracks}


def test_codes_join_and_an_empty_track_counts():
    call = Call("ALOFT", 2024, (Track("Sea"), Track("Air")))
    every = [*sent("S", 8, 2), *sent("Sea", 2, 1), *sent("My own odd topic", 1, 0, 2023)]
    assert by_track(every, (call,), {"Sea": ["S"]}) == {
        "Sea": (Count(2024, 10, 3),),
        "Air": (Count(2024, 0, 0),),
    }


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        ({"Sea": (20, 5), "Air": (9, 4), "Odd": (1, 0)}, {"Sea": (20, 5), "": (10, 4)}),
        ({"Sea": (20, 5), "Air": (9, 4), "": (1, 0)}, {"Sea": (20, 5), "": (10, 4)}),
        ({"Sea": (20, 5), "Air": (3, 1), "Odd": (2, 0)}, {"Sea": (20, 5), "": (5, 1)}),
        ({"Sea": (20, 5), "Air": (30, 29)}, {"": (50, 34)}),
        ({"Sea": (20, 19), "Air": (9, 8)}, {}),
    ],
)
def test_no_small_track_is_shown_or_left_over_from_the_total(cells, shown):
    call = Call("ALOFT", 2024, (Track("Sea"), Track("Air")))
    every = [each for name, cell in cells.items() for each in sent(name, *cell)]
    assert by_track(every, (call,)) == {name: (Count(2024, *shown[name]),) for name in shown}


def test_codes_without_aliases_leave_no_track_of_the_call_empty():
    every, call = sent("XQ", 8, 2), Call("ALOFT", 2024, (Track("Sea"), Track("Air")))
    [found] = intakes_of(every, TrackNames(Corpus((), (call,), totals(every)), {}), {}, 0.05)
    assert [each.name for each in found.tracks] == ["XQ"]


def test_small_cells_are_held_back_and_cannot_be_worked_out():
    cells = {
        "few": [(4, 0)],
        "two rejected": [(30, 28)],
        "none rejected": [(9, 9)],
        "Box-kites": [(5, 2), (6, 1)],
        "a small year": [(9, 2), (1, 0)],
        "small years": [(3, 1), (3, 0)],
        "hidden": [(9, 1)],
    }
    every = [
        each
        for keyword, years in cells.items()
        for n, cell in enumerate(years)
        for each in sent("A", *cell, 2023 + n, (keyword,))
    ]
    every += sent("A", 1, 0, 2024, ("box kite",))
    found = with_terms(venue(), every, [], ["hidden"]).keywords
    assert {each.name: (each.counts, each.total) for each in found} == {
        "Box-kites": ((Count(2023, 5, 2), Count(2024, 7, 1)), Count(None, 12, 3)),
        "a small year": ((Count(2023, 9, 2),), None),
        "small years": ((), Count(None, 6, 1)),
    }


def drones():
    wordings = "clockwork survey drones", "CSDs"
    return [replace(make_report().concepts[0], id="clockwork-survey-drones", wordings=wordings)]


def test_a_concept_counts_submissions_under_any_of_its_wordings():
    every = [
        *sent("A", 3, 1, title="CSDs"),
        *sent("A", 3, 0, title="A clockwork survey drone"),
    ]
    [found] = with_terms(venue(), every, drones(), []).concepts
    assert (found.name, found.total) == ("clockwork-survey-drones", Count(None, 6, 1))


def test_concepts_are_counted_only_in_years_whose_submissions_nearly_all_have_text():
    every = [
        *sent("A", 9, 1, 2022, keywords=("CSDs",)),
        *sent("A", 8, 1, 2023, title="CSDs"),
        *sent("A", 2, 0, 2023),
        *sent("A", 9, 2, 2024, title="CSDs"),
        *sent("A", 1, 0, 2024, keywords=("CSDs",)),
    ]
    [found] = with_terms(venue(), every, drones(), []).concepts
    assert (found.counts, found.total) == ((Count(2024, 9, 2),), Count(None, 9, 2))
    assert not with_terms(venue(), every[:9], drones(), []).concepts


def test_without_submissions_the_limits_hold_for_papers(content, small_site):
    tables = trackrecord.build(content, content.parent / "site", overrides=["tracks.limits=[0, 6]"])
    over = tables["track_shares"].query("year == 2025 and papers > 6")
    largest = over.sort_values(["papers", "venue", "track"], ascending=[False, True, True]).iloc[0]
    front = (content.parent / "site/index.html").read_text()
    assert f"“{largest.track}” is over its limit at {largest.venue}" in front
    assert f"{largest.papers} papers in 2025</a>, and should have at most 6" in front
