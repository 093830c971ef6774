"""The one rule for what may be published, over all that any record says of a paper.

1. A paper that any record refuses is not published.
2. Otherwise, one that any record accepts is.
3. Otherwise, one that any record leaves undecided is not.
4. One of which nothing is said is published, unless it stands in a list of the submissions to a
   proceedings whose acceptances are stated.

A refused row is another submission, and refuses only its own number, if its table also accepts
the same title under another number.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from trackrecord.corpus.cleaning.decisions import REFUSALS, Decision, implied_by_name, strictest
from trackrecord.corpus.cleaning.values import comparable, doi_in
from trackrecord.corpus.entries import PaperEntry, identifier
from trackrecord.corpus.privacy.statements import without_mark
from trackrecord.corpus.venue_choice import may_be_one_venue

_Index = dict[tuple[str, str], dict[Hashable, "Claim"]]
_MOST_SHARING = 200  # a DOI or key on more records than this is their volume's or their file's


@dataclass(frozen=True, slots=True, eq=False)
class Claim:
    """What one record says of its paper, and the proceedings that the record is filed under.

    `named_venues` and `named_year` are those that its file gives. A default is no evidence that
    two records are of different papers.
    """

    entry: PaperEntry
    decision: Decision | None
    venue: str
    year: int | None
    named_venues: tuple[str, ...]
    named_year: int | None


@dataclass(frozen=True, slots=True)
class Fate:
    """`decision` is None for a paper of which nothing is said. `by` is the record that decided."""

    decision: Decision | None
    by: Claim | None = None
    overrules_acceptance: bool = False


def may_be_published(decision: Decision | None) -> bool:
    return decision in (None, "accepted")


def decide(claims: Sequence[Claim], submissions: Sequence[Claim]) -> list[Fate]:
    """The fate of each record's paper. The rows of submissions/ can only hold one back."""
    fates = _among_papers(claims)
    return _held_back_by(submissions, claims, fates) if submissions else fates


def _among_papers(claims: Sequence[Claim]) -> list[Fate]:
    index = _index([each for each in claims if each.decision or _is_filed_as_accepted(each)])
    if not index:
        return [Fate(claim.decision) for claim in claims]
    evidence = [list(_of_the_same_paper(claim, index)) for claim in claims]
    fates = [_fate(claim, others) for claim, others in zip(claims, evidence, strict=True)]
    pools = _lists_of_submissions(claims, evidence, fates)
    return [
        Fate("undecided")
        if _list_of(claim) in pools and not (fate.decision or others or claim.entry.all("doi"))
        else fate
        for claim, others, fate in zip(claims, evidence, fates, strict=True)
    ]


def _held_back_by(rows: Sequence[Claim], claims: Sequence[Claim], fates: list[Fate]) -> list[Fate]:
    renumbered = _numbered_otherwise(rows, claims)
    index = _index([row for row in rows if row.entry.title or _list_of(row) not in renumbered])
    for claim in claims:  # what is refused by its number is refused wherever its title stands
        for row in list(_of_the_same_paper(claim, index)):
            if row.decision in REFUSALS and row.entry.title != claim.entry.title:
                index[_title(claim)][row] = row
    revised = []
    for claim, fate in zip(claims, fates, strict=True):
        new = _fate(replace(claim, decision=fate.decision), list(_of_the_same_paper(claim, index)))
        is_held_back = may_be_published(fate.decision) and not may_be_published(new.decision)
        revised.append(new if is_held_back else fate)
    return revised


