"""Figures: a drawing with its title, how to read it, and the numbers behind it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, cast

from trackrecord.analysis.subjects.records import Subject
from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.tracks.records import TrackProfile
from trackrecord.analysis.weighted import Term
from trackrecord.corpus.csv_writing import CellValue
from trackrecord.prose import counted, percent
from trackrecord.render import addresses, wording
from trackrecord.render.catalogue import Catalogue, grouped, together
from trackrecord.render.drawing import clouds, lineage, sketches, stacks
from trackrecord.render.drawing.charts import Chart, Line, Mark, Point, on_one_scale
from trackrecord.render.drawing.slow import Deferred
from trackrecord.render.sheets import Column, Sheet
from trackrecord.statistics.comparability import FEW_VENUES, DataChange
from trackrecord.statistics.periods import middle
from trackrecord.statistics.shapes import UNTESTED, Shape
from trackrecord.statistics.shares import ALL_VENUES, Share
from trackrecord.statistics.trends import Trend

MOST_LINES = 3  # venues whose bands can be told apart on one chart, chosen by eye

_MARK_LABELS = {
    "abstracts-begin": "abstracts begin",
    "abstracts-end": "abstracts end",
    "full-text": "full text changes",
    "thin-year": "few papers",
    "abstract-length": "abstracts differ",
    "call-changes": "call changes",
    "declaring-changes": "track labels change",
    "model-changes": "method changes",
}
_SHARE_COLUMNS = (
    Column("venue", "Venue"),
    Column("year", "Year"),
    Column("share", "Share", percent),
    Column("low", "Low", percent),
    Column("high", "High", percent),
    Column("total", "All papers", counted),
)


@dataclass(frozen=True)
class Caption:
    title: str  # what it shows, as a finding where there is one
    measure: str  # what is drawn
    reading: str  # how to read it


@dataclass(frozen=True, eq=False)
class Figure:
    """Owners embed it by `name`. Its downloads are files if `filed`, or else made by scripts."""

    name: str
    caption: Caption
    sheet: Sheet
    kind: Literal["plot", "sketch", "bars", "ranking", "lineage"]
    shape: Deferred | sketches.Sketch | sketches.Bars | sketches.Ranking | lineage.Lineage
    marks: tuple[Mark, ...] = ()
    filed: bool = True
    saved_as: str = ""  # what its downloads are called, where `name` would not tell what they show


class _LateSketch:
    kind, filed = "sketch", False

    def __init__(self, name: str, make: Callable[[], Figure]) -> None:
        self.name, self._make = name, make

    def __getattr__(self, field: str) -> Any:
        """Called only for what it lacks, so just once."""
        made = self._make()
        vars(self).update(vars(made))
        return getattr(made, field)


def late_sketch(name: str, make: Callable[[], Figure]) -> Figure:
    """A sketch that is made only when a page shows it, so that a preview opens sooner."""
    return cast(Figure, _LateSketch(name, make))


@dataclass(frozen=True)
class ShareBar:
    """A bar of a ranking, with the address of its papers."""

    label: str
    colour: str
    share: Share
    address: str


def large_chart(name: str, caption: Caption, chart: Chart, sheet: Sheet) -> Figure:
    """A page's main line chart. Its downloads are files under charts/."""
    return replace(sketch(name, caption, chart, sheet, height=300), filed=True)


def stack(name: str, caption: Caption, stack: stacks.Stack, sheet: Sheet) -> Figure:
    return Figure(name, caption, sheet, "plot", Deferred(name, stack), stack.marks)


def sketch(name: str, caption: Caption, chart: Chart, sheet: Sheet, height: int = 170) -> Figure:
    shape = sketches.sketch(chart, max(height, 14 * len(chart.lines) + 40))
    return Figure(name, caption, sheet, "sketch", shape, chart.marks, filed=False)


def lineage_of(
    catalogue: Catalogue,
    name: str,
    caption: Caption,
    topics: Sequence[Topic],
    named: bool,
    first: Sequence[str] = (),
) -> Figure:
    """Topics of one venue. A `named` lineage has room for a new name in every year."""
    shape = lineage.lay_out(catalogue, topics, catalogue.palette.of(topics[0].venue), named, first)
    nodes = [node.topic for node in shape.nodes]
    marked = marks(catalogue, [topics[0].venue], [year for _, year in shape.years])
    return Figure(name, caption, topic_sheet(catalogue, nodes), "lineage", shape, marked)


def ranking(name: str, caption: Caption, entries: Sequence[ShareBar]) -> Figure:
    """Shares of one year as bars, where a line chart would be a lone dot."""
    shape = sketches.ranking([(each.label, each.colour, each.share) for each in entries])
    rows = [(each.label, *_share_cells(each.share)) for each in entries]
    columns = (Column("name", "Name"), *_SHARE_COLUMNS[1:])
    sheet = Sheet(columns, rows, [each.address for each in entries])
    reading = "A longer bar is a larger share, and the line at its end is a 95% interval."
    return Figure(name, replace(caption, reading=reading), sheet, "ranking", shape)


