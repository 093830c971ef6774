"""The tracks in force for each proceedings, and the tracks that its papers declare."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from trackrecord.analysis.tracks.declaring import TrackNames
from trackrecord.analysis.tracks.lines import all_lines
from trackrecord.analysis.tracks.mismatches import mismatches
from trackrecord.analysis.tracks.names import name_key
from trackrecord.corpus.records import Call, Corpus, Proceedings, Track

Origin = Literal["written", "implied", "proposed"]

_MOST_UNCALLED = 0.25  # a call does not fit if this part of the papers declare tracks that it lacks


@dataclass(frozen=True)
class Roster:
    """One proceedings' tracks. Papers are inferred into `tracks`, but never into `extras`."""

    tracks: tuple[Track, ...]
    extras: tuple[str, ...]  # declared by some papers, though `tracks` lacks them
    declared: tuple[tuple[str, ...], ...]  # for each paper, the tracks it names

    @property
    def names(self) -> tuple[str, ...]:
        return (*(track.name for track in self.tracks), *self.extras)

    @property
    def declared_part(self) -> float:
        return sum(map(bool, self.declared)) / len(self.declared)


@dataclass(frozen=True)
class Programme:
    """All the tracks of a corpus. A track has one name throughout."""

    written: tuple[Call, ...]  # the owner's, with aliases joined
    implied: tuple[Call, ...]  # for venues without a call whose papers declare their tracks
    proposed: tuple[Call, ...]  # for venues with neither
    rosters: tuple[Roster, ...]  # in the order of the corpus's proceedings
    names: TrackNames
    warnings: tuple[str, ...]

    @property
    def calls(self) -> tuple[Call, ...]:
        calls = (*self.written, *self.implied, *self.proposed)
        return tuple(sorted(calls, key=lambda call: (call.venue, call.year)))

    def call_for(self, venue: str, year: int) -> Call | None:
        return Corpus((), self.calls).call_for(venue, year)

    def origin(self, call: Call) -> Origin:
        if call in self.written:
            return "written"
        return "implied" if call in self.implied else "proposed"

    def tracks(self) -> dict[Track, tuple[str, ...]]:
        """Each track as the newest call has it, in that call's order, with its venues."""
        newest: dict[str, Track] = {}
        venues: dict[Track, dict[str, None]] = {}
        for call in sorted(self.calls, key=lambda call: -call.year):
            for track in call.tracks:
                venues.setdefault(newest.setdefault(track.name, track), {})[call.venue] = None
        return {track: tuple(names) for track, names in venues.items()}

    def lines(self, others: Iterable[str] = ()) -> set[str]:
        """The name, sub-tracks and sentences of every track in force, with any `others`."""
        calls = (*(call.tracks for call in self.calls), *(roster.tracks for roster in self.rosters))
        return all_lines(track for tracks in calls for track in tracks).union(others)

    def sharing(self) -> dict[tuple[Track, ...], tuple[str, ...]]:
        """The tracks of each latest call, with the venues whose latest call it is."""
        venues: dict[tuple[Track, ...], tuple[str, ...]] = {}
        for venue, call in {call.venue: call for call in self.calls}.items():
            venues[call.tracks] = (*venues.get(call.tracks, ()), venue)
        return venues


def venues_without_tracks(corpus: Corpus, names: TrackNames) -> list[str]:
    """Those with neither a call nor declared tracks."""
    calls = (
        *names.calls,
        *(_implied_call(proceedings, names) for proceedings in corpus.proceedings),
    )
    return [venue for venue in corpus.venues if not any(c and c.venue == venue for c in calls)]


def programme_of(corpus: Corpus, names: TrackNames, for_the_rest: Iterable[Track]) -> Programme:
    """`for_the_rest` are the tracks that are proposed for the venues without any."""
    written, with_call = names.calls, {call.venue for call in names.calls}
    declared = {
        proceedings.name: _declared(proceedings, names) for proceedings in corpus.proceedings
    }
    implied_by = {
        proceedings.name: _implied_call(proceedings, names) for proceedings in corpus.proceedings
    }
    implied = tuple(call for call in implied_by.values() if call and call.venue not in with_call)
    tracks = _apart(for_the_rest, names.spellings)
    latest = {proceedings.venue: proceedings.year for proceedings in corpus.proceedings}
    bare = venues_without_tracks(corpus, names)
    proposed = tuple(Call(venue, latest[venue], tracks) for venue in bare if tracks)
    everything = Corpus((), (*written, *implied, *proposed))
    rosters = []
    for proceedings in corpus.proceedings:
        call = implied_by[proceedings.name] or everything.call_for(
            proceedings.venue, proceedings.year
        )
        tracks = call.tracks if call else ()
        named = {name for own_names in declared[proceedings.name] for name in own_names}
        extras = sorted(named - {track.name for track in tracks})
        rosters.append(Roster(tracks, tuple(extras), declared[proceedings.name]))
    return Programme(written, implied, proposed, tuple(rosters), names, tuple(mismatches(names)))


def _declared(proceedings: Proceedings, names: TrackNames) -> tuple[tuple[str, ...], ...]:
    column = names.papers[proceedings.venue, proceedings.year]
    return tuple(column.tracks.get(paper.track, ()) for paper in proceedings.papers)


def _implied_call(proceedings: Proceedings, names: TrackNames) -> Call | None:
    """The call that a proceedings' declared tracks imply, where it has none of its own that fits.

    Under another year's call, a track that did not exist yet would seem to have had no papers.
    So would every track of a call whose papers declare codes that no alias explains.
    """
    declared = _declared(proceedings, names)
    call = names.call_for(proceedings.venue, proceedings.year)
    known = {track.name: track for track in call.tracks} if call else {}
    uncalled = sum(bool(named) and named[0] not in known for named in declared)
    fits = call and call.year == proceedings.year and uncalled < _MOST_UNCALLED * len(declared)
    if fits or sum(map(bool, declared)) * 2 < len(declared):
        return None
    used = sorted({name for named in declared for name in named})
    tracks = tuple(known.get(name) or Track(name) for name in used)
    return Call(proceedings.venue, proceedings.year, tracks)


def _apart(proposed: Iterable[Track], taken: dict[str, str]) -> tuple[Track, ...]:
    """A proposed track must not pass for another venue's real one."""
    return tuple(
        replace(track, name=f"{track.name} (proposed)") if name_key(track.name) in taken else track
        for track in proposed
    )
