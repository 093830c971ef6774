"""Gaps: sizeable or rising topics that no track covers.

A topic is covered if a line of the call names it, if it is part of what a track as a whole is
about, or if its authors agreed on a track for it. The topics that are left are grouped, since a
missing track leaves several behind. A gap is counted in every year by one measure: the papers
as close to its centre as its own are.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.analysis.comparability import comparable_span
from trackrecord.analysis.naming import sentence_case
from trackrecord.analysis.results import Share
from trackrecord.analysis.review.dossier import Bench, Candidate, Rows
from trackrecord.analysis.review.names import is_acronym
from trackrecord.analysis.review.proposing import name_groups
from trackrecord.analysis.review.records import Suggestion
from trackrecord.analysis.review.space import unit_rows
from trackrecord.analysis.significance import Moments, association
from trackrecord.corpus.records import Track
from trackrecord.prose import counted

MOST = 8
_LEAST_PAPERS = 5
_SIZEABLE = 0.015  # of the latest papers; half of it will do for a topic that is rising
_AGREED = 0.5  # of a topic's papers declare one track
_BROAD_AXES = 12
_PAPERS_PER_AXIS = 90
_AKIN = 0.38  # the mean cosine, along those axes, at which uncovered topics make one gap
_SAME = 0.75
_AN_AREA = 0.1  # of the latest papers
_OWN_TERMS = 40
_TITLED = 0.2  # of the papers that use a name have it in their title
_NAMED = 0.3  # of a lone topic's papers use its name, or else it is a mixture

# What each measure reads where a call just covers a topic, and how the rest are weighed. These
# were set by deleting each large track from four years of a real call: see benchmarks/tracks.py.
_USES_LINE, _POINTS_AS_LINE = 0.5, 0.8
_POINTS_AS_TRACK, _TERMS_IN_TRACK = 0.22, 0.1
_SAID, _UNNAMED = 0.7, 1.3


@dataclass(frozen=True)
class _Group:
    topics: tuple[Candidate, ...]
    members: NDArray[np.intp]
    centre: NDArray[np.float64]
    outline: NDArray[np.float64]  # its papers' mean along the broadest axes alone
    nearest: int  # the track that its papers fall into
    belonging: float  # 1 or more where that or another track covers it
    words: tuple[str, ...]  # those that set its papers apart, and that the call lacks
    said: bool  # whether the nearest track has the term that sets its papers apart most


def gaps(bench: Bench) -> Iterator[Suggestion]:
    declared = list(_declared_gaps(bench))
    groups = _uncovered(bench)
    names = _names(bench, groups)
    found = (_gap(bench, group, name) for group, name in zip(groups, names, strict=True))
    yield from islice(chain(declared, filter(None, found)), MOST)


def _declared_gaps(bench: Bench) -> Iterator[Suggestion]:
    """Tracks that the latest papers declare, though the call lacks them."""
    declared, latest = np.array(bench.dossier.declared), _latest(bench)
    called = {"", *(track.name for track in bench.tracks)}
    for name, count in Counter(declared[latest].tolist()).most_common():
        if name not in called and count >= max(_LEAST_PAPERS, _SIZEABLE * latest.sum()):
            rows = declared == name
            nearest = bench.tracks[bench.dossier.by_text[rows & latest].sum(axis=0).argmax()]
            shares, papers = bench.evidence(rows)
            sentence = (
                f"{counted(count, 'paper')} declare this track, which the call does not have."
            )
            new = (Track(name),)
            yield Suggestion("gap", nearest.name, (name,), sentence, shares, papers, new_tracks=new)


def _uncovered(bench: Bench) -> list[_Group]:
    """The largest, most distinct and least covered come first."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import

    # Where authors declare their tracks, a whole track is not missing unless they declare it, and
    # what is left to find is a line.
    declaring = (np.array(bench.dossier.declared) != "")[_latest(bench)].mean() >= _AGREED
    topics = [topic for topic in bench.dossier.topics if len(topic.members) >= _LEAST_PAPERS]
    singles = [_group(bench, [topic]) for topic in topics if not _agreed(bench, topic)]
    left = [
        (each, named)
        for each, named in zip(singles, _named(bench, singles), strict=True)
        if max(named, each.belonging) < 1 and not (declaring and each.said)
    ]
    group_of = np.zeros(len(left))
    if len(left) > 1:
        tree = linkage([each.outline for each, _ in left], "average", metric="cosine")
        group_of = fcluster(np.maximum(tree, 0), 1 - (_SAME if declaring else _AKIN), "distance")
    weighed = []
    for places in (np.flatnonzero(group_of == group) for group in np.unique(group_of)):
        own = [left[place] for place in places]
        group = _group(bench, [each.topics[0] for each, _ in own])
        if group.belonging < 1 and not all(each.said for each, _ in own):
            papers = sum(
                len(each.members) * (_SAID if each.said else 1) * (_UNNAMED - named)
                for each, named in own
            )
            distinct = float(np.linalg.norm(group.outline))
            weighed.append((papers**2 * distinct * (1 - group.belonging), group))
    return [group for _, group in sorted(weighed, key=lambda each: -each[0])]