def venue_entries(
    catalogue: Catalogue, shares: Sequence[Share], behind: Callable[[Share], str]
) -> list[ShareBar]:
    """A bar for each venue. Of many, those whose share is surely highest, and all together."""
    apart = [share for share in shares if share.venue != ALL_VENUES] or shares
    if catalogue.many_venues and apart is not shares:
        highest = sorted(apart, key=lambda share: -share.low)[:FEW_VENUES]
        apart = sorted(highest, key=lambda share: -share.value)
        apart += [share for share in shares if share.venue == ALL_VENUES]
    return [
        ShareBar(_name(catalogue, s.venue), catalogue.palette.of(s.venue), s, behind(s))
        for s in apart
    ]


def peer_entries(catalogue: Catalogue, record: Subject | TrackProfile, most: int) -> list[ShareBar]:
    """A subject or track, highlighted among the largest others of the latest year."""
    report = catalogue.report
    if isinstance(record, Subject):
        key, peers = "subject", [(each.id, each.label, each.shares) for each in report.subjects]
    else:
        key = "track"
        peers = [(t.id, t.name, tuple(size.share for size in t.sizes)) for t in report.tracks]
    entries = [
        ShareBar(
            wording.heading(label),
            "accent" if id_ == record.id else "faint",
            share,
            catalogue.papers_behind(share, **{key: id_}),
        )
        for id_, label, shares in peers
        for share in catalogue.whole(together(shares))[-1:]
    ]
    shown = sorted(entries, key=lambda each: (each.colour != "accent", -each.share.value))
    return sorted(shown[:most], key=lambda each: -each.share.value)


def word_clouds(name: str, terms: Iterable[tuple[Term, ...]]) -> Deferred:
    shown = tuple(each[: clouds.MOST_WORDS] for each in terms)
    return Deferred(f"clouds of {name}", clouds.Vocabularies(shown))


def marks(
    catalogue: Catalogue,
    venues: Iterable[str],
    years: Sequence[int],
    breaks: Sequence[DataChange] = (),
) -> tuple[Mark, ...]:
    """The changes in the data that a chart of these venues and sorted years must show.

    `breaks` are further ones, which concern only the track that is drawn.
    """
    shown = set(venues)
    changes = (
        change
        for change in (*catalogue.report.data_changes, *breaks)
        if shown & {ALL_VENUES, change.venue} and years[0] <= change.year <= years[-1]
    )
    marks = []
    for year, found in sorted(grouped(changes, lambda change: change.year).items()):
        labels = {_MARK_LABELS[change.kind] for change in found}
        label = labels.pop() if len(labels) == 1 else "data changes"
        # A sentence that several venues' notes share is kept once, in its last place.
        said = [part for each in found for part in re.split(r"(?<=\.) ", each.note)]
        if catalogue.many_venues and found[1:]:
            changed = counted(len({each.venue for each in found}), "venue")
            said = [f"In {year} the data changes at {changed}."]
        marks.append(Mark(year, label, " ".join(reversed(dict.fromkeys(reversed(said))))))
    return tuple(marks)


def share_chart(
    catalogue: Catalogue, shares: Iterable[Share], breaks: Sequence[DataChange] = ()
) -> Chart:
    """A line for each venue among the shares, with bands while they can be told apart."""
    by_venue = grouped(sorted(shares, key=lambda s: (s.venue, s.year)), lambda s: s.venue)
    thin = {(c.venue, c.year) for c in catalogue.report.data_changes if c.kind == "thin-year"}

    def point(share: Share) -> Point:
        band = (share.low, share.high) if len(by_venue) <= MOST_LINES else (share.value,) * 2
        return Point(middle(share.years), share.value, *band, (share.venue, share.year) in thin)

    chart = Chart(
        tuple(
            Line(_name(catalogue, venue), catalogue.palette.of(venue), tuple(map(point, each)))
            for venue, each in by_venue.items()
        )
    )
    periods = {middle(s.period): s.when for own in by_venue.values() for s in own if s.period}
    marked = marks(catalogue, by_venue, chart.xs, breaks)
    return replace(chart, marks=marked, x_names=tuple(periods.items()))


def share_sheet(
    catalogue: Catalogue, shares: Iterable[Share], behind: Callable[[Share], str]
) -> Sheet:
    ordered = sorted(shares, key=lambda share: (share.venue, share.year))
    rows: list[tuple[CellValue, ...]] = [
        (_name(catalogue, s.venue), *_share_cells(s)) for s in ordered
    ]
    columns: tuple[Column, ...] = _SHARE_COLUMNS
    if all(share.papers is not None for share in ordered):
        rows = [(*row, share.papers) for row, share in zip(rows, ordered, strict=True)]
        columns += (Column("papers", "Papers counted", counted),)
    return Sheet(columns, rows, [behind(share) for share in ordered])


