from itertools import permutations

from tests.support.reading import papers, reasons, survey, titles

HEADER = "title,year,venue,doi,abstract,authors,citations\n"


def test_one_paper_in_two_files_is_the_fuller_record_filled_out():
    found = survey(
        {
            "a.csv": HEADER + "TIDES.,2020,XY,,,,7\nWind (preprint),2019,ZZ,10.1000/W,,,\n",
            "b.csv": HEADER + "Tides,2020,xy,,We watch.,Bo Li,\n"
            "Wind,2020,XY,https://doi.org/10.1000/w,We feel.,,\n",
        }
    )
    assert sorted((each.title, each.abstract, each.citations) for each in found.papers) == [
        ("Tides", "We watch.", 7),
        ("Wind", "We feel.", None),
    ]
    assert reasons(found) == [(2, "a repeat"), (3, "a repeat")]
    assert found.skipped[0].detail.endswith("b.csv, line 2")


def test_the_order_of_rows_never_matters():
    rows = [
        "Tides,2020,XY,,Aa.,,1\n",
        "tides,2020,xy,10.1000/t,Bb.,,2\n",
        "The tides,2021,XY,10.1000/t,,Bo Li,\n",
        "Wind,2020,Xy,,,,\n",
    ]
    results = {tuple(papers(HEADER + "".join(order))) for order in permutations(rows)}
    assert [len(each) for each in results] == [2]


def test_what_is_only_alike_stays_apart():
    rows = ["C,2020,XY", "C++,2020,XY", "C,2021,XY", "C,2020,ZZ", "潮,2020,XY", "風,2020,XY"]
    found = papers("\n".join(["title,year,venue", *rows]))
    assert len({paper.id for paper in found}) == 6


def test_a_volumes_doi_does_not_join_its_papers():
    rows = [f"{title},2020,XY,10.1000/volume" for title in "ABC"]
    assert titles(papers("\n".join([HEADER, *rows]))) == list("ABC")


def test_an_id_outlasts_new_papers_and_a_fuller_record():
    (alone,) = papers("title,year\nTides,2020\n")
    later = papers("title,year,venue,doi\nAir,2021,XY,\nTides.,2020,XY,10.1000/t\n")
    assert alone.id == later[1].id == "2020-" + alone.id[5:]


def test_papers_that_share_an_id_all_get_longer_ones():
    found = papers("id,title,year,venue\n1,A,2020,XY\n1,B,2021,XY\n2,C,2021,XY\n1,D,2021,XY\n")
    ids = [paper.id for paper in found]
    assert (ids[0], ids[2], len(set(ids))) == ("xy-2020-1", "2", 4)
