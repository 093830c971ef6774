"""The model that a page loads: its bounds, and what it keeps back."""

from dataclasses import replace

import numpy as np

from tests.support.analysing import report_of
from tests.support.planted import prepared_papers, proceedings
from tests.support.reports import configured
from trackrecord.analysis.fit import packing
from trackrecord.analysis.tracks.placing import TrackModel
from trackrecord.corpus.records import Call, Corpus, Track
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.pages.fit import fit_files, fit_pages
from trackrecord.settings import Settings
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording

TRACKS = (Track("Oceans", ("Coral reefs",)), Track("Sky", ("Solar eclipses",)))
QUICK = {
    "topics": {"count": 2, "iterations": 20, "resamples": 1},
    "subjects": {"count": 2, "iterations": 20},
    "trends": {"resamples": 99},
}


def test_the_model_is_bounded_and_keeps_the_call_and_the_newest_papers(monkeypatch):
    for name, most in {"MOST_PAPERS": 25, "_MOST_TERMS": 30, "_MOST_WEIGHED": 10}.items():
        monkeypatch.setattr(packing, name, most)
    years = (2024, 2022, 2023)
    texts = [Sentences.of(prepared_papers(proceedings("V", y, [5] * 4).papers)) for y in years]
    model = TrackModel.fit(texts, [TRACKS], Wording(), years=years)
    packed = packing.pack(model, 0, list(map(model.vectors.transform, texts)), years)
    called = {model.vectors.terms[n] for n in np.flatnonzero(model.calls[0].units.any(axis=1))}
    assert {packed.terms[n] for n in packed.called} == called != set()
    assert len(packed.terms) <= 30 + len(called) < len(model.vectors.terms)
    assert len(packed.axes.steps) == 10
    assert packed.rows.tolist() == [*range(20), *range(40, 45)]


def test_with_abstracts_kept_back_the_model_is_the_same_whatever_they_say():
    def files(aside):
        each = proceedings("V", 2024, [10, 10])
        papers = tuple(
            replace(paper, track=TRACKS[n // 10].name, abstract=paper.abstract + aside * (n % 2))
            for n, paper in enumerate(each.papers)
        )
        corpus = Corpus((replace(each, papers=papers),), (Call("V", 2024, TRACKS),))
        settings = Settings(**QUICK, publish={"abstracts": False})
        report = report_of(corpus, settings)
        return dict(fit_files(Catalogue(replace(report, concepts=()))))

    plain = files("")
    assert len(plain) == 2
    assert files(" Zephyrs were thwarting the geese.") == plain


def test_a_model_that_has_seen_abstracts_is_not_published_without_them(starter_report):
    find = Catalogue(configured(starter_report, publish={"abstracts": False}))
    assert [*fit_pages(find), *fit_files(find)] == []
