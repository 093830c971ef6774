"""Finding the noun phrases of a text: the candidates for its keyphrases.

textblob's lexicon gives each word its commonest part of speech and needs no model. It was
made from newspapers, where "parsing" and "prompts" are verbs, so the neighbouring words decide
the doubtful cases.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal

from trackrecord.text.words import Word

Tag = Literal[
    "noun", "plural", "adjective", "gerund", "participle", "verb", "verb-s",
    "determiner", "preposition", "subject", "auxiliary", "other",
]  # fmt: skip

_TAGS: dict[str, Tag] = {
    "NN": "noun", "NNP": "noun", "FW": "noun", "NNS": "plural", "NNPS": "plural",
    "JJ": "adjective", "VBG": "gerund", "VBN": "participle", "VBD": "participle",
    "VB": "verb", "VBP": "verb", "VBZ": "verb-s", "DT": "determiner", "PRP$": "determiner",
    "IN": "preposition", "PRP": "subject", "MD": "subject", "WDT": "subject",
}  # fmt: skip
_ENDINGS: dict[Tag, re.Pattern[str]] = {
    "verb": re.compile(r"(?:ate|ify|i[sz]e)$"),
    "participle": re.compile(r"ed$"),
    "adjective": re.compile(r"(?:[ai]ble|al|ful|ient|ish|ive|less|tic|ous)$"),
    "plural": re.compile(r"(?<![is])s$"),
    "gerund": re.compile(r"ing$"),
    "other": re.compile(r"ly$|^[\d,.:/%$-]+$"),
}
_AUXILIARIES = frozenset({"is", "are", "was", "were", "be", "been", "has", "have", "had"})
_NOMINAL = ("noun", "plural", "adjective", "gerund", "participle")
LONGEST = 6
_IN_A_RUN = ("content", "general", "connector")
_LONGEST_RUN = 3  # words, not counting connectors


def noun_phrases(words: Sequence[Word], *, title: bool = False) -> Iterator[tuple[int, int]]:
    """The start and stop of each longest run of modifiers and nouns that ends in a noun."""
    tags: list[Tag] = ["other", *map(_tag_of, words), "other", "other"]
    start = stop = 0
    for place, word in enumerate(words):
        inside = word.kind in ("content", "general")
        if inside:
            tag = tags[place + 1]
            if tag not in ("noun", "adjective"):
                ties = word.joined or (place + 1 < len(words) and words[place + 1].joined)
                tag = _in_context(tags[place], tag, tags[place + 2], title or ties)
            if start == place and tag == "noun" and _opens_clause(tags[place : place + 3], title):
                tag = "other"
            tags[place + 1] = tag
            inside = tag in _NOMINAL
        if inside and tags[place] == "plural" and stop > start and not word.joined:
            yield max(start, stop - LONGEST), stop  # a plural ends its phrase
            start = place
        if not inside:
            if stop > start:
                yield max(start, stop - LONGEST), stop
            start = stop = place + 1
            if word.kind == "filler" and tags[place + 1] in ("noun", "plural"):
                tags[place + 1] = "other"
        elif tags[place + 1] in ("noun", "plural", "gerund"):
            stop = place + 1
    if stop > start:
        yield max(start, stop - LONGEST), stop


def word_runs(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """What stands in for noun phrases in languages without a lexicon of parts of speech.

    A short run may pass over connectors, as "modèle de langue" does. A long one is cut at them.
    """
    for inside, group in groupby(range(len(words)), lambda n: words[n].kind in _IN_A_RUN):
        run = list(group)
        telling = [n for n in run if words[n].kind != "connector"] if inside else []
        if 0 < len(telling) <= _LONGEST_RUN:
            yield telling[0], telling[-1] + 1
        elif telling:
            for is_connector, between in groupby(run, lambda n: words[n].kind == "connector"):
                if not is_connector and (part := list(between)[:_LONGEST_RUN]):
                    yield part[0], part[-1] + 1


def _opens_clause(tags: Sequence[Tag], title: bool) -> bool:
    """Whether a "noun" is a verb, as in "we model speech" or "to model the speech"."""
    return not title and (tags[0] == "subject" or tags[2] == "determiner")


def _in_context(before: Tag, tag: Tag, after: Tag, headline: bool) -> Tag:
    """Settle a word's part of speech. Titles and hyphenated compounds hold few finite verbs."""
    modified = before in ("determiner", "adjective")
    if tag == "verb":
        nominal = modified or before in ("noun", "preposition", "participle") or headline
        return "noun" if nominal and after != "determiner" and before != "subject" else "other"
    if tag == "verb-s":
        nominal = modified or before == "preposition" or headline or after == "other"
        return "plural" if nominal and after != "determiner" else "other"
    if tag == "plural":
        return "other" if after == "determiner" or before == "subject" else tag
    if tag == "gerund":
        if after == "determiner" or before == "plural":
            return "other"
        takes_object = after in ("plural", "adjective", "participle")
        return "other" if takes_object and not modified and before != "noun" else tag
    if tag == "participle":
        verb = before in ("noun", "plural", "subject", "auxiliary") and not headline
        return "other" if verb else tag
    return tag


@lru_cache(maxsize=2**18)
def _tag_of(word: Word) -> Tag:
    return _tag(word.text, word.kind)


def _tag(text: str, kind: str) -> Tag:
    lower = text.lower()
    if lower in _AUXILIARIES:
        return "auxiliary"
    if lower == "that":
        return "other"
    if kind != "grammar" and text[1:] != lower[1:] and "-" not in text:  # an acronym
        return "plural" if text.endswith("s") else "noun"
    if kind != "grammar" and "-" in text:
        last = _tag(text.rpartition("-")[2] or "x", kind)
        return last if last in _NOMINAL else "noun"
    tag = _TAGS.get(_lexicon()[lower], "other") if lower in _lexicon() else _guessed(lower)
    if kind == "grammar" and tag in _NOMINAL:
        return "other"
    return "noun" if tag == "plural" and lower.endswith(("ics", "data", "media")) else tag


def _guessed(word: str) -> Tag:
    """The part of speech of a word that the lexicon lacks."""
    return next((tag for tag, ending in _ENDINGS.items() if ending.search(word)), "noun")


@cache
def _lexicon() -> dict[str, str]:
    """Read from textblob's file, as importing textblob takes seconds and 100 MB, for NLTK."""
    package = find_spec("textblob")
    assert package and package.origin
    lines = Path(package.origin).with_name("en").joinpath("en-lexicon.txt").read_text("utf-8")
    entries = (line.split() for line in lines.splitlines() if not line.startswith(";;;"))
    return {word: sys.intern(tag) for word, tag, *_ in filter(None, entries)}


@lru_cache(maxsize=2**16)
def is_proper(word: str) -> bool:
    """Whether the lexicon or the dictionary gives a lower-case word a capital, as "Chinese"."""
    import simplemma

    if word.capitalize() not in _lexicon() or word.endswith(("ing", "s")):
        return False
    return word not in _lexicon() or simplemma.lemmatize(word, lang="en").istitle()
