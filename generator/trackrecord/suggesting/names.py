"""Pairs of names, of concepts or of institutions, that are written much alike."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trackrecord.analysis.tracks.names import by_initials, is_acronym, name_key, near_match
from trackrecord.text.tokens import words_of
from trackrecord.text.words import is_grammar

# difflib's ratio. "Anaesthesia" and "anesthesia" reach it; "Austria" and "Australia" do not.
_SPELLING_VARIANT = 0.9


class Resemblance(NamedTuple):
    one: str
    other: str
    reason: str
    close: bool  # if not, it is often chance, and the papers must bear it out


def content_words(name: str) -> frozenset[str]:
    words = (word for word in words_of(name) if word[0].isalnum())
    return frozenset(name_key(word) for word in words if word.isupper() or not is_grammar(word))


def resembling(names: Sequence[str]) -> Iterator[Resemblance]:
    """Only the word in which two names differ is compared, or all long names would be near."""
    by_words: dict[frozenset[str], str] = {}
    by_other_words: defaultdict[frozenset[str], dict[str, str]] = defaultdict(dict)
    for name in names:
        words = content_words(name)
        if not words:
            continue
        if (first := by_words.setdefault(words, name)) != name:
            yield Resemblance(first, name, "the same words", close=True)
            continue
        for word in sorted(filter(str.isalpha, words)):  # "type 1" is no slip for "type 11"
            rivals = by_other_words[words - {word}]
            if near := near_match(word, rivals):
                close = bool(near_match(word, [near], _SPELLING_VARIANT))
                yield Resemblance(rivals[near], name, "a word spelt alike", close)
            rivals[word] = name
    in_full = [name for name in by_words.values() if " " in name]
    for name in filter(is_acronym, names):
        same_start = (each for each in in_full if name_key(each)[0] == name_key(name)[0])
        if spelt_out := by_initials(name, same_start):
            yield Resemblance(spelt_out, name, "initials", close=len(name) > 2)