def _same_proceedings(bench: Bench, group: _Group) -> Rows:
    """All the papers of the proceedings that a group's topics come from."""
    rows, members = np.zeros(len(bench.dossier.papers), dtype=bool), group.members
    for cell in bench.recent_cells:
        start = cell.start - bench.recent.start
        rows[cell.rows] = ((members >= start) & (members < start + cell.size)).any()
    return rows


def _agreed(bench: Bench, topic: Candidate) -> bool:
    declared = bench.dossier.declared[bench.recent]
    counts = Counter(filter(None, (declared[row] for row in topic.members)))
    return max(counts.values(), default=0) >= _AGREED * len(topic.members)


def _named(bench: Bench, groups: Sequence[_Group]) -> list[float]:
    """For each, 1 or more if its papers use the wording of some line, and lie where it points."""
    lines = [line for track in bench.tracks for line in (track.name, *track.sub_tracks)]
    holds = bench.using(lines)
    latest = _latest(bench)[bench.recent]
    using = np.maximum(holds[latest].sum(axis=0), 1)
    directions = bench.directions(lines)
    found = []
    for group in groups:
        # The topic is one venue's, and the line's papers may be those of several.
        part = _same_proceedings(bench, group).sum() / latest.sum()
        uses = holds[group.members].sum(axis=0) / np.sqrt(len(group.members) * using * part)
        points = directions @ group.centre
        found.append((uses.max() / _USES_LINE + points.max() / _POINTS_AS_LINE) / 2)
    return found


