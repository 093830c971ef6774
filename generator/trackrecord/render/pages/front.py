"""The front page of findings, and the methods page that backs it."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from trackrecord.analysis.results import Finding, Share
from trackrecord.prose import counted, listed
from trackrecord.render import addresses, summary, wording
from trackrecord.render.catalogue import Catalogue, reversal
from trackrecord.render.drawing.charts import Chart, Line, Point
from trackrecord.render.figures import Caption, Figure, Studio
from trackrecord.render.pages.page import Page
from trackrecord.render.pages.subjects import phrase_list
from trackrecord.render.sheets import Column, Sheet

_DIRECTIONS = {"rose": "rising", "new": "rising", "faded": "fading"}


@dataclass(frozen=True)
class Evidence:
    """A finding, its small chart, and the page that bears it out."""

    finding: Finding
    figure: Figure | None
    address: str
    caveats: tuple[str, ...] = ()


def front_page(studio: Studio) -> Page:
    find = studio.find
    findings = [_evidence(studio, n, each) for n, each in enumerate(find.report.findings, start=1)]
    description = (
        f"What {counted(len(find.papers), 'paper')} say about research at "
        f"{listed(find.venues)}, {wording.span(find.years)}."
    )
    return Page(addresses.FRONT, "front.html", find.title, description, {"findings": findings})


def methods_page(studio: Studio) -> Page:
    context = {
        "likelihood": _likelihood(studio),
        "stated": list(_flattened(summary.published_settings(studio.find.report.settings))),
        "versions": summary.versions(),
    }
    description = "How this report was made, what its measures mean, and what they cannot show."
    return Page(addresses.METHODS, "methods.html", "Methods", description, context)


def _evidence(studio: Studio, number: int, finding: Finding) -> Evidence:
    find = studio.find
    address, label, filters = _target(find, finding)
    phrase = next((each for each in find.report.phrases if each.phrase == finding.target), None)

    def behind(share: Share) -> str:
        if finding.about == "phrase" and phrase:
            return f"{phrase_list(studio, phrase)}&{urlencode({'year': share.year})}"
        return find.papers_behind(share, **filters)

    if not finding.shares:
        return Evidence(finding, None, address)
    name, caveats = f"finding-{number}", tuple(_caveats(find, finding))
    venue, *others = {share.venue for share in finding.shares}
    whose = f"{venue}'s papers" if venue and not others and len(find.venues) > 1 else "papers"
    caption = Caption(
        f"{wording.heading(label)}: share of {whose}" if label else f"Share of {whose}",
        finding.headline,
        "The band is a 95% interval.",
    )
    if len({share.year for share in finding.shares}) == 1:
        entries = studio.venue_entries(finding.shares, behind)
        if finding.kind == "overview" and finding.target in find.subjects:
            entries = studio.peer_entries(find.subjects[finding.target], 4)
            caption = replace(caption, title="The largest subjects: share of papers")
        return Evidence(finding, studio.ranking(name, caption, entries), address, caveats)
    breaks = [b for t in find.report.tracks if t.id == filters.get("track") for b in t.breaks]
    chart = studio.share_chart(finding.shares, breaks)
    sheet = studio.share_sheet(finding.shares, behind)
    if len(chart.lines) == 1 and finding.kind in _DIRECTIONS:
        chart = replace(chart, lines=(replace(chart.lines[0], colour=_DIRECTIONS[finding.kind]),))
    return Evidence(finding, studio.sketch(name, caption, chart, sheet), address, caveats)


def _caveats(find: Catalogue, finding: Finding) -> Iterator[str]:
    """What the evidence's own page would say against a headline."""
    subject = find.subjects.get(finding.target) if finding.about == "subject" else None
    tracks = (each for each in find.report.tracks if each.id == finding.target)
    record = next(tracks, None) if finding.about == "track" else subject
    if record and finding.kind in ("rose", "faded", "track") and (turn := reversal(record.trends)):
        yield (
            f"In {turn.last_year} it {'rose' if turn.verdict == 'rising' else 'fell'}, though, "
            f"from {wording.percent(turn.before)} of all papers in {turn.first_year}."
        )
    if subject and subject.shaky:
        yield "This subject is shaky: it often fails to come back when the papers are resampled."


def _target(find: Catalogue, finding: Finding) -> tuple[str, str, dict[str, str]]:
    """The page of a finding's evidence, the name of what its chart shows, and that one's filter."""
    target = finding.target
    if finding.about == "phrase":
        return f"{addresses.SUBJECTS}#{addresses.phrase_anchor(target)}", f"“{target}”", {}
    if finding.about == "track":
        track = next((each for each in find.report.tracks if each.id == target), None)
        if track:
            return addresses.page_of(track), track.name, {"track": target}
    if finding.about == "proceedings":
        pages = (addresses.page_of(each) for each in find.report.proceedings if each.id == target)
        return next(pages, addresses.PROCEEDINGS), "", {}
    subject = find.subjects.get(target)
    if subject is None:
        return addresses.VENUES if finding.about == "venues" else addresses.SUBJECTS, "", {}
    page = addresses.VENUES if finding.about == "venues" else addresses.page_of(subject)
    return page, subject.label, {"subject": target}


def _likelihood(studio: Studio) -> Figure | None:
    search = studio.find.report.subject_search
    if search is None or len(search.counts) < 2:
        return None
    tried = sorted(zip(search.counts, search.likelihoods, strict=True))
    points = tuple(Point(x, y, y, y, ringed=x == search.chosen) for x, y in tried)
    chart = Chart(
        (Line("Likelihood", "accent", points),),
        percent=False,
        from_zero=False,
        x_label="Number of subjects",
    )
    caption = Caption(
        f"Why there are {search.chosen} subjects",
        f"Log likelihood per keyphrase, from {counted(search.runs, 'run')} for each count",
        "Higher means that the model explains the papers better. The ringed count was chosen.",
    )
    columns = (
        Column("subjects", "Subjects"),
        Column("likelihood", "Log likelihood", lambda value: wording.decimal(value, 3)),
    )
    return studio.plot("likelihood", caption, chart, Sheet(columns, tried))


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
