"""The lists in a call that could be its tracks.

Every run of like siblings (headings, items or plain lines) that is mostly noun phrases is a
candidate. Its score grows with its length, and with how plainly it is introduced as topics.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from trackrecord.corpus.calls import wording
from trackrecord.corpus.calls.outline import QUOTED, Block, is_prose, walk
from trackrecord.corpus.calls.tables import from_table
from trackrecord.corpus.calls.tracks import (
    as_tracks,
    is_sentence,
    keywords,
    lists_keywords,
    topics_under,
)
from trackrecord.corpus.calls.wording import Cue
from trackrecord.corpus.records import Track

PAGE_SECTIONS = "its entries may be the sections of the page"
_YEAR = re.compile(r"^[^:]{0,100}\b20\d\d\b")
_IN_A_SENTENCE = re.compile(
    r"\b(?:topics|areas|themes)\b[^.:]{0,80}?(?:limited to\)?|includ(?:es?|ing)(?!,? \(?but)|(?=:))"
    r"[:,]? (.+?)(?:\.(?: [A-Z]|$)|$)",
    re.I,
)


@dataclass(frozen=True, eq=False)
class CandidateList:
    members: list[Block]
    cue: Cue
    section: Block | None = None  # the heading that it stands under
    lead: Block | None = None  # the line above it, or the sentence that holds it
    weakness: str = ""  # why its form and wording alone are not to be trusted

    @cached_property
    def tracks(self) -> tuple[Track, ...]:
        if self.members[0].kind == "table":
            return from_table(self.members[0].text, is_table=False) or ()
        return as_tracks(self.members)[0]

    @cached_property
    def lines(self) -> set[int]:
        """The identities of its lines, and of all under them."""
        return set(map(id, walk(self.members)))

    @cached_property
    def score(self) -> float:
        entries = len(self.tracks) + sum(len(topics_under(member)) for member in self.members)
        return float(self.cue * entries**0.5)


def find_lists(nodes: list[Block], cue: Cue = Cue.NONE) -> list[CandidateList]:
    """The candidates, best first. `cue` is what a heading over all these lines says of them."""
    before = {id(node): last for last, node in pairwise(walk(nodes))}
    found = [each for each in _candidates(nodes, None, cue, before) if each.tracks]
    found.sort(key=lambda each: -each.score)
    if not found or found[0].cue != Cue.TOPICS:
        return found
    # A list goes on after a line such as "We also welcome these topics:".
    best, members, taken = found[0], list(found[0].members), set(found[0].lines)
    for other in found:
        is_beside = other.section is best.section and other.members[0].kind == members[0].kind
        if is_beside and other.cue == Cue.TOPICS and taken.isdisjoint(other.lines):
            members += other.members
            taken |= other.lines
    if len(members) > len(best.members) and members[0].kind != "table":
        ids = set(map(id, members))
        found.insert(0, replace(best, members=[n for n in walk(nodes) if id(n) in ids] or members))
    return found


def _candidates(
    nodes: list[Block], section: Block | None, outer: Cue, before: dict[int, Block]
) -> list[CandidateList]:
    """The lists among these siblings and below them. `outer` is what their heading says of them."""
    below: dict[int, list[CandidateList]] = {}
    for node in nodes:
        if node.children:
            # What a heading says carries over to its sub-headings, but only as a hint.
            inherited = min(outer, Cue.HINT) if outer or node.kind != "heading" else Cue.NONE
            own = wording.cue(node.text)
            within = node if node.kind == "heading" else section
            cue = inherited if own == Cue.NONE else own
            below[id(node)] = _candidates(node.children, within, cue, before)
    found: list[CandidateList] = []
    for run in _runs(nodes, before):
        cue, lead = _cue_above(run[0], before), before.get(id(run[0]))
        if cue in (Cue.NONE, Cue.HINT):  # a heading applies to its first list
            is_later = any(each.members[0].kind != "line" for each in found)
            inherited = min(outer, Cue.HINT) if is_later and run[0].kind != "heading" else outer
            cue = inherited if cue == Cue.NONE else max(cue, inherited)
        if run[0].kind == "table":  # its header must name a column of tracks, which is a hint
            table = CandidateList(run, max(cue, Cue.HINT), section, lead)
            if sum(wording.is_format(row.name) for row in table.tracks) <= len(table.tracks) / 2:
                found.append(table)
            continue
        members = _members(run, cue)
        if not _is_parallel(members, run, cue):
            continue
        dropped, weakness = len(run) - len(members), ""
        if run[0].kind == "heading" and cue != Cue.TOPICS and _are_page_sections(members, dropped):
            weakness = PAGE_SECTIONS
        elif sum(not wording.is_phrase(member.text) for member in members) > len(members) / 4:
            weakness = "many of its entries are sentences"
        elif sum(bool(topics_under(member)) for member in members) > max(1, len(members) / 2):
            # Sections that are alike in holding topics are tracks, whichever of them says "topics".
            inner = [max((c.cue for c in below.get(id(m), ())), default=cue) for m in members]
            is_most_of_run = inner.count(Cue.TOPICS) > 1 or len(members) >= 2 * dropped
            if is_most_of_run and (cue or min(inner) >= Cue.HINT):
                cue = max(cue, Cue.HINT, *inner)
        found.append(CandidateList(members, cue, section, lead, weakness))
    found += _in_sentences(nodes)
    return found + [each for candidates in below.values() for each in candidates]


def _are_page_sections(members: list[Block], dropped: int) -> bool:
    """Tracks are alike. On a page, one section holds the topics and the rest are other matters."""
    sizes = [len(topics_under(member)) for member in members]
    if not any(sizes):
        rules = sum(wording.is_rule(node.text) for node in walk(members))
        return dropped > 1 or rules > len(members) / 2
    largest, others = max(sizes), sum(sizes) - max(sizes)
    if sum(child.kind == "heading" for child in members[sizes.index(largest)].children) > 1:
        return len(members) > 1 and largest > others and (dropped > 0 or not all(sizes))
    return len(members) > 1 and largest > 3 * (others + 1) and dropped > 0


def _cue_above(node: Block, before: dict[int, Block]) -> Cue:
    """What the line just above says of a list that starts here."""
    lead = before.get(id(node))
    if not lead or lead.kind == "bullet" or (lead.children and lead.kind != "line"):
        return Cue.NONE
    said = wording.cue(lead.text)
    return max(said, Cue.NONE) if node.kind == "heading" else said


def _runs(nodes: list[Block], before: dict[int, Block]) -> Iterator[list[Block]]:
    """Runs of siblings of one kind. A line that introduces something else ends a run."""
    runs: dict[str, list[Block]] = {}
    for node in nodes:
        kind = "item" if node.kind in ("bullet", "numbered") else node.kind
        if kind == "table":
            yield [node]
            continue
        run = runs.get(kind, [])
        is_section = bool(node.children and run and run[-1].children)  # judged by what it holds
        if kind == "line" and not is_section and _interrupts(node):
            if len(run) > 2 and is_prose(node.text) and run[-1].after_gap > run[-2].after_gap:
                run.pop()  # it heads this paragraph
            # Numbered entries go on after a paragraph on one of them, whatever it says.
            goes_on = "item" in runs and runs["item"][-1].number and not leads_in(node)
            ended = ("line",) if goes_on and is_prose(node.text) else ("line", "item")
            yield from (runs.pop(each) for each in ended if each in runs)
            continue
        if run and kind == "heading":
            # Bold lines are all of one level, so "Topics" stands beside what it introduces.
            starts = _cue_above(node, before) == Cue.TOPICS and leads_in(before[id(node)])
            ends = _cue_above(run[0], before) == Cue.TOPICS and wording.is_logistics(node.text)
            if starts or ends:
                yield runs.pop(kind)
        elif run and node.number == "1" and run[-1].number not in ("", "0"):
            yield runs.pop(kind)
        if kind != "line" or run or node.children or wording.is_phrase(node.text):
            runs.setdefault(kind, []).append(node)
    yield from runs.values()


def leads_in(node: Block) -> bool:
    points_down = re.search(r"(?::|limited to|follows|below)[*_. ]*$", node.text[-50:])
    return bool(points_down) or wording.announces_topics(node.text)


def _interrupts(line: Block) -> bool:
    if is_prose(line.text):
        return wording.is_rule(line.text) or leads_in(line)
    if wording.announces_topics(line.text):
        return True
    leads = leads_in(line) and wording.cue(line.text) == Cue.TOPICS and not line.children
    return leads or (wording.is_logistics(line.text) and not lists_keywords(line.text))


def _members(run: list[Block], cue: Cue) -> list[Block]:
    if run[0].kind == "heading":
        # Where all are names over paragraphs, and none is logistics, the paragraphs describe them.
        is_alike = not any(
            topics_under(node) or wording.is_logistics(node.text) or wording.is_format(node.text)
            for node in run
        )
        kept = [node for node in run if _is_topic_section(node, Cue.TOPICS if is_alike else cue)]
        listing = [bool(topics_under(node)) for node in kept]
        if len(kept) == len(run) or cue == Cue.TOPICS or sum(listing) <= len(kept) / 2:
            return kept
        # On a page that also has logistics, a section unlike the tracks must show that it is one.
        return [
            node
            for node, lists in zip(kept, listing, strict=True)
            if lists or node.number or not node.children or wording.describes(node.children[0].text)
        ]
    run = [node for node in run if not wording.is_aside(node.text)]
    if cue == Cue.TOPICS:  # a bare list may have a track of demos, but "Short papers" is no topic
        run = [n for n in run if not (wording.is_format(n.text) and " papers" in n.text.lower())]
    if run and run[0].kind != "line":  # the numbered sections of a plain text are items too
        return [node for node in run if not node.children or _is_topic_section(node, Cue.TOPICS)]
    run = [node for node in run if not node.children or _is_topic_section(node, cue)]
    names = _below_the_title([node for node in run if not is_prose(node.text)])
    if len(names) == 1 and not names[0].children and not lists_keywords(names[0].text):
        parts = keywords(names[0].text)
        return [Block("line", part) for part in parts] if len(parts) > 2 else names
    return _by_marked_names(names) or _by_turns(run) or _by_paragraph(names)


def _is_topic_section(node: Block, cue: Cue) -> bool:
    """Whether a section could be a track, judged by its content more than by its name."""
    text, content = node.text, list(walk(node.children))
    if wording.announces_topics(text) and not (node.number and not content):
        return False
    is_title = _YEAR.search(text) and (node.level == 1 or not topics_under(node))
    if not node.number and (is_title or wording.is_logistics(text)):
        return False
    if node.kind == "heading" and not wording.is_phrase(text):
        return False
    items = [each for each in content if not is_sentence(each)]
    topics = topics_under(node)
    if topics and len(topics) >= len(items) / 3:  # example papers may well outnumber them
        return _count_subjects(topics, cue) >= len(topics) / 2
    prose = " ".join(each.text for each in content)
    if not content or prose.startswith(QUOTED):
        return True
    if wording.is_logistics(text, or_might_be=True):
        return wording.describes(prose) and not wording.is_logistics(text)
    is_described = bool(topics) or len(items) < len(content)
    is_other = wording.is_rule(prose) or wording.is_format(text)
    return cue == Cue.TOPICS or (is_described and not is_other)


def _count_subjects(nodes: list[Block], cue: Cue) -> int:
    """How many are neither formats nor, unless they are announced as topics, a menu's links."""
    return sum(
        not wording.is_format(node.text) and (cue == Cue.TOPICS or not wording.is_link(node.text))
        for node in nodes
    )


