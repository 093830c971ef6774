"""Authors, teams, newcomers and the authors that venues share."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, zip_longest

import numpy as np
from scipy.special import stdtrit

from trackrecord.analysis.community.records import Authors, Authorship, SharedAuthors
from trackrecord.corpus.people import People
from trackrecord.corpus.records import Paper
from trackrecord.statistics.comparability import VenueYear

LEAST_HISTORY = 2
"""Newcomers are counted once a venue has this many earlier proceedings. With only one, an author
who skipped a year would look new."""


@dataclass(frozen=True)
class Bylines:
    """For each paper, its id and its authors' names and ids."""

    papers: list[str]
    names: list[tuple[str, ...]]
    ids: list[tuple[str, ...]]

    @classmethod
    def of(cls, papers: Sequence[Paper]) -> "Bylines":
        ids = [paper.author_ids for paper in papers]
        return cls([paper.id for paper in papers], [paper.authors for paper in papers], ids)


def count_authors(bylines: Bylines, cells: Sequence[VenueYear]) -> Authors:
    people, found = People(), {}
    authors: dict[str, dict[int, set[int]]] = {cell.venue: {} for cell in cells}
    seen: dict[str, set[int]] = defaultdict(set)
    history: dict[str, list[bool]] = defaultdict(list)  # whether each year's authors are known
    for cell in sorted(cells, key=lambda cell: cell.year):
        rows = zip(bylines.names[cell.rows], bylines.ids[cell.rows], strict=True)
        given = [list(zip_longest(names, ids, fillvalue="")) for names, ids in rows]
        teams = [[people.number(*author) for author in team] for team in given]
        own = {person for team in teams for person in team}
        identified = {
            person
            for team, written in zip(teams, given, strict=True)
            for person, (_, id_) in zip(team, written, strict=True)
            if id_
        }
        sizes, past, years = [len(t) for t in teams if t], history[cell.venue], authors[cell.venue]
        new = own - seen[cell.venue] if own and sum(past) >= LEAST_HISTORY else None
        papers = zip(bylines.papers[cell.rows], teams, strict=True)
        found[cell.venue, cell.year] = Authorship(
            venue=cell.venue,
            year=cell.year,
            papers=cell.size,
            signed=len(sizes),
            authors=len(own),
            identified=len(identified),
            team=_mean(sizes) if sizes else None,
            newcomers=None if new is None else len(new),
            stayed=len(own & years[max(years)]) if own and past and past[-1] else None,
            by_newcomers=tuple(
                id_ for id_, team in papers if new and team and new.issuperset(team)
            ),
        )
        past.append(not cell.thin and 2 * len(sizes) > cell.size)
        seen[cell.venue] |= own
        years[cell.year] = own
    ordered = tuple(found[cell.venue, cell.year] for cell in cells)
    return Authors(ordered, tuple(_shared(authors)), len(people))


def _mean(sizes: Sequence[int]) -> tuple[float, float, float]:
    """With Student's 95% interval."""
    mean, n = float(np.mean(sizes)), len(sizes)
    half = float(stdtrit(n - 1, 0.975) * np.std(sizes, ddof=1) / np.sqrt(n)) if n > 1 else 0.0
    return mean, max(1.0, mean - half), mean + half


def _shared(authors: dict[str, dict[int, set[int]]]) -> Iterator[SharedAuthors]:
    for (venue, ours), (other, theirs) in combinations(authors.items(), 2):
        years = [year for year in ours if ours[year] and theirs.get(year)]
        spans = [(year, [year]) for year in years]
        for year, span in (*spans, (None, years)) if years else ():
            a, b = (set().union(*(each[n] for n in span)) for each in (ours, theirs))
            yield SharedAuthors((venue, other), year, (len(a), len(b)), len(a & b))
