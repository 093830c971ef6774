"""Each word's lemma, and whether it says anything of what a paper is about."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import chain
from typing import Literal

from trackrecord.text import stopwords
from trackrecord.text.languages import ENGLISH, commonness, connectors, function_words
from trackrecord.text.tokens import Cutter, american, singular_acronym, tokens

Kind = Literal["content", "general", "filler", "grammar", "connector"]

_EVERYDAY = 5.5  # on Zipf's scale: about the 300 commonest words of a language

# Where the dictionary's lemma is another word in research writing.
_OWN_LEMMAS = {"datum": "data", "media": "media", "bases": "base", "based": "based", "best": "best"}

# A hyphen after one of these, or before one of the endings, is inside a word.
_PREFIX_LIST = """
anti auto bi co cross de e few fine full hand high hyper in inter intra k large long low macro many
meta micro mid mini multi n non off on one open out over post pre pseudo quasi re real self semi
short small socio spatio sub super t tele two un under uni well zero so
"""
_PREFIXES = frozenset(_PREFIX_LIST.split())
_ENDINGS = frozenset({"shot", "grained", "off", "up", "down", "out", "in", "on", "edge", "like"})
_INFIXES = frozenset({"of", "to", "the", "in", "and", "by", "as", "a", "on"})


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A word or a mark. `joined` says that a hyphen ties it to the word before.

    Each token's words are made once, so they are compared by identity, which is far quicker.
    """

    text: str
    lemma: str
    kind: Kind
    joined: bool


def split(text: str, language: str = ENGLISH, cut: Cutter = tokens) -> list[Word]:
    """The words and marks of a text."""
    return list(chain.from_iterable(map(_splitter(language), cut(text))))


@cache
def _splitter(language: str) -> Callable[[str], tuple[Word, ...]]:
    return lru_cache(maxsize=2**18)(partial(_words_of, language=language))


def _words_of(token: str, language: str) -> tuple[Word, ...]:
    if token.lower().endswith("n't"):
        token = "not"
    token = token.partition("'")[0]
    if language != ENGLISH:
        parts = filter(None, token.split("-"))
        return tuple(_word_in(language, part, joined=n > 0) for n, part in enumerate(parts))
    words = []
    for place, part in enumerate(_compound_parts(token)):
        lemma = _lemma(part)
        words.append(Word(part, lemma, _kind(part, lemma), joined=place > 0))
    return tuple(words)


def _word_in(language: str, text: str, *, joined: bool) -> Word:
    """For a language without lists of its filler, how common a word is tells its kind."""
    import simplemma  # slow to import

    lower = singular_acronym(text).lower()
    if lower in connectors(language):
        return Word(text, lower, "connector", joined)
    if len(lower) < 2 or lower in function_words(language) or not any(map(str.isalpha, lower)):
        return Word(text, lower, "grammar", joined)
    is_acronym = singular_acronym(text).isupper() or not lower.isalpha()
    lemma = lower if is_acronym else simplemma.lemmatize(lower, lang=language).lower()
    everyday = commonness(lemma, language) >= _EVERYDAY
    return Word(
        text, lemma if lemma.isalpha() else lower, "general" if everyday else "content", joined
    )


def _compound_parts(token: str) -> list[str]:
    """Split "graph-based", but keep "pre-training", "GPT-4" and "text-to-speech" whole."""
    parts = token.split("-")
    if len(parts) == 1 or not all(parts) or _INFIXES.intersection(map(str.lower, parts[1:-1])):
        return [token]
    words = [parts[0]]
    for part in parts[1:]:
        last = words[-1].lower()
        if last in _PREFIXES or last.isdigit() or part.lower() in _ENDINGS or part[0].isdigit():
            words[-1] += f"-{part}"
        else:
            words.append(part)
    return words


def _lemma(word: str) -> str:
    word = singular_acronym(word)
    if word.isupper() and len(word) <= 4:
        return word.lower().replace("-", "")
    *head, last = word.lower().split("-")
    if not head and last.startswith(("pretrain", "finetun")):  # as if hyphenated
        cut = 3 if last.startswith("pre") else 4
        head, last = [last[:cut]], last[cut:]
    return "".join(head) + _plain_lemma(last) if last else word


@lru_cache(maxsize=2**18)
def _plain_lemma(word: str) -> str:
    import simplemma  # slow to import, and cached builds never need it

    if not word.isalpha():
        return word
    word = american(word)
    if word in _OWN_LEMMAS:
        return _OWN_LEMMAS[word]
    if len(word) > 3 and not simplemma.is_known(word, lang="en"):
        plural = word.endswith("s") and not word.endswith(("ss", "us", "is", "ics"))
        return word[:-1] if plural else word
    if len(word) <= 3 and not word.endswith("s"):
        return word
    lemma: str = simplemma.lemmatize(word, lang="en").lower()
    if lemma != word and lemma.endswith("ing"):  # embeddings, embedding, embed
        lemma = simplemma.lemmatize(lemma, lang="en").lower()
    return lemma if lemma.isalpha() and len(lemma) > 1 else word


def _kind(text: str, lemma: str) -> Kind:
    lower = text.lower()
    if len(lemma) < 2 or is_grammar(lower) or not any(map(str.isalpha, lemma)):
        return "grammar"
    # The dictionary keeps participles that are also adjectives, such as "developed", as they are.
    stems = {lemma, lemma[:-1], lemma[:-2]} if lemma.endswith("ed") and len(lemma) > 5 else {lemma}
    if stems & _lemmas_of(stopwords.FILLER):
        return "filler"
    if stems & _lemmas_of(stopwords.GENERAL):
        return "general"
    if is_grammar(lemma) and not text.isupper():
        return "grammar"
    if lower.endswith("ly") and len(lower) > 5 and not _NOUN_IN_LY.search(lower):
        return "filler"
    return "content"


_NOUN_IN_LY = re.compile(r"(?:anomaly|assembly|family|supply|poly|fly|elderly|bully|reply|italy)$")


@cache
def _lemmas_of(word_list: str) -> frozenset[str]:
    return frozenset(map(_lemma, word_list.split()))


def is_container(lemma: str) -> bool:
    return lemma in _lemmas_of(stopwords.CONTAINERS)


def is_grammar(word: str) -> bool:
    return word.lower() in function_words(ENGLISH)


def is_general(lemma: str) -> bool:
    return lemma in _lemmas_of(stopwords.GENERAL)