def topic_sheet(catalogue: Catalogue, topics: Sequence[Topic]) -> Sheet:
    columns = (
        *(Column("topic", "Topic"), _SHARE_COLUMNS[1], Column("papers", "Papers", counted)),
        *(Column("link", "Link"), Column("link_papers", "Papers that follow on", counted)),
        *_SHARE_COLUMNS[2:],
    )

    def row(topic: Topic) -> tuple[CellValue, ...]:
        year, *share = _share_cells(topic.share)
        following = catalogue.link_of[topic.id].papers if catalogue.parent_of(topic) else None
        return topic.label, year, len(topic.members), catalogue.origin_of(topic), following, *share

    return Sheet(columns, list(map(row, topics)), list(map(addresses.page_of, topics)))


def charted(catalogue: Catalogue, venues: Iterable[str]) -> list[str]:
    """The few largest of these venues: only they get lines or charts of their own."""
    ranked = sorted({*venues} - {ALL_VENUES}, key=lambda v: (-catalogue.venue_sizes[v], v))
    return ranked[:FEW_VENUES]


def shares_by_venue(
    catalogue: Catalogue,
    name: str,
    caption: Caption,
    shares: Sequence[Share],
    trends: Sequence[Trend],
    behind: Callable[[Share], str],
    breaks: Sequence[DataChange] = (),
) -> tuple[Figure, list[Figure]]:
    """One chart of all the venues, or one of them together and one for each.

    They are drawn apart where they are many, or have periods, which differ from venue to venue.
    """
    if len({share.year for share in shares}) == 1:
        return ranking(name, caption, venue_entries(catalogue, shares, behind)), []
    drawn = charted(catalogue, (share.venue for share in shares))
    shares = [share for share in shares if share.venue in (ALL_VENUES, *drawn)]
    shapes = {trend.venue: trend.shape for trend in trends if trend.span == "whole"}
    shares = [
        share
        for venue, own in grouped(shares, lambda share: share.venue).items()
        for share in _drawn(own, shapes.get(venue, UNTESTED), breaks)
    ]
    by_venue = grouped((s for s in shares if s.venue != ALL_VENUES), lambda s: s.venue)
    apart = [share for each in by_venue.values() for share in each]
    most = 1 if any(share.period for share in shares) else MOST_LINES
    pooled = together(shares) if len(by_venue) > most or not apart else []
    whole = share_chart(catalogue, pooled or apart, breaks)
    if not pooled and len(by_venue) > 1 and (both := together(shares)):
        # Sentences quote this line. It has no band, which would hide those of the venues.
        points = tuple(Point(s.year, s.value, s.value, s.value) for s in both)
        line = Line("Together", catalogue.palette.of(ALL_VENUES), points)
        whole = replace(whole, lines=(*whole.lines, line))
    reading = f"{caption.reading}{catalogue.charted_note} {catalogue.coverage_note}"
    told = replace(caption, reading=reading.strip())
    main = large_chart(name, told, whole, share_sheet(catalogue, shares, behind))
    if not pooled or not apart:
        return main, []
    charts = on_one_scale([share_chart(catalogue, each, breaks) for each in by_venue.values()])
    measure = f"{caption.title.rpartition(':')[0]}. {caption.measure}"
    return main, [
        sketch(
            f"{name}-{catalogue.venue_slugs[venue]}",
            Caption(venue, measure, caption.reading),
            chart,
            share_sheet(catalogue, by_venue[venue], behind),
            height=140,
        )
        for venue, chart in zip(by_venue, charts, strict=True)
    ]


def sparkline(
    catalogue: Catalogue, shares: Iterable[Share], shape: Shape | None, breaks: Sequence[DataChange]
) -> sketches.Sparkline | None:
    pooled, years = _drawn(together(shares), shape or UNTESTED, breaks), catalogue.years
    if len(pooled) < 2:
        return None
    marked = [mark.x for mark in marks(catalogue, [pooled[0].venue], years, breaks)]
    return sketches.sparkline(pooled, years, marked)


def _drawn(shares: Sequence[Share], shape: Shape, breaks: Sequence[DataChange]) -> list[Share]:
    """The line that a shape's sentence quotes, after any years that a break keeps out of it."""
    line = shape.line(shares)
    earlier = (
        [s for s in shares if s.year < shape.periods[0][0]] if breaks and shape.periods else []
    )
    return [*earlier, *line]


def _name(catalogue: Catalogue, venue: str) -> str:
    return catalogue.venues[0] if len(catalogue.venues) == 1 else wording.venue_name(venue)


def _share_cells(share: Share) -> tuple[int | str, float, float, float, int]:
    when = share.when if share.period else share.year
    return when, share.value, share.low, share.high, share.total
