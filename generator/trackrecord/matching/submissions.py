"""The submissions, from any file of papers, under the ids that it gives them.

The rule for what may be published has no say here: undecided papers are what matching is for.
They stay in this process, and never become part of a corpus.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from trackrecord.content import Content
from trackrecord.corpus.cleaning.values import comparable, year_in
from trackrecord.corpus.entries import PaperCandidate, PaperEntry, Skipped, clean, identifier
from trackrecord.corpus.fields import folded
from trackrecord.corpus.formats.detect import read_file
from trackrecord.corpus.formats.openreview import REPLY
from trackrecord.corpus.formats.replies import shortfalls
from trackrecord.corpus.formats.sheet import NotPapersError, RecordSheet, cells
from trackrecord.corpus.formats.tables import no_title_column
from trackrecord.corpus.layouts import SheetLayout, columns_in
from trackrecord.corpus.privacy.reviews import is_reply
from trackrecord.corpus.privacy.statements import decision_of, find_statements
from trackrecord.corpus.sources import Source, find_sources
from trackrecord.errors import InputError
from trackrecord.matching.lists import ANY_PAPER, ListedTable, Sheet, is_workbook, read_tables
from trackrecord.matching.records import UNDATED, SubmittedPaper, Ties
from trackrecord.matching.roster import Roster, title_key
from trackrecord.matching.tie_columns import CONFLICTS, names_conflicts, ties_in, words_of
from trackrecord.prose import counted, some
from trackrecord.settings import DecisionSettings, PaperSettings, Settings

_IDS = ("submission", "paper", "number", "no")  # headings that are an id where nothing else is
_DESK = re.compile(r"desk[ _-]?reject(?!\w*rever)", re.I)
_AUTHORS = re.compile(r"author|presenter|speaker|auteur|autor")


def files_of(paths: Sequence[Path], settings: Settings) -> list[Source]:
    """With the settings' columns and encoding, and none of their other sources."""
    papers = PaperSettings(encoding=settings.papers.encoding)
    narrowed = Settings().model_copy(update={"columns": settings.columns, "papers": papers})
    return find_sources(Content(None, tuple(paths), narrowed))


def layout_for(source: Source, sheet: RecordSheet, file: Sequence[RecordSheet]) -> SheetLayout:
    columns = {field: names for field, names in columns_in(source, sheet).items() if names}
    if not {"id", "number"} & {*columns, *source.columns}:
        columns["id"] = tuple(each for each in sheet.columns if folded(each) in _IDS)
    where = find_statements(source, sheet, columns, file, of_reviews=True)
    return SheetLayout(source, sheet, columns, where)


def cleaned(entry: PaperEntry) -> PaperCandidate | Skipped:
    """Whatever its decision, and with no need of a venue or year."""
    if fault := entry.record.fault or (REPLY if is_reply(entry.record.under) else ""):
        return entry.skipped(fault)
    year = next(filter(None, map(year_in, entry.all("year"))), UNDATED)
    return clean(entry, "", year, None)


def left_out(skipped: Iterable[Skipped]) -> list[str]:
    """One line for each file and reason."""
    places = defaultdict(list)
    for each in skipped:
        places[each.path, each.reason].append(each.detail or f"line {each.line}")
    return [
        f"{path}: left out {counted(len(own), 'record')} ({reason}): {some(own, 12)}."
        for (path, reason), own in places.items()
    ]


def read_submissions(
    paths: Sequence[Path], settings: Settings
) -> tuple[Roster, list[Sheet], list[str]]:
    """In the order of the files, with the tables of conflicts that lie among them, and warnings."""
    warnings: list[str] = []
    sources = files_of(paths, settings)
    beside = [table for source in sources for table in _tables_beside(source)]
    entries = list(_entries(sources, {(each.path, each.sheet) for each in beside}, warnings))
    roster = _sorted_out(entries, settings.decisions, warnings)
    if not roster.submissions:
        where = ", ".join(map(str, paths))
        raise InputError("\n".join([f"There is no submission to match in {where}.", *warnings]))
    roster = _with_authors(roster, [t for t in beside if not _states_conflicts(t)], warnings)
    warnings += _doubts(roster.submissions)
    return roster, [(t.path, t.sheet) for t in beside if _states_conflicts(t)], warnings


