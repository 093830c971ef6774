"""A track's typical papers are spread over its topics."""

from types import SimpleNamespace

import numpy as np

from tests.support.planted import cells
from trackrecord.analysis.topics.records import Link
from trackrecord.analysis.tracks.placements import PlacedProceedings
from trackrecord.analysis.tracks.placing import Fit
from trackrecord.analysis.tracks.rosters import Roster
from trackrecord.analysis.tracks.typical import Candidate, spread, topic_lines, typical_papers
from trackrecord.analysis.weighted import Member
from trackrecord.corpus.records import Track


def on(line, papers, fit):
    return [
        Candidate(Member(f"{line}{n}", 0.5), line, (True, fit - n / 1000)) for n in range(papers)
    ]


def chosen(*groups):
    return " ".join(each.paper for each in spread([each for group in groups for each in group]))


def test_places_go_by_a_topics_papers_and_not_by_its_closeness():
    # The quotients are 24, 12, 8, 6, 4.8; then 14, 7, 4.7; then 5; and 1 for the stray.
    groups = on("a", 24, 0.3), on("b", 14, 0.2), on("c", 5, 0.9), on("stray", 1, 1.0)
    assert chosen(*groups) == "a0 b0 a1 a2 b1 a3 c0 a4"


def test_earlier_years_count_only_where_the_latest_has_few_papers():
    def placed(year, papers, score):
        roster = Roster((Track("Air"),), (), ((),) * papers)
        ids = [f"{year}-{n}" for n in range(papers)]
        study = SimpleNamespace(cell=cells([("V", year, papers)])[0], papers=ids)
        fit = Fit(*[np.full((papers, 1), score)] * 2)
        return PlacedProceedings(study, roster, {roster.tracks: fit})

    for papers, year in ((40, "2024"), (39, "2020")):
        typical = typical_papers([placed(2020, 90, 0.9), placed(2024, papers, 0.1)], [], [])
        assert typical["Air"][0].paper == f"{year}-0"


def test_a_bare_title_comes_after_papers_with_abstracts():
    bare = Candidate(Member("bare", 0.9), "", (False, 0.9))
    assert chosen([bare], on("", 2, 0.1)) == "0 1 bare"


def test_twins_and_a_continued_topic_are_one_line_and_a_branch_is_another():
    twins = {"old": (), "here": ("there",), "there": ("here",), "branch": ()}
    topics = [
        SimpleNamespace(id=id_, year=2023 if id_ == "old" else 2024, twins=others)
        for id_, others in twins.items()
    ]
    links = [
        Link(topic, "old", 0.3, 0.6, kind, (), (), 0.7)
        for topic, kind in (("here", "continues"), ("branch", "branches"))
    ]
    lines = topic_lines(topics, links)
    assert lines == {"old": "old", "here": "old", "there": "old", "branch": "branch"}
