"""The changes that could be told: one for each concept or track, with how much it matters."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log10
from statistics import mean

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.findings.sources import Sources
from trackrecord.analysis.tracks.records import TrackProfile
from trackrecord.statistics.corroboration import is_borne_out
from trackrecord.statistics.shapes import LatestChange, shares_differ
from trackrecord.statistics.shares import ALL_VENUES, Share, change_weight, pooled_share
from trackrecord.statistics.significance import fisher

# These were chosen by reading the findings of the corpora in docs/measurements.md.
_SEARCH_TERM = 0.5  # of all papers mention what a corpus is about, and it is never below
_ALWAYS_THERE = 0.1  # this share. Such a concept says only what the corpus is.
_WHOLE_VENUE = 0.25  # and so does one with this share in every year, unless it has doubled
_SURE = 4  # a change with a q of 10 to the minus this counts in full
_OWN_PLACE = 0.01  # the p up to which a move inside another story is a story too
_MOSTLY_LATEST = 0.7  # of a longer move: if the latest year made this much, that is told


@dataclass(frozen=True, eq=False)
class Story:
    """A concept or a track, and the figures of its change over all venues together."""

    record: Concept | TrackProfile
    line: Sequence[Share]  # to be drawn
    quoted: Sequence[Share]  # none if it has not changed
    is_latest: bool  # whether it quotes the latest year's change, and not the shape
    papers: frozenset[str]
    by_year: Mapping[int, set[str]]  # all the report's papers
    lineage: frozenset[str] = frozenset()  # a concept's id, and those of the broader ones

    @property
    def rose(self) -> bool:
        return self.quoted[1].value > self.quoted[0].value

    @property
    def weight(self) -> float:
        """How much of the field it touches, and how sure it is."""
        latest = self.record.latest
        q = latest.q if latest and self.is_latest else self.record.shape.q
        size = mean(map(change_weight, pairwise(self.quoted)))
        return size * min(1, -log10(max(q, 1e-9)) / _SURE)

    @property
    def is_borne_out(self) -> bool:
        """Whether each move also shows among the papers that use its words at all.

        If not, the words only moved into titles or out of them, as when journals began to ask
        that a trial's title say "randomised".
        """
        mentions = self.record.mentions if isinstance(self.record, Concept) else ()
        return not mentions or is_borne_out(self.quoted, mentions)

    def moved_within(self, other: "Story") -> bool:
        """Whether it gained or lost a place of its own among another's papers, as that moved."""
        then, now = self._shared(other, other.quoted[:2])
        before, after = (share.papers or 0 for share in other.quoted[:2])
        same_way = (now * before > then * after) == self.rose
        return same_way and fisher(now, after, then + now, before + after) <= _OWN_PLACE

    def part_due_to(self, other: "Story") -> float:
        """How much of its first move is a move in the papers that it shares with another."""
        start, end = self.quoted[:2]
        before, after = self._shared(other, (start, end))
        return (after / end.total - before / start.total) / (end.value - start.value)

    def _shared(self, other: "Story", shares: Sequence[Share]) -> list[int]:
        """How many papers the two have in common, in the years of each share."""
        both = self.papers & other.papers
        return [sum(len(both & self.by_year[year]) for year in share.years) for share in shares]


def stories_of(sources: Sources) -> Iterator[Story]:
    """Those of the concepts, and then those of the tracks."""
    by_year: defaultdict[int, set[str]] = defaultdict(set)
    for proceedings in sources.corpus.proceedings:
        by_year[proceedings.year].update(paper.id for paper in proceedings.papers)
    lineages: dict[str | None, frozenset[str]] = {None: frozenset()}
    for concept in sources.concepts:
        lineage = lineages[concept.id] = lineages[concept.broader] | {concept.id}
        if concept.featured and not _describes_the_corpus(concept):
            yield Story(concept, *_change(concept), frozenset(concept.papers), by_year, lineage)
    for track in sources.tracks:
        if track.current and not track.proposed and (papers := sources.in_track.get(track.name)):
            yield Story(track, *_change(track), frozenset(papers), by_year)


def yearly(record: Concept | TrackProfile) -> list[Share]:
    return [share for share in record.shares if share.venue == ALL_VENUES]


def _describes_the_corpus(concept: Concept) -> bool:
    values = [share.value for share in concept.shape.line(yearly(concept))]
    low, high = min(values), max(values)
    is_everywhere = bool(concept.mentions) and pooled_share(concept.mentions).value >= _SEARCH_TERM
    is_search_term = is_everywhere and low >= _ALWAYS_THERE
    return is_search_term or (low >= _WHOLE_VENUE and high < 2 * low)


def _change(record: Concept | TrackProfile) -> tuple[Sequence[Share], Sequence[Share], bool]:
    """The line, the figures to quote, and whether they are those of the latest year."""
    shape, line = record.shape, yearly(record)
    step = _step(record.latest, line)
    whole = shape.quoted(line) if shape.kind != "steady" else []
    if step and len(whole) == 2:
        part = (step[1].value - step[0].value) / (whole[1].value - whole[0].value)
        whole = [] if part >= _MOSTLY_LATEST else whole
    return (line, step, True) if step and not whole else (shape.line(line), whole, False)


def _step(latest: LatestChange | None, line: Sequence[Share]) -> Sequence[Share]:
    """The latest year's change, unless it only undoes an odd year."""
    if not latest:
        return ()
    before, now = (share for share in line if share.year in (latest.year_before, latest.year))
    earlier = [share.value for share in line if share.year < before.year][-1:]
    is_news = all(
        (now.value > value) == latest.rose and shares_differ(now.value, value) for value in earlier
    )
    return (before, now) if is_news else ()
