"""Whether the papers of a large track fall cleanly into two groups.

Two-means divides anything. A split is clean only if halves of the papers, divided apart, agree on
it, and if few of the papers that had no say in it lie between its two groups.
"""

from collections.abc import Callable, Collection

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.names import Vocabulary, name_groups
from trackrecord.analysis.review.records import Part, Suggestion, Unsplit
from trackrecord.analysis.review.space import ReviewSpace, Rows
from trackrecord.corpus.records import Track
from trackrecord.prose import counted, listed, sentence_case

# These were set by reading the divisions of ACL's and IJCAI's tracks.
_OVERSIZED = 2  # times the mean size of a track, where the owner has set no limits
_LEAST_PAPERS = 40  # in a track, to tell a division from chance
_LEAST_PART = 0.2  # of a track's papers, in the smaller group
_LEAST_AGREEMENT = 0.9  # the part of the papers that two halves' divisions put on the same side
_MOST_BETWEEN = 0.1  # of the papers, in the middle third; cutting a bell curve in two leaves 0.21
_STARTS = 10  # of two-means, of which the best is kept
_LISTED_CONCEPTS = 6  # of a part
_LEAST_LIFT = 3  # a concept sets a part apart if it is this many times as common there

_Cut = Callable[[NDArray[np.float64]], NDArray[np.float64]]
"""Gives papers' places. They lie at 0 on average in one group, and at 1 in the other."""


def large_tracks(space: ReviewSpace) -> list[str]:
    """Those that are oversized where the owner has set no limits."""
    sizes = _sizes(space)
    least = max(_LEAST_PAPERS, min(_OVERSIZED * sizes.mean(), space.size / 2))
    return [track.name for track, size in zip(space.tracks, sizes, strict=True) if size >= least]


def splits(space: ReviewSpace, names: Collection[str]) -> list[Suggestion | Unsplit]:
    """The verdict on each of these tracks, the largest first."""
    places = np.argsort(-_sizes(space), kind="stable").tolist()
    found = [_verdict(space, place) for place in places if space.tracks[place].name in names]
    called = {track.name for track in space.tracks}
    lacking = "The latest call does not have this track, so there is nothing in it to split."
    return [*found, *(Unsplit(name, lacking) for name in names if name not in called)]


def _sizes(space: ReviewSpace) -> NDArray[np.intp]:
    firsts = space.firsts[space.recent]
    return np.bincount(firsts[firsts >= 0], minlength=len(space.tracks))


def _verdict(space: ReviewSpace, place: int) -> Suggestion | Unsplit:
    track, sizes = space.tracks[place], _sizes(space)
    rows = space.firsts == place
    size = (
        f"It has {sizes[place]:,} of the {space.size:,} papers of {space.when}, "
        f"{sizes[place] / max(sizes.mean(), 1e-9):.1f} times as many as the average track."
    )
    # Papers without a word would make a group of their own.
    latent = space.latent[space.recent][rows[space.recent] & (space.vectors.sum(axis=1) > 0)]
    if len(latent) < _LEAST_PAPERS:  # earlier years may yet show how it divides
        latent = np.vstack([space.latent[: space.recent.start][rows[: space.recent.start]], latent])
    if len(latent) < _LEAST_PAPERS or not sizes[place]:
        needed = f"{_LEAST_PAPERS} papers, some of them recent,"
        return Unsplit(track.name, f"{size} It takes {needed} to tell a division from chance.")
    cut = _cut(latent)
    side, is_recent = cut(space.latent) > 0.5, np.arange(len(rows)) >= space.recent.start
    groups = [rows & is_recent & half for half in (side, ~side)]
    groups.sort(key=lambda group: -int(group.sum()))
    if not groups[1].any():
        return Unsplit(track.name, f"{size} They all fall on one side of its best division.")
    parts = _parts(space, groups)
    if flaw := _flaw(latent, cut):
        return Unsplit(track.name, f"{size} {flaw}", parts)
    centres = np.array([space.latent[group].mean(axis=0) for group in groups])
    lines: tuple[list[str], list[str]] = [], []
    for line in track.sub_tracks:
        direction = space.model.project(space.wording.lemmas(line, general=True))
        lines[(centres @ direction).argmax()].append(line)
    new = tuple(Track(part.name, tuple(own)) for part, own in zip(parts, lines, strict=True))
    described = (f"{counted(len(part.papers))} on “{part.name}”" for part in parts)
    sentence = f"{size} They divide cleanly into {listed(described)}."
    names, evidence = tuple(part.name for part in parts), space.evidence(rows)
    return Suggestion("split", track.name, names, sentence, *evidence, new_tracks=new, parts=parts)


