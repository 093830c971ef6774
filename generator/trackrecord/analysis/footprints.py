"""Which papers use the wording of a sub-track."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis.comparability import Cell
from trackrecord.analysis.results import Footprint
from trackrecord.analysis.review.names import acronym
from trackrecord.analysis.review.space import Sentences, respelt
from trackrecord.analysis.turning import rows_newest_first, turning_points, yearly_shares
from trackrecord.corpus.records import Track
from trackrecord.text.prepare import BREAK
from trackrecord.text.wording import Wording
from trackrecord.text.words import is_general

_ASIDE = re.compile(r"\([^()]*\)")
_LIST = re.compile(r"[,;]")
_COORDINATION = re.compile(r"/|&|\b(?:and|or)\b", re.IGNORECASE)

Reading = tuple[str, ...]
"""Lemmas that a paper must have in one sentence."""


@dataclass(frozen=True)
class Search:
    text: Sentences
    sub_tracks: tuple[tuple[Reading, ...], ...]


@dataclass(frozen=True)
class Wordings:
    tracks: tuple[Track, ...]
    wording: Wording


@dataclass(frozen=True)
class Trace:
    sub_tracks: tuple[str, ...]
    holds: csr_array  # all papers × sub_tracks
    cells: tuple[int, ...]  # the places of those whose venue has the track


@dataclass(frozen=True)
class Tracing:
    tracks: dict[str, Trace]
    cells: tuple[Cell, ...]
    papers: tuple[str, ...]
    level: float  # the p at which an arrival counts


def trace(task: Tracing) -> dict[str, list[Footprint]]:
    """The footprints of each track's sub-tracks."""
    footprints: dict[str, list[Footprint]] = {}
    for name, own in task.tracks.items():
        if not (cells := [task.cells[place] for place in own.cells]):
            continue
        turns = turning_points(own.holds, cells)
        rows, shares = rows_newest_first(own.holds, cells), yearly_shares(own.holds, cells)
        for place, sub_track in enumerate(own.sub_tracks):
            arrived = None
            if turns and turns.rose[place] and turns.p[place] <= task.level:
                arrived = int(turns.year[place])
            held = tuple(task.papers[row] for row in rows[place].tolist())
            footprints.setdefault(name, []).append(
                Footprint(sub_track, shares[place], held, arrived)
            )
    return footprints


def read_sub_tracks(wordings: Wordings) -> dict[str, tuple[Reading, ...]]:
    """The readings of each sub-track that has any: "Other" has no word to look for."""
    names = {acronym(track.name): track.name for track in wordings.tracks}
    found = {}
    for sub_track in (each for track in wordings.tracks for each in track.sub_tracks):
        # Under "Question Answering", "table QA" is also met by "table question answering".
        spelt_out = re.sub(r"\b[A-Z]{2,4}\b", lambda word: names.get(word[0], word[0]), sub_track)
        ways = (*readings(sub_track, wordings.wording), *readings(spelt_out, wordings.wording))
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


def _essential(lemmas: list[str]) -> Reading:
    """Without its general words, unless one word is too little to go by: "language model"."""
    content = [lemma for lemma in lemmas if not is_general(lemma)]
    return tuple(dict.fromkeys(content if len(content) > 1 else lemmas))


def find_sub_tracks(search: Search) -> csr_array:
    return SentenceIndex(search.text).papers_with(search.sub_tracks)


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
