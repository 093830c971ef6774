"""Every submission that was decided on, once, from submissions/ or from the files of papers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from trackrecord.corpus.cleaning.decisions import REFUSALS, Decision, strictest
from trackrecord.corpus.entries import PaperCandidate, PaperEntry, Skipped, identity
from trackrecord.corpus.privacy.statements import Unknown, unknown_decisions
from trackrecord.corpus.publishable import Claim
from trackrecord.corpus.records import Submission, Submissions
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.submissions.proceedings import venues_of, year_of
from trackrecord.corpus.submissions.rows import ExportRow, by_submission, export_row
from trackrecord.prose import counted, some
from trackrecord.settings import Settings

Where = tuple[str, int]
"""A venue and a year."""


@dataclass
class Exported:
    """What the files in submissions/ gave. Each row is a submission, skipped, or not selected."""

    rows: dict[Where, list[ExportRow]] = field(default_factory=dict)  # those that are selected
    submissions: list[Submission] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    unselected: list[Where] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)  # what each row says, selected or not


def from_exports(
    entries: Sequence[PaperEntry],
    selected: Collection[Where],
    unselected: Collection[tuple[str, int | None]],
    settings: Settings,
    selection: Selection,
) -> Exported:
    """`selected` are the proceedings of the report, and `unselected` those of other papers."""
    found = Exported(skipped=[e.skipped(e.record.fault) for e in entries if e.record.fault])
    sound = [entry for entry in entries if not entry.record.fault]
    known = [*selected, *unselected]
    known_venues, known_years = {venue for venue, _ in known}, {year for _, year in known}
    venues = {venue for venue, _ in selected}
    own_venues = venues_of(sound, known_venues, settings, selection)
    unknown: dict[str, list[str]] = defaultdict(list)
    for entry, venue in zip(sound, own_venues, strict=True):
        year = year_of(entry, known_years, selection)
        said = entry.decision(settings.decisions)
        decision: Decision | None = "undecided" if isinstance(said, Unknown) else said
        # A venue that no paper has may be another name for any of them.
        named = (venue,) if venue in known_venues else ()
        if (named and decision) or (entry.title and decision in REFUSALS):
            found.claims.append(Claim(entry, decision, venue, year, named, year))
        if venue not in venues or not selection.has_year(year):
            found.unselected.append((venue, year))
        elif isinstance(said, Unknown):
            unknown[said.value].append(entry.place)
        else:
            row = export_row(entry, venue, year, said or "undecided")
            found.rows.setdefault((venue, year), []).append(row)
    if unknown:
        raise unknown_decisions(unknown)
    if strangers := sorted({venue for venue, _ in found.unselected} - known_venues):
        found.warnings.append(
            f"The submissions to {some(strangers)} are not counted, since no paper has that venue. "
            "If it is a venue's other name, add it to that venue's aliases in report.toml."
        )
    for (venue, year), rows in sorted(found.rows.items()):
        _count(f"{venue} {year}", rows, found)
    return found


def _count(name: str, rows: list[ExportRow], found: Exported) -> None:
    """Add the submissions of one proceedings to `found`."""
    tracked = [row for row in rows if "track" in row.entry.layout.columns]
    numbered = any(row.number for row in tracked)
    undecided = 0
    for same in by_submission(rows):
        first = same[0].entry
        found.skipped += [row.entry.skipped("a repeat", f"of {first.place}") for row in same[1:]]
        decision = strictest(row.decision for row in same)
        undecided += decision == "undecided"
        has_track = any("track" in row.entry.layout.columns for row in same)
        if tracked and not (has_track or (numbered and same[0].number)):
            # Nothing shows whether the export with tracks has this submission too.
            found.skipped.append(first.skipped("no track or number"))
        elif decision in ("accepted", "rejected"):
            joined = _joined([row.submission for row in same])
            said = [row.submission.said for row in same if row.decision == decision][-1]
            found.submissions.append(replace(joined, accepted=decision == "accepted", said=said))
        else:
            found.skipped.append(first.skipped(str(decision)))
    if undecided:
        found.warnings.append(
            f"{name}: the counts leave out {counted(undecided, 'submission')} without "
            "a decision. Export the file again once all are made."
        )
    if not tracked and any(row.decision == "accepted" for row in rows):
        found.warnings.append(
            f'{name}: the submissions have no track. Head their column "Track", or '
            "name it with columns.track under [[sources]] in report.toml."
            + " Otherwise their tracks are inferred."
            * any(row.submission.title for row in rows)
        )


def _joined(same: Sequence[Submission]) -> Submission:
    """The fullest row, with the last file's track and the keywords of all the rows."""
    return replace(
        max(same, key=lambda each: (len(each.abstract), each.title)),
        track=next((each.track for each in reversed(same) if each.track), ""),
        keywords=tuple(dict.fromkeys(word for each in same for word in each.keywords)),
    )


def from_papers(candidates: Sequence[PaperCandidate]) -> Iterator[Submission]:
    """The records of the files of papers that were accepted or rejected."""
    decided: dict[tuple[str, int, str], list[PaperCandidate]] = defaultdict(list)
    marked = {identity(each.paper) for each in candidates if each.decision}
    explicit = {identity(each.paper)[:2] for each in candidates if each.decision == "accepted"}
    for each in candidates:
        key = identity(each.paper)
        # Where only the rejections are marked, as on a sheet of their own, the rest were accepted.
        implied = key not in marked and key[:2] not in explicit
        if implied or each.decision in ("accepted", "rejected"):
            decided[key].append(each)
    for same in decided.values():
        best = max(same, key=lambda e: (e.decision != "rejected", e.paper.track, e.paper.abstract))
        paper, accepted = best.paper, best.decision != "rejected"
        text = paper.title, paper.keywords, paper.abstract, best.entry.decision_words()
        yield Submission(paper.venue, paper.year, paper.track, accepted, *text)


def once_each(
    exported: Sequence[Submission], of_papers: Iterable[Submission]
) -> tuple[tuple[Submission, ...], list[str]]:
    """For each proceedings with a rejection, the submissions of one source, and warnings.

    Anonymous rows cannot be matched with papers, so the two sources are never added up.
    The papers add the acceptances only if submissions/ lists nothing but rejections.
    """
    sources: dict[Where, tuple[list[Submission], list[Submission]]] = defaultdict(lambda: ([], []))
    for side, submissions in enumerate((exported, of_papers)):
        for each in submissions:
            sources[each.venue, each.year][side].append(each)
    kept, warnings = [], []
    for (venue, year), (own, papers) in sorted(sources.items()):
        if own and not any(each.accepted for each in own):
            refused = set(map(identity, own))
            own = own + [each for each in papers if each.accepted and identity(each) not in refused]
        if own and len(papers) > len(own):
            warnings.append(
                f"{venue} {year}: submissions/ has {counted(len(own), 'submission')}, and the "
                f"files of papers have {len(papers):,}. Only those in submissions/ are counted, "
                "so it should list them all."
            )
        if not all(each.accepted for each in own or papers):
            kept += own or papers
        elif own:
            warnings.append(
                f"{venue} {year}: submissions/ lists no rejection, so its submissions are not "
                "counted. Export them all, and not only those that were accepted."
            )
    return tuple(kept), warnings


def totals(submissions: Sequence[Submission]) -> tuple[Submissions, ...]:
    """By the track as it was declared, which may be none."""
    submitted = Counter((each.venue, each.year, each.track) for each in submissions)
    accepted = Counter((each.venue, each.year, each.track) for each in submissions if each.accepted)
    return tuple(Submissions(*key, submitted[key], accepted[key]) for key in sorted(submitted))