def _numbered_otherwise(rows: Sequence[Claim], claims: Sequence[Claim]) -> set[Hashable]:
    """The lists that number submissions in their own way: few accepted numbers are papers'."""
    papers: dict[Hashable, set[str]] = defaultdict(set)
    for claim in claims:
        papers[claim.venue, claim.year].update(_numbers(claim))
    tallies: dict[Hashable, Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for row in rows:
        is_paper = not papers[row.venue, row.year].isdisjoint(_numbers(row))
        tallies[_list_of(row)][row.decision == "accepted", is_paper] += 1
    return {
        key for key, n in tallies.items() if n[True, True] < min(n[True, False], n[False, True])
    }


def _index(claims: Sequence[Claim]) -> _Index:
    """The claims by title, DOI and number. Only the first of several identical ones is kept."""
    places = [(_list_of(claim), claim.entry.record.under, _title(claim)) for claim in claims]
    accepted: dict[Hashable, set[str]] = defaultdict(set)
    for claim, place in zip(claims, places, strict=True):
        if claim.decision == "accepted" and not claim.entry.layout.sheet.is_bibliography:
            accepted[place].update(_numbers(claim))
    index: _Index = defaultdict(dict)
    for claim, place in zip(claims, places, strict=True):
        own, twins = set(_numbers(claim)), accepted.get(place)
        was_sent_again = own and twins and own.isdisjoint(twins)
        gist = claim.decision, claim.entry.title, claim.year, claim.named_year, claim.named_venues
        for key in _keys(claim):
            if key[0] != "title" or not was_sent_again:
                index[key].setdefault(gist, claim)
        if claim.entry.main_title != claim.entry.title and not was_sent_again:
            index["main title", comparable(claim.entry.main_title)].setdefault(gist, claim)
    return index


def _fate(claim: Claim, others: list[Claim]) -> Fate:
    decision = strictest(each.decision for each in (claim, *others)) if others else claim.decision
    if decision == claim.decision:
        return Fate(decision)
    by = next(each for each in others if each.decision == decision)
    return Fate(decision, by, claim.decision == "accepted")


def _is_filed_as_accepted(claim: Claim) -> bool:
    """The name `accepted.csv` accepts no paper, but shows that a longer list is submissions."""
    return implied_by_name(claim.entry.path.name) == "accepted"


def _title(claim: Claim) -> tuple[str, str]:
    title = without_mark(claim.entry.title)
    return "title", comparable(title) or title


def _numbers(claim: Claim) -> Iterable[str]:
    texts = (*claim.entry.all("id"), *claim.entry.all("number"), *claim.entry.all("key"))
    return filter(None, (identifier(text).lstrip("#0") for text in texts))


def _keys(claim: Claim) -> list[tuple[str, str]]:
    keys = [_title(claim)]
    keys += [("doi", doi_in(text)) for text in claim.entry.all("doi")]
    keys += [("number", number) for number in _numbers(claim)]
    return [key for key in keys if key[1]]


def _of_the_same_paper(claim: Claim, index: _Index) -> Iterator[Claim]:
    for kind, key in _keys(claim):
        others = index.get((kind, key), {})
        for other in others.values() if kind == "title" or len(others) <= _MOST_SHARING else ():
            # Numbers start afresh each year, and in each track.
            same_year = not key.isdecimal() or len({claim.year, other.year} - {None}) < 2
            same = kind == "title" or (same_year and _titles_agree(claim, other))
            if same and not _is_resubmission(claim, other):
                yield other
    # One record may leave out the subtitle that the other gives. That is enough for a refusal.
    whole, main = comparable(claim.entry.title), comparable(claim.entry.main_title)
    for shortened in sorted({("main title", whole), ("title", main)} - {("title", whole)}):
        for other in index.get(shortened, {}).values():
            if other.decision in REFUSALS and not _is_resubmission(claim, other):
                yield other


def _is_resubmission(one: Claim, other: Claim) -> bool:
    if one.named_year and other.named_year and one.named_year != other.named_year:
        return True
    pairs = [(a, b) for a in one.named_venues for b in other.named_venues]
    return bool(pairs) and not any(a == b or may_be_one_venue(a, b, apart=True) for a, b in pairs)


def _titles_agree(one: Claim, other: Claim) -> bool:
    """Whether one title may be the other, revised. An acceptance needs more shared words."""
    few, many = sorted(
        (set(re.findall(r"\w+", each.entry.title.casefold())) for each in (one, other)), key=len
    )
    needed = len(few) if other.decision == "accepted" else len(few) / 2
    return not few or len(few & many) >= needed


def _list_of(claim: Claim) -> Hashable:
    """One sheet's records of one proceedings."""
    return claim.entry.layout, claim.venue, claim.year


def _lists_of_submissions(
    claims: Sequence[Claim], evidence: list[list[Claim]], fates: list[Fate]
) -> set[Hashable]:
    """The lists without decisions that cannot be taken for lists of accepted papers."""
    accepting = defaultdict(set)
    for claim, fate in zip(claims, fates, strict=True):
        if fate.decision == "accepted":
            accepting[claim.venue, claim.year].add((fate.by or claim).entry.path)
    pools: set[Hashable] = set()
    for claim, others, fate in zip(claims, evidence, fates, strict=True):
        layout, files = claim.entry.layout, accepting.get((claim.venue, claim.year))
        if claim.decision or layout.source.columns.get("decision") == "":
            continue
        if layout.sheet.is_bibliography:
            suspect = files and not may_be_published(fate.decision)
        elif others:
            suspect = files or any(each.decision is None for each in others)
        else:
            suspect = files and (layout.lists_submissions or layout.source.path in files)
        if suspect:
            pools.add(_list_of(claim))
    return pools
