"""How a word or phrase is shown: as the papers most often write it, never as its lemma."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from trackrecord.text.phrases import is_proper
from trackrecord.text.words import singular_acronym

_PIECE = re.compile(r"[^ -]+")


def commonest(counts: Iterable[tuple[tuple[str, str], int]]) -> dict[str, str]:
    """For each lemma, the form counted most often, from ((lemma, form), count) pairs."""
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (lemma, form), count in counts:
        totals[lemma][form] += count
    return {lemma: min(forms, key=lambda f: (-forms[f], f)) for lemma, forms in totals.items()}


class Casing:
    """Restores the letter case of lower-cased terms: "LSTM", "Markov", but "network".

    The middle of a sentence is the evidence. Capitals in titles and at the start of a sentence
    say nothing, so words seen only there are looked up.
    """

    def __init__(self, anywhere: Mapping[str, int], mid_sentence: Mapping[str, int]) -> None:
        def pieces(texts: Mapping[str, int]) -> dict[str, str]:
            return commonest(
                ((piece.lower(), piece), count)
                for text, count in texts.items()
                for piece in singular_acronym(text).split("-")
            )

        self._sure = pieces(mid_sentence)
        self._seen = pieces(anywhere)

    def __call__(self, term: str) -> str:
        return _PIECE.sub(lambda piece: self._cased(piece[0]), term)

    def _cased(self, piece: str) -> str:
        if piece in self._sure:
            return self._sure[piece]
        seen = self._seen.get(piece, piece)
        return piece if seen.istitle() and seen.isalpha() and not is_proper(piece) else seen
