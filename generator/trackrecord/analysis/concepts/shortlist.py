"""The candidates that could be concepts. The evidence is how the field's own papers use them.

Authors put what a paper is about in its title, and papers about one thing are alike in their other
words. A candidate's specificity is the product of the two, each over what is usual in the field.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from math import inf, sqrt

import numpy as np

from trackrecord.analysis.concepts import joining
from trackrecord.analysis.concepts.candidates import Candidates, Group, Usage, candidates
from trackrecord.analysis.concepts.likeness import PaperLikeness
from trackrecord.analysis.concepts.rules import Rule
from trackrecord.analysis.concepts.words import Words
from trackrecord.text.lexicon import Lexicon
from trackrecord.text.mentions import Passages, spelling
from trackrecord.text.phrases import usual_tag
from trackrecord.text.words import is_broad, is_coined, is_container, split

# What the models say for a word: nothing; that it is among the leading terms of a topic or subject,
# has turned or is a keyword; or that a subject needs it for its name.
ALONE, LEADS, FIRST = range(3)

# The specificity that each kind of candidate needs, and other bounds. All were chosen by reading
# the concepts of ACL, IJCAI, AISTATS and ICRA.
_PHRASE = 0.85
_COINED = 1.0  # a name or an acronym, such as "BERT"
_DOUBTFUL = 3.7  # a phrase that is no keyphrase
_WORD = {ALONE: _DOUBTFUL, LEADS: 1.7, FIRST: 1.3}
_PER_SHARE = 25  # times its share of all papers: the commoner a word, the likelier it is general
_TERSE = 8  # terms a paper: titles have fewer, too few to be alike in, so the models' word is taken
_INSISTENT = 0.8  # of the papers that use it are on it: as good as the usual rate in titles
_HEADS = 0.3  # of a lone word's uses in titles end their phrase; fewer do of "gradient"
_PLURAL = 0.25  # of the uses that end their phrase: the name is then in the plural
_PHRASE_IN_TITLES = 0.45  # of the usual rate, whatever the likeness
_WORD_IN_TITLES = {ALONE: 0.95, LEADS: 0.95, FIRST: 0.75}
_WORD_LIKENESS, _DOUBTFUL_LIKENESS = 1.15, 2.0  # "rethinking" is in titles alone, of any paper


@dataclass(frozen=True)
class Entry:
    """A candidate that is specific enough, or would be if a model proposed it."""

    rule: Rule
    noun: bool
    backing: int  # what it needs: ALONE, LEADS or FIRST


@dataclass(frozen=True)
class Shortlist:
    entries: tuple[Entry, ...]
    phrases: dict[str, str]  # that could name a modifier, the commonest first, each as a name

    @property
    def wordings(self) -> set[str]:
        return {each for entry in self.entries for each in entry.rule.wordings}.union(self.phrases)


@dataclass(frozen=True)
class _Evidence:
    name: str
    share: float
    in_titles: float
    likeness: float
    established: bool  # as a keyphrase, a keyword or the meaning of an acronym

    @property
    def specificity(self) -> float:
        """A method may be used all over a field, so a phrase's papers need not be alike."""
        return self.in_titles * max(self.likeness, _PHRASE if " " in self.name else 0)


def least_papers(papers: int) -> int:
    """How many papers a concept needs: 6 of 2,500, and 20 of 32,000."""
    return max(4, round(sqrt(papers) / 9))


def shortlist(texts: Sequence[Passages], lexicon: Lexicon, keywords: Sequence[str]) -> Shortlist:
    """The slow part, which needs no model."""
    papers = lexicon.holds.shape[0]
    words = Words(texts)
    found, nouns = candidates(texts, words, lexicon.forms, keywords, least_papers(papers))
    usage, papers_alike = Usage(found.mentions, found.groups), PaperLikeness(lexicon)
    meanings = {meaning for text in texts for _, meaning in text.acronyms}
    whole = compress(lexicon.forms, lexicon.stands_alone)
    known = set(map(spelling, (*whole, *keywords, *meanings)))
    wordings = [tuple(found.wordings[n] for n in group) for group in found.groups]
    established = np.array([not known.isdisjoint(map(spelling, each)) for each in wordings], bool)
    using = np.diff(usage.uses.indptr)
    usual = max(usage.titles[established].sum(), 1) / max(using[established].sum(), 1)
    mentions, entries = found.mentions, []
    headed, terse = mentions.passage % 2 == 0, lexicon.holds.nnz < _TERSE * papers
    for n, (group, own) in enumerate(zip(found.groups, wordings, strict=True)):
        likeness = papers_alike.likeness(usage.rows(n), _own_stems(found, group))
        if terse:
            likeness = max(likeness, _WORD[LEADS])
        share, in_titles = usage.papers[n] / papers, usage.titles[n] / using[n] / usual
        if usage.papers[n] >= _INSISTENT * using[n]:
            in_titles = max(in_titles, 1)
        seen = _Evidence(own[0], share, in_titles, likeness, bool(established[n]))
        enough = (each for each in (ALONE, LEADS, FIRST) if seen.specificity >= _needed(seen, each))
        if (backing := next(enough, None)) is not None:
            noun = bool(nouns[group[0]])
            if " " not in seen.name:
                # "Traffic" is a noun, though it is seldom the last of its phrase.
                telling = seen.specificity >= _DOUBTFUL and usual_tag(seen.name) == "noun"
                head = found.part(group[:1], mentions.closes, headed) >= _HEADS
                noun = telling or (noun and seen.established and (head or "-" not in seen.name))
                if noun and seen.name.islower() and not (head or telling):
                    backing = FIRST
            plural = found.part(group[:1], mentions.plural, mentions.closes) >= _PLURAL
            singular = tuple(words.in_number(each, plural=False) for each in own)
            rule = Rule(words.in_number(own[0], plural) if plural else own[0], singular)
            entries.append(Entry(rule, noun, backing))
    phrases = (words.in_number(each, plural=False) for each in joining.naming_phrases(found))
    return Shortlist(
        tuple(entries),
        {each: words.in_number(each, plural=not each.endswith("ing")) for each in phrases},
    )


def _needed(seen: _Evidence, backing: int) -> float:
    words = split(seen.name)
    kinds = {word.kind for word in words}
    if seen.in_titles < _PHRASE_IN_TITLES or len(seen.name) < 3 or not words:
        return inf
    if len(words) > 1:
        if seen.established and "content" in kinds:
            return _PHRASE
        sound = "filler" not in kinds and not is_container(words[-1].lemma)
        return _DOUBTFUL if sound and seen.likeness >= _DOUBTFUL_LIKENESS else inf
    if kinds != {"content"} or is_broad(words[0].lemma):
        return inf
    if not seen.name.islower():
        return _COINED
    if is_coined(seen.name):
        backing = max(backing, LEADS)
    elif seen.likeness < _WORD_LIKENESS:
        return inf
    if seen.in_titles < _WORD_IN_TITLES[backing]:
        return inf
    return max(_WORD[backing], _PER_SHARE * seen.share)


def _own_stems(found: Candidates, group: Group) -> set[str]:
    stems = found.stems(group)
    return {*"".join(stems).split(), *(each.replace(" ", "") for each in stems)}
