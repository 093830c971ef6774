"""Which of a corpus's authors are one person, by their ids and co-authors.

Names that differ in more than accents and punctuation are never joined only for being alike.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product, zip_longest

from trackrecord.corpus.people import Directory, People, name_of

Byline = tuple[tuple[str, ...], tuple[str, ...]]  # a paper's authors: their names, and any ids

_COMMON_SURNAME = 10  # given names seen with it, from which one shared co-author may be chance
_SYLLABLE = 4  # letters, up to which a word may be half of a given name, as in "Xiao Ming"
_LARGEST_TEAM = 30  # beyond this, authors of one paper need not know each other


@dataclass(frozen=True)
class Spellings:
    """An author whose papers give their name in several ways, the commonest first."""

    names: tuple[str, ...]
    papers: tuple[str, ...]


@dataclass
class _Person:
    names: set[str] = field(default_factory=set)
    numbers: set[int] = field(default_factory=set)  # those that they had before any join
    papers: set[int] = field(default_factory=set)


class Identities:
    """Takes papers a year at a time, so that a count made of one year needs no later one."""

    def __init__(self) -> None:
        self._numbers = People(spelt_out=False)
        self._joined: dict[int, int] = {}
        self._people: dict[int, _Person] = defaultdict(_Person)
        self._bearers: dict[str, set[int]] = defaultdict(set)
        self._given_names: dict[str, set[str]] = defaultdict(set)  # by surname
        self._names = Directory(())
        self._teams: list[list[int]] = []

    def __len__(self) -> int:
        return len(self._people)

    def person(self, number: int) -> int:
        """The number that someone has after all the joins so far."""
        while number in self._joined:
            number = self._joined[number]
        return number

    def add(self, bylines: Iterable[Byline]) -> list[list[int]]:
        """Each paper's authors, by numbers that `person` keeps up to date."""
        first = len(self._teams)
        written: dict[str, None] = {}
        for names, ids in bylines:
            team = []
            for name, id_ in zip_longest(names, ids, fillvalue=""):
                team.append(number := self.person(self._numbers.number(name, id_)))
                person = self._people[number]
                person.names.add(name)
                person.papers.add(len(self._teams))
                person.numbers.add(number)
                self._bearers[name].add(number)
                written[name] = None
            self._teams.append(team)
        self._names.add(written)
        for name in written:
            words = name_of(name).readings[0]
            self._given_names[words[-1]].add(words[0])
        pairs = {
            (min(name, other), max(name, other))
            for name in written
            for other in self._names.possible(name_of(name))
            if other != name
        }
        for one, other in sorted(pairs):
            self._join(*sorted((one, other), key=_fullness))
        return [[*map(self.person, team)] for team in self._teams[first:]]

    def _join(self, short: str, full: str) -> None:
        for a, b in product(sorted(self._bearing(short)), sorted(self._bearing(full))):
            a, b = self.person(a), self.person(b)
            if self._may_be_one(a, b) and self._is_borne_out(short, full, a, b):
                kept, gone = self._people[min(a, b)], self._people.pop(max(a, b))
                kept.names |= gone.names
                kept.numbers |= gone.numbers
                self._numbers.pool_ids(kept.numbers)
                kept.papers |= gone.papers
                self._joined[max(a, b)] = min(a, b)

    def _bearing(self, name: str) -> set[int]:
        return {*map(self.person, self._bearers[name])}

    def _may_be_one(self, a: int, b: int) -> bool:
        """Not if they wrote a paper together, have different ids, or are John and Jane."""
        one, other = self._people[a], self._people[b]
        return (
            one.papers.isdisjoint(other.papers)
            and not self._numbers.differ_in_ids(a, b)
            and all(name_of(x).may_be(name_of(y)) for x, y in product(one.names, other.names))
        )

    def _is_borne_out(self, short: str, full: str, a: int, b: int) -> bool:
        """One co-author is enough, unless the shorter name could well be someone else's. Then it
        takes two, on over half of that name's papers, and none shared with a rival."""
        ours = self._coauthors(a)
        if not (shared := ours & self._coauthors(b)):
            return False
        name, fuller = name_of(short), name_of(full)
        rivals = [each for each in self._names.possible(name) if not fuller.may_be(name_of(each))]
        words, more = name.readings[0], fuller.readings[0]
        left_out = [word for word in more[1:-1] if word not in words and len(word) > 1]
        if left_out and max(map(len, (more[0], *left_out))) <= _SYLLABLE:
            return False
        is_common = len(self._given_names[words[-1]]) >= _COMMON_SURNAME
        if not (rivals or is_common or (left_out and "-" in full.split()[0])):
            return True
        papers = self._people[a].papers
        explained = sum(not shared.isdisjoint(map(self.person, self._teams[n])) for n in papers)
        others = {number for each in rivals for number in self._bearing(each)} - {a, b}
        return (
            len(shared) > 1
            and 2 * explained > len(papers)
            and all(ours.isdisjoint({n} | self._coauthors(n)) for n in others)
        )

    def _coauthors(self, number: int) -> set[int]:
        teams = (self._teams[paper] for paper in self._people[number].papers)
        met = {each for team in teams if len(team) <= _LARGEST_TEAM for each in team}
        return {*map(self.person, met)} - {number}


def identify(bylines: Sequence[Byline], years: Sequence[int]) -> list[list[int]]:
    """A number for each author of each paper, as known once all the years are in."""
    identities = Identities()
    teams: dict[int, list[int]] = {}
    for year in sorted(set(years)):
        rows = [row for row, each in enumerate(years) if each == year]
        teams.update(zip(rows, identities.add(bylines[row] for row in rows), strict=True))
    return [[*map(identities.person, teams[row])] for row in range(len(bylines))]


def _fullness(name: str) -> tuple[int, str]:
    return len(name_of(name).letters[0]), name
