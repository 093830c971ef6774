"""Naming a topic or subject by the concepts that its papers use."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from trackrecord.prose import listed, sentence_case
from trackrecord.text.stems import nested
from trackrecord.text.tokens import spelling

ENOUGH = 0.5
"""The part of its papers that must use a name. With fewer, a topic or subject is mixed."""

MIXED = "Mixed: "

_MOST = 3
_UNPROVEN = -1.0
# These were chosen by reading the subjects and topics of ACL, IJCAI, AISTATS and ICRA.
_TRIED = 12  # concepts, from which all names of up to three are made
_LEAST_PART = 0.08  # of its papers must use a concept, for that to be in its name
_LEAST_LIFT = 2  # times the odds at which other papers use it
_PER_CONCEPT = 0.82  # a longer name must be this much better
_LONE_WORD = 0.85  # the worth of a word, against that of a phrase


@dataclass(frozen=True)
class GroupName:
    label: str
    concepts: tuple[str, ...]  # their names
    support: float  # the part of the papers that use any of them, even once

    @property
    def mixed(self) -> bool:
        return self.support < ENOUGH


@dataclass(frozen=True)
class Vocabulary:
    """The concepts, and papers × them."""

    names: tuple[str, ...]
    on: csr_array
    uses: csr_array

    @staticmethod
    def stacked(parts: Sequence["Vocabulary"]) -> "Vocabulary":
        on, uses = [each.on for each in parts], [each.uses for each in parts]
        return replace(parts[0], on=vstack(on, format="csr"), uses=vstack(uses, format="csr"))

    def among(self, rows: slice) -> "Vocabulary":
        return replace(self, on=self.on[rows], uses=self.uses[rows])


def name_groups(
    vocabulary: Vocabulary,
    groups: Sequence[NDArray[np.intp]],
    otherwise: Sequence[str],
    earlier: Sequence[GroupName | None] = (),
) -> tuple[GroupName, ...]:
    """Distinct names for groups of papers. One that no concept fits is called by `otherwise`.

    The first groups keep their `earlier` names, while those are still made of concepts.
    """
    kept = (_kept(vocabulary, name, rows) for name, rows in zip(earlier, groups, strict=False))
    names = {n: name for n, name in enumerate(kept) if name}
    options = {
        n: sorted(_options(vocabulary, rows), key=_rank)
        for n, rows in enumerate(groups)
        if n not in names
    }
    for n in sorted(options, key=lambda n: _rank(options[n][0]) if options[n] else (2,)):
        taken = {frozenset(each.concepts) for each in names.values()}
        free = (name for _, name in options[n] if frozenset(name.concepts) not in taken)
        names[n] = next(free, GroupName(MIXED + otherwise[n], (), 0.0))
    return tuple(names[n] for n in range(len(groups)))


def name_from(label: str) -> GroupName:
    """A name as release 1.0 wrote it. It is kept only if half of the papers prove to use it."""
    return GroupName(label, tuple(re.split(", | and ", label)), _UNPROVEN)


def _kept(
    vocabulary: Vocabulary, name: GroupName | None, rows: NDArray[np.intp]
) -> GroupName | None:
    column = {spelling(each): n for n, each in enumerate(vocabulary.names)}
    if name is None or not all(spelling(each) in column for each in name.concepts):
        return None
    own = vocabulary.uses[rows][:, [column[spelling(each)] for each in name.concepts]]
    support = int(np.count_nonzero(np.diff(own.indptr))) / max(len(rows), 1)
    return (
        None if name.support == _UNPROVEN and support < ENOUGH else replace(name, support=support)
    )


def _rank(option: tuple[float, GroupName]) -> tuple[float, ...]:
    return option[1].mixed, -option[0]


def _options(vocabulary: Vocabulary, rows: NDArray[np.intp]) -> Iterator[tuple[float, GroupName]]:
    """A paper adds most to a name's score if it is on a concept that few other papers use."""
    if not len(rows):
        return
    uses, on = vocabulary.uses[rows].toarray(), vocabulary.on[rows].toarray()
    inside, everywhere = uses.sum(axis=0), np.bincount(vocabulary.uses.indices, None, uses.shape[1])
    part = inside / len(rows)
    elsewhere = (everywhere - inside) / max(vocabulary.uses.shape[0] - len(rows), 1)
    telling = part * (1 - elsewhere) > _LEAST_LIFT * elsewhere * (1 - part)
    worth = (uses / 2 + on / 2) * np.sqrt(inside / (everywhere + 1))
    worth *= [1 if " " in name else _LONE_WORD for name in vocabulary.names]
    alone = worth.mean(axis=0) * (telling & (part >= _LEAST_PART) & (inside > 1))
    best, widest = (np.argsort(-each, kind="stable") for each in (alone, part * (alone > 0)))
    leading = {*best[:_TRIED].tolist(), *widest[:_MOST].tolist()}
    tried = [n for n in best.tolist()[: np.count_nonzero(alone)] if n in leading]
    names = {each: vocabulary.names[each] for each in tried}
    clash = {pair for pair in combinations(tried, 2) if nested(*map(names.__getitem__, pair))}
    for size in range(1, _MOST + 1):
        sets = [s for s in combinations(tried, size) if clash.isdisjoint(combinations(s, 2))]
        columns = np.array(sets, dtype=np.intp).reshape(-1, size)
        scores = worth[:, columns].max(axis=2).mean(axis=0) * _PER_CONCEPT**size
        supports = uses[:, columns].any(axis=2).mean(axis=0)
        # No more names can be taken than there are groups, and few ever are.
        for n in np.lexsort((-scores, supports < ENOUGH))[:_TRIED].tolist():
            concepts = tuple(map(names.__getitem__, sets[n]))
            label = listed(concepts)
            label = sentence_case(label) if supports[n] >= ENOUGH else MIXED + label
            yield float(scores[n]), GroupName(label, concepts, float(supports[n]))
