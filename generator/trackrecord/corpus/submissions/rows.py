"""The rows of one proceedings' exports, and which of them are the same submission."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from trackrecord.corpus.cleaning.decisions import Decision
from trackrecord.corpus.cleaning.markup import is_placeholder
from trackrecord.corpus.cleaning.values import keywords_in
from trackrecord.corpus.entries import PaperEntry, identifier, identity
from trackrecord.corpus.layouts import SheetLayout
from trackrecord.corpus.records import Submission


@dataclass(frozen=True)
class ExportRow:
    entry: PaperEntry
    number: str
    decision: Decision
    submission: Submission


def export_row(entry: PaperEntry, venue: str, year: int, decision: Decision) -> ExportRow:
    submission = Submission(
        venue,
        year,
        track=entry.label("track"),
        accepted=decision == "accepted",
        title="" if is_placeholder(entry.title) else entry.title,
        keywords=keywords_in(entry.value("keywords"), latex=entry.layout.latex),
        abstract=entry.abstract(),
        said=entry.decision_words(),
    )
    number = identifier(entry.text("id") or entry.text("number")).lstrip("#0")
    return ExportRow(entry, number, decision, submission)


def by_sheet(rows: Sequence[ExportRow]) -> dict[SheetLayout, list[ExportRow]]:
    sheets = defaultdict(list)
    for row in rows:
        sheets[row.entry.layout].append(row)
    return sheets


def by_submission(rows: Sequence[ExportRow]) -> list[list[ExportRow]]:
    """Rows are grouped by number, else by title, else by their place in copies of one sheet."""
    by_track = _each_track_numbers_its_own(rows)

    def numbered(row: ExportRow) -> Hashable:
        return row.number, row.submission.track if by_track else ""

    titles = {identity(row.submission): numbered(row) for row in rows if row.number}
    groups: dict[Hashable, list[ExportRow]] = defaultdict(list)
    originals: dict[Hashable, SheetLayout] = {}
    for sheet, own in by_sheet(rows).items():
        original = originals.setdefault(tuple((row.decision, row.submission) for row in own), sheet)
        for place, row in enumerate(own):
            if row.number:
                groups[numbered(row)].append(row)
            elif row.submission.title:
                groups[titles.get(identity(row.submission), identity(row.submission))].append(row)
            else:
                groups[original, place].append(row)
    return list(groups.values())


def _each_track_numbers_its_own(rows: Sequence[ExportRow]) -> bool:
    """Whether most repeated numbers are in different tracks. A later export moves only a few."""
    groups: dict[str, list[ExportRow]] = defaultdict(list)
    for row in rows:
        groups[row.number].append(row)
    shared = [group for number, group in groups.items() if number and len(group) > 1]
    apart = sum(len({row.submission.track for row in group} - {""}) > 1 for group in shared)
    alike = all(
        len({(row.decision, row.submission.title, row.submission.keywords) for row in group}) == 1
        for group in shared
    )
    return 2 * apart > len(shared) and not alike
