"""Figures: a drawing with its title, how to read it, and the numbers behind it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from trackrecord.analysis.results import (
    ALL_VENUES,
    DataChange,
    Share,
    Subject,
    Term,
    Topic,
    TrackProfile,
)
from trackrecord.prose import counted
from trackrecord.render import addresses, wording
from trackrecord.render.catalogue import Catalogue, grouped, together
from trackrecord.render.drawing import clouds, lineage, plots, sketches
from trackrecord.render.drawing.charts import Chart, Line, Mark, Point, on_one_scale
from trackrecord.render.palette import Palette
from trackrecord.render.sheets import Column, Sheet
from trackrecord.work.runner import Pending, Runner

MOST_LINES = 3  # more venues than this, each with its band, get a small chart apiece

_MARK_LABELS = {
    "abstracts-begin": "abstracts begin",
    "abstracts-end": "abstracts end",
    "full-text": "full text changes",
    "thin-year": "thin year",
    "call-changes": "call changes",
    "declaring-changes": "declaring changes",
}
_SHARE_COLUMNS = (
    Column("venue", "Venue"),
    Column("year", "Year"),
    Column("share", "Share", wording.percent),
    Column("low", "Low", wording.percent),
    Column("high", "High", wording.percent),
    Column("total", "Of papers", counted),
)


@dataclass(frozen=True)
class Caption:
    title: str  # what it shows, as a finding where there is one
    measure: str  # what is drawn
    reading: str  # how to read it


@dataclass(frozen=True)
class Figure:
    """Owners embed it by `name`. One that is not `filed` carries its downloads in its links."""

    name: str
    caption: Caption
    sheet: Sheet
    kind: Literal["plot", "sketch", "bars", "ranking", "lineage"]
    shape: (
        Pending[plots.Plot] | sketches.Sketch | sketches.Bars | sketches.Ranking | lineage.Lineage
    )
    marks: tuple[Mark, ...] = ()
    filed: bool = True


@dataclass(frozen=True)
class Entry:
    """A bar of a ranking, with the address of its papers."""

    label: str
    colour: str
    share: Share
    address: str


@dataclass(frozen=True)
class PaperList:
    title: str
    papers: Sequence[str]


class Studio:
    """Where pages order their figures, clouds and lists of papers.

    Slow drawing starts at once and is collected only when a template asks for it.
    """

    def __init__(self, find: Catalogue, palette: Palette, runner: Runner) -> None:
        self.find = find
        self.palette = palette
        self.figures: dict[str, Figure] = {}
        self.lists: dict[str, PaperList] = {}
        self._runner = runner

    def plot(self, name: str, caption: Caption, chart: Chart, sheet: Sheet) -> Figure:
        chart = replace(chart, name=name)
        step = self._runner.submit(plots.plot_lines, chart, stage="drawing", name=name)
        return self.keep(Figure(name, caption, sheet, "plot", step, chart.marks))

    def stack(self, name: str, caption: Caption, stack: plots.Stack, sheet: Sheet) -> Figure:
        stack = replace(stack, name=name)
        step = self._runner.submit(plots.plot_stack, stack, stage="drawing", name=name)
        return self.keep(Figure(name, caption, sheet, "plot", step, stack.marks))

    def sketch(
        self, name: str, caption: Caption, chart: Chart, sheet: Sheet, height: int = 170
    ) -> Figure:
        shape = sketches.sketch(chart, max(height, 14 * len(chart.lines) + 40))
        return self.keep(Figure(name, caption, sheet, "sketch", shape, chart.marks, filed=False))

    def lineage(
        self,
        name: str,
        caption: Caption,
        topics: Sequence[Topic],
        named: bool,
        first: Sequence[str] = (),
    ) -> Figure:
        """Topics of one venue. In a `named` lineage every one of them is labelled."""
        shape = lineage.lay_out(self.find, topics, self.palette.of(topics[0].venue), named, first)
        nodes = [node.topic for row in shape.rows for node in row.nodes]
        return self.keep(Figure(name, caption, self.topic_sheet(nodes), "lineage", shape))

    def ranking(self, name: str, caption: Caption, entries: Sequence[Entry]) -> Figure:
        """Shares of one year as bars, where a line chart would be a lone dot."""
        shape = sketches.ranking([(each.label, each.colour, each.share) for each in entries])
        rows = [
            (each.label, s.year, s.value, s.low, s.high, s.total)
            for each in entries
            for s in [each.share]
        ]
        columns = (Column("name", "Name"), *_SHARE_COLUMNS[1:])
        sheet = Sheet(columns, rows, [each.address for each in entries])
        reading = "A longer bar is a larger share, and the line at its end is a 95% interval."
        return self.keep(Figure(name, replace(caption, reading=reading), sheet, "ranking", shape))

    def venue_entries(self, shares: Sequence[Share], behind: Callable[[Share], str]) -> list[Entry]:
        apart = [share for share in shares if share.venue != ALL_VENUES] or shares
        return [Entry(self._name(s.venue), self.palette.of(s.venue), s, behind(s)) for s in apart]

    def peer_entries(self, record: Subject | TrackProfile, most: int) -> list[Entry]:
        """A subject or track, set off among the largest others of the latest year."""
        report = self.find.report
        if isinstance(record, Subject):
            key, peers = "subject", [(each.id, each.label, each.shares) for each in report.subjects]
        else:
            key = "track"
            peers = [(t.id, t.name, tuple(size.share for size in t.sizes)) for t in report.tracks]
        entries = [
            Entry(
                wording.heading(label),
                "accent" if id_ == record.id else "faint",
                share,
                self.find.papers_behind(share, **{key: id_}),
            )
            for id_, label, shares in peers
            for share in together(shares)[-1:]
        ]
        shown = sorted(entries, key=lambda each: (each.colour != "accent", -each.share.value))
        return sorted(shown[:most], key=lambda each: -each.share.value)

    def keep(self, figure: Figure) -> Figure:
        # Names are made of ids, and two ids can run together into one name.
        while figure.name in self.figures:
            figure = replace(figure, name=f"{figure.name}_")
        self.figures[figure.name] = figure
        return figure

    def clouds(
        self, name: str, terms: Iterable[tuple[Term, ...]]
    ) -> Pending[tuple[clouds.Cloud, ...]]:
        shown = tuple(each[: clouds.MOST_WORDS] for each in terms)
        return self._runner.submit(clouds.lay_out, shown, stage="drawing", name=name)

    def paper_list(self, name: str, title: str, papers: Sequence[str]) -> str:
        """The address at which the search page lists these papers. `&year=` narrows it."""
        self.lists[name] = PaperList(title, papers)
        return addresses.search(list=name)

    def marks(
        self, venues: Iterable[str], years: Sequence[int], breaks: Sequence[DataChange] = ()
    ) -> tuple[Mark, ...]:
        """The changes in the data that a chart of these venues and sorted years must show.

        `breaks` are further ones, which concern only the track that is drawn.
        """
        shown = set(venues)
        changes = (
            change
            for change in (*self.find.report.data_changes, *breaks)
            if shown & {ALL_VENUES, change.venue} and years[0] <= change.year <= years[-1]
        )
        marks = []
        for year, found in sorted(grouped(changes, lambda change: change.year).items()):
            labels = {_MARK_LABELS[change.kind] for change in found}
            label = labels.pop() if len(labels) == 1 else "data changes"
            # Several venues' notes end alike, and that sentence is needed only once.
            said = [part for each in found for part in re.split(r"(?<=\.) ", each.note)]
            marks.append(Mark(year, label, " ".join(reversed(dict.fromkeys(reversed(said))))))
        return tuple(marks)

    def share_chart(self, shares: Iterable[Share], breaks: Sequence[DataChange] = ()) -> Chart:
        """A line for each venue among the shares, with bands while they can be told apart."""
        by_venue = grouped(sorted(shares, key=lambda s: (s.venue, s.year)), lambda s: s.venue)
        thin = {(c.venue, c.year) for c in self.find.report.data_changes if c.kind == "thin-year"}

        def point(share: Share) -> Point:
            band = (share.low, share.high) if len(by_venue) <= MOST_LINES else (share.value,) * 2
            return Point(share.year, share.value, *band, (share.venue, share.year) in thin)

        chart = Chart(
            tuple(
                Line(self._name(venue), self.palette.of(venue), tuple(map(point, each)))
                for venue, each in by_venue.items()
            )
        )
        return replace(chart, marks=self.marks(by_venue, chart.xs, breaks))

    def share_sheet(self, shares: Iterable[Share], behind: Callable[[Share], str]) -> Sheet:
        ordered = sorted(shares, key=lambda share: (share.venue, share.year))
        rows = [(self._name(s.venue), s.year, s.value, s.low, s.high, s.total) for s in ordered]
        return Sheet(_SHARE_COLUMNS, rows, [behind(share) for share in ordered])

    def topic_sheet(self, topics: Sequence[Topic]) -> Sheet:
        columns = (Column("topic", "Topic"), *_SHARE_COLUMNS[1:], Column("link", "Link"))
        links = self.find.link_of
        rows = [
            (
                *(t.label, t.year, t.share.value, t.share.low, t.share.high, t.share.total),
                links[t.id].kind if t.id in links else "",
            )
            for t in topics
        ]
        return Sheet(columns, rows, [addresses.page_of(topic) for topic in topics])

    def shares_by_venue(
        self,
        name: str,
        caption: Caption,
        shares: Sequence[Share],
        behind: Callable[[Share], str],
        breaks: Sequence[DataChange] = (),
    ) -> tuple[Figure, list[Figure]]:
        """One chart of all the venues. Where they are many, it pools them and each gets its own."""
        if len({share.year for share in shares}) == 1:
            return self.ranking(name, caption, self.venue_entries(shares, behind)), []
        by_venue = grouped((s for s in shares if s.venue != ALL_VENUES), lambda s: s.venue)
        apart = [share for each in by_venue.values() for share in each]
        pooled = together(shares) if len(by_venue) > MOST_LINES or not apart else []
        whole = self.share_chart(pooled or apart, breaks)
        told = replace(caption, reading=f"{caption.reading} {self.find.coverage_note}".strip())
        main = self.plot(name, told if pooled else caption, whole, self.share_sheet(shares, behind))
        if not pooled or not apart:
            return main, []
        charts = on_one_scale([self.share_chart(each, breaks) for each in by_venue.values()])
        return main, [
            self.sketch(
                f"{name}-{self.find.venue_slugs[venue]}",
                Caption(
                    venue, f"{caption.title.rpartition(':')[0]}. {caption.measure}", caption.reading
                ),
                chart,
                self.share_sheet(by_venue[venue], behind),
                height=140,
            )
            for venue, chart in zip(by_venue, charts, strict=True)
        ]

    def sparkline(
        self, shares: Iterable[Share], breaks: Sequence[DataChange] = ()
    ) -> sketches.Sparkline | None:
        pooled, years = together(shares), self.find.years
        if len(pooled) < 2:
            return None
        marked = [mark.x for mark in self.marks([pooled[0].venue], years, breaks)]
        return sketches.sparkline(pooled, years, marked)

    def _name(self, venue: str) -> str:
        return self.find.venues[0] if len(self.find.venues) == 1 else wording.venue_name(venue)
