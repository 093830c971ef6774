"""What a committee asks next: all tracks against the limits, kinds of decision, its keywords."""

from collections.abc import Iterator, Sequence

from trackrecord.analysis.keywords.listed import KeywordList
from trackrecord.analysis.submissions.limits import TrackSize
from trackrecord.analysis.submissions.records import REST, Count, Part, VenueSubmissions
from trackrecord.prose import counted, listed, percent, span
from trackrecord.render import addresses, wording
from trackrecord.render.catalogue import Catalogue, grouped
from trackrecord.render.drawing import sketches
from trackrecord.render.figures import Caption, Figure
from trackrecord.render.grids import Grid, GridCell, GridRow, NamedTable
from trackrecord.render.pages.charts import YEAR
from trackrecord.render.sheets import Column, Sheet

MOST_YEARS = 6  # of a table's columns; the CSV has them all
_SIZE_COLUMNS = (
    Column("track", "Track"),
    YEAR,
    Column("submitted", "Submitted", counted),
    Column("standing", "Against the limits"),
)


def inference_note(intake: VenueSubmissions, years: Sequence[int]) -> str:
    """Says which of these years have inferred tracks, if any."""
    if not (inferred := [str(year) for year in years if year in intake.inferred]):
        return ""
    return (
        f"In {listed(inferred)}, the tracks of submissions that declare none are inferred from "
        "their text, as papers' are, and some will be wrong."
    )


def dots(intake: VenueSubmissions) -> str:
    return "" if intake.private else "A dot is a count that is held back, or empty."


def sizes_chart(
    catalogue: Catalogue, intake: VenueSubmissions, sizes: Sequence[TrackSize]
) -> Figure | None:
    """The latest year's submissions to every track, against the limits if there are any."""
    limits, year = catalogue.report.settings.tracks.limits, intake.years[-1]
    if not sizes[1:]:
        return None
    colour = catalogue.palette.of(intake.venue)
    bars = [
        (
            wording.heading(each.track),
            f"{each.count:,}" + (f" · {each.told}" if each.standing else ""),
            "caution" if each.standing in ("over", "under") else colour,
            (each.count, each.low, each.high) if limits else (each.count,) * 3,
        )
        for each in sizes
    ]
    if limits:
        title = _verdict(sizes)
        reading = (
            f"The dashed lines are the limits, {limits[0]:,} and {limits[1]:,}. The line at a "
            "bar's end is how far its count varies by chance (a 95% interval), and a track is "
            "near a limit if that reaches it."
        )
    else:
        leader = f"{wording.heading(sizes[0].track)} got the most"
        title = leader if sizes[0].low > sizes[1].high else "Submissions by track"
        reading = "Withdrawn and undecided submissions are left out."
    if (series := intake.of(REST)) and (rest := series.in_year(year)):
        which = "without a track" if intake.private else "to other tracks, or to none"
        reading += f" It leaves out {counted(rest.submitted, 'submission')} {which}."
    measure = f"Submissions to each track of {intake.venue} {year}"
    caption = Caption(title, measure, f"{reading} {inference_note(intake, [year])}".strip())
    sheet = Sheet(_SIZE_COLUMNS, [(each.track, year, each.count, each.told) for each in sizes])
    name = f"track-submissions-{catalogue.venue_slugs[intake.venue]}"
    return Figure(name, caption, sheet, "ranking", sketches.counts(bars, limits or ()))


def _verdict(sizes: Sequence[TrackSize]) -> str:
    outside = sum(each.standing in ("over", "under") for each in sizes)
    near = sum(each.standing == "near" for each in sizes)
    opening = "Every track shown is within the limits"
    if outside:
        opening = f"{counted(outside, 'track is', 'tracks are')} outside the limits"
    return opening + (f", and {counted(near, 'is', 'are')} near one" if near else "")


