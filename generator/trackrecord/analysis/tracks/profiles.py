"""All that is known of each track: its papers, its topics, their lineage, and its sub-tracks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.slugs import slugs
from trackrecord.analysis.topics.lineage import with_ancestors
from trackrecord.analysis.topics.profiles import TopicModel
from trackrecord.analysis.topics.records import Link
from trackrecord.analysis.tracks.placements import PlacedProceedings
from trackrecord.analysis.tracks.records import (
    Footprint,
    Match,
    TopicTrack,
    TrackConcept,
    TrackHistory,
    TrackProfile,
    TrackSize,
)
from trackrecord.analysis.tracks.rosters import Programme
from trackrecord.analysis.weighted import Member, Term
from trackrecord.corpus.records import Track
from trackrecord.statistics.comparability import DataChange, whole_years
from trackrecord.statistics.shares import Share, counted_share, mean_shares
from trackrecord.statistics.trends import Trend, overall_shape, overall_step, with_shares


@dataclass(frozen=True)
class TopicParts:
    """A modelled proceedings, with the names of the tracks in force there."""

    venue: str
    year: int
    topics: list[str]
    parts: NDArray[np.float64]  # papers × topics
    tracks: list[str]


def topic_parts(
    models: Sequence[TopicModel], placed: Sequence[PlacedProceedings], programme: Programme
) -> list[TopicParts]:
    """Up to each venue's last whole year, whose topics are the current ones."""
    rosters, found = {(each.venue, each.year): each.roster for each in placed}, []
    for model in models:
        venue, year = model.cell.venue, model.cell.year
        last = whole_years([each.cell for each in models if each.cell.venue == venue])[-1]
        if year <= last and (call := programme.call_for(venue, year)):
            names = [*(track.name for track in call.tracks), *rosters[venue, year].names]
            found.append(TopicParts(venue, year, model.ids, model.parts, names))
    return found


def track_profiles(
    programme: Programme,
    placed: Sequence[PlacedProceedings],
    breaks: Mapping[str, Sequence[DataChange]],
    sizes: Mapping[str, tuple[TrackSize, ...]],
    trends: Sequence[Trend],
    footprints: Mapping[str, Sequence[Footprint]],
    histories: Sequence[tuple[str, TrackHistory]],
    words: Mapping[str, tuple[Term, ...]],
    concepts: Mapping[str, tuple[TrackConcept, ...]],
    typical: Mapping[str, tuple[Member, ...]],
) -> tuple[TrackProfile, ...]:
    """A profile for each name: those of the newest call first, in its order."""
    tracks = {track.name: track for track in programme.tracks()}
    tracks |= {name: Track(name) for name in sorted(breaks.keys() - tracks.keys())}
    current = _current(programme, placed)
    called = {track.name for call in programme.names.calls for track in call.tracks}
    proposed = {t.name for c in programme.calls if programme.is_proposed(c.venue) for t in c.tracks}
    ids, profiles = slugs(sorted(tracks, key=lambda name: (name not in current, name))), []
    for name, track in tracks.items():
        shares = [size.share for size in sizes.get(name, ())]
        own = with_shares((trend for trend in trends if trend.of == name), shares)
        profile = TrackProfile(
            id=ids[name],
            name=name,
            number=track.number,
            description=track.description,
            sub_tracks=track.sub_tracks,
            current=name in current,
            proposed=name in proposed,
            histories=tuple(history for of, history in histories if of == name),
            footprints=tuple(footprints.get(name, ())),
            sizes=sizes.get(name, ()),
            trends=own,
            top_papers=typical.get(name, ()),
            breaks=tuple(breaks.get(name, ())),
            called=name in called,
            shape=overall_shape(own),
            latest=overall_step(own),
            words=words.get(name, ()),
            concepts=concepts.get(name, ()),
        )
        profiles.append(profile)
    return tuple(profiles)


