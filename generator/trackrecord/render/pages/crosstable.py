"""A proceedings' papers, counted by topic and track."""

from collections import Counter
from typing import NamedTuple

from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.tracks.records import TopicTrack, TrackProfile
from trackrecord.render.catalogue import Catalogue


class Crosstable(NamedTuple):
    tracks: list[TrackProfile | None]  # None for the papers that fit no track
    rows: list[tuple[Topic, list[TopicTrack | None]]]


def crosstable(catalogue: Catalogue, proceedings: ProceedingsProfile) -> Crosstable | None:
    """The largest tracks first, and each topic by its main one, so that they form a diagonal."""
    tracks_of = catalogue.tracks_of
    held = {topic: tracks_of[topic] for topic in proceedings.topics if topic in tracks_of}
    sizes: Counter[str] = Counter()
    for own in held.values():
        sizes.update({each.track: each.papers for each in own})
    if not any(sizes):
        return None
    names = sorted(sizes, key=lambda name: (not name, -sizes[name], name))
    order = sorted(held, key=lambda t: (names.index(held[t][0].track), -held[t][0].papers))
    cells = {topic: {each.track: each for each in own} for topic, own in held.items()}
    rows = [
        (catalogue.topics[topic], [cells[topic].get(name) for name in names]) for topic in order
    ]
    return Crosstable([catalogue.tracks.get(name) for name in names], rows)
