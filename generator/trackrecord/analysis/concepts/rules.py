"""A concept as it is counted, and the owner's changes to those that were found."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trackrecord.analysis.concepts.records import ConceptSource
from trackrecord.analysis.labels.entries import ConceptLabel, Labels
from trackrecord.text.mentions import Mentions, Passages, Tally, spelling, words_of


@dataclass(frozen=True)
class Rule:
    name: str
    wordings: tuple[str, ...]
    source: ConceptSource = "found"


@dataclass(frozen=True)
class Counted:
    """The concepts that any paper is on. They are the columns of `tally`."""

    rules: tuple[Rule, ...]
    wordings: tuple[str, ...]  # as `tally` numbers them
    tally: Tally
    hidden: tuple[str, ...]  # the spellings of the concepts that the owner hid
    warnings: tuple[str, ...]


def count(found: Sequence[Rule], labels: Labels, texts: Sequence[Passages]) -> Counted:
    """Apply labels.toml to the concepts that were found, and count every paper."""
    rules, hidden, warnings = _with_wording(found, labels), list[str](), []
    own: dict[int, Rule] = {}
    for number, label in enumerate(labels.concepts, 1):
        rule, rest = _take(label, rules)
        if not label.hide:
            own[number] = rule
        elif rest == rules:
            warnings.append(
                f"labels.toml, [[concepts]] number {number}: there is no concept {label.name!r} to "
                "hide. Copy its name from its page, or remove the entry."
            )
        hidden += map(spelling, (label.name, *rule.wordings) if label.hide else ())
        rules = rest
    rules = [*own.values(), *rules]
    wordings = tuple(dict.fromkeys(wording for rule in rules for wording in rule.wordings))
    numbers = {wording: n for n, wording in enumerate(wordings)}
    mentions = Mentions.find(texts, wordings)
    groups = [[numbers[wording] for wording in rule.wordings] for rule in rules]
    sizes = mentions.tally(groups).on.sum(axis=0).tolist()
    warnings += [
        f"labels.toml, [[concepts]] number {number}: no paper is on {rule.name!r}, so it has no "
        "page. It takes one of its `wordings` in a title, or twice in an abstract."
        for (number, rule), size in zip(own.items(), sizes, strict=False)
        if not size
    ]
    kept = sorted((n for n, size in enumerate(sizes) if size), key=lambda n: -sizes[n])
    tally = mentions.tally([groups[n] for n in kept])
    return Counted(tuple(rules[n] for n in kept), wordings, tally, tuple(hidden), tuple(warnings))


def _take(label: ConceptLabel, rules: Sequence[Rule]) -> tuple[Rule, list[Rule]]:
    """The owner's concept, and the found ones without it.

    A wording that is a found concept's name brings all of that concept's wordings along. Any other
    only moves. A found concept of the owner's name gives way.
    """
    wordings = list(label.wordings or (label.name,))
    listed, rest = set(map(spelling, wordings)), []
    for rule in rules:
        if spelling(rule.name) in listed:
            wordings += rule.wordings
        elif spelling(rule.name) != spelling(label.name):
            left = tuple(each for each in rule.wordings if spelling(each) not in listed)
            rest.append(replace(rule, wordings=left))
    return Rule(label.name, _distinct(wordings, label.without), "owner"), rest


def _with_wording(found: Sequence[Rule], labels: Labels) -> list[Rule]:
    """With the owner's synonyms joined, and without the wordings that hold a stop word."""
    stops = [_spaced(each) for each in labels.stop_words]
    rules = [
        replace(rule, wordings=left)
        for rule in found
        for left in [tuple(w for w in rule.wordings if not any(s in _spaced(w) for s in stops))]
        if rule.wordings[0] in left
    ]
    for preferred, others in labels.synonyms.items():
        rule, rest = _take(
            ConceptLabel.model_construct(name=preferred, wordings=(preferred, *others)), rules
        )
        if rest != rules:
            rules = [*rest, replace(rule, source="found")]
    return rules


def _spaced(wording: str) -> str:
    return f" {' '.join(map(spelling, words_of(wording)))} "


def _distinct(wordings: Sequence[str], without: Sequence[str]) -> tuple[str, ...]:
    first = {spelling(each): "" for each in without}
    for each in wordings:
        first.setdefault(spelling(each), each)
    return tuple(filter(None, first.values()))
