"""The submissions, from any file of papers, under the ids that it gives them.

The rule for what may be published has no say here: undecided papers are what matching is for.
They stay in this process, and never become part of a corpus.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from trackrecord.content import Content
from trackrecord.corpus.cleaning.values import comparable, is_yes, year_in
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
from trackrecord.matching.records import UNDATED, SubmittedPaper
from trackrecord.prose import counted, some
from trackrecord.settings import DecisionSettings, PaperSettings, Settings

EMAIL = re.compile(r"[\w.%+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_PROFILE = re.compile(r"~[\w.'-]{1,100}\d")
_IDS = ("submission", "paper", "number", "no")  # headings that are an id where nothing else is
_DESK = re.compile(r"desk[ _-]?reject(?!\w*rever)", re.I)
_CONFLICTS = "pc_conflicts."  # in HotCRP's JSON, followed by an address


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
) -> tuple[list[SubmittedPaper], list[str]]:
    """In the order of their files, with warnings."""
    warnings: list[str] = []
    entries = list(_entries(files_of(paths, settings), warnings))
    gone = [_why_gone(entry, settings.decisions) for entry in entries]
    # A withdrawal may stand in a reply, or in a sheet or file that has only ids.
    elsewhere = {
        key: why
        for entry, why in zip(entries, gone, strict=True)
        for key in (_keys(entry) if why and not entry.title else ())
    }
    found: dict[str, tuple[SubmittedPaper, PaperEntry]] = {}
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
            continue
        if not id_:
            unnumbered[path] += 1
            id_ = f"{path.stem}-{unnumbered[path]}"
        new = SubmittedPaper(replace(result.paper, id=id_), result.number, *_people(entry))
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
    if not found:
        where = ", ".join(map(str, paths))
        raise InputError("\n".join([f"There is no submission to match in {where}.", *warnings]))
    warnings += [
        f"{path}: no id is given for {counted(count, 'submission')}, numbered here from "
        f'{path.stem}-1 in the order of the file. To keep your own, head their column "id".'
        for path, count in unnumbered.items()
    ]
    submissions = [each for each, _ in found.values()]
    return submissions, [*warnings, *_doubts(submissions)]


def _entries(sources: Sequence[Source], warnings: list[str]) -> Iterator[PaperEntry]:
    read: list[tuple[Path, RecordSheet]] = []
    refusals = []
    for source in sources:
        try:
            sheets = read_file(source.path, source.columns, source.encoding)
        except NotPapersError as error:
            if source.named:
                raise InputError(f"{source.path}: {_without_year(error)}") from None
            warnings.append(f"Passed over {source.path}: {_without_year(error)}")
            continue
        for sheet in sheets:
            layout = layout_for(source, sheet, sheets)
            name = f"{source.path}, sheet {sheet.part}" if sheet.part else source.path
            if "title" not in layout.columns or sheet.hidden:
                why = "it is hidden." if sheet.hidden else no_title_column(sheet.columns)
                refusals.append(f"{name}: {_without_year(why)}")
                warnings.append(f"Only withdrawals are read from {refusals[-1]}")
                layout = replace(layout, columns=_without_title(layout.columns))
            else:
                read.append((source.path, sheet))
                warnings += [f"{name}: {note}" for note in sheet.notes]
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


def _without_title(columns: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    return {field: names for field, names in columns.items() if field != "title"}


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


def _people(entry: PaperEntry) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Its authors' addresses and profiles, and the reviewers that it bars."""
    record = entry.record
    own = (each for each in record.values if re.search("(?i)author(?!i[zs])|^contact", each))
    text = " ".join(cells(record, *own))
    contacts = (*EMAIL.findall(text), *_PROFILE.findall(text)) if "@" in text or "~" in text else ()
    barred = [
        column.removeprefix(_CONFLICTS)
        for column in record.values
        if column.startswith(_CONFLICTS) and any(map(is_yes, cells(record, column)))
    ]
    return tuple(each.casefold() for each in contacts), tuple(barred)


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
    return SubmittedPaper(
        paper, one.number, one.contacts + other.contacts, one.barred + other.barred
    )


def _doubts(submissions: Sequence[SubmittedPaper]) -> Iterator[str]:
    papers = [each.paper for each in submissions]
    if bare := [paper.id for paper in papers if not paper.abstract]:
        yield (
            f"No abstract is given for {counted(len(bare), 'submission')}, whose scores are "
            f"therefore rough: {some(bare)}."
        )
    if unsigned := [s.paper.id for s in submissions if not (s.paper.authors or s.contacts)]:
        yield (
            f"No authors are given for {counted(len(unsigned), 'submission')}: {some(unsigned)}. "
            "A reviewer may get their own or a co-author's, unless --conflicts lists it."
        )
    by_title = defaultdict(list)
    for paper in papers:
        by_title[comparable(paper.title) or paper.title].append(paper.id)
    if twins := [" = ".join(ids) for ids in by_title.values() if len(ids) > 1]:
        yield f"These submissions have the same title, and each is given reviewers: {some(twins)}."
