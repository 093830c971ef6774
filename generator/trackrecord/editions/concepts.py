"""An edition's concepts, carried on. New ones are added, and no old count moves."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.concepts.rules import Counted, Rule
from trackrecord.prose import some
from trackrecord.text.mentions import Mentions, Passages, rows_by_column
from trackrecord.text.tokens import spelling

_WORTH_PROPOSING = 0.1  # of a concept's new papers that a wording would add; set by judgement


def carry_concepts(
    old: Sequence[Rule], found: Sequence[Rule], texts: Sequence[Passages], later: NDArray[np.bool_]
) -> tuple[tuple[Rule, ...], tuple[tuple[str, str], ...]]:
    """The concepts, and pairs of a name and a wording that would move that one's past counts."""
    rules, offered = list(old), []
    named = {spelling(each.wordings[0]): n for n, each in enumerate(old)}
    worded = {spelling(w): n for n, each in enumerate(old) for w in each.wordings} | named
    for rule in found:
        spellings = [*map(spelling, rule.wordings)]
        same = worded.get(spellings[0], next((named[s] for s in spellings if s in named), None))
        if same is None:
            rules.append(rule)
        elif rule.number == old[same].number:
            offered += [(same, w) for w in rule.wordings if spelling(w) not in worded]
    if not offered:
        return tuple(rules), ()
    pairs = [(old[n].wordings, (*old[n].wordings, wording)) for n, wording in offered]
    wordings = list(dict.fromkeys(wording for _, more in pairs for wording in more))
    groups = [[wordings.index(each) for each in group] for pair in pairs for group in pair]
    numbers = [old[n].number for n, _ in offered for _ in range(2)]
    papers, proposed = rows_by_column(Mentions.find(texts, wordings).tally(groups, numbers).on), []
    for place, (n, wording) in enumerate(offered):
        rows = papers[2 * place + 1]
        gained = later[np.setdiff1d(rows, papers[2 * place])]
        # Two new wordings could count an old paper together, so each concept takes one at most.
        if gained.all() and rules[n] is old[n]:
            rules[n] = replace(old[n], wordings=pairs[place][1])
        elif gained.sum() >= max(2, _WORTH_PROPOSING * later[rows].sum()):
            proposed.append((old[n].name, wording))
    return tuple(rules), tuple(proposed)


def left_out_wordings(offered: Sequence[tuple[str, str]], counted: Counted) -> list[str]:
    """One warning for the wordings that the owner has neither added nor ruled out."""
    settled = {*map(spelling, counted.wordings)}
    found = {rule.name for rule in counted.rules if rule.source != "owner"}
    left = [
        f"{w!r} for {name!r}" for name, w in offered if name in found and spelling(w) not in settled
    ]
    if not left:
        return []
    return [
        f"New wordings were left out, as they would move an edition's counts: {some(left)}. "
        "To count one, list it with the concept's name in the `wordings` of a [[concepts]] entry "
        "in labels.toml."
    ]
