"""What the document selects from the report. Its sentences are in the theme's report.html."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.top_papers.records import TopPaper
from trackrecord.analysis.tracks.records import TrackProfile
from trackrecord.prose import counted, percent
from trackrecord.render import addresses, figures, fonts, wording
from trackrecord.render.catalogue import Catalogue, grouped, overall
from trackrecord.render.document.blocks import Reader
from trackrecord.render.document.records import Document
from trackrecord.render.document.typesetting import FONT_SUFFIXES, TEMPLATE, Pdf
from trackrecord.render.drawing.charts import Chart, Line, Point
from trackrecord.render.drawing.sketches import Bar, Bars, Frame
from trackrecord.render.figures import MOST_LINES, Caption, Figure
from trackrecord.render.lines import lines_of
from trackrecord.render.pages import submissions
from trackrecord.render.pages.page import Page
from trackrecord.render.pages.track_contents import latest_size
from trackrecord.render.pages.track_summary import track_summary
from trackrecord.render.sheets import Sheet
from trackrecord.render.theme import Theme
from trackrecord.statistics.shares import Share

# Chosen by eye, for a document of 6 to 12 pages.
_CONCEPTS, _LINES, _LINEAGE_YEARS, _PAPERS, _BARS, _LEADS = 12, 6, 8, 5, 30, 8
_LABEL_EMS = 24  # the room for a track's name beside its bar
_NO_NUMBERS = Sheet((), ())  # the tables beside these charts have them


def documents_of(
    catalogue: Catalogue,
    pages: Sequence[Page],
    theme: Theme,
    foreword: Mapping[str, str],
    files: Mapping[str, bytes],
    base_url: str,
) -> Pdf:
    """`foreword` has the front page's variables for it, and `files` the pictures it may show."""
    by_path = {page.path: page for page in pages}
    tracks = _tracks(catalogue)
    concepts = (each for each in catalogue.report.concepts if each.featured)
    context = {
        **by_path[addresses.FRONT].context,
        **foreword,
        "pairs": list(by_path[addresses.VENUES].context["pairs"].values()),
        "matrix": by_path[addresses.VENUES].context["matrix"],
        "rows": by_path[addresses.VENUES].context["rows"],
        "sources": by_path[addresses.PROCEEDINGS].context["sources"],
        "glance": by_path[addresses.CONCEPTS].context["glance"],
        "growth": _growth(catalogue),
        "concepts": sorted(concepts, key=lambda c: -catalogue.latest(c.shares).value)[:_CONCEPTS],
        "tracks": tracks,
        "track_chart": _track_chart(catalogue, tracks),
        "submitted": submissions.charted(catalogue),
        "summary_of": partial(track_summary, catalogue),
        "leads": _leads(catalogue),
        "evolution": list(_evolution(catalogue)),
        "top_papers": _top_papers(catalogue),
    }
    reader = Reader(files, base_url)
    blocks = reader.read(theme.render("report.html", addresses.PDF, context))
    site = catalogue.report.settings.site
    document = Document(
        wording.printable(catalogue.title),
        tuple(map(wording.printable, site.authors)),
        wording.printable(site.notice),
        wording.printable(catalogue.title),
        tuple(catalogue.palette.for_paper.items()),
        blocks,
        tuple((name, data) for data, name in reader.pictures.items()),
    )
    return _with_template(document, theme)


def _with_template(document: Document, theme: Theme) -> Pdf:
    """A theme's own template can import the default one, and use the theme's static files."""
    (path, template), (default_path, default) = map(theme.source, (TEMPLATE, f"default/{TEMPLATE}"))
    owners = "" if path == default_path else path
    files = {TEMPLATE: template.encode(), f"default/{TEMPLATE}": default.encode()}
    files |= {
        addresses.static(name): data
        for name, data in theme.static.items()
        if owners or name.endswith(FONT_SUFFIXES)
    }
    return Pdf(document, tuple(files.items()), owners)


def _growth(catalogue: Catalogue) -> Figure | None:
    if len(catalogue.years) < 2:
        return None
    lines = tuple(
        Line(
            venue,
            catalogue.palette.of(venue),
            tuple(Point(each.year, each.papers, each.papers, each.papers) for each in own),
        )
        for venue, own in catalogue.proceedings_of.items()
    )
    marks = figures.marks(catalogue, catalogue.venues, catalogue.years)
    thin = tuple(mark for mark in marks if mark.x in {year for _, year in catalogue.thin})
    chart = Chart(lines, thin, percent=False)
    return figures.sketch("papers", Caption("Papers by year", "", ""), chart, _NO_NUMBERS, 180)


