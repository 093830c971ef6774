"""The shares and shapes of institutions and countries, and what each country works on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis.community.names import (
    Affiliations,
    Aliases,
    country_names,
    join_institutions,
)
from trackrecord.analysis.community.records import Interest, Origin, OriginCoverage, Origins
from trackrecord.analysis.concepts.rules import Counted
from trackrecord.statistics.comparability import VenueYear
from trackrecord.statistics.shapes import UNTESTED, Shape
from trackrecord.statistics.shares import counted_share
from trackrecord.statistics.significance import Moments, association, q_values
from trackrecord.statistics.table import PaperTable
from trackrecord.text.mentions import rows_by_column

ENOUGH = 0.5
"""The part of a proceedings' papers that must give one, for them to stand for the rest."""
MOST_LEADING = 50
LEAST_TESTED = 10  # papers: fewer can show no shape, and would only weaken the tests of the rest
LEAST_PROFILED = 20  # papers, for a country's interests to be told
_LEAST_ON = 3  # papers of a country on a concept
_LEAST_LEAN = 1.5  # times the share elsewhere
_INTERESTS = 3

Given = Sequence[tuple[str, ...]]
"""For each paper, the names that it gives."""


def count_institutions(
    given: Affiliations,
    papers: Sequence[str],
    cells: Sequence[VenueYear],
    aliases: Aliases,
    rate: float,
) -> Origins:
    """A rise or fall is told only if it stands with the names that may be the institution's."""
    names = join_institutions(given, aliases)
    found = replace(_origins(names.named, papers, cells, rate), warnings=tuple(names.warnings))
    leading = [replace(each, joined=names.joined[each.name]) for each in found.leading]
    doubted = [each.shape.kind != "steady" and each.name in names.doubts for each in leading]
    if any(doubted):
        doubts = names.doubts
        widened = [set(own).union(*(doubts.get(name, ()) for name in own)) for own in names.named]
        table = PaperTable.of_names(widened, [each.name for each in leading], cells)
        sizes = [len(each.papers) for each in leading]
        shapes = _shapes(_among_givers(table, names.named), sizes, rate)
        for n, each in enumerate(leading):
            if doubted[n] and shapes[n].kind != each.shape.kind:
                leading[n] = replace(each, shape=UNTESTED, doubts=doubts[each.name])
    return replace(found, leading=tuple(leading))


def count_countries(
    given: Given,
    papers: Sequence[str],
    cells: Sequence[VenueYear],
    aliases: Aliases,
    rate: float,
    counted: Counted,
) -> Origins:
    named, warnings = country_names(given, aliases)
    found = replace(_origins(named, papers, cells, rate), warnings=tuple(warnings))
    profiled = [each for each in found.leading if len(each.papers) >= LEAST_PROFILED]
    if not (profiled and counted.ids):
        return found
    table = _among_givers(PaperTable.of(counted.tally.on, cells), named)
    told = _with_interests(profiled, table, papers, counted.ids, rate)
    return replace(found, leading=(*told, *found.leading[len(profiled) :]))


def _coverage(named: Given, cell: VenueYear) -> OriginCoverage:
    giving = sum(map(bool, named[cell.rows]))
    return OriginCoverage(cell.venue, cell.year, cell.size, giving, giving >= ENOUGH * cell.size)


def _among_givers(table: PaperTable, named: Given) -> PaperTable:
    """Among the papers that give a name, in the proceedings of which enough do."""
    cells = tuple(cell.whatever_its_text() for cell in table.cells if _coverage(named, cell).enough)
    table = replace(table, cells=cells, compared=_of_same_venues(cells))
    return table.among(np.array(list(map(bool, named))))


def _of_same_venues(cells: Sequence[VenueYear]) -> tuple[VenueYear, ...]:
    """The years that cover the same venues, of which there must be two: those with most papers."""
    venues = {c.year: frozenset(o.venue for o in cells if o.year == c.year) for c in cells}
    spans = [
        tuple(cell for cell in cells if venues[cell.year] == same)
        for same, years in Counter(venues.values()).items()
        if years > 1
    ]
    return max(spans, key=lambda span: sum(cell.size for cell in span), default=())


