"""From what a track column says (a name, a code, a former name, a sub-track) to the track."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from trackrecord.analysis.tracks.aliases import Aliases
from trackrecord.analysis.tracks.names import is_format, name_key, named_by
from trackrecord.corpus.records import Call, Corpus, Track

_MOST_UNKNOWN_NAMES = 100  # a column with more unknown names than this lists sessions, not tracks


@dataclass(frozen=True)
class TrackColumn:
    """The track column of one proceedings' papers, or of its submissions."""

    venue: str
    year: int
    of: str  # "papers" or "submissions"
    counts: Counter[str]  # by raw value
    tracks: Mapping[str, tuple[str, ...]]  # by raw value, the first track first; or none

    @property
    def name(self) -> str:
        return f"{self.venue} {self.year}"

    @property
    def sizes(self) -> Counter[str]:
        """By track."""
        return Counter(t for value, own in self.tracks.items() for t in own * self.counts[value])


class TrackNames:
    """A track has one name throughout: that in `aliases`, as its newest call spells it."""

    def __init__(self, corpus: Corpus, aliases: Mapping[str, Sequence[str]]) -> None:
        self.aliases, self.as_written = Aliases(aliases), corpus.calls
        joined = [replace(c, tracks=tuple(self.aliases.groups(c.tracks))) for c in corpus.calls]
        self.calls = _spelt_alike(joined)
        self.spellings = {name_key(t.name): t.name for call in self.calls for t in call.tracks}
        self._called = set(self.spellings)
        for name in aliases:
            self.spellings.setdefault(name_key(name), name)
        self._by_lines: dict[tuple[str, int], bool] = {}
        submitted: defaultdict[tuple[str, int], Counter[str]] = defaultdict(Counter)
        for row in corpus.submissions:
            submitted[row.venue, row.year][row.track] += row.submitted
        # Papers go first, so that their tracks are the same with and without the submissions.
        self.papers, self.submissions = {}, {}
        for each in sorted(corpus.proceedings, key=lambda each: -each.year):
            key, counts = (each.venue, each.year), Counter(paper.track for paper in each.papers)
            self.papers[key] = self._read(*key, "papers", counts)
        for key in sorted(submitted, key=lambda key: (-key[1], key[0])):
            self.submissions[key] = self._read(*key, "submissions", submitted[key])
        columns = [*self.papers.values(), *self.submissions.values()]
        self.columns = sorted(columns, key=lambda column: (column.venue, column.year))

    def call_for(self, venue: str, year: int) -> Call | None:
        return Corpus((), self.calls).call_for(venue, year)

    def track_of(self, venue: str, year: int, declared: str) -> str:
        """The report's name for the track that a raw value of this venue and year stands for.

        That value may be a name in any spelling, a number, an alias, a sub-track, or
        "Track -> Part". Of several with ";" between them, the first counts.

        An unknown value is a track of its own: it comes back in one spelling for all years, and
        has a `TrackProfile` only if a paper declares it too. The answer is "" for an empty value,
        for a format ("Poster"), and for an unknown one in a column of over 100 unknown names.
        """
        for columns in (self.papers, self.submissions):
            if (column := columns.get((venue, year))) and declared in column.tracks:
                return next(iter(column.tracks[declared]), "")
        if found := self._known(declared, venue, year):
            return found[0]
        return "" if is_format(declared) else self.spelt(declared)

    def former(self) -> dict[str, tuple[str, ...]]:
        """For each track, the names that would be tracks of their own had they not been joined."""
        found: defaultdict[str, list[str]] = defaultdict(list)
        called = [track.name for call in self.as_written for track in call.tracks]
        listed = [alias for name, others in self.aliases.table.items() for alias in (name, *others)]
        for name in (*listed, *called):
            found[self.spelt(self.aliases.track(name))].append(name)
        for column in self.papers.values():
            call = Corpus((), self.as_written).call_for(column.venue, column.year)
            for value, names in column.tracks.items():
                if names and not named_by(value, call.tracks if call else ()):
                    found[names[0]].append(value)
        return {
            name: tuple(alias for alias in dict.fromkeys(others) if alias != name)
            for name, others in found.items()
            if name
        }

    def spelt(self, name: str) -> str:
        return self.spellings.get(name_key(name), name)

    def _named(self, value: str, tracks: Sequence[Track]) -> tuple[str, ...]:
        return tuple(named_by(value, tracks, lambda name: self.spelt(self.aliases.track(name))))

    def _known(self, value: str, venue: str, year: int) -> tuple[str, ...]:
        tracks = call.tracks if (call := self.call_for(venue, year)) else ()
        found = self._named(value, tracks)
        if found or not self._by_lines.get((venue, year)) or name_key(value) in self._called:
            return found
        return _holding(value, tracks)

    def _read(self, venue: str, year: int, of: str, counts: Counter[str]) -> TrackColumn:
        counts = Counter({value: count for value, count in counts.items() if value})
        values = sorted(counts, key=lambda value: (-counts[value], value))
        if values and (call := self.call_for(venue, year)):
            # Under another year's call, a lone value that is now a sub-track was then a track.
            named = {value for value in values if self._named(value, call.tracks)}
            lines = [v for v in values if v not in named and _holding(v, call.tracks)]
            mostly = sum(counts[value] for value in lines) > sum(counts[value] for value in named)
            self._by_lines.setdefault((venue, year), call.year == year or mostly)
        tracks = {value: self._known(value, venue, year) for value in values}
        unknown = [value for value in values if not tracks[value] and not is_format(value)]
        if len(set(map(name_key, unknown))) <= _MOST_UNKNOWN_NAMES:
            tracks |= {v: (self.spellings.setdefault(name_key(v), v),) for v in unknown}
        return TrackColumn(venue, year, of, counts, tracks)


def _holding(value: str, tracks: Sequence[Track]) -> tuple[str, ...]:
    """The one track that has this sub-track, or the first of these sub-tracks."""
    keys = {name_key(value), name_key(value.partition(";")[0])}
    found = tuple(t.name for t in tracks if not keys.isdisjoint(map(name_key, t.sub_tracks)))
    return found if len(found) == 1 else ()


def _spelt_alike(calls: Sequence[Call]) -> tuple[Call, ...]:
    """As the newest spells each name. Two tracks of one call stay two, however alike."""
    spellings: dict[str, str] = {}
    respelt = {}
    for call in sorted(calls, key=lambda call: -call.year):
        keys, tracks = [name_key(track.name) for track in call.tracks], []
        for key, track in zip(keys, call.tracks, strict=True):
            name = spellings.setdefault(key, track.name) if keys.count(key) == 1 else track.name
            tracks.append(replace(track, name=name))
        respelt[call] = replace(call, tracks=tuple(tracks))
    return tuple(respelt[call] for call in calls)
