"""What the owner asks of each review: limits to hold its tracks to, and tracks to divide."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from trackrecord.analysis.slugs import slug
from trackrecord.analysis.submissions.limits import OutsideLimit
from trackrecord.analysis.submissions.records import VenueSubmissions
from trackrecord.analysis.tracks.names import name_key, named_by
from trackrecord.analysis.tracks.rosters import Programme
from trackrecord.corpus.records import Corpus
from trackrecord.settings import TrackSettings


@dataclass(frozen=True)
class ReviewRequest:
    outside: tuple[OutsideLimit, ...] | None = None  # None if no limits were held to
    divide: tuple[str, ...] = ()  # whatever their size
    only_those: bool = False  # a call made from the topics has nothing else to learn from them

    @property
    def is_empty(self) -> bool:
        return self.only_those and not (self.divide or self.outside)


@dataclass(frozen=True)
class ReviewRequests:
    of: dict[tuple[str, ...], ReviewRequest]  # by the venues that share a call
    warnings: tuple[str, ...]


def briefs(
    corpus: Corpus,
    programme: Programme,
    submitted: Sequence[VenueSubmissions],
    outside: Sequence[OutsideLimit],
    settings: TrackSettings,
    accepted: Collection[str],
) -> ReviewRequests:
    """One for each latest call.

    A split that was accepted stands, though its track is no longer oversized.
    """
    named, limited = settings.split, set[str]()
    if settings.limits and not corpus.private_submissions:
        limited = {each.venue for each in submitted} or set(corpus.venues)
    former = programme.names.former()
    aliases = {name_key(alias): name for name, own in former.items() for alias in own}
    proposed, found, met = {call.venue for call in programme.proposed}, {}, set[str]()
    for tracks, venues in programme.sharing().items():
        meant = {name: named_by(aliases.get(name_key(name), name), tracks) for name in named}
        met |= {name for name in named if meant[name]}
        asked = {each for own in meant.values() for each in own}
        divide = (t.name for t in tracks if t.name in asked or f"split-{slug(t.name)}" in accepted)
        own = tuple(each for each in outside if each.venue in venues)
        chosen = proposed.isdisjoint(venues)
        held = own or (chosen and any(venue in limited for venue in venues))
        found[venues] = ReviewRequest(own if held else None, tuple(divide), only_those=not chosen)
    every = [track.name for tracks in programme.sharing() for track in tracks]
    return ReviewRequests(found, tuple(_unknown(name, every) for name in named if name not in met))


def _unknown(name: str, tracks: Sequence[str]) -> str:
    close = get_close_matches(name, tracks, n=1)
    remedy = f"Is it {close[0]!r}?" if close else "Copy its name from the call, or remove it."
    return f"report.toml, tracks.split: no latest call has a track {name!r}. {remedy}"