def kind_tables(catalogue: Catalogue, intake: VenueSubmissions) -> Iterator[NamedTable]:
    """By year, and for the latest year by track."""
    if not intake.kinds:
        return
    slug, years = catalogue.venue_slugs[intake.venue], intake.years[-MOST_YEARS:]
    parts = [each for each in intake.kinds if each.count.year in years]
    sizes = {(_kind(each), each.track, each.count.year): each.count.submitted for each in parts}
    named = {(_kind(each)[0], each.track, each.count.year) for each in parts}
    order = sorted({key[0] for key in sizes}, key=lambda kind: (kind[0], not kind[1], kind[1]))

    def cell(kind: tuple[str, str], track: str, total: Count | None) -> GridCell | None:
        if not (total and total.submitted):
            return None
        size = sizes.get((kind, track, total.year), 0)
        # With no REST beside it, a kind that is absent from a row that is shown had none.
        certain = (kind[0], track, total.year) in named and (
            ((kind[0], REST), track, total.year) not in sizes or (kind, REST, total.year) in sizes
        )
        known = size or certain or intake.private
        return GridCell(size, percent(size / total.submitted)) if known else None

    def label(kind: tuple[str, str]) -> str:
        alone = sum(other[0] == kind[0] for other in order) == 1
        if kind[0][:6].lower() in kind[1].lower():  # "Desk rejection" says it all
            return kind[1]
        return kind[0] if alone and not kind[1] else f"{kind[0]}: {kind[1] or 'other'}"

    rest = "" if intake.private else "Small kinds are counted under “other”. "
    reading = f"Each share is of all the submissions. {rest}{dots(intake)}"
    rows = [
        GridRow(label(kind), [cell(kind, REST, intake.whole.in_year(year)) for year in years])
        for kind in order
    ]
    grid = Grid(["Decision", *map(str, years)], rows)
    yield NamedTable(f"decisions-{slug}", f"Decisions at {intake.venue}, by year", reading, grid)

    year = years[-1]
    order = [kind for kind in order if (kind, REST, year) in sizes]
    rows = [
        GridRow(wording.heading(each.name), cells, _address(catalogue, each.name))
        for each in intake.tracks
        if each.name and any(cells := [cell(kind, each.name, each.in_year(year)) for kind in order])
    ]
    if rows[1:] and any(name for _, name in order):
        title = f"Decisions at {intake.venue} {year}, by track"
        reading = f"Each share is of the track's submissions. {dots(intake)} "
        reading += inference_note(intake, [year])
        grid = Grid(["Track", *map(label, order)], rows)
        yield NamedTable(f"decisions-by-track-{slug}", title, reading, grid)


def _kind(part: Part) -> tuple[str, str]:
    return "Accepted" if part.count.accepted else "Rejected", part.name


def _address(catalogue: Catalogue, track: str) -> str:
    return addresses.submissions_to(catalogue.tracks[track]) if track in catalogue.tracks else ""


def own_list(catalogue: Catalogue) -> KeywordList:
    report = catalogue.report
    return KeywordList(report.settings.keywords.list, report.hidden_concepts)


def list_tables(catalogue: Catalogue, intake: VenueSubmissions) -> Iterator[NamedTable]:
    """The submissions with each keyword on the conference's list, and the unused keywords."""
    names = own_list(catalogue).names
    if not (names and intake.keywords):
        return
    used = [each for each in intake.keywords if each.name in names]
    slug, year = catalogue.venue_slugs[intake.venue], intake.years[-1]
    given = {count.year for each in intake.keywords for count in each.counts}
    years = [each for each in intake.years[-MOST_YEARS:] if each in given]

    def cell(count: Count | None) -> GridCell | None:
        if count:
            return GridCell(count.submitted, f"{count.accepted:,} accepted")
        return GridCell(0) if intake.private else None

    rows = [GridRow(each.name, [cell(each.in_year(year)) for year in years]) for each in used]
    if rows:
        title = f"Submissions to {intake.venue} with each listed keyword, by year"
        grid = Grid(["Keyword", *map(str, years)], rows)
        yield NamedTable(f"listed-submissions-{slug}", title, dots(intake), grid)
    parts = grouped((e for e in intake.keyword_tracks if e.count.year == year), lambda e: e.name)
    shown = {part.track for own in parts.values() for part in own}
    tracks = [each.name for each in intake.tracks if each.name in shown]
    rows = [
        GridRow(each.name, [cell(counts.get(track)) for track in tracks])
        for each in used
        if (counts := {part.track: part.count for part in parts.get(each.name, ())})
    ]
    if rows:
        title = f"Submissions to {intake.venue} {year} with each listed keyword, by track"
        reading = f"{dots(intake)} {inference_note(intake, [year])}"
        grid = Grid(["Keyword", *map(wording.heading, tracks)], rows)
        yield NamedTable(f"listed-submissions-by-track-{slug}", title, reading, grid)
    unused = [name for name in names if name not in {each.name for each in used}]
    title = f"Listed keywords that no submission to {intake.venue} uses"
    if intake.private:
        reading = f"In {span(filter(None, given))}."
    else:
        title += ", or too few to show"
        reading = "A public report cannot tell these apart without giving a rejection away."
    yield NamedTable(f"unused-in-submissions-{slug}", title, reading, unused, "names")
