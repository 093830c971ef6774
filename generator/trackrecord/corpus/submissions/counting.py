"""Every submission that was decided on, once, from submissions/ or from the files of papers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from trackrecord.corpus.cleaning.decisions import REFUSALS, Decision, strictest
from trackrecord.corpus.cleaning.markup import clean_abstract
from trackrecord.corpus.cleaning.values import keywords_in
from trackrecord.corpus.entries import (
    PaperCandidate,
    PaperEntry,
    Skipped,
    identifier,
    identity,
    label,
)
from trackrecord.corpus.privacy.statements import Unknown, unknown_decisions
from trackrecord.corpus.publishable import Claim
from trackrecord.corpus.records import Submission, Submissions
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.submissions.files import Export
from trackrecord.corpus.submissions.proceedings import ProceedingsFinder
from trackrecord.prose import counted, some
from trackrecord.settings import Settings

Where = tuple[str, int]
"""A venue and a year."""


@dataclass(frozen=True)
class Exported:
    """What the files in submissions/ gave. Each row is a submission, skipped, or not selected."""

    submissions: tuple[Submission, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    unselected: tuple[Where, ...] = ()
    warnings: tuple[str, ...] = ()
    claims: tuple[Claim, ...] = ()  # what each row says, selected or not


@dataclass(frozen=True)
class _Row:
    entry: PaperEntry
    decision: Decision
    submission: Submission

    @property
    def has_track(self) -> bool:
        return "track" in self.entry.layout.columns

    @property
    def number(self) -> str:
        return identifier(self.entry.text("id") or self.entry.text("number")).lstrip("#0")


def from_exports(
    exports: Sequence[Export],
    selected: Collection[Where],
    unselected: Collection[tuple[str, int | None]],
    settings: Settings,
    selection: Selection,
) -> Exported:
    """`selected` are the proceedings of the report, and `unselected` those of other papers."""
    entries = [(export, entry) for export in exports for entry in export.entries()]
    skipped = [entry.skipped(entry.record.fault) for _, entry in entries if entry.record.fault]
    sound = [(export, entry) for export, entry in entries if not entry.record.fault]
    known = [*selected, *unselected]
    finder = ProceedingsFinder([entry for _, entry in sound], known, settings, selection)
    venues, span = {venue for venue, _ in selected}, selection.years or settings.papers.years
    rows: dict[Where, list[_Row]] = defaultdict(list)
    unknown: dict[str, list[str]] = defaultdict(list)
    left_out, claims = [], []
    known_venues = {venue for venue, _ in known}
    for export, entry in sound:
        venue, year = finder.venue(entry), finder.year(entry)
        said = export.decision(entry, settings.decisions)
        # A venue that no paper has may be another name for any of them.
        named = (venue,) if venue in known_venues else ()
        stated: Decision | None = "undecided" if isinstance(said, Unknown) else said
        if (named and stated) or (entry.title and stated in REFUSALS):
            claims.append(Claim(entry, stated, venue, year, named, year))
        if venue not in venues or (span and not span[0] <= year <= span[1]):
            left_out.append((venue, year))
        elif isinstance(said, Unknown):
            unknown[said.value].append(entry.place)
        else:
            rows[venue, year].append(
                _Row(entry, said or "undecided", _submission(entry, venue, year))
            )
    if unknown:
        raise unknown_decisions(unknown)

    submissions, warnings = [], []
    if strangers := sorted({venue for venue, _ in left_out} - known_venues):
        warnings.append(
            f"The submissions to {some(strangers)} are not counted, since no paper has that venue. "
            "If it is a venue's other name, add it to that venue's aliases in report.toml."
        )
    for (venue, year), own in sorted(rows.items()):
        undecided, tracked = 0, [row for row in own if row.has_track]
        numbered = any(row.number for row in tracked)
        for first, *repeats in _repeats_together(own):
            skipped += [
                each.entry.skipped("a repeat", f"of {first.entry.place}") for each in repeats
            ]
            decision = strictest(each.decision for each in (first, *repeats))
            undecided += decision == "undecided"
            is_new = (first.number and numbered) or any(e.has_track for e in (first, *repeats))
            if tracked and not is_new:  # it may be one of an anonymous export's rows again
                skipped.append(first.entry.skipped("no track or number"))
            elif decision in ("accepted", "rejected"):
                joined = _joined([each.submission for each in (first, *repeats)])
                submissions.append(replace(joined, accepted=decision == "accepted"))
            else:
                skipped.append(first.entry.skipped(str(decision)))
        if undecided:
            warnings.append(
                f"{venue} {year}: the counts leave out {counted(undecided, 'submission')} without "
                "a decision. Export the file again once all are made."
            )
        if not tracked and any(row.decision == "accepted" for row in own):
            warnings.append(
                f'{venue} {year}: the submissions have no track. Head their column "Track", or '
                "name it with columns.track under [[sources]] in report.toml."
            )
    return Exported(
        tuple(submissions), tuple(skipped), tuple(left_out), tuple(warnings), tuple(claims)
    )


def _submission(entry: PaperEntry, venue: str, year: int) -> Submission:
    latex = entry.layout.latex
    return Submission(
        venue,
        year,
        track=label(entry.text("track", "; "), latex),
        accepted=False,
        title=label(entry.title, latex=False),
        keywords=keywords_in(entry.value("keywords"), latex=latex),
        abstract=clean_abstract(entry.text("abstract"), latex=latex),
    )


def _repeats_together(rows: Sequence[_Row]) -> Iterable[list[_Row]]:
    """One proceedings' rows, by number or else by title. Without either, a copied file repeats."""
    by_track = _numbers_restart(rows)

    def numbered(row: _Row) -> tuple[object, ...]:
        return row.number, row.submission.track if by_track else ""

    titles = {identity(row.submission): numbered(row) for row in rows if row.number}
    sheets: dict[int, list[_Row]] = defaultdict(list)
    for row in rows:
        sheets[id(row.entry.layout)].append(row)
    groups: dict[tuple[object, ...], list[_Row]] = defaultdict(list)
    first_with: dict[tuple[object, ...], int] = {}
    for number, own in sheets.items():
        sheet = first_with.setdefault(tuple((row.decision, row.submission) for row in own), number)
        for place, row in enumerate(own):
            if row.number:
                groups[numbered(row)].append(row)
            elif row.submission.title:
                groups[titles.get(identity(row.submission), identity(row.submission))].append(row)
            else:
                groups[sheet, place].append(row)
    return groups.values()


def _numbers_restart(rows: Sequence[_Row]) -> bool:
    """Whether each track numbers its own. A later export moves only a few to another track."""
    groups: dict[str, list[_Row]] = defaultdict(list)
    for row in rows:
        groups[row.number].append(row)
    shared = [group for number, group in groups.items() if number and len(group) > 1]
    apart = sum(len({row.submission.track for row in group} - {""}) > 1 for group in shared)
    alike = all(
        len({(row.decision, row.submission.title, row.submission.keywords) for row in group}) == 1
        for group in shared
    )
    return 2 * apart > len(shared) and not alike


def _joined(same: Sequence[Submission]) -> Submission:
    """The last file's track stands. Some exports have a row for each keyword."""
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
        text = paper.title, paper.keywords, paper.abstract
        yield Submission(paper.venue, paper.year, paper.track, accepted, *text)


def once_each(
    exported: Sequence[Submission], of_papers: Iterable[Submission]
) -> tuple[tuple[Submission, ...], list[str]]:
    """For each proceedings with a rejection, the submissions of one source, and warnings.

    Anonymous rows cannot be matched with papers, so submissions/ stands for the whole of a
    proceedings. Only if it lists nothing but rejections do the papers add the acceptances.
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
