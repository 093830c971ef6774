"""The submissions and people of a match, to be found by whatever a file calls them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.entries import identifier
from trackrecord.corpus.institutions import spelling
from trackrecord.corpus.people import name_of
from trackrecord.corpus.records import Paper
from trackrecord.matching.parties import Aliases, Parties
from trackrecord.matching.records import UNDATED, Reviewer, SubmittedPaper, Ties


@dataclass(frozen=True)
class Roster:
    """Places run on past `submissions` and `committee`, into those who take no part.

    So a conflict or a bid of theirs is understood, and bars nothing.
    """

    submissions: Sequence[SubmittedPaper]
    committee: Sequence[Reviewer] = ()  # with those who have no papers, and cannot be scored
    withdrawn: Sequence[SubmittedPaper] = ()  # or deleted, or desk-rejected
    excused: Sequence[Reviewer] = ()
    aliases: Aliases = field(default_factory=dict)  # of institutions

    @cached_property
    def sent(self) -> list[SubmittedPaper]:
        return [*self.submissions, *self.withdrawn]

    @cached_property
    def listed(self) -> list[Reviewer]:
        return [*self.committee, *self.excused]

    def takes_part(self, row: int, member: int) -> bool:
        return row < len(self.submissions) and member < len(self.committee)

    @cached_property
    def authors(self) -> Parties:
        return Parties(authors_ties(self.sent), self.aliases)

    @cached_property
    def reviewers(self) -> Parties:
        ties = [own_ties(each, UNDATED) | Ties(contacts=(each.id,)) for each in self.listed]
        return Parties(ties, self.aliases)

    def called(self, text: str) -> set[int]:
        """The submissions with this id, or else with this number or title."""
        bare = re.sub(r"(?i)^(?:paper|submission|no\.?) *(?=#?\d)", "", text)
        keys = _id_key(text), comparable(text), _id_key(bare)
        return next(filter(None, map(self._rows.get, keys)), set())

    @cached_property
    def _rows(self) -> dict[str, set[int]]:
        by_id, by_other = defaultdict(set), defaultdict(set)
        for row, each in enumerate(self.sent):
            by_id[_id_key(each.paper.id)].add(row)
            for key in filter(None, (_id_key(each.number), title_key(each.paper))):
                by_other[key].add(row)
        return by_other | by_id


def authors_ties(submissions: Sequence[SubmittedPaper], past: Sequence[Paper] = ()) -> list[Ties]:
    """One with a past paper's title gains that paper's authors."""
    earlier = defaultdict(list)
    for paper in past:
        earlier[title_key(paper)].append(paper)
    return [
        each.ties
        | Ties(
            tuple(name for paper in papers for name in paper.authors),
            tuple(id_ for paper in papers for id_ in paper.author_ids if id_),
            each.paper.affiliations,
        )
        for each in submissions
        for papers in [(each.paper, *earlier.get(title_key(each.paper), ()))]
    ]


def own_ties(reviewer: Reviewer, since: int) -> Ties:
    """With every name that they have signed, and the institutions of their recent papers."""
    signed = (*reviewer.papers, *reviewer.others)
    names = {reviewer.label, *(s.paper.authors[s.place] for s in signed if s.place is not None)}
    # A reviewer with a full name is not every namesake of the initials that they once used.
    if not name_of(reviewer.label).is_abbreviated:
        names = {name for name in names if not name_of(name).is_abbreviated}
    contacts = filter(None, (reviewer.author_id, reviewer.email, reviewer.profile))
    own = Ties(tuple(sorted(names)), tuple(contacts), institutions_of(reviewer, since))
    return reviewer.ties | own


def institutions_of(reviewer: Reviewer, since: int) -> tuple[str, ...]:
    """As given, or else guessed from recent papers, whose affiliations are not tied to authors."""
    if reviewer.institutions:
        return reviewer.institutions
    given = [each for each in reviewer.recent(since) if each.paper.affiliations]
    own = []
    for each in given:
        names = each.paper.affiliations
        if len(names) == 1:
            own.append(names[0])
        elif each.place == 0 or (each.place and len(names) == len(each.paper.authors)):
            own.append(names[each.place or 0])
    if len(given) > 1:
        shared = set.intersection(*({*map(spelling, each.paper.affiliations)} for each in given))
        own += [name for name in given[0].paper.affiliations if spelling(name) in shared]
    return tuple(dict.fromkeys(own))


def title_key(paper: Paper) -> str:
    return comparable(paper.title) or paper.title


def _id_key(text: str) -> str:
    """As a spreadsheet or HotCRP may have rewritten it."""
    text = identifier(text).removeprefix("#")
    return text.lstrip("0") or "0" if text.isdecimal() else text
