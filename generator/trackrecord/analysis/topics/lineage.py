"""Linking each topic to those of its venue's earlier proceedings (Liu et al., III-F).

The paper links a topic to its nearest in the previous proceedings. That alone breaks the lines of
small topics: most of their words are drawn once or twice, by chance, so two fits of one theme lie
far apart. So the topics' common words and their names are evidence too.

A topic has two names: one from its own proceedings' phrases, and the one shown, from concepts.
Concepts are learnt from all years, so that one is asked only where a line would begin or end.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.topics.fitting import TopicFit
from trackrecord.analysis.topics.profiles import TopicModel
from trackrecord.analysis.topics.records import HIDDEN, Link, LinkKind, Topic
from trackrecord.analysis.weighted import WORDS_SHOWN
from trackrecord.settings import LineageSettings
from trackrecord.text.similarity import unit_rows

SMOOTHING = 0.01
"""The part of a topic that is spread evenly over both vocabularies, so that KL stays finite."""

LOOK_BACK = 4
"""The earlier proceedings in which a topic's source is sought. Set by judgement."""

# The cosine of two topics' word probabilities from which they are alike. Between neighbouring
# years of ACL and EMNLP, nine in ten of the topics that have a namesake reach it with that.
_ALIKE = 0.5
_SHARED_WORDS = 3  # of those shown: one alone ties knowledge distillation to knowledge bases
_DECIMALS = 6  # of a measure that is ranked, so that a tie is one on every processor

_JOINS = re.compile(", | and ")

# Both are set by judgement, as no data says which topics are new: see `calibrated_limit`.
_TOWARDS_RUNNER_UP = 0.8
_NEW_ABOVE_LIMITS = (0.6, 0.8)


def hellinger(p: NDArray[np.float64], q: NDArray[np.float64]) -> NDArray[np.float64]:
    """Equation 7, between each row of `p` and each row of `q`."""
    distances: NDArray[np.float64] = np.sqrt(np.clip(1 - np.sqrt(p) @ np.sqrt(q).T, 0, 1))
    return distances


def kl_divergence(p: NDArray[np.float64], q: NDArray[np.float64]) -> NDArray[np.float64]:
    """Equation 6, KL(p ‖ q) in nats, between each row of `p` and each row of `q`."""
    divergences: NDArray[np.float64] = (p * np.log(p)).sum(axis=1)[:, None] - p @ np.log(q).T
    return np.maximum(divergences, 0)


def calibrated_limit(distances: NDArray[np.float64]) -> float:
    """The Hellinger distance past which a topic is new, for these two proceedings.

    A newborn topic is as far from its nearest as others are from their runner-up, and both
    distances grow as proceedings get smaller. So the limit lies between the typical nearest and
    the typical runner-up, close to the latter.
    """
    low, high = _NEW_ABOVE_LIMITS
    if distances.shape[1] < 2:
        return high
    nearest, runner_up = np.median(np.sort(distances, axis=1)[:, :2], axis=0)
    return float(np.clip(nearest + _TOWARDS_RUNNER_UP * (runner_up - nearest), low, high))


def lineage(
    models: Sequence[TopicModel], topics: Sequence[Topic], settings: LineageSettings
) -> tuple[Link, ...]:
    """The links of every venue. No link looks at a later proceedings."""
    by_id, links = {topic.id: topic for topic in topics}, list[Link]()
    for _, group in groupby(models, lambda model: model.cell.venue):
        series = list(group)
        for place, later in enumerate(series[1:], start=1):
            earlier = reversed(series[max(0, place - LOOK_BACK) : place])
            continued = {link.parent for link in links if link.kind == "continues"}
            pairs = [_Pair(each, later, by_id, settings) for each in earlier]
            links += _link_topics(pairs, continued)
    return tuple(links)


def with_ancestors(topics: Iterable[str], links: Mapping[str, Link]) -> set[str]:
    """The topics and all they descend from, each once. `links` is keyed by the later topic."""
    found: set[str] = set()
    for topic in topics:
        while topic != HIDDEN and topic not in found:
            found.add(topic)
            if topic in links and links[topic].kind != "new":
                topic = links[topic].parent
    return found


