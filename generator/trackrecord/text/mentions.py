"""Where papers use a wording, whatever its case, hyphens, plural and spelling."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, pairwise, repeat
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.corpus.records import Paper
from trackrecord.text.acronyms import definitions
from trackrecord.text.tokens import (
    Cutter,
    folded,
    is_plural,
    needs_capitals,
    parts_of,
    plain,
    singular_acronym,
    spelling,
    tokens,
)

Number = Literal["either", "singular", "plural"]

_KINDS_OF_LETTER = 32  # by the remainder of a letter's code, which tells a to z apart


@dataclass(frozen=True)
class Passages:
    """Some papers, word by word. Each has a title and then an abstract."""

    words: tuple[str, ...]  # as they are written
    spellings: tuple[str, ...]
    capitals: NDArray[np.bool_]
    plural: NDArray[np.bool_]
    sequence: NDArray[np.int32]  # every passage ends in a line break, which no wording holds
    hyphenated: NDArray[np.bool_]  # along the sequence: whether a hyphen comes before the word
    starts: NDArray[np.int64]  # of each passage, and the end of the last
    acronyms: tuple[tuple[str, str], ...]  # as each paper defines them

    def among(self, papers: NDArray[np.bool_]) -> "Passages":
        """The text of the marked papers. The acronyms are still those of all."""
        if np.all(papers):
            return self
        lengths, chosen = np.diff(self.starts), np.repeat(papers, 2)
        kept, starts = np.repeat(chosen, lengths), np.append(0, lengths[chosen].cumsum())
        sequence, hyphenated = self.sequence[kept], self.hyphenated[kept]
        return replace(self, sequence=sequence, hyphenated=hyphenated, starts=starts)


def counted_text(papers: Sequence[Paper]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The titles and the abstracts. Keywords are collected too unevenly to count."""
    return tuple(paper.title for paper in papers), tuple(paper.abstract for paper in papers)


def passages(titles: Sequence[str], abstracts: Sequence[str], cut: Cutter = tokens) -> Passages:
    seen: defaultdict[str, int] = defaultdict(count().__next__)
    texts = [
        np.array([*map(seen.__getitem__, cut(text)), seen["\n"]], dtype=np.int32)
        for paper in zip(titles, abstracts, strict=True)
        for text in paper
    ]
    # Each distinct token is parted into words once, and its words are then put in all its places.
    parts = [*map(parts_of, seen)]
    numbers = {word: n for n, word in enumerate(dict.fromkeys(chain.from_iterable(parts)))}
    words = np.array([numbers[word] for own in parts for word in own], dtype=np.int32)
    hyphens = [
        n > 0 and "-" in token
        for token, own in zip(seen, parts, strict=True)
        for n in range(len(own))
    ]
    lengths = np.array([*map(len, parts)], dtype=np.intp)
    used = np.concatenate([np.zeros(0, np.int32), *texts])
    before = np.append(0, lengths[used].cumsum())
    places = np.repeat(lengths.cumsum()[used] - before[1:], lengths[used]) + np.arange(before[-1])
    return Passages(
        words=tuple(numbers),
        spellings=tuple(map(folded, numbers)),
        capitals=np.array([singular_acronym(word).isupper() for word in numbers]),
        plural=np.array([*map(is_plural, numbers)]),
        sequence=words[places],
        hyphenated=np.array(hyphens, dtype=bool)[places],
        starts=before[np.cumsum([0, *map(len, texts)])],
        acronyms=tuple(
            pair for text in abstracts for pair in dict(definitions(plain(text))).items()
        ),
    )


def are_on(headed: csr_array, in_abstract: csr_array) -> csr_array:
    """The rule that counts: in the title, or twice in the abstract."""
    return (headed > 0) + (in_abstract > 1)


@dataclass(frozen=True)
class Tally:
    """Matrices are papers × groups of wordings."""

    headed: csr_array  # mentions in the title
    in_abstract: csr_array
    wording: csr_array  # one more than the number of the wording that the paper uses first

    @property
    def uses(self) -> csr_array:
        return self.wording > 0

    @property
    def on(self) -> csr_array:
        return are_on(self.headed, self.in_abstract)

    def of_groups(self, kept: Sequence[int]) -> "Tally":
        matrices = self.headed, self.in_abstract, self.wording
        return Tally(*(matrix[:, kept].sorted_indices() for matrix in matrices))


def rows_by_column(matrix: csr_array) -> list[NDArray[np.int32]]:
    """The rows in which each column has an entry, in order."""
    columns = matrix.tocsc()
    return [columns.indices[start:stop] for start, stop in pairwise(columns.indptr.tolist())]


