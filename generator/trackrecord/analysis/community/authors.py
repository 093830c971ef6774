"""Authors, teams, newcomers and the authors that venues share."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import stdtrit

from trackrecord.analysis.community.records import Authors, Authorship, SharedAuthors
from trackrecord.corpus.identities import Identities, Spellings
from trackrecord.corpus.pooling import MOST_VENUES
from trackrecord.corpus.records import Paper
from trackrecord.statistics.comparability import FEW_VENUES, VenueYear, largest_venues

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
    """A year is counted with what was known of people by then, so later ones change nothing."""
    people, found = Identities(), {}
    authors: dict[str, dict[int, set[int]]] = {cell.venue: {} for cell in cells}
    history: dict[str, list[bool]] = defaultdict(list)  # whether each year's authors are known
    numbered: dict[int, list[int]] = {}  # each paper's authors, by its row
    rows = range(len(bylines.papers))
    for cell in sorted(cells, key=lambda cell: cell.year):
        if cell.start not in numbered:
            due = [n for each in cells if each.year == cell.year for n in rows[each.rows]]
            added = people.add((bylines.names[n], bylines.ids[n]) for n in due)
            numbered.update(zip(due, added, strict=True))
        teams = [numbered[n] for n in rows[cell.rows]]
        own = {person for team in teams for person in team}
        identified = {
            person
            for team, ids in zip(teams, bylines.ids[cell.rows], strict=True)
            for person, id_ in zip(team, ids, strict=False)
            if id_
        }
        sizes, past, years = [len(t) for t in teams if t], history[cell.venue], authors[cell.venue]
        earlier = [{*map(people.person, each)} for each in years.values()]
        new = own.difference(*earlier) if own and sum(past) >= LEAST_HISTORY else None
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
            stayed=len(own & earlier[-1]) if own and past and past[-1] else None,
            by_newcomers=tuple(
                id_ for id_, team in papers if new and team and new.issuperset(team)
            ),
        )
        past.append(not cell.thin and 2 * len(sizes) > cell.size)
        years[cell.year] = own
    ordered = tuple(found[cell.venue, cell.year] for cell in cells)
    everyone = [[*map(people.person, numbered.get(row, ()))] for row in rows]
    largest = {venue: authors[venue] for venue in largest_venues(cells, MOST_VENUES)}
    shared = tuple(_shared(largest, people))
    return Authors(ordered, shared, len(people), _spellings(bylines, everyone))


def _spellings(bylines: Bylines, teams: Sequence[Sequence[int]]) -> tuple[Spellings, ...]:
    signed = defaultdict(list)
    for paper, names, team in zip(bylines.papers, bylines.names, teams, strict=True):
        for name, person in zip(names, team, strict=False):
            signed[person].append((name, paper))
    varied = (zip(*own, strict=True) for own in signed.values() if len(dict(own)) > 1)
    return tuple(
        Spellings(tuple(name for name, _ in Counter(names).most_common()), papers)
        for names, papers in varied
    )


def _mean(sizes: Sequence[int]) -> tuple[float, float, float]:
    """With Student's 95% interval."""
    mean, n = float(np.mean(sizes)), len(sizes)
    half = float(stdtrit(n - 1, 0.975) * np.std(sizes, ddof=1) / np.sqrt(n)) if n > 1 else 0.0
    return mean, max(1.0, mean - half), mean + half


def _shared(authors: dict[str, dict[int, set[int]]], people: Identities) -> Iterator[SharedAuthors]:
    """Among many venues, only over all years, and only for those that share anyone."""
    few = len(authors) <= FEW_VENUES
    for (venue, ours), (other, theirs) in combinations(authors.items(), 2):
        years = [year for year in ours if ours[year] and theirs.get(year)]
        spans = [(year, [year]) for year in years if few]
        for year, span in (*spans, (None, years)) if years else ():
            a, b = (set().union(*(each[n] for n in span)) for each in (ours, theirs))
            if year is None:
                a, b = ({*map(people.person, each)} for each in (a, b))
            if few or a & b:
                yield SharedAuthors((venue, other), year, (len(a), len(b)), len(a & b))
