"""Aliases give a track one name in all its calls. The list of their changes keeps the old one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trackrecord.analysis.review.records import CallChange, TrackChange
from trackrecord.analysis.tracks.declaring import TrackNames
from trackrecord.analysis.tracks.names import name_key
from trackrecord.prose import listed


def with_renamings(changes: Sequence[CallChange], names: TrackNames) -> tuple[CallChange, ...]:
    return tuple(replace(each, tracks=tuple(_tracks(each, names))) for each in changes)


def _tracks(change: CallChange, names: TrackNames) -> Iterator[TrackChange]:
    then, now = (_written(change.venue, year, names) for year in (change.previous, change.year))
    found = {each.track: each for each in change.tracks}
    for name, written in now.items():
        own = found.pop(name, None)
        if name in then and set(map(name_key, then[name])) != set(map(name_key, written)):
            own = replace(
                own or TrackChange(name, "renamed"), kind="renamed", was=listed(then[name])
            )
        if own:
            yield own
    yield from found.values()


def _written(venue: str, year: int, names: TrackNames) -> dict[str, list[str]]:
    """For each track of a call, what that call named it."""
    place = [(call.venue, call.year) for call in names.calls].index((venue, year))
    tracks = names.as_written[place].tracks
    groups = zip(names.calls[place].tracks, names.aliases.groups(tracks).values(), strict=False)
    return {track.name: [tracks[at].name for at in own] for track, own in groups}
