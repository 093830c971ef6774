"""What the review of a call finds. Tracks are named by name, and papers and topics by id."""

from dataclasses import dataclass
from typing import Literal

from trackrecord.analysis.slugs import slug
from trackrecord.analysis.tracks.rosters import Origin
from trackrecord.corpus.records import Track
from trackrecord.statistics.shares import Share

Kind = Literal["gap", "add", "drop", "overlap", "split", "oversized", "undersized"]
Change = Literal["kept", "added", "removed"]


@dataclass(frozen=True)
class Part:
    """One of the two groups that a track's papers divide into."""

    name: str
    papers: tuple[str, ...]
    concepts: tuple[str, ...]  # the names of those that set it apart, the largest first


@dataclass(frozen=True)
class Suggestion:
    """One change to a call, with its evidence. `terms[0]` is the wording to add or drop."""

    kind: Kind
    track: str  # for a gap, the nearest
    terms: tuple[str, ...]
    sentence: str
    shares: tuple[Share, ...]  # by year, over the venues that share the call
    papers: tuple[str, ...]  # those that the shares count, newest first
    other: str = ""  # the second track of an overlap, or the one that an undersized track joins
    new_tracks: tuple[Track, ...] = ()  # a split's two parts, or a gap large enough to be a track
    wordings: tuple[str, ...] = ()  # of the concept that a gap or an addition is named for
    parts: tuple[Part, ...] = ()  # of a split
    venues: tuple[str, ...] = ()  # where a track is outside the limits
    name: str = ""  # the owner's wording, in place of `terms[0]`
    accepted: bool = False

    @property
    def id(self) -> str:
        """Made of words and not of ranks, so that a decision outlives a rebuild."""
        about = {
            "drop": (self.track, *self.terms[:1]),
            "overlap": sorted((self.track, self.other)),
            **dict.fromkeys(("split", "oversized", "undersized"), (self.track,)),
        }.get(self.kind, self.terms[:1])
        return "-".join((self.kind, *map(slug, about)))

    @property
    def wording(self) -> str:
        return self.name or self.terms[0]


@dataclass(frozen=True)
class Unsplit:
    """A track that is oversized, or that the owner asked about, and has no clean split."""

    track: str
    sentence: str
    parts: tuple[Part, ...] = ()  # its best division all the same, if it has papers enough


@dataclass(frozen=True)
class DraftLine:
    """A sub-track in the draft. `cause` is the id of the suggestion that changes it."""

    text: str
    change: Change = "kept"
    cause: str = ""
    proposed: bool = False  # the owner has yet to accept the change


@dataclass(frozen=True)
class DraftTrack:
    name: str
    number: str
    description: str
    lines: tuple[DraftLine, ...]
    change: Change = "kept"
    cause: str = ""
    proposed: bool = False


@dataclass(frozen=True)
class Review:
    """A latest call, set against the recent papers of the venues that share it.

    An "implied" call is the list of tracks that the papers declare, and a "proposed" one is made
    from the topics.
    """

    venues: tuple[str, ...]
    origin: Origin
    recent_years: tuple[int, ...]
    recent_papers: int
    suggestions: tuple[Suggestion, ...]  # kind by kind, best first; none that was dismissed
    unsplit: tuple[Unsplit, ...]
    dismissed: int
    next_year: int
    draft: tuple[DraftTrack, ...]
    outside: tuple[Suggestion, ...] = ()  # the oversized and undersized, by the owner's limits
    oversized: tuple[str, ...] = ()  # every such track, whatever the owner has dismissed
    limited: bool = False  # whether that is by the owner's limits, or else by the average size
    only_accepted: bool = False

    @property
    def every_suggestion(self) -> tuple[Suggestion, ...]:
        return (*self.suggestions, *self.outside)

    @property
    def next_call(self) -> tuple[Track, ...]:
        """The draft with its changes made."""
        return tuple(
            Track(
                track.name,
                tuple(line.text for line in track.lines if line.change != "removed"),
                track.description,
                track.number,
            )
            for track in self.draft
            if track.change != "removed"
        )


@dataclass(frozen=True)
class TrackChange:
    track: str
    kind: Literal["added", "removed", "renamed", "reworded"]
    was: str = ""  # the earlier name of a renamed track
    added: tuple[str, ...] = ()  # sub-tracks
    removed: tuple[str, ...] = ()


@dataclass(frozen=True)
class CallChange:
    """How a venue's call differs from its previous one."""

    venue: str
    previous: int
    year: int
    tracks: tuple[TrackChange, ...]