def _is_parallel(members: list[Block], run: list[Block], cue: Cue) -> bool:
    """Whether most of these name subjects, and are not a title, a menu, formats or rules."""
    if len(members) < 2:
        return len(members) == len(run) and _is_a_lone_track(members[0])
    if run[0].kind in ("bullet", "numbered") and len(members) <= len(run) / 2:
        return False
    named = _count_subjects([each for each in members if _could_be_topic(each, cue)], cue)
    is_half = named * 2 == len(members)
    return named > len(members) / 2 or (is_half and all(map(topics_under, members)))


def _could_be_topic(node: Block, cue: Cue) -> bool:
    text = node.text
    is_name = wording.is_phrase(text) or (cue == Cue.TOPICS and not wording.is_rule(text))
    is_bare = not node.children and not lists_keywords(text)
    return is_name and not (is_bare and wording.is_logistics(text, or_might_be=True))


def _is_a_lone_track(node: Block) -> bool:
    if not wording.is_phrase(node.text) or wording.is_format(node.text):
        return False
    if node.number or not node.children:
        return bool(node.number) or lists_keywords(node.text)
    structured = sum(
        bool(child.children or child.kind in ("heading", "numbered") or lists_keywords(child.text))
        for child in node.children
    )
    is_title = node.level == 1 or _YEAR.search(node.text) or wording.cue(node.text) != Cue.NONE
    return not is_title and structured <= len(node.children) / 2


