"""How a word or phrase is shown: as the papers most often write it, never as its lemma."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from trackrecord.text.phrases import is_proper
from trackrecord.text.tokens import singular_acronym

_PIECE = re.compile(r"[^ -]+")


def commonest(counts: Iterable[tuple[tuple[str, str], int]]) -> dict[str, str]:
    """For each lemma, the form counted most often, from ((lemma, form), count) pairs."""
    totals: defaultdict[tuple[str, str], int] = defaultdict(int)
    for pair, count in counts:
        totals[pair] += count
    best: dict[str, tuple[int, str]] = {}
    for (lemma, form), count in totals.items():
        if lemma not in best or (-count, form) < best[lemma]:
            best[lemma] = (-count, form)
    return {lemma: form for lemma, (_, form) in best.items()}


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
        if term.isalnum():
            return self._cased(term)
        return _PIECE.sub(lambda piece: self._cased(piece[0]), term)

    def _cased(self, piece: str) -> str:
        if piece in self._sure:
            return self._sure[piece]
        seen = self._seen.get(piece, piece)
        return piece if seen.istitle() and seen.isalpha() and not is_proper(piece) else seen
