"""From the conflicts that files state to the pairs that they bar.

One that fits nobody stops the command, unless it is plainly about someone who is no reviewer.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from trackrecord.corpus.institutions import KINDS, words_in
from trackrecord.errors import InputError
from trackrecord.matching.near_names import NearNames, SlippedNames
from trackrecord.matching.records import Pairs
from trackrecord.matching.roster import Roster
from trackrecord.matching.tie_columns import EMAIL, MARK, domain_in, name_in
from trackrecord.prose import counted, shortened, some

_SHOWN = 20  # conflicts in an error
_DENIAL = re.compile(
    r"\b(?:no|none|not|nothing|nil|never|keine?|aucun|ningun[oa]?)\b|^n\W?a\W*$", re.I
)


class ConflictRow(NamedTuple):
    """A row of a table of conflicts. Each of `people` is the cells that describe one reviewer."""

    place: str
    people: Sequence[Sequence[str]]
    submissions: Sequence[str]  # ids, numbers or titles
    title: str = ""
    authors: Sequence[str] = ()  # or their institutions, their domains or their submissions
    others: Sequence[str] = ()  # cells under no known heading, which may be further reviewers


class Declarations:
    """The conflicts so far, and what could not be made of them."""

    def __init__(self, roster: Roster) -> None:
        self._roster, self._reviewers = roster, roster.reviewers
        self._nameless = sum(not each.name for each in roster.committee)
        self._unaddressed = sum(not each.email for each in roster.committee)
        self._has_latin = any(_is_latin(each.name) for each in roster.listed)
        self._pairs = set[tuple[int, int]]()
        self._faults, self._outsiders, self._guesses = (dict[str, str]() for _ in range(3))
        self._vague = dict[str, None]()

    @cached_property
    def _like_reviewers(self) -> NearNames:
        return NearNames(self._reviewers.ties)

    @cached_property
    def _like_authors(self) -> SlippedNames:
        return SlippedNames(self._roster.authors.ties)

    def add_own(self) -> None:
        """Those in the submissions' and the reviewers' own rows."""
        for row, submission in enumerate(self._roster.submissions):
            for text, place in submission.ties.conflicts:
                self._pairs.update((row, at) for at in self._people_in(text, place, free=True))
        for at, reviewer in enumerate(self._roster.committee):
            for text, place in reviewer.ties.conflicts:
                self._pairs.update((row, at) for row in self._papers_or_authors_in(text, place))

    def add(self, row: ConflictRow) -> None:
        members = {at for cells in row.people for at in self._person(cells, row.place)}
        for cell in row.others:
            members.update(*map(self._reviewers.people, self._reviewers.entries(cell)))
        if not members:
            return
        rows = set[int]()
        for cell in row.submissions:
            rows |= self._papers_in(cell, row.place)
        for cell in row.authors:
            rows |= self._papers_or_authors_in(cell, row.place)
        if row.title and not row.submissions:
            rows |= self._papers_in(row.title, row.place)
        elif rows.isdisjoint(titled := self._roster.called(row.title)):
            rows |= titled  # the id may only number the rows
        self._pairs.update(product(rows, members))

    def settled(self) -> tuple[Pairs, list[str], list[str]]:
        """The pairs, warnings, and sentences on what could not be checked."""
        if faults := list(self._faults.values()):
            more = [f"… and {len(faults) - _SHOWN:,} more."] * (len(faults) > _SHOWN)
            raise InputError(
                "\n  ".join(["A stated conflict fits no one:", *faults[:_SHOWN], *more])
                + "\nCorrect it, or give that reviewer this name or address (in a column "
                '"other emails"). If it is about nobody in this match, remove it, or list the '
                "person among the reviewers with a max_load of 0."
            )
        warnings = [
            f"{counted(len(found), 'name')} in conflicts {what}: {some([*found.values()])}."
            for found, what in (
                (self._outsiders, "cannot be a reviewer's, and so will bar nobody"),
                (self._guesses, "can only be matched by the words of an address"),
            )
            if found
        ]
        vague = (
            f"Some of what is stated in {counted(len(self._vague), 'cell')} of conflicts names no "
            f"reviewer, author or submission, and bars nobody: {some([*self._vague], 3)}."
        )
        pairs = [pair for pair in sorted(self._pairs) if self._roster.takes_part(*pair)]
        return pairs, warnings, [vague] * bool(self._vague)

    def _fault(self, entry: str, place: str, why: str) -> None:
        self._faults.setdefault(entry, f'{place}: "{shortened(entry, 60)}" {why}.')

    def _papers_in(self, text: str, place: str, *, or_authors: bool = False) -> set[int]:
        found, called = set[int](), self._roster.called
        for entry in self._pieces(text, (r"[;|\n]", r",| and |/", r"(?<=\d) +(?=#?\d)")):
            rows = called(entry)
            if not rows and (span := re.fullmatch(r"(\d{1,5}) ?[-–] ?(\d{1,5})", entry)):
                rows = rows.union(*(called(str(n)) for n in range(int(span[1]), int(span[2]) + 1)))
            is_id = re.fullmatch(r"(?:[Pp]aper )?[#\w-]*\d[\w-]*", entry)
            if rows:
                found |= rows
            elif not or_authors or (is_id and not self._roster.authors.at(entry)):
                self._fault(entry, place, "is no submission's id, number or title")
            else:  # "wrote 12 with me"
                found.update(*map(called, re.findall(r"\b\d+\b", entry)))
        return found

    def _papers_or_authors_in(self, text: str, place: str) -> set[int]:
        authors = self._roster.authors
        found = authors.mentioned(text) | self._papers_in(text, place, or_authors=True)
        for entry in authors.entries(text):
            if not (authors.fitting(entry) or self._roster.called(entry)):
                found |= (alike := self._like_authors.one_slip_from(entry))
                if not (alike or _DENIAL.search(entry) or (found and _is_prose(entry, text))):
                    self._vague[place] = None
        return found

    def _pieces(self, text: str, marks: Sequence[str]) -> Iterator[str]:
        """Split at each kind of mark in turn, but never within a submission's title or id."""
        if not marks or self._roster.called(text):
            yield text
            return
        for piece in filter(None, map(str.strip, re.split(marks[0], text))):
            yield from self._pieces(piece, marks[1:])

    def _person(self, cells: Sequence[str], place: str) -> set[int]:
        """An id, a name and an address side by side are one person's, and any of them will do."""
        listed = [self._reviewers.entries(cell) for cell in cells] if cells[1:] else []
        if listed and all(len(own) <= 1 for own in listed):
            entries = [entry for own in listed for entry in own]
            exact = self._reviewers.reached_at(entries)
            named = [found for found in map(self._reviewers.people, entries) if not found & exact]
            if found := exact.union(*named):
                return found
            cells = [each for each in entries if " " in each] or entries
        return {at for cell in cells for at in self._people_in(cell, place)}

    def _people_in(self, text: str, place: str, *, free: bool = False) -> set[int]:
        """`free` text is an author's answer on a form: perhaps a sentence, a count or a yes."""
        found = self._reviewers.mentioned(text)
        for entry in self._reviewers.entries(text):
            if self._reviewers.fitting(entry):
                # One name that fits must not hide a mistyped one beside it.
                words = entry.partition("(")[0] if len(entry.split()) > 3 else ""
                for name in re.findall(r"\b(?=([A-Z]\w+ [A-Z]\w+))", words):
                    if not self._reviewers.people(name) and (near := self._near(name) - found):
                        self._fault(name, place, f"may be {self._labels(near)}")
                continue
            shown = f"{shortened(entry, 60)} ({place})"
            if guessed := self._like_reviewers.spelt_by(entry):
                found |= guessed
                self._guesses.setdefault(entry, f"{shown} as {self._labels(guessed)}")
            elif near := self._near(entry):
                self._fault(entry, place, f"may be {self._labels(near)}")
            elif free and (MARK.fullmatch(entry) or entry.isalpha() or _is_prose(entry, text)):
                if not (found or _DENIAL.search(text)):
                    self._vague[place] = None
            elif found and entry.isalpha():  # a town or a degree, after a name
                continue
            elif doubt := self._why_in_doubt(entry):
                self._fault(entry, place, doubt)
            else:
                self._outsiders.setdefault(entry, shown)
        return found

    def _labels(self, places: Iterable[int]) -> str:
        return some([self._roster.listed[at].label for at in sorted(places)], 3)

    def _near(self, entry: str) -> set[int]:
        return set() if _is_body(entry) else self._like_reviewers.near(entry)

    def _why_in_doubt(self, entry: str) -> str:
        """Or "", if it is plainly no reviewer's."""
        if _is_body(entry):
            return ""
        has_name = " " in name_in(entry)
        if has_name and self._has_latin and not _is_latin(entry):
            return "may be a reviewer's name in another script"
        if has_name and not self._nameless:
            return ""
        if EMAIL.search(entry) or has_name:
            lack = ("address", self._unaddressed) if "@" in entry else ("name", self._nameless)
            why = f"may be a reviewer's: no {lack[0]} is given for {counted(lack[1], 'reviewer')}"
            return why if lack[1] else ""
        return "is no reviewer's id, address or full name"


def _is_latin(name: str) -> bool:
    return bool(re.search("[A-Za-z]", name))


def _is_body(entry: str) -> bool:
    name = entry.partition("(")[0].strip()
    return bool(
        domain_in(entry) or name.casefold() == "all" or (KINDS - {"ai"}) & {*words_in(name)}
    )


def _is_prose(entry: str, cell: str) -> bool:
    """Whether it is a count, a denial, or part of a sentence."""
    plain = [word for word in cell.split() if word.isalpha() and word.islower() and len(word) > 3]
    is_address = "@" in entry or entry.startswith("~")
    return not is_address and bool(entry.isdecimal() or plain[1:] or _DENIAL.search(entry))
