"""All that is known of each track: its papers, its topics, their lineage, and its sub-tracks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from trackrecord.analysis.footprints import (
    Search,
    Trace,
    Tracing,
    Wordings,
    find_sub_tracks,
    read_sub_tracks,
    trace,
)
from trackrecord.analysis.lineage import with_ancestors
from trackrecord.analysis.matching import Matching, match_topics
from trackrecord.analysis.results import (
    Footprint,
    Link,
    Match,
    Placement,
    Share,
    TrackHistory,
    TrackProfile,
)
from trackrecord.analysis.review.placements import place_papers
from trackrecord.analysis.review.proposing import proposed_tracks
from trackrecord.analysis.review.rosters import Programme, programme
from trackrecord.analysis.review.sizes import Standing, standings
from trackrecord.analysis.review.space import Sentences
from trackrecord.analysis.shares import Bootstrap, bootstrap
from trackrecord.analysis.slugs import slugs
from trackrecord.analysis.study import Study
from trackrecord.corpus.records import Corpus, Track
from trackrecord.settings import Settings
from trackrecord.text.wording import Wording
from trackrecord.work.runner import Runner


class TrackStudy:
    """Settles which tracks are in force, and places the papers in them."""

    def __init__(
        self,
        corpus: Corpus,
        studies: Sequence[Study],
        wording: Wording,
        settings: Settings,
        runner: Runner,
    ) -> None:
        self.studies, self.wording, self.settings, self.runner = studies, wording, settings, runner
        self.programme = programme(
            corpus,
            lambda venues: proposed_tracks([s for s in studies if s.cell.venue in venues], runner),
        )
        self.placed = place_papers(studies, self.programme, wording, runner)

    def placements(self) -> tuple[Placement, ...]:
        return tuple(one for each in self.placed for choices in each.choices for one in choices)

    def matches(self) -> tuple[Match, ...]:
        """Each shown topic's best tracks in the call in force for its proceedings."""
        shown = {topic.id for each in self.studies for topic in each.shown}
        rules = self.settings.matching
        started = [
            self.runner.submit(
                match_topics,
                Matching(each.fit, each.ids, call.tracks, self.wording, rules),
                stage="tracks",
                name=each.proceedings.name,
            )
            for each in self.studies
            if each.fit and (call := self.programme.call_for(each.cell.venue, each.cell.year))
        ]
        return tuple(match for each in started for match in each.result() if match.topic in shown)

    def profiles(self, matches: Sequence[Match], links: Sequence[Link]) -> tuple[TrackProfile, ...]:
        """A profile for each name: those of the newest call first, in its order."""
        programme = self.programme
        tracks: dict[str, Track] = {}
        venues: defaultdict[str, set[str]] = defaultdict(set)
        for call in sorted(programme.calls, key=lambda call: -call.year):
            for track in call.tracks:
                tracks.setdefault(track.name, track)
                venues[track.name].add(call.venue)
        if not tracks:
            return ()
        footprints = self._footprints(tracks, venues)
        found = standings(self.placed, self.settings, self.runner)
        tracks |= {name: Track(name) for name in sorted(found.keys() - tracks.keys())}
        histories: defaultdict[str, list[TrackHistory]] = defaultdict(list)
        for venue in dict.fromkeys(call.venue for call in programme.calls):
            own = [study for study in self.studies if study.cell.venue == venue and study.topics]
            for name, history in _histories(
                programme, own, matches, links, self.settings, self.runner
            ):
                histories[name].append(history)

        current = self._current()
        called = {track.name for call in programme.written for track in call.tracks}
        proposed = {track.name for call in programme.proposed for track in call.tracks}
        ids = slugs(sorted(tracks, key=lambda name: (name not in current, name)))
        return tuple(
            TrackProfile(
                id=ids[name],
                name=name,
                number=track.number,
                description=track.description,
                sub_tracks=track.sub_tracks,
                current=name in current,
                proposed=name in proposed,
                histories=tuple(histories[name]),
                footprints=tuple(footprints.get(name, ())),
                sizes=standing.sizes,
                trends=standing.trends,
                top_papers=standing.top_papers,
                breaks=standing.breaks,
                called=name in called,
            )
            for name, track in tracks.items()
            for standing in [found.get(name, Standing())]
        )

    def _current(self) -> set[str]:
        """The tracks of each venue's latest call, and any that its papers have declared since."""
        latest = {call.venue: call for call in self.programme.calls}
        current = {track.name for call in latest.values() for track in call.tracks}
        for venue, each in {each.study.cell.venue: each for each in self.placed}.items():
            if each.study.cell.year >= latest[venue].year:
                current.update(each.roster.names)
        return current

    def _footprints(
        self, tracks: Mapping[str, Track], venues: Mapping[str, set[str]]
    ) -> dict[str, list[Footprint]]:
        wordings = Wordings(tuple(tracks.values()), self.wording)
        ways = self.runner.submit(
            read_sub_tracks, wordings, stage="tracks", name="the call"
        ).result()
        column = {sub: place for place, sub in enumerate(ways)}
        searches = [
            self.runner.submit(
                find_sub_tracks,
                Search(Sentences.of(study.prepared), tuple(ways.values())),
                stage="tracks",
                name=study.proceedings.name,
            )
            for study in self.studies
        ]
        holds: csr_array = vstack([search.result() for search in searches], format="csr")
        papers = tuple(paper.id for study in self.studies for paper in study.proceedings.papers)
        # Bonferroni over the whole call: any arrival on any page is then one to trust.
        level = self.settings.trends.false_discovery_rate / max(1, len(column))
        traces = {
            name: Trace(
                subs,
                holds[:, [column[sub] for sub in subs]],
                tuple(
                    place for place, s in enumerate(self.studies) if s.cell.venue in venues[name]
                ),
            )
            for name, track in tracks.items()
            if (subs := tuple(sub for sub in track.sub_tracks if sub in column))
        }
        task = Tracing(traces, tuple(study.cell for study in self.studies), papers, level)
        return self.runner.submit(trace, task, stage="tracks", name="the sub-tracks").result()


def _histories(
    programme: Programme,
    studies: Sequence[Study],
    matches: Sequence[Match],
    links: Sequence[Link],
    settings: Settings,
    runner: Runner,
) -> Iterator[tuple[str, TrackHistory]]:
    """For one venue's modelled proceedings. A topic on several paths is counted once."""
    last: dict[str, Study] = {}
    for study in studies:
        if call := programme.call_for(study.cell.venue, study.cell.year):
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

    started = []
    for study in studies:
        on_path = np.array([[topic in path for path in paths] for topic in study.ids])
        where = study.cell.venue, study.cell.year
        task = Bootstrap(*where, study.parts @ on_path, settings.trends.resamples, settings.seed)
        started.append(runner.submit(bootstrap, task, stage="tracks", name=study.proceedings.name))
    accumulated: defaultdict[str, list[Share]] = defaultdict(list)
    for shares in started:
        for name, share in zip(last, shares.result(), strict=True):
            if share.year <= last[name].cell.year:
                accumulated[name].append(share)
    for name, path in zip(last, paths, strict=True):
        topics = tuple(topic.id for study in studies for topic in study.topics if topic.id in path)
        venue = last[name].cell.venue
        yield name, TrackHistory(venue, tuple(by_track[name]), topics, tuple(accumulated[name]))
