"""Tracks outside the owner's limits, and what could be done about them."""

from collections.abc import Collection, Iterator, Sequence

from trackrecord.analysis.review.records import Kind, Suggestion
from trackrecord.analysis.review.space import ReviewSpace
from trackrecord.analysis.submissions.limits import OutsideLimit
from trackrecord.prose import counted, listed


def outside_tracks(
    space: ReviewSpace, outside: Sequence[OutsideLimit], splits: Sequence[Suggestion]
) -> Iterator[Suggestion]:
    """One suggestion for a track, however many venues it is too large or too small at."""
    places = {track.name: place for place, track in enumerate(space.tracks)}
    split_of, mergers = {split.track: split for split in splits}, _mergers(space, outside)
    for name, over in dict.fromkeys((limit.track, limit.over) for limit in outside):
        limits = [limit for limit in outside if (limit.track, limit.over) == (name, over)]
        rows = space.firsts == places[name] if name in places else space.declared == name
        sentences, host = [*map(_sentence, limits)], "" if over else mergers.get(name, "")
        if over and name in split_of:
            sentences.append(_if_split(limits[0], split_of[name]))
        if host:
            sentences.append(f"Of the tracks with room, {host} has the papers most like its own.")
        kind: Kind = "oversized" if over else "undersized"
        terms, said = (name, host) if host else (name,), " ".join(sentences)
        venues = tuple(limit.venue for limit in limits)
        yield Suggestion(kind, name, terms, said, *space.evidence(rows), host, venues=venues)


def _mergers(space: ReviewSpace, outside: Sequence[OutsideLimit]) -> dict[str, str]:
    """For each undersized track, the likest one that has room for it.

    No track goes over the limit, even if all these mergers are accepted.
    """
    firsts = space.firsts[space.recent]
    centres = {
        track.name: space.centre(firsts == place)
        for place, track in enumerate(space.tracks)
        if place in firsts
    }
    joined, mergers = {name: {name} for name in centres}, dict[str, str]()
    for limit in outside:
        name = limit.track
        if limit.over or name in mergers or name not in centres:
            continue
        hosts = [h for h in centres if h != name and _fit(joined[name] | joined[h], limit, space)]
        if hosts:
            mergers[name] = max(hosts, key=lambda host: float(centres[host] @ centres[name]))
            together = joined[name] | joined[mergers[name]]
            joined |= dict.fromkeys(together, together)
    return mergers


def _fit(tracks: Collection[str], limit: OutsideLimit, space: ReviewSpace) -> bool:
    """Whether these tracks together stay within the upper limit at every venue."""
    sizes = [(venue, count) for track, venue, count in limit.sizes if track in tracks]
    totals = (sum(count for at, count in sizes if at == venue) for venue in space.request.venues)
    return max(totals) <= limit.most


def _sentence(limit: OutsideLimit) -> str:
    count = counted(limit.count, limit.counted.removesuffix("s"))
    how = ", as far as their wording tells" if limit.inferred else ""
    side = "over" if limit.over else "under"
    where = f"{limit.venue} {limit.year}"
    return f"It had {count} at {where}{how}, {side} the limit of {limit.limit:,}."


def _if_split(limit: OutsideLimit, split: Suggestion) -> str:
    sizes = [len(part.papers) for part in split.parts]
    first = round(limit.count * sizes[0] / sum(sizes))
    parts = first, limit.count - first
    still = ", so one would still be too large" if max(parts) > limit.limit else ""
    return (
        f"Split as its papers divide, those {limit.count:,} would be about "
        f"{listed(map(counted, parts))}{still}."
    )
