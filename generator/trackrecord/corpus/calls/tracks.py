"""The name, sub-tracks and description in one entry of a list of topics."""

import re
from collections.abc import Iterable, Iterator

from trackrecord.corpus.calls import wording
from trackrecord.corpus.calls.outline import QUOTED, Block, is_prose, walk
from trackrecord.corpus.calls.wording import Cue, unmarked
from trackrecord.corpus.cleaning.values import comparable, split_outside
from trackrecord.corpus.records import Track

_EXAMPLES = re.compile(
    r"^(?:keywords|topics(?: of interest)?|sub-?(?:tracks|topics)|including|such as|e\.g\.)"
    r"(?: include)?[:,]? |(?:^|[ ,]+)(?:etc\.?|…|and (?:more|beyond|so on))$|^(?:and|or) ",
    re.I,
)
# In "**Learning** for robots: grasping, walking" the name goes on after the emphasis.
_GOES_ON = re.compile(r",|(?:and|or|for|of|in|on|to|with)\b|\([^()]*\) [a-z]|[a-z][^,;]*(?::|$)")
_LONGEST_KEYWORD = 8  # words; longer parts between commas were clauses in the calls tried


def as_tracks(nodes: list[Block]) -> tuple[tuple[Track, ...], list[Block]]:
    """The tracks, and the lines under them that are neither sub-tracks nor description."""
    among_lists = sum(lists_keywords(node.text) for node in nodes) > len(nodes) / 2
    tracks, left_out = [], []
    for node in nodes:
        name, rest = _name_and_rest(node, among_lists)
        name = re.sub(r"^\([^()]*\): ", "", name)  # as in "Track 5 (with partners): Tides"
        prose = [rest] if _describes(rest) else []
        sub_tracks = [] if prose else keywords(rest)
        for child, is_wanted in _content(node.children):
            if is_wanted and _is_sub_track(child):
                sub_tracks += _sub_tracks(child, alone=len(node.children) == 1)
            elif child.text.startswith(QUOTED) or (is_wanted and not wording.is_aside(child.text)):
                prose.append(child.text.removeprefix(QUOTED))
            else:
                left_out.append(child)
        names, description = tuple(filter(None, sub_tracks)), unmarked(" ".join(prose))
        tracks.append(Track(name_of(name), names, description, node.number))
    return without_repeats(tracks), left_out


def without_repeats(tracks: Iterable[Track]) -> tuple[Track, ...]:
    """The tracks in the order given, with those of one name joined."""
    joined: dict[str, Track] = {}
    for track in tracks:
        if key := comparable(track.name) or track.name:
            first = joined.get(key, track)
            sub_tracks = tuple(dict.fromkeys(first.sub_tracks + track.sub_tracks))
            description = first.description or track.description
            joined[key] = Track(first.name, sub_tracks, description, first.number)
    return tuple(joined.values())


def _describes(text: str) -> bool:
    """Whether what follows a name is running text, and not keywords."""
    parts = re.sub(r"\([^()]*\)", "", text).split(",")
    runs_on = any(len(part.split()) > _LONGEST_KEYWORD for part in parts)
    is_long_clause = text[:1].isupper() and ";" not in text and runs_on
    return is_prose(text) or text.endswith("?") or is_long_clause


def topics_under(node: Block) -> list[Block]:
    return [each for each, wanted in _content(node.children) if wanted and _is_sub_track(each)]


def _is_sub_track(node: Block) -> bool:
    return wording.is_phrase(node.text) and not is_sentence(node)


def is_sentence(node: Block) -> bool:
    """Prose, or a plain line of a few words that ends in a full stop or stands in brackets."""
    short = re.fullmatch(r"[A-Z][^\s,;:]*(?: [^\s,;:]+){3,}[.!]|\([A-Z][^()]*\)", node.text)
    return node.kind == "line" and bool(short or is_prose(node.text))


