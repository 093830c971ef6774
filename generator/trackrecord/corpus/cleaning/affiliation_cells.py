"""Cells of affiliations that have a structure of their own: names, numbers and brackets."""

import re
from functools import lru_cache

from trackrecord.corpus.cleaning.values import comparable, items_in, split_outside
from trackrecord.corpus.records import Value, as_list

_AFTER_NAME = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)(?=[*\s]*(?:[;,|\n]|and |$))")
_ROLE = re.compile(
    r"eds?\b|editor|corresp|contact|present|speaker|primary|equal|\w+/(?:her|him|them)|orcid|jr|sr"
    r"|[^a-z]*$(?<![A-Z])",
    re.I,
)
# 1: and 1. and (1) and [1] and ¹ and the 1 of 1Yale, but not that of 3M or Lyon 1.
_MARK = r"\d\d?(?::|[.)](?= ))|\(\d\d?\)|\[\d\d?\]|[¹²³⁴⁵⁶⁷⁸⁹]+"
_OPENS_NUMBERED = re.compile(rf"\s*(?:{_MARK})")
_NUMBERED = re.compile(rf"(?<![^\s;,])(?:{_MARK})(?=\s*\d?[^\W\d])")
_FOOTNOTE = re.compile(r"(?<!\S)\d(?=[A-Z][a-z]{3})|\(\d\d?(?:, ?\d\d?)*\)(?=\s*(?:;|$))")


@lru_cache(maxsize=2**15)
def addresses_in(text: str, latex: bool = False) -> tuple[str, ...]:
    if _OPENS_NUMBERED.match(text):
        text = _NUMBERED.sub(";", text)
    if not text.startswith(("['", '["')):  # Web of Science puts the authors first, in brackets
        text = re.sub(r"\[[^\[\]]*\](?= )", ";", text)
    return tuple(items_in(_FOOTNOTE.sub(";", text), latex=latex))


def bracketed(authors: Value) -> list[str]:
    """The affiliations in `Ana Diaz, Cho Wong (MIT); Bo Li (CMU)`, as CMT and HotCRP write it."""
    text = authors if isinstance(authors, str) else ";".join(authors)
    if not text.rstrip("*; \n").endswith(")"):
        return []
    return [each for each in _AFTER_NAME.findall(text[:20_000]) if not _ROLE.match(each.strip())]


def without_authors(value: Value, authors: Value) -> Value:
    """Dimensions writes `Diaz, Ana (MIT; Yale); Li, Bo ()`, and others `Ana Diaz: MIT`.

    Only the paper's own authors tell that from `Google (United States)`.
    """
    if not re.search("[(:]", "".join(as_list(value))):
        return value
    known = _name_words(" ".join(as_list(authors)))
    known -= _name_words(" ".join(bracketed(authors)))
    items = [item for text in as_list(value) for item in _by_author(text)]
    kept = [_after_author(item, known) for item in items]
    return value if kept == items else [each for each in kept if each.strip()]


def _by_author(text: str) -> list[str]:
    """An address may leave a bracket open, which must not swallow the authors after it."""
    pieces = re.split(r"(?<=\));(?=[^();]{1,60}\()", text)
    return [item for piece in pieces for item in split_outside(piece, ";", "(", ")")]


def _after_author(item: str, known: set[str]) -> str:
    name, *rest = re.split(r"[(:]", item, maxsplit=1)
    words = _name_words(name)
    if len(re.findall(r"\w+", name)) < 2 or not words or not words <= known:
        return item
    inside = "".join(rest).strip()
    return inside.removesuffix(")") if item[len(name) :].startswith("(") else inside


def _name_words(text: str) -> set[str]:
    """Without initials, which one column may give and another not."""
    return {comparable(word) for word in re.findall(r"\w{2,}", text)}
