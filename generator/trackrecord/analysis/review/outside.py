"""Tracks outside the owner's limits, and what could be done about each."""

from collections.abc import Iterator, Sequence

import numpy as np

from trackrecord.analysis.review.records import Kind, Suggestion
from trackrecord.analysis.review.space import ReviewSpace
from trackrecord.analysis.submissions.limits import OutsideLimit
from trackrecord.prose import counted, listed


def outside_tracks(
    space: ReviewSpace, outside: Sequence[OutsideLimit], clean: Sequence[Suggestion]
) -> Iterator[Suggestion]:
    """One for a track, however many venues it is too large at. `clean` are the splits found."""
    places = {track.name: place for place, track in enumerate(space.tracks)}
    full = {places.get(each.track) for each in outside if each.over}
    for name, over in dict.fromkeys((each.track, each.over) for each in outside):
        own = [each for each in outside if (each.track, each.over) == (name, over)]
        called = name in places
        rows = (
            space.input.firsts == places[name] if called else np.array(space.input.declared) == name
        )
        sentences, other = [*map(_sentence, own)], ""
        if over and (split := next((each for each in clean if each.track == name), None)):
            sentences.append(_if_split(own[0], split))
        if not over and called and (other := _nearest(space, places[name], full)):
            sentences.append(f"Of the tracks with room, {other} has the papers most like its own.")
        kind: Kind = "oversized" if over else "undersized"
        terms = tuple(filter(None, (name, other)))
        venues = tuple(each.venue for each in own)
        yield Suggestion(
            kind, name, terms, " ".join(sentences), *space.evidence(rows), other, venues=venues
        )


def _sentence(each: OutsideLimit) -> str:
    count = counted(each.count, each.counted.removesuffix("s"))
    how = ", as far as their wording tells" if each.inferred else ""
    side = "over" if each.over else "under"
    return f"It had {count} at {each.venue} {each.year}{how}, {side} the limit of {each.limit:,}."


def _if_split(limit: OutsideLimit, split: Suggestion) -> str:
    sizes = [len(part.papers) for part in split.parts]
    first = round(limit.count * sizes[0] / sum(sizes))
    parts = first, limit.count - first
    still = ", so one would still be too large" if max(parts) > limit.limit else ""
    return (
        f"Split as its papers divide, those {limit.count:,} would be about "
        f"{listed(map(counted, parts))}{still}."
    )


def _nearest(space: ReviewSpace, place: int, full: set[int | None]) -> str:
    firsts = space.input.firsts[space.recent]
    others = [n for n in np.unique(firsts[firsts >= 0]).tolist() if n != place and n not in full]
    if not (others and place in firsts):
        return ""
    own = space.centre(firsts == place)
    nearest: int = max(others, key=lambda n: float(space.centre(firsts == n) @ own))
    return space.tracks[nearest].name