def _group(bench: Bench, topics: Sequence[Candidate]) -> _Group:
    members = np.concatenate([topic.members for topic in topics])
    weights = np.concatenate([topic.weights for topic in topics]) ** 2
    weights /= weights.sum()
    latent, by_text = bench.latent[bench.recent], bench.dossier.by_text[bench.recent]
    centre = unit_rows((weights @ latent[members])[None])[0]
    # The last axis is what all papers share. The next divide a field about as finely as a call.
    broad = max(_BROAD_AXES, len(bench.tracks), bench.size // _PAPERS_PER_AXIS)
    outline = latent[members, -broad - 1 : -1].mean(axis=0) + 1e-9

    described, axes = bench.described
    pulls = described * (axes @ centre)  # tracks × terms: a row sums to a cosine
    nearest = int((weights @ by_text[members] + 1e-6 * pulls.sum(axis=1)).argmax())

    own = np.maximum(weights @ bench.vectors[members] - 1.5 * bench.mean_vector, 0)
    leading = np.argsort(-own, kind="stable")[:_OWN_TERMS]
    having = np.zeros((len(bench.tracks), len(leading)), dtype=bool)
    for column, term in enumerate(leading):
        having[list(bench.saying(bench.space.terms[term])), column] = True
    # A word that several tracks use speaks for each of them only in part.
    shared = having / np.maximum(having.sum(axis=0), 1) * own[leading]
    shared /= max(own[leading].sum(), 1e-9)
    belonging = (_but_one(pulls) / _POINTS_AS_TRACK + _but_one(shared) / _TERMS_IN_TRACK) / 2
    said = bool(having[nearest, 0])
    lacking = (bench.space.terms[term] for term in leading[~having.any(axis=0)])
    words = tuple(bench.dossier.forms[term] for term in lacking if " " not in term)
    return _Group(tuple(topics), members, centre, outline, nearest, belonging, words, said)


def _but_one(parts: NDArray[np.float64]) -> float:
    """The best track's sum without its best term: "vision and language" does not cover language."""
    return float((parts.sum(axis=1) - parts.max(axis=1, initial=0)).max())


def _names(bench: Bench, groups: Sequence[_Group]) -> Sequence[str]:
    """Each is named as a topic is, in words that titles use and the call does not."""
    if not groups:
        return ()
    topics = bench.dossier.topics
    parts = np.zeros((bench.size, len(topics)))
    for column, topic in enumerate(topics):
        parts[topic.members, column] = topic.weights
    place_of = {topic.id: place for place, topic in enumerate(topics)}
    joined = [np.array([place_of[topic.id] for topic in group.topics]) for group in groups]
    rest = sorted(set(place_of.values()) - {place for each in joined for place in each})
    every = [*joined, *(np.array([place]) for place in rest)]
    words = [topic.words for topic in topics]
    lexicon = bench.lexicon
    titles, papers = ((each > 0).sum(axis=0) for each in (lexicon.in_title, lexicon.holds))
    fit = [
        term
        for term in np.flatnonzero(titles >= np.maximum(2, _TITLED * papers))
        if not is_acronym(lexicon.forms[term]) and not bench.saying(lexicon.terms[term])
    ]
    terms = lexicon.select(np.array(fit, dtype=np.intp))
    return name_groups(terms, bench.dossier.forms, parts, every, words)[: len(groups)]


def _gap(bench: Bench, group: _Group, name: str) -> Suggestion | None:
    using = bench.using(name.split(" and "))[group.members].sum(axis=1) > 0
    if using.sum() < _NAMED * len(group.members) / len(group.topics) ** 0.5:
        if len(group.members) < _AN_AREA * _latest(bench).sum() or not group.words:
            return None
        name = sentence_case(" and ".join(group.words[:2]))  # too broad for any one phrase
    closeness = bench.latent @ group.centre
    rows = closeness >= np.sort(closeness[_same_proceedings(bench, group)])[-len(group.members)]
    shares, papers = bench.evidence(rows, closeness)
    latest = _latest(bench)
    share, earlier = float(rows[latest].mean()), _risen_from(bench, rows, shares)
    if share < _SIZEABLE / (2 if earlier else 1):
        return None
    nearest = bench.tracks[group.nearest].name
    count = counted(int(rows[latest].sum()), "paper")
    sentence = f"{count} of the latest proceedings ({share:.1%}) are about this"
    if len({topic.label for topic in group.topics}) > 1:
        sentence += " and the topics akin to it"
    if earlier:
        sentence += f", up from {earlier.value:.1%} in {earlier.year}"
    sentence += ". No line of the call has this name."

    by_size = sorted(group.topics, key=lambda topic: -len(topic.members))
    labels = tuple(dict.fromkeys(topic.label for topic in by_size if topic.label != name))
    words = [
        word for rank in range(8) for topic in by_size for word in topic.words[rank : rank + 1]
    ]
    # A gap is a sub-track unless it is as large as a track, or its papers fit none.
    homeless = (bench.dossier.firsts[rows & latest] < 0).mean() >= 0.5
    a_track = share * len(bench.tracks) >= (0.3 if homeless else 1.1)
    return Suggestion(
        "gap",
        nearest,
        (name, *list(dict.fromkeys(words))[:8]),
        sentence,
        shares,
        papers,
        new_tracks=(Track(name, labels),) if a_track else (),
        topics=tuple(topic.id for topic in by_size),
    )


def _risen_from(bench: Bench, rows: Rows, shares: Sequence[Share]) -> Share | None:
    """Its first comparable share, if it has risen since by more than chance.

    It was chosen among the latest topics, so the level is divided by their number.
    """
    cells = comparable_span(bench.cells)
    if not cells:
        return None
    holds = csr_array(rows[:, None].astype(np.int8))
    moments = Moments.of_presence(holds, [cell.tested_rows for cell in cells])
    years = [cell.year for cell in cells]
    z, p = association(moments, years, [cell.venue for cell in cells])
    first = next(share for share in shares if share.year == min(years))
    level = bench.dossier.false_discovery_rate / len(bench.dossier.topics)
    return first if z[0] > 0 and p[0] <= level and first.value < shares[-1].value else None


def _latest(bench: Bench) -> Rows:
    """The papers of each venue's latest recent proceedings."""
    rows = np.zeros(len(bench.dossier.papers), dtype=bool)
    for cell in {cell.venue: cell for cell in bench.recent_cells}.values():
        rows[cell.rows] = True
    return rows
