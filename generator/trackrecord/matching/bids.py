"""Reviewers' bids, as HotCRP, EasyChair, CMT and OpenReview export them, and what they weigh."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from trackrecord.corpus.cleaning.values import is_yes
from trackrecord.corpus.fields import folded
from trackrecord.errors import InputError
from trackrecord.matching import lists
from trackrecord.matching.declared import ConflictRow, Declarations
from trackrecord.matching.lists import PERSON, ListedRow, ListedTable
from trackrecord.matching.records import Bid, Bids, Pairs, Scores
from trackrecord.matching.roster import Roster
from trackrecord.prose import counted, shortened, some

_HEADINGS = PERSON | {
    "submission": ("head", *lists.ANY_PAPER),  # an edge of OpenReview's has its own "id"
    "title": lists.TITLE,
    "profile": ("tail", *PERSON["profile"]),
    "bid": ("bid", "reviewerbid", "bidvalue", "preference", "pref", "bids", "bidding", "label"),
    "conflict": ("conflict", "conflicts", "conflicted", "coi", "hasconflict", "conflicttype"),
    "deleted": ("ddate",),
}
# OpenReview's words have its own matcher's values. To CMT, "in a pinch" is only if it must be.
_WISHES = {
    word: wish
    for wish, words in {
        1.0: ("veryhigh", "eager", "yes", "iwanttoreview"),
        0.5: ("high", "willing", "maybe", "icanreview"),
        0.0: ("neutral", "notentered", "nobid", "none", "noconflict", ""),
        -0.25: ("inapinch", "icanprobablyreviewbutamnotanexpert"),
        -0.5: ("low",),
        -1.0: ("verylow", "notwilling", "unwilling", "no", "icannotreview"),
    }.items()
    for word in words
}
_CONFLICT = re.compile(r"conflict|\bcoi\b", re.I)
_NUMBER = re.compile(r"([+-]?\d{1,9}(?:[.,]\d+)?) ?[XYZxyz]?")  # HotCRP's may end in an expertise
_BARRING = -100  # HotCRP's preference for a conflict
_NEEDS = 'It needs the columns "submission", "reviewer" and "bid", with one bid in each row.'


def read_bids(
    paths: Sequence[Path], roster: Roster, encoding: str
) -> tuple[Bids, Pairs, list[str]]:
    """The bids that are not neutral, the pairs that state a conflict, and warnings."""
    found, warnings = _Bidding(roster), []
    for path in paths:
        tables = lists.read_tables(path, _HEADINGS, _is_header, encoding)
        headed = [each for each in tables if each.columns]
        if headed:
            warnings += [f"Passed over {t.place}. {_NEEDS}" for t in tables if not t.columns]
        fitting = [found.add(row) for table in headed or tables for row in _rows(table)]
        if not fitting:
            warnings.append(f"{path} has no bids.")
        elif not any(fitting):
            fault = f"No bid in {path} names a known submission and reviewer."
            raise InputError("\n".join([fault, *found.warnings()]))
    barred, more, vague = found.stated.settled()
    bids: Bids = {}
    lapsed = 0
    for row, at, bid in found.bids():
        if roster.takes_part(row, at):
            bids.setdefault(row, {})[at] = bid
        else:
            lapsed += 1
    if lapsed:
        warnings.append(f"Left out {counted(lapsed, 'bid')} whose paper or reviewer has gone.")
    bidders = (roster.committee[at] for at in sorted(set().union(*bids.values())))
    if unscored := [each.id for each in bidders if not each.papers]:
        warnings.append(
            f"Could not use the bids of {counted(len(unscored), 'reviewer')} with no papers: "
            f"{some(unscored)}. Give a paper of each in --reviewers."
        )
    return bids, barred, [*warnings, *found.warnings(), *more, *vague]


def _is_header(fields: Collection[str]) -> bool:
    return "bid" in fields and lists.names_a_pair(fields)


def _rows(table: ListedTable) -> Iterator[ListedRow]:
    """Those that hold a bid or a conflict, each with that as its "bid".

    With no header, a row is a submission, a reviewer and a bid, as for OpenReview's matcher.
    """
    for at, row in enumerate(table):
        given, fields = [each for each in row.cells if each], row.fields
        if table.columns:
            table.check_width(row)
        elif len(given) == 3 and (at or _value(given[2]) is not None):
            fields.update(zip(("submission", "reviewer", "bid"), given, strict=True))
        elif given:
            raise InputError(f"{row.place} is neither a known header nor a bid. {_NEEDS}")
        if is_yes(mark := fields.get("conflict", "")) and folded(mark) != "noconflict":
            yield row._replace(fields=fields | {"bid": "conflict"})
        elif "bid" in fields and "deleted" not in fields:
            yield row


@cache
def _value(words: str) -> float | None:
    """A number as it is, a word's wish, or `_BARRING` for a conflict. None if it is unknown."""
    if number := _NUMBER.fullmatch(words):
        return max(float(number[1].replace(",", ".")), _BARRING)
    word = folded(re.sub(r"^\d\W+(?=[^\W\d])", "", words))  # CMT numbers its words: `5 - Eager`
    return _WISHES.get(word, _BARRING if _CONFLICT.search(words) else None)


