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
    outside: tuple[OutsideLimit, ...] | None = None  # None if its tracks are not held to limits
    divide: tuple[str, ...] = ()  # whatever their size
    from_topics: bool = False  # a call made from the topics is reviewed only for its sizes

    @property
    def is_empty(self) -> bool:
        return self.from_topics and not (self.divide or self.outside)


@dataclass(frozen=True)
class ReviewRequests:
    of: dict[tuple[str, ...], ReviewRequest]  # by the venues that share a call
    warnings: tuple[str, ...]


def review_requests(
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
    limited = set[str]()
    if settings.limits and not corpus.private_submissions:
        limited = {submissions.venue for submissions in submitted} or set(corpus.venues)
    former = programme.names.former()
    current = {name_key(alias): name for name, aliases in former.items() for alias in aliases}
    proposed, requests, known = {call.venue for call in programme.proposed}, {}, set[str]()
    for tracks, venues in programme.sharing().items():
        meant = {
            name: named_by(current.get(name_key(name), name), tracks) for name in settings.split
        }
        known |= {name for name in meant if meant[name]}
        asked = {name for names in meant.values() for name in names}
        divide = (t.name for t in tracks if t.name in asked or f"split-{slug(t.name)}" in accepted)
        beyond = tuple(limit for limit in outside if limit.venue in venues)
        from_topics = not proposed.isdisjoint(venues)
        has_limits = beyond or not (from_topics or limited.isdisjoint(venues))
        requests[venues] = ReviewRequest(beyond if has_limits else None, tuple(divide), from_topics)
    called = [track.name for tracks in programme.sharing() for track in tracks]
    warnings = (_unknown(name, called) for name in settings.split if name not in known)
    return ReviewRequests(requests, tuple(warnings))


def _unknown(name: str, tracks: Sequence[str]) -> str:
    close = get_close_matches(name, tracks, n=1)
    remedy = f"Is it {close[0]!r}?" if close else "Copy its name from the call, or remove it."
    return f"report.toml, tracks.split: no latest call has a track {name!r}. {remedy}"
