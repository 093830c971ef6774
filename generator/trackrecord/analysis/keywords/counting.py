"""The shares of keywords, and their shapes across the years that collected them alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection as Names
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

import numpy as np

from trackrecord.analysis.keywords.collection import Collection, standings
from trackrecord.analysis.keywords.records import Keyword, Keywords, KeywordYear
from trackrecord.corpus.records import Paper
from trackrecord.statistics.comparability import TITLE, VenueYear, whole_years
from trackrecord.statistics.corroboration import is_borne_out
from trackrecord.statistics.shapes import UNTESTED
from trackrecord.statistics.shares import Share, counted_share
from trackrecord.statistics.table import PaperTable
from trackrecord.text.tokens import spelling, words_of

MOST_LEADING = 50
LEAST_TESTED = 10  # papers: fewer can show no shape, and would only weaken the tests of the rest

Given = Sequence[tuple[str, ...]]
"""For each paper, its keywords."""


@dataclass(frozen=True)
class KeywordedPapers:
    """What is needed of every paper. One without keywords needs no text."""

    ids: Sequence[str]
    keywords: Given
    texts: Sequence[tuple[str, str]]  # the title and the abstract

    @classmethod
    def of(cls, papers: Sequence[Paper]) -> Self:
        texts = [(p.title, p.abstract) if p.keywords else ("", "") for p in papers]
        return cls([p.id for p in papers], [p.keywords for p in papers], texts)


def count_keywords(
    papers: KeywordedPapers, cells: Sequence[VenueYear], hidden: Names[str], rate: float
) -> Keywords | None:
    """`hidden` are the spellings of the concepts that the owner hid, which are left out too."""
    named = _one_name_each(papers.keywords, cells)
    every = {name for names in named for name in names}
    shown = {name for name in every if _shared_spelling(name) not in hidden}
    if not shown:
        return None
    years = _years(named, cells, shown)
    giving = [cell for cell, each in zip(cells, years, strict=True) if each.giving]
    latest = {
        each.venue: each
        for each in years
        if each.year in whole_years([cell for cell in giving if cell.venue == each.venue])
    }
    pooled = [each for each in years if each.standing == "compared"] or list(latest.values())
    own = [cell for cell, each in zip(cells, years, strict=True) if each in pooled]

    sizes = Counter(name for cell in own for names in named[cell.rows] for name in names)
    ranked = [name for name in _ranked(sizes) if name in shown]
    testable = sum(sizes[name] >= LEAST_TESTED for name in ranked)
    names = ranked[: max(testable, MOST_LEADING)]
    table = _table(named, names, own, named)
    shapes = table.of_items(np.arange(testable)).shapes(rate) if testable else []
    shapes += [UNTESTED] * (len(names) - testable)

    moved = [name for name, shape in zip(names, shapes, strict=True) if shape.kind != "steady"]
    in_text = _shares_in_text(moved, papers, own) if moved else {}
    leading = []
    rows = zip(names, table.papers(papers.ids), table.yearly_shares(), shapes, strict=True)
    for rank, (name, ids, shares, shape) in enumerate(rows):
        if rank < MOST_LEADING or name in moved:
            borne_out = name in moved and is_borne_out(shape.quoted(shares), in_text[name])
            leading.append(Keyword(name, ids, shares, shape, borne_out))
    tested = sum(bool(shape.years) for shape in shapes)
    return Keywords(tuple(years), tuple(pooled), len(shown), tested, tuple(leading))


def _shared_spelling(keyword: str) -> str:
    """What its spellings share. A closing full stop, or its initials in brackets, add nothing."""
    words = keyword.rstrip(".")
    if found := re.fullmatch(r"(.+)\((\w+?)s?\)", words):
        initials = "".join(word[0] for word in words_of(found[1]))
        words = found[1] if initials.lower() == found[2].lower() else words
    return spelling(words) or keyword


def _one_name_each(given: Given, cells: Sequence[VenueYear]) -> Given:
    """A keyword is named as most often in its first year, so that no later year renames it."""
    by_year: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for cell in cells:
        by_year[cell.year].update(each for keywords in given[cell.rows] for each in keywords)
    first: dict[str, str] = {}
    name_of = {
        written: first.setdefault(_shared_spelling(written), written)
        for year in sorted(by_year)
        for written in _ranked(by_year[year])
    }
    return [tuple(dict.fromkeys(name_of[each] for each in keywords)) for keywords in given]


def _ranked(counts: Counter[str]) -> list[str]:
    """The commonest first. Of equals, lower case comes before capitals."""
    return sorted(counts, key=lambda name: (-counts[name], name.lower(), name.swapcase()))


def _years(named: Given, cells: Sequence[VenueYear], shown: Names[str]) -> list[KeywordYear]:
    def collection(cell: VenueYear) -> Collection:
        counts = Counter(name for names in named[cell.rows] for name in names)
        return Collection(cell.size, sum(map(bool, named[cell.rows])), cell.thin, counts)

    years = []
    for venue, same_venue in groupby(cells, lambda cell: cell.venue):
        by_year = {cell.year: collection(cell) for cell in same_venue}
        judged = standings(list(by_year.values()))
        for (year, each), standing in zip(by_year.items(), judged, strict=True):
            shares = tuple(
                (name, counted_share(venue, year, each.counts[name], each.giving))
                for name in _ranked(each.counts)
                if name in shown
            )
            counts = each.papers, each.giving, each.uses
            years.append(KeywordYear(venue, year, *counts, standing, shares))
    return years


def _table(
    holding: Given, names: Sequence[str], cells: Sequence[VenueYear], keywords: Given
) -> PaperTable:
    """Among the papers that have `keywords`, whatever kind of text they have."""
    table = PaperTable.of_names(holding, names, [cell.whatever_its_text() for cell in cells])
    return table.among(np.array(list(map(bool, keywords))))


def _shares_in_text(
    names: Sequence[str], papers: KeywordedPapers, cells: Sequence[VenueYear]
) -> dict[str, tuple[Share, ...]]:
    """By year, the papers whose text has all of a keyword's words.

    The words may stand in any order, as indexers write "Pain, Postoperative". Abstracts are read
    only if every year has them, since their arrival would bear out any rise.
    """

    def words(text: str) -> set[str]:
        return {spelling(word) for word in set(words_of(text)) if word[0].isalnum()}

    wanted = {name: words(name.partition(" (")[0]) for name in names}
    titles_only = any(cell.basis == TITLE for cell in cells)
    texts = (title if titles_only else f"{title} {abstract}" for title, abstract in papers.texts)
    holding = [tuple(name for name in names if wanted[name] <= own) for own in map(words, texts)]
    table = _table(holding, names, cells, papers.keywords)
    return dict(zip(names, table.yearly_shares(), strict=True))
