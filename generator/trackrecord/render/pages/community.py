"""Who writes the papers: authors, institutions and countries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from trackrecord.analysis.community.authors import LEAST_HISTORY
from trackrecord.analysis.community.origins import LEAST_PROFILED
from trackrecord.analysis.community.records import Authorship, Interest, Origin, Origins
from trackrecord.analysis.slugs import slugs
from trackrecord.prose import counted, percent, some
from trackrecord.render import addresses, figures, wording
from trackrecord.render.catalogue import Catalogue, grouped
from trackrecord.render.drawing.charts import Chart, Line, Point
from trackrecord.render.figures import Caption, Figure
from trackrecord.render.pages.charts import RANKED, VENUE, YEAR, Row
from trackrecord.render.pages.page import Page
from trackrecord.render.search import PaperList
from trackrecord.render.sheets import Column, Sheet

_CHARTED = 4


@dataclass(frozen=True)
class OriginRow(Row):
    """An institution or a country, with the list of its papers on each concept."""

    origin: Origin
    on: dict[str, PaperList]


@dataclass(frozen=True)
class OriginsSection:
    noun: str
    plural: str
    origins: Origins
    rows: Sequence[OriginRow]
    joint: OriginRow | None
    figures: Sequence[Figure]


def community_pages(catalogue: Catalogue) -> Iterator[Page]:
    community = catalogue.report.community
    signed = [each for each in community.authors.proceedings if each.authors]
    if not (signed or community.countries.counts or community.institutions.counts):
        return
    sections = (
        _section(catalogue, "country", "countries", community.countries),
        _section(catalogue, "institution", "institutions", community.institutions),
    )
    newcomers = {
        (each.venue, each.year): PaperList(
            f"newcomers-{catalogue.venue_slugs[each.venue]}-{each.year}",
            f"Papers of {each.venue} {each.year} by newcomers alone",
            each.by_newcomers,
        )
        for each in signed
        if each.newcomers is not None
    }
    charts = [each for each in (_teams(catalogue, signed), _newcomers(catalogue, signed)) if each]
    rows = [row for each in sections for row in (*each.rows, each.joint) if row]
    context = {
        "community": community,
        "signed": signed,
        "charts": charts,
        "sections": sections,
        "by_newcomers": newcomers,
        "least_history": LEAST_HISTORY,
        "least_profiled": LEAST_PROFILED,
    }
    charts = [*charts, *(figure for each in sections for figure in each.figures)]
    lists = [*newcomers.values(), *(one for r in rows for one in (r.papers, *r.on.values()))]
    about = "Who writes the papers: authors, newcomers, institutions and countries."
    path = addresses.COMMUNITY
    yield Page(path, "community.html", "Community", about, context, figures=charts, lists=lists)


def _by_venue(catalogue: Catalogue, points: Sequence[tuple[str, Point]]) -> tuple[Line, ...]:
    drawn = figures.charted(catalogue, (venue for venue, _ in points))
    return tuple(
        Line(venue, catalogue.palette.of(venue), tuple(point for _, point in own))
        for venue, own in grouped(points, lambda each: each[0]).items()
        if venue in drawn
    )


def _teams(catalogue: Catalogue, signed: Sequence[Authorship]) -> Figure | None:
    rows = [(each.venue, each.year, *each.team) for each in signed if each.team]
    if len({each.year for each in signed}) < 2:
        return None
    banded = len({each.venue for each in signed}) <= figures.MOST_LINES
    points = [
        (venue, Point(year, mean, low, high) if banded else Point(year, mean, mean, mean))
        for venue, year, mean, low, high in rows
    ]
    numbers = (Column(name, name.title(), wording.decimal) for name in ("mean", "low", "high"))
    reading = "A band is a 95% interval." * banded + catalogue.charted_note
    caption = Caption("Team size", "Mean authors on a paper", reading)
    chart = Chart(_by_venue(catalogue, points), percent=False)
    return figures.sketch("team-size", caption, chart, Sheet((VENUE, YEAR, *numbers), rows), 200)


def _newcomers(catalogue: Catalogue, signed: Sequence[Authorship]) -> Figure | None:
    rows = [
        (each.venue, each.year, each.newcomers / each.authors, each.newcomers, each.authors)
        for each in signed
        if each.newcomers is not None
    ]
    if len({year for _, year, *_ in rows}) < 3:
        return None
    counts = Column("newcomers", "Newcomers", counted), Column("authors", "All authors", counted)
    sheet = Sheet((VENUE, YEAR, Column("share", "Share", percent), *counts), rows)
    caption = Caption(
        "Newcomers",
        "Share of authors with no earlier paper at the venue",
        "Later years have more history to check against, which by itself lowers the share."
        + catalogue.charted_note,
    )
    points = [(venue, Point(year, part, part, part)) for venue, year, part, _, _ in rows]
    return figures.sketch("newcomers", caption, Chart(_by_venue(catalogue, points)), sheet, 200)


def _section(catalogue: Catalogue, noun: str, plural: str, origins: Origins) -> OriginsSection:
    ids = slugs([each.name for each in origins.leading])
    covered = [f"{each.venue} {each.year}" for each in origins.covered]
    among = "" if len(covered) == len(origins.coverage) else f", in {some(covered, 4)}"

    def row(origin: Origin, name: str, title: str) -> OriginRow:
        def on(each: Interest) -> PaperList:
            about = f"{title} on {catalogue.concepts[each.concept].label}{among}"
            return PaperList(f"{name}.{each.concept}", about, each.papers)

        lists = {each.concept: on(each) for each in (*origin.commonest, *origin.leanings)}
        return OriginRow(PaperList(name, title + among, origin.papers), origin, lists)

    rows = [row(o, f"{noun}-{ids[o.name]}", f"Papers from {o.name}") for o in origins.leading]
    joint = row(origins.joint, plural, f"Papers from several {plural}") if origins.joint else None
    measure = f"Share of the papers that give their {noun}"
    if rows and not origins.compared:
        bars = [each.bar(each.origin.name, catalogue.latest(each.origin.shares)) for each in rows]
        caption = Caption(f"The largest {plural} in {bars[0].share.year}", measure, "")
        bars.sort(key=lambda bar: -bar.share.value)
        charts = [figures.ranking(plural, caption, bars[:RANKED])]
    else:  # those that moved, and then the largest
        settled = (each for each in rows if not each.origin.doubts)
        shown = sorted(settled, key=lambda each: each.origin.shape.kind == "steady")[:_CHARTED]
        thin = {year for _, year in catalogue.thin}
        charts = [each.history(catalogue, each.origin, measure, thin) for each in shown]
    return OriginsSection(noun, plural, origins, rows, joint, charts)
