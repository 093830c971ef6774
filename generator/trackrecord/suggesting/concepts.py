"""Concepts that may be one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from trackrecord.analysis.concepts.records import Concept
from trackrecord.prose import counted
from trackrecord.suggesting.names import content_words, resembling
from trackrecord.suggesting.pasting import Paste, array, quoted
from trackrecord.text.tokens import spelling

_HEAVY_OVERLAP = 0.5  # the part of a concept's papers that is on the other too


def concepts_to_join(concepts: Sequence[Concept], most: int) -> Paste:
    """The largest first, each in one entry. An entry cannot take in one of the owner's own."""
    found = {concept.label: concept for concept in concepts if concept.source != "owner"}
    sizes = Counter({name: len(concept.papers) for name, concept in found.items()})
    shared = _shared_papers(list(found.values()))
    pairs = {}
    for one, other, why, close in resembling(list(found)):
        pair, smaller = frozenset((one, other)), min(sizes[one], sizes[other])
        kept_apart = spelling(one) == spelling(other)  # as "right" and "rights" are, on purpose
        if (close or shared[pair] >= _HEAVY_OVERLAP * smaller) and not kept_apart:
            pairs[pair] = why
    for pair, count in shared.items():
        if count >= _HEAVY_OVERLAP * max(sizes[name] for name in pair):
            pairs.setdefault(pair, "mostly the same papers")
    reasons = {
        pair: why for pair, why in pairs.items() if not _nested(*(found[name] for name in pair))
    }

    def entry(names: Sequence[str]) -> Iterator[str]:
        for one, other in combinations(names, 2):
            pair = frozenset((one, other))
            yield (
                f"# {quoted(one)} ({counted(sizes[one], 'paper')}) and {quoted(other)} "
                f"({sizes[other]:,}) share {shared[pair]:,}: {reasons[pair]}"
            )
        yield from ("[[concepts]]", f"name = {quoted(names[0])}", f"wordings = {array(names)}", "")

    # Every two of an entry must be alike: a chain of likenesses soon joins unrelated concepts.
    groups: list[list[str]] = []
    for name, _ in sizes.most_common():
        fitting = (g for g in groups if all(frozenset((name, each)) in reasons for each in g))
        if group := next(fitting, None):
            group.append(name)
        else:
            groups.append([name])
    several = [names for names in groups if len(names) > 1]
    lines = [line for names in several[:most] for line in entry(names)]
    return Paste("Concepts that may be one", "labels.toml", lines)


def _shared_papers(concepts: Sequence[Concept]) -> Counter[frozenset[str]]:
    on: defaultdict[str, list[str]] = defaultdict(list)
    for concept in concepts:
        for paper in concept.papers:
            on[paper].append(concept.label)
    return Counter(frozenset(pair) for names in on.values() for pair in combinations(names, 2))


def _nested(one: Concept, other: Concept) -> bool:
    """Whether one is the narrower, as "intrathecal morphine" is than "morphine"."""
    words, others = content_words(one.label), content_words(other.label)
    return one.broader == other.id or other.broader == one.id or words < others or others < words
