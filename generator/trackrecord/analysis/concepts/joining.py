"""One concept for one thing: fragments and padded names go, and synonyms are joined."""

from collections.abc import Sequence
from math import inf
from operator import or_

import numpy as np

from trackrecord.analysis.concepts.candidates import Candidates, Group, Usage
from trackrecord.analysis.concepts.likeness import PaperLikeness
from trackrecord.text.embedding import Phrases
from trackrecord.text.mentions import is_closing, spelling, words_of
from trackrecord.text.stems import stems as stems_of
from trackrecord.text.words import is_broad, is_general, split

# These were chosen by reading the concepts of ACL, IJCAI, AISTATS and ICRA. Each is the part of
# the papers on one candidate that use another.
_ENGULFED_WORD = 0.65  # one longer phrase: "comprehension" is "reading comprehension"
_ENGULFED_PHRASE = 0.85  # any longer phrase
_OUTGROWN = 0.5  # a longer one with more papers, as "natural language generation" has with "NLG"
_AMBIGUOUS = 0.2  # a longer phrase in which the word has another sense
_FULL_NAME = 0.35  # "sentiment" is then named "sentiment analysis"
_SAME_WITH_HEAD = 0.5  # "hate speech detection" then says no more than "hate speech"
_MISSED = 0.1  # of a concept's papers: with fewer left out, a narrower one's acronym is not added
_NAME_USES = 5
_EMPTY_HEADS = ("data", "learn", "model", "system")
_SAME_SENSE = 0.5  # of one word's uses: see PaperLikeness.sameness

# For synonyms: that part both ways, less its standard error, and the sameness of their papers.
_REORDERED = 0.05, 0.75  # "label noise" and "noisy label"
_OTHER_HEAD = 0.05, 0.88  # "sentence embedding" and "sentence representation"
_NEVER = inf, inf  # among other pairs, nothing tells a synonym from a part or a tool
_OTHER_MODIFIER = 0.0, 0.75  # "model editing" and "knowledge editing"

# With a sentence model: the cosine of two names, and the sameness that their papers then need.
# Below these, "adversarial attack" would be "adversarial training".
_MEANT_ALIKE = (0.95, 0.7), (0.85, 0.9)


def without_fragments(
    found: Candidates, groups: Sequence[Group], papers_alike: PaperLikeness
) -> list[Group]:
    """Without those that longer ones say better, and words that have another sense in those."""
    usage = Usage(found.mentions, groups)
    stems, implied = [found.stems(group) for group in groups], usage.implied()
    kept = []
    for n, group in enumerate(groups):
        name, often = stems[n][0], np.flatnonzero(implied[n] > 0.05).tolist()
        longer = [m for m in often if m != n and any(name in each for each in stems[m])]
        if len(name.split()) == 1:
            engulfed = implied[n, longer].max(initial=0) >= _ENGULFED_WORD
            engulfed |= _other_senses(usage, n, longer, stems, papers_alike) >= _AMBIGUOUS
        else:
            inside = usage.uses[:, longer].sum(axis=1)[usage.rows(n)] > 0
            engulfed = inside.mean() >= _ENGULFED_PHRASE
            larger = [m for m in longer if usage.papers[m] >= usage.papers[n]]
            engulfed |= implied[n, larger].max(initial=0) >= _OUTGROWN
        if not engulfed:
            kept.append(group)
    return kept


def _other_senses(
    usage: Usage,
    word: int,
    longer: Sequence[int],
    stems: Sequence[list[str]],
    papers_alike: PaperLikeness,
) -> float:
    """The part of a word's papers on phrases unlike the rest, as "hate speech" is for speech."""
    rows, unlike = usage.rows(word), set()
    for phrase in longer:
        inside = np.intersect1d(rows, usage.rows(phrase))
        own = "".join(stems[phrase]).split()
        if papers_alike.sameness(inside, np.setdiff1d(rows, inside), own) < _SAME_SENSE:
            unlike.update(inside.tolist())
    return len(unlike) / len(rows)


def naming_phrases(found: Candidates) -> tuple[str, ...]:
    """Those whose last word adds nothing, such as "few-shot learning", the commonest first."""
    uses = np.bincount(found.mentions.wording, minlength=len(found.wordings))
    common = [n for n in np.argsort(-uses, kind="stable").tolist() if uses[n] >= _NAME_USES]
    phrases = (found.wordings[n] for n in common if " " in found.wordings[n])
    return tuple(each for each in phrases if _parted(each)[1] in _EMPTY_HEADS)


def with_modifiers(
    found: Candidates, groups: Sequence[Group], modifiers: Sequence[Group], phrases: Sequence[str]
) -> list[Group]:
    """A compound such as "few-shot" is no name, so it joins the first phrase that can name it."""
    waiting = {
        spelling(name): group
        for group in modifiers
        if " " not in (name := found.name(group)) and ("-" in name or name.startswith("multi"))
        if name.islower()
        if not is_closing(words_of(name)[0])  # "in-context" would count "words in context"
    }
    joined = {group: group for group in groups}
    group_of = {wording: group for group in groups for wording in group}
    for phrase in phrases:
        if modifier := waiting.pop(_parted(phrase)[0], None):
            number = found.wordings.index(phrase)
            own = group_of.get(number, (number,))
            joined[own] = own + modifier
    return list(joined.values())


