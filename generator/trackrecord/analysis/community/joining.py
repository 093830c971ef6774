"""Which names are one institution's, by their ids, their words and the authors who write them.

A name goes under one other at most, so a doubtful one can never tie two institutions together.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, repeat
from math import fsum
from statistics import fmean

from trackrecord.analysis.community.likeness import Likeness, likenesses

# These were set by reading the joins on ACL, EMNLP and EPSA.
_BACKED = 1 / 3  # of a name's papers have an author who elsewhere writes the name that it is like
_CLEAR_LEAD = 3  # times the papers of the next candidate: NTU may be two universities
_SAME_PEOPLE = 0.75  # of its authors' other papers give one name, however unlike it
_MANY_PEOPLE = 0.4  # and with this much, they may be the same
_LEAST_SHARED = 3  # authors, and papers, for authors alone to join two names
_SHARED_PART = 0.25  # of all the name's authors: a few who left for one employer are no evidence
_LARGEST_TEAM = 30  # a larger one says nothing of who works where

Names = Sequence[Collection[str]]
"""For each paper, its institutions or its authors."""
Team = tuple[Collection[str], Collection[str]]
"""Institutions, and the authors who are at one or another of them."""
Ids = Sequence[Sequence[tuple[str, str]]]
"""For each paper, institutions with an id that is written beside them."""


class _Elsewhere:
    """What a name's authors write on their papers that lack it.

    `teams` are the name's own, and `written` has the names on each author's every paper.
    """

    def __init__(self, name: str, teams: Sequence[Team], written: Mapping[str, Names]) -> None:
        self.teams, self._people = teams, {author for _, team in teams for author in team}
        self._lacking: dict[str, Names] = {}  # those papers, by author
        self.writers = defaultdict[str, set[str]](set)  # the authors who write each name on them
        for author in self._people:
            if own := [names for names in written[author] if name not in names]:
                self._lacking[author] = own
                for other in set().union(*own):
                    self.writers[other].add(author)
        self.papers = self._papers_by(set(self._lacking))  # of the name, with such an author

    def backed(self, other: str) -> int:
        """The name's papers with an author who elsewhere writes the other."""
        return self._papers_by(self.writers.get(other, set()))

    def _papers_by(self, authors: set[str]) -> int:
        return sum(not authors.isdisjoint(team) for _, team in self.teams)

    def lean(self, other: str) -> float:
        """The same as a part, with each paper shared among its authors and their other papers."""
        parts = {a: fmean(other in own for own in self._lacking[a]) for a in self.writers[other]}
        # On a paper that gives both, the other is the co-authors' institution.
        teams = (team for names, team in self.teams if other not in names)
        shares = ([parts.get(a, 0) for a in team if a in self._lacking] for team in teams)
        return fsum(fmean(own) for own in shares if own) / self.papers

    def sharing(self, part: float) -> list[str]:
        """The names that more of them write than a person who moved, or a namesake, explains."""
        least = max(_LEAST_SHARED, part * len(self._people))
        shared = [other for other, authors in self.writers.items() if len(authors) >= least]
        return sorted(shared) if self.papers >= _LEAST_SHARED else []


def _placed(teams: Sequence[Team], ids: Ids) -> Iterator[Team]:
    """Each author alone, on the papers that say who is where."""
    for team, own in zip(teams, chain(ids, repeat(())), strict=False):
        places = defaultdict(list)
        for name, id_ in own:
            if id_.startswith("author:"):
                places[id_].append(name)
        if places:
            yield from ((names, (author,)) for author, names in places.items())
        else:
            yield team