def _sorted_out(
    entries: Sequence[PaperEntry], decisions: DecisionSettings, warnings: list[str]
) -> Roster:
    """Each submission once, and the withdrawn apart."""
    gone = [_why_gone(entry, decisions) for entry in entries]
    # A withdrawal may stand in a reply, or in a sheet or file that has only ids.
    elsewhere = {
        key: why
        for entry, why in zip(entries, gone, strict=True)
        for key in (_keys(entry) if why and not entry.title else ())
    }
    found: dict[str, tuple[SubmittedPaper, PaperEntry]] = {}
    withdrawn: dict[tuple[str, str], SubmittedPaper] = {}
    skipped, unnumbered = [], Counter[Path]()
    for entry, why in zip(entries, gone, strict=True):
        if "title" not in entry.layout.columns:
            continue
        keys, path, result = _keys(entry), entry.layout.source.path, cleaned(entry)
        why = why or next(filter(None, map(elsewhere.get, keys)), "")
        id_ = keys[0] if keys else ""
        if isinstance(result, Skipped) or why:
            reason = why if why and entry.title else getattr(result, "reason", why)
            skipped.append(entry.skipped(reason, id_ if reason != REPLY else ""))
            if why and id_ and not isinstance(result, Skipped):
                new, key = _submitted(entry, result, id_), (id_, entry.title)
                withdrawn[key] = _joined(withdrawn.get(key, new), new)
            continue
        if not id_:
            unnumbered[path] += 1
            id_ = f"{path.stem}-{unnumbered[path]}"
        new = _submitted(entry, result, id_)
        old, first = found.setdefault(id_, (new, entry))
        if first is entry:
            continue
        if comparable(old.paper.title) != comparable(new.paper.title):
            raise InputError(
                f'{first.place} and {entry.place} are different submissions with the id "{id_}". '
                "Give each its own id, or name another column with --set columns.id=NAME."
            )
        found[id_] = _joined(old, new), first
        skipped.append(entry.skipped("a repeat", id_))
    warnings += left_out(skipped)
    warnings += [
        f"{path}: no id is given for {counted(count, 'submission')}, numbered here from "
        f'{path.stem}-1 in the order of the file. To keep your own, head their column "id".'
        for path, count in unnumbered.items()
    ]
    return Roster([each for each, _ in found.values()], withdrawn=list(withdrawn.values()))


def _states_conflicts(table: ListedTable) -> bool:
    words, at = words_of(" ".join(table.header)), table.columns
    is_named = names_conflicts(table.sheet or table.path.stem)
    if "title" in at:
        has_reviewers = re.search("review|member|conflict ?type", words)
        return bool(is_named and has_reviewers and "abstract" not in at)
    is_table = table.sheet or table.path.suffix.lower() in (".csv", ".tsv") or at
    return bool(is_table and (is_named or ("submission" in at and CONFLICTS.search(words))))


def _tables_beside(source: Source) -> Iterator[ListedTable]:
    """Its sheets of authors and of conflicts, or the file if it is one, as EasyChair has them."""
    path, name = source.path, words_of(source.path.stem)
    if not (is_workbook(path) or _AUTHORS.search(name) or CONFLICTS.search(name)):
        return
    headings = {"submission": ANY_PAPER, "abstract": ("abstract",), "title": ("title",)}
    try:
        tables = read_tables(path, headings, bool, source.encoding)
    except InputError:  # it is read again as papers, and any fault is told then
        return
    for table in tables:
        words, at = words_of(" ".join(table.header)), table.columns
        is_people = re.search("affiliat|organi[sz]ation|author", words) and not (
            "title" in at or re.search("review|member|decision|status", words)
        )
        is_authors = is_people or _AUTHORS.search(words_of(table.sheet) or name)
        is_papers = "abstract" in at or ("title" in at and table is tables[0])
        if _states_conflicts(table) or (is_authors and "submission" in at and not is_papers):
            yield table


def _with_authors(roster: Roster, tables: Sequence[ListedTable], warnings: list[str]) -> Roster:
    sent, matched = list(roster.sent), len(roster.submissions)
    for table in tables:
        strays = []
        for (line, _), row in zip(table.rows, table, strict=True):
            if not (places := roster.called(row.fields.get("submission", ""))):
                strays.append(f"line {line}")
            for at in places:
                sent[at] = replace(sent[at], ties=sent[at].ties | table.ties_in(row))
        if strays:
            warnings.append(
                f"{table.place}: {counted(len(strays), 'author')} of no known submission, and so "
                f"not checked for conflicts: {some(strays)}."
            )
    return Roster(sent[:matched], withdrawn=sent[matched:])


