"""Which of a call's lists is its tracks.

The owner's heading decides first, then an edition that has read the call, then the papers, and
last the wording. Where none of them can tell, reading stops and the lists are shown.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import fmean, median_low

from trackrecord.corpus.audit import LEAST_FIT, shares_in_use, words_in_use
from trackrecord.corpus.calls.lists import PAGE_SECTIONS, CandidateList, find_lists, leads_in
from trackrecord.corpus.calls.outline import Block, is_prose, parse_outline, walk
from trackrecord.corpus.calls.tracks import is_sentence, name_of
from trackrecord.corpus.calls.wording import Cue
from trackrecord.corpus.cleaning.values import comparable
from trackrecord.corpus.formats.sheet import UnreadableError
from trackrecord.corpus.records import Paper, Track
from trackrecord.prose import shortened, some

_CLOSE_SCORE = 0.7  # the part of a list's score that one half as long gets
_NO_FIT = 0.1  # a call from an unrelated field fits by at most 0.07
_ENOUGH_PAPERS = 20  # with fewer, the right list too may match none
_PREAMBLE = 150  # characters: a title and a sentence, which any bare list may have around it
_HEADING_LENGTH = 60  # characters of a heading that are shown and compared


@dataclass(frozen=True)
class CallEvidence:
    """What is known of a call's tracks, apart from its file."""

    headings: Sequence[str] = ()  # tracks.heading
    papers: Sequence[Paper] = ()  # those that were sent in answer to it
    signed: Sequence[Track] = ()  # as an edition read them


def lists_under(nodes: list[Block], heading: str) -> list[CandidateList]:
    """The candidates under this heading or line, which is read as if it said "Topics"."""
    wanted = {_key(heading), *(_key(node.text) for node in parse_outline(heading))}
    found = []
    for siblings in (nodes, *(node.children for node in walk(nodes))):
        for at, node in enumerate(siblings):
            if _key(node.text) in wanted:
                scope = node.children or siblings[at + 1 :]
                if node.kind != "heading":
                    scope = list(takewhile(_goes_on, scope))
                lists = find_lists(scope, Cue.TOPICS) or find_lists([node])
                entries = [each for each in scope if not is_sentence(each)]
                found += lists or [CandidateList(entries, Cue.TOPICS)] * bool(entries)
    return sorted((each for each in found if each.tracks), key=lambda each: -each.score)


def _goes_on(node: Block) -> bool:
    is_break = node.kind == "line" and (is_prose(node.text) or leads_in(node))
    return node.kind != "heading" and not is_break


def _key(heading: str) -> str:
    return comparable(name_of(heading)[:_HEADING_LENGTH]) or heading


def choose(
    nodes: list[Block], found: list[CandidateList], papers: Sequence[Paper], *, by_owner: bool
) -> CandidateList:
    """The best of `found` that the papers bear out. It raises if another could as well be."""
    best, (fit, matching) = found[0], _fits(found, papers)
    is_unused = len(papers) >= _ENOUGH_PAPERS and fit[best] < _NO_FIT
    is_small_part = _size(nodes) - _size(best.members) > max(_PREAMBLE, _size(best.members))
    weakness = best.weakness
    if is_small_part and best.cue <= Cue.NONE:
        weakness = weakness or "nothing introduces it as topics"
    elif is_unused and best.cue < Cue.TOPICS and (is_small_part or matching):
        weakness = weakness or "the papers' titles do not use its words"
    elif not best.cue:
        weakness = "it is introduced as something else"

    contenders = _outermost(found)
    is_doubtful = (weakness and not by_owner) or len(_close(contenders)) > 1
    sub_tracks = {
        id(node)
        for each in contenders
        if each.weakness != PAGE_SECTIONS and each.cue
        for member in each.members
        for node in walk(member.children)
    }
    matching = [each for each in matching if id(each.members[0]) not in sub_tracks]
    if matching and (is_doubtful or (is_unused and not by_owner)):
        close = _close(_outermost(matching))
        close = [each for each in close if fit[each] > max(map(fit.__getitem__, close)) / 2]
        if len(close) == 1:
            return close[0]
    elif not is_doubtful:
        return best
    raise _undecided(nodes, found, weakness and f"The likeliest is doubtful, as {weakness}.")


def _fits(
    found: list[CandidateList], papers: Sequence[Paper]
) -> tuple[dict[CandidateList, float], list[CandidateList]]:
    """How much of each list's wording the titles use, and the lists that match the papers."""
    used, titles = words_in_use(papers), {comparable(paper.title) for paper in papers}
    fit, matching = {}, []
    for each in found:
        shares = shares_in_use(each.tracks, used)
        fit[each] = fmean(shares or [1])  # a list in another script cannot be judged
        is_programme = fmean(comparable(track.name) in titles for track in each.tracks) > 0.5
        if shares and fit[each] >= LEAST_FIT and median_low(shares) > 0 and not is_programme:
            matching.append(each)
    return fit, matching


def _size(nodes: list[Block]) -> int:
    return sum(len(node.text) for node in walk(nodes))


def _outermost(found: list[CandidateList]) -> list[CandidateList]:
    """Those that share no line with a better one."""
    kept, taken = [], set[int]()
    for each in found:
        if taken.isdisjoint(each.lines):
            kept.append(each)
            taken |= each.lines
    return kept


def _close(found: list[CandidateList]) -> list[CandidateList]:
    return [each for each in found if each.score >= _CLOSE_SCORE * found[0].score]


def _undecided(nodes: list[Block], found: list[CandidateList], reason: str) -> UnreadableError:
    lines = []
    for each in found[:8]:
        names = some([shortened(track.name, 40) for track in each.tracks], 4)
        heading = next(_headings_for(nodes, each), "")
        setting = f"heading = {json.dumps(heading, ensure_ascii=False)}"
        lines += [f"  {setting if heading else '(type a heading above it)'}", f"      {names}"]
    opening = f"it is not clear which list is the tracks. {reason}".rstrip()
    remedy = (
        "Put the right line under [tracks] in report.toml, or add --set tracks.heading=HEADING. "
        "If none is right, type the tracks in a file of their own, one to a line."
    )
    return UnreadableError("\n".join([opening, *lines, remedy]))


def _headings_for(nodes: list[Block], wanted: CandidateList) -> Iterator[str]:
    """The values of tracks.heading that would choose this list and no other."""
    for node in filter(None, (wanted.section, wanted.lead)):
        heading = name_of(node.text)[:_HEADING_LENGTH]
        under = _close(_outermost(lists_under(nodes, heading)))
        if len(under) == 1 and under[0].tracks[0].name == wanted.tracks[0].name:
            yield heading
