"""The keywords that authors or indexers gave the papers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from trackrecord.analysis.keywords.counting import LEAST_TESTED
from trackrecord.analysis.keywords.records import Keyword, KeywordYear
from trackrecord.analysis.slugs import slugs
from trackrecord.analysis.tracks.records import Placement
from trackrecord.prose import listed, span
from trackrecord.render import addresses, figures, wording
from trackrecord.render.catalogue import Catalogue, grouped
from trackrecord.render.figures import Caption
from trackrecord.render.grids import Grid, GridCell, GridRow, NamedTable
from trackrecord.render.pages.charts import RANKED, Row
from trackrecord.render.pages.committee import MOST_YEARS, own_list
from trackrecord.render.pages.page import Page
from trackrecord.render.search import PaperList
from trackrecord.statistics.shares import change_weight

_CHARTED = 6
_MEASURE = "Share of the papers that have keywords"


@dataclass(frozen=True)
class KeywordRow(Row):
    keyword: Keyword


def keyword_pages(catalogue: Catalogue) -> Iterator[Page]:
    if not (keywords := catalogue.report.keywords):
        return
    ids, where = slugs([each.name for each in keywords.leading]), _named(keywords.pooled)
    rows = [
        KeywordRow(PaperList(f"keyword-{ids[each.name]}", title, each.papers), each)
        for each in keywords.leading
        for title in [f"Papers with the keyword “{each.name}”, in {where}"]
    ]
    moved = sorted((row for row in rows if row.keyword.shape.kind != "steady"), key=_weight)[::-1]
    changes = [row for row in moved if row.keyword.borne_out]
    # No mark applies: thin years are left out, and abstracts do not affect keywords.
    charts = [row.history(catalogue, row.keyword, _MEASURE, ()) for row in changes[:_CHARTED]]
    ranking = None
    if rows and not rows[0].keyword.shares[1:]:
        bars = [r.bar(wording.heading(r.keyword.name), *r.keyword.shares) for r in rows[:RANKED]]
        caption = Caption("The keywords with most papers", _MEASURE, "")
        ranking = figures.ranking("keywords", caption, bars)
    tables, lists = _own_list(catalogue)
    context = {
        "own_list": tables,
        "keywords": keywords,
        "where": where,
        "rows": rows,
        "changes": changes,
        "unconfirmed": [row for row in moved if not row.keyword.borne_out],
        "charts": charts,
        "ranking": ranking,
        "least_tested": LEAST_TESTED,
    }
    yield Page(
        addresses.KEYWORDS,
        "keywords.html",
        "Keywords",
        "The keywords that authors or indexers gave the papers.",
        context,
        figures=[*charts, ranking],
        lists=[*(row.papers for row in rows), *lists],
        tables=tables,
    )


def _own_list(catalogue: Catalogue) -> tuple[list[NamedTable], list[PaperList]]:
    """The papers with each keyword on the conference's list, by year and by track."""
    if not (keywords := own_list(catalogue)).names:
        return [], []
    papers = keywords.papers_of(catalogue.report.corpus.papers)
    used = sorted(filter(papers.__getitem__, papers), key=lambda name: -len(papers[name]))
    title = "Listed keywords that no published paper uses"
    absent = [name for name in papers if not papers[name]]
    unused = NamedTable("unused-in-papers", title, "", absent, "names")
    if not used:
        return [unused], []
    ids, lists, rows = slugs(used), {}, []
    years = sorted({paper.year for name in used for paper in papers[name]})[-MOST_YEARS:]
    for name in used:
        title = f"Papers with the keyword “{name}”"
        own = lists[name] = PaperList(f"listed-{ids[name]}", title, [p.id for p in papers[name]])
        counts = Counter(paper.year for paper in papers[name])
        cells = [GridCell(counts[y], "", addresses.in_year(own.address, y)) for y in years]
        rows.append(GridRow(name, cells, own.address))
    grid = Grid(["Keyword", *map(str, years)], rows)
    by_year = NamedTable("listed-papers", "Papers with each listed keyword, by year", "", grid)
    return [by_year, *_by_track(catalogue, lists, years[-1]), unused], list(lists.values())


def _by_track(catalogue: Catalogue, lists: dict[str, PaperList], year: int) -> Iterator[NamedTable]:
    def placed(papers: Sequence[str]) -> list[Placement]:
        found = (catalogue.placement_of.get(p) for p in papers if catalogue.papers[p].year == year)
        return [each for each in found if each and each.track]

    placements = {name: placed(own.papers) for name, own in lists.items()}
    every = [each for own in placements.values() for each in own]
    tracks = [catalogue.tracks[name] for name, _ in Counter(e.track for e in every).most_common()]
    rows = []
    for name, own in lists.items():
        if counts := Counter(each.track for each in placements[name]):
            search = partial(addresses.search, list=own.name, year=str(year))
            cells = [GridCell(counts[each.name], "", search(track=each.id)) for each in tracks]
            rows.append(GridRow(name, cells, search()))
    if rows:
        inferred = any(each.source == "inferred" for each in every)
        yield NamedTable(
            "listed-papers-by-track",
            f"Papers of {year} with each listed keyword, by track",
            "Papers that fit no track are left out."
            + (" Tracks that papers do not declare are inferred from their text." * inferred),
            Grid(["Keyword", *(wording.heading(each.name) for each in tracks)], rows),
        )


def _named(years: Sequence[KeywordYear]) -> str:
    """Such as "CoRL 2019 and 2021–2023"."""
    venues = []
    for venue, own in grouped(years, lambda each: each.venue).items():
        runs = grouped(enumerate(each.year for each in own), lambda pair: pair[1] - pair[0])
        spans = (span([year for _, year in run]) for run in runs.values())
        venues.append(f"{venue} {listed(spans)}")
    return "; ".join(venues)


def _weight(row: KeywordRow) -> float:
    return change_weight(row.keyword.shape.quoted(row.keyword.shares))
