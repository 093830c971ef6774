"""A track that is renamed, and given its alias, after an edition was frozen."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from tests.support.planted import sized
from trackrecord.analysis.tracks.placements import PlacedProceedings
from trackrecord.analysis.tracks.placing import Fit
from trackrecord.analysis.tracks.rosters import Roster
from trackrecord.corpus.records import Track
from trackrecord.editions.inheritance import Inheritance
from trackrecord.editions.stored import Earlier, Stored, StoredProceedings, digests
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.editions.forwards import forwards
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.editions.successors import Successors
from trackrecord.settings import Settings
from trackrecord.statistics.comparability import cells_of
from trackrecord.text.wording import Wording


def test_papers_stay_where_the_edition_put_them_under_a_new_name_and_a_merger():
    corpus = sized([2])
    then = (Track("Stones", ("Flint",)), Track("Air"), Track("Sand", ("Dunes",)))
    scores = np.array([[0.3, 0.4, 0.3], [0.1, 0.3, 0.6]], dtype=np.float32)
    stored = StoredProceedings(digests(corpus.papers), None, (), then, scores)
    earlier = Earlier(2001, Stored("", "", (stored,), None, ()))
    settings = Settings.model_validate({"tracks": {"aliases": {"Rock": ["Stones", "Sand"]}}})
    now = (Track("Rock", ("Flint", "Dunes")), Track("Air"))
    study = SimpleNamespace(cell=cells_of(corpus)[0])
    placed = PlacedProceedings(study, Roster(now, (), ((), ())), {now: Fit(*[np.eye(2)] * 2)})
    (kept,) = Inheritance(corpus, settings, Wording(), earlier).with_kept_scores([placed])
    assert kept.fit.scores.argmax(axis=1).tolist() == [1, 0]


def test_a_former_name_leads_to_the_track_with_or_without_an_edition(starter_report):
    track, other = starter_report.tracks[:2]
    former = {track.name: ("Old Stones", "P&S", other.name)}
    find = Catalogue(replace(starter_report, former_names=former))
    page = f"tracks/{track.id}.html"
    assert forwards([], find, [page]) == {"tracks/old-stones.html": page, "tracks/p-s.html": page}
    edition = EditionInfo(2020, "", {"tracks": [{"name": "Old Stones"}]})
    assert Successors(edition, find).renamed_tracks["Old Stones"] == track
