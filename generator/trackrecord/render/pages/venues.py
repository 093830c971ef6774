"""The comparison of venues with each other, and of each with its own past."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from trackrecord.analysis.concepts.records import ConceptGap
from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.subjects.records import Convergence, Divergence
from trackrecord.prose import counted, percent
from trackrecord.render import addresses, figures, wording
from trackrecord.render.catalogue import Catalogue, grouped
from trackrecord.render.drawing.charts import Chart, Line, Point, on_one_scale
from trackrecord.render.drawing.sketches import Bar, Bars, Frame
from trackrecord.render.figures import MOST_LINES, Caption, Figure
from trackrecord.render.pages.charts import VENUE, YEAR, plain_line
from trackrecord.render.pages.likeness import Likeness, concepts_apart, gap_title, likeness
from trackrecord.render.pages.many_venues import matrix_of, venue_rows
from trackrecord.render.pages.page import Page
from trackrecord.render.sheets import Column, Sheet
from trackrecord.statistics.shapes import UNTESTED

CHANCE_READING = (
    "Any two sets of papers differ a little. The grey band is how much, 95 times in 100, and the "
    "dashed line is the average. Only a filled dot is a difference beyond chance."
)
JSD = "0 is the same mix of subjects, and 1 nothing in common (Jensen–Shannon divergence)"
_VERDICT = Column("verdict", "Verdict")

Rows = Sequence[Divergence]


@dataclass(frozen=True)
class Comparison:
    """Two venues year by year, or one venue against its own year before."""

    name: str
    anchor: str
    rows: Rows  # by year
    figure: Figure
    second: Figure | None  # the pair's cosine, or the venue's chosen years
    convergences: Sequence[Convergence] = ()  # one for each run of comparable years
    excess: Figure | None = None  # from here on, only for a pair
    likeness: Likeness | None = None
    concepts: Sequence[ConceptGap] = ()  # in the year that they differed most

    @property
    def latest(self) -> Divergence:
        return max(self.rows, key=lambda row: (row.comparable, row.year_b))


def venues_page(catalogue: Catalogue) -> Page:
    pairs, successions = _pairs(catalogue), list(_successions(catalogue))
    entropy = _entropy(catalogue)
    compared = [*pairs.values(), *successions]
    charts = [*(one for c in compared for one in (c.excess, c.figure, c.second)), *entropy]
    context = {
        "pairs": pairs,
        "successions": successions,
        "many": len(catalogue.venues) > MOST_LINES,
        "entropy": entropy,
        "matrix": matrix_of(catalogue),
        "rows": venue_rows(catalogue) if catalogue.many_venues else [],
    }
    title = "Venues" if catalogue.venues[1:] else f"{catalogue.venues[0]} over the years"
    about = "How the venues differ from each other and from their own past, beyond chance."
    return Page(addresses.VENUES, "venues.html", title, about, context, figures=charts)


def _pairs(catalogue: Catalogue) -> dict[tuple[str, str], Comparison]:
    series = grouped(_of_kind(catalogue, "venues"), lambda each: (each.venue_a, each.venue_b))
    convergences = grouped(catalogue.report.convergences, lambda each: (each.venue_a, each.venue_b))
    charts = _side_by_side(catalogue, _jsd_chart, series.values())
    gaps = _side_by_side(catalogue, _excess_chart, series.values())
    pairs = {}
    for ((a, b), rows), chart, gap in zip(series.items(), charts, gaps, strict=True):
        name, slug = f"{a} and {b}", f"{catalogue.venue_slugs[a]}-{catalogue.venue_slugs[b]}"
        moved = sorted(convergences.get((a, b), ()), key=lambda each: each.last_year)
        latest = moved[-1] if moved else None
        title = gap_title(name, latest.shape if latest else UNTESTED)
        excess = _excess(catalogue, f"excess-{slug}", title, gap, rows)
        caption = Caption(f"How far apart {name} are, beside chance", JSD, CHANCE_READING)
        sheet = _jsd_sheet(catalogue, rows)
        figure = _figure(catalogue, f"divergence-{slug}", caption, chart, sheet)
        cosine = _cosine(catalogue, f"cosine-{slug}", name, rows)
        told = likeness(rows, latest)
        concepts = concepts_apart(catalogue, told.widest) if told.widest else []
        pairs[a, b] = Comparison(
            name, f"pair-{slug}", rows, figure, cosine, moved, excess, told, concepts
        )
    return pairs


def _successions(catalogue: Catalogue) -> Iterator[Comparison]:
    series = grouped(_of_kind(catalogue, "successive"), lambda each: each.venue_b)
    chosen = grouped(_of_kind(catalogue, "chosen"), lambda each: each.venue_b)
    charts = _side_by_side(catalogue, _jsd_chart, series.values())
    for (venue, rows), chart in zip(series.items(), charts, strict=True):
        name, title = f"change-{catalogue.venue_slugs[venue]}", f"{venue} from year to year"
        if compared := sum(row.comparable for row in rows):
            changed = sum(row.beyond_chance for row in rows)
            title = f"{venue} changed beyond chance in {changed} of {counted(compared, 'year')}"
        caption = Caption(title, f"Each year against the one before: {JSD}", CHANCE_READING)
        figure = _figure(catalogue, name, caption, chart, _jsd_sheet(catalogue, rows))
        earlier = _chosen_years(catalogue, venue, chosen[venue]) if venue in chosen else None
        yield Comparison(venue, name, rows, figure, earlier)


def _of_kind(catalogue: Catalogue, kind: str) -> list[Divergence]:
    rows = (each for each in catalogue.report.divergences if kind in each.kinds)
    rows = (each for each in rows if each.venue_b in catalogue.charted)
    return sorted(rows, key=lambda each: (each.venue_a, each.venue_b, each.year_b, each.year_a))


def _figure(
    catalogue: Catalogue, name: str, caption: Caption, chart: Chart, sheet: Sheet
) -> Figure:
    """Six venues make 15 pairs: their charts are small, and stand side by side."""
    draw = figures.sketch if len(catalogue.venues) > MOST_LINES else figures.large_chart
    return draw(name, caption, chart, sheet)


def _side_by_side(
    catalogue: Catalogue, draw: Callable[[Catalogue, Rows], Chart], series: Iterable[Rows]
) -> list[Chart]:
    charts = [draw(catalogue, rows) for rows in series]
    return on_one_scale(charts) if len(catalogue.venues) > MOST_LINES else charts


def _chart(catalogue: Catalogue, rows: Rows, *lines: Line) -> Chart:
    venues = rows[0].venue_a, rows[0].venue_b
    marks = figures.marks(catalogue, venues, [row.year_b for row in rows])
    return Chart(lines, marks, percent=False)


def _against_chance(catalogue: Catalogue, rows: Rows, chance: list[Point], field: str) -> Chart:
    """One of the rows' figures, in the venue's colour if it is set against its own past."""
    colour = catalogue.palette.of(rows[0].venue_b) if rows[0].venue_a == rows[0].venue_b else "ink"
    seen = tuple(Point(r.year_b, y := getattr(r, field), y, y, not r.beyond_chance) for r in rows)
    by_chance = Line("Chance", "muted", tuple(chance), baseline=True)
    return _chart(catalogue, rows, by_chance, Line("Observed", colour, seen))


def _jsd_chart(catalogue: Catalogue, rows: Rows) -> Chart:
    chance = [Point(row.year_b, row.chance, 0.0, row.chance_high) for row in rows]
    return _against_chance(catalogue, rows, chance, "jsd")


def _excess_chart(catalogue: Catalogue, rows: Rows) -> Chart:
    """Years that cannot be compared are left out, unless there are no others."""
    rows = [row for row in rows if row.comparable] or rows
    points = tuple(Point(r.year_b, r.excess, *r.excess_interval, not r.beyond_chance) for r in rows)
    return _chart(catalogue, rows, Line("Gap", "ink", points))


def _excess(catalogue: Catalogue, name: str, title: str, chart: Chart, rows: Rows) -> Figure:
    caption = Caption(
        title,
        "The gap: how much more their mixes of subjects differ than they would by chance",
        "At zero they are as alike as two random samples of the same papers. Only a filled dot is "
        "a gap beyond chance, and the band is a 95% interval.",
    )
    overlaps = Column("overlap", "Overlap", percent), Column("overlap_chance", "By chance", percent)
    columns = YEAR, *_decimals(excess="Gap", low="Low", high="High"), *overlaps, _VERDICT
    values = [
        (r.year_b, r.excess, *r.excess_interval, r.overlap, r.overlap_chance, divergence_verdict(r))
        for r in rows
    ]
    return _figure(catalogue, name, caption, chart, Sheet(columns, values))


def _cosine(catalogue: Catalogue, name: str, pair: str, rows: Rows) -> Figure:
    chance = [Point(row.year_b, row.cosine_chance, row.cosine_chance_low, 1.0) for row in rows]
    caption = Caption(
        f"How alike {pair} are in what is distinctive about them",
        "Cosine similarity of subject shares weighted by rarity (TP-ICP): 1 is the same mix",
        "Here higher means more alike. The grey band is what splitting the papers at random "
        "gives 95 times in 100. A dot is filled where the divergence is beyond chance. The axis "
        "does not start at zero.",
    )
    columns = YEAR, *_decimals(cosine="Cosine", chance="Chance", chance_low="Chance, at least")
    values = [(row.year_b, row.cosine, row.cosine_chance, row.cosine_chance_low) for row in rows]
    chart = replace(_against_chance(catalogue, rows, chance, "cosine"), from_zero=False)
    return _figure(catalogue, name, caption, chart, Sheet(columns, values))


def _chosen_years(catalogue: Catalogue, venue: str, rows: Rows) -> Figure:
    rows = sorted(rows, key=lambda row: (row.year_a, row.year_b))
    longest = max(max(row.jsd, row.chance_high) for row in rows) or 1
    bars = tuple(
        Bar(
            f"{row.year_a} → {row.year_b}",
            wording.decimal(row.jsd, 3) + ("" if row.comparable else " †"),
            catalogue.palette.of(venue),
            round(100 * row.jsd / longest, 1),
            round(100 * row.chance_high / longest, 1),
            not row.beyond_chance,
        )
        for row in rows
    )
    caption = Caption(
        f"How far {venue} has moved from earlier years",
        JSD,
        "A longer bar is a larger change. The grey behind it is what chance gives 95 times in 100, "
        "and only a filled bar is a change beyond chance."
        + ("" if all(row.comparable for row in rows) else " † spans a change in the data itself."),
    )
    shape = Bars(Frame(26 * len(bars) + 4, 92, 56), bars)
    name = f"years-{catalogue.venue_slugs[venue]}"
    return Figure(name, caption, _jsd_sheet(catalogue, rows), "bars", shape)


def _jsd_sheet(catalogue: Catalogue, rows: Rows) -> Sheet:
    columns = (
        Column("proceedings", "Proceedings"),
        Column("against", "Against"),
        *_decimals(jsd="Divergence", chance="Chance", chance_high="Chance, at most"),
        Column("p", "p", wording.probability),
        _VERDICT,
    )
    values = [
        (
            *(f"{row.venue_b} {row.year_b}", f"{row.venue_a} {row.year_a}"),
            *(row.jsd, row.chance, row.chance_high, row.p, divergence_verdict(row)),
        )
        for row in rows
    ]
    pages = [addresses.page_of(catalogue.proceedings[row.venue_b, row.year_b]) for row in rows]
    return Sheet(columns, values, pages)


def divergence_verdict(divergence: Divergence) -> str:
    if not divergence.comparable:
        return "not comparable"
    return "beyond chance" if divergence.beyond_chance else "within chance"


def _entropy(catalogue: Catalogue) -> list[Figure]:
    """One chart of all the venues, or a small one for each where their lines would tangle."""
    charted = (p for p in catalogue.report.proceedings if p.venue in catalogue.charted)
    known = [each for each in charted if each.entropy is not None]
    if len(known) < 2:
        return []
    by_venue, years = grouped(known, lambda each: each.venue), sorted({p.year for p in known})
    caption = Caption(
        "How evenly each year's papers spread over the subjects",
        "Entropy of subject shares, in bits",
        "Higher is more varied: one bit more is like twice as many subjects. A year with few "
        "papers comes out lower, and the axis does not start at zero.",
    )
    numbers = Column("entropy", "Entropy", wording.decimal), Column("papers", "Papers", counted)

    def chart(*venues: str) -> Chart:
        lines = tuple(
            plain_line(v, catalogue.palette.of(v), {p.year: p.entropy or 0.0 for p in by_venue[v]})
            for v in venues
        )
        return Chart(lines, figures.marks(catalogue, venues, years), percent=False, from_zero=False)

    def sheet(rows: Sequence[ProceedingsProfile]) -> Sheet:
        values = [(each.venue, each.year, each.entropy, each.papers) for each in rows]
        return Sheet((VENUE, YEAR, *numbers), values, list(map(addresses.page_of, rows)))

    if len(by_venue) <= MOST_LINES or len(years) == 1:
        return [figures.large_chart("entropy", caption, chart(*by_venue), sheet(known))]
    apart = []
    for venue, own in zip(by_venue, on_one_scale(list(map(chart, by_venue))), strict=True):
        name, title = f"entropy-{catalogue.venue_slugs[venue]}", f"The breadth of {venue}"
        told = replace(caption, title=title)
        apart.append(figures.sketch(name, told, own, sheet(by_venue[venue]), height=140))
    return apart


def _decimals(**headings: str) -> list[Column]:
    write = partial(wording.decimal, places=3)
    return [Column(name, heading, write) for name, heading in headings.items()]
