"""Finding reviewers among the authors of past papers, and saying where a name leaves doubt."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from trackrecord.corpus.identities import identify
from trackrecord.corpus.people import Directory, People, PersonName, name_of
from trackrecord.corpus.records import Paper
from trackrecord.matching.records import Reviewer, Signed
from trackrecord.prose import counted, some

FEW_PAPERS = 3

# A name may be several people's when its papers fall into this many groups with no co-author in
# common, and no group has half. That is also true of a busy supervisor, so the name must be common.
_CIRCLES = 4
_COMMON = 0.05  # namesakes expected, if the authors' given names and surnames were paired by chance


class PastAuthors:
    """The authors of past papers, each with their papers."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self.by_id: dict[str, list[Signed]] = defaultdict(list)
        self._by_person: dict[int, list[Signed]] = defaultdict(list)
        self._bearers: dict[str, set[int]] = defaultdict(set)
        teams = identify([(p.authors, p.author_ids) for p in papers], [p.year for p in papers])
        for paper, team in zip(papers, teams, strict=True):
            for place, name in enumerate(paper.authors):
                self._by_person[team[place]].append(signed := Signed(paper, place))
                self._bearers[name].add(team[place])
                if id_ := _id(signed):
                    self.by_id[_bare(id_)].append(signed)
        self.names = Directory(self._bearers)
        ends = {_ends(name) for name in self._bearers}
        self._given, self._surnames = (Counter(each[at] for each in ends) for at in (0, 1))

    def papers_of(self, names: Sequence[str]) -> list[Signed]:
        """Those of everyone who has borne these names, under whatever name."""
        people = sorted({person for name in names for person in self._bearers[name]})
        return [signed for person in people for signed in self._by_person[person]]

    def is_common(self, name: str) -> bool:
        given, surname = _ends(name)
        pairs = max(self._given[given] - 1, 0) * max(self._surnames[surname] - 1, 0)
        return pairs >= _COMMON * self._given.total()

    def spellings(self, text: str) -> tuple[list[str], list[str], list[str]]:
        """The spellings that are this person's; those that are only alike, though they fit nobody
        else; and the candidates if the name is ambiguous."""
        name = name_of(text)
        same, possible = self.names.same(name), self.names.possible(name)
        if not possible:
            return self.names.same(name.reversed()), [], []
        rivals = [] if _are_one(possible) or (same and not name.is_abbreviated) else possible
        others = [
            each
            for each in possible
            if each not in same and _are_one([*possible, *self.names.possible(name_of(each))])
        ]
        if same and not name.is_abbreviated:
            # Beside "Xiao Li" himself, "Xiao Ming Li" is someone else.
            return same, [n for n in others if _differ_in_initials(name, name_of(n))], []
        if not (same or others):
            rivals = sorted({n for each in possible for n in self.names.possible(name_of(each))})
        return same + others, [], rivals


def look_up(reviewers: Sequence[Reviewer], past: Sequence[Paper]) -> list[Reviewer]:
    """Those who come with papers are scored on those alone."""
    authors, found = PastAuthors(past), []
    people = People()
    bearers = Counter(people.number(each.name) for each in reviewers if each.name)
    for reviewer in reviewers:
        spellings, unproven, rivals = authors.spellings(reviewer.label)
        papers, doubt = _papers_of(reviewer, authors, spellings, rivals)
        # What may be theirs is not scored, but it does bar them.
        scored = {each.paper.id for each in papers}
        perhaps = tuple(each for each in authors.papers_of(unproven) if each.paper.id not in scored)
        if reviewer.papers:
            own = tuple(_placed(each, reviewer) for each in reviewer.papers)
            found.append(replace(reviewer, papers=own, others=(*papers, *perhaps)))
            continue
        is_shared = reviewer.name and bearers[people.number(reviewer.name)] > 1
        if is_shared and papers and not (doubt or reviewer.author_id):
            doubt = "Another reviewer has this name."
        alike = () if papers else tuple(authors.names.alike(name_of(reviewer.label)))
        found.append(replace(reviewer, papers=papers, others=perhaps, doubt=doubt, alike=alike))
    return found


