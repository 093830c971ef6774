"""Whom a name or an address that fits nobody may have been meant for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache

from trackrecord.corpus.people import in_order, name_of
from trackrecord.matching.records import Ties
from trackrecord.matching.tie_columns import EMAIL, name_in

_ALIKE = 0.8  # the share of two names' letters that agree after a slip or two of the keyboard
_RARE = 2  # of a surname that no more reviewers bear, another given name may be a nickname


class NearNames:
    """An index of people by their names, misspelt or shortened. Searches give their places."""

    def __init__(self, people: Sequence[Ties]) -> None:
        self._spellings = [
            [*map(_words, (*ties.names, *filter(EMAIL.fullmatch, ties.contacts)))]
            for ties in people
        ]
        self._by_key = defaultdict[str, set[int]](set)
        for at, own in enumerate(self._spellings):
            for key in (key for words in own for key in _keys(words)):
                self._by_key[key].add(at)
        self.near = cache(self._near)

    def spelt_by(self, entry: str) -> set[int]:
        """`ana.diaz@` at any domain is Ana Diaz, and Ana Diaz is a reviewer known only by that."""
        letters = "".join(_words(entry))
        return {
            at
            for at in self._by_key.get(letters, ())
            if len(letters) > 5
            if any(len(words) > 1 and letters in _orders(words) for words in self._spellings[at])
        }

    def _near(self, entry: str) -> set[int]:
        """Those whose name or address it may be, mistyped or shortened."""
        words, near = _words(entry), set()
        letters = "".join(words)
        keys = {letters, *(key for word in words for key in _slips(word))}
        for at in {at for key in keys for at in self._by_key.get(key, ())}:
            for own in self._spellings[at]:
                is_rare = len(self._by_key[own[-1]]) <= _RARE
                if (
                    (len(words) == 1 and letters in {*own, *_handles(own)})
                    or (is_rare and len(own) > 1 and own[-1] in words and _is_named(own[-1], entry))
                    or any(_are_alike(letters, each) for each in _orders(own))
                ):
                    near.add(at)
        return near


class SlippedNames:
    """A stricter index, for authors: they are many, and a near name bars without being asked."""

    def __init__(self, teams: Sequence[Ties]) -> None:
        self._by_key = defaultdict[str, list[int]](list)
        for at, ties in enumerate(teams):
            for key in (key for name in ties.names for key in _slips(name_of(name).letters[0])):
                self._by_key[key].append(at)

    def one_slip_from(self, entry: str) -> set[int]:
        return {at for key in _slips("".join(_words(entry))) for at in self._by_key.get(key, ())}


@lru_cache(maxsize=2**16)
def _words(entry: str) -> tuple[str, ...]:
    """Those of a name, or of an address before its @."""
    name = name_in(entry) if " " in entry else ""
    if not name and "@" in entry:
        name = " ".join(re.findall(r"[^\W\d_]+", entry.partition("@")[0]))
    return name_of(name or in_order(entry[:200]) or entry[:200]).readings[0]


def _orders(words: Sequence[str]) -> set[str]:
    return {"".join(words), "".join((words[-1], *words[:-1])), words[0] + words[-1]}


def _handles(words: Sequence[str]) -> set[str]:
    """What an address makes of a name: adiaz, anad, diaza, ad."""
    first, last = words[0], words[-1]
    initials = "".join(word[0] for word in words)
    return {first[0] + last, first + last[0], last + first[0], initials} if words[1:] else set()


def _slips(word: str) -> set[str]:
    """Two words that differ by one slip share one of these."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)) if 3 < len(word) < 40)}


def _keys(words: Sequence[str]) -> Iterator[str]:
    yield from _handles(words)
    yield from (key for word in (*words, *_orders(words)) for key in _slips(word))


def _are_alike(one: str, other: str) -> bool:
    match = SequenceMatcher(None, one, other)
    return match.quick_ratio() >= _ALIKE and match.ratio() >= _ALIKE


def _is_named(surname: str, entry: str) -> bool:
    """In a sentence, "long" and "young" are surnames only with a capital."""
    return len(entry.split()) < 4 or surname not in re.findall(r"\w+", entry)
