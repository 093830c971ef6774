"""The papers that show what a track is about: recent, close to it, and spread over its topics."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from trackrecord.analysis.topics.records import Link, Topic
from trackrecord.analysis.tracks.placements import PlacedProceedings
from trackrecord.analysis.weighted import TOP_PAPERS, Member

_CANDIDATES = 5 * TOP_PAPERS  # earlier years are added until a track has this many papers


@dataclass(frozen=True)
class Candidate:
    paper: Member  # with its score for the track
    line: str  # the line of topics that it is on, or "" if it is on no topic
    merit: tuple[bool, float]  # whether it has an abstract, and how well it fits track and topic


def typical_papers(
    placed: Sequence[PlacedProceedings], topics: Sequence[Topic], links: Sequence[Link]
) -> dict[str, tuple[Member, ...]]:
    """For each track's name."""
    lines = topic_lines(topics, links)
    on_line = {m.paper: (lines[topic.id], m.weight) for topic in topics for m in topic.members}
    years, found = defaultdict[str, list[int]](list), defaultdict(list)
    for proceedings in placed:
        for track, papers in Counter(proceedings.firsts).items():
            years[track] += [proceedings.year] * papers
    since = {track: sorted(own)[-_CANDIDATES:][0] for track, own in years.items()}
    for proceedings in placed:
        column = {track.name: place for place, track in enumerate(proceedings.roster.tracks)}
        year, scores, texts = proceedings.year, proceedings.fit.scores, proceedings.cell.texts
        for row, track in enumerate(proceedings.firsts):
            if year >= since[track]:
                first = proceedings.choices[row][0]
                line, part = on_line.get(first.paper, ("", 1.0))
                score = scores.item(row, column[track]) if track in column else 0
                # A bare title fits a track by luck, so papers with abstracts go first.
                merit = bool(texts[row]), score * part
                found[track].append(Candidate(Member(first.paper, first.score), line, merit))
    return {track: spread(candidates) for track, candidates in found.items()}


def topic_lines(topics: Sequence[Topic], links: Sequence[Link]) -> dict[str, str]:
    """For each topic, one that stands for it, for its twins and for the topic that it continues."""
    continued = {link.topic: link.parent for link in links if link.kind == "continues"}
    lines: dict[str, str] = {}
    for topic in sorted(topics, key=lambda topic: topic.year):
        alike = (*topic.twins, continued.get(topic.id))
        lines[topic.id] = next((lines[other] for other in alike if other in lines), topic.id)
    return lines


def spread(candidates: Sequence[Candidate]) -> tuple[Member, ...]:
    """Each line of topics gets places in proportion to its papers, and fills them with its best.

    Places go by D'Hondt's rule, which gives none to the few strays that any track has.
    """
    sizes, taken, claims = Counter(each.line for each in candidates), Counter[str](), {}
    for each in sorted(candidates, key=lambda each: each.merit, reverse=True):
        taken[each.line] += 1
        claims[each.paper] = sizes[each.line] / taken[each.line]
    return tuple(sorted(claims, key=lambda paper: -claims[paper])[:TOP_PAPERS])
