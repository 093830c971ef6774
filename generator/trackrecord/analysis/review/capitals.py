"""One way with capitals for all the lines of a draft."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, Self

from trackrecord.prose import sentence_case
from trackrecord.text.wording import Wording
from trackrecord.text.words import is_grammar

_WORD = re.compile(r"(?<![\w'’])[^\W\d_][\w'’-]*")
_AS_GOOD_AS_ALL = 0.9


def common_words(lines: Iterable[str], forms: Mapping[str, str], wording: Wording) -> list[str]:
    """The lines' words that are no names: the papers write them without a capital."""
    words = sorted({word.lower() for line in lines for word in _WORD.findall(line)})
    return [
        word
        for word in words
        if all(
            forms.get(part.lemma, "" if part.kind == "content" else part.lemma).islower()
            for part in wording.split(word)
        )
    ]


@dataclass(frozen=True)
class Capitals:
    """A call that keeps to lower case or to Title Case stays so. Any other gets sentence case."""

    style: Literal["lower", "sentence", "title"]
    common: Collection[str]

    @classmethod
    def of(cls, lines: Iterable[str], common: Collection[str] = ()) -> Self:
        plain = [line for line in lines if _is_plain(line.split()[0].split("-")[0])]
        if plain and sum(line[0].islower() for line in plain) >= _AS_GOOD_AS_ALL * len(plain):
            return cls("lower", common)
        titled = Counter(_is_titled(line) for line in plain if len(_long_words(line)) > 1)
        return cls("title" if titled[True] > titled[False] else "sentence", common)

    def written(self, line: str) -> str:
        if self.style == "lower":
            return line
        if self.style == "title":
            return sentence_case(_WORD.sub(lambda word: _raised(word[0]), line))
        if _is_titled(line):
            line = line[0] + _WORD.sub(self._lowered, f"_{line[1:]}")[1:]
        return sentence_case(line)

    def _lowered(self, word: re.Match[str]) -> str:
        plain = all(map(_is_plain, word[0].split("-"))) and len(word[0]) > 1
        return word[0].lower() if plain and word[0].lower() in self.common else word[0]


def _is_plain(word: str) -> bool:
    """Unlike "NLP", "mBERT" and "3D", which have one way to be written."""
    return word[:1].isalpha() and word[1:] == word[1:].lower()


def _long_words(line: str) -> list[str]:
    return [w for w in _WORD.findall(line) if _is_plain(w.split("-")[0]) and not is_grammar(w)]


def _is_titled(line: str) -> bool:
    return all(word[0].isupper() for word in _long_words(line))


def _raised(word: str) -> str:
    return word if is_grammar(word) else sentence_case(word)
