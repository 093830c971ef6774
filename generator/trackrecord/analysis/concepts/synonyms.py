"""Concepts that share no root but mean the same, which only a sentence model can propose."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from trackrecord.analysis.concepts.field import Field
from trackrecord.analysis.concepts.rules import Rule, count
from trackrecord.text.embedding import Phrases
from trackrecord.text.mentions import Passages, rows_by_column
from trackrecord.text.stems import stems

# With less of either, "adversarial attack" would be "adversarial training".
_SAME_MEANING = 0.85  # the cosine of two names
_SAME_PAPERS = 0.9  # the cosine of their papers: see PaperLikeness


def names_of(rules: Sequence[Rule]) -> list[str]:
    return [rule.name for rule in rules]


def join_synonyms(
    found: Sequence[Rule], meaning: Phrases | None, texts: Sequence[Passages], language: str
) -> tuple[Rule, ...]:
    """The larger gives the name. Names with a word in common are kinds of one thing, and stay."""
    if not meaning:
        return tuple(found)
    counted, field = count(found, texts), Field(texts, language)
    papers, kept = rows_by_column(counted.tally.on), dict(enumerate(counted.rules))
    vectors = meaning.of(names_of(counted.rules))
    for one, other in np.argwhere(np.triu(vectors @ vectors.T >= _SAME_MEANING, 1)).tolist():
        if not {one, other} <= kept.keys() or _share_a_word(kept[one], kept[other], language):
            continue
        wordings = tuple(dict.fromkeys((*kept[one].wordings, *kept[other].wordings)))
        if field.likeness(papers[one], papers[other], wordings).cosine >= _SAME_PAPERS:
            kept[one] = replace(kept[one], wordings=wordings)
            del kept[other]
    return tuple(kept.values())


def _share_a_word(one: Rule, other: Rule, language: str) -> bool:
    ours, theirs = (stems(rule.name, language).split() for rule in (one, other))
    return not set(ours).isdisjoint(theirs)