def _shapes(table: PaperTable, sizes: Sequence[int], rate: float) -> list[Shape]:
    """The items are in order of their `sizes`."""
    tested = sum(size >= LEAST_TESTED for size in sizes)
    return table.of_items(range(tested)).shapes(rate) + [UNTESTED] * (len(sizes) - tested)


def _ranked(named: Given) -> list[tuple[str, int]]:
    counts = Counter(name for names in named for name in names)
    return sorted(counts.items(), key=lambda each: (-each[1], each[0]))


def _origins(
    named: Given, papers: Sequence[str], cells: Sequence[VenueYear], rate: float
) -> Origins:
    coverage = tuple(_coverage(named, cell) for cell in cells)
    counts = tuple(
        (name, counted_share(cell.venue, cell.year, count, covered.giving))
        for cell, covered in zip(cells, coverage, strict=True)
        for name, count in _ranked(named[cell.rows])
    )
    found = Origins(coverage, counts)
    several = csr_array(np.array([[len(names) > 1] for names in named]))
    joint = _among_givers(PaperTable.of(several, cells), named)
    if not joint.cells:
        return found
    ranked = _ranked([named[row] for row in joint.rows.tolist()])
    names = [name for name, _ in ranked[:MOST_LEADING]]
    table = _among_givers(PaperTable.of_names(named, names, cells), named)
    shapes = _shapes(table, table.sizes.tolist(), rate)
    return replace(
        found,
        names=len(ranked),
        compared=tuple(sorted({cell.year for cell in table.compared})),
        leading=tuple(map(Origin, names, table.papers(papers), table.yearly_shares(), shapes)),
        joint=Origin("", joint.papers(papers)[0], joint.yearly_shares()[0], joint.shapes(rate)[0]),
    )


def _with_interests(
    countries: Sequence[Origin],
    table: PaperTable,
    paper_ids: Sequence[str],
    concepts: Sequence[str],
    rate: float,
) -> Iterator[Origin]:
    """A country is set against the other papers of the same proceedings, so that one which came
    late is not credited with whatever is new. The rate holds over all countries and concepts.
    """
    ids, on = np.array(paper_ids, dtype=object)[table.rows], table.holds
    members = [np.array([id_ in own for id_ in ids]) for own in (set(c.papers) for c in countries)]
    tests = [_against_others(member, table.cells, on) for member in members]
    qs = q_values(np.concatenate([p for *_, p in tests])).reshape(len(countries), -1)
    for country, member, (counts, others, _), q in zip(countries, members, tests, qs, strict=True):
        shares, papers = counts / member.sum(), rows_by_column(on[np.flatnonzero(member)])
        leans, own = (q <= rate) & (shares >= _LEAST_LEAN * others), ids[member]
        interests = {
            n: Interest(concepts[n], tuple(own[papers[n]]), float(shares[n]), float(others[n]))
            for n in np.flatnonzero(counts >= _LEAST_ON).tolist()
        }
        commonest = sorted(interests.values(), key=lambda each: -each.share)[:_INTERESTS]
        leanings = [each for n, each in interests.items() if leans[n]]
        leanings.sort(key=lambda each: each.others - each.share)
        yield replace(country, commonest=tuple(commonest), leanings=tuple(leanings[:_INTERESTS]))


def _against_others(
    member: NDArray[np.bool_], cells: Sequence[VenueYear], on: csr_array
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
    """For each concept: the members on it, its share among the others, and p of no difference."""
    groups = [c.start + np.flatnonzero(member[c.rows] == side) for c in cells for side in (1, 0)]
    moments = Moments.of_presence(on, groups)
    _, p = association(moments, [1, 0] * len(cells), [n // 2 for n in range(len(groups))])
    own, rest = moments.sizes[::2], moments.sizes[1::2]
    weights = own * (rest > 0)
    others = weights / np.maximum(rest, 1) @ moments.sums[0, 1::2] / max(weights.sum(), 1)
    return moments.sums[0, ::2].sum(axis=0), others, p
