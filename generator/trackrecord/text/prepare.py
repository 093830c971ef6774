"""Preparing one proceedings: its words, its keyphrases and each paper's nearest papers."""

import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count, pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.corpus.records import Proceedings
from trackrecord.settings import SubjectSettings
from trackrecord.text.expandrank import Occurrences, ranges, word_scores
from trackrecord.text.forms import Casing, commonest
from trackrecord.text.languages import ENGLISH, joint
from trackrecord.text.lexicon import Keyphrases, Lexicon, lexicon
from trackrecord.text.mentions import Passages, passages
from trackrecord.text.phrases import noun_phrases, word_runs
from trackrecord.text.similarity import nearest, tfidf
from trackrecord.text.tokens import Cutter, singular_acronym, tokens
from trackrecord.text.wording import Wording
from trackrecord.text.words import Word

BREAK = -1
"""Stands in `Prepared.sequence` for the end of a sentence."""

_SENTENCE_ENDS = frozenset(".?!:;")
_TITLE, _ABSTRACT, _FULL_TEXT = range(3)
_KEPT = ("content", "general")
_FULL_STOP = Word(".", ".", "grammar", joined=False)
_COMPARED_PAPERS = 4000  # a paper's nearest are sought among so many, so that time is linear
_FILLER_ABSTRACTS = 0.05  # filler is in at least this part of a proceedings' abstracts,
_FILLER_TITLES = 0.08  # and in the titles of at most this part of those papers


@dataclass(frozen=True)
class Texts:
    """The papers of one proceedings, in order. Keywords stand in for a missing abstract."""

    titles: tuple[str, ...]
    abstracts: tuple[str, ...]
    full_texts: tuple[str, ...]
    wording: Wording = field(default_factory=Wording)
    keyphrases: int = 100
    neighbours: int = 5

    @classmethod
    def of(cls, proceedings: Proceedings, wording: Wording, settings: SubjectSettings) -> Self:
        return cls(
            titles=tuple(paper.title for paper in proceedings.papers),
            abstracts=tuple(p.abstract or "; ".join(p.keywords) for p in proceedings.papers),
            full_texts=tuple(paper.full_text for paper in proceedings.papers),
            wording=wording,
            keyphrases=settings.keyphrases,
            neighbours=settings.neighbours,
        )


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
    lexicon: Lexicon  # the keyphrases that recur in it


class _Reader:
    """Numbers the words and phrases of papers. All else is then worked out once for each number."""

    def __init__(self, wording: Wording, cut: Cutter) -> None:
        self.wording, self._cut = wording, cut
        self.words: defaultdict[Word, int] = defaultdict(count().__next__)
        self.phrases: defaultdict[tuple[int, ...], int] = defaultdict(count().__next__)
        self.text = array("i")  # the words of every passage, each followed by a full stop
        self.lengths: list[int] = []  # of the passages: each paper's title, abstract and full text
        self.spans = array("q")  # for each phrase as it occurs: its start, its stop and its number

    def read(self, title: str, abstract: str, full_text: str) -> None:
        heading, summary = (self.wording.split(text, self._cut) for text in (title, abstract))
        self._add(heading, self._phrases_of(heading, title=True))
        self._add(summary, () if full_text else self._phrases_of(summary))
        body = self.wording.split(full_text)
        self._add(body, self._phrases_of(body))

    def _add(self, words: Sequence[Word], spans: Iterable[tuple[int, int]]) -> None:
        numbers, before = (*map(self.words.__getitem__, words),), len(self.text)
        self.text.extend((*numbers, self.words[_FULL_STOP]))
        self.lengths.append(len(numbers) + 1)
        for start, stop in spans:
            self.spans.extend((before + start, before + stop, self.phrases[numbers[start:stop]]))

    def _phrases_of(self, words: Sequence[Word], title: bool = False) -> Iterable[tuple[int, int]]:
        is_english = self.wording.language == ENGLISH
        return noun_phrases(words, title=title) if is_english else word_runs(words)


def _without_filler(texts: Texts, cut: Cutter) -> Wording:
    """Only English has a list of filler. Elsewhere it is what abstracts say and titles do not."""
    if (wording := texts.wording).language == ENGLISH:
        return wording
    in_titles, in_abstracts = (
        Counter(lemma for text in part for lemma in set(wording.lemmas(text, cut)))
        for part in (texts.titles, texts.abstracts)
    )
    least = max(5, _FILLER_ABSTRACTS * len(texts.titles))
    filler = (
        w for w, n in in_abstracts.items() if n >= least and in_titles[w] <= _FILLER_TITLES * n
    )
    return replace(wording, stop_words=(*wording.stop_words, *sorted(filler)))


def read_words(
    texts: Texts, titles: Sequence[str], abstracts: Sequence[str]
) -> tuple[Prepared, Passages]:
    """A proceedings for the models, and its counted text for concepts, from one cutting."""
    cut = cache(lambda text: [*map(sys.intern, tokens(text))])
    return prepare(texts, cut), passages(titles, abstracts, cut)


