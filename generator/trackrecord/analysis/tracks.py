"""Each track's topics, their lineage, and the footprints of its sub-tracks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from trackrecord.analysis.footprints import Search, find_sub_tracks, readings
from trackrecord.analysis.lineage import with_ancestors
from trackrecord.analysis.results import Footprint, Link, Match, Share, TrackHistory, TrackProfile
from trackrecord.analysis.shares import mean_shares
from trackrecord.analysis.slugs import slugs
from trackrecord.analysis.study import Study
from trackrecord.analysis.turning import rows_newest_first, turning_points, yearly_shares
from trackrecord.corpus.records import Corpus, Track
from trackrecord.settings import Settings
from trackrecord.text.wording import Wording
from trackrecord.work.runner import Runner


def track_profiles(
    corpus: Corpus,
    studies: Sequence[Study],
    matches: Sequence[Match],
    links: Sequence[Link],
    wording: Wording,
    settings: Settings,
    runner: Runner,
) -> tuple[TrackProfile, ...]:
    """A profile for each name in any call: those of the newest call first, in its order."""
    tracks: dict[str, Track] = {}
    venues: defaultdict[str, set[str]] = defaultdict(set)
    for call in sorted(corpus.calls, key=lambda call: -call.year):
        for track in call.tracks:
            tracks.setdefault(track.name, track)
            venues[track.name].add(call.venue)
    if not tracks:
        return ()
    latest = {call.venue: call for call in corpus.calls}
    current = {track.name for call in latest.values() for track in call.tracks}
    footprints = _footprints(corpus, studies, tracks, venues, wording, settings, runner)
    histories: defaultdict[str, list[TrackHistory]] = defaultdict(list)
    for venue in corpus.venues:
        own = [study for study in studies if study.cell.venue == venue and study.topics]
        for name, history in _histories(corpus, own, matches, links, settings):
            histories[name].append(history)
    ids = slugs(sorted(tracks, key=lambda name: (name not in current, name)))
    return tuple(
        TrackProfile(
            id=ids[name],
            name=name,
            number=track.number,
            description=track.description,
            sub_tracks=track.sub_tracks,
            current=name in current,
            proposed=False,
            histories=tuple(histories[name]),
            footprints=tuple(footprints[name]),
        )
        for name, track in tracks.items()
    )


def _histories(
    corpus: Corpus,
    studies: Sequence[Study],
    matches: Sequence[Match],
    links: Sequence[Link],
    settings: Settings,
) -> Iterator[tuple[str, TrackHistory]]:
    """For one venue's modelled proceedings. A topic on several paths is counted once."""
    last: dict[str, Study] = {}
    for study in studies:
        if call := corpus.call_for(study.cell.venue, study.cell.year):
            last |= {track.name: study for track in call.tracks}
    if not last:
        return
    by_track: defaultdict[str, list[Match]] = defaultdict(list)
    ids = {study.id: set(study.ids) for study in studies}
    for match in sorted(matches, key=lambda match: -match.score):
        if match.track in last and match.topic in ids[last[match.track].id]:
            by_track[match.track].append(match)
    parents = {link.topic: link for link in links}
    paths = [with_ancestors((match.topic for match in by_track[name]), parents) for name in last]

    accumulated: defaultdict[str, list[Share]] = defaultdict(list)
    for study in studies:
        venue, year = study.cell.venue, study.cell.year
        on_path = np.array([[topic in path for path in paths] for topic in study.ids])
        parts = study.parts @ on_path
        shares = mean_shares(venue, year, parts, settings.trends.resamples, settings.seed)
        for name, share in zip(last, shares, strict=True):
            if year <= last[name].cell.year:
                accumulated[name].append(share)
    for name, path in zip(last, paths, strict=True):
        topics = tuple(topic.id for study in studies for topic in study.topics if topic.id in path)
        venue = last[name].cell.venue
        yield name, TrackHistory(venue, tuple(by_track[name]), topics, tuple(accumulated[name]))


def _footprints(
    corpus: Corpus,
    studies: Sequence[Study],
    tracks: Mapping[str, Track],
    venues: Mapping[str, set[str]],
    wording: Wording,
    settings: Settings,
    runner: Runner,
) -> dict[str, list[Footprint]]:
    # "Other" and the like have no word to look for.
    ways = {sub: readings(sub, wording) for track in tracks.values() for sub in track.sub_tracks}
    column = {sub: place for place, sub in enumerate(sub for sub in ways if ways[sub])}
    sought = tuple(ways[sub] for sub in column)
    searches = [
        runner.submit(
            find_sub_tracks, Search(s.prepared, sought), stage="tracks", name=s.proceedings.name
        )
        for s in studies
    ]
    holds: csr_array = vstack([search.result() for search in searches], format="csr")
    papers = [paper.id for paper in corpus.papers]
    footprints: dict[str, list[Footprint]] = {name: [] for name in tracks}
    for name, track in tracks.items():
        subs = [sub for sub in track.sub_tracks if sub in column]
        cells = [study.cell for study in studies if study.cell.venue in venues[name]]
        if not subs or not cells:
            continue
        own = holds[:, [column[sub] for sub in subs]]
        turns = turning_points(own, cells)
        rows, shares = rows_newest_first(own, cells), yearly_shares(own, cells)
        for place, sub in enumerate(subs):
            arrived = None
            # Bonferroni over the whole call: any arrival on any page is then one to trust.
            level = settings.trends.false_discovery_rate / len(column)
            if turns and turns.rose[place] and turns.p[place] <= level:
                arrived = int(turns.year[place])
            held = tuple(papers[row] for row in rows[place].tolist())
            footprints[name].append(Footprint(sub, shares[place], held, arrived))
    return footprints
