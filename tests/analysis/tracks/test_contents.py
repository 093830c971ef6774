"""A track's topics, sub-tracks, words and concepts, all counted from its own papers."""

from dataclasses import replace
from math import log
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_array

from tests.support.planted import cells, concepts_on, prepared
from trackrecord.analysis.topics.records import Link
from trackrecord.analysis.tracks.contents import track_concepts, track_words
from trackrecord.analysis.tracks.footprints import footprints
from trackrecord.analysis.tracks.profiles import TopicParts, track_histories
from trackrecord.analysis.tracks.records import Match, TopicTrack
from trackrecord.analysis.tracks.sizes import Membership
from trackrecord.analysis.tracks.ties import is_tied, topic_tracks
from trackrecord.analysis.weighted import Member
from trackrecord.corpus.records import Track
from trackrecord.settings import TrendSettings
from trackrecord.statistics.comparability import TITLE
from trackrecord.statistics.shapes import UNTESTED
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording


def membership(*years, first=2021):
    """Each year is the number of papers in the tracks Air and Sea, which come in that order."""
    own = cells([("V", year, sum(sizes)) for year, sizes in enumerate(years, first)])
    firsts = np.concatenate([np.repeat([0, 1], sizes) for sizes in years]).astype(np.int32)
    every = (tuple(range(len(years))),) * 2
    return Membership(("Air", "Sea"), firsts, own, every, every, TrendSettings(), 1)


def concepts_in(members, **on):
    """Each concept is given by its papers in Air and Sea, year by year."""
    holds = np.zeros((len(members.firsts), len(on)), dtype=bool)
    for column, years in enumerate(on.values()):
        for cell, counts in zip(members.cells, years, strict=True):
            for track, count in enumerate(counts):
                rows = cell.start + np.flatnonzero(members.firsts[cell.rows] == track)
                holds[rows[:count], column] = True
    papers = [str(row) for row in range(len(holds))]
    found = track_concepts(members, concepts_on(list(on), holds), papers)
    return {name: {each.concept: each for each in own} for name, own in found.items()}


@pytest.mark.parametrize(
    ("papers", "by_track", "track_share", "tied"),
    [
        (1, [27, 1], 0.03, False),
        (7, [21, 7], 0.03, True),
        (6, [6, 6, 6, 5, 5], 0.03, False),
        (2, [2], 0.03, False),
        (10, [18, 10], 0.34, False),  # no more than a track of that size has of any topic
        (10, [10, 9, 9], 0.34, True),
    ],
)
def test_a_tie_takes_a_good_part_of_a_topic(papers, by_track, track_share, tied):
    assert is_tied(papers, by_track, track_share) == tied


def test_every_paper_of_a_topic_is_counted_and_no_track_is_no_tie():
    tracks = dict(zip(map(str, range(40)), [*[""] * 4, *"AAABBBC", *"A" * 29], strict=True))
    topic = SimpleNamespace(
        id="t", venue="V", year=1, members=[Member(str(n), 1) for n in range(11)]
    )
    study = SimpleNamespace(papers=list(tracks))
    placed = [SimpleNamespace(venue="V", year=1, study=study, firsts=list(tracks.values()))]
    assert [(each.track, each.papers, each.tied) for each in topic_tracks([topic], placed)] == [
        ("", 4, False),
        ("B", 3, True),
        ("A", 3, False),
        ("C", 1, False),
    ]


def test_only_matches_and_ancestors_that_the_papers_bear_out_are_accumulated():
    def year(number, tracks, **shares):
        return TopicParts("V", number, list(shares), np.array([[*shares.values()]] * 40), tracks)

    modelled = [
        year(2021, ["Sea"], early=0.1, rest=0.9),
        year(2022, ["Air"], adrift=1.0),
        year(2023, ["Air"], old=0.25, other=0.75),
        year(2024, ["Air"], own=0.5, stray=0.3, quiet=0.2),
    ]
    matches = [Match(topic, "Air", 1, 0.3, 0.5, 0.2, ("lift",)) for topic in ("own", "stray")]
    papers = {"stray": 1, "own": 9, "quiet": 4, "old": 5, "adrift": 1}
    held = [TopicTrack(topic, "Air", n, n > 1) for topic, n in papers.items()]
    parents = {"own": "old", "old": "adrift", "adrift": "early", "stray": "other"}
    links = [Link(*pair, 0.3, 0.6, "continues", (), (), 0.7) for pair in parents.items()]
    history = dict(track_histories(modelled, matches, held, links, 20, 1))["Air"]
    assert [match.topic for match in history.matches] == ["own"]
    assert [s.value for s in history.accumulated] == pytest.approx([0.1, 0, 0.25, 0.5])
    assert [s.value for s in history.by_words.accumulated] == pytest.approx([0.1, 1, 1, 0.8])
    assert [each.topic for each in history.holding] == ["own", "quiet", "stray"]
    assert history.lineage == ("early", "adrift", "old", "own", "quiet")


