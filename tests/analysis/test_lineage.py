"""Lines of topics, on fits that are written out."""

import csv
import io
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.analysing import report_of
from tests.support.markup import broken_links
from tests.support.planted import proceedings, topic_fit
from tests.support.reports import site_of
from trackrecord.analysis.labels.entries import Labels
from trackrecord.analysis.topics.lineage import lineage, passing_over, with_ancestors
from trackrecord.analysis.topics.records import HIDDEN
from trackrecord.corpus.records import Corpus
from trackrecord.settings import LineageSettings, Settings

REEF, CHESS, SKY = {"reef": 50, "polyp": 30, "tide": 20}, {"pawn": 9}, {"comet": 9}


def year(hidden="", names=None, **topics):
    """A model of topics by id. `names` has the concepts of some."""
    found = [
        SimpleNamespace(id=each, label=each, concepts=(names or {}).get(each, ()))
        for each in topics
    ]
    return SimpleNamespace(
        cell=SimpleNamespace(venue="V"),
        fit=topic_fit(*topics.values()),
        topics=found,
        ids=list(topics),
        hidden=list(hidden),
    )


def linked(*years, **settings):
    topics, settings = [t for each in years for t in each.topics], LineageSettings(**settings)
    links, hidden = lineage(years, topics, settings), [t for each in years for t in each.hidden]
    return {link.topic: link for link in passing_over(hidden, links, years, topics, settings)}


@pytest.mark.parametrize("distance", ["hellinger", "kl"])
def test_heirs_branches_and_births(distance):
    after = year(
        w={"reef": 40, "tide": 40, "surf": 20}, x={"reef": 50, "polyp": 50}, y=SKY, z=CHESS
    )
    links = linked(year(A=REEF, B=CHESS, C={"violin": 9}), after, distance=distance)
    assert [link.kind for link in links.values()] == ["branches", "continues", "new", "continues"]
    assert [links[each].parent for each in "wxz"] == ["A", "A", "B"]
    assert (links["w"].gained, links["w"].lost) == (("surf",), ("polyp",))
    assert links["z"].hellinger == pytest.approx(0, abs=1e-6)
    assert np.isfinite(links["y"].kl)
    assert with_ancestors("wxy", links) == set("wxyA")


def test_the_owner_can_fix_the_distance_past_which_a_topic_is_new():
    years = year(A={"reef": 5, "tide": 5}), year(b={"reef": 5, "surf": 5})
    kinds = [linked(*years, new_above=limit)["b"].kind for limit in (0.5, 0.9)]
    assert kinds == ["new", "continues"]


def test_words_drawn_once_do_not_break_a_line():
    def small(mark):
        return {"reef": 9, "polyp": 9, "tide": 9} | {f"{mark}{n}": 1 for n in range(100)}

    link = linked(year(A=small("a"), B=CHESS), year(a=small("b"), b=CHESS))["a"]
    assert (link.kind, link.parent) == ("continues", "A")
    assert link.hellinger > link.new_above


def test_a_name_ties_topics_without_a_common_word():
    before = year(A=REEF, B=CHESS, names={"A": ("sea", "life")})
    link = linked(before, year(a=SKY, b=CHESS, names={"a": ("sea",)}))["a"]
    assert (link.kind, link.parent) == ("continues", "A")


def test_a_topic_follows_the_one_that_bears_its_phrase():
    before, after = year(A=REEF, B={"reef": 1, "kelp": 9}), year(a=REEF)
    before.fit = replace(before.fit, labels=("Polyps", "Kelp and reefs"))
    after.fit = replace(after.fit, labels=("Reefs",))
    link = linked(before, after)["a"]
    assert (link.parent, link.nearest.parent) == ("B", "A")


def test_a_topic_returns_and_rewrites_no_link():
    years = year(A=REEF, B=CHESS), year(b=CHESS), year(r=REEF, c=CHESS)
    links = linked(*years)
    assert (links["r"].parent, links["r"].returns, links["r"].nearest.parent) == ("A", True, "b")
    assert linked(*years[:2]) == {"b": links["b"]}


def test_lines_merge():
    link = linked(year(A=REEF, B=REEF | {"surf": 30}, C=CHESS), year(a=REEF))["a"]
    assert (link.parent, [each.parent for each in link.merged]) == ("A", ["B"])


def test_a_line_passes_over_a_hidden_topic():
    links = linked(year(A=REEF), year(h=REEF, hidden="h"), year(a=REEF))
    assert (links["a"].parent, links["a"].kind, links["a"].returns) == ("A", "continues", False)
    assert links["a"].nearest.parent == HIDDEN
    assert with_ancestors("a", links) == {"a", "A"}


@pytest.fixture(scope="module")
def pages():
    """Steam engines miss 2021. The first reefs, the last wheat and one subject are hidden."""
    sizes = {2020: [20, 20, 20, 20], 2021: [20, 0, 20, 20], 2022: [20, 20, 20, 20]}
    labels = Labels(
        subjects=[{"about": ["string quartet"], "hide": True}],
        topics=[
            {"about": ["lagoon"], "hide": True, "year": 2020},
            {"about": ["wheat"], "hide": True, "year": 2022},
        ],
    )
    corpus = Corpus(tuple(proceedings("V", *each) for each in sizes.items()))
    site = site_of(report_of(corpus, Settings(trends={"resamples": 99}), labels=labels))
    assert broken_links(site) == []
    return {path: data.decode(errors="replace") for path, data in site.files.items()}


def page_of(pages, topic):
    return next(text for path, text in pages.items() if path.endswith(f"{topic}.html"))


def test_pages_and_the_table_tell_of_a_return(pages):
    assert "It came back as" in page_of(pages, "2020-steam-engine")
    rows = {row["topic"]: row for row in csv.DictReader(io.StringIO(pages["data/links.csv"]))}
    row = rows["v-2022-steam-engine"]
    assert (row["kind"], row["source"]) == ("returns", "v-2020-steam-engine")
    assert row["parent"].startswith("v-2021")
    assert float(row["hellinger"]) > float(row["source_hellinger"])


def test_hiding_makes_no_page_untrue(pages):
    after, before = page_of(pages, "2021-coral-reef"), page_of(pages, "2021-wheat-harvest")
    assert "leaves out" in after and "the first year" not in after
    assert "leaves out" in before and "ends here" not in before
    assert "topics shown for" in page_of(pages, "2020-steam-engine")
    assert "leaves out 1 of them" in pages["subjects/index.html"]
    assert not any("2020-coral-reef" in text for text in pages.values())
