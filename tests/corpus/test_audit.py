import pytest

from trackrecord.corpus.audit import audit, thin_years
from trackrecord.corpus.records import Corpus, Paper, Proceedings


def corpus(*sizes, abstract="We watch the tides."):
    return Corpus(
        tuple(
            Proceedings(venue, year, (Paper("p1", "Tides", year, venue, abstract),) * size)
            for venue, year, size in sizes
        )
    )


def test_thin_small_and_missing_years():
    sizes = {2015: 90, 2016: 12, 2017: 100, 2019: 110, 2020: 120}
    papers = corpus(*(("XY", year, size) for year, size in sizes.items()), ("ZZ", 2020, 3))
    thin, small, missing = thin_years(papers, 10)
    assert "XY 2016 (12 against about 100)" in thin
    assert "ZZ 2020" in small
    assert "No papers in XY 2018" in missing


def test_growth_and_meeting_every_other_year_are_not_faults():
    papers = corpus(("XY", 2016, 40), ("XY", 2018, 70), ("XY", 2020, 120))
    assert thin_years(papers, 10) == audit(papers) == []


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("ICST", "International Conference on Seas and Tides", True),
        ("Int. Conf. Robot. Autom.", "International Conference on Robotics and Automation", True),
        ("Interspeech", "Interspeach", True),
        ("ACL", "NAACL", False),
        ("Conference on Seas", "Conference on Lakes", False),
    ],
)
def test_likely_aliases(one, other, expected):
    warnings = audit(corpus((one, 2019, 1), (other, 2020, 1)))
    assert ["trackrecord suggest" in warning for warning in warnings] == [True] * expected