def _entries(
    sources: Sequence[Source], used: Collection[Sheet], warnings: list[str]
) -> Iterator[PaperEntry]:
    """`used` are the files and sheets that hold authors or conflicts."""
    read: list[tuple[Path, RecordSheet]] = []
    refusals = []
    for source in sources:
        if (source.path, "") in used and len(sources) > 1:
            continue
        try:
            sheets = read_file(source.path, source.columns, source.encoding)
        except NotPapersError as error:
            if source.named:
                raise InputError(f"{source.path}: {_without_year(error)}") from None
            warnings.append(f"Passed over {source.path}: {_without_year(error)}")
            continue
        for sheet in (s for s in sheets if not s.part or (source.path, s.part) not in used):
            layout = layout_for(source, sheet, sheets)
            name = f"{source.path}, sheet {sheet.part}" if sheet.part else source.path
            if "title" not in layout.columns or sheet.hidden:
                why = "it is hidden." if sheet.hidden else no_title_column(sheet.columns)
                refusals.append(f"{name}: {_without_year(why)}")
                warnings.append(f"Only withdrawals are read from {refusals[-1]}")
                columns = {key: own for key, own in layout.columns.items() if key != "title"}
                layout = replace(layout, columns=columns)
            else:
                read.append((source.path, sheet))
                warnings += [
                    f"{name}: {note}"
                    for note in sheet.notes
                    for parts in [note.rstrip(".").partition("passed over: ")[2].split(", ")]
                    if not all(part and (source.path, part) in used for part in parts)
                ]
            yield from (PaperEntry(layout, record) for record in sheet.records)
    if refusals and not read:
        raise InputError(refusals[0])
    warnings += shortfalls(read)
    headings = {folded(column) for _, sheet in read for column in sheet.columns}
    warnings += [
        f'columns.{field} is "{column}", which no file of submissions has.'
        for field, column in (sources[0].columns.items() if read else ())
        if column and folded(column) not in headings and field not in ("year", "venue")
    ]


def _without_year(error: object) -> str:
    needs = "title and year, and if possible abstract, authors and venue"
    return str(error).replace(needs, "title, and if possible id, abstract and authors")


def _keys(entry: PaperEntry) -> list[str]:
    """Its id, its number and its citation key, as far as it has them."""
    given = (text for field in ("id", "number", "key") for text in entry.all(field))
    return list(filter(None, map(identifier, given)))


def _why_gone(entry: PaperEntry, declared: DecisionSettings) -> str:
    """A paper that was rejected after review still had reviewers, so past years can be tried."""
    record, layout = entry.record, entry.layout
    said = decision_of(record, entry.title, layout.columns, layout.statements, declared)
    if said in ("withdrawn", "deleted"):
        return str(said)
    where = (*layout.statements.decisions, *layout.statements.remarks, "invitation", "invitations")
    texts = (*cells(record, *where), *record.under, *layout.columns.get("rejected", ()))
    return "desk-rejected" if said == "rejected" and any(map(_DESK.search, texts)) else ""


def _submitted(entry: PaperEntry, found: PaperCandidate, id_: str) -> SubmittedPaper:
    ties = ties_in(entry.record.values.items(), entry.place)
    written = tuple(line for cell in entry.all("affiliations") for line in cell.split(";"))
    paper = replace(found.paper, id=id_)
    return SubmittedPaper(paper, found.number, ties | Ties(affiliations=written))


def _joined(one: SubmittedPaper, other: SubmittedPaper) -> SubmittedPaper:
    """An export may have a row for each author, and every one of them counts for conflicts."""
    a, b = one.paper, other.paper
    authors = tuple(dict.fromkeys((*a.authors, *b.authors)))
    paper = replace(
        a,
        abstract=a.abstract or b.abstract,
        track=a.track or b.track,
        authors=authors,
        affiliations=tuple(dict.fromkeys((*a.affiliations, *b.affiliations))),
        author_ids=a.author_ids if authors == a.authors else (),
    )
    return SubmittedPaper(paper, one.number, one.ties | other.ties)


def _doubts(submissions: Sequence[SubmittedPaper]) -> Iterator[str]:
    papers = [each.paper for each in submissions]
    if bare := [paper.id for paper in papers if not paper.abstract]:
        yield (
            f"No abstract is given for {counted(len(bare), 'submission')}, whose scores are "
            f"therefore rough: {some(bare)}."
        )
    by_title = defaultdict(list)
    for paper in papers:
        by_title[title_key(paper)].append(paper.id)
    if twins := [" = ".join(ids) for ids in by_title.values() if len(ids) > 1]:
        yield f"These submissions have the same title, and each is given reviewers: {some(twins)}."
