"""Keywords against hand-worked counts and planted ways of collecting them."""

from collections import Counter

import pytest

from tests.support.keywords import corpus_with, keywords_of, planted, typed
from trackrecord.analysis.keywords.collection import Collection
from trackrecord.statistics.corroboration import is_borne_out
from trackrecord.statistics.shares import counted_share, pooled_share


def four_years():
    return {year: typed(100, year) for year in range(2016, 2020)}


def counts(year):
    return {name: (share.papers, share.total) for name, share in year.shares}


def moved(found):
    steady = {each.name for each in found.leading if each.shape.kind == "steady"}
    return {k.name: (k.shape.kind, k.borne_out) for k in found.leading if k.name not in steady}


def test_spellings_are_one_keyword_and_shares_are_of_the_papers_with_any():
    given = [
        ["colour model", "Color-Models"],
        ["colour model", "Iron (II)"],
        ["Color Models (CMs)", "Iron (III)"],
        ["color models."],
        [],
    ]
    (year,) = keywords_of(corpus_with({2020: given})).years
    assert counts(year) == {"colour model": (4, 4), "Iron (II)": (1, 4), "Iron (III)": (1, 4)}
    assert (year.papers, year.giving, year.uses, year.standing) == (5, 4, 6, "alone")


def test_a_later_year_renames_no_keyword():
    found = keywords_of(corpus_with({2020: [["kite"], []], 2021: [["Kites"], ["Kites"]]}))
    assert list(map(counts, found.years)) == [{"kite": (1, 1)}, {"kite": (2, 2)}]


def test_what_the_owner_hid_is_left_out_and_moves_no_other_share():
    corpus = corpus_with({2020: [["Kites"], ["wind"]]})
    found = keywords_of(corpus, hidden=("kite",))
    assert counts(found.years[0]) == {"wind": (1, 2)}
    assert [each.name for each in found.leading] == ["wind"]
    assert keywords_of(corpus, hidden=("kite", "wind")) is None


def test_variety_is_the_distinct_keywords_expected_in_a_sample():
    # Of the six pairs that can be drawn from a, a, a and b, three hold both keywords.
    year = Collection(4, 4, False, Counter("aaab"))
    assert [year.variety(drawn) for drawn in (1, 2, 4)] == pytest.approx([1, 1.5, 2])


@pytest.mark.parametrize(
    ("odd", "standing"),
    [
        (typed(100, 1, choices=40), "variety"),
        (typed(100, 1, each=8), "number"),
        (typed(100, 1, word="Begriff"), "vocabulary"),
        (typed(40, 1) + [[]] * 60, "few"),
        ([[]] * 100, "none"),
        (typed(20, 1), "thin"),
        (typed(250, 1), "compared"),
    ],
)
def test_a_year_that_was_collected_otherwise_is_not_compared(odd, standing):
    found = keywords_of(corpus_with(four_years() | {2017: odd}))
    assert [each.standing for each in found.years] == ["compared", standing, *["compared"] * 2]
    assert (2017 in [share.year for share in found.leading[0].shares]) == (standing == "compared")
    assert found.tested and not moved(found)


def test_a_pick_list_makes_no_peak_but_keeps_its_counts():
    years = four_years() | {2017: typed(100, 1, choices=40)}
    found = keywords_of(corpus_with(planted(years, "deep learning", (4, 71, 4, 4))))
    assert not moved(found)
    assert counts(found.years[1])["deep learning"] == (71, 100)


@pytest.mark.parametrize("in_titles", [True, False])
def test_a_rise_is_found_and_checked_against_the_text(in_titles):
    years = planted(four_years(), "kites", (2, 10, 25, 45))
    found = keywords_of(corpus_with(years, titled=["kites"] * in_titles))
    assert moved(found) == {"kites": ("rising", in_titles)}


def test_without_two_years_alike_the_latest_is_shown_untested():
    found = keywords_of(corpus_with({2020: typed(100, 1, choices=9), 2021: typed(100, 2)}))
    assert ([each.year for each in found.pooled], found.compared, found.tested) == ([2021], (), 0)


def test_a_change_between_periods_is_borne_out_by_the_whole_periods():
    def yearly(*counts):
        return [counted_share("", year, n, 100) for year, n in enumerate(counts, 2020)]

    labelled = yearly(0, 4, 20, 4)  # the two periods end alike
    quoted = [pooled_share(labelled[:2]), pooled_share(labelled[2:])]  # from 2% to 12%
    assert is_borne_out(quoted, yearly(5, 5, 17, 5))  # by 6 points
    assert not is_borne_out(quoted, yearly(5, 5, 5, 13))  # by 4
