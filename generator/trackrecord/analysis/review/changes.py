"""What changed between a venue's calls."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from trackrecord.analysis.review.records import CallChange, TrackChange
from trackrecord.analysis.tracks.declaring import TrackNames
from trackrecord.analysis.tracks.names import name_key
from trackrecord.corpus.records import Call, Track
from trackrecord.prose import listed

_RENAMED = 0.5  # a new track is an old one renamed if they share this part of the smaller's lines


def call_changes(names: TrackNames) -> tuple[CallChange, ...]:
    """From each call to its venue's next, the newest first."""
    changes = [
        CallChange(after.venue, before.year, after.year, tuple(_differences(before, after, names)))
        for before, after in pairwise(names.calls)
        if before.venue == after.venue
    ]
    return tuple(sorted(changes, key=lambda change: -change.year))


def _differences(before: Call, after: Call, names: TrackNames) -> Iterator[TrackChange]:
    earlier = {track.name: track for track in before.tracks}
    written_then, written_now = _as_written(before, names), _as_written(after, names)
    gone = [track for track in before.tracks if track.name not in written_now]
    for track in after.tracks:
        was = earlier.get(track.name) or _renamed(track, gone)
        if was is None:
            yield TrackChange(track.name, "added", added=track.sub_tracks)
            continue
        if was in gone:
            gone.remove(was)
        added, removed = _lacking(track, was), _lacking(was, track)
        then, now = written_then[was.name], written_now[track.name]
        if set(map(name_key, then)) != set(map(name_key, now)):
            yield TrackChange(track.name, "renamed", listed(then), added, removed)
        elif added or removed or was.description != track.description:
            yield TrackChange(track.name, "reworded", "", added, removed)
    for track in gone:
        yield TrackChange(track.name, "removed", removed=track.sub_tracks)


def _as_written(call: Call, names: TrackNames) -> dict[str, list[str]]:
    """What this call itself named each track, before aliases gave it one name in all years."""
    written = names.as_written[names.calls.index(call)].tracks
    joined = names.aliases.groups(written).values()
    return {
        track.name: [written[place].name for place in places]
        for track, places in zip(call.tracks, joined, strict=True)
    }


def _renamed(track: Track, gone: Sequence[Track]) -> Track | None:
    def alike(other: Track) -> float:
        shared = len(track.sub_tracks) - len(_lacking(track, other))
        return shared / max(2, min(len(track.sub_tracks), len(other.sub_tracks)))

    best = max(gone, key=alike, default=None)
    return best if best and alike(best) >= _RENAMED else None


def _lacking(track: Track, other: Track) -> tuple[str, ...]:
    """The lines of a track that the other lacks, however they are spelt."""
    keys = set(map(name_key, other.sub_tracks))
    return tuple(line for line in track.sub_tracks if name_key(line) not in keys)
