"""The lines of a track, the ways to read each, and the papers that use their wording."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis.tracks.names import acronym
from trackrecord.corpus.records import Track
from trackrecord.text.prepare import BREAK
from trackrecord.text.vectors import Sentences, respelt
from trackrecord.text.wording import Wording
from trackrecord.text.words import is_general

_ASIDE = re.compile(r"\([^()]*\)")
_LIST = re.compile(r"[,;]")
_COORDINATION = re.compile(r"/|&|\b(?:and|or)\b", re.IGNORECASE)

Reading = tuple[str, ...]
"""Lemmas that a paper must have in one sentence."""


def lines_of(track: Track) -> tuple[str, ...]:
    """Its name, its sub-tracks, and the sentences of its description."""
    lines = (track.name, *track.sub_tracks, *track.description.split(". "))
    return tuple(dict.fromkeys(filter(None, lines)))


def all_lines(tracks: Iterable[Track]) -> set[str]:
    return {line for track in tracks for line in lines_of(track)}


def read_sub_tracks(tracks: Collection[Track], wording: Wording) -> dict[str, tuple[Reading, ...]]:
    """The readings of each sub-track that has any: "Other" has no word to look for."""
    names = {acronym(track.name): track.name for track in tracks}
    found = {}
    for sub_track in (line for track in tracks for line in track.sub_tracks):
        # Under "Question Answering", "table QA" is also met by "table question answering".
        spelt_out = re.sub(r"\b[A-Z]{2,4}\b", lambda word: names.get(word[0], word[0]), sub_track)
        ways = (*readings(sub_track, wording), *readings(spelt_out, wording))
        if ways:
            found[sub_track] = tuple(dict.fromkeys(ways))
    return found


def readings(sub_track: str, wording: Wording) -> tuple[Reading, ...]:
    """The ways to meet a sub-track: "speech and hearing disorders" is either kind of disorder."""
    found: list[list[str]] = []
    for item in _LIST.split(_ASIDE.sub(" ", sub_track)):
        parts = [wording.lemmas(part, general=True) for part in _COORDINATION.split(item)]
        parts = [part for part in parts if part]
        for place, part in enumerate(parts):
            # A lone word borrows the head of the last part, or the modifiers of the first.
            if len(part) == 1 and len(parts[-1]) > 1:
                part = part + parts[-1][1:]
            elif len(part) == 1 and place > 0:
                part = parts[0][:-1] + part
            found.append(part)
    telling = [part for part in found if not all(map(is_general, part))]
    # A general word alone, as in "Modelling", is in nearly every paper.
    found = [part for part in found if len(part) > 1]
    return tuple(dict.fromkeys(map(_essential, telling or found)))


def sides(line: str, wording: Wording) -> list[Reading]:
    """The parts of a line: in "big data and scalability", either may stand for itself."""
    parts = re.split(r"[,;/&()]|\b(?:and|or)\b", line)
    return [lemmas for part in parts if (lemmas := tuple(wording.lemmas(part, general=True)))]


def _essential(lemmas: list[str]) -> Reading:
    """Without its general words, unless one word is too little to go by: "language model"."""
    content = [lemma for lemma in lemmas if not is_general(lemma)]
    return tuple(dict.fromkeys(content if len(content) > 1 else lemmas))


class SentenceIndex:
    """Which sentences of some papers' titles and abstracts have each word."""

    def __init__(self, text: Sentences) -> None:
        sentence = np.cumsum(text.sequence == BREAK)
        words = np.flatnonzero(text.sequence != BREAK)
        self._size = text.size
        self._paper_of = np.zeros(sentence[-1] + 1, dtype=np.int64)
        self._paper_of[sentence[words]] = np.searchsorted(text.starts, words, side="right") - 1
        places = (text.sequence[words], sentence[words])
        shape = (len(text.words), len(self._paper_of))
        self._index = csr_array((np.ones(len(words)), places), shape=shape)
        self._row_of = text.places

    def papers_with(self, sub_tracks: Sequence[Sequence[Reading]]) -> csr_array:
        """Papers × sub-tracks: 1 where a sentence has a whole reading."""
        holds = np.zeros((self._size, len(sub_tracks)), dtype=np.int8)
        for column, ways in enumerate(sub_tracks):
            for reading in ways:
                sentences = reduce(_in_both, map(self._sentences_with, reading))
                holds[self._paper_of[sentences], column] = 1
        return csr_array(holds)

    def _sentences_with(self, lemma: str) -> NDArray[np.intp]:
        row = self._row_of.get(respelt(lemma, self._row_of))
        span = slice(0) if row is None else slice(*self._index.indptr[row : row + 2])
        sentences: NDArray[np.intp] = self._index.indices[span]
        return sentences


def _in_both(one: NDArray[np.intp], other: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.intersect1d(one, other, assume_unique=True)
