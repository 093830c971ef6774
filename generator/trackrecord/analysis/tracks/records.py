"""The tracks, their papers and their topics. Records name a track by its name."""

from dataclasses import dataclass
from typing import Literal

from trackrecord.analysis.weighted import Member, Term
from trackrecord.statistics.comparability import DataChange
from trackrecord.statistics.shapes import UNTESTED, LatestChange, Shape
from trackrecord.statistics.shares import Share
from trackrecord.statistics.trends import Trend


@dataclass(frozen=True)
class Match:
    """One of a topic's best tracks in the call in force for its proceedings."""

    topic: str
    track: str
    rank: int
    score: float
    precision: float
    recall: float
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TopicTrack:
    """The papers mainly on a topic that have one first track, or "" for those that fit none."""

    topic: str
    track: str
    papers: int
    tied: bool  # whether they are enough to make it a topic of that track


@dataclass(frozen=True)
class TrackHistory:
    """The past of a track at one venue, from the venue's last whole year with this track."""

    venue: str
    matches: tuple[Match, ...]  # those that the topics' papers bear out, best first
    topics: tuple[str, ...]  # the matched topics, and those of their ancestors that were tied to it
    accumulated: tuple[Share, ...]  # accumulated topic probability, by year
    holding: tuple[TopicTrack, ...] = ()  # every topic with papers in the track, most first
    lineage: tuple[str, ...] = ()  # the tied topics, matched or not, and all their ancestors
    by_words: "TrackHistory | None" = None  # from every match, as Liu et al. have it
    in_track: tuple[Share, ...] = ()  # the track's papers on the `lineage`, in the years it existed


@dataclass(frozen=True)
class Footprint:
    """A track's papers, year by year, whose text holds the wording of one of its sub-tracks."""

    sub_track: str
    shares: tuple[Share, ...]  # ALL_VENUES: of all papers of the proceedings that have the track
    papers: tuple[str, ...]  # newest first
    arrived: int | None  # the year it took off, where it was rarer before beyond chance
    elsewhere: tuple[int, ...]  # for each share, the papers outside the track that hold it


@dataclass(frozen=True)
class TrackConcept:
    """A concept among the papers of one track."""

    concept: str
    shares: tuple[Share, ...]  # ALL_VENUES: of the track's papers, in each year that has any
    papers: tuple[str, ...]  # newest first
    shape: Shape
    latest: LatestChange | None
    debut: bool  # its first papers in the track are of the last whole year, unlikely many


@dataclass(frozen=True, slots=True)
class Placement:
    """A paper's first or second track. A paper that fits no track has one row, with track ""."""

    paper: str
    track: str
    rank: int
    score: float
    source: Literal["declared", "inferred"]


@dataclass(frozen=True)
class TrackSize:
    """The papers whose first track it is, in one proceedings or one year of ALL_VENUES."""

    share: Share
    source: Literal["declared", "inferred", "mixed"]


@dataclass(frozen=True)
class TrackProfile:
    """All that is known of the tracks of one name, in whichever calls they stand."""

    id: str  # made from the name alone: safe as a file name
    name: str
    number: str
    description: str
    sub_tracks: tuple[str, ...]  # as in the latest call that has it
    current: bool  # whether a venue's latest call has it
    proposed: bool  # made from the topics, for want of a call
    histories: tuple[TrackHistory, ...]
    footprints: tuple[Footprint, ...]
    sizes: tuple[TrackSize, ...] = ()
    trends: tuple[Trend, ...] = ()
    top_papers: tuple[Member, ...] = ()  # typical ones, spread over its topics
    breaks: tuple["DataChange", ...] = ()  # where its sizes stop being comparable
    called: bool = True  # False if no call has it: papers declare it, or it is proposed
    shape: Shape = UNTESTED  # of all venues together, and never across a break
    latest: LatestChange | None = None
    words: tuple[Term, ...] = ()  # of its latest papers; the weights are no probabilities
    concepts: tuple[TrackConcept, ...] = ()  # the most telling first

    @property
    def shares(self) -> tuple[Share, ...]:
        return tuple(size.share for size in self.sizes)