class _Pair:
    """Two proceedings of a venue. Each array is later topics × earlier topics."""

    def __init__(
        self,
        earlier: TopicModel,
        later: TopicModel,
        topics: Mapping[str, Topic],
        settings: LineageSettings,
    ) -> None:
        self.earlier, self.later = ([topics[id_] for id_ in each.ids] for each in (earlier, later))
        self._fits = earlier.fit, later.fit
        words = sorted({*earlier.fit.words, *later.fit.words})
        union = {word: place for place, word in enumerate(words)}
        p, q = _over(later.fit, union), _over(earlier.fit, union)
        self.distances, self.divergences = hellinger(p, q), kl_divergence(p, q)
        chosen = self.distances if settings.distance == "hellinger" else self.divergences
        self.measure = chosen.round(_DECIMALS)
        self.cosines = (unit_rows(p) @ unit_rows(q).T).round(_DECIMALS)
        self.limit = settings.new_above or calibrated_limit(self.distances)
        self._allowed = self.distances <= (settings.new_above or 1)  # the owner's limit is final
        self._phrases = [[_JOINS.split(x.casefold()) for x in fit.labels] for fit in self._fits]

    def close(self, child: int, parent: int) -> bool:
        return bool(self.distances[child, parent] <= self.limit)

    def share_phrase(self, child: int, parent: int) -> bool:
        """Whether the first phrase that its fit names the child by is among the parent's."""
        first = self._phrases[1][child][0]
        return bool(first and first in self._phrases[0][parent] and self._allowed[child, parent])

    def alike(self, child: int, parent: int, named: bool = False) -> bool:
        """Whether their names or their common words tie them."""
        if not self._allowed[child, parent]:
            return False
        if named or self.share_phrase(child, parent):
            return True
        return bool(self.cosines[child, parent] >= _ALIKE) and (
            len(_shown_words(self._fits[1], child) & _shown_words(self._fits[0], parent))
            >= _SHARED_WORDS
        )

    def link(self, child: int, parent: int, kind: LinkKind) -> Link:
        earlier, later = self._fits
        return Link(
            topic=self.later[child].id,
            parent=self.earlier[parent].id,
            hellinger=float(self.distances[child, parent]),
            kl=float(self.divergences[child, parent]),
            kind=kind,
            gained=_own_words(later, child, earlier, parent),
            lost=_own_words(earlier, parent, later, child),
            new_above=self.limit,
        )


def _link_topics(pairs: Sequence[_Pair], continued: set[str]) -> list[Link]:
    """One link for each later topic. `pairs` go back in time; `continued` gains the parents."""
    previous = pairs[0]
    nearest = previous.measure.argmin(axis=1).tolist()
    parents = [_namesake(previous, child, parent) for child, parent in enumerate(nearest)]
    links: dict[int, Link] = {}
    for child in sorted(range(len(parents)), key=lambda n: previous.measure[n, parents[n]]):
        parent = parents[child]
        tied = previous.close(child, parent) or parent != nearest[child]
        kind = _claim(previous.earlier[parent], continued) if tied else "new"
        links[child] = previous.link(child, parent, kind)

    # Two kinds of topic get a second look: a new one, and a branch that is unlike its parent.
    # A new topic takes any similar source. A branch moves only to a more similar source that
    # nothing continues yet. Recent proceedings are tried first, and then the most similar pairs.
    doubtful = {
        child
        for child, link in links.items()
        if link.kind == "new"
        or (link.kind == "branches" and not previous.alike(child, parents[child]))
    }
    offers = sorted(
        (back, -pair.cosines[child, parent], child, parent)
        for back, pair in enumerate(pairs)
        for child in doubtful
        for parent, source in enumerate(pair.earlier)
        if pair.alike(
            child, parent, links[child].kind == "new" and _named_in(pair.later[child], source)
        )
    )
    for back, _, child, parent in offers:
        pair, source = pairs[back], pairs[back].earlier[parent]
        more_similar = pair.cosines[child, parent] > previous.cosines[child, parents[child]]
        free = source.id not in continued and (back == 0 or pair.share_phrase(child, parent))
        if child in doubtful and (links[child].kind == "new" or (free and more_similar)):
            doubtful.remove(child)
            found = pair.link(child, parent, _claim(source, continued))
            links[child] = replace(found, new_above=previous.limit, returns=back > 0)

    for child, parent in enumerate(nearest):
        if links[child].parent != previous.earlier[parent].id:
            links[child] = replace(links[child], nearest=previous.link(child, parent, "new"))
    for child, merge in list(_merges(previous, links)):
        links[child] = replace(links[child], merged=(*links[child].merged, merge))
    return [links[child] for child in sorted(links)]


