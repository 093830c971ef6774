"""Which papers use the wording of a sub-track."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.text.prepare import BREAK, Prepared
from trackrecord.text.wording import Wording
from trackrecord.text.words import is_general

_ASIDE = re.compile(r"\([^()]*\)")
_LIST = re.compile(r"[,;]")
_COORDINATION = re.compile(r"/|&|\b(?:and|or)\b", re.IGNORECASE)

Reading = tuple[str, ...]
"""Lemmas that a paper must have in one sentence."""


@dataclass(frozen=True)
class Search:
    prepared: Prepared
    sub_tracks: tuple[tuple[Reading, ...], ...]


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
    return tuple(dict.fromkeys(map(_essential, telling or found)))


def _essential(lemmas: list[str]) -> Reading:
    """Without its general words, unless one word is too little to go by: "language model"."""
    content = [lemma for lemma in lemmas if not is_general(lemma)]
    return tuple(dict.fromkeys(content if len(content) > 1 else lemmas))


def find_sub_tracks(search: Search) -> csr_array:
    """Papers × sub-tracks: 1 where a sentence of the title or abstract has a whole reading."""
    prepared = search.prepared
    sentence = np.cumsum(prepared.sequence == BREAK)
    words = np.flatnonzero(prepared.sequence != BREAK)
    paper_of = np.zeros(sentence[-1] + 1, dtype=np.int64)
    paper_of[sentence[words]] = np.searchsorted(prepared.starts, words, side="right") - 1
    places = (prepared.sequence[words], sentence[words])
    index = csr_array((np.ones(len(words)), places), shape=(len(prepared.words), len(paper_of)))
    row_of = {word: row for row, word in enumerate(prepared.words)}

    def sentences_with(reading: Reading) -> NDArray[np.intp]:
        rows = [row_of[lemma] for lemma in reading if lemma in row_of]
        held = [index.indices[index.indptr[row] : index.indptr[row + 1]] for row in rows]
        found, counts = np.unique(np.concatenate([[], *held]).astype(np.intp), return_counts=True)
        return found[counts == len(reading)]

    holds = np.zeros((len(prepared.starts) - 1, len(search.sub_tracks)), dtype=np.int8)
    for column, ways in enumerate(search.sub_tracks):
        for reading in ways:
            holds[paper_of[sentences_with(reading)], column] = 1
    return csr_array(holds)