@dataclass(frozen=True)
class Mentions:
    """Every use of some wordings, in the order of the texts. Arrays have an entry for each use."""

    papers: int
    wordings: int
    wording: NDArray[np.int32]
    passage: NDArray[np.int32]  # twice the paper's row, and one more for its abstract
    start: NDArray[np.int32]  # among the words of all papers
    stop: NDArray[np.int32]
    plural: NDArray[np.bool_]

    @classmethod
    def find(cls, texts: Sequence[Passages], wordings: Sequence[str]) -> Self:
        """Wordings of the same spelling are all found."""
        spellings, found, passages, words = _Spellings(wordings), [], 0, 0
        capitals = np.array([*map(needs_capitals, wordings)], dtype=bool)
        for text in texts:
            wording, start, stop = spellings.find(text)
            kept = ~capitals[wording] | text.capitals[text.sequence[start]]
            passage = np.searchsorted(text.starts, start, side="right") - 1
            plural = text.plural[text.sequence[stop - 1]]
            places = wording, passage + passages, start + words, stop + words
            order = np.flatnonzero(kept)[np.lexsort((-stop[kept], start[kept]))]
            found.append([*(each[order].astype(np.int32) for each in places), plural[order]])
            passages, words = passages + len(text.starts) - 1, words + len(text.sequence)
        return cls(passages // 2, len(wordings), *map(np.concatenate, zip(*found, strict=True)))

    @cached_property
    def of_wording(self) -> list[NDArray[np.int32]]:
        """The uses of each wording."""
        uses = np.arange(len(self.wording) + 1, dtype=np.int32)
        entries = np.ones(len(self.wording), dtype=bool), self.wording, uses
        return rows_by_column(csr_array(entries, shape=(len(self.wording), self.wordings)))

    def tally(self, groups: Sequence[Sequence[int]], numbers: Sequence[Number] = ()) -> Tally:
        """Wordings of a group that overlap, as "LLM agent" and "agent" do, are one mention.

        `numbers` may confine each group to the singular or the plural.
        """
        pairs = [(wording, n) for n, group in enumerate(groups) for wording in group]
        members = np.array(pairs, dtype=np.int32).reshape(-1, 2).T
        entries = np.ones(len(pairs), dtype=bool), tuple(members)
        by_group = csr_array(entries, (self.wordings, len(groups)))[self.wording].tocsc()
        use = by_group.indices
        group = np.repeat(np.arange(len(groups), dtype=np.int32), np.diff(by_group.indptr))
        if numbers:
            refused = np.array([(each == "plural", each == "singular") for each in numbers])
            allowed = ~refused[group, self.plural[use].astype(np.int8)]
            use, group = use[allowed], group[allowed]
        apart = group.astype(np.int64) * (self.stop.max(initial=0) + 1)
        reached = np.maximum.accumulate(np.append(0, self.stop[use] + apart))[:-1]
        fresh = self.start[use] + apart >= reached
        use, group = use[fresh], group[fresh]
        paper, in_abstract = np.divmod(self.passage[use], 2)
        first = (np.diff(paper, prepend=-1) != 0) | (np.diff(group, prepend=-1) != 0)

        def matrix(values: NDArray[np.int32]) -> csr_array:
            some = values > 0
            entries = values[some], (paper[some], group[some])
            return csr_array(entries, shape=(self.papers, len(groups)))

        wording = (self.wording[use] + 1) * first
        return Tally(matrix(1 - in_abstract), matrix(in_abstract), matrix(wording))


class _Spellings:
    """Every beginning of some wordings' spellings has a number. The empty one has 0."""

    def __init__(self, wordings: Sequence[str]) -> None:
        spellings = [spelling(each) for each in wordings]
        beginnings = dict.fromkeys(s[:end] for s in ("", *spellings) for end in range(len(s) + 1))
        self._numbers = {beginning: number for number, beginning in enumerate(beginnings)}
        self._spelt = np.array([*beginnings], dtype=object)
        entries = np.ones(len(wordings), bool), (self._number(spellings), np.arange(len(wordings)))
        self._wordings = csr_array(entries, shape=(len(beginnings), len(wordings)))
        # The letters that may come next, which spare most runs a look at their next word.
        longer = self._spelt[1:]
        self._goes_on = np.zeros((len(beginnings), _KINDS_OF_LETTER), dtype=bool)
        self._goes_on[self._number(s[:-1] for s in longer), _letters(s[-1] for s in longer)] = True

    def _number(self, spellings: Iterable[str]) -> NDArray[np.intp]:
        return np.fromiter(map(self._numbers.get, spellings, repeat(0)), np.intp)

    def find(self, text: Passages) -> NDArray[np.intp]:
        """The wording, start and stop of each run of words that spells one.

        All runs grow by one word at a time, for as long as they spell a beginning.
        """
        words, initials = np.array(text.spellings, object), _letters(s[0] for s in text.spellings)
        beginning = self._number(text.spellings)[text.sequence]
        start = np.flatnonzero(beginning)
        beginning, length, found = beginning[start], 1, [np.zeros((3, 0), dtype=np.intp)]
        while len(start):
            runs, wording = self._wordings[beginning].nonzero()
            found.append(np.array([wording, start[runs], start[runs] + length]))
            following = text.sequence[start + length]
            may = self._goes_on[beginning, initials[following]]
            pairs = (beginning * len(words) + following)[may]
            pairs, places = np.unique(pairs, return_inverse=True)
            longer = self._number(self._spelt[pairs // len(words)] + words[pairs % len(words)])
            known = longer[places] > 0
            beginning, start, length = longer[places][known], start[may][known], length + 1
        return np.hstack(found)


def _letters(letters: Iterable[str]) -> NDArray[np.intp]:
    return np.fromiter(map(ord, letters), np.intp) % _KINDS_OF_LETTER