def test_the_weight_of_a_tracks_topics_counts_only_their_papers_in_the_track():
    def year(number, tracks, **shares):
        return TopicParts("V", number, list(shares), np.array([[*shares.values()]] * 50), tracks)

    modelled = [
        year(2022, ["Sea"], early=1.0),
        year(2023, ["Air", "Sea"], old=0.2, ended=0.8),
        year(2024, ["Air", "Sea"], own=0.6, other=0.4),
    ]
    held = [
        *(TopicTrack("old", "Air", 10, True), TopicTrack("ended", "Air", 12, True)),
        *(TopicTrack("own", "Air", 8, True), TopicTrack("own", "Sea", 22, True)),
        TopicTrack("other", "Air", 1, False),
    ]
    links = [
        Link(*pair, 0.3, 0.6, "continues", (), (), 0.7)
        for pair in (("own", "old"), ("old", "early"))
    ]
    matches = [Match("own", "Air", 1, 0.3, 0.5, 0.2, ("lift",))]
    history = dict(track_histories(modelled, matches, held, links, 20, 1))["Air"]
    assert [s.value for s in history.by_words.accumulated] == pytest.approx([1, 0.2, 0.6])
    counts = [(s.year, s.papers, s.value) for s in history.in_track]
    assert counts == [(2023, 10, 0.2), (2024, 8, 0.16)]


def test_a_sub_track_counts_only_the_papers_of_its_track():
    text = Sentences.of(prepared(["Box kites", "Balloons", *["Box kites at sea"] * 3]))
    tracks = Track("Air", ("Box kites",)), Track("Sea", ("Balloons",))
    found = footprints(tracks, [text], membership((2, 3)), list("abcde"), Wording())
    [kites], [balloons] = found["Air"], found["Sea"]
    assert (kites.papers, kites.shares[0].value, kites.elsewhere) == (("a",), 0.2, (3,))
    assert (balloons.papers, balloons.elsewhere) == ((), (1,))


def test_a_mistyped_sub_track_is_read_alike_in_a_year_whose_papers_have_the_slip_too():
    years = ["Multilingual kites"] * 3, ["Multilingual kites", "Mutlilingual fog", "Fog"]
    texts, tracks = (
        [Sentences.of(prepared(y)) for y in years],
        [Track("Air", ("Mutlilingual kites",))],
    )
    [kites] = footprints(tracks, texts, membership((3, 0), (3, 0)), "abcdef", Wording())["Air"]
    assert [share.papers for share in kites.shares] == [3, 1]


def test_a_concepts_shape_is_of_the_tracks_papers_and_not_of_the_fields():
    # Air doubles each year and kites with it. Radar moves from Sea to Air.
    members = membership((40, 200), (80, 160), (160, 80))
    found = concepts_in(
        members, kites=[(20, 0), (40, 0), (80, 0)], radar=[(0, 60), (20, 24), (60, 0)]
    )
    kites, radar = found["Air"]["kites"], found["Air"]["radar"]
    assert (kites.shape.kind, {share.value for share in kites.shares}) == ("steady", {0.5})
    assert (radar.shape.kind, found["Sea"]["radar"].shape.kind) == ("new", "fading")
    assert list(found["Air"]) == ["kites", "radar"] and list(found["Sea"]) == ["radar"]
    assert {members.firsts[int(paper)] for paper in radar.papers} == {0}
    assert len(radar.papers) == 80


NEWS = {"jets": [(2, 0), (2, 0), (25, 0)], "drones": [(0, 9), (0, 9), (3, 9)]}


def test_what_is_new_rose_beyond_chance_or_was_never_in_the_track():
    found = concepts_in(membership(*[(50, 50)] * 3), **NEWS)
    told = {name: (bool(each.latest), each.debut) for name, each in found["Air"].items()}
    assert told == {"jets": (True, False), "drones": (False, True)}
    assert not found["Sea"]["drones"].debut
    grown = concepts_in(membership((10, 50), (10, 50), (80, 50)), **NEWS)
    assert not grown["Air"]["drones"].debut


def test_nothing_is_new_across_a_change_of_call_or_of_text():
    members = membership(*[(50, 50)] * 3)
    titles = [replace(c, texts=c.texts * 0, basis=TITLE) for c in members.cells[:2]]
    for broken in (
        replace(members, spans=((0, 1), (0, 1))),
        replace(members, cells=(*titles, members.cells[2])),
    ):
        for each in concepts_in(broken, **NEWS)["Air"].values():
            assert (each.latest, each.debut, each.shape.kind) == (None, False, "steady")


def test_no_shape_starts_from_a_handful_of_papers():
    members = membership((3, 50), (60, 50), (60, 50))
    shape = concepts_in(members, kites=[(3, 0), (3, 0), (3, 0)])["Air"]["kites"].shape
    assert (shape.kind, shape.years) == ("steady", (2022, 2023))


def test_a_track_without_papers_in_some_years_or_in_all():
    found = concepts_in(membership((0, 9), (5, 9)), kites=[(0, 0), (4, 0)])["Air"]["kites"]
    assert ([share.year for share in found.shares], found.shape) == ([2022], UNTESTED)
    assert list(concepts_in(membership((0, 9), (0, 9)), kites=[(0, 3), (0, 3)])) == ["Sea"]


def test_a_tracks_words_are_common_in_it_and_particular_to_it():
    holds = csr_array(np.array([[1, 1, 1, 1], [1, 1, 0, 1], *[[1, 0, 0, 0]] * 6]))
    terms = {"wind": "wind", "kite": "kites", "once": "once", "kite model": "kite models"}
    air = track_words(membership((2, 6)), list(terms.items()), holds)["Air"]
    assert [term.text for term in air] == ["kites", "wind"]
    assert [term.weight for term in air] == pytest.approx([log(1 + 4), log(1 + 1)])
