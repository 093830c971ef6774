"""The keyphrases that best stand for a topic or subject.

They depend on its own model alone, so they make its id, which no other year or label can change.
The name that readers see is made of concepts: see concepts.py.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from trackrecord.prose import sentence_case
from trackrecord.text.lexicon import Lexicon
from trackrecord.text.words import is_general

_CANDIDATES = 40
_PHRASE = 2.6
_MINOR = 0.3
_WIDESPREAD = 0.04
_SECOND_PART = 0.6  # a second phrase joins the name if it scores this part of the first


@dataclass(frozen=True)
class KeyphraseNames:
    whole: tuple[str, ...]  # distinct, and of one phrase or two
    heads: tuple[str, ...]  # the first phrase of each


def name_topics(
    lexicon: Lexicon,
    parts: NDArray[np.float64],
    own_words: Sequence[Mapping[str, float]],
    leading: Sequence[Sequence[str]],
    among: int = 0,
) -> KeyphraseNames:
    """Name the topics of `parts` (papers × topics).

    A good name is one that the topic's papers use, above all in their titles and their best
    keyphrases, that other papers do not, and that is made of the topic's own words: `own_words`
    gives its leading lemmas a weight up to 1. A topic whose papers share no keyphrase is named by
    its `leading` terms. Where those are phrases too, a name is best taken `among` the first few:
    a trend is read as that of the name.
    """
    use = ((lexicon.holds > 0) * 0.25 + (lexicon.leads > 0) * 0.25 + (lexicon.in_title > 0) * 0.5).T
    focus = parts**2 / np.maximum(parts**2, 1e-12).sum(axis=1, keepdims=True)
    support = use @ focus  # terms × topics
    precision = support / (use.sum(axis=1)[:, None] + 1)
    recall = support / np.maximum(focus.sum(axis=0), 1e-12)
    fit = recall * precision**0.65
    # A term that runs through many topics, as "language models" may, names only its likeliest.
    spread = (use.sum(axis=1) >= _WIDESPREAD * len(parts)) & (
        precision.max(axis=1, initial=0) < 0.5
    )
    fit[spread[:, None] & (fit < fit.max(axis=1, keepdims=True))] *= 0.1
    for topic, own in enumerate(leading if among else ()):
        fit[~np.isin(lexicon.forms, own[:among]), topic] *= _MINOR
    ranked = [_ranked(lexicon, fit[:, topic], words) for topic, words in enumerate(own_words)]

    whole, heads = [""] * len(ranked), [""] * len(ranked)
    for topic in sorted(range(len(ranked)), key=lambda t: -ranked[t][0][0] if ranked[t] else 0):
        options = [[lexicon.forms[term] for term in o] for o in _options(lexicon, ranked[topic])]
        options += [list(leading[topic][:count]) for count in range(2, 6)]
        for option in options:
            heads[topic], name = option[0], sentence_case(_joined(option))
            if name not in whole:
                break
        whole[topic] = name
    return KeyphraseNames(tuple(whole), tuple(heads))


def _ranked(
    lexicon: Lexicon, fit: NDArray[np.float64], own_words: Mapping[str, float]
) -> list[tuple[float, int]]:
    scored = []
    for term in np.argsort(-fit, kind="stable")[:_CANDIDATES].tolist():
        words = lexicon.terms[term].split()
        weights = [own_words.get(word, 0.0) for word in words if not is_general(word)]
        score = fit[term] * (0.1 + float(np.mean(weights or [0])) ** 0.5)
        if len(words) > 1:
            score *= _PHRASE * (1.15 if len(words) > 2 else 1)  # a phrase says more than its words
        elif not lexicon.stands_alone[term]:
            score *= 0.3
        elif lexicon.forms[term].isupper():
            score *= 0.6 if len(words[0]) > 2 else 0.2  # readers prefer it spelt out
        if score > 0:
            scored.append((float(score), term))
    return sorted(scored, reverse=True)


def _options(lexicon: Lexicon, ranked: list[tuple[float, int]]) -> list[tuple[int, ...]]:
    """The names a topic could have, best first."""
    options: list[tuple[int, ...]] = []
    for score, first in ranked[:5]:
        lone_word = " " not in lexicon.terms[first]
        fitting = (
            (s, term)
            for s, term in ranked
            if s <= score
            and (lone_word or " " in lexicon.terms[term])  # a phrase is only made vaguer by a word
            and _adds(lexicon, first, term)
        )
        others = list(islice(fitting, 2))
        if not others or others[0][0] < score * _SECOND_PART * (0.6 if lone_word else 1):
            options.append((first,))
        options += [_as_phrase(lexicon, ranked, first, term) for _, term in others]
    return options


def _as_phrase(
    lexicon: Lexicon, ranked: list[tuple[float, int]], first: int, second: int
) -> tuple[int, ...]:
    """Two terms, or the one phrase they make: "gender bias", not "bias and gender"."""
    words = {*lexicon.terms[first].split(), *lexicon.terms[second].split()}
    phrases = ((term,) for _, term in ranked if set(lexicon.terms[term].split()) == words)
    return next(phrases, (first, second))


def _adds(lexicon: Lexicon, first: int, second: int) -> bool:
    """Whether the second term says something else: no shared stem, and no abbreviation."""
    if " " not in lexicon.terms[second] and not lexicon.stands_alone[second]:
        return False
    a, b = (lexicon.terms[term].split() for term in (first, second))
    stems = [{word[:5] for word in words if not is_general(word)} for words in (a, b)]
    return not stems[0] & stems[1] and not abbreviates(lexicon.forms[first], lexicon.forms[second])


def abbreviates(one: str, other: str) -> bool:
    """Whether either holds an acronym of the other's words, as "NMT" of "machine translation"."""
    for short, long in ((one, other), (other, one)):
        for word in filter(str.isupper, short.split()):
            initials = "".join(each[0] for each in long.upper().replace("-", " ").split())
            if len(initials) > 1 and (initials in word or word in initials):
                return True
    return False


def _joined(terms: Sequence[str]) -> str:
    return " and ".join(terms) if len(terms) == 2 else ", ".join(terms)
