"""Submissions and acceptance: the charts of a track or a venue, and the page of keywords."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from trackrecord.analysis.findings.records import Submitted
from trackrecord.analysis.submissions.cells import LEAST_REJECTED, LEAST_SUBMITTED
from trackrecord.analysis.submissions.limits import track_sizes
from trackrecord.analysis.submissions.records import Count, Series, VenueSubmissions
from trackrecord.corpus.csv_writing import CellValue
from trackrecord.corpus.records import Submissions
from trackrecord.prose import counted, percent
from trackrecord.render import addresses, figures, wording
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.drawing.charts import Chart, Line, Point
from trackrecord.render.figures import Caption, Figure, ShareBar
from trackrecord.render.grids import NamedTable
from trackrecord.render.pages import committee
from trackrecord.render.pages.charts import BAND, YEAR, marked_only, plain_line
from trackrecord.render.pages.page import NavItem, Page
from trackrecord.render.sheets import Column, Sheet

SMALL_CELLS = (
    f"A cell is held back unless it has at least {LEAST_SUBMITTED} submissions, of which at least "
    f"{LEAST_REJECTED} were rejected, so that no single rejection can be identified. A total is "
    "held back if such a cell could be worked out from it."
)
COLUMNS = (
    YEAR,
    Column("submitted", "Submitted", counted),
    Column("accepted", "Accepted", counted),
    Column("rate", "Acceptance rate", percent),
    Column("low", "Low", percent),
    Column("high", "High", percent),
)


@dataclass(frozen=True)
class Charted:
    """A track's or a venue's submissions with their charts. One year has none."""

    intake: VenueSubmissions
    series: Series
    figures: Sequence[Figure]
    sizes: Figure | None  # of all a venue's tracks
    near: Mapping[str, int]  # by track, the limit that it is near
    inference: str  # says where tracks are inferred, if anywhere


def cells(count: Count) -> tuple[CellValue, ...]:
    """In the order of `COLUMNS`."""
    rate = count.rate
    interval = (rate.value, rate.low, rate.high) if rate else (None, None, None)
    return count.year, count.submitted, count.accepted, *interval


def rows(catalogue: Catalogue) -> list[Submissions]:
    """Under the tracks' names in the report."""
    found = (
        Submissions(intake.venue, each.year or 0, series.name, each.submitted, each.accepted)
        for intake in catalogue.report.intakes
        for series in intake.tracks
        for each in series.counts
    )
    return sorted(found, key=lambda row: (row.venue, row.year, not row.track, row.track))


def charted(catalogue: Catalogue, track: str | None = None) -> list[Charted]:
    """For each venue, a track's submissions, or all of them."""
    found = []
    for intake in catalogue.report.intakes:
        if series := intake.whole if track is None else intake.of(track):
            name, charts = _stem(catalogue, intake, track), []
            if series.counts[1:]:
                charts.append(_counts(catalogue, f"submissions-{name}", intake, series))
                charts.append(_rates(catalogue, f"acceptance-{name}", intake, series))
            sizes = track_sizes(intake, catalogue.report.settings.tracks.limits)
            near = {each.track: each.limit for each in sizes if each.standing == "near"}
            chart = committee.sizes_chart(catalogue, intake, sizes) if track is None else None
            note = committee.inference_note(intake, intake.years)
            found.append(Charted(intake, series, charts, chart, near, note))
    return found


def _stem(catalogue: Catalogue, intake: VenueSubmissions, track: str | None) -> str:
    return catalogue.venue_slugs[intake.venue] + (f"-{catalogue.tracks[track].id}" if track else "")


def drawn(charts: Sequence[Charted]) -> list[Figure]:
    return [figure for each in charts for figure in (each.sizes, *each.figures) if figure]


def evidence(catalogue: Catalogue, name: str, about: Submitted) -> tuple[Figure | None, str]:
    """A finding's chart, and the address of the figures behind it."""
    intake = next(each for each in catalogue.report.intakes if each.venue == about.venue)
    series = next((each for each in intake.tracks if each.name == about.track), intake.whole)
    page = addresses.TRACKS if catalogue.report.tracks else addresses.SUBMISSIONS
    track = about.track if about.track in catalogue.tracks else None
    if track:
        page = addresses.page_of(catalogue.tracks[track])
    address = f"{page}#submissions"
    if series.counts[1:] and (track or series is intake.whole):
        kind = "acceptance" if about.measure == "rate" else "submissions"
        address = addresses.chart_on(page, f"{kind}-{_stem(catalogue, intake, track)}")
    if about.measure == "rate":
        return _rates(catalogue, name, intake, series), address
    return _counts(catalogue, name, intake, series) if series.counts[1:] else None, address