def _in_sentences(nodes: list[Block]) -> Iterator[CandidateList]:
    """Lists such as "Topics include tides, waves, wind and rain"."""
    for node in nodes:
        found = node.kind == "line" and _IN_A_SENTENCE.search(wording.unmarked(node.text[:3000]))
        if found:
            names = [Block("line", name) for name in keywords(found[1])]
            if len(names) > 2 and all(wording.is_phrase(name.text) for name in names):
                yield CandidateList(names, Cue.NONE, None, node, "it is part of a sentence")


def _below_the_title(nodes: list[Block]) -> list[Block]:
    """Bare lines, set apart above a block of `Name: keywords` lines, are its title."""
    if nodes and not nodes[0].children and _YEAR.search(nodes[0].text):
        nodes = nodes[1:]
    listing = [lists_keywords(node.text) for node in nodes]
    start = listing.index(True) if any(listing) else 0
    if 0 < start <= 3 and sum(listing) == len(nodes) - start > start:
        gaps = [node.after_gap for node in nodes[start:]]
        if gaps[0] and not any(gaps[1:]) and not any(node.children for node in nodes[:start]):
            return nodes[start:]
    return nodes


def _by_marked_names(nodes: list[Block]) -> list[Block]:
    """Plain lines under names that end in a colon, or are in capitals. Empty if there are none."""
    colons = [node.text.endswith(":") for node in nodes]
    capitals = [node.text.isupper() and len(node.text) > 5 for node in nodes]  # not an acronym
    for marks in (colons, capitals):
        if sum(marks) > 1 and marks[0] and sum(marks) <= len(marks) / 2:
            return [first.over(rest) for first, *rest in _split_before(nodes, marks)]
    return []