def doubts(committee: Sequence[Reviewer]) -> Iterator[str]:
    """The page has them all, with what to do."""
    kinds = {
        "unknown, with no papers, and so given no submissions": [
            each.id for each in committee if not (each.papers or each.doubt)
        ],
        "ambiguous, and so given no submissions": [
            each.id for each in committee if each.doubt and not each.papers
        ],
        "ambiguous, and perhaps scored on a namesake's papers": [
            each.id for each in committee if each.doubt and each.papers
        ],
        f"with fewer than {FEW_PAPERS} papers, and so scored roughly": [
            each.id for each in committee if 0 < len(each.papers) < FEW_PAPERS
        ],
    }
    for kind, ids in kinds.items():
        if ids:
            yield f"{counted(len(ids), 'reviewer')} {kind}: {some(ids)}."


def _papers_of(
    reviewer: Reviewer, authors: PastAuthors, spellings: Sequence[str], rivals: Sequence[str]
) -> tuple[tuple[Signed, ...], str]:
    named = authors.papers_of(spellings)
    ids = defaultdict(set)
    for id_ in filter(None, map(_id, named)):
        ids[id_.rpartition(":")[0]].add(id_)
    most: set[str] = max(ids.values(), key=len, default=set())
    namesakes = sorted(most)
    if certain := authors.by_id.get(_bare(reviewer.author_id)):
        alone = not rivals and {*map(_bare, namesakes)} <= {_bare(reviewer.author_id)}
        return _once([*certain, *(each for each in named if alone and not _id(each))]), ""
    doubt = ""
    if rivals:
        doubt = f"It may be {some(rivals, 6)}."
    elif len(namesakes) > 1:
        doubt = f"{len(namesakes)} authors have this name: {some(namesakes, 6)}."
    elif authors.is_common(reviewer.label) and _are_scattered(circles := _circles(named)):
        doubt = (
            f"Its {counted(len(named), 'paper')} fall into {len(circles)} groups with no co-author "
            "in common, so it may be several people's."
        )
    return _once(named), doubt


def _placed(signed: Signed, reviewer: Reviewer) -> Signed:
    name, authors = name_of(reviewer.label), signed.paper.authors
    places = [at for at, each in enumerate(authors) if name.may_be(name_of(each))]
    return Signed(signed.paper, places[0]) if len(places) == 1 else signed


def _circles(papers: Sequence[Signed]) -> list[int]:
    """The sizes of the groups of papers that co-authors join. A sole author's are in none."""
    circles: list[tuple[set[str], int]] = []
    for signed in papers:
        people = {name for at, name in enumerate(signed.paper.authors) if at != signed.place}
        joined = [each for each in circles if not people.isdisjoint(each[0])]
        circles = [each for each in circles if people.isdisjoint(each[0])]
        if people:
            size = 1 + sum(size for _, size in joined)
            circles.append((people.union(*(names for names, _ in joined)), size))
    return [size for _, size in circles]


def _are_scattered(circles: Sequence[int]) -> bool:
    return len(circles) >= _CIRCLES and 2 * max(circles) < sum(circles)


def _ends(name: str) -> tuple[str, str]:
    words = name_of(name).readings[0]
    return words[0], words[-1]


def _are_one(spellings: Sequence[str]) -> bool:
    return all(a.may_be(b) for a, b in combinations(map(name_of, spellings), 2))


def _differ_in_initials(one: PersonName, other: PersonName) -> bool:
    short, long = sorted((one.readings[0], other.readings[0]), key=len)
    return len(short) == len(long) or all(len(word) == 1 or word in short for word in long[1:])


def _once(papers: Sequence[Signed]) -> tuple[Signed, ...]:
    return tuple({each.paper.id: each for each in papers}.values())


def _id(signed: Signed) -> str:
    ids = signed.paper.author_ids
    return ids[signed.place] if ids and signed.place is not None else ""


def _bare(id_: str) -> str:
    """Without its scheme, which a list of reviewers may well leave out."""
    return id_.rpartition(":")[2]