def submission_pages(catalogue: Catalogue) -> Iterator[Page]:
    if not (intakes := catalogue.report.intakes):
        return
    venues = charted(catalogue)
    kinds = [table for each in intakes for table in committee.kind_tables(catalogue, each)]
    own_list = [table for each in intakes for table in committee.list_tables(catalogue, each)]
    tables = [table for each in venues for table in _tables(catalogue, each)]
    venues = [] if catalogue.report.tracks else venues
    yield Page(
        addresses.SUBMISSIONS,
        "submissions.html",
        "What was submitted",
        "Submissions and acceptance, by kind of decision, by keyword and by concept.",
        {"small_cells": SMALL_CELLS, "charted": venues, "kinds": kinds, "own_list": own_list},
        (NavItem("Tracks", addresses.TRACKS),) if catalogue.report.tracks else (),
        figures=drawn(venues),
        tables=[*tables, *kinds, *own_list],
    )


def _tables(catalogue: Catalogue, venue: Charted) -> Iterator[NamedTable]:
    """The tables by track, keyword and concept, for an owner's page."""
    intake = venue.intake
    slug, title = catalogue.venue_slugs[intake.venue], f"Submissions to {intake.venue}, by"
    yield NamedTable(f"submissions-{slug}", f"{title} track", "", venue, "tracks")
    for noun, terms in (("keyword", intake.keywords), ("concept", intake.concepts)):
        if terms:
            name, reading = f"{noun}-submissions-{slug}", committee.dots(intake)
            yield NamedTable(name, f"{title} {noun}", reading, intake, f"{noun}s")


def _caption(
    catalogue: Catalogue, intake: VenueSubmissions, series: Series, plain: Caption
) -> Caption:
    """With whose submissions they are and, for a track, where that is inferred."""
    name, reading = wording.heading(series.name), plain.reading
    if series is not intake.whole:
        name += f" at {intake.venue}" if catalogue.venues[1:] else ""
        reading = f"{reading} {committee.inference_note(intake, intake.years)}".strip()
    return Caption(f"{name}: {plain.title}", plain.measure, reading)


def _counts(catalogue: Catalogue, name: str, intake: VenueSubmissions, series: Series) -> Figure:
    sizes = {each.year or 0: each.submitted for each in series.counts}
    lines = [
        plain_line("Submitted", catalogue.palette.of(intake.venue), sizes),
        plain_line("Accepted", "muted", {e.year or 0: e.accepted for e in series.counts}),
    ]
    is_track = series is not intake.whole
    if is_track and (limits := catalogue.report.settings.tracks.limits):
        least, most = limits  # each is drawn once the track comes near it
        near = (most, max(sizes.values()) > most / 2), (least, min(sizes.values()) < 1.5 * least)
        for limit in (limit for limit, is_near in near if is_near):
            lines.append(plain_line(f"Limit {limit}", "caution", dict.fromkeys(sizes, limit), True))
    dashes = "A dashed line is a limit that the committee set." if lines[2:] else ""
    measure = "Submissions that were decided on, and those accepted"
    plain = Caption("submitted and accepted", measure, dashes)
    track = catalogue.tracks.get(series.name) if is_track else None
    breaks = [each for each in track.breaks if each.kind == "call-changes"] if track else []
    marks = figures.marks(catalogue, [intake.venue], sorted(sizes), breaks)
    chart = marked_only(Chart(tuple(lines), marks, percent=False), [e.year for e in breaks])
    sheet = Sheet(COLUMNS, list(map(cells, series.counts)))
    return figures.sketch(name, _caption(catalogue, intake, series, plain), chart, sheet, 200)


def _rates(catalogue: Catalogue, name: str, intake: VenueSubmissions, series: Series) -> Figure:
    colour = catalogue.palette.of(intake.venue)
    rates = [rate for each in series.counts if (rate := each.rate)]
    others = [rate for each in series.others if (rate := each.rate)]
    plain = Caption("acceptance rate", "Share of submissions accepted", BAND)
    caption = _caption(catalogue, intake, series, plain)
    if len(series.counts) == 1:
        own = ShareBar("This track", colour, rates[0], "")
        return figures.ranking(name, caption, [own, ShareBar("Others", "faint", others[0], "")])
    points = tuple(Point(rate.year, rate.value, rate.low, rate.high) for rate in rates)
    lines = [Line("This track" if others else intake.venue, colour, points)]
    if others:
        lines.append(plain_line("Others", "muted", {r.year: r.value for r in others}, dashed=True))
    sheet = Sheet(COLUMNS, list(map(cells, series.counts)))
    return figures.sketch(name, caption, Chart(tuple(lines)), sheet, 200)
