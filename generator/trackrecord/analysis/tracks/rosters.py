"""The tracks in force for each proceedings, and the tracks that its papers declare."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import Literal

from trackrecord.analysis.tracks.declaring import TrackNames
from trackrecord.analysis.tracks.lines import all_lines
from trackrecord.analysis.tracks.names import name_key
from trackrecord.corpus.records import Call, Corpus, Proceedings, Track

Origin = Literal["written", "implied", "proposed"]
"""A call is the owner's, or the tracks that the papers declare, or made from the topics."""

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
    def firsts(self) -> list[str]:
        """The first track that each paper declares, or ""."""
        return [names[0] if names else "" for names in self.declared]

    @cached_property
    def declared_part(self) -> float:
        return sum(map(bool, self.declared)) / len(self.declared)


@dataclass(frozen=True)
class Programme:
    """All the tracks of a corpus. A track has one name throughout."""

    calls: tuple[Call, ...]  # by venue and year
    origins: dict[str, Origin]  # of the calls of each venue that has any
    rosters: tuple[Roster, ...]  # in the order of the corpus's proceedings
    names: TrackNames

    @property
    def declared(self) -> list[list[str]]:
        return [roster.firsts for roster in self.rosters]

    def call_for(self, venue: str, year: int) -> Call | None:
        return Corpus((), self.calls).call_for(venue, year)

    def is_proposed(self, venue: str) -> bool:
        return self.origins.get(venue) == "proposed"

    def tracks(self) -> list[Track]:
        """Each track as the newest call has it, in that call's order."""
        newest: dict[str, Track] = {}
        for call in sorted(self.calls, key=lambda call: -call.year):
            newest |= {track.name: track for track in call.tracks if track.name not in newest}
        return list(newest.values())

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
    return sorted(set(corpus.venues) - programme_of(corpus, names, ()).origins.keys())


def programme_of(corpus: Corpus, names: TrackNames, for_the_rest: Iterable[Track]) -> Programme:
    """`for_the_rest` are the tracks that are proposed for the venues without any."""
    declared = [
        tuple(names.papers[each.venue, each.year].tracks.get(p.track, ()) for p in each.papers)
        for each in corpus.proceedings
    ]
    implied = list(map(partial(_implied_call, names), corpus.proceedings, declared))
    origins: dict[str, Origin] = {call.venue: "implied" for call in implied if call}
    origins |= {call.venue: "written" for call in names.calls}
    calls = [*names.calls, *(call for call in implied if call and origins[call.venue] == "implied")]
    proposed = _apart(for_the_rest, names.spellings)
    for venue, latest in {each.venue: each.year for each in corpus.proceedings}.items():
        if proposed and venue not in origins:
            origins[venue] = "proposed"
            calls.append(Call(venue, latest, proposed))
    in_force, rosters = Corpus((), tuple(sorted(calls, key=lambda c: (c.venue, c.year)))), []
    for proceedings, own_call, named in zip(corpus.proceedings, implied, declared, strict=True):
        call = own_call or in_force.call_for(proceedings.venue, proceedings.year)
        tracks = call.tracks if call else ()
        extras = set(chain(*named)) - {track.name for track in tracks}
        rosters.append(Roster(tracks, tuple(sorted(extras)), named))
    return Programme(in_force.calls, origins, tuple(rosters), names)


def _implied_call(
    names: TrackNames, proceedings: Proceedings, declared: Sequence[Sequence[str]]
) -> Call | None:
    """The call that a proceedings' declared tracks imply, where it has none of its own that fits.

    Under another year's call, a track that did not exist yet would seem to have had no papers.
    So would every track of a call whose papers declare codes that no alias explains.
    """
    call = names.call_for(proceedings.venue, proceedings.year)
    known = {track.name: track for track in call.tracks} if call else {}
    uncalled = sum(bool(named) and named[0] not in known for named in declared)
    fits = call and call.year == proceedings.year and uncalled < _MOST_UNCALLED * len(declared)
    if fits or sum(map(bool, declared)) * 2 < len(declared):
        return None
    tracks = tuple(known.get(name) or Track(name) for name in sorted(set(chain(*declared))))
    return Call(proceedings.venue, proceedings.year, tracks)


def _apart(proposed: Iterable[Track], taken: dict[str, str]) -> tuple[Track, ...]:
    """A proposed track must not pass for another venue's real one."""
    return tuple(
        replace(track, name=f"{track.name} (proposed)") if name_key(track.name) in taken else track
        for track in proposed
    )
