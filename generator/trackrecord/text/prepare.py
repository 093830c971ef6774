"""Preparing one proceedings: its words, its keyphrases and each paper's nearest papers."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.text.expandrank import word_graph, word_scores
from trackrecord.text.forms import Casing, commonest
from trackrecord.text.lexicon import Keyphrases
from trackrecord.text.phrases import noun_phrases
from trackrecord.text.similarity import nearest, tfidf
from trackrecord.text.wording import Wording
from trackrecord.text.words import Word, singular_acronym

BREAK = -1
"""Stands in `Prepared.sequence` for the end of a sentence."""

_SENTENCE_ENDS = frozenset(".?!:;")


@dataclass(frozen=True)
class Texts:
    """The papers of one proceedings, in order. A paper's keywords count as part of its title."""

    titles: tuple[str, ...]
    abstracts: tuple[str, ...]
    full_texts: tuple[str, ...]
    wording: Wording = field(default_factory=Wording)
    keyphrases: int = 100
    neighbours: int = 5


@dataclass(frozen=True)
class Prepared:
    """One proceedings as numbers. Rows are papers; terms are lemmas, each with its shown form.

    Words come from titles and abstracts. Keyphrases come from the full text where there is one.
    """

    words: tuple[str, ...]  # content words and general words, sorted
    forms: tuple[str, ...]
    counts: csr_array  # papers × words, for content words alone
    sequence: NDArray[np.int32]  # every paper's words in order, with BREAKs
    starts: NDArray[np.int64]  # where each paper begins in `sequence`, and where the last ends
    keyphrases: Keyphrases


@dataclass(frozen=True)
class _Reading:
    """One paper on its way. Words and phrases are numbered in the order they were met."""

    sequence: NDArray[np.int32]
    content: NDArray[np.int32]
    nodes: NDArray[np.int32]  # the words of its noun phrases
    positions: NDArray[np.int32]
    phrases: dict[tuple[int, ...], bool]  # each candidate, and whether the title has it


class _Reader:
    """Reads papers one by one, and keeps count of how their terms are written."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self.numbers: dict[str, int] = {}
        self.seen: Counter[Word] = Counter()
        self.mid_sentence: Counter[str] = Counter()
        self.phrase_forms: Counter[tuple[tuple[int, ...], str]] = Counter()

    def read(self, title: str, abstract: str, full_text: str) -> _Reading:
        heading, summary = self.wording.split(title), self.wording.split(abstract)
        body = self.wording.split(full_text) if full_text else summary
        self.mid_sentence.update(
            word.text for before, word in pairwise(body) if before.text not in _SENTENCE_ENDS
        )
        self.seen.update(heading + summary + (body if full_text else []))
        sequence, content = [], []
        for part in (heading, summary):
            for text, lemma, kind, _ in part:
                if kind in ("content", "general"):
                    sequence.append(self.numbers.setdefault(lemma, len(self.numbers)))
                    if kind == "content":
                        content.append(sequence[-1])
                elif text in _SENTENCE_ENDS:
                    sequence.append(BREAK)
            sequence.append(BREAK)

        nodes: list[int] = []
        positions: list[int] = []
        phrases: dict[tuple[int, ...], bool] = {}
        for part, offset in ((heading, 0), (body, len(heading) + 1)):
            for start, stop in noun_phrases(part, title=part is heading):
                words = part[start:stop]
                phrase = tuple(self.numbers.setdefault(w.lemma, len(self.numbers)) for w in words)
                nodes += phrase
                positions += range(offset + start, offset + stop)
                if any(word.kind == "content" for word in words):
                    phrases.setdefault(phrase, part is heading)
                    self.phrase_forms[phrase, _written(words)] += 1
        arrays = (np.array(each, dtype=np.int32) for each in (sequence, content, nodes, positions))
        return _Reading(next(arrays), next(arrays), next(arrays), next(arrays), phrases)


def prepare(texts: Texts) -> Prepared:
    reader = _Reader(texts.wording)
    papers = zip(texts.titles, texts.abstracts, texts.full_texts, strict=True)
    readings = [reader.read(*paper) for paper in papers]
    lemmas = list(reader.numbers)
    words = sorted(lemmas)
    place_of = {word: place for place, word in enumerate(words)}
    places = np.array([*(place_of[lemma] for lemma in lemmas), BREAK], dtype=np.int32)
    counts = _matrix((Counter(places[r.content].tolist()) for r in readings), len(words))

    ranked = _keyphrases(readings, *nearest(tfidf(counts), texts.neighbours), texts.keyphrases)
    keys = {phrase: " ".join(lemmas[w] for w in phrase) for each in ranked for phrase in each}
    phrases = sorted(keys.values())
    column = {key: place for place, key in enumerate(phrases)}
    ranks = ({column[keys[p]]: rank for rank, p in enumerate(each, 1)} for each in ranked)
    in_title = (
        {column[keys[phrase]]: 1 for phrase in each if reading.phrases[phrase]}
        for each, reading in zip(ranked, readings, strict=True)
    )

    anywhere: Counter[str] = Counter()
    for word, count in reader.seen.items():
        anywhere[word.text] += count
    cased = Casing(anywhere, reader.mid_sentence)
    word_forms = commonest(((w.lemma, _lower(w.text)), n) for w, n in reader.seen.items())
    phrase_forms = commonest(
        ((keys[phrase], form), count)
        for (phrase, form), count in reader.phrase_forms.items()
        if phrase in keys
    )
    return Prepared(
        words=tuple(words),
        forms=tuple(cased(word_forms[word]) for word in words),
        counts=counts,
        sequence=places[np.concatenate([reading.sequence for reading in readings])],
        starts=np.cumsum([0, *(len(reading.sequence) for reading in readings)]),
        keyphrases=Keyphrases(
            phrases=tuple(phrases),
            forms=tuple(cased(phrase_forms[phrase]) for phrase in phrases),
            ranks=_matrix(ranks, len(phrases)),
            in_title=_matrix(in_title, len(phrases)),
        ),
    )


def _keyphrases(
    readings: Sequence[_Reading],
    neighbours: NDArray[np.int32],
    cosines: NDArray[np.float32],
    keep: int,
) -> list[list[tuple[int, ...]]]:
    """Each paper's best candidates, scored by the sum of their words' ExpandRank."""
    graphs = [word_graph(reading.nodes, reading.positions) for reading in readings]
    ranked = []
    every = word_scores(graphs, neighbours, cosines)
    for reading, graph, scores in zip(readings, graphs, every, strict=True):
        score = dict(zip(graph.words.tolist(), scores.tolist(), strict=True))
        totals = {
            phrase: round(sum(map(score.__getitem__, phrase)), 9) for phrase in reading.phrases
        }
        ranked.append(sorted(totals, key=totals.__getitem__, reverse=True)[:keep])
    return ranked


def _written(words: Sequence[Word]) -> str:
    return "".join(("-" if word.joined else " ") + _lower(word.text) for word in words)[1:]


@lru_cache(maxsize=2**18)
def _lower(text: str) -> str:
    return singular_acronym(text).lower()


def _matrix(rows: Iterable[Mapping[int, int]], width: int) -> csr_array:
    ends, columns, values = [0], list[int](), list[int]()
    for row in rows:
        columns += row.keys()
        values += row.values()
        ends.append(len(columns))
    parts = tuple(np.array(part, dtype=np.int32) for part in (values, columns, ends))
    matrix = csr_array(parts, shape=(len(ends) - 1, width))
    matrix.sort_indices()
    return matrix
