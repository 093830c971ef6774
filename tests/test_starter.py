"""The stories that scripts/make_starter.py plants are found again in the published tables."""

import html
import sys

import pandas as pd
import pytest

from tests.support.processes import contents, finish
from tests.support.starter import REPOSITORY, STARTER
from trackrecord.publish import links


@pytest.fixture
def table(starter_site):
    return lambda name: pd.read_csv(starter_site / "data" / f"{name}.csv", keep_default_na=False)


def about(frame, column, word):
    """The rows whose first three words or phrases hold a word."""
    leading = frame[column].map(lambda cell: " ".join(cell.split("; ")[:3]))
    return frame[leading.str.contains(word)]


def verdicts(table, word):
    subjects = about(table("subjects"), "phrases", word)["id"]
    trends = table("trends").query("venue == ''")
    return set(trends[trends["subject"].isin(subjects)]["verdict"])


def test_the_script_writes_exactly_the_starters_papers(tmp_path):
    finish([sys.executable, str(REPOSITORY / "scripts/make_starter.py"), str(tmp_path)])
    for name in ("papers", "submissions", "match"):
        assert contents(tmp_path / name) == contents(STARTER / name)


def test_every_page_says_that_it_is_fiction(starter_site, starter_report):
    notice = starter_report.settings.site.notice
    assert "fiction" in notice
    pages = list(starter_site.rglob("*.html"))
    assert len(pages) > 100
    assert [page for page in pages if notice not in html.unescape(page.read_text())] == []


def test_no_link_is_broken_and_the_owner_has_nothing_to_mend(starter_site, starter_report):
    files = contents(starter_site)
    assert links.broken(files, files) == []
    assert starter_report.warnings == ()


def test_the_subjects_are_the_planted_ones(table):
    names = "turbine cargo pigeon telegraph whale orchard bee oxygen fog bridge storm airship"
    leading = table("subjects")["phrases"].str.partition("; ")[0]
    assert sorted(leading.str.extract(f"({names.replace(' ', '|')})")[0].fillna("")) == sorted(
        names.split()
    )


def test_mirror_telegraphs_are_born_in_2022(table):
    topics = about(table("topics"), "words", "mirror|telegraph")
    first = topics[topics["year"] == topics["year"].min()]
    assert set(zip(first["venue"], first["year"], strict=True)) == {
        ("ALOFT", 2022),
        ("ROOST", 2022),
    }
    assert set(table("links").set_index("topic").loc[first["id"], "kind"]) == {"new"}
    assert verdicts(table, "mirror|telegraph") == {"rising"}


def test_survey_drones_peak_in_2021_under_their_name_or_their_acronym(table):
    drones = table("concepts").set_index("id").loc["clockwork-survey-drones"]
    assert (drones["shape"], int(float(drones["peak_year"]))) == ("peaked", 2021)
    counted = table("paper_concepts").query("concept == 'clockwork-survey-drones'")
    assert set(counted["wording"]) == {"clockwork survey drones", "CSDs"}


def test_the_findings_tell_each_planted_story_once(starter_report):
    told = [each for each in starter_report.findings if each.about == "concept" and each.target]
    assert {"mirror-telegraphs", "clockwork-survey-drones", "carrier-pigeons"} <= {
        e.target for e in told
    }
    subjects = {concept.id: concept.subject for concept in starter_report.concepts}
    stories = [subjects[each.target] for each in told if "drone" not in each.target]
    assert len(stories) == len(set(stories))


def test_the_pigeon_post_fades(table):
    assert verdicts(table, "pigeon") == {"fading"}


@pytest.mark.parametrize("word", ["bee", "bridge", "fog", "airship"])
def test_what_was_planted_level_is_steady(table, word):
    assert verdicts(table, word) == {"steady"}


@pytest.mark.parametrize("venue", ["ALOFT", "ROOST"])
def test_kites_split_in_2022(table, venue):
    topics = table("topics").query("venue == @venue and year == 2022")
    kites = table("links").merge(about(topics, "words", "kite"), left_on="topic", right_on="id")
    assert sorted(kites["kind"]) == ["branches", "continues"]
    assert kites["parent"].nunique() == 1
    kinds = {("turbine" in words, "cargo" in words) for words in kites["words"]}
    assert kinds == {(True, False), (False, True)}


def test_the_venues_drift_together(table):
    between = table("divergence").query("venue_a != venue_b").sort_values("year_a")
    assert between["year_a"].corr(between["jsd"] - between["chance"], method="spearman") < -0.8
    assert between["p"].iloc[0] < 0.01
    assert between["p"].iloc[-1] > 0.05


@pytest.mark.parametrize(("kind", "word"), [("gap", "whale"), ("drop", "steam catapult")])
def test_the_review_finds_the_calls_faults_and_puts_them_first(table, kind, word):
    first = table("suggestions").query("kind == @kind and rank == 1")
    assert list(first["terms"].str.contains(word, case=False)) == [True, True]


def test_the_committees_findings_come_first(starter_report):
    headlines = [each.headline for each in starter_report.findings]
    assert headlines[0] == "The track “Kites and Wind Power” is over its limit at ALOFT"
    assert "The track “Health at Altitude” has a lower acceptance rate at ALOFT" in headlines[:5]


def test_the_submissions_add_up_and_the_renamed_track_has_one_history(table):
    sent, counts = pd.read_csv(STARTER / "submissions/aloft.csv"), table("submissions")
    assert counts.groupby("year")["submitted"].sum().equals(sent.groupby("year").size())
    assert list(counts.query("track == 'Post and Telegraph'")["year"]) == [2022, 2023, 2024, 2025]
    assert set(counts["track"]) == set(table("tracks")["track"])


def test_no_turn_of_phrase_from_the_titles_is_a_concept(table):
    assert not table("concepts")["label"].str.contains("Revisiting|Understanding|matters").any()
