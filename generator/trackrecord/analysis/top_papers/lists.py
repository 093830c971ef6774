"""The four lists for the whole report, and a shortlist from them for each thing with a page."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.findings.sources import Sources
from trackrecord.analysis.top_papers.awards import awarded
from trackrecord.analysis.top_papers.citations import Group, citation_rates, most_cited
from trackrecord.analysis.top_papers.firsts import first_papers
from trackrecord.analysis.top_papers.records import Reading, TopPaper
from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.weighted import TOP_PAPERS, Member
from trackrecord.corpus.records import Paper
from trackrecord.prose import counted
from trackrecord.statistics.comparability import VenueYear

LISTED = 10  # of a year's most cited papers, and of its themes
_FROM_EACH = 2  # in a shortlist: awarded papers, and most cited ones
_LEAST_TYPICAL = 3  # in a shortlist, however many other papers it has


def top_papers(
    sources: Sources, topics: Sequence[Topic], cells: Sequence[VenueYear], rate: float
) -> tuple[tuple[TopPaper, ...], Reading]:
    """The lists in the order award, cited, first, typical, each with its latest year first."""
    corpus, papers = sources.corpus, {paper.id: paper for paper in sources.corpus.papers}
    featured = {each.id: each for each in sources.concepts if each.featured}
    in_track = {track.id: sources.in_track.get(track.name, []) for track in sources.tracks}
    track_of = {paper: track for track, own in sources.in_track.items() for paper in own}

    awards, cited = awarded(corpus), most_cited(corpus.papers)
    firsts = {each.id: first_papers(each, papers, cells) for each in sources.concepts}
    lists = (
        _ranked(awards),
        [each for each in cited if each.rank <= LISTED],
        _ranked(_once(firsts[each] for each in featured)),
        _ranked(_typical(topics, featured.values())),
    )
    listed = tuple(
        replace(each, track=track_of.get(each.paper))
        for own in lists
        for each in sorted(own, key=lambda each: (-each.year, each.rank))
    )

    choose, shortlists = partial(_shortlist, papers, (awards, cited)), {}
    for c in sources.concepts:
        reason = "Among those that mention it most"
        shortlists["concept", c.id] = choose(c.papers, c.top_papers, reason, firsts[c.id])
    for each in sources.tracks:
        reason = "Typical of its recent papers"
        shortlists["track", each.id] = choose(in_track[each.id], _ids(each.top_papers), reason)
    for kind, records in (("topic", topics), ("subject", sources.subjects)):
        for record in records:
            members, typical = _ids(record.members), _ids(record.top_papers)
            shortlists[kind, record.id] = choose(members, typical, f"Typical of the {kind}")

    groups: dict[Group, Sequence[str]] = {("concept", c.id): c.papers for c in featured.values()}
    groups |= {("track", id_): own for id_, own in in_track.items()}
    return listed, Reading(shortlists, citation_rates(corpus, groups, rate))


def _ids(members: Iterable[Member]) -> list[str]:
    return [member.paper for member in members]


def _ranked(papers: Iterable[TopPaper]) -> list[TopPaper]:
    """Numbered within each year, in the order given."""
    taken, ranked = Counter[int](), []
    for each in papers:
        taken[each.year] += 1
        ranked.append(replace(each, rank=taken[each.year]))
    return ranked


def _once(firsts: Iterable[Sequence[TopPaper]]) -> Iterator[TopPaper]:
    """A concept is left out if a larger one has all its first papers."""
    seen: set[str] = set()
    for own in firsts:
        if not seen.issuperset(papers := [each.paper for each in own]):
            seen.update(papers)
            yield from own


def _typical(topics: Sequence[Topic], concepts: Iterable[Concept]) -> Iterator[TopPaper]:
    """A paper for each of a year's largest topics, and only one for a theme that venues share.

    Topics that are mixed or shaky come last. Of a topic's most typical papers, the one that is on
    most of the concepts in its name is taken.
    """
    papers_on = {concept.label.casefold(): set(concept.papers) for concept in concepts}
    taken, told = Counter[int](), set[object]()
    for topic in sorted(topics, key=lambda each: (each.mixed or each.shaky, -len(each.members))):
        members, theme = set(_ids(topic.members)), {topic.id, (topic.year, topic.label)}
        typical = [paper for paper in _ids(topic.top_papers) if paper in members]
        if typical and taken[topic.year] < LISTED and told.isdisjoint(theme):
            taken[topic.year] += 1
            told |= {*theme, *topic.twins}
            names = [papers_on.get(name.casefold(), set()) for name in topic.concepts]
            paper = max(typical, key=lambda paper: sum(paper in on for on in names))
            reason = (
                f"Typical of “{topic.label}”, a topic of {counted(len(members), 'paper')} "
                f"at {topic.venue} {topic.year}"
            )
            yield TopPaper("typical", paper, topic.year, 0, reason, topic=topic.id)


def _shortlist(
    papers: Mapping[str, Paper],
    lists: Sequence[Sequence[TopPaper]],
    members: Iterable[str],
    typical: Sequence[str],
    why_typical: str,
    firsts: Sequence[TopPaper] = (),
) -> tuple[TopPaper, ...]:
    """A few papers out of a group's, each once, with every reason that it was chosen for."""
    held = set(members)
    own = [[each for each in listed if each.paper in held] for listed in lists]
    chosen = dict.fromkeys(each.paper for listed in own for each in listed[:_FROM_EACH])
    chosen |= dict.fromkeys(each.paper for each in firsts)
    reasons = [each for listed in (*own, firsts) for each in listed if each.paper in chosen]
    found = [replace(each, rank=[*chosen].index(each.paper) + 1) for each in reasons]
    others = [paper for paper in typical if paper not in chosen]
    room = max(_LEAST_TYPICAL, TOP_PAPERS - _FROM_EACH - len(chosen))
    for rank, paper in enumerate(others[:room], len(chosen) + 1):
        found.append(TopPaper("typical", paper, papers[paper].year, rank, why_typical))
    return tuple(sorted(found, key=lambda each: each.rank))
