"""An earlier assignment, from a match's folder or a system's export, beside today's roster."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from trackrecord.corpus.fields import folded
from trackrecord.corpus.people import Directory, in_order, name_of
from trackrecord.errors import InputError
from trackrecord.matching import lists
from trackrecord.matching.folder import FILES
from trackrecord.matching.lists import PERSON, names_a_pair, person_in, read_tables
from trackrecord.matching.records import Review, Reviewer
from trackrecord.matching.roster import Roster
from trackrecord.prose import some

_HEADINGS = PERSON | {
    "submission": (*lists.SUBMISSION, "forum", "number", "id", "#"),  # an "id" may be a review's
    "email": (*PERSON["email"], "revieweremails"),
    "action": ("action", "assignment", "reviewtype"),
    "other": ("bid", "preference", "conflict", "conflicttype", "reason", "why"),
}
_IDS = {name: (name,) for name in ("submission", "number", "reviewer", "email", "profile")}
_REVIEWS = re.compile(r"(?:primary|secondary|optional|pc|external)?(?:review)?")  # HotCRP's actions
_CHAIRING = ("meta", "metareview")
_NEEDS = (
    "--keep takes an earlier match's folder or its assignment.csv, or a table with the columns "
    '"submission" and "reviewer".'
)


def read_earlier(path: Path, encoding: str) -> list[Review]:
    """A match's assignment.csv brings the area chairs and the ids that lie beside it."""
    if path.is_dir():
        if not (path := path / "assignment.csv").is_file():
            raise InputError(f"{path.parent} has no assignment.csv. {_NEEDS}")
    elif path.name in FILES and "assignment" not in path.name:
        raise InputError(f"{path} is not a match's assignment. {_NEEDS}")
    if not (reviews := list(_reviews(path, encoding))):
        raise InputError(f"{path} assigns no review. {_NEEDS}")
    if path.name != "assignment.csv":
        return reviews
    if (chairs := path.with_name("area-chairs.csv")).is_file():
        reviews += [replace(each, chairing=True) for each in _reviews(chairs, encoding)]
    return _with_ids(reviews, ids) if (ids := path.with_name("ids.csv")).is_file() else reviews


def _with_ids(reviews: list[Review], path: Path) -> list[Review]:
    """The uploads that remove a review need ids that the present files may no longer have."""
    tables = read_tables(path, _IDS, lambda fields: len(fields) == len(_IDS), "")
    rows = [row.fields for table in tables for row in table]
    numbers = {each.get("submission"): each.get("number", "") for each in rows}
    people = {each["reviewer"]: person_in(each) for each in rows if "reviewer" in each}
    return [
        replace(
            each,
            person=people.get(each.person.id, each.person),
            number=numbers.get(each.submission, ""),
        )
        for each in reviews
    ]


def _reviews(path: Path, encoding: str) -> Iterator[Review]:
    """With no header, as in OpenReview's mapping, a row is a submission and its reviewers."""
    visible = [t for t in read_tables(path, _HEADINGS, names_a_pair, encoding) if not t.hidden]
    if (table := max(visible, key=lambda each: len(each.columns), default=None)) is None:
        return
    if "other" in table.columns:
        raise InputError(f"{path} lists bids, conflicts or changes, not an assignment. {_NEEDS}")
    for row in table:
        unheaded = dict(zip(("submission", "reviewer"), filter(None, row.cells), strict=False))
        fields = row.fields if table.columns else unheaded
        action = folded(fields.get("action", ""))
        if not (_REVIEWS.fullmatch(action) or action in _CHAIRING):
            continue  # HotCRP's export begins by clearing all reviews, and may name leads
        if names_a_pair(fields):
            for each in _people(fields):
                yield Review(fields["submission"], each, action in _CHAIRING)
        elif "submission" not in fields or not (table.columns or row.cells[1:] == [""]):
            raise row.lacking(_NEEDS)  # a submission may have an empty panel


def _people(fields: Mapping[str, str]) -> list[Reviewer]:
    """A row may have a whole panel in one cell."""
    for field in ("email", "reviewer"):
        if len(parts := [each.strip() for each in fields.get(field, "").split(";")]) > 1:
            return [person_in({field: each}) for each in parts if each]
    return [person_in(fields)]


def locate(earlier: Sequence[Review], roster: Roster, path: Path, per_paper: int) -> list[Review]:
    """Each once, with its places. A file that fits nothing is an error, since all would change."""
    rows = {id_: _row(id_, roster, path) for id_ in dict.fromkeys(n.submission for n in earlier)}
    members = _members(dict.fromkeys(each.person for each in earlier), roster.committee, path)
    found = {}
    for each in earlier:
        row, member = rows[each.submission], members[each.person]
        pair = each.submission if row is None else row, each.person if member is None else member
        review = replace(each, row=row, member=member)
        if row is not None:
            sent = roster.submissions[row]
            review = replace(review, submission=sent.paper.id, number=sent.number)
        if member is not None:
            review = replace(review, person=roster.committee[member])
        found[pair, each.chairing] = review
    if all(row is None for row in rows.values()):
        raise InputError(
            f"{path} names none of these submissions. It has {some([n[:60] for n in rows], 4)}, "
            f"and they have ids such as {roster.submissions[0].paper.id}. Give --keep an "
            "assignment with the same ids."
        )
    if all(member is None for member in members.values()):
        raise InputError(
            f"{path} names none of these reviewers: it has {some([n.id[:60] for n in members])}. "
            'Give --reviewers the same names, or a column "email" or "openreview" that agrees.'
        )
    if len(members) > per_paper + 1 and len(found) == len(members) * len(roster.submissions):
        raise InputError(
            f"{path} pairs every submission with every reviewer, as scores do. Give --keep an "
            "assignment."
        )
    return list(found.values())


def _row(id_: str, roster: Roster, path: Path) -> int | None:
    rows = sorted(row for row in roster.called(id_) if row < len(roster.submissions))
    return _one(id_, {row: roster.submissions[row].paper.id for row in rows}, path, "its id")


def _members(
    named: Collection[Reviewer], committee: Sequence[Reviewer], path: Path
) -> dict[Reviewer, int | None]:
    """Stricter than for conflicts: a leaver's reviews must not pass to someone of a like name."""
    by_key, by_name = defaultdict(list), defaultdict(list)
    for at, member in enumerate(committee):
        by_name[member.label].append(at)
        for key in {each.casefold() for each in (member.id, member.email, member.profile) if each}:
            by_key[key].append(at)
    names, addresses = Directory(by_name), {each.email.casefold() for each in named if each.email}
    found = {}
    for each in named:
        places = by_key.get(each.email.casefold()) or by_key.get(each.profile.casefold())
        if not places:
            is_name = each.id not in (each.email, each.profile) and in_order(each.id)
            spellings = names.same(name_of(is_name)) if is_name else []
            places = by_key.get(each.id.casefold()) or [at for n in spellings for at in by_name[n]]
            if each.email:  # one who had another address then is someone else
                places = [at for at in places if committee[at].email.casefold() not in addresses]
        ids = {at: committee[at].id for at in places}
        found[each] = _one(each.id, ids, path, "the e-mail address")
    return found


def _one(written: str, ids: Mapping[int, str], path: Path, surer: str) -> int | None:
    """Of the places that may be meant, the only one, or the one with that very id."""
    places = [at for at in ids if ids[at] == written] or list(ids)
    if len(places) > 1:
        raise InputError(
            f'{path}: "{written}" may be {some([ids[at] for at in places])}. '
            f"Write {surer} there instead."
        )
    return places[0] if places else None
