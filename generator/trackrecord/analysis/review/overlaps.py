"""Pairs of tracks that authors would find hard to choose between.

An overlap is reported as a fact. A merger is proposed only for an undersized track.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from trackrecord.analysis.review.records import Suggestion
from trackrecord.analysis.review.space import ReviewSpace, Stems
from trackrecord.prose import counted

# These were set by reading the reviews of ACL and IJCAI.
_CLOSE_SCORE = 0.25  # a paper is torn if its second track has this part of its first's score
_LEAST_TORN, _LEAST_TORN_PART = 8, 0.14  # of two tracks' papers, for the tracks to overlap
_LEAST_REPEATED = 0.5  # of two tracks' lines: they then overlap, however few papers they have


def overlaps(space: ReviewSpace) -> Iterator[Suggestion]:
    """An author has only the call to go by, so declared tracks play no part."""
    scores, count = space.by_text, len(space.tracks)
    if count < 2:
        return
    best = np.argsort(-scores, axis=1, kind="stable")[:, :2]
    first, second = np.take_along_axis(scores, best, axis=1).T
    torn = (second >= _CLOSE_SCORE * first) & (first > 0)
    low, high = np.sort(best, axis=1).T
    sizes = np.bincount(best[space.recent, 0][first[space.recent] > 0], minlength=count)
    between = np.zeros((count, count), dtype=int)
    np.add.at(between, (low[space.recent], high[space.recent]), torn[space.recent])
    lines = [
        {line: words for line in track.sub_tracks if (words := space.words(line))}
        for track in space.tracks
    ]
    pairs = []
    for a, b in combinations(range(count), 2):
        part, repeated = between[a, b] / max(sizes[a] + sizes[b], 1), _repeated(lines[a], lines[b])
        many_torn = between[a, b] >= _LEAST_TORN and part >= _LEAST_TORN_PART
        if many_torn or repeated >= _LEAST_REPEATED:
            pairs.append((part + repeated, part, repeated, a, b))
    for _, part, repeated, a, b in sorted(pairs, key=lambda pair: -pair[0]):
        sentence = (
            f"Of the {counted(int(sizes[a] + sizes[b]), 'paper')} of {space.when} that fit one of "
            f"them best, {between[a, b]:,} ({part:.0%}) have the other as a close second."
        )
        if repeated >= _LEAST_REPEATED:
            sentence = f"{repeated:.0%} of their lines are the same. {sentence}"
        track, other = space.tracks[a].name, space.tracks[b].name
        terms = (other, *(line for line, words in lines[a].items() if words in lines[b].values()))
        evidence = space.evidence(torn & (low == a) & (high == b), second.astype(np.float64))
        yield Suggestion("overlap", track, terms, sentence, *evidence, other=other)


def _repeated(ours: dict[str, Stems], theirs: dict[str, Stems]) -> float:
    one, other = set(ours.values()), set(theirs.values())
    return 2 * len(one & other) / max(len(one) + len(other), 4)
