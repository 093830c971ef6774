"""The lines of a track, the ways to read each, and the papers that use their wording."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from trackrecord.analysis.tracks.names import acronym
from trackrecord.corpus.records import Track
from trackrecord.text.prepare import BREAK
from trackrecord.text.vectors import Sentences, respelt
from trackrecord.text.wording import Wording
from trackrecord.text.words import is_general

_ASIDE = re.compile(r"\([^()]*\)")
_LIST = re.compile(r"[,;]")
_COORDINATION = re.compile(r"/|&|\b(?:and|or)\b", re.IGNORECASE)
_LEAST_USES = 3  # a rarer spelling may be the call's own slip, made by an author too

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


def papers_using(texts: Sequence[Sentences], lines: Sequence[Sequence[Reading]]) -> csr_array:
    """Papers × lines: 1 where one sentence of a paper has a whole reading of a line."""
    known = _spellings(texts)
    spelt = cache(lambda lemma: respelt(lemma, known))
    ways = [list(map(spelt, way)) for line in lines for way in line]
    column = {word: place for place, word in enumerate(dict.fromkeys(chain(*ways)))}
    needs = np.zeros((len(column), len(ways)), dtype=np.int16)
    for place, way in enumerate(ways):
        needs[[column[word] for word in way], place] = 1
    line_of = np.repeat(np.arange(len(lines)), [len(line) for line in lines])

    def among(text: Sentences) -> csr_array:
        starts = np.append(0, np.flatnonzero(text.sequence == BREAK) + 1)
        paper_of = np.searchsorted(text.starts, starts, side="right") - 1
        met = (passages_with(text, starts, column, len(column)) @ csr_array(needs)).tocoo()
        whole = met.data == needs.sum(axis=0)[met.col]
        holds = np.zeros((text.size, len(lines)), dtype=np.int8)
        holds[paper_of[met.row[whole]], line_of[met.col[whole]]] = 1
        return csr_array(holds)

    return vstack([among(text) for text in texts], "csr")


def _spellings(texts: Sequence[Sentences]) -> set[str]:
    """The words of all years together, so that a line is read alike in each."""
    uses: Counter[str] = Counter()
    for text in texts:
        counts = np.bincount(text.sequence[text.sequence != BREAK], minlength=len(text.words))
        uses.update(dict(zip(text.words, counts.tolist(), strict=True)))
    return {word for word, count in uses.items() if count >= _LEAST_USES}


def passages_with(
    text: Sentences, starts: NDArray[np.int64], column: Mapping[str, int], columns: int
) -> csr_array:
    """Passages × columns: whether a passage has a word of that column. `starts` bound them."""
    found = np.array([*map(column.get, text.words, repeat(-1)), -1])[text.sequence]
    places = np.flatnonzero(found >= 0)
    entries = np.ones(len(places), dtype=bool), found[places], np.searchsorted(places, starts)
    holds = csr_array(entries, shape=(len(starts) - 1, columns))
    holds.sum_duplicates()
    return holds
