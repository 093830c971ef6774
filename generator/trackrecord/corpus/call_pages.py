"""What a call brings along when it is taken from a web page: markup, menus, dates and names."""

import re
from dataclasses import replace
from itertools import pairwise

from trackrecord.corpus.outline import Node, is_prose

# These cannot be the name of a track, as "Registration" or "Publication" can.
CLOSING = (
    r"(?:important|key) dates|deadlines|contacts?(?: us| information)?|how to submit|"
    r"(?:paper )?(?:submissions?|authors?|formatting) "
    r"(?:guidelines|instructions|details|information|process|policy|site)|paper submissions?|"
    r"(?:double|dual|multiple)[ -]submissions?(?: policy)?|anonymity(?: period| policy)?|"
    r"code of (?:ethics|conduct)|camera[ -]ready(?: \w+)?|instructions for authors|"
    r"review(?:ing)? (?:process|policy)|organi[sz]ers|"
    r"(?:general|organi[sz]ing|(?:technical )?program(?:me)?|steering|pc) "
    r"(?:committee|(?:co-)?chairs?)"
)
_CLOSING = re.compile(rf"\W*(?:{CLOSING})\W*", re.I)
_OPENING = re.compile(
    r"(?:\S+ ){0,3}(?:topics|areas|tracks|themes)(?: of interest)?"
    r"|.*\b(?:topics|areas|tracks|themes|limited to|following)\b.*[:.]",
    re.I,
)
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_FURNITURE = re.compile(
    rf"\b{_MONTH}\.? \d{{1,4}}(?:st|nd|rd|th)?\b|\b\d\d?(?:st|nd|rd|th)? {_MONTH}\b"
    r"|\b20\d\d-\d\d-\d\d\b|\b\d\d?[./]\d\d?[./]20\d\d\b|©|\ball rights reserved"
    r"|^(?:home|menu|skip to (?:main )?content|back to top)(?:$| [|>»·/] )"
    r"|^(?:contact|e-?mail|website):|^https?://\S+$|\bcall for papers\W*$",
    re.I,
)
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z\d]{0,9})\b[^<>]{0,2000}>|<![^<>]{0,200}>")
_UNSEEN = ("head", "script", "style", "nav", "footer")


def from_html(text: str) -> str:
    """A saved page's headings and lists as Markdown. Any other text is returned as it is."""
    if not re.search(r"</(?:li|h[1-6]|body)>", text, re.I) or re.search(r"^#+ ", text, re.M):
        return text
    parts, at, depth, unseen = [], 0, 0, ""
    for tag in _TAG.finditer(text):
        if not unseen:
            parts.append(re.sub(r"\s+", " ", text[at : tag.start()]))
        at, closes, name = tag.end(), bool(tag[1]), (tag[2] or "").lower()
        if unseen:
            unseen = "" if closes and name == unseen else unseen
        elif name in _UNSEEN and not closes:
            unseen = name
        elif name in ("ul", "ol"):
            depth = min(max(0, depth + (-1 if closes else 1)), 20)
            parts.append("\n")
        elif name == "li" and not closes:
            parts.append("\n" + "\t" * (depth - 1) + "- ")
        elif re.fullmatch(r"h[1-6]", name):
            parts.append("\n\n" if closes else f"\n\n{'#' * int(name[1])} ")
        elif name in ("p", "div", "br", "tr", "dt", "dd"):
            parts.append(" " if depth else "\n" if name == "br" else "\n\n")
        elif name in ("b", "strong"):
            parts.append("**")
    return re.sub(r"\n +", "\n", "".join((*parts, "" if unseen else text[at:])))


def without_furniture(nodes: list[Node]) -> list[Node]:
    """Less menus, dates, and the plain lines that follow a heading such as `Important Dates`."""
    kept, after_closing, closed = [], [], False
    for node in nodes:
        text = node.text[:300]
        if node.kind != "line" or node.children or _OPENING.fullmatch(text):
            closed = closed and node.kind == "bullet"
        elif _CLOSING.fullmatch(text):
            closed = True
            continue
        is_short = len(node.text) < 100 and not node.children and not node.number
        if not (is_short and node.kind != "heading" and _FURNITURE.search(text)):
            after_closing.append(node)
            kept += [] if closed else [node]
    # With nothing left, the heading did not reach as far as the end of the page.
    has_names = any(node.children or not is_prose(node.text) for node in kept)
    return kept if has_names else after_closing


def by_marked_names(nodes: list[Node]) -> list[Node]:
    """Plain lines under names that end in a colon, or are in capitals. Empty if there are none."""
    colons = [node.text.endswith(":") for node in nodes]
    capitals = [node.text.isupper() and len(node.text) > 5 for node in nodes]  # not an acronym
    for marks in (colons, capitals):
        if sum(marks) > 1 and marks[0] and sum(marks) <= len(marks) / 2:
            groups: list[Node] = []
            for node, is_name in zip(nodes, marks, strict=True):
                if is_name:
                    groups.append(replace(node, children=list(node.children)))
                else:
                    groups[-1].children.append(node)
            return groups
    return []


def by_turns(nodes: list[Node]) -> list[Node]:
    """Names that take turns with a sentence or a line of keywords. Empty if they do not."""

    def describes(node: Node) -> bool:
        keywords = ":" not in node.text and re.search(r"[,;] (?!and\b|or\b)[a-z]", node.text)
        return node.kind == "line" and not node.children and bool(keywords or is_prose(node.text))

    pairs = [
        replace(name, children=[text])
        for name, text in pairwise(nodes)
        if not name.children and not describes(name) and describes(text)
    ]
    names = sum(not describes(node) for node in nodes)
    return pairs if len(pairs) == names > 1 else []
