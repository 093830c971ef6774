"""The acronyms that papers define, as in "large language models (LLMs)"."""

import re
from collections.abc import Iterator

from trackrecord.text.tokens import singular_acronym

_BRACKETED = re.compile(r"\(([^\W\d_][\w-]{1,9})\)")
_MARK = re.compile(r"[^\w' –-]")
_BETWEEN = re.compile("[ –-]+")
_REACH = 100  # letters before the bracket
_WORD_START = re.compile(r"(?<![\w'])\w")
_SMALL = frozenset({"a", "an", "and", "by", "for", "from", "in", "of", "on", "the", "to", "with"})


def definitions(text: str) -> Iterator[tuple[str, str]]:
    """Each acronym in brackets, in the singular, with the words before it that it stands for."""
    for found in _BRACKETED.finditer(text):
        acronym = singular_acronym(found[1])
        if sum(map(str.isupper, acronym)) > 1:
            before = _MARK.split(text[max(0, found.start() - _REACH) : found.start()])[-1]
            if words := _spelt_out(acronym, before.strip()):
                yield acronym, words


def _spelt_out(acronym: str, before: str) -> str:
    """The last words that hold the acronym's letters in order, and begin with its first.

    Words whose initials are those letters are preferred, and then the fewest.
    """
    letters = [letter for letter in acronym.lower() if letter.isalnum()]
    starts = [each.start() for each in _WORD_START.finditer(before)][-len(letters) - 3 :]
    fitting = []
    for start in starts:
        tail = before[start:].lower()
        rest = iter(tail)
        if tail[0] == letters[0] and all(letter in rest for letter in letters):
            words = _BETWEEN.split(tail)
            initials = ["".join(w[:1] for w in words if w not in left) for left in ((), _SMALL)]
            exact = acronym.lower() in (initials[:1] if words[0] in _SMALL else initials)
            if words[-1] not in _SMALL and (exact or words[0] not in _SMALL):
                fitting.append((not exact, len(words), before[start:]))
    return min(fitting)[2] if fitting else ""
