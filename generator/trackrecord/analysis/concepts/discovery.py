"""The concepts of a field: the terms that its authors use as the names of their themes."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.concepts import candidates
from trackrecord.analysis.concepts.field import Field
from trackrecord.analysis.concepts.rules import Rule
from trackrecord.analysis.concepts.usage import CandidateTerm, Usage
from trackrecord.analysis.concepts.variants import Variants, are_unalike
from trackrecord.corpus.records import Paper
from trackrecord.text.mentions import Mentions, Number, Passages
from trackrecord.text.stems import stems
from trackrecord.text.tokens import needs_capitals, singular_acronym, spelling, words_of

MOST = 400  # as many as an index can show
_MOST_PAPERS = 40_000  # of more, a sample is read: it holds the largest concepts many times over

# These were set on the corpora of benchmarks/concepts.py, less Digital Humanities.
_THEME = 0.2  # the score of a concept: at this, nearly half of the common words are themes
_FEWEST = 200  # concepts: where that score leaves fewer, the next best are taken too,
_ABOVE_ORDINARY = 3  # as long as they score this many times as much as the median word
_PHRASE = 3.0  # what a phrase's score is multiplied by, at an NPMI of 1
_DISTINCT = 0.12  # a word whose papers depart less than this from the field counts less,
_ENOUGH_TO_JUDGE = 30  # if it has so many papers,
_LEAST_LEFT = 0.3  # though it keeps this much of its score
_KEYWORD = 2.0  # and that of a term that authors give as a keyword
_ENDS_A_THEME = 2.0  # and that of a phrase that is a theme with one more word before it
_ENGULFED = 0.85  # a term is a fragment if this part of its papers use one longer concept
_LATEST_WEIGHT = 4  # of a paper of the latest year in choosing the largest, so that new ones get in
_USUAL = 3  # a form may give the name if the commonest has at most this many times its titles

Group = tuple[int, ...]
"""The numbers of the candidates that make one concept."""


def least_papers(papers: int) -> int:
    """How many papers a concept needs: 6 of 2,500, and 20 of 32,000."""
    return max(4, round(sqrt(papers) / 9))


def common_keywords(papers: Sequence[Paper]) -> tuple[str, ...]:
    """Those that several papers were given, the commonest first."""
    counts = Counter(word for paper in papers for word in dict.fromkeys(paper.keywords))
    return tuple(word for word, given in counts.most_common() if given >= candidates.LEAST_TITLES)


def discover(
    texts: Sequence[Passages], keywords: Sequence[str], latest: NDArray[np.bool_], language: str
) -> tuple[Rule, ...]:
    """`latest` marks the papers of the latest year."""
    read = np.random.default_rng(0).permutation(len(latest)) < _MOST_PAPERS
    marks = np.split(read, np.cumsum([len(text.starts) // 2 for text in texts[:-1]], dtype=int))
    texts, latest = list(map(Passages.among, texts, marks)), latest[read]
    field = Field(texts, language)
    firmness, acronyms = candidates.title_terms(field), candidates.acronyms(field)
    meanings = filter(None, acronyms.values())
    wordings = candidates.distinct([*firmness, *acronyms, *meanings, *keywords], language)
    wordings = [w for w in wordings if acronyms.get(singular_acronym(w)) != ""]
    if not wordings:
        return ()
    mentions = Mentions.find(texts, wordings)
    usage = Usage(field, list(_by_sense(field, wordings, mentions)), wordings, mentions)
    given = set(map(spelling, keywords))
    scores = _scores(usage, firmness, given)
    words = scores[[term.wording.isalpha() for term in usage.terms] & (scores > 0)]
    least = min(_THEME, _ABOVE_ORDINARY * float(np.median(words))) if len(words) else _THEME
    by_merit = np.lexsort((-scores * np.sqrt(usage.titles), scores < _THEME))
    themes = by_merit[scores[by_merit] >= least].tolist()
    variants = Variants(usage, acronyms, np.flatnonzero(scores >= _THEME).tolist())
    groups = _grouped(themes, variants)
    large = [own for own in groups if len(usage.rows_of_any(own)) >= least_papers(field.size)]
    best = sorted(
        _with_companions(usage, _without_fragments(usage, large)), key=lambda own: -scores[own[0]]
    )
    chosen = [own for n, own in enumerate(best) if n < _FEWEST or scores[own[0]] >= _THEME]
    chosen.sort(key=lambda own: -np.where(latest[usage.rows_of_any(own)], _LATEST_WEIGHT, 1).sum())
    rules = [_rule(usage, own, variants, given) for own in chosen[:MOST]]
    return _with_narrower_acronyms(rules, language)


def _by_sense(field: Field, wordings: Sequence[str], mentions: Mentions) -> Iterator[CandidateTerm]:
    """A word whose singular and plural are about different things is two candidates."""
    numbers: tuple[Number, ...] = ("singular", "plural")
    has_plural = np.bincount(mentions.wording[mentions.plural], minlength=len(wordings))
    words = [wording for wording in compress(wordings, has_plural) if wording.isalpha()]
    usage = Usage(field, [CandidateTerm(w, n) for w in words for n in numbers], wordings, mentions)
    two = {word for n, word in enumerate(words) if are_unalike(usage, 2 * n, 2 * n + 1)}
    for wording in wordings:
        yield from (CandidateTerm(wording, n) for n in (numbers if wording in two else ("either",)))


def _scores(
    usage: Usage, firmness: Mapping[str, float], keywords: Collection[str]
) -> NDArray[np.float64]:
    """`keywords` are spellings."""
    scores, npmi = usage.themehood(), {spelling(term): own for term, own in firmness.items()}
    for n, term in enumerate(usage.terms):
        spelt = spelling(term.wording)
        if len(words_of(term.wording)) > 1:
            scores[n] *= _PHRASE * npmi.get(spelt, 0.5)
        elif scores[n] > _THEME / 4 and usage.papers[n] >= _ENOUGH_TO_JUDGE:
            distinctness = usage.field.distinctness(usage.rows[n], term.wording)
            scores[n] *= np.clip(distinctness / _DISTINCT, _LEAST_LEFT, 1)
        scores[n] *= _KEYWORD if spelt in keywords else 1
    scores *= usage.titles >= 2
    themes = (term.wording.split() for term in compress(usage.terms, scores >= _THEME))
    endings = {spelling(" ".join(words[1:])) for words in themes if len(words) > 2}
    return scores * [_ENDS_A_THEME if spelling(t.wording) in endings else 1 for t in usage.terms]


def _grouped(themes: Sequence[int], variants: Variants) -> list[Group]:
    """Each theme, followed by its variants."""
    taken, groups = set[int](), []
    for theme in themes:
        if theme not in taken:
            groups.append((theme, *(term for term in variants.of(theme) if term not in taken)))
            taken.update(groups[-1])
    return groups


def _without_fragments(usage: Usage, groups: Sequence[Group]) -> list[Group]:
    """Where nearly all comprehension is reading comprehension, only that is a concept."""
    names = [stems(usage.terms[own[0]].wording, usage.field.language) for own in groups]
    return [
        own
        for name, own in zip(names, groups, strict=True)
        if not any(
            name != longer and name in longer and usage.implies(own[0], other[0]) >= _ENGULFED
            for longer, other in zip(names, groups, strict=True)
        )
    ]


def _with_companions(usage: Usage, groups: Sequence[Group]) -> list[Group]:
    """Two terms are one concept if titles use both, and nearly all their papers do too."""
    terms, kept = [own[0] for own in groups], dict(enumerate(groups))
    titles = usage.titles[terms]
    leads_to = (usage.implied(terms) >= _ENGULFED) & (_USUAL * titles >= titles[:, None])
    for one, other in np.argwhere(np.triu(leads_to & leads_to.T, 1)).tolist():
        if one in kept and other in kept:
            kept[one] += kept.pop(other)
    return list(kept.values())


def _rule(usage: Usage, group: Group, variants: Variants, keywords: Collection[str]) -> Rule:
    """It is named by the plainest of its usual forms, and spelt out if many titles do so."""
    usual = [
        term
        for term in group
        if variants.are_forms(term, group[0])
        and _USUAL * usage.titles[term] >= usage.titles[group[0]]
    ]
    is_phrase = " " in usage.terms[group[0]].wording  # its shortest form is the least inflected
    plainest = min(
        usual,
        key=lambda n: (
            variants.is_abbreviated(n),
            len(usage.terms[n].wording) if is_phrase else -usage.titles[n],
        ),
    )
    name, terms = usage.name(plainest), dict.fromkeys((plainest, *group))
    wordings = tuple(dict.fromkeys(usage.wording(n) for n in terms if usage.papers[n]))
    is_keyword = any(spelling(each) in keywords for each in wordings)
    return Rule(name, wordings, "keyword" if is_keyword else "found", usage.terms[group[0]].number)


def _with_narrower_acronyms(rules: Sequence[Rule], language: str) -> tuple[Rule, ...]:
    """Without "LLM", the papers on language models would be fewer than those on large ones."""
    short = [
        (stems(max(rule.wordings, key=len), language), wording)
        for rule in rules
        for wording in filter(needs_capitals, rule.wordings)
    ]
    widened = []
    for rule in rules:
        name = stems(rule.name, language)
        more = [acronym for full, acronym in short if " " in name.strip() and full.endswith(name)]
        widened.append(replace(rule, wordings=tuple(dict.fromkeys((*rule.wordings, *more)))))
    return tuple(widened)
