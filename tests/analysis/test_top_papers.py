"""Each list of top papers, on papers few enough to rank by hand."""

from dataclasses import replace

import pytest

from tests.support.reports import make_report
from trackrecord.analysis.findings.sources import Sources
from trackrecord.analysis.top_papers.awards import awarded
from trackrecord.analysis.top_papers.citations import citation_rates, most_cited
from trackrecord.analysis.top_papers.firsts import first_papers
from trackrecord.analysis.top_papers.lists import top_papers
from trackrecord.corpus.records import Corpus, Paper, Proceedings
from trackrecord.statistics.comparability import cells_of
from trackrecord.statistics.shapes import Shape
from trackrecord.statistics.shares import ALL_VENUES, counted_share


def proceedings(year, size=100, venue="XY", **fields):
    """Each field is a function of the paper's number."""
    papers = (
        Paper(f"{venue}{year}-{n}", f"T{n:03}", year, venue, **{k: f(n) for k, f in given.items()})
        for given in [{"abstract": lambda _: "Text."} | fields]
        for n in range(size)
    )
    return Proceedings(venue, year, tuple(papers))


def test_prizes_come_before_orals_and_what_most_papers_have_is_no_award():
    names = ["Oral", "Outstanding", "Outstanding", "Best paper", *["Poster"] * 8]
    found = awarded(Corpus((proceedings(2020, 12, award=names.__getitem__),)))
    outstanding = "Outstanding: one of 2 among 12 papers"
    assert [each.reason for each in found] == ["Best paper", outstanding, outstanding, "Oral"]


def test_a_paper_with_two_awards_stands_by_the_higher():
    names = ["Best demo", "Best paper", "Area prize; Best paper", *[""] * 9]
    found = awarded(Corpus((proceedings(2020, 12, award=names.__getitem__),)))
    assert [each.reason for each in found] == [
        "Best paper: one of 2 among 12 papers",
        "Area prize; Best paper",
        "Best demo",
    ]


def test_citations_are_compared_within_their_year():
    old = proceedings(2019, 20, citations=lambda n: 100 + min(n, 18))
    new = proceedings(2020, 20, citations=lambda n: n if n < 10 else None)
    barely = proceedings(2021, 20, citations=lambda n: n // 5)
    found = {each.paper: each for each in most_cited(Corpus((old, new, barely)).papers)}
    assert {paper: each.rank for paper, each in found.items()} == dict.fromkeys(
        ("XY2019-18", "XY2019-19", "XY2020-9"), 1
    )
    assert found["XY2020-9"].reason == "9 citations: number 1 in 2020, when the median paper has 4"


def test_a_group_is_cited_more_only_against_papers_of_its_own_age():
    old, new = (
        proceedings(2019, citations=lambda n: 500 + n),
        proceedings(2020, citations=lambda n: n),
    )
    famous = proceedings(2021, citations=lambda n: 900 + n if n < 30 else None)
    groups = {
        "old": old.papers,
        "top": new.papers[70:],
        "bottom": new.papers[:60],
        "few": new.papers[90:],
        "famous": famous.papers,
    }
    held = {("concept", name): [paper.id for paper in own] for name, own in groups.items()}
    rates = citation_rates(Corpus((old, new, famous)), held, 0.05)
    assert [(r.id, r.share.papers, r.share.total, r.expected, r.verdict) for r in rates] == [
        ("top", 25, 30, 0.25, "more"),
        ("old", 25, 100, 0.25, "unclear"),
        ("bottom", 0, 60, 0.25, "less"),
    ]


def firsts(counts, kind="new", change=lambda each: each, size=100, wordings=("text",)):
    """`counts` are the concept's papers in each year from 2018."""
    years = dict(enumerate(counts, start=2018))
    corpus = Corpus(tuple(change(proceedings(year, size)) for year in years))
    concept = replace(
        make_report().concepts[0],
        label="Kites",
        wordings=wordings,
        shape=Shape(kind, (2018, max(years)), None, 0.001),
        shares=tuple(counted_share(ALL_VENUES, year, n, size) for year, n in years.items()),
        papers=tuple(f"XY{year}-{n}" for year in reversed(years) for n in range(years[year])),
    )
    return first_papers(concept, {p.id: p for p in corpus.papers}, cells_of(corpus))


def test_the_first_paper_on_what_took_off():
    [first] = firsts([0, 0, 1, 20])
    assert first.paper == "XY2020-0"
    assert first.reason == "The first here on “Kites”, which reached 20.0% of papers in 2021"
    assert [each.reason[:18] for each in firsts([0, 0, 2, 20])] == ["One of the first 2"] * 2


@pytest.mark.parametrize(
    "counts", [[1, 2, 9, 20], [0, 1, 9, 20], [0, 0, 12, 50], [0, 0, 4, 8], [0, 0, 0, 5]]
)
def test_none_is_first_at_the_start_in_a_crowd_or_without_a_later_rise(counts):
    assert firsts(counts) == []


def test_an_acronym_alone_makes_no_first_paper_unless_it_is_the_only_name():
    texts = ["We fly Box-Kites (BKs).", "Background knowledge (BK) helps. BK is cheap."]

    def written(each):
        return proceedings(each.year, abstract=lambda n: texts[n % 2])

    def found(*wordings):
        return [each.paper for each in firsts([0, 0, 2, 20], change=written, wordings=wordings)]

    assert found("box kite", "BK") == ["XY2020-0"]
    assert found("brass kettle", "BK") == []
    assert found("BK") == ["XY2020-0", "XY2020-1"]


def test_a_concept_under_one_paper_in_a_hundred_has_not_taken_off():
    assert firsts([0, 0, 1, 9], size=1000) == []
    assert len(firsts([0, 0, 1, 10], size=1000)) == 1


def test_none_is_first_where_abstracts_or_its_venue_begin():
    def bare(each):
        return proceedings(each.year, abstract=lambda _: "") if each.year < 2020 else each

    def other_venue(each):
        return proceedings(each.year, venue="AB") if each.year < 2020 else each

    assert firsts([0, 0, 1, 20], change=bare) == firsts([0, 0, 1, 20], change=other_venue) == []
    assert firsts([0, 0, 1, 20], kind="steady") == []


def test_what_the_owner_hid_is_on_no_list():
    r = make_report(each=8)
    assert "kites" in {each.id for each in r.reading.citation_rates}
    assert any("kites" in each.reason for each in r.top_papers)
    concepts = [replace(each, featured=each.id != "kites") for each in r.concepts]
    topics = [topic for topic in r.topics if "kites" not in topic.id]
    sources = Sources(r.corpus, (), concepts, (), (), (), (), ())
    listed, reading = top_papers(sources, topics, cells_of(r.corpus), 0.05)
    assert "kites" not in {each.id for each in reading.citation_rates}
    assert listed
    assert not any("kites" in each.reason for each in listed)


def test_a_shortlist_has_only_its_own_papers(starter_report):
    shortlists = starter_report.reading.shortlists
    for concept in starter_report.concepts:
        own = shortlists["concept", concept.id]
        assert {each.paper for each in own} <= set(concept.papers)
    assert {each.list for own in shortlists.values() for each in own} >= {"award", "typical"}
