"""The outline of a typed document: which lines stand under which, however that is marked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from trackrecord.corpus.formats.sheet import MAX_NESTING, too_deep

Kind = Literal["heading", "numbered", "bullet", "line", "table"]

_HEADING = re.compile(r"(#{1,6})(?!#)\s*(.*)")
_BULLET = re.compile(r"(?:[-*+–—o]\s+|[•◦▪▫‣·●○■□►▶➢✓\uf0b7\uf0a7]\s*|-(?=[^\W\d]))(.*)")
_NUMBER = re.compile(
    r"(?:(?:track|area|topic|theme)(?:[\s-]+#?|(?=\d))(?P<named>\d{1,3}|(?-i:[A-Z]|[IVX]+))\s*(?:[:.)–—-]|\s)"
    r"|(?P<dotted>(?:\d{1,3}|(?-i:[A-Z]))(?:\.\d{1,3})+)(?:\s*[.:)]|(?=\s))"
    r"|\(?(?P<whole>\d{1,3})(?:\s*[.:)](?!\d)|\s+[–—-]\s|\s)"
    r"|\(?(?P<letter>[a-z]|(?-i:[IVX]{2,5}|[ivx]{2,5}))[.)]\s)\s*(?P<text>\S.*)",
    re.I,
)
_RULE = re.compile(r"([-=*_])(?: ?\1){2,}")
_BOLD_LINE = re.compile(r"(\*\*|__)([^*_]+)\1:?")
_UNFINISHED = re.compile(r"(?:[,/&(]|\b(?:and|or|of|for|in|the|to|with))$")
_BOLD_LEVEL = 7
_SENTENCE_WORDS = frozenset(
    {"we", "is", "are", "this", "will", "include", "includes", "invite", "invites", "welcome"}
    | {"welcomes", "should", "must", "may", "please", "covers", "solicits", "seeks", "aims"}
)

QUOTED = "> "
"""Marks a line as a description, whatever it looks like."""
_SOLID_BULLETS = "•●\uf0b7"


@dataclass
class Block:
    """A line, with its wrapped continuations. `level` is a heading's, or a number's depth."""

    kind: Kind
    text: str
    indent: int = 0
    level: int = 0
    number: str = ""
    after_gap: bool = False
    children: list["Block"] = field(default_factory=list)

    def over(self, more: list["Block"]) -> "Block":
        """A copy that has these lines under it too."""
        return replace(self, children=self.children + more)


def parse_outline(text: str) -> list[Block]:
    lines = [line for line in text.split("\n") if line.strip()]
    if all(line.startswith(">") for line in lines):  # copied from a reply to an e-mail
        text = re.sub(r"(?m)^>+ ?", "", text)
    root = Block("heading", "")
    open_nodes = [root]
    for node in _joined(_lines(text)):
        while len(open_nodes) > 1 and not _holds(open_nodes[-1], node, open_nodes):
            open_nodes.pop()
        open_nodes[-1].children.append(node)
        open_nodes.append(node)
        if len(open_nodes) > MAX_NESTING:
            raise too_deep()
    return root.children


def walk(nodes: list[Block]) -> Iterator[Block]:
    """These and all under them, in the order of the document."""
    for node in nodes:
        yield node
        yield from walk(node.children)


def opens_with_number(text: str) -> bool:
    """Whether its first word would be read as its place in a list."""
    return _NUMBER.match(text) is not None


def _lines(text: str) -> list[Block]:
    nodes: list[Block] = []
    gap = True
    outer = None  # the indent of the last solid bullet, while its list lasts
    for line in text.replace("\xa0", " ").expandtabs(4).split("\n"):
        stripped = " ".join(line.split())
        if stripped.startswith("|") and not gap and nodes[-1].kind == "table":
            nodes[-1].text += f"\n{stripped}"
        elif _RULE.fullmatch(stripped):
            if not gap and nodes[-1].kind in ("line", "numbered") and stripped[0] in "=-":
                nodes[-1].kind, nodes[-1].level = "heading", 1 + (stripped[0] == "-")
            gap = True
        elif re.search(r"[^\W_]|^#+ [^\x00-\x7f]", stripped):  # a heading may be one symbol
            node = _marked(stripped)
            node.indent, node.after_gap = len(line) - len(line.lstrip()), gap
            # Pasting loses the indents of a nested list, but keeps its change of bullet.
            if node.kind != "bullet":
                outer = None
            elif stripped[0] in _SOLID_BULLETS:
                outer = node.indent
            elif outer is not None:
                node.indent = max(node.indent, outer + 2)
            nodes.append(node)
            gap = False
        else:
            gap = True
    return nodes


def _marked(line: str) -> Block:
    node = Block("table" if line.startswith("|") else "line", line)
    if found := _HEADING.match(line):
        node = Block("heading", re.sub(r" #+$", "", found[2]), level=len(found[1]))
    elif found := _BOLD_LINE.fullmatch(line):
        node = Block("heading", found[2].strip(), level=_BOLD_LEVEL)
    elif found := _BULLET.match(line):
        typed_twice = _BULLET.match(found[1]) if found[1][:1] not in "o-" else None
        node = Block("bullet", (typed_twice or found)[1])
    bold = "**" if node.text.startswith("**") else ""
    if found := _NUMBER.match(node.text.removeprefix(bold)):
        node.text = bold + found["text"]
        node.number = found["named"] or found["dotted"] or found["whole"] or found["letter"]
        if node.kind == "line":
            node.kind, node.level = "numbered", node.number.count(".") + 1
    return node


def _joined(nodes: list[Block]) -> list[Block]:
    """Join each wrapped line to the one it continues."""
    joined: list[Block] = []
    lower = sum(node.kind == "line" and node.text[:1].islower() for node in nodes)
    typed_in_lower_case = lower > len(nodes) / 2 and all(node.kind == "line" for node in nodes)
    for node in nodes:
        may_continue = joined and node.kind == "line" and not node.after_gap
        if may_continue and _continues(joined[-1], node, typed_in_lower_case):
            joined[-1].text += f" {node.text}"
        else:
            joined.append(node)
    return joined


def _continues(last: Block, line: Block, typed_in_lower_case: bool) -> bool:
    if last.kind in ("heading", "table"):
        return False
    tail = last.text[-300:]
    if _UNFINISHED.search(tail) or tail.count("(") > tail.count(")"):
        return True
    if last.kind == "line":
        wraps = len(last.text) > 50 and line.text[0].islower() and not typed_in_lower_case
        has_list = [bool(re.search(r": .*[;,]", each)) for each in (tail, line.text[:300])]
        is_its_own = has_list[1] and line.text[0].isupper()
        return wraps or (line.indent > last.indent and has_list[0] and not is_its_own)
    if last.kind == "numbered" and last.level == 1 and not re.search(r": \S|\*\* ?\S", last.text):
        return len(last.text) > 60 and line.text[0].islower()  # otherwise it describes the track
    if line.indent > last.indent or line.text[0].islower():
        return True
    # Flush with its bullet, a line goes on a long one unless it opens a list of its own.
    return len(last.text) > 60 and not line.text.endswith(":") and ";" in tail


def _holds(outer: Block, node: Block, open_nodes: list[Block]) -> bool:
    if node.kind == "heading":
        return outer.kind == "heading" and outer.level < node.level
    if outer.kind == "heading":
        return True
    if outer.kind == node.kind == "numbered":
        if outer.level != node.level:
            return outer.level < node.level
        if node.level > 1:
            return False
        if _style(outer) != _style(node):  # 1. then a)
            return _style(node) not in map(_style, open_nodes)
        # Numbers set flush right differ by one space.
        return node.indent > outer.indent + 1
    if outer.kind == node.kind == "line" and re.search(r": .*;", outer.text[:300]):
        return False  # it has its sub-tracks already, so the indent is a typo
    if abs(node.indent - outer.indent) > 1:
        return node.indent > outer.indent and not (outer.kind == "line" and is_prose(outer.text))
    if outer.kind == "line":
        if node.kind == "numbered" and any(each.kind == "numbered" for each in open_nodes):
            return False
        return node.kind != "line" and not is_prose(outer.text)
    if outer.kind == "numbered":
        return node.kind == "bullet" or (outer.level == 1 and not node.after_gap)
    return False


def _style(node: Block) -> str:
    if node.kind != "numbered":
        return ""
    return "1" if node.number[0].isdigit() else "A" if node.number.isupper() else "a"


def is_prose(text: str) -> bool:
    """Whether a line is a sentence, and not a name or a list of keywords."""
    words = text.lower().split()
    if text.startswith(QUOTED):
        return True
    label = text.partition(":")[0].lower().split()
    if re.match(r"[^.:]{3,100}: .*[;,]", text) and _SENTENCE_WORDS.isdisjoint(label):
        return False
    if text.count(";") > 1 and not re.search(r"[a-z]{3}\. [A-Z]", text.partition(";")[0]):
        return False  # keywords, unless a whole sentence comes before them
    closes = text.endswith((".", "!", ":", "?"))
    has_verb = not _SENTENCE_WORDS.isdisjoint(words)
    commas = text.count(",")
    return (has_verb and (closes or len(words) > 12)) or (closes and len(words) > 10 + 2 * commas)
