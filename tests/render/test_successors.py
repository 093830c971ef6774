import csv
import io
from dataclasses import replace

import pytest

from trackrecord.corpus.records import Paper
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.editions.successors import same_papers

KITES = Paper("1", "Kites in a gale", 2024, "SOAR", authors=("Wren Puff",))


def edition_of(*papers):
    table = io.StringIO()
    rows = [(p.id, p.venue, p.year, p.title, "; ".join(p.authors), p.url) for p in papers]
    csv.writer(table).writerows([("id", "venue", "year", "title", "authors", "url"), *rows])
    return EditionInfo(2024, "", {}, {"data/papers.csv": table.getvalue().encode()})


@pytest.mark.parametrize(
    ("change", "same"),
    [
        ({"id": "x", "venue": "GLIDE", "authors": (), "title": "KITES IN A GALE."}, True),
        ({"title": "Something else entirely"}, True),
        ({"title": "Kites in a gael", "authors": ()}, True),
        ({"title": "Kites in a gael", "id": "x"}, True),
        ({"title": "Something else entirely", "authors": ("Lark Gust",)}, False),
        ({"title": "Something else entirely", "id": "x"}, False),
        ({"year": 2025}, False),
    ],
)
def test_a_paper_is_known_again_by_its_title_or_by_two_other_things(change, same):
    today = replace(KITES, **change)
    assert same_papers(edition_of(KITES), [today]) == ({"1": today} if same else {})


def test_one_paper_does_not_stand_for_two_of_its_title():
    twin = replace(KITES, id="2", venue="GLIDE")
    assert same_papers(edition_of(KITES, twin), [twin]) == {"2": twin}