def _tracks(catalogue: Catalogue) -> list[tuple[TrackProfile, Share]]:
    """Those in the call, or with papers in the latest year, the largest first."""
    sized = (
        (track, size.share)
        for track in catalogue.report.tracks
        if (size := latest_size(catalogue, track))
        and (track.current or size.share.year == catalogue.latest_year)
    )
    return sorted(sized, key=lambda each: -each[1].value)


def _track_chart(
    catalogue: Catalogue, tracks: Sequence[tuple[TrackProfile, Share]]
) -> Figure | None:
    """A share that changed beyond chance stands in front of the one that it changed from."""
    now = [each for each in tracks if each[1].year == catalogue.latest_year][:_BARS]
    if len(now) < 2:
        return None
    moved = {
        track.id: trend.shape.quoted(trend.shares)[-2:]
        for track, share in now
        if (trend := overall(track.trends)) and trend.shape.years and trend.shape.kind != "steady"
        if trend.shape.years[-1] == share.year
    }
    shares = (*(share for _, share in now), *(before for before, _ in moved.values()))
    scale = 100 / (max(share.value for share in shares) or 1)

    def bar(track: TrackProfile, share: Share) -> Bar:
        label = fonts.wrap(wording.heading(track.name), _LABEL_EMS, 1)[0]
        colour = "steady" if moved else "accent"
        plain = Bar(label, percent(share.value), colour, round(scale * share.value, 1), 0, False)
        if track.id not in moved:
            return plain
        before, after = moved[track.id]
        return replace(
            plain,
            text=f"{plain.text}, from {percent(before.value)} in {before.when}",
            colour="rising" if after.value > before.value else "fading",
            band=round(scale * before.value, 1),
        )

    bars = tuple(bar(track, share) for track, share in now)
    left = 14 + round(13 * max(fonts.width(each.label) for each in bars))
    right = 14 + round(13 * max(fonts.width(each.text) for each in bars))
    caption = Caption(
        f"The {'largest ' if len(now) < len(tracks) else ''}tracks in {catalogue.latest_year}",
        "Share of all papers",
        "Green rose and purple fell, beyond chance, from the pale bar behind." if moved else "",
    )
    shape = Bars(Frame(26 * len(bars) + 4, left, right), bars)
    return Figure("tracks", caption, _NO_NUMBERS, "bars", shape)


def _leads(catalogue: Catalogue) -> list[Concept]:
    """The concepts that each of the venues has most clearly more of than another."""
    leads = [(c, c.lead) for c in catalogue.report.concepts if c.featured and c.lead]
    leads.sort(key=lambda each: each[1].other.value - each[1].share.value)
    by_venue = grouped(leads, lambda each: each[1].share.venue).values()
    return [c for own in by_venue for c, _ in own[: max(1, _LEADS // len(by_venue))]][:_LEADS]


def _evolution(catalogue: Catalogue) -> Iterator[dict[str, Any]]:
    """For each of the largest venues, its largest lines of topics, and their lineage."""
    latest = [catalogue.whole(own)[-1] for v in catalogue.venues if (own := catalogue.modelled(v))]
    for each in sorted(latest, key=lambda each: (-each.year, -each.papers))[:MOST_LINES]:
        topics = [topic for topic in catalogue.report.topics if topic.venue == each.venue]
        current = [line for line in lines_of(catalogue, topics) if line.current]
        years = [p.year for p in catalogue.modelled(each.venue) if p.year <= each.year]
        years = years[-_LINEAGE_YEARS:]
        drawn = [t for line in current[:_LINES] for t in line.topics if t.year in years]
        figure = None
        if len({topic.year for topic in drawn}) > 1:
            caption = Caption(
                f"Where the largest topics of {each.venue} {each.year} came from",
                f"{len(current[:_LINES])} of its {counted(len(current), 'line')} of topics",
                "",
            )
            figure = figures.lineage_of(catalogue, "lineage", caption, drawn, named=False)
        yield {"proceedings": each, "lines": current, "shown": _LINES, "figure": figure}


def _top_papers(catalogue: Catalogue) -> dict[str, list[TopPaper]]:
    """The latest year's awards and typical papers, and the leading one of each year or concept."""
    listed = grouped(catalogue.report.top_papers, lambda each: str(each.list))
    now = {
        name: [each for each in listed.get(name, ()) if each.year == catalogue.latest_year]
        for name in ("award", "typical")
    }
    first = grouped(listed.get("first", ()), lambda each: each.concept)
    largest = [first[each.id][0] for each in catalogue.report.concepts if each.id in first]
    return {
        "award": now["award"][: 2 * _PAPERS],
        "cited": sorted(listed.get("cited", ()), key=lambda top: (top.rank, -top.year))[:_PAPERS],
        "first": [own[0] for own in grouped(largest, lambda each: each.paper).values()][:_PAPERS],
        "typical": now["typical"][:_PAPERS],
    }
