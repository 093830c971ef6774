"""Telling when two spellings name the same track."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from trackrecord.corpus.records import Track
from trackrecord.text.tokens import spelling, words_of
from trackrecord.text.words import is_grammar

_NUMBERING = re.compile(
    r"^\W*(?:(?:track|area|topic|theme)\s*#?(?:\d+|[a-z]\b)|[a-z]?\d+(?:\.\d+)*\b|[a-z](?=[.)]\s))"
)
_NEAR_MATCH = 0.75  # difflib's ratio; any lower, "Machine Vision" matches "Machine Translation"
_SILENT = frozenset({"and", "the", "track", "area"})
_SUB_DIVIDER = re.compile(r"\s*(?:->|→|>|::?|/|\s[–—-]\s|\()\s*")
_FORMATS = frozenset(
    """
    main conference regular full long short paper poster oral spotlight talk presentation plenary
    research technical general finding demo demonstration industry session accept accepted none n a
    na unknown tbd
    """.split()  # noqa: SIM905
)


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """A name without its case, accents, number, punctuation, plurals and "and" or "&"."""
    words = _name_words(name)
    words = [word for word in words if word not in _SILENT] or words
    return "".join(words) or name


def _name_words(name: str) -> list[str]:
    """Its folded words. A number that it begins with counts only if there is nothing else."""
    return _folded_words(_NUMBERING.sub("", name.casefold())) or _folded_words(name)


def _folded_words(text: str) -> list[str]:
    unaccented = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return [spelling(word).strip() or word for word in words_of(unaccented) if word[0].isalnum()]


def by_initials(code: str, tracks: Iterable[str]) -> str:
    """The one track whose initials these are, or ""."""
    found = [track for track in tracks if _initials(track) == name_key(code)]
    return found[0] if len(found) == 1 else ""


def near_match(name: str, tracks: Iterable[str], cutoff: float = _NEAR_MATCH) -> str:
    """The track whose name is spelt much like this one, or ""."""
    by_key = {name_key(track): track for track in tracks}
    close = get_close_matches(name_key(name), by_key, n=1, cutoff=cutoff)
    return by_key[close[0]] if close else ""


def _initials(name: str) -> str:
    return "".join(word[0] for word in _name_words(name) if not is_grammar(word))


def acronym(name: str) -> str:
    """The initials of a name of two to four plain words, and otherwise nothing."""
    words = name.split()
    plain = 2 <= len(words) <= 4 and all(word.isalpha() and len(word) > 3 for word in words)
    return "".join(word[0] for word in words).upper() if plain else ""


def is_acronym(form: str) -> bool:
    return " " not in form and sum(letter.isupper() for letter in form) > 1


def is_format(declared: str) -> bool:
    """Whether a value such as "Main track" or "Poster" names a format, and not a subject."""
    words = set(_folded_words(declared))
    return words - _SILENT <= _FORMATS and words - _SILENT not in ({"a"}, {"n"})  # but "N/A" is


def named_by(
    declared: str, tracks: Sequence[Track], alias: Callable[[str], str] = lambda _: ""
) -> list[str]:
    """The tracks that a paper's declared value names, in order. Empty if it names none."""

    def one(name: str) -> str:
        return alias(name) or _one(name, tracks)

    if found := one(declared):
        return [found]
    parts = list(map(one, declared.split(";")))
    if parts[0]:
        return list(dict.fromkeys(filter(None, parts)))
    # "Machine Learning -> Clustering" names a track, and then a part of it.
    heads = [declared[: divider.start()] for divider in _SUB_DIVIDER.finditer(declared)]
    return next(([found] for head in reversed(heads) if (found := one(head))), [])


def _one(declared: str, tracks: Sequence[Track]) -> str:
    key = name_key(declared)
    number = re.fullmatch(r"(?i)\s*(?:track|area)?\s*#?(\w+?)(?:\.\d+)*\.?\s*", declared)
    for found in (
        [t for t in tracks if t.name == declared],
        [t for t in tracks if name_key(t.name) == key],
        [t for t in tracks if number and t.number.casefold() == number[1].casefold()],
        [t for t in tracks if acronym(t.name) and acronym(t.name) == declared.strip()],
    ):
        if len(found) == 1:
            return found[0].name
    return ""