def _content(nodes: list[Block]) -> Iterator[tuple[Block, bool]]:
    """Every line, and whether it is wanted: a list of chairs or of example papers is not."""
    is_wanted = True
    for node in nodes:
        leads = node.kind == "heading" or node.text.endswith(":") or bool(node.children)
        is_whole = ": " in node.text  # "Chair: Bo Li" says nothing of the lines after it
        holds_others = leads and not is_whole and _leads_elsewhere(node.text)
        if node.kind in ("line", "heading") and (leads or ": " not in node.text.replace("*", "")):
            is_wanted = not holds_others
        if holds_others or not is_wanted:
            yield from ((each, False) for each in walk([node]))
            continue
        is_label = node.text.endswith(":") and wording.cue(node.text) == Cue.TOPICS
        only_announces = is_label or (leads and wording.announces_topics(node.text))
        if is_sentence(node) or is_whole or not only_announces:
            yield node, True
        yield from _content(node.children)


def _leads_elsewhere(text: str) -> bool:
    label = text.removesuffix(":") + ":"
    return wording.cue(label) == Cue.AGAINST or wording.is_aside(label)


def _sub_tracks(node: Block, *, alone: bool) -> list[str]:
    if node.kind == "line" and (";" in node.text or alone or _EXAMPLES.match(node.text)):
        return keywords(node.text)
    return [name_of(node.text)]


def lists_keywords(text: str) -> bool:
    return re.search(r"(?:: |:?\*\*:? |:?__:? | [–—-] | \().*[;,]", text[:1000]) is not None


def _name_and_rest(node: Block, among_lists: bool) -> tuple[str, str]:
    text = node.text
    bold = re.fullmatch(r"(\*\*|__)(.+?)\1([\s:.–—-]*)(.*)", text)
    if bold and (bold[3].strip() or bold[2].endswith(":") or not _GOES_ON.match(bold[4])):
        return bold[2], _unbracketed(bold[4])
    has_list = any(child.kind != "line" or not is_prose(child.text) for child in node.children)
    if node.kind == "heading" or (has_list and ";" not in text):
        return text, ""
    # In "Semantics: Lexical: polysemy; metaphor" the keywords follow the last colon.
    head = text.partition(";")[0]
    colons = [each.end() for each in re.finditer(r":(?!//)", head) if _outside(head, each.start())]
    # Among bare names, "Syntax: Tagging, Chunking and Parsing" is one too.
    is_list = lists_keywords(text) and (";" in text or not _is_title_case(text))
    if colons and (among_lists or is_list or is_prose(text[colons[-1] :])):
        return text[: colons[-1]], text[colons[-1] :].strip()
    if among_lists or ";" in text:
        if (dash := re.search(r" [–—-]+ |—", head)) and _outside(head, dash.start()):
            return text[: dash.start()], text[dash.end() :]
        if brackets := re.fullmatch(r"([^(]+) (\(.*[,;].*\))[.;,]?", text):
            return brackets[1], _unbracketed(brackets[2])
    return text, ""


def _is_title_case(text: str) -> bool:
    words = text.split()
    return len(words) < 12 and all(not word[0].islower() or len(word) < 5 for word in words)


def _outside(text: str, at: int) -> bool:
    return text.count("(", 0, at) <= text.count(")", 0, at)


def _unbracketed(text: str) -> str:
    whole = text.startswith("(") and text.endswith(")") and text.count(")") == 1
    return text[1:-1] if whole else text


def keywords(text: str) -> list[str]:
    """Split at semicolons, or failing those at commas, but never within brackets."""
    text = _EXAMPLES.sub("", unmarked(text))
    parts = _split(text, ";")
    if len(parts) == 1:
        parts = _split(text, ",")
    return [name for part in parts if (name := name_of(_EXAMPLES.sub("", part.strip())))]


def _split(text: str, separator: str) -> list[str]:
    balanced = text.count("(") + text.count("[") == text.count(")") + text.count("]")
    return split_outside(text, separator, "([", ")]") if balanced else text.split(separator)


def name_of(text: str) -> str:
    name = unmarked(text).strip(" ;,:")
    return name if re.search(r"(?:\.\w|\betc)\.$", name) else name.rstrip(".")