class _Bidding:
    """The rows so far, and those of them that cannot be used."""

    def __init__(self, roster: Roster) -> None:
        self.stated, self._roster = Declarations(roster), roster
        self._rows, self._who = cache(roster.called), cache(self._find)
        self._given: dict[tuple[int, int], tuple[float, str]] = {}
        self._unused = defaultdict[str, dict[str, list[str]]](dict)  # places, by cause and name

    def add(self, row: ListedRow) -> bool:
        """Whether its submission and reviewer are known."""
        place, fields = row.place, row.fields
        words = fields["bid"].replace("\N{MINUS SIGN}", "-")
        which = fields.get("submission") or fields.get("title")
        contacts = (fields.get(each, "") for each in ("email", "profile", "reviewer"))
        who = tuple(filter(None, (*contacts, lists.written_name(fields))))
        if not (which and who):
            raise row.lacking(_NEEDS)
        if (value := _value(words)) is None:
            raise InputError(
                f'{place}: "{shortened(words, 60)}" is not a bid that is known, and may be a '
                "conflict. Write eager, willing, neutral, low, not willing, conflict, or a number."
            )
        rows, people = self._rows(which), self._who(who)
        if value == _BARRING:
            self.stated.add(ConflictRow(place, [who], [which]))
        elif len(rows) != 1:
            cause = "on titles that several share" if rows else "on unknown submissions"
            self._set_aside(cause, which, place)
        elif len(people) != 1:
            cause = "by names that fit several reviewers" if people else "by unknown reviewers"
            self._set_aside(cause, who[-1], place)
        else:
            pair = min(rows), min(people)
            if (old := self._given.setdefault(pair, (value, words)))[0] != value:
                self._given[pair] = min(old, (value, words))
                self._set_aside("beside a less keen one", f"{who[-1]} on {which}", place)
        return bool(rows and people)

    def _find(self, cells: tuple[str, ...]) -> set[int]:
        """An address is surer than a name, and a name as it was listed than another form of it."""
        index = self._roster.reviewers
        found = index.reached_at(cells) or {at for each in cells for at in index.people(each)}
        return {at for at in found if self._roster.listed[at].label in cells} or found

    def _set_aside(self, cause: str, name: str, place: str) -> None:
        self._unused[cause].setdefault(name, []).append(place)

    def bids(self) -> Iterator[tuple[int, int, Bid]]:
        """Each reviewer has their own scale of numbers, so their furthest from 0 is ±1."""
        furthest = defaultdict[tuple[int, bool], float](float)
        for (_, at), (value, words) in self._given.items():
            if _NUMBER.fullmatch(words):
                furthest[at, value > 0] = max(furthest[at, value > 0], abs(value))
        for (row, at), (value, words) in self._given.items():
            if value:
                scale = furthest[at, value > 0] if _NUMBER.fullmatch(words) else 1
                yield row, at, Bid(value / scale, words)

    def warnings(self) -> Iterator[str]:
        for cause, names in self._unused.items():
            shown = [f"{shortened(name, 60)} ({places[0]})" for name, places in names.items()]
            count = sum(map(len, names.values()))
            yield f"Could not use {counted(count, 'bid')} {cause}: {some(shown, 5)}."
        numbers = {value for value, words in {*self._given.values()} if _NUMBER.fullmatch(words)}
        if len(numbers) > 1 and min(numbers) > 0 and max(numbers) <= 5:
            yield (
                f"Bids from {min(numbers):g} to {max(numbers):g} are all read as wishes to review, "
                "the highest the keenest. If some mean reluctance, write those below 0."
            )


def worth_of_a_bid(scores: Scores, weight: float) -> int:
    """Scores by words are much lower than a model's, so the unit is a usual submission's best."""
    return round(weight * max(float(np.median(scores.max(axis=1))), 1))


def weighed(scores: Scores, bids: Bids, weight: float) -> tuple[NDArray[np.signedinteger], int]:
    """What each pair is worth to the assignment, and what was added to all to keep them from 0 up.

    A bid against also discounts the score, so that a refusal comes last however expert its author.
    """
    if not (bids and weight):
        return scores, 0
    worth = worth_of_a_bid(scores, weight)
    values = scores.astype(np.int32) + worth
    for row, own in bids.items():
        columns, wishes = list(own), np.array([each.wish for each in own.values()])
        shift = wishes * worth + wishes.clip(max=0) * scores[row, columns]
        values[row, columns] += np.rint(shift).astype(np.int32)
    return values, worth
