"""A concept as a rule for counting, and the papers that each rule counts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from trackrecord.analysis.concepts.records import ConceptSource
from trackrecord.analysis.names import Vocabulary
from trackrecord.analysis.slugs import slug, vacant
from trackrecord.text.mentions import Mentions, Number, Passages, Tally
from trackrecord.text.tokens import is_plural, spelling


@dataclass(frozen=True)
class Rule:
    name: str
    wordings: tuple[str, ...]
    source: ConceptSource = "found"
    number: Number = "either"  # "right" and "rights" can be two concepts

    def is_called(self, name: str) -> bool:
        same_number = self.number == "either" or is_plural(name) == (self.number == "plural")
        return same_number and spelling(name) == spelling(self.name)


@dataclass(frozen=True)
class Counted:
    """The concepts that any paper is on, the largest first. They are the columns of `tally`."""

    ids: tuple[str, ...]
    rules: tuple[Rule, ...]
    wordings: tuple[str, ...]  # as `tally` numbers them
    tally: Tally

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(tuple(rule.name for rule in self.rules), self.tally.on, self.tally.uses)

    def spellings(self, hidden: Collection[str]) -> tuple[str, ...]:
        """Those of all wordings, and the `hidden` ones. No keyphrase so spelt is part of a name."""
        return tuple(sorted({*map(spelling, self.wordings), *hidden}))

    def without(self, ids: Collection[str]) -> "Counted":
        if not ids:
            return self
        kept = [n for n, id_ in enumerate(self.ids) if id_ not in ids]
        left, rules = tuple(self.ids[n] for n in kept), tuple(self.rules[n] for n in kept)
        return Counted(left, rules, self.wordings, self.tally.of_groups(kept))


def count(rules: Sequence[Rule], texts: Sequence[Passages]) -> Counted:
    wordings = tuple(dict.fromkeys(wording for rule in rules for wording in rule.wordings))
    numbers = {wording: n for n, wording in enumerate(wordings)}
    groups = [[numbers[wording] for wording in rule.wordings] for rule in rules]
    tally = Mentions.find(texts, wordings).tally(groups, [rule.number for rule in rules])
    sizes = tally.on.sum(axis=0).tolist()
    kept = sorted((n for n, size in enumerate(sizes) if size), key=lambda n: -sizes[n])
    ids: list[str] = []
    for n in kept:
        ids.append(vacant(slug(rules[n].name), ids))
    return Counted(tuple(ids), tuple(rules[n] for n in kept), wordings, tally.of_groups(kept))
