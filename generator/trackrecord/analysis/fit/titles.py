"""For a report that keeps its abstracts back: a model that has never seen one.

The build's own would give away which words each abstract has. This one is made from what the site
publishes anyway: the titles, the call and each paper's first track.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from trackrecord.analysis.fit.packing import Packed, pack
from trackrecord.analysis.tracks.placements import PlacedProceedings, declared_classifier
from trackrecord.analysis.tracks.placing import TrackModel
from trackrecord.analysis.tracks.rosters import Programme
from trackrecord.corpus.records import Track
from trackrecord.text.prepare import Texts, prepare
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording


@dataclass(frozen=True)
class Titles:
    """What is published of the venues that share a call. Lists follow their proceedings."""

    call: tuple[Track, ...]
    titles: list[tuple[str, ...]]
    years: list[int]
    firsts: list[list[str]]


def titles_by_call(programme: Programme, placed: Sequence[PlacedProceedings]) -> list[Titles]:
    found = []
    for call, venues in programme.sharing().items():
        own = [each for each in placed if each.venue in venues]
        titles = [tuple(paper.title for paper in each.study.proceedings.papers) for each in own]
        found.append(Titles(call, titles, [e.year for e in own], [e.firsts for e in own]))
    return found


def pack_titles(given: Titles, wording: Wording) -> Packed:
    texts, names = [], {track.name for track in given.call}
    for titles in given.titles:
        blank = ("",) * len(titles)
        texts.append(Sentences.of(prepare(Texts(titles, blank, blank, wording, keyphrases=1))))
    called = [[name if name in names else "" for name in own] for own in given.firsts]
    classifier = declared_classifier(texts, called)
    model = TrackModel.fit(texts, [given.call], wording, classifier, given.years)
    return pack(model, 0, list(map(model.vectors.transform, texts)), given.years)
