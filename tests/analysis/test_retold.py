"""A narrower concept's change is told beside a broader one's only if it is its own."""

from dataclasses import replace

import pytest

from tests.support.reports import make_report
from trackrecord.analysis.findings.papers import retold_concepts
from trackrecord.analysis.findings.sources import Sources
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.pages.concepts import concept_pages
from trackrecord.statistics.shapes import Shape
from trackrecord.statistics.shares import ALL_VENUES, counted_share

YEARS, SIZE = (2019, 2021, 2023), 500
PEAKED, NEW = Shape("peaked", YEARS, 2021, 0.001), Shape("new", (2019, 2023), None, 0.001)


@pytest.fixture(scope="module")
def report():
    return make_report()


@pytest.mark.parametrize(
    ("counts", "shape", "skipped", "retold"),
    [
        ((0, 15, 10), NEW, 0, ("plague-year",)),  # it fell too, but not beyond chance
        ((0, 1, 20), NEW, 0, ()),  # it went on rising
        ((0, 15, 15), NEW, 0, ()),  # it held its share
        ((0, 15, 10), NEW, 100, ()),  # its papers are others
        ((0, 15, 7), PEAKED, 0, ()),  # the two agree
    ],
)
def test_one_that_turned_with_a_broader_one_is_retold(report, counts, shape, skipped, retold):
    def concept(id_, counts, shape, broader=None, skipped=0):
        by_year = dict(zip(YEARS, counts, strict=True))
        shares = tuple(counted_share(ALL_VENUES, year, n, SIZE) for year, n in by_year.items())
        papers = tuple(f"{year}-{skipped + n}" for year in YEARS for n in range(by_year[year]))
        given = {"shape": shape, "shares": shares, "papers": papers, "broader": broader}
        return replace(report.concepts[0], id=id_, **given)

    broad = concept("plague", (0, 60, 30), PEAKED)
    narrow = concept("plague-year", counts, shape, "plague", skipped)
    sources = Sources(report.corpus, (), [broad, narrow], (), (), (), (), ())
    assert retold_concepts(sources) == retold


def test_what_is_retold_or_stands_for_something_hidden_is_not_at_a_glance(report):
    def at_a_glance(**changes):
        index = next(concept_pages(Catalogue(replace(report, **changes))))
        return {each.id for _, concepts in index.context["glance"] for each in concepts}

    every = at_a_glance()
    unfeatured = tuple(replace(each, featured=each.id != "kites") for each in report.concepts)
    assert "kites" in every
    assert at_a_glance(retold_concepts=("kites",)) == every - {"kites"}
    assert at_a_glance(concepts=unfeatured) == every - {"kites"}
