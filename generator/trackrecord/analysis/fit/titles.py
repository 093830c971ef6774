"""For a report that keeps its abstracts back: a model that has never seen one.

The build's own would give away which words each abstract has. This one is made from what the site
publishes anyway: the titles, the call and each paper's first track.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from trackrecord.analysis.fit.packing import Packed, pack
from trackrecord.analysis.tracks.placements import PlacedProceedings, declared_classifier
from trackrecord.analysis.tracks.placing import TrackModel
from trackrecord.analysis.tracks.rosters import Programme, Roster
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
    return [
        Titles(
            call,
            [tuple(paper.title for paper in each.study.proceedings.papers) for each in own],
            [each.year for each in own],
            [each.firsts for each in own],
        )
        for call, venues in programme.sharing().items()
        for own in [[each for each in placed if each.venue in venues]]
    ]


def pack_titles(given: Titles, wording: Wording) -> Packed:
    tracks, titles, years = given.call, given.titles, given.years
    blank = (("",) * len(each) for each in titles)
    texts = [
        Sentences.of(prepare(Texts(own, none, none, wording, keyphrases=1)))
        for own, none in zip(titles, blank, strict=True)
    ]
    names = {track.name for track in tracks}
    rosters = [
        Roster(tracks, (), tuple((name,) if name in names else () for name in own))
        for own in given.firsts
    ]
    classifier = declared_classifier(texts, rosters)
    return pack(TrackModel.fit(texts, [tracks], wording, classifier, years), 0, texts, years)
