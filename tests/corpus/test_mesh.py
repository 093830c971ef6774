"""MeSH headings are keywords."""

import json

import pytest

from tests.support.reading import papers

PAIN = "Pain, Postoperative"
OPENALEX = {"authorships": [], "mesh": [{"descriptor_name": PAIN, "qualifier_name": "therapy"}]}
EUROPE_PMC = {"meshHeadingList": {"meshHeading": [{"descriptorName": PAIN, "majorTopic_YN": "N"}]}}


@pytest.mark.parametrize(
    ("text", "keywords"),
    [
        (f'title,year,mesh\nTides,2020,"{PAIN}"\n', (PAIN,)),
        (
            f'title,year,MeSH Terms,keywords\nTides,2020,"*Humans; {PAIN}/therapy","I/O, sea"\n',
            ("I/O", "sea", "Humans", PAIN),
        ),
        (
            f"PMID- 1\nTI  - Tides\nDP  - 2020\nMH  - {PAIN}/*drug therapy/prevention &\n"
            "      control\nMH  - *Humans\nOT  - *I/O\n",
            ("I/O", PAIN, "Humans"),
        ),
        (
            f"TY  - JOUR\nTI  - Tides\nPY  - 2020\nKW  - Humans\n{PAIN}/*therapy\nER  - \n",
            ("Humans", PAIN),
        ),
        (json.dumps([{"title": "Tides", "year": 2020} | OPENALEX]), (PAIN,)),
        (json.dumps([{"title": "Tides", "year": 2020} | EUROPE_PMC]), (PAIN,)),
        ("title,year,tags\nTides,2020,weak-accept\n", ()),
    ],
)
def test_headings_lose_their_qualifiers_and_follow_the_authors_keywords(text, keywords):
    (paper,) = papers(text)
    assert paper.keywords == keywords
