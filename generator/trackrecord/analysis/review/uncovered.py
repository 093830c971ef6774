"""The concepts that the call lacks, which gaps and additions are both made of."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.concepts.rules import Rule
from trackrecord.analysis.review.coverage import Coverage
from trackrecord.analysis.review.paraphrases import Paraphrases
from trackrecord.analysis.review.records import Kind, Suggestion
from trackrecord.analysis.review.space import ReviewSpace, Rows
from trackrecord.analysis.tracks.names import is_acronym
from trackrecord.prose import counted
from trackrecord.statistics.shapes import Shape
from trackrecord.statistics.shares import Share
from trackrecord.statistics.telling import shape_clause
from trackrecord.text.stems import stem
from trackrecord.text.words import is_broad, is_coined, is_general, lemmas

# These were set by reading the reviews of ACL and IJCAI.
_LEAST_PAPERS = 5
_LEAST_SHARE = 0.003  # of the recent papers
_MAJOR = 0.0075  # of them, if it is rising too
_PAST_ITS_PEAK = 0.5  # of its highest share in five years
_FOCUSED = 0.45  # of the papers that use a name are on it: others only mention it
_ALIKE, _ALIKE_IF_MAJOR, _ALIKE_IF_WORD = 0.2, 0.3, 0.4  # the mean cosine of two of its papers
_VERY_FOCUSED, _VERY_ALIKE = 0.8, 0.45
_AT_HOME = 0.4  # of its papers are in one track
_AGREED = 0.5  # of them declare one track, or use its name
_SAME, _SAME_IF_NAMED_ALIKE = 0.8, 0.65  # the cosine at which two concepts are one suggestion
_ACTIVITY = re.compile(r"(?:ing|[st]ions?|ity|ics|ism|og(?:y|ies)|phy|[ae]nc[ey]|ness|ment|sis)$")

# These were set by deleting each large track from four years of IJCAI's call: see
# benchmarks/tracks.py. They are what each measure reads where a track is just about some papers.
_POINTS_AS_TRACK = 0.22  # the cosine of their centre and a track, less the best term
_TERMS_IN_TRACK = 0.1  # the part of their own terms that a track has
_OWN_TERMS = 40


@dataclass(frozen=True)
class Uncovered:
    """A concept that no line covers."""

    rule: Rule
    rows: Rows  # the papers on it, of every year
    shape: Shape
    size: int  # its recent papers
    centre: NDArray[np.float64]
    nearest: int  # the track that would take it
    belonging: float  # 1 or more where a track is about it
    alike: float  # the mean cosine of two of its recent papers
    proposable: bool  # its name would do as a line of a call, and it is not on the wane
    takes_in: tuple[str, ...] = ()  # lesser concepts of much the same papers

    @property
    def rising(self) -> bool:
        return self.shape.kind in ("new", "rising")

    @property
    def merit(self) -> int:
        return self.size * (2 if self.rising else 1)


def uncovered(space: ReviewSpace) -> list[Uncovered]:
    """The largest come first, and a rising one counts twice."""
    found = sorted(_uncovered(space), key=lambda each: -each.merit)
    # "Instructions" is better said as "instruction tuning", where that is much of it.
    phrases = [each for each in found if each.proposable and " " in each.rule.name]
    return [
        replace(each, proposable=False)
        if " " not in each.rule.name
        and any(4 * other.size >= each.size and _are_one(each, other) for other in phrases)
        else each
        for each in found
    ]


def distinct(concepts: Sequence[Uncovered]) -> list[Uncovered]:
    """Those that can be proposed, each in place of the later ones that say much the same."""
    kept: list[Uncovered] = []
    for each in (each for each in concepts if each.proposable):
        at = next((n for n, other in enumerate(kept) if _are_one(other, each)), None)
        if at is None:
            kept.append(each)
        else:
            kept[at] = replace(kept[at], takes_in=(*kept[at].takes_in, each.rule.name))
    return kept


def suggestion(space: ReviewSpace, kind: Kind, concept: Uncovered, more: str = "") -> Suggestion:
    """Its evidence is the papers on the concept, and no others."""
    shares, papers = space.evidence(concept.rows, space.latent @ concept.centre)
    sentence = f"{counted(concept.size, 'paper')} of {space.when} are on it."
    if concept.shape.kind != "steady":
        sentence += f" Its share {shape_clause(concept.shape, shares)}."
    return Suggestion(
        kind,
        space.tracks[concept.nearest].name,
        (concept.rule.name, *concept.takes_in),
        f"{sentence} {more}".strip(),
        shares,
        papers,
        wordings=concept.rule.wordings,
    )


def belonging(space: ReviewSpace, rows: Rows) -> tuple[float, int]:
    """1 or more if a track as a whole is about these recent papers, and the nearest track."""
    centre = space.centre(rows)
    described, axes = space.described
    pulls = described * (axes @ centre)  # tracks × terms: a row sums to a cosine
    own = np.maximum(space.vectors[rows].mean(axis=0) - 1.5 * space.mean_vector, 0)
    leading = np.argpartition(-own, min(_OWN_TERMS, len(own) - 1))[:_OWN_TERMS]
    having = np.zeros((len(space.tracks), len(leading)), dtype=bool)
    for column, term in enumerate(leading):
        having[list(space.saying(space.model.terms[term])), column] = True
    # A word that several tracks use speaks for each of them only in part.
    shared = having / np.maximum(having.sum(axis=0), 1) * own[leading]
    shared /= max(own[leading].sum(), 1e-9)
    found = (_but_one(pulls) / _POINTS_AS_TRACK + _but_one(shared) / _TERMS_IN_TRACK) / 2
    return found, int(pulls.sum(axis=1).argmax())


def _but_one(parts: NDArray[np.float64]) -> float:
    """The best track's sum without its best term: "vision and language" does not cover language."""
    return float((parts.sum(axis=1) - parts.max(axis=1, initial=0)).max())