def without_padding(found: Candidates, groups: Sequence[Group]) -> list[Group]:
    """One of two concepts that differ by a last word that says little."""
    usage = Usage(found.mentions, groups)
    place = {spelling(found.name(group)): n for n, group in enumerate(groups)}
    kept = dict(enumerate(groups))
    for n in np.argsort(-usage.papers, kind="stable").tolist():
        rest, head = _parted(found.name(groups[n]))
        if (shorter := place.get(rest)) in kept and n in kept:
            implied = usage.implies(shorter, n)
            if is_general(head) and implied >= _FULL_NAME and found.name(groups[shorter]).islower():
                kept[n] += kept.pop(shorter)
            elif is_general(head) or (is_broad(head) and implied >= _SAME_WITH_HEAD):
                del kept[n]
    return list(kept.values())


def with_synonyms_joined(
    found: Candidates,
    groups: Sequence[Group],
    papers_alike: PaperLikeness,
    meaning: Phrases | None = None,
) -> list[Group]:
    """Synonyms have papers that are alike, and that use both. The larger gives the name.

    Where the names have one `meaning`, no paper need use both.
    """
    usage, names = Usage(found.mentions, groups), [found.name(group) for group in groups]
    implied = usage.implied()
    sure = implied - np.sqrt(implied * (1 - implied).clip(0) / usage.papers[:, None])
    stems, order = [found.stems(g) for g in groups], np.argsort(-usage.papers, kind="stable")
    meeting = np.minimum(implied, implied.T) > 0
    by_meaning = np.full(implied.shape, inf)  # the sameness that each pair needs
    if meaning:
        cosines = meaning.of(names) @ meaning.of(names).T
        by_meaning = np.min([np.where(cosines >= c, same, inf) for c, same in _MEANT_ALIKE], axis=0)

    def synonyms(a: int, b: int) -> bool:
        if any(x in y or y in x for x in stems[a] for y in stems[b]):
            return False
        overlap, sameness = _evidence_needed(names[a], names[b])
        if not meeting[a, b] or min(sure[a, b], sure[b, a]) < overlap:
            sameness = inf
        if by_meaning[a, b] < sameness and not _are_alternatives(names[a], names[b]):
            sameness = by_meaning[a, b]
        if sameness == inf:
            return False
        rows, own = (usage.rows(a), usage.rows(b)), "".join(stems[a] + stems[b]).split()
        return (
            papers_alike.sameness(np.setdiff1d(*rows), np.setdiff1d(*rows[::-1]), own) >= sameness
        )

    kept = {n: groups[n] for n in order.tolist()}
    possible = meeting | (by_meaning < inf)
    for place, a in enumerate(order.tolist()):
        smaller = order[place + 1 :]
        for b in smaller[possible[a, smaller]].tolist():
            if a in kept and b in kept and synonyms(a, b):
                kept[a] += kept.pop(b)
    return list(kept.values())


def with_narrower_acronyms(found: Candidates, groups: Sequence[Group]) -> list[Group]:
    """Without "LLM", the papers on language models would be fewer than those on large ones."""
    usage, stems = Usage(found.mentions, groups), [found.stems(group)[0] for group in groups]
    widened = []
    for n, group in enumerate(groups):
        narrower = (m for m, name in enumerate(stems) if m != n and name.endswith(stems[n]))
        for m in narrower:
            if len(np.setdiff1d(usage.rows(m), usage.rows(n))) >= _MISSED * usage.papers[n]:
                group += tuple(each for each in groups[m] if found.wordings[each].isupper())
        widened.append(group)
    return widened


def _evidence_needed(one: str, other: str) -> tuple[float, float]:
    """Less where the words that differ say little: a writer picks one, and keeps to it."""
    a, b = ([word.lemma for word in split(name)] for name in (one, other))
    if len(a) > 1 and sorted(stems_of(one).split()) == sorted(stems_of(other).split()):
        return _REORDERED
    swaps = [(x, y) for x, y in zip(a, b, strict=False) if x != y]
    if not (len(a) == len(b) > 1 and len(swaps) == 1):
        return _NEVER
    empty = [is_general(word) or is_broad(word) for word in swaps[0]]
    if a[-1] != b[-1]:
        # The other may name an activity, but no thing: honey production is not honey bees.
        active = [name.removesuffix("s").endswith(("ing", "ion")) for name in (one, other)]
        return _OTHER_HEAD if any(empty) and all(map(or_, empty, active)) else _NEVER
    # Any other modifier narrows: "abstractive summarization" is not "text summarization".
    return _OTHER_MODIFIER if all(empty) else _NEVER


def _are_alternatives(one: str, other: str) -> bool:
    """A sentence model finds opposites alike: "online learning" and "offline learning"."""
    a, b = stems_of(one).split(), stems_of(other).split()
    return len(a) == len(b) and (len(a) == 1 or a[-1] == b[-1])


def _parted(name: str) -> tuple[str, str]:
    """The spelling of all but the last word, and that one's lemma."""
    *rest, last = words_of(name)
    return spelling(" ".join(rest)), split(last)[-1].lemma