def first_tracks(
    placed: Sequence[PlacedProceedings], tracks: Sequence[TrackProfile]
) -> dict[str, str]:
    """The id of each paper's first track, if it has one."""
    ids = {track.name: track.id for track in tracks}
    firsts = (choices[0] for proceedings in placed for choices in proceedings.choices)
    return {first.paper: ids[first.track] for first in firsts if first.track in ids}


def _current(programme: Programme, placed: Sequence[PlacedProceedings]) -> set[str]:
    """The tracks of each venue's latest call, and any that its papers have declared since."""
    latest = {call.venue: call for call in programme.calls}
    current = {track.name for call in latest.values() for track in call.tracks}
    for venue, proceedings in {proceedings.venue: proceedings for proceedings in placed}.items():
        if proceedings.year >= latest[venue].year:
            current.update(proceedings.roster.names)
    return current


def track_histories(
    modelled: Sequence[TopicParts],
    matches: Sequence[Match],
    held: Sequence[TopicTrack],
    links: Sequence[Link],
    resamples: int,
    seed: int,
) -> list[tuple[str, TrackHistory]]:
    """Each track's name, with its past at each venue. A topic on several paths is counted once."""
    parents, found = {link.topic: link for link in links}, []
    matches, held = sorted(matches, key=lambda m: -m.score), sorted(held, key=lambda h: -h.papers)
    for venue in dict.fromkeys(each.venue for each in modelled):
        series = [each for each in modelled if each.venue == venue]
        names = dict.fromkeys(name for each in series for name in each.tracks)
        pairs = {name: _histories(name, series, matches, held, parents) for name in names}
        # All the paths of a year are resampled at once, since the draws are what takes time.
        paths = list(dict.fromkeys(history.topics for pair in pairs.values() for history in pair))
        years = [_accumulated(each, paths, resamples, seed) for each in series]
        for name, pair in pairs.items():
            until = years[: max(n for n, each in enumerate(series, 1) if name in each.tracks)]
            history, by_words = (
                replace(each, accumulated=tuple(year[each.topics] for year in until))
                for each in pair
            )
            found.append((name, replace(history, by_words=by_words)))
    return found


def _histories(
    name: str,
    series: Sequence[TopicParts],
    matches: Sequence[Match],
    held: Sequence[TopicTrack],
    parents: Mapping[str, Link],
) -> tuple[TrackHistory, TrackHistory]:
    """Of one track at one venue: as its papers bear it out, and by words. Not yet accumulated."""
    in_force = [each for each in series if name in each.tracks]
    venue, latest = in_force[-1].venue, set(in_force[-1].topics)
    own = {pair.topic: pair for pair in held if pair.track == name}
    tied = {topic for topic, pair in own.items() if pair.tied}

    def with_past(topics: Iterable[str]) -> tuple[str, ...]:
        path = with_ancestors(topics, parents)
        return tuple(topic for each in series for topic in each.topics if topic in path)

    matched = tuple(match for match in matches if match.track == name and match.topic in latest)
    borne_out = tuple(match for match in matched if match.topic in tied)
    # An ancestor counts if it was tied to the track, or if the track did not exist yet.
    untied = {topic for each in in_force for topic in each.topics} - tied
    path = tuple(topic for topic in with_past(m.topic for m in borne_out) if topic not in untied)
    holding = tuple(pair for pair in own.values() if pair.topic in latest)
    lineage, in_track = with_past(tied & latest), []
    for each in in_force:
        papers = sum(own[topic].papers for topic in own.keys() & each.topics if topic in lineage)
        in_track.append(counted_share(venue, each.year, papers, len(each.parts)))
    return (
        TrackHistory(venue, borne_out, path, (), holding, lineage, None, tuple(in_track)),
        TrackHistory(venue, matched, with_past(match.topic for match in matched), ()),
    )


def _accumulated(
    modelled: TopicParts, paths: Sequence[tuple[str, ...]], resamples: int, seed: int
) -> dict[tuple[str, ...], Share]:
    on_path = np.array([[topic in path for path in paths] for topic in modelled.topics])
    shares = mean_shares(modelled.venue, modelled.year, modelled.parts @ on_path, resamples, seed)
    return dict(zip(paths, shares, strict=True))
