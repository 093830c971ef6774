"""Tables without titles that give papers' affiliations and countries by their ids.

EasyChair's sheet of authors is one. They add to papers, and never publish one.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from trackrecord.corpus.cleaning.values import doi_in
from trackrecord.corpus.entries import PaperCandidate, PaperEntry, identifier, identity, origins
from trackrecord.corpus.merging import with_origins
from trackrecord.prose import counted


def join_side_tables(
    candidates: Sequence[PaperCandidate],
    rows: Sequence[tuple[PaperEntry, int | None]],
    *,
    whole: bool,
) -> tuple[list[PaperCandidate], list[str]]:
    """The candidates in their order, and warnings. `rows` come with the years that they give.

    The candidates include the rejected, so that none's row can pass for another's. They are the
    `whole` of the records unless some venues or years were left out.
    """
    places = defaultdict(set)
    for place, each in enumerate(candidates):
        for key in filter(None, (each.paper.id, each.number, each.paper.doi)):
            places[key].add(place)
    joined = list(candidates)
    lost = []
    for row, year in rows:
        key = doi_in(row.text("doi")) or identifier(row.text("id") or row.text("number"))
        found = [n for n in places.get(key, ()) if year in (None, joined[n].paper.year)]
        beside = [n for n in found if joined[n].source.path == row.layout.source.path]
        # Numbers start afresh in each proceedings, so one may be that of a paper left out.
        found = beside or (found if whole or year or not key.isdecimal() else [])
        if len({identity(joined[n].paper) for n in found}) != 1:
            lost += [row] if whole or found or key.isdecimal() else []
            continue
        for n in found:
            joined[n] = replace(joined[n], paper=with_origins(joined[n].paper, *origins(row)))
    paths = Counter(row.layout.source.path for row in lost)
    first = {row.layout.source.path: row.record.line for row in reversed(lost)}
    return joined, [
        f"{path}: the id in {counted(count, 'row')}, the first on line {first[path]}, is that of "
        "no paper read, or of several, so their affiliations and countries are left out. If "
        "numbers recur, give the file a year under [[sources]] in report.toml."
        for path, count in paths.items()
    ]
