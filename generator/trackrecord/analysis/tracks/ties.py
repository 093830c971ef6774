"""Which tracks a topic's papers are in, and which of those the topic is tied to."""

from collections import Counter
from collections.abc import Collection, Sequence

from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.tracks.placements import PlacedProceedings
from trackrecord.analysis.tracks.records import TopicTrack

# These say what "tied" means. They were chosen by reading ACL and EMNLP's topics of 2024.
_LEAST_PART = 0.25  # of a topic's papers must be in the track
_LEAST_TIED_PAPERS = 3
_LEAST_LIFT = 1.5  # times the track's part of the whole proceedings


def topic_tracks(
    topics: Sequence[Topic], placed: Sequence[PlacedProceedings]
) -> tuple[TopicTrack, ...]:
    """For each topic, the track with most of its papers first."""
    found = []
    for proceedings in placed:
        firsts = dict(zip(proceedings.study.papers, proceedings.firsts, strict=True))
        sizes = Counter(proceedings.firsts)
        for topic in topics:
            if (topic.venue, topic.year) == (proceedings.venue, proceedings.year):
                counts = Counter(firsts[member.paper] for member in topic.members)
                # Of two tracks with as many of its papers, the smaller says more about the topic.
                for track in sorted(counts, key=lambda name: (-counts[name], sizes[name], name)):
                    tied = is_tied(counts[track], counts.values(), sizes[track] / len(firsts))
                    found.append(TopicTrack(topic.id, track, counts[track], tied and bool(track)))
    return tuple(found)


def is_tied(papers: int, by_track: Collection[int], track_share: float) -> bool:
    """A track holds a good part of a topic: its largest, or more than the track's size explains."""
    part = papers / sum(by_track)
    stands_out = papers == max(by_track) or part >= _LEAST_LIFT * track_share
    return papers >= _LEAST_TIED_PAPERS and part >= _LEAST_PART and stands_out
