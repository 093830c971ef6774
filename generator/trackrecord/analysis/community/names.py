"""One name for each institution or country, however its papers spell it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Self

from trackrecord.analysis.community.joining import Joins
from trackrecord.corpus.cleaning.countries import country_named
from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.institutions import ACADEMIC, author_key, spelling, words_in
from trackrecord.corpus.records import Paper
from trackrecord.prose import some

Aliases = Mapping[str, Sequence[str]]
Named = tuple[list[tuple[str, ...]], list[str]]
"""Each paper's names, and warnings."""


@dataclass(frozen=True)
class Affiliations:
    """For each paper, its institutions, and what shows which names are one: authors and ids."""

    names: Sequence[tuple[str, ...]]
    authors: Sequence[tuple[str, ...]] = ()
    ids: Sequence[tuple[tuple[str, str], ...]] = ()

    @classmethod
    def of(cls, papers: Sequence[Paper]) -> Self:
        ids = [paper.institution_ids for paper in papers]
        return cls([p.affiliations for p in papers], [p.authors for p in papers], ids)


@dataclass(frozen=True)
class Institutions:
    named: list[tuple[str, ...]]  # for each paper
    warnings: list[str]
    joined: dict[str, tuple[str, ...]]  # the other names that each is counted under
    doubts: dict[str, tuple[str, ...]]  # the names, counted apart, that may be its own


def join_institutions(given: Affiliations, aliases: Aliases) -> Institutions:
    key = cache(spelling)
    owned = {key(each): key(name) for name, others in aliases.items() for each in (*others, name)}
    apart = _splitter(given.names, owned, key)
    papers = [tuple(part for name in names for part in apart(name)) for names in given.names]
    counts = Counter(name for names in papers for name in names)
    spellings = defaultdict(list)
    for name in sorted(counts, key=lambda name: (counts[name], name), reverse=True):
        spellings[key(name)].append(name)
    keys = [tuple(dict.fromkeys(map(key, names))) for names in papers]
    sizes = Counter(each for own in keys for each in own)
    ranked = {each: spellings[each] for each in sorted(sizes, key=lambda k: (-sizes[k], k))}
    person = cache(author_key)
    teams = zip(keys, given.authors, strict=False)
    authors = [set(map(person, team)) if own else set() for own, team in teams]
    ids = [[(key(part), id_) for name, id_ in own for part in apart(name)] for own in given.ids]
    joins = Joins(keys, ranked, authors, ids, owned)

    members = defaultdict(list)
    for each in ranked:
        members[joins.under[each]].append(each)
    shown = {head: _label([ranked[each][0] for each in own]) for head, own in members.items()}
    shown |= {key(name): name for name in aliases}
    return Institutions(
        [tuple(dict.fromkeys(shown[joins.under[each]] for each in own)) for own in keys],
        list(_unused(aliases, ranked, key, "institution")),
        {
            shown[head]: tuple(ranked[each][0] for each in own if each != key(shown[head]))
            for head, own in members.items()
        },
        {
            shown[head]: tuple(shown[k] for k in sorted(others, key=lambda k: (-sizes[k], k)))
            for head, others in joins.doubts.items()
        },
    )


def _label(names: Sequence[str]) -> str:
    """The commonest, or the name with which it begins: IBM, though more write IBM Research."""
    words = words_in(names[0])
    starts = (name for name in names if words[: len(words_in(name))] == words_in(name))
    return min(starts, key=len) if ACADEMIC.isdisjoint(words) else names[0]


def _splitter(
    papers: Sequence[tuple[str, ...]], whole: Collection[str], key: Callable[[str], str]
) -> Callable[[str], tuple[str, ...]]:
    """`Amazon and Yale University` is two, if both are also given on their own."""
    known = {key(name) for names in papers for name in names} | {*whole}

    @cache
    def apart(name: str) -> tuple[str, ...]:
        for found in () if key(name) in whole else re.finditer(" (?:and|&|\\+) | ?/ ?", name):
            first, rest = name[: found.start()], apart(name[found.end() :])
            if key(first) in known and key(rest[0]) in known:
                return (first, *rest)
        return (name,)

    return apart


def country_names(papers: Sequence[tuple[str, ...]], aliases: Aliases) -> Named:
    if not any(papers):
        return list(papers), []
    key = cache(lambda name: comparable(country_named(name) or name))
    counts = Counter(name for names in papers for name in names)
    shown = {key(name): name for name in sorted(counts, key=lambda name: (counts[name], name))}
    warnings = list(_unused(aliases, shown, key, "country"))
    shown |= {key(each): name for name, others in aliases.items() for each in (name, *others)}
    named = [tuple(dict.fromkeys(shown[key(name)] for name in names)) for names in papers]
    given = {name for names in named for name in names} - aliases.keys()
    if unknown := sorted(name for name in given if not country_named(name)):
        warnings.append(
            f"These are not known as countries, and are counted as written: {some(unknown)}. Put "
            'each under [countries.aliases] in report.toml, as in "Germany" = ["FRG"]. If the '
            'column holds something else, set columns.countries = "".'
        )
    return named, warnings


def _unused(
    aliases: Aliases, given: Collection[str], key: Callable[[str], str], noun: str
) -> Iterator[str]:
    plural = "countries" if noun == "country" else f"{noun}s"
    if lost := [f'"{each}"' for each in chain(*aliases.values()) if key(each) not in given]:
        yield (
            f"report.toml, [{plural}.aliases]: no paper gives the {noun} {some(lost)}. Copy the "
            f"name from data/{plural}.csv, or remove it."
        )