def _uncovered(space: ReviewSpace) -> Iterator[Uncovered]:
    call, given = Coverage(space), space.input
    meant = Paraphrases(space, given.phrases) if given.phrases else None
    mentioned = given.vocabulary.uses[space.recent].sum(axis=0)
    declared = np.array(given.declared)[space.recent]
    table, rate = space.concepts, given.false_discovery_rate
    shares, fell = table.yearly_shares(), [c and not c.rose for c in table.latest_changes(rate)]
    for column, (rule, shape) in enumerate(zip(given.concepts, table.shapes(rate), strict=True)):
        rows = space.on(column)
        recent = rows[space.recent]
        size = int(recent.sum())
        if size < max(_LEAST_PAPERS, _LEAST_SHARE * space.size):
            continue
        rising = shape.kind in ("new", "rising")
        major = rising and size >= _MAJOR * space.size
        home, held = Counter(given.firsts[space.recent][recent].tolist()).most_common(1)[0]
        if call.covering((rule.name, *rule.wordings), recent, home, major=major):
            continue
        if meant and meant.covering(rule.name, recent, major=major):
            continue
        belongs, closest = belonging(space, recent)
        named, using = call.named_track(recent)
        at_home = home >= 0 and held >= _AT_HOME * size
        agreed = at_home and (declared[recent] == space.tracks[home].name).mean() >= _AGREED
        if agreed or (using >= _AGREED and (named == home or not at_home)):
            belongs, home = max(belongs, 1), home if agreed else named
        total = space.latent[space.recent][recent].sum(axis=0)
        alike = float(total @ total - size) / (size * (size - 1))
        fit = _proposable(space, rule, size / mentioned[column], alike, rising, major)
        fit = fit and not (fell[column] or _waning(shape, shares[column], belongs >= 1))
        nearest = home if home >= 0 else closest
        yield Uncovered(rule, rows, shape, size, space.centre(recent), nearest, belongs, alike, fit)


def _waning(shape: Shape, shares: Sequence[Share], has_home: bool) -> bool:
    """Where a track takes its papers anyway, a fall need not be beyond chance to count."""
    highest, latest = max(share.value for share in shares[-5:]), shares[-1]
    halved = latest.value < _PAST_ITS_PEAK * highest and (has_home or latest.high < highest)
    return halved or not latest.papers or shape.kind in ("fading", "peaked")


def _proposable(
    space: ReviewSpace, rule: Rule, focus: float, alike: float, rising: bool, major: bool
) -> bool:
    """Whether it names a line of work. "Nodes" and "committees" only turn up in one."""
    if rule.source == "owner":
        return True
    words = space.input.wording.lemmas(rule.name, general=True)
    if focus < _FOCUSED or alike < _ALIKE or not words or is_acronym(rule.name):
        return False
    if len(words) > 1:
        vague = is_general(words[0]) or all(is_general(w) or is_broad(w) for w in words)
        return not vague or rising or alike >= _VERY_ALIKE
    if is_broad(words[0]) or is_general(words[0]) or not rule.name.islower():
        return False
    technical = "-" in rule.name or _ACTIVITY.search(rule.name) or is_coined(words[0])
    plain = rule.source == "keyword" or (focus >= _VERY_FOCUSED and alike >= _VERY_ALIKE)
    return (
        alike >= _ALIKE_IF_MAJOR if major else bool(technical or plain) and alike >= _ALIKE_IF_WORD
    )


def _are_one(one: Uncovered, other: Uncovered) -> bool:
    alike = float(one.centre @ other.centre)
    if not _SAME_IF_NAMED_ALIKE <= alike < _SAME:
        return alike >= _SAME
    ours, theirs = (set(map(stem, lemmas(each.rule.name))) for each in (one, other))
    return not ours.isdisjoint(theirs)