def _namesake(pair: _Pair, child: int, nearest: int) -> int:
    """The nearest topic, unless only others bear the child's phrase: then the best of those."""
    if pair.share_phrase(child, nearest):
        return nearest
    named = (parent for parent in range(len(pair.earlier)) if pair.share_phrase(child, parent))
    return max(named, key=lambda parent: pair.cosines[child, parent], default=nearest)


def _claim(parent: Topic, continued: set[str]) -> LinkKind:
    """The first to claim a parent continues it."""
    kind: LinkKind = "branches" if parent.id in continued else "continues"
    continued.add(parent.id)
    return kind


def _merges(pair: _Pair, links: Mapping[int, Link]) -> Iterator[tuple[int, Link]]:
    """An earlier topic without a child joins the best later one that is close or alike."""
    going_on = {child: link.parent for child, link in links.items() if link.kind != "new"}
    for parent, topic in enumerate(pair.earlier):
        if topic.id not in going_on.values():
            heirs = [
                (-pair.cosines[child, parent], child)
                for child in going_on
                if pair.close(child, parent)
                or pair.alike(child, parent, _named_in(topic, pair.later[child]))
            ]
            if heirs:
                child = min(heirs)[1]
                yield child, pair.link(child, parent, "merges")


def _named_in(topic: Topic, other: Topic) -> bool:
    """Whether the other has its name, or has the first concept of its name among its own."""
    return topic.label == other.label or any(each in other.concepts for each in topic.concepts[:1])


def passing_over(
    hidden: Collection[str],
    every_link: Sequence[Link],
    models: Sequence[TopicModel],
    topics: Sequence[Topic],
    settings: LineageSettings,
) -> tuple[Link, ...]:
    """The lines without some topics. Where one begins or ends in those, that end is `HIDDEN`."""
    links, by_id = {link.topic: link for link in every_link}, {topic.id: topic for topic in topics}
    shown = by_id.keys() - hidden
    places = {id_: (model, place) for model in models for place, id_ in enumerate(model.ids)}

    def masked(link: Link) -> Link:
        topic, parent = (each if each in shown else HIDDEN for each in (link.topic, link.parent))
        if HIDDEN not in (topic, parent):
            return link
        return replace(link, topic=topic, parent=parent, gained=(), lost=())

    def bridged(link: Link) -> Link:
        path = [link]
        while path[-1].parent not in shown and path[-1].parent in links:
            path.append(links[path[-1].parent])
        if len(path) == 1 or path[-1].parent not in shown or any(k.kind == "new" for k in path):
            return link
        (earlier, parent), (later, child) = places[path[-1].parent], places[link.topic]
        kind: LinkKind = "branches" if any(k.kind == "branches" for k in path) else "continues"
        found = _Pair(earlier, later, by_id, settings).link(child, parent, kind)
        return replace(
            found, new_above=link.new_above, returns=link.returns, nearest=link.nearest or link
        )

    kept = []
    for link in every_link:
        if link.topic in shown:
            found = bridged(link)
            nearest = found.nearest and masked(replace(found.nearest, merged=()))
            merged = tuple(each for each in link.merged if each.parent in shown)
            kept.append(replace(masked(found), nearest=nearest, merged=merged))
        else:
            ends = (e for e in (link, *link.merged) if e.parent in shown and e.kind != "new")
            kept += (replace(masked(each), nearest=None, merged=()) for each in ends)
    return tuple(kept)


def _over(fit: TopicFit, union: Mapping[str, int]) -> NDArray[np.float64]:
    tokens = np.zeros((len(fit.topic_words), len(union)))
    tokens[:, [union[word] for word in fit.words]] = fit.topic_words
    parts: NDArray[np.float64] = tokens / tokens.sum(axis=1, keepdims=True)
    return (1 - SMOOTHING) * parts + SMOOTHING / len(union)


def _shown_words(fit: TopicFit, topic: int) -> set[str]:
    return {fit.words[word] for word in fit.leading(topic)[:WORDS_SHOWN]}


def _own_words(fit: TopicFit, topic: int, other: TopicFit, other_topic: int) -> tuple[str, ...]:
    """The words shown for one topic that are nowhere among the other's leading words."""
    theirs = {other.words[word] for word in other.leading(other_topic)}
    shown = fit.leading(topic)[:WORDS_SHOWN]
    return tuple(fit.forms[word] for word in shown if fit.words[word] not in theirs)
