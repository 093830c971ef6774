"""Finding submissions, or reviewers, by a name, an address or an institution."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from trackrecord.corpus.cleaning.affiliations import clean_affiliations, countries_of
from trackrecord.corpus.institutions import (
    ACADEMIC,
    institutional_domain,
    keys_of,
    may_be_same,
    spelling,
    words_in,
)
from trackrecord.corpus.people import Directory, name_of
from trackrecord.matching.records import Ties
from trackrecord.matching.tie_columns import EMAIL, addresses_in, domain_in, entries_in, name_in

Aliases = Mapping[str, Sequence[str]]

_EVERYONE = re.compile(r"(?:all|everyone|anyone|everybody)\b(?: *\((.+)\)| (?:at|from) (.+))", re.I)
_NAME_WORDS = 4  # the most in a name that is looked for within a sentence


class Parties:
    """An index of the ties of one side. Every search gives places in `ties`."""

    def __init__(self, ties: Sequence[Ties], aliases: Aliases) -> None:
        self.ties = ties
        self._by_name, self._by_contact, self._by_domain, self._by_place = (
            defaultdict[str, set[int]](set) for _ in range(4)
        )
        for at, each in enumerate(ties):
            for name in each.names:
                self._by_name[name].add(at)
            for contact in each.contacts:
                self._by_contact[_mailbox(contact)].add(at)
                self._by_domain[institutional_domain(contact)].add(at)
            for place in each.affiliations:
                self._by_place[place].add(at)
        self._by_domain.pop("", None)
        self._names, self._aliases = Directory(self._by_name), aliases
        self._by_key = defaultdict[str, set[tuple[str, str, bool]]](set)
        for place in self._by_place:
            for name, is_sure in self._institutions(place):
                for key in keys_of(name):
                    self._by_key[key].add((place, name, is_sure))
        self.named, self.at = cache(self._named), cache(self._at)
        self.fitting, self.people = cache(self._fitting), cache(self._people)

    def _named(self, name: str) -> frozenset[int]:
        return frozenset(at for each in self._names.any_way(name) for at in self._by_name[each])

    def reached_at(self, contacts: Iterable[str]) -> set[int]:
        """By an address, a profile or an id."""
        return {at for each in contacts for at in self._by_contact.get(_mailbox(each), ())}

    def same_as(self, people: Iterable[Ties]) -> set[int]:
        """By any of their names and addresses. A whole domain is nobody's address."""
        found = set[int]()
        for ties in people:
            addresses = (each for each in ties.contacts if each and each[0] != "@")
            found.update(self.reached_at(addresses), *map(self.named, ties.names))
        return found

    def in_domain(self, contact: str) -> set[int]:
        return self._by_domain.get(institutional_domain(contact), set())

    def _at(self, affiliation: str) -> frozenset[int]:
        places = {
            place
            for name, is_sure in self._institutions(affiliation)
            for place, other, is_too in {n for k in keys_of(name) for n in self._by_key.get(k, ())}
            if (is_sure or is_too) and may_be_same(name, other)
            # "Oslo" after a comma may be a town, and so is not the University of Oslo.
            if (is_sure and is_too) or ACADEMIC.isdisjoint(words_in(name if is_sure else other))
        }
        return frozenset(at for place in places for at in self._by_place[place])

    def _institutions(self, affiliation: str) -> Iterator[tuple[str, bool]]:
        """With whether each is surely one. In `Yale University, Google`, the last may be a town."""
        names = clean_affiliations(affiliation)
        yield from ((name, True) for name in names)
        spellings = {*map(spelling, (affiliation, *names))}
        for name, others in self._aliases.items():
            if not spellings.isdisjoint(map(spelling, (name, *others))):
                yield from ((each, True) for each in (name, *others))
        parts = affiliation.split(",")
        if len(parts) > 1 and not (countries_of(affiliation) or re.search(r"\d{3}", affiliation)):
            for name in (own for part in parts for own in clean_affiliations(part)):
                if not any(name in whole for whole in names):
                    yield name, bool(ACADEMIC.intersection(words_in(name)))

    def entries(self, text: str) -> list[str]:
        return list(entries_in(text, self.people))

    def mentioned(self, text: str) -> set[int]:
        """All whom a cell names. A line may also be one institution, with commas of its own."""
        found = {at for entry in self.entries(text) for at in self.fitting(entry)}
        lines = (line for line in re.split(r"[\n;]", text) if "," in line or " and " in line)
        return found.union(*(self.at(line) for line in lines if "(" not in line))

    def _fitting(self, entry: str) -> frozenset[int]:
        """For one person, `All (ETH Zurich)`, an institution, a domain or a sentence."""
        if everyone := _EVERYONE.fullmatch(entry):
            return self.at(body := everyone[1] or everyone[2]) | self.in_domain(f"@{body}")
        if found := self.people(entry) | self._within(entry):
            return frozenset(found)
        if domain := domain_in(entry):
            return frozenset(self.in_domain(f"@{domain}"))
        bodies = re.findall(r"[A-Z][\w.-]*(?: (?:of |for |de )?[A-Z][\w.-]*)*", entry)
        if len(entry.split()) <= _NAME_WORDS + 1:  # not a sentence
            bodies = [entry.partition("(")[0]]
        return frozenset().union(*map(self.at, bodies))

    def _people(self, entry: str) -> set[int]:
        found = self.reached_at([entry, *addresses_in(entry)])
        return found | self.named(name) if (name := name_in(entry)) else found

    def _within(self, entry: str) -> set[int]:
        """The names in `advised by Ana Diaz until 2020`."""
        words = re.findall(r"[^\W\d_][\w'’.-]*", re.sub(r"['’]s\b", "", EMAIL.sub("", entry)))
        runs = (
            " ".join(words[start : start + size])
            for size in range(2, min(_NAME_WORDS + 1, len(words)))
            for start in range(len(words) - size + 1)
        )
        return {
            at
            for run in runs
            for each in self._names.same(name_of(run))
            for at in self._by_name[each]
        }


def _mailbox(contact: str) -> str:
    """`Ana+pc@example.org` reaches `ana@example.org`."""
    return re.sub(r"\+[^@]*(?=@)", "", contact.casefold())
