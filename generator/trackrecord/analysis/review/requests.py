"""What the owner asks of each review: limits to hold its tracks to, and tracks to divide."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from trackrecord.analysis.slugs import slug
from trackrecord.analysis.submissions.limits import OutsideLimit
from trackrecord.analysis.submissions.records import VenueSubmissions
from trackrecord.analysis.tracks.names import name_key, named_by
from trackrecord.analysis.tracks.rosters import Origin, Programme
from trackrecord.corpus.records import Corpus, Track
from trackrecord.settings import TrackSettings


@dataclass(frozen=True)
class ReviewRequest:
    """Of one latest call."""

    tracks: tuple[Track, ...]
    venues: tuple[str, ...]  # that share it
    year: int
    origin: Origin
    outside: tuple[OutsideLimit, ...] | None  # None if its tracks are not held to limits
    divide: tuple[str, ...]  # whatever their size


def review_requests(
    corpus: Corpus,
    programme: Programme,
    submitted: Sequence[VenueSubmissions],
    outside: Sequence[OutsideLimit],
    settings: TrackSettings,
    accepted: Collection[str],
) -> tuple[list[ReviewRequest], list[str]]:
    """With warnings. A split that was accepted stands, though its track is no longer oversized."""
    limited = set[str]()
    if settings.limits and not corpus.private_submissions:
        limited = {submissions.venue for submissions in submitted} or set(corpus.venues)
    former = programme.names.former()
    current = {name_key(alias): name for name, aliases in former.items() for alias in aliases}
    requests, unknown = [], list(settings.split)
    for tracks, venues in programme.sharing().items():
        meant = {n: named_by(current.get(name_key(n), n), tracks) for n in settings.split}
        unknown = [name for name in unknown if not meant[name]]
        asked = {name for names in meant.values() for name in names}
        divide = (t.name for t in tracks if t.name in asked or f"split-{slug(t.name)}" in accepted)
        call = max((call for call in programme.calls if call.venue in venues), key=lambda c: c.year)
        origin = programme.origins[call.venue]
        beyond = tuple(limit for limit in outside if limit.venue in venues)
        held = beyond if beyond or (origin != "proposed" and limited & {*venues}) else None
        requests.append(ReviewRequest(tracks, venues, call.year, origin, held, tuple(divide)))
    called = [track.name for request in requests for track in request.tracks]
    return requests, [_unknown(name, called) for name in unknown]


def _unknown(name: str, tracks: Sequence[str]) -> str:
    close = get_close_matches(name, tracks, n=1)
    remedy = f"Is it {close[0]!r}?" if close else "Copy its name from the call, or remove it."
    return f"report.toml, tracks.split: no latest call has a track {name!r}. {remedy}"