def prepare(texts: Texts, cut: Cutter = tokens) -> Prepared:
    reader = _Reader(_without_filler(texts, cut), cut)
    for paper in zip(texts.titles, texts.abstracts, texts.full_texts, strict=True):
        reader.read(*paper)
    written, text, size = list(reader.words), np.asarray(reader.text), len(texts.titles)
    rows = np.repeat(np.arange(size, dtype=np.int32).repeat(3), reader.lengths)
    part = np.repeat(
        np.tile(np.array([_TITLE, _ABSTRACT, _FULL_TEXT], np.int8), size), reader.lengths
    )

    words = sorted({word.lemma for word in written if word.kind in _KEPT})
    place_of = {word: place for place, word in enumerate(words)}
    places = np.array([place_of[w.lemma] if w.kind in _KEPT else BREAK for w in written], np.int32)
    ends = np.array([word.text in _SENTENCE_ENDS for word in written])
    content = np.array([word.kind == "content" for word in written])[text] & (part != _FULL_TEXT)
    kept = (ends | (places != BREAK))[text] & (part != _FULL_TEXT)
    entries = np.ones(content.sum(), np.int32), (rows[content], places[text[content]])
    counts = csr_array(entries, shape=(size, len(words)))

    seen = np.bincount(text)
    mid_sentence = np.bincount(text[1:][~ends[text[:-1]] & (part[1:] != _TITLE)])
    cased = Casing(_by_text(written, seen), _by_text(written, mid_sentence))
    lower = [singular_acronym(word.text).lower() for word in written]
    forms = commonest(
        zip(zip((w.lemma for w in written), lower, strict=True), seen.tolist(), strict=True)
    )
    shown = {word: cased(forms[word]) for word in words}

    starts, stops, phrases = np.asarray(reader.spans).reshape(-1, 3).T
    inside, phrase_of = (
        ranges(starts, stops - starts),
        np.arange(len(starts)).repeat(stops - starts),
    )
    telling = places[text[inside]] != BREAK
    inside, phrase_of = inside[telling], phrase_of[telling]
    found = Occurrences(rows[inside].astype(np.intp), inside, places[text[inside]])
    scores = np.bincount(phrase_of, word_scores(found, *_neighbours(counts, texts.neighbours)))
    uses = _Uses(rows[starts], phrases, scores.astype(float).round(9), part[starts] == _TITLE)
    keyphrases = _keyphrases(reader, uses, list(map(cased, lower)), texts)
    return Prepared(
        words=tuple(words),
        forms=tuple(shown.values()),
        counts=counts,
        sequence=places[text[kept]],
        starts=np.append(0, np.bincount(rows[kept], minlength=size).cumsum()),
        keyphrases=keyphrases,
        lexicon=lexicon([keyphrases], shown, least=2),
    )


def _by_text(words: Sequence[Word], counts: NDArray[np.intp]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for number in np.flatnonzero(counts).tolist():
        totals[words[number].text] += int(counts[number])
    return totals


def _neighbours(counts: csr_array, wanted: int) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    vectors, size = tfidf(counts), counts.shape[0]
    parts = -(-size // _COMPARED_PAPERS)
    rows, cosines = [], []
    for start, stop in pairwise(size * part // parts for part in range(parts + 1)):
        near, cosine = nearest(vectors[start:stop], min(wanted, size // parts - 1))
        rows.append(near + start)
        cosines.append(cosine)
    return np.vstack(rows), np.vstack(cosines)


class _Uses(NamedTuple):
    """Each phrase as it occurs, in the order of the text."""

    paper: NDArray[np.int32]
    phrase: NDArray[np.intp]
    score: NDArray[np.float64]  # the sum of its words' ExpandRank
    in_title: NDArray[np.bool_]


def _keyphrases(reader: _Reader, uses: _Uses, forms: Sequence[str], texts: Texts) -> Keyphrases:
    """Each paper's best phrases. `forms` has each numbered word as it is shown."""
    words, language = list(reader.words), reader.wording.language
    content = {number for number, word in enumerate(words) if word.kind == "content"}
    lemmas = [f"{word.lemma} " if word.kind in _KEPT else "" for word in words]
    keys = [
        "" if content.isdisjoint(phrase) else "".join(map(lemmas.__getitem__, phrase))[:-1]
        for phrase in reader.phrases
    ]
    distinct = sorted({"", *keys})
    numbers = {key: number for number, key in enumerate(distinct)}
    key = np.array([*map(numbers.__getitem__, keys)], dtype=np.int64)[uses.phrase]

    _, first = np.unique(key * len(texts.titles) + uses.paper, return_index=True)
    first = first[key[first] > 0]
    best = first[np.lexsort((first, -uses.score[first], uses.paper[first]))]
    rank = np.arange(len(best)) - np.searchsorted(uses.paper[best], uses.paper[best]) + 1
    best, rank = best[rank <= texts.keyphrases], rank[rank <= texts.keyphrases]
    kept, column = np.unique(key[best], return_inverse=True)
    phrases = tuple(distinct[number] for number in kept.tolist())

    def matrix(values: NDArray[np.intp] | NDArray[np.bool_]) -> csr_array:
        some = values > 0
        places = uses.paper[best[some]], column[some].astype(np.int32)
        return csr_array((values[some], places), (len(texts.titles), len(phrases)), np.int32)

    def as_written(phrase: tuple[int, ...]) -> str:
        text = forms[phrase[0]]
        for before, n in pairwise(phrase):
            text += joint(forms[before], language, hyphenated=words[n].joined) + forms[n]
        return text

    written = zip(keys, map(as_written, reader.phrases), strict=True)
    shown = commonest(zip(written, np.bincount(uses.phrase).tolist(), strict=True))
    # Most are written as they are known, and one string then does for both.
    forms = tuple(phrase if shown[phrase] == phrase else shown[phrase] for phrase in phrases)
    return Keyphrases(phrases, forms, matrix(rank), matrix(uses.in_title[best]))
