import json
from hashlib import sha256
from pathlib import Path

import pytest

from trackrecord.corpus.formats.replies import shortfalls
from trackrecord.corpus.formats.trees import read_json

SERVICES = {
    "Crossref": lambda n, items: {"status": "ok", "message": {"total-results": n, "items": items}},
    "OpenAlex": lambda n, items: {"meta": {"count": n}, "results": items},
    "Semantic Scholar": lambda n, items: {"total": n, "data": items},
    "DBLP": lambda n, items: {"result": {"hits": {"@total": str(n), "hit": items}}},
    "OpenReview": lambda n, items: {"notes": items, "count": n},
}


@pytest.fixture(params=SERVICES)
def page(request):
    def page(total, numbers):
        items = [{"id": f"p{number}", "title": f"Tide {number}"} for number in numbers]
        return json.dumps(SERVICES[request.param](total, items))

    return page


def warnings(*texts):
    return list(shortfalls((Path(f"{n}.json"), read_json(text)) for n, text in enumerate(texts)))


def test_a_part_of_the_total_is_warned_of_once(page):
    (warning,) = warnings(page(1200, [1, 2]))
    assert warning.startswith("0.json: it holds 2 of 1,200 records")
    (warning,) = warnings(page(4, [1, 2]), page(4, [1, 2]), page(4, [3]))
    assert warning.startswith("0.json, 1.json, 2.json: they hold 3 of 4 records")


def test_pages_that_are_complete_together_are_not(page):
    first, second = page(3, [1, 2]), page(3, [3])
    for texts in ([first, second], [f"{first}\n{second}"], [f"[{first}, {second}]"]):
        assert warnings(*texts) == []
        assert sum(len(read_json(text).records) for text in texts) == 3


def test_a_total_may_grow_between_pages(page):
    assert warnings(page(200, range(100)), page(201, range(100, 201))) == []


def test_two_listings_do_not_complete_one_another(page):
    assert len(warnings(page(200, range(150)), page(201, range(150, 300)))) == 2


def test_fetched_lines_state_no_total():
    assert warnings('{"title": "A", "count": 9}\n{"title": "B", "total": 9}') == []


def test_a_record_is_known_by_the_same_digest_in_every_process(page):
    assert list(read_json(page(9, [1])).pages[0].held) == [sha256(b"'p1'").digest()]