def _cut(latent: NDArray[np.float64]) -> _Cut:
    """The division that two-means finds."""
    from scipy.cluster.vq import kmeans, vq  # slow to import

    # Left to choose among the starts, scipy would go by distances and not by their squares.
    found = (kmeans(latent, 2, iter=1, thresh=1e-9, rng=seed)[0] for seed in range(_STARTS))
    means = min(found, key=lambda means: np.square(vq(latent, means)[1]).sum())
    start, step = means[0], means[-1] - means[0]  # papers that are all alike have one mean
    return lambda papers: (papers - start) @ step / max(step @ step, 1e-12)


def _flaw(latent: NDArray[np.float64], cut: _Cut) -> str:
    """Why this is no clean split, as a sentence, or nothing."""
    side = cut(latent) > 0.5
    if min(side.mean(), 1 - side.mean()) < _LEAST_PART:
        return "Its best division only chips off a small group."
    one, two = _cut(latent[0::2]), _cut(latent[1::2])
    same = float(((one(latent) > 0.5) == (two(latent) > 0.5)).mean())
    if max(same, 1 - same) < _LEAST_AGREEMENT:
        return "Different samples of its papers divide in different ways."
    unseen = np.concatenate([one(latent[1::2]), two(latent[0::2])])
    if (between := float((np.abs(unseen - 0.5) < 1 / 6).mean())) > _MOST_BETWEEN:
        return f"Its best division leaves {between:.0%} of its papers between the two groups."
    return ""


def _parts(space: ReviewSpace, groups: list[Rows]) -> tuple[Part, ...]:
    """Each is named by the concepts that it has and the other has not, or else by such words."""
    every, both = space.vocabulary, groups[0] | groups[1]
    counts = np.array([every.on[rows].sum(axis=0) for rows in groups])
    rates = counts / np.array([[group.sum()] for group in groups])
    apart = (counts > 1) & (rates >= _LEAST_LIFT * rates[::-1])
    telling = np.flatnonzero(apart.any(axis=0))
    on, uses = every.on[both][:, telling], every.uses[both][:, telling]
    among = Vocabulary(tuple(every.names[n] for n in telling), on, uses)
    names = name_groups(among, np.column_stack(groups)[both], ["", ""])
    parts = []
    for side, (name, group, other) in enumerate(zip(names, groups, groups[::-1], strict=True)):
        order = np.argsort(-counts[side], kind="stable").tolist()
        largest = [n for n in order if apart[side, n]][:_LISTED_CONCEPTS]
        label = listed(name.concepts or _telling_words(space, group, other))
        concepts = tuple(every.names[n] for n in largest)
        parts.append(Part(sentence_case(label), space.evidence(group)[1], concepts))
    return tuple(parts)


def _telling_words(space: ReviewSpace, group: Rows, other: Rows) -> list[str]:
    here, there = (space.vectors[rows[space.recent]].mean(axis=0) for rows in (group, other))
    terms = (space.model.terms[n] for n in np.argsort(there - here, kind="stable")[:50])
    return [space.forms.get(term, term) for term in terms if " " not in term][:2]
