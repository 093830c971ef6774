"""What has happened since the last edition of an earlier year."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.subjects.records import Subject
from trackrecord.analysis.submissions.records import Count
from trackrecord.analysis.tracks.records import TrackProfile
from trackrecord.render.catalogue import overall, together
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.editions.successors import Successors
from trackrecord.statistics.shares import Share, pooled_share
from trackrecord.text.tokens import spelling


@dataclass(frozen=True)
class VerdictChange:
    """Something whose shape is no longer what the edition said."""

    label: str
    record: Concept | TrackProfile
    was: str
    now: str


@dataclass(frozen=True)
class Sequel:
    """How a concept or track went on from the edition's year."""

    headline: str  # of the edition's finding, or its name
    record: Concept | TrackProfile
    then: Share
    now: Share
    held: bool = True


@dataclass(frozen=True)
class SubmissionSequel:
    """How the submissions that an edition's finding spoke of went on."""

    headline: str
    track: TrackProfile | None  # None for a whole venue
    then: Count
    now: Count
    of_rate: bool
    held: bool


@dataclass(frozen=True)
class Changes:
    since: EditionInfo
    added: list[ProceedingsProfile]
    recounted: list[tuple[ProceedingsProfile, int]]  # with the papers it had
    dropped: list[str]
    turns: list[VerdictChange]  # of tracks
    new_subjects: list[Subject]
    lost_subjects: list[str]
    new_tracks: list[TrackProfile]
    lost_tracks: list[str]
    new_concepts: list[Concept]  # the largest in the latest year first
    concept_turns: list[VerdictChange]  # the largest changes first
    renamed_tracks: list[tuple[str, TrackProfile]]  # with the name it had
    resized_tracks: list[Sequel]
    findings: list[Sequel]
    submission_findings: list[SubmissionSequel]
    renamed_subjects: list[tuple[str, Subject]]  # with the name it had

    def __bool__(self) -> bool:
        return any(value for name, value in vars(self).items() if name != "since")


def changes_since(today: Successors) -> Changes:
    edition, catalogue = today.edition, today.catalogue
    report, then = catalogue.report, edition.summary
    papers = {today.proceedings_key(row): row["papers"] for row in then.get("proceedings", ())}
    subjects = {row["id"]: row["label"] for row in then.get("subjects", ())}
    known = {*catalogue.subjects, *report.hidden_subjects}
    tracks = {row["id"]: row for row in then.get("tracks", ()) if row["current"]}
    current = {track.id: track for track in report.tracks if track.current}
    renamed, gone = today.renamed_tracks, [row for id_, row in tracks.items() if id_ not in current]

    rows = edition.table("concepts")
    heirs = ((today.concepts.get(row["id"]), row["shape"]) for row in reversed(rows))
    shapes = {heir.id: shape for heir, shape in heirs if heir}
    concepts = [each for each in report.concepts if each.featured and rows]
    new = (c for c in concepts if c.id not in shapes)
    now = catalogue.proceedings
    return Changes(
        since=edition,
        added=[each for key, each in now.items() if key not in papers],
        recounted=[(p, papers[k]) for k, p in now.items() if papers.get(k, p.papers) != p.papers],
        dropped=[f"{venue} {year}" for venue, year in papers if (venue, year) not in now],
        turns=[
            VerdictChange(track.name, track, was, trend.shape.kind)
            for track in current.values()
            if (row := tracks.get(track.id)) and (trend := overall(track.trends))
            if (was := row.get("shape", row.get("verdict")))
            # An edition of release 1.0 has verdicts, and no shapes.
            if was != trend.shape.kind and ("shape" in row or was != trend.verdict)
        ],
        new_subjects=[each for each in report.subjects if each.id not in subjects],
        lost_subjects=[label for id_, label in subjects.items() if id_ not in known],
        new_tracks=[
            t for t in current.values() if t.id not in tracks and t not in renamed.values()
        ],
        lost_tracks=[row["name"] for row in gone if row["name"] not in renamed],
        new_concepts=sorted(new, key=lambda each: -catalogue.latest(each.shares).value),
        concept_turns=[
            VerdictChange(each.label, each, shapes[each.id], each.shape.kind)
            for each in sorted(concepts, key=lambda each: -each.weight)
            if shapes.get(each.id, each.shape.kind) != each.shape.kind
        ],
        renamed_tracks=list(renamed.items()),
        resized_tracks=[
            Sequel(each.name, each, line[each.latest.year_before], line[each.latest.year])
            for each in current.values()
            if each.latest and (line := _line(each))
        ],
        findings=list(_findings(today)),
        submission_findings=list(_submission_findings(today)),
        renamed_subjects=[
            (was, each)
            for each in report.subjects
            if (was := subjects.get(each.id)) and was != each.label
            if not any(hidden in spelling(was) for hidden in report.hidden_concepts)
        ],
    )


def _line(record: Concept | TrackProfile) -> dict[int, Share]:
    return {share.year: share for share in together(record.shares)}


def _findings(today: Successors) -> Iterator[Sequel]:
    """A rise or fall has held unless the share has since reversed by more than both intervals."""
    catalogue, summary = today.catalogue, today.edition.summary
    tracks = catalogue.track_with_id | {
        row["id"]: today.renamed_tracks[row["name"]]
        for row in summary.get("tracks", ())
        if row["name"] in today.renamed_tracks
    }
    for row in summary.get("findings", ()):
        record = today.concepts.get(row.get("concept")) or tracks.get(row.get("track"))
        if record is None or "direction" not in row:
            continue
        if isinstance(record, Concept) and not record.featured:
            continue
        line = _line(record)
        years = range(row.get("first_year", row["year"]), row["year"] + 1)
        if row["year"] in line and (now := catalogue.latest(line.values())).year > row["year"]:
            then = pooled_share([line[year] for year in years if year in line])
            fell = now.high < then.value and now.value < then.low
            rose = now.low > then.value and now.value > then.high
            back = fell if row["direction"] == "up" else rose
            yield Sequel(row["headline"], record, then, now, held=not back)


def _submission_findings(today: Successors) -> Iterator[SubmissionSequel]:
    report = today.catalogue.report
    for row in today.edition.summary.get("findings", ()):
        if not (about := row.get("submissions")):
            continue
        venue, name = today.venues.get(about["venue"]), today.track_name(about["track"])
        intake = next((each for each in report.intakes if each.venue == venue), None)
        if not (intake and (series := intake.whole if name is None else intake.of(name))):
            continue
        signed = [each for each in series.counts if (each.year or 0) <= today.edition.year]
        if not signed or signed[-1] is series.counts[-1]:
            continue
        claim = about.get("claim") or _claim_in(row["headline"])
        if claim in ("over", "under"):
            outside = {(each.venue, each.track, each.over) for each in report.outside_limits}
            held = (venue, name, claim == "over") in outside
        elif claim in ("higher", "lower"):
            held = bool(series.gap and series.gap.verdict == claim)
        else:
            held = not series.step or series.step.verdict in (claim, "steady")
        track, of_rate = today.catalogue.tracks.get(name), claim in ("higher", "lower")
        yield SubmissionSequel(row["headline"], track, signed[-1], series.counts[-1], of_rate, held)


def _claim_in(headline: str) -> str:
    """An older edition has only the headline. A track's name in it is in quotes."""
    words = re.findall(r" (over|under|higher|lower|grew|fell) ", re.sub("“.*”", "", headline))
    return {"grew": "rising", "fell": "fading"}.get(words[-1], words[-1]) if words else ""
