"""The lines and charts that several pages draw alike."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from trackrecord.analysis.community.records import Origin
from trackrecord.analysis.keywords.records import Keyword
from trackrecord.render import addresses, figures, wording
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.drawing.charts import Chart, Line, Point
from trackrecord.render.figures import Caption, Figure, ShareBar
from trackrecord.render.search import PaperList
from trackrecord.render.sheets import Column
from trackrecord.statistics.shares import Share

BAND = "The band is a 95% interval."
BANDS = "Each band is a 95% interval: where bands overlap widely, the difference may be chance."
LINEAGE_READING = (
    "Read from left to right. Each dot is one year's topic, larger for more papers, and leads to "
    "its page. A link is as wide as the papers that follow on from the earlier topic."
)
VENUE, YEAR = Column("venue", "Venue"), Column("year", "Year")
PEERS = 12  # bars shown where there is no other year or venue to compare with; chosen by eye
RANKED = 10  # bars of the largest keywords, countries or institutions


@dataclass(frozen=True)
class Row:
    """A row of a page, with the list of its papers."""

    papers: PaperList

    def behind(self, share: Share) -> str:
        return addresses.in_year(self.papers.address, *share.years)

    def bar(self, label: str, share: Share) -> ShareBar:
        return ShareBar(label, "accent", share, self.behind(share))

    def history(
        self, catalogue: Catalogue, record: Keyword | Origin, measure: str, marked: Collection[int]
    ) -> Figure:
        """One of several small charts. Changes in the data matter only in the `marked` years."""
        line = record.shape.line(record.shares)
        caption = Caption(wording.shape_title(record.name, record.shape), measure, BAND)
        chart = marked_only(figures.share_chart(catalogue, line), marked)
        sheet = figures.share_sheet(catalogue, line, self.behind)
        return figures.sketch(self.papers.name, caption, chart, sheet, 140)


def plain_line(label: str, colour: str, values: Mapping[int, float], dashed: bool = False) -> Line:
    """Values by year, with no band."""
    return Line(label, colour, tuple(Point(x, y, y, y) for x, y in values.items()), dashed)


def marked_only(chart: Chart, years: Collection[int]) -> Chart:
    return replace(chart, marks=tuple(mark for mark in chart.marks if mark.x in years))


def share_figure(
    catalogue: Catalogue,
    name: str,
    caption: Caption,
    shares: Sequence[Share],
    behind: Callable[[Share], str],
    height: int = 170,
    chart: Chart | None = None,
) -> Figure:
    """Lines over the years, unless a `chart` of them is given; or bars, for a single year."""
    if len({share.year for share in shares}) == 1:
        return figures.ranking(name, caption, figures.venue_entries(catalogue, shares, behind))
    chart = chart or figures.share_chart(catalogue, shares)
    sheet = figures.share_sheet(catalogue, shares, behind)
    return figures.sketch(name, caption, chart, sheet, height)
