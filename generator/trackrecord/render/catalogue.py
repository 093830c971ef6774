"""A report, indexed for the questions that pages ask of it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Protocol, TypeVar

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.report import Report
from trackrecord.analysis.slugs import slugs
from trackrecord.analysis.top_papers.records import TopPaper
from trackrecord.analysis.topics.records import HIDDEN, ON_A_LINE, Link, Topic
from trackrecord.analysis.tracks.records import TopicTrack
from trackrecord.analysis.weighted import Member
from trackrecord.corpus.records import ForeignPaper, Paper
from trackrecord.prose import counted, listed, span
from trackrecord.render import addresses
from trackrecord.render.palette import Palette
from trackrecord.statistics.comparability import FEW_VENUES
from trackrecord.statistics.shares import ALL_VENUES, Share
from trackrecord.statistics.trends import Trend

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

_HEIRS = ("continues", "merges", "branches", "scatters")  # the order of a topic's children


class _Dated(Protocol):
    @property
    def venue(self) -> str: ...
    @property
    def year(self) -> int: ...


Dated = TypeVar("Dated", bound=_Dated)


class Catalogue:
    """Records by id, and how they refer to each other. Templates know it as `find`."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.venues = report.corpus.venues
        self.years = report.corpus.years
        self.venue_sizes = Counter(paper.venue for paper in report.corpus.papers)
        self.sources = grouped((p for p in report.corpus.papers if p.source), lambda p: p.source)
        self.many_venues = len(self.venues) > FEW_VENUES
        # Only these have lines, charts and columns of their own.
        self.charted = sorted(dict(self.venue_sizes.most_common(FEW_VENUES)))
        self.title = report.settings.title or f"Research {self._where}, {span(self.years)}"
        self.venue_slugs = slugs(self.venues)
        self.palette = Palette(report.settings, self.venues)

        self.papers = {paper.id: paper for paper in report.corpus.papers}
        self.foreign = {each.paper.id: each for each in report.corpus.foreign}
        self.positions = {paper: position for position, paper in enumerate(self.papers)}
        self.proceedings = {(each.venue, each.year): each for each in report.proceedings}
        self.topics = {topic.id: topic for topic in report.topics}
        self.subjects = {subject.id: subject for subject in report.subjects}
        self.concepts = {concept.id: concept for concept in report.concepts}
        self.track_with_id = {track.id: track for track in report.tracks}
        self.tracks = {track.name: track for track in report.tracks}

        self.proceedings_of = grouped(report.proceedings, lambda each: each.venue)
        shown = [link for link in report.links if HIDDEN not in (link.topic, link.parent)]
        merges = [merge for link in report.links for merge in link.merged]
        self.link_of = {link.topic: link for link in shown}
        self.merged_into = grouped(merges, lambda link: link.topic)
        self.children_of = grouped(
            sorted(
                (link for link in (*shown, *merges) if link.kind in _HEIRS),
                key=lambda link: (_HEIRS.index(link.kind), -link.papers, link.topic),
            ),
            lambda link: link.parent,
        )
        self._kinds = {link.topic: link.kind for link in report.links}
        self._before_hidden = {
            link.parent for link in report.links if link.topic == HIDDEN and link.kind in _HEIRS
        }
        self.matches_of = grouped(report.matches, lambda match: match.topic)
        self.tracks_of = grouped(report.topic_tracks, lambda each: each.topic)
        self.citation_rates = grouped(report.reading.citation_rates, lambda r: (r.kind, r.id))

        self.topic_of = {m.paper: topic for topic in report.topics for m in topic.members}
        self.subject_of = {m.paper: each for each in report.subjects for m in each.members}
        self.placement_of = {each.paper: each for each in report.placements if each.rank == 1}

    @property
    def origin(self) -> str:
        """Where the papers are from: their venues by name, or how many."""
        if self.sources:
            return counted(len({p.published_in for p in self.report.corpus.papers}), "source")
        return counted(len(self.venues), "venue") if self.many_venues else listed(self.venues)

    @property
    def _where(self) -> str:
        if self.sources:
            return f"in {self.origin}"
        return f"at {len(self.venues)} venues" if self.venues[3:] else f"at {self.origin}"

    @property
    def charted_note(self) -> str:
        """What must be said beside charts of single venues, if anything."""
        note = f" Only the {len(self.charted)} largest venues are drawn singly."
        return note if self.many_venues else ""

    @cached_property
    def concepts_of(self) -> dict[str, list[Concept]]:
        """By paper, the concepts that it is on, the rarest first."""
        found = defaultdict(list)
        for concept in sorted(self.report.concepts, key=lambda each: len(each.papers)):
            for paper in concept.papers:
                found[paper].append(concept)
        return dict(found)

    @cached_property
    def thin(self) -> set[tuple[str, int]]:
        """The thin venues and years. For ALL_VENUES, thin proceedings hold most of the papers."""
        thin = {(c.venue, c.year) for c in self.report.data_changes if c.kind == "thin-year"}
        for year, own in grouped(self.report.proceedings, lambda each: each.year).items():
            in_thin = sum(each.papers for each in own if (each.venue, year) in thin)
            if 2 * in_thin > sum(each.papers for each in own):
                thin.add((ALL_VENUES, year))
        return thin

    def whole(self, records: Sequence[Dated]) -> Sequence[Dated]:
        """The records that are not of a thin year, or all of them if there are no others."""
        return [each for each in records if (each.venue, each.year) not in self.thin] or records

    def latest(self, shares: Iterable[Share]) -> Share:
        """The share to quote or rank by: that of all venues together in the last whole year."""
        return self.whole(together(shares))[-1]

    @cached_property
    def latest_year(self) -> int:
        """The last whole year of all venues together."""
        whole = (year for year in self.years if (ALL_VENUES, year) not in self.thin)
        return max(whole, default=self.years[-1])

    @property
    def coverage_note(self) -> str:
        """What must be said beside a line for all venues together, if anything."""
        if len(self.proceedings) == len(self.venues) * len(self.years):
            return ""
        return (
            "The venues do not all cover the same years, so a share of all of them together also "
            "moves when one comes or goes. Trends are tested within each venue."
        )

    def papers_in(self, members: Iterable[Member | TopPaper]) -> list[Paper]:
        return [self.papers[member.paper] for member in members]

    def paper_address(self, paper: Paper) -> str:
        return addresses.listed_paper(self.proceedings.get((paper.venue, paper.year)), paper)

    def foreign_on(self, page: ProceedingsProfile | None) -> list[ForeignPaper]:
        """A proceedings' papers in other languages. With None, those whose own has no page."""
        return [
            each
            for each in self.foreign.values()
            if self.proceedings.get((each.paper.venue, each.paper.year)) is page
        ]

    def papers_behind(self, share: Share, **filters: str) -> str:
        """The address of the papers of a share's venue and years that pass the filters."""
        venue = self.venues[0] if len(self.venues) == 1 else share.venue
        if share.period:
            filters |= {} if share.venue == ALL_VENUES else {"venue": venue}
            return addresses.in_year(addresses.search(**filters), *share.years)
        if (venue, share.year) in self.proceedings:
            return addresses.paper_list(self.proceedings[venue, share.year], **filters)
        return addresses.search(**filters, year=share.year)

    def papers_held(self, held: TopicTrack) -> str:
        """The address of a topic's papers in one track."""
        track = self.tracks[held.track].id if held.track else addresses.NO_TRACK
        return self.papers_behind(self.topics[held.topic].share, topic=held.topic, track=track)

    def papers_on(self, concept: Concept, venue: str, *years: int) -> str:
        """The address of a concept's papers of a venue, or of ALL_VENUES, in some years."""
        filters = {"year": ",".join(map(str, years)), "venue": self.venue_slugs.get(venue, "")}
        return addresses.paper_list(concept, **{k: value for k, value in filters.items() if value})

    def abstract_of(self, paper: Paper) -> str:
        """Every published abstract comes through here, so `publish.abstracts` always holds."""
        return paper.abstract if self.report.settings.publish.abstracts else ""

    def track_id_of(self, paper: Paper) -> str:
        """Its first track's id, `NO_TRACK` if it fits none, and "" if it was never placed."""
        placement = self.placement_of.get(paper.id)
        if placement is None:
            return ""
        if not placement.track:
            return addresses.NO_TRACK
        return self.tracks[placement.track].id if placement.track in self.tracks else ""

    def modelled(self, venue: str) -> list[ProceedingsProfile]:
        return [each for each in self.proceedings_of[venue] if each.topics]

    def lineage_address(self, venue: str) -> str:
        return addresses.lineage(self.venue_slugs[venue])

    def parent_of(self, topic: Topic) -> Topic | None:
        link = self.link_of.get(topic.id)
        return self.topics[link.parent] if link and link.kind in ON_A_LINE else None

    def is_new(self, topic: Topic) -> bool:
        return self._kinds.get(topic.id) == "new"

    def origin_of(self, topic: Topic) -> str:
        """`continues`, `branches`, `returns`, `gathers` or `new`; "" in its venue's first year."""
        link = self.link_of.get(topic.id)
        return "returns" if link and link.returns else self._kinds.get(topic.id, "")

    def onward(self, topic: Topic) -> Link | None:
        """The link to the later topic that took most of its work."""
        return next(iter(self.children_of.get(topic.id, ())), None)

    def fate_of(self, topic: Topic) -> str:
        """The kind of its onward link, `hidden` or `ended`; "" in its venue's latest year."""
        link = self.onward(topic)
        if topic.id in self._before_hidden and not (link and link.kind in ON_A_LINE):
            return "hidden"
        if link:
            return link.kind
        return "ended" if topic.year < self.modelled(topic.venue)[-1].year else ""

    def line_of(self, topic: Topic) -> list[Topic]:
        """Its ancestors, itself and the topics that continue it, oldest first."""
        line = [topic]
        while parent := self.parent_of(line[0]):
            line.insert(0, parent)
        while (link := self.onward(line[-1])) and link.kind == "continues":
            line.append(self.topics[link.topic])
        return line


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def together(shares: Iterable[Share]) -> list[Share]:
    """By year, the shares over all venues together, or those of the only venue."""
    by_venue = grouped(sorted(shares, key=lambda share: share.year), lambda share: share.venue)
    return _pooled(by_venue)


def overall(trends: Iterable[Trend], span: str = "whole") -> Trend | None:
    """The trend over all venues together, or that of the only venue."""
    found = _pooled(grouped((each for each in trends if each.span == span), lambda t: t.venue))
    return found[0] if found else None


def _pooled(by_venue: dict[str, list[Item]]) -> list[Item]:
    return next(iter(by_venue.values())) if len(by_venue) == 1 else by_venue.get(ALL_VENUES, [])
