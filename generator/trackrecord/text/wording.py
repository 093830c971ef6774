"""How any text is read: in the papers' language, with the owner's synonyms and stop words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from trackrecord.text.languages import ENGLISH
from trackrecord.text.tokens import Cutter, tokens
from trackrecord.text.words import Word, split


@dataclass(frozen=True)
class Wording:
    """`synonyms` maps a preferred term to those read as it. Both kinds may be several words."""

    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    stop_words: tuple[str, ...] = ()
    language: str = ENGLISH  # of the papers

    def split(self, text: str, cut: Cutter = tokens) -> list[Word]:
        """The words of a text, with synonyms replaced and the owner's stop words as filler."""
        words = split(text, self.language, cut)
        if not self._rules:
            return words
        result: list[Word] = []
        place = 0
        while place < len(words):
            for lemmas, replacement in self._rules.get(words[place].lemma, ()):
                if [word.lemma for word in words[place : place + len(lemmas)]] == lemmas:
                    result += replacement
                    place += len(lemmas)
                    break
            else:
                result.append(words[place])
                place += 1
        return result

    def lemmas(self, text: str, cut: Cutter = tokens, *, general: bool = False) -> list[str]:
        """The lemmas of a text's content words, and if asked of its general words too."""
        kinds = ("content", "general") if general else ("content",)
        return [word.lemma for word in self.split(text, cut) if word.kind in kinds]

    @cached_property
    def _rules(self) -> dict[str, list[tuple[list[str], list[Word]]]]:
        """For each first lemma, the terms it begins and what replaces them, longest first."""
        pairs = [
            (term, [replace(w, kind="filler") for w in split(term, self.language)])
            for term in self.stop_words
        ]
        for preferred, others in self.synonyms.items():
            # The preferred term stands for itself, lest a shorter synonym rewrite part of it.
            pairs += [(term, split(preferred, self.language)) for term in (*others, preferred)]
        rules: dict[str, list[tuple[list[str], list[Word]]]] = {}
        for term, replacement in sorted(
            pairs, key=lambda pair: -len(split(pair[0], self.language))
        ):
            if lemmas := [word.lemma for word in split(term, self.language)]:
                rules.setdefault(lemmas[0], []).append((lemmas, replacement))
        return rules