class Joins:
    """`under` has the name that each goes under; `doubts` the others that each may yet be.

    `spellings` has the commonest name first. `fixed` is the owner's part of `under`.
    """

    def __init__(
        self,
        papers: Names,
        spellings: Mapping[str, Sequence[str]],
        authors: Names,
        ids: Ids,
        fixed: Mapping[str, str],
    ) -> None:
        self._papers, self._fixed = papers, fixed
        self._teams: list[Team] = list(zip(papers, authors, strict=False))
        self._placed = list(_placed(self._teams, ids))
        self._likes = likenesses(spellings)
        self.under = {name: name for name in spellings} | dict(fixed)
        self._members = defaultdict(list)
        for name, head in self.under.items():
            self._members[head].append(name)
        self._registered: dict[str, str] = {}
        for name, likes in self._likes.items():
            if plain := [other for other, how in likes.items() if how == Likeness.PLAIN]:
                self._join(name, plain[0])
        self._join_by_ids(ids, list(spellings))
        liked = {name for name, likes in self._likes.items() if likes}
        for _ in range(2):  # a name that was joined lends its authors to the next
            for name, seen in self._elsewhere(self._teams, liked):
                self._join(name, self._by_likeness(name, seen) or name)
        for name, seen in self._elsewhere(self._placed, self.under):
            self._join(name, self._by_authors(name, seen) or name)
        self.doubts = self._doubts()

    def _join(self, name: str, other: str) -> None:
        head = self.under[other]
        if self.under[name] == name != head and name not in self._fixed:
            self._members[head] += (moved := self._members.pop(name))
            self.under |= dict.fromkeys(moved, head)

    def _join_by_ids(self, ids: Ids, ranked: Sequence[str]) -> None:
        """A name's id is the one on most of its papers that have any. A visitor keeps an address
        from home, so a domain needs two papers, or names that are alike.
        """
        counts: defaultdict[str, defaultdict[str, Counter[str]]]
        counts = defaultdict(lambda: defaultdict(Counter))
        for name, id_ in chain.from_iterable(ids):
            if (scheme := id_.partition(":")[0]) != "author":
                counts[name][scheme][id_] += 1
        holders: dict[str, str] = {}
        for name in ranked:
            for scheme, own in counts[name].items():
                ((id_, papers),) = own.most_common(1)
                if 2 * papers <= own.total():
                    continue
                if scheme == "ror":
                    self._registered[name] = id_
                other = holders.get(id_, name)
                alike = other in self._likes[name] or name in self._likes[other]
                if scheme != "mail" or papers > 1 or alike:
                    self._join(name, holders.setdefault(id_, name))
                    self._join(self.under[holders[id_]], name)  # if the name was the owner's

    def _elsewhere(
        self, given: Sequence[Team], wanted: Collection[str]
    ) -> Iterator[tuple[str, _Elsewhere]]:
        """For each wanted name that is now under no other, the smallest first."""
        head, written, teams = self.under.__getitem__, defaultdict(list), defaultdict(list)
        for names, team in given:
            if names and len(team) <= _LARGEST_TEAM:
                heads = set(map(head, names))
                for author in team:
                    written[author].append(heads)
                for name in heads:
                    teams[name].append((heads, team))
        self._sizes = Counter(name for names in self._papers for name in set(map(head, names)))
        for name in sorted(self._sizes.keys() & wanted, key=self._rank):
            yield name, _Elsewhere(name, teams[name], written)

    def _rank(self, name: str) -> tuple[int, str]:
        return self._sizes[name], name

    def _by_likeness(self, name: str, seen: _Elsewhere) -> str:
        backed: Counter[str] = Counter()
        for other, how in self._likes.get(name, {}).items():
            head = self.under[other]
            if how == Likeness.CAMPUS or head == name:
                continue
            if how == Likeness.SPELT_ALIKE:  # one author may have moved from Bern to Berlin
                is_clear = len(seen.writers[head]) > 1 and 2 * seen.backed(head) > seen.papers
                if not is_clear or self._are_registered_apart(name, other):
                    continue
            beside = sum(head in names for names, _ in seen.teams)
            if how == Likeness.NAMESAKE and beside >= _BACKED * self._sizes[name]:
                continue  # those who list both on one paper take them for two
            backed[head] = seen.backed(head)
        (best, most), (_, next_most), *_ = (*backed.most_common(2), ("", 0), ("", 0))
        return best if most and most >= max(_BACKED * seen.papers, _CLEAR_LEAD * next_most) else ""

    def _by_authors(self, name: str, seen: _Elsewhere) -> str:
        """A translation, or an old name. One person's group that moved is neither."""
        likely = [other for other in seen.sharing(_SHARED_PART) if seen.lean(other) >= _SAME_PEOPLE]
        other = max(sorted(seen.writers), key=seen.lean) if likely else ""
        if other not in likely or self._rank(name) > self._rank(other):
            return ""
        if self._are_registered_apart(name, other) or self._are_campuses(name, other):
            return ""
        own = set(self._members[name])
        teams = [set(team) for names, team in self._teams if not own.isdisjoint(names)]
        return other if len(teams) >= _LEAST_SHARED and not set.intersection(*teams) else ""

    def _are_registered_apart(self, name: str, other: str) -> bool:
        return len({self._registered.get(name), self._registered.get(other)} - {None}) > 1

    def _are_campuses(self, name: str, other: str) -> bool:
        pairs = (name, other), (other, name)
        return any(self._likes.get(a, {}).get(b) == Likeness.CAMPUS for a, b in pairs)

    def _doubts(self) -> dict[str, set[str]]:
        doubts, total = defaultdict(set), sum(map(bool, self._papers))
        for name, seen in self._elsewhere(self._placed, self.under):
            alike = {
                self.under[other]
                for other, how in self._likes.get(name, {}).items()
                # Names that are merely spelt alike, and whose authors never meet, are two.
                if how != Likeness.SPELT_ALIKE or seen.backed(self.under[other]) or not seen.papers
            }
            shared = {
                other
                for other in seen.sharing(_SHARED_PART / 2)
                # Twice its share of all papers, which any authors would reach by chance.
                if seen.lean(other) >= max(_MANY_PEOPLE, 2 * self._sizes[other] / total)
            }
            for other in (alike | shared) - {name}:
                is_decided = name in self._fixed and other in self._fixed
                if not (is_decided or self._are_registered_apart(name, other)):
                    doubts[name].add(other)
                    doubts[other].add(name)
        return dict(doubts)