def _by_turns(nodes: list[Block]) -> list[Block]:
    """Names that take turns with a sentence or a line of keywords. Empty if they do not."""

    def describes(node: Block) -> bool:
        keywords = ":" not in node.text and re.search(r"[,;] (?!and\b|or\b)[a-z]", node.text)
        return node.kind == "line" and not node.children and bool(keywords or is_prose(node.text))

    pairs = [
        name.over([text])
        for name, text in pairwise(nodes)
        if not name.children and not describes(name) and describes(text)
    ]
    names = sum(not describes(node) for node in nodes)
    return pairs if len(pairs) == names > 1 else []


def _by_paragraph(nodes: list[Block]) -> list[Block]:
    """Plain lines in paragraphs: the first of each names a track, and the rest are under it."""
    paragraphs = _split_before(nodes, [node.after_gap for node in nodes])
    grouped = sum(len(paragraph) > 1 for paragraph in paragraphs)
    complete = sum(bool(node.children) or lists_keywords(node.text) for node in nodes)
    if grouped < max(2, len(paragraphs) / 2) or complete > len(nodes) / 2:
        return nodes
    return [first.over(rest) for first, *rest in paragraphs]


def _split_before(nodes: list[Block], marks: list[bool]) -> list[list[Block]]:
    starts = [at for at, is_marked in enumerate(marks) if is_marked or at == 0]
    return [nodes[start:end] for start, end in pairwise([*starts, len(nodes)])]
