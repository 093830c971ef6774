"""The accuracy that reports quote is the one that placing has."""

from dataclasses import replace

import pytest

from tests.support.planted import prepared_papers
from tests.support.reading import CORPORA
from trackrecord.analysis.tracks.accuracy import BENCHMARK, Score
from trackrecord.analysis.tracks.names import name_key
from trackrecord.analysis.tracks.placing import TrackModel
from trackrecord.content import open_content
from trackrecord.corpus.calls.reading import read_call
from trackrecord.corpus.load import load
from trackrecord.corpus.selection import Selection
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording

IJCAI = CORPORA / "ijcai"


@pytest.mark.skipif(not IJCAI.is_dir(), reason="the IJCAI corpus is not here")
def test_ijcai_is_placed_from_its_calls_as_well_as_reports_say():
    corpus = load(open_content(sorted(IJCAI.glob("*.csv"))), Selection()).corpus
    calls = [read_call(IJCAI / f"tracks-{year}.md") for year in corpus.years]
    texts = [Sentences.of(prepared_papers(year.papers)) for year in corpus.proceedings]
    model, ranks = TrackModel.fit(texts, calls, Wording(), years=corpus.years), []
    for place, year in enumerate(corpus.proceedings):
        (fit,) = model.transform(texts[place], [place])
        for paper, scores in zip(year.papers, fit.scores, strict=True):
            best = [name_key(calls[place][n].name) for n in (-scores).argsort()[:2] if scores[n]]
            ranks.append(best.index(name_key(paper.track)) if name_key(paper.track) in best else 2)
    found = Score(len(ranks), ranks.count(0), ranks.count(0) + ranks.count(1))
    assert found.agrees_with(BENCHMARK), found
    assert not found.agrees_with(replace(BENCHMARK, first=BENCHMARK.first + 25))
