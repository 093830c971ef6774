"""Who may not review what, or beside whom. Two names that may be one person's count as one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

import numpy as np
from numpy.typing import NDArray

from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.institutions import institutional_domain, keys_of
from trackrecord.corpus.records import Paper
from trackrecord.matching.parties import Aliases, Parties
from trackrecord.matching.records import UNDATED, Conflict, Pairs, Reviewer, Ties
from trackrecord.matching.roster import Roster, authors_ties, own_ties, title_key
from trackrecord.prose import counted, some


def first_recent_year(papers: Iterable[Paper], years: int) -> int:
    """Counted back from the newest papers, and not from today, so that a run can be repeated.

    The very newest, and any far in the future, may be mistyped. Leaving them out only bars more.
    """
    dated = sorted(paper.year for paper in papers if UNDATED < paper.year <= date.today().year + 1)
    return max(dated[: -1 - len(dated) // 100] or dated, default=UNDATED) - years + 1


def find_conflicts(
    roster: Roster, past: Sequence[Paper], declared: Pairs, since: int
) -> NDArray[np.int8]:
    """Submissions × the committee, as `Conflict`. Papers from the year `since` are recent."""
    sent = roster.sent  # who wrote a withdrawn paper together are still co-authors
    found = np.zeros((len(sent), len(roster.committee)), dtype=np.int8)
    authors = Parties(authors_ties(sent, past), roster.aliases)
    committee = Parties([own_ties(each, since) for each in roster.committee], roster.aliases)
    by_title = defaultdict(list)
    for row, each in enumerate(sent):
        by_title[title_key(each.paper)].append(row)

    def bar(rows: Iterable[int], column: int, why: Conflict) -> None:
        places = np.fromiter(rows, dtype=np.intp)
        found[places, column] = np.maximum(found[places, column], why)

    for column, (reviewer, ties) in enumerate(zip(roster.committee, committee.ties, strict=True)):
        for places, why in _close_to(reviewer, ties, since, authors):
            bar(places, column, why)
        own = authors.same_as([ties])
        for signed in (*reviewer.papers, *reviewer.others):
            own.update(by_title.get(title_key(signed.paper), ()))
        bar(own, column, Conflict.AUTHOR)
        bar(authors.same_as(authors.ties[row] for row in own), column, Conflict.COSUBMISSION)
        for statement in ties.collaborators:
            bar(authors.mentioned(statement.text), column, Conflict.COLLABORATOR)
    for row, ties in enumerate(authors.ties):
        columns = [at for each in ties.collaborators for at in committee.mentioned(each.text)]
        found[row, columns] = np.maximum(found[row, columns], Conflict.COLLABORATOR)
    for row, column in declared:
        found[row, column] = max(found[row, column], Conflict.DECLARED)
    return found[: len(roster.submissions)]


def working_together(
    reviewers: Sequence[Reviewer], conflicts: NDArray[np.int8], since: int, aliases: Aliases
) -> NDArray[np.bool_]:
    """Reviewers × reviewers: co-authors of a recent paper or of a submission, and colleagues."""
    committee = Parties([own_ties(each, since) for each in reviewers], aliases)
    together, owners = np.zeros((len(reviewers), len(reviewers)), dtype=bool), defaultdict(list)
    for at, (reviewer, ties) in enumerate(zip(reviewers, committee.ties, strict=True)):
        for places, _ in _close_to(reviewer, ties, since, committee):
            together[at, list(places)] = True
        for entry in (one for each in ties.collaborators for one in committee.entries(each.text)):
            together[at, list(committee.people(entry))] = True
        for each in reviewer.recent(since):  # a file of reviewers' papers need not name authors
            owners[title_key(each.paper), comparable(each.paper.abstract)].append(at)
    submitted = (np.flatnonzero(row == Conflict.AUTHOR).tolist() for row in conflicts)
    for group in (*owners.values(), *submitted):
        if len(group) > 1:
            together[np.ix_(group, group)] = True
    np.fill_diagonal(together, False)
    return np.asarray(together | together.T)


def _close_to(
    reviewer: Reviewer, ties: Ties, since: int, others: Parties
) -> Iterator[tuple[Iterable[int], Conflict]]:
    """Their colleagues and recent co-authors among the others."""
    for contact in ties.contacts:
        yield others.in_domain(contact), Conflict.DOMAIN
    for place in ties.affiliations:
        yield others.at(place), Conflict.INSTITUTION
    bylines = (Ties(s.paper.authors, s.paper.author_ids) for s in reviewer.recent(since))
    yield others.same_as(bylines), Conflict.COAUTHOR


def unchecked(roster: Roster, since: int) -> Iterator[str]:
    """A sentence for each kind of conflict that the files leave open for some."""
    ids = (each.paper.id for each in roster.submissions)
    papers = dict(zip(ids, authors_ties(roster.submissions), strict=True))
    reviewers = [each for each in roster.committee if each.papers]
    members = {each.id: own_ties(each, since) for each in reviewers}

    def gap(what: str, why: str, sent: Sequence[str], people: Sequence[str]) -> Iterator[str]:
        both = _part(sent, len(papers), "submission"), _part(people, len(members), "reviewer")
        if any(both):
            yield f"{what} for {' and '.join(filter(None, both))}: {why}."

    def without_institution(side: dict[str, Ties]) -> list[str]:
        return [id_ for id_, ties in side.items() if not any(map(keys_of, ties.affiliations))]

    def without_domain(side: dict[str, Ties]) -> list[str]:
        return [n for n, ties in side.items() if not any(map(institutional_domain, ties.contacts))]

    unsigned = [id_ for id_, ties in papers.items() if not ties.names]
    nameless = [each.id for each in reviewers if not each.name]
    alone = [each.id for each in reviewers if not any(s.paper.authors for s in each.recent(since))]
    yield from gap(
        "Own papers and co-authors were not checked by name", "no authors are given", unsigned, []
    )
    yield from gap(
        "Own papers were not checked by name", "only an id or an address is given", [], nameless
    )
    yield from gap(
        "Recent co-authors were not checked", "no recent paper with authors is known", [], alone
    )
    sides = map(without_institution, (papers, members))
    yield from gap("Institutions were not checked", "no affiliation is known", *sides)
    sides = map(without_domain, (papers, members))
    yield from gap("E-mail domains were not checked", "no institution's address is given", *sides)


def _part(ids: Sequence[str], among: int, noun: str) -> str:
    if len(ids) == among:
        return f"all {counted(among, noun)}" if among > 1 else f"the one {noun}"
    return f"{len(ids):,} of {counted(among, noun)} ({some(ids, 5)})" if ids else ""
