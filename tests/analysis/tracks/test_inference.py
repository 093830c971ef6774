"""A concept that pervades the field, and how often inferred tracks are right."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.planted import THEMES, prepared_papers, proceedings
from trackrecord.analysis.studies import Study
from trackrecord.analysis.tracks import accuracy, pervasive
from trackrecord.analysis.tracks.declaring import TrackNames
from trackrecord.analysis.tracks.mismatches import Mismatch
from trackrecord.analysis.tracks.placing import TrackModel
from trackrecord.analysis.tracks.rosters import programme_of
from trackrecord.corpus.records import Call, Corpus, Track
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.theme import Theme
from trackrecord.render.variables import template_filters, template_globals
from trackrecord.statistics.comparability import cells_of
from trackrecord.text.vectors import Sentences, TextVectors
from trackrecord.text.wording import Wording

NAMES = list(THEMES)[:3]
CALL = tuple(Track(name) for name in NAMES)
CALLS = (Call("V", 2003, CALL),)


def text_of(papers):
    return Sentences.of(prepared_papers(papers))


def test_a_term_weighs_what_it_does_in_the_year_that_uses_it_most():
    def year(using):  # 100 papers, of one word each
        words = np.array([[n < using, -1] for n in range(100)], dtype=np.int32)
        return Sentences(("old", "rage"), words.ravel(), np.arange(0, 201, 2))

    def rarity(texts, years):
        return pervasive.field_vectors(Sentences.sampled(texts), texts, years).rarity[1]

    texts = [year(0), year(0), year(0), year(64)]
    assert rarity(texts, [1, 2, 3, 4]) == pytest.approx(-np.log((64 - 2 * 8) / 100))
    assert rarity(texts, [1, 1, 1, 1]) == pytest.approx(np.log(401 / 64))  # one venue's subject
    assert rarity([*texts[:3], year(9)], [1, 2, 3, 4]) == pytest.approx(np.log(401 / 9))


def test_papers_that_use_what_all_use_stay_in_their_own_tracks(monkeypatch):
    aside = " Magic lanterns (MLs) help. A magic lantern is an ML. We light magic lanterns."
    *earlier, last = (proceedings("V", year, [12] * 3).papers for year in range(2001, 2009))
    using = [replace(p, abstract=p.abstract + aside) for p in last]
    about = [replace(p, title="Wicks of magic lanterns", abstract=aside) for p in last[:4]]
    texts = [*map(text_of, earlier), text_of(using + about)]

    def firsts():
        model = TrackModel.fit(texts, [(*CALL, Track("Magic Lanterns", ("wicks",)))], Wording())
        return model.transform(texts[-1], [0])[0].scores.argmax(axis=1).tolist()

    assert firsts() == [0] * 12 + [1] * 12 + [2] * 12 + [3] * 4
    plain = "trackrecord.analysis.tracks.placing.field_vectors"
    monkeypatch.setattr(plain, lambda sample, *_: TextVectors.fit(sample))
    assert firsts().count(3) > 20


def declaring(year, tracks, venue="V"):
    """Thirty papers on three themes, in order."""
    made = proceedings(venue, year, [10] * 3)
    papers = (replace(paper, track=track) for paper, track in zip(made.papers, tracks, strict=True))
    return replace(made, papers=tuple(papers))


def measured(*years, calls=CALLS):
    corpus = Corpus(years, calls)
    studies = [
        Study(each.name, each, cell, text_of(each.papers), (), None)
        for each, cell in zip(years, cells_of(corpus), strict=True)
    ]
    plan = accuracy.plan_trials(studies, programme_of(corpus, TrackNames(corpus, {}), CALL))
    return accuracy.measure_accuracy(*plan, Wording(), None)


TRUE, NONE = np.repeat(NAMES, 10).tolist(), [""] * 30


def test_whole_years_are_hidden_where_a_whole_year_is_inferred():
    odd = [NAMES[1], NAMES[1], *TRUE[2:]]
    found = measured(declaring(2001, TRUE), declaring(2002, odd), declaring(2003, NONE))
    assert (found.inferred, found.hidden, found.untested) == (30, "proceedings", ())
    assert (found.own.papers, found.own.first) == (60, 58)


def test_a_hidden_paper_teaches_nothing_of_itself():
    """Tracks that have nothing to do with the text can be learnt by heart, but not inferred."""
    lots = np.random.default_rng(0).choice(["North", "South", "West"], 29).tolist()
    made = declaring(2003, [*lots, ""])
    words = [f" {word}q" * 8 for word in ", ".join(THEMES.values()).split(", ")]
    papers = (replace(p, abstract=w) for p, w in zip(made.papers, words, strict=False))
    found = measured(replace(made, papers=tuple(papers)), calls=())
    assert (found.hidden, found.own.papers) == ("papers", 29)
    assert found.own.first < 18


def test_a_venue_with_other_tracks_gets_the_benchmark_and_not_its_sisters_figure():
    calls = (Call("V", 2003, CALL), Call("W", 2003, (Track("Polyps"), Track("Boilers"))))
    found = measured(declaring(2003, TRUE), declaring(2003, NONE, "W"), calls=calls)
    assert (found.own, found.untested) == (None, ("W",))


def test_nothing_is_said_where_all_tracks_are_declared_or_proposed():
    assert measured(declaring(2003, TRUE)) is None
    assert measured(declaring(2003, NONE), calls=()) is None


def test_the_index_gives_its_own_figure_or_says_whose_it_quotes(starter_report):
    def text(found, *mismatches):
        report = replace(starter_report, accuracy=found, mismatches=mismatches)
        find = Catalogue(report)
        theme = Theme(None, "", template_globals(find), template_filters(find.palette))
        return theme.render("partials/inference.html", "tracks/index.html", {})

    own = accuracy.Accuracy(7, (), accuracy.Score(40, 30, 36), "proceedings", (("V", 2001),))
    assert "40 papers of V 2001" in text(own) and "right for 75.0%" in text(own)
    assert "first or second for 90.0%" in text(own) and "IJCAI" not in text(own)
    assert "At another conference, IJCAI" in text(accuracy.Accuracy(7, ("V",)))
    assert "“&lt;P&amp;S&gt;”" in text(None, Mismatch("V", 2001, ("<P&S>",), ("Air",)))
