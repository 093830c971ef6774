"""The front page of findings, and the methods page that backs it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.findings.records import Cited, Finding
from trackrecord.analysis.slugs import slug
from trackrecord.analysis.tracks.records import TrackProfile
from trackrecord.prose import counted, span
from trackrecord.render import addresses, figures, summary, wording
from trackrecord.render.brief import year_in_brief
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.drawing.charts import Chart, Line, Point
from trackrecord.render.figures import Caption, Figure
from trackrecord.render.pages import concepts, submissions
from trackrecord.render.pages.charts import BAND, share_figure
from trackrecord.render.pages.page import Page
from trackrecord.render.sheets import Column, Sheet
from trackrecord.statistics.shares import Share

_DIRECTIONS = {"rose": "rising", "new": "rising", "faded": "fading"}
_TRACK_MEASURE = "Share of each year's papers that are in this track"

Record = Concept | TrackProfile


@dataclass(frozen=True)
class Evidence:
    """A finding, its small chart, and the address of the full chart behind it."""

    finding: Finding
    figure: Figure | None
    address: str
    caveats: Sequence[str]
    pieces: Sequence[tuple[str, str]]  # of its sentence, each with its papers' address or ""


def front_page(catalogue: Catalogue) -> Page:
    numbered = enumerate(catalogue.report.findings, start=1)
    findings = [_evidence(catalogue, f"finding-{n}", each) for n, each in numbered]
    about = (
        f"What {counted(len(catalogue.papers), 'paper')} say about research at "
        f"{catalogue.origin}, {span(catalogue.years)}."
    )
    shown = [each.figure for each in findings]
    context = {"findings": findings, "brief": year_in_brief(catalogue)}
    return Page(addresses.FRONT, "front.html", catalogue.title, about, context, figures=shown)


def methods_page(catalogue: Catalogue) -> Page:
    figure = _likelihood(catalogue)
    stated = list(_flattened(summary.published_settings(catalogue.report.settings)))
    context = {"likelihood": figure, "stated": stated, "versions": summary.versions()}
    about = "How this report was made, what its measures mean, and what they cannot show."
    return Page(addresses.METHODS, "methods.html", "Methods", about, context, figures=[figure])


def _evidence(catalogue: Catalogue, name: str, finding: Finding) -> Evidence:
    records = catalogue.concepts if finding.about == "concept" else catalogue.track_with_id
    figure, pieces, rest, caveats = None, [], finding.sentence, list[str]()
    if finding.submitted:
        figure, address = submissions.evidence(catalogue, name, finding.submitted)
    elif finding.about == "proceedings" or not (record := records.get(finding.target)):
        pages = (each for each in catalogue.report.proceedings if each.id == finding.target)
        address = next(map(addresses.page_of, pages), addresses.CONCEPTS)
    else:
        figure, address = _chart(catalogue, name, finding, record)
        caveats += _caveats(finding, record)
        for cited in finding.cited:
            before, _, rest = rest.partition(cited.text)
            pieces += [(before, ""), (cited.text, _behind(catalogue, finding, record, cited))]
    figure = replace(figure, saved_as=slug(finding.headline)) if figure else None
    return Evidence(finding, figure, address, caveats, [*pieces, (rest, "")])


def _behind(catalogue: Catalogue, finding: Finding, record: Record, of: Cited | Share) -> str:
    """The address of the papers that a figure counts."""
    if isinstance(record, Concept):
        return catalogue.papers_on(record, of.venue, *of.years)
    if of.years[1:]:
        return addresses.search(track=record.id, year=",".join(map(str, of.years)))
    share = next(s for s in finding.shares if (s.venue, s.years) == (of.venue, of.years))
    return catalogue.papers_behind(share, track=record.id)


def _chart(catalogue: Catalogue, name: str, finding: Finding, record: Record) -> tuple[Figure, str]:
    """The finding's small chart, and the address of the full one."""
    if isinstance(record, Concept):
        label, measure = record.label, concepts.MEASURE
        full = concepts.chart_name(catalogue, record, by_venue=finding.kind == "venues")
        chart = figures.share_chart(catalogue, finding.shares)
    else:
        label, measure, full = wording.heading(record.name), _TRACK_MEASURE, f"track-{record.id}"
        chart = figures.share_chart(catalogue, finding.shares, record.breaks)
    colour = _DIRECTIONS.get(finding.kind)
    if finding.kind == "latest" and record.latest:
        colour = "rising" if record.latest.rose else "fading"
    if colour:
        chart = replace(chart, lines=(replace(chart.lines[0], colour=colour),))
    caption = Caption(f"{label}: share of papers", measure, f"{finding.headline}. {BAND}")
    behind = partial(_behind, catalogue, finding, record)
    figure = share_figure(catalogue, name, caption, finding.shares, behind, chart=chart)
    page = addresses.page_of(record)
    return figure, addresses.chart_on(page, full) if record.shares else page


def _caveats(finding: Finding, record: Record) -> Iterator[str]:
    """A note if the latest year moved against the direction that the finding reports."""
    step, kind = record.latest, record.shape.kind
    told = finding.kind not in ("latest", "venues") and finding.count is not None
    if told and step and step.rose == (kind in ("peaked", "fading")):
        yield f"In {step.year} it {'rose' if step.rose else 'fell'}, though."


def _likelihood(catalogue: Catalogue) -> Figure | None:
    search = catalogue.report.subject_search
    if search is None or len(search.counts) < 2:
        return None
    tried = sorted(zip(search.counts, search.likelihoods, strict=True))
    points = tuple(Point(x, y, y, y, ringed=x == search.chosen) for x, y in tried)
    line = Line("Likelihood", "accent", points)
    chart = Chart((line,), percent=False, from_zero=False, x_label="Number of subjects")
    caption = Caption(
        f"Why there are {search.chosen} subjects",
        f"Log likelihood per keyphrase, from {counted(search.runs, 'run')} for each count",
        "Higher means that the model explains the papers better. The ringed count was chosen.",
    )
    likelihood = Column("likelihood", "Log likelihood", partial(wording.decimal, places=3))
    sheet = Sheet((Column("subjects", "Subjects"), likelihood), tried)
    return figures.large_chart("likelihood", caption, chart, sheet)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """The settings that shape the analysis, as report.toml would spell them."""
    for key, value in table.items():
        if not prefix and key in ("title", "site", "venues"):
            continue
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            stated = json.dumps(value, ensure_ascii=False)
            yield f"{prefix}{key}", "automatic" if value in (None, []) else stated
