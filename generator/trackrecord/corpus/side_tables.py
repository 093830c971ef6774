"""Tables without titles that give papers' affiliations, countries, citations, awards or links.

EasyChair's sheet of authors is one, and a list of DOIs and counts another. They add to papers, and
never publish one.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from trackrecord.corpus.cleaning.values import count_in, doi_in
from trackrecord.corpus.entries import PaperCandidate, PaperEntry, identifier, identity, origins
from trackrecord.corpus.file_names import year_in_name
from trackrecord.corpus.layouts import SIDE_TABLE
from trackrecord.corpus.merging import with_origins
from trackrecord.corpus.records import Paper
from trackrecord.prose import counted


def join_side_tables(
    candidates: Sequence[PaperCandidate], entries: Sequence[PaperEntry], *, whole: bool
) -> tuple[list[PaperCandidate], list[str]]:
    """The candidates in their order, and warnings. `entries` are those of every table.

    Rejected candidates are included, so that their rows are not given to another paper. `whole`
    is false if some venues or years were left out.
    """
    rows = [e for e in entries if e.layout.no_papers == SIDE_TABLE and not e.record.fault]
    places = defaultdict(set)
    for place, each in enumerate(candidates if rows else ()):
        for key in filter(None, (each.paper.id, each.number, each.paper.doi)):
            places[key].add(place)
    joined = list(candidates)
    unmatched = defaultdict(list)
    for row in rows:
        year, is_given = row.own_year()
        year = year if is_given else year_in_name(row.path)
        key = doi_in(row.text("doi")) or identifier(row.text("id") or row.text("number"))
        found = [n for n in places.get(key, ()) if year in (None, joined[n].paper.year)]
        beside = [n for n in found if joined[n].entry.path == row.path]
        # Numbers start afresh in each proceedings, so one may be that of a paper left out.
        found = beside or (found if whole or year or not key.isdecimal() else [])
        if len({identity(joined[n].paper) for n in found}) == 1:
            for n in found:
                joined[n] = replace(joined[n], paper=_with_row(joined[n].paper, row))
        elif whole or found or key.isdecimal():
            unmatched[row.path].append(row.record.line)
    return joined, [
        f"{path}: the id in {counted(len(lines), 'row')}, the first on line {lines[0]}, is that of "
        "no paper read, or of several, so what they give is left out. If "
        "numbers recur, give the file a year under [[sources]] in report.toml."
        for path, lines in unmatched.items()
    ]


def _with_row(paper: Paper, row: PaperEntry) -> Paper:
    """Citations only grow, so of two counts the higher is the later."""
    counts = {paper.citations, count_in(row.text("citations"))} - {None}
    more = origins(row, row.authors())
    link = "" if any(more) else row.link()  # beside an affiliation, a link may be an author's
    return replace(
        with_origins(paper, more),
        citations=max((each or 0 for each in counts), default=None),
        award=paper.award or row.award(),
        url=paper.url or link,
    )
