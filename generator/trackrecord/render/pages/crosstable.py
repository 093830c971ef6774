"""A proceedings' papers, counted by topic and track."""

from typing import NamedTuple

from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.tracks.records import TopicTrack, TrackProfile
from trackrecord.render.catalogue import Catalogue


class Crosstable(NamedTuple):
    tracks: list[TrackProfile | None]  # None for the papers that fit no track
    rows: list[tuple[Topic, list[TopicTrack | None]]]


def crosstable(find: Catalogue, proceedings: ProceedingsProfile) -> Crosstable | None:
    """The largest tracks first, and each topic by its main one, so that they form a diagonal."""
    held = {topic: find.tracks_of[topic] for topic in proceedings.topics if topic in find.tracks_of}
    sizes: dict[str, int] = {}
    for each in (each for own in held.values() for each in own):
        sizes[each.track] = sizes.get(each.track, 0) + each.papers
    if not any(sizes):
        return None
    names = sorted(sizes, key=lambda name: (not name, -sizes[name], name))
    order = sorted(held, key=lambda t: (names.index(held[t][0].track), -held[t][0].papers))
    return Crosstable(
        [find.tracks.get(name) for name in names],
        [
            (find.topics[topic], list(map({each.track: each for each in held[topic]}.get, names)))
            for topic in order
        ],
    )
