"""Whether two names can be one person's, as people really write them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import product

from trackrecord.corpus.cleaning.authors import clean_authors
from trackrecord.corpus.cleaning.values import comparable

# Letters that Unicode does not split into a base and an accent, and those also written as two.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_CAPITALS_AT_AN_END = re.compile(r"^[A-Z]{2} | [A-Z]{1,2}$")
_BETWEEN_WORDS = re.compile(r"[\s.,_‐‑–-]+")
_PROFILE = re.compile(r"~(\S+?)\d+")

Words = tuple[str, ...]


@dataclass(frozen=True)
class PersonName:
    """`readings` are its words in lower case, surname last: "Müller" is muller and mueller."""

    readings: tuple[Words, ...]
    plain: int = 1  # how many of them, from the first, only leave accents out

    @property
    def letters(self) -> list[str]:
        """What "Xiao-Ming Li", "Xiaoming Li" and "LI, Xiao Ming" share."""
        return [*map("".join, self.readings)]

    @property
    def is_abbreviated(self) -> bool:
        return len(self.readings[0][0]) == 1

    def reversed(self) -> "PersonName":
        """As if its surname had been written first."""
        return PersonName(tuple((*words[1:], *words[:1]) for words in self.readings), self.plain)

    def may_be(self, other: "PersonName") -> bool:
        """Whether they differ only in initials, middle names, or a second surname."""
        pairs = product(self.readings, other.readings)
        return any("".join(a) == "".join(b) or _agree(a, b) or _agree(b, a) for a, b in pairs)


def in_order(text: str) -> str:
    """ "Diaz, Ana", "Dr. Ana Diaz (MIT)" and "~Ana_Diaz1" are all "Ana Diaz"."""
    if profile := _PROFILE.fullmatch(text):
        return profile[1].replace("_", " ")
    names = clean_authors([text])
    return names[0] if names else ""


@lru_cache(maxsize=2**17)
def name_of(text: str) -> PersonName:
    """`text` has the surname last, as `in_order` gives it."""
    forms = [text]
    # In "Jose LI", the capitals may be initials or the surname.
    if not text.isupper() and _CAPITALS_AT_AN_END.search(text):
        initials_first = re.sub(r"^(\S*[a-z]\S*|.*[a-z](?! I[IV]$)) ([A-Z]{1,2})$", r"\2 \1", text)
        forms.insert(0, re.sub(r"^([A-Z])([A-Z]) ", r"\1 \2 ", initials_first))
    lower = [unicodedata.normalize("NFC", each).casefold() for each in forms]
    plain = dict.fromkeys(map(_words, lower))
    spelt_out = [_words(each.translate(_SPELT_OUT)) for each in lower if not each.isascii()]
    return PersonName(tuple(plain | dict.fromkeys(spelt_out)), len(plain))


def _words(text: str) -> Words:
    parts = _BETWEEN_WORDS.split(text if text.isascii() else text.translate(_PLAIN))
    words = list(filter(None, map(comparable, parts)))
    while len(words) > 2 and words[-1] in _SUFFIXES:
        words.pop()
    return tuple(words) or (text,)


def _agree(short: Words, long: Words) -> bool:
    """Whether `short` is `long` with words left out or cut to initials, but for the surname."""
    if len(short) < 2 or len(long) < len(short) or not _same_word(short[0], long[0]):
        return False
    if short[-1] != long[-1]:
        # "Ana Diaz" for "Ana Diaz Ruiz". Two letters are more often part of a given name.
        return len(short[-1]) > 3 and len(short[0]) > 1 and short == long[:-1]
    rest = iter(long[1:-1])
    return all(any(_same_word(word, other) for other in rest) for word in short[1:-1])


def _same_word(one: str, other: str) -> bool:
    return one == other or (one[0] == other[0] and 1 in (len(one), len(other)))


class Directory:
    """Names, to be found by any way of writing them."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_letters: dict[str, list[str]] = defaultdict(list)
        # By initial and surname, and then by first name.
        self._by_surname: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(dict)
        self._known: set[str] = set()
        self.add(names)

    def add(self, names: Iterable[str]) -> None:
        for text in names:
            if text in self._known:
                continue
            self._known.add(text)
            name = name_of(text)
            for letters in name.letters:
                self._by_letters[letters].append(text)
            for first, surname in _first_and_last(name):
                self._by_surname[first[:1], surname].setdefault(first, []).append(text)

    def same(self, name: PersonName) -> list[str]:
        """Those that are spelt alike."""
        return sorted({text for each in name.letters for text in self._by_letters.get(each, ())})

    def possible(self, name: PersonName) -> list[str]:
        """Those that may be the same person's."""
        found = set(self.same(name))
        for first, surname in _first_and_last(name):
            bearers = self._by_surname.get((first[:1], surname), {})
            for other in bearers if len(first) == 1 else (first, first[:1]):
                near = (text for text in bearers.get(other, ()) if text not in found)
                found.update(text for text in near if name.may_be(name_of(text)))
        return sorted(found)

    def alike(self, name: PersonName) -> list[str]:
        """A few with the same surname and initial, the nearest in spelling first."""
        bearers = (self._by_surname.get((a[:1], b), {}) for a, b in _first_and_last(name))
        near = {text for each in bearers for texts in each.values() for text in texts}
        by_letters = {name_of(text).letters[0]: text for text in sorted(near)}
        return [by_letters[each] for each in get_close_matches(name.letters[0], by_letters)]

    def any_way(self, text: str) -> list[str]:
        """Those that are possible, and those that have the surname at the other end."""
        name = name_of(text)
        return sorted({*self.possible(name), *self.same(name.reversed())})


def _first_and_last(name: PersonName) -> list[tuple[str, str]]:
    """Its first name, with each word that may be its surname."""
    return [(words[0], word) for words in name.readings for word in words[1:][-2:]]


class People:
    """Numbers people as they come, so that a later year never changes an earlier one.

    An id is one person under any name. Names that are spelt alike are one person, unless ids of
    the same scheme tell them apart. A shared name with no id goes to the first who bore it.
    """

    def __init__(self, *, spelt_out: bool = True) -> None:
        self._spelt_out = spelt_out  # whether Müller and Mueller are spelt alike
        self._by_id: dict[str, int] = {}
        self._by_letters: dict[str, list[int]] = defaultdict(list)
        self._schemes: list[set[str]] = []  # for each person, those in which they have an id

    def __len__(self) -> int:
        return len(self._schemes)

    def differ_in_ids(self, one: int, other: int) -> bool:
        return not self._schemes[one].isdisjoint(self._schemes[other])

    def pool_ids(self, numbers: set[int]) -> None:
        """These proved to be one person, so the id of any of them tells all from a namesake."""
        pooled = set().union(*(self._schemes[each] for each in numbers))
        for each in numbers:
            self._schemes[each] = pooled

    def number(self, name: str, id_: str = "") -> int:
        read = name_of(name)
        letters = read.letters if self._spelt_out else read.letters[: read.plain]
        spellings = [self._by_letters[each] for each in letters]
        person = self._by_id.get(id_)
        if person is None:
            scheme = id_.rpartition(":")[0]
            namesakes = (each for bearers in spellings for each in bearers)
            possible = (n for n in namesakes if not id_ or scheme not in self._schemes[n])
            person = next(possible, len(self))
            if person == len(self):
                self._schemes.append(set())
            if id_:
                self._by_id[id_] = person
                self._schemes[person].add(scheme)
        for bearers in spellings:
            if person not in bearers:
                bearers.append(person)
        return person
