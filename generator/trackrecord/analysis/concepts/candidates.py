"""The terms that could be concepts: those of several titles, acronyms, and authors' keywords."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise, takewhile
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.concepts.field import Field
from trackrecord.text.languages import ENGLISH, function_words
from trackrecord.text.stems import stem
from trackrecord.text.tokens import needs_capitals, singular_acronym, spelling, words_of

LEAST_TITLES = 3
_LONGEST = 5  # words, not counting connectors
_CONNECTOR = "_"  # stands for any, so that "modèle de langue" is "modèles de la langue"
_LEAST_NPMI = 0.1  # of each two neighbouring words of a phrase
_ONE_MEANING = 0.75  # the part of the papers that define an acronym that must define it alike


def title_terms(field: Field) -> dict[str, float]:
    """Each way of writing a term that several titles use, with how firmly its words hold together.

    That is the NPMI of its weakest pair of words, or 1 for one word. The commonest is first.
    """
    in_runs = np.flatnonzero(field.in_title & (field.connectors | ~field.breaks))
    words, links = in_runs[~field.connectors[in_runs]], _links(field, in_runs)
    stems = field.stem_numbers[field.sequence[words]]
    steps = stems + len(field.words) * np.diff(words, prepend=0)  # with the connectors before it
    # No term begins in the middle of a compound, as "of-distribution" would.
    first = np.flatnonzero(~(field.says_nothing & field.hyphenated)[words])
    terms, firmness, found = stems[first], np.ones(len(first)), []
    for more in range(_LONGEST):  # all terms grow by a word at a time
        _, earliest, terms, titles = np.unique(
            terms, return_index=True, return_inverse=True, return_counts=True
        )
        common, link = titles[terms] >= LEAST_TITLES, links[first + more]
        columns = first[earliest][terms], words[first], words[first + more] + 1, firmness
        found.append([column[common] for column in columns])
        grows = common & (link > 0)
        first, firmness = first[grows], np.minimum(firmness, link)[grows]
        terms = terms[grows] * (steps.max(initial=0) + 1) + steps[first + more + 1]
    earliest, starts, stops, firmness = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(earliest, kind="stable")
    written = field.written(starts[order], stops[order])
    forms = Counter(zip(written, firmness[order].tolist(), strict=True))
    return dict(form for form, _ in forms.most_common())


def _links(field: Field, places: NDArray[np.intp]) -> NDArray[np.float64]:
    """Each word's NPMI with the next if they make a phrase, and otherwise 0.

    `places` are those of the words, and of the connectors among them. A gap ends a phrase.
    """
    from gensim.models.phrases import Phrases  # slow to import

    connects = field.connectors[places]
    stems = np.where(connects, _CONNECTOR, field.stems[field.sequence[places]]).tolist()
    gaps = np.flatnonzero(np.diff(places, prepend=-2, append=-2) != 1)
    runs = [stems[start:stop] for start, stop in pairwise(gaps.tolist())]
    npmi = Phrases(
        runs, LEAST_TITLES, _LEAST_NPMI, delimiter=" ", scoring="npmi", connector_words={_CONNECTOR}
    ).export_phrases()
    words = np.flatnonzero(~connects)
    links = [npmi.get(" ".join(stems[a : b + 1]), 0) for a, b in pairwise(words.tolist())]
    return np.append(np.where(np.diff(places[words]) == np.diff(words), links, 0), 0)


def acronyms(field: Field) -> dict[str, str]:
    """What each acronym that several papers define stands for, or "" if they disagree."""
    defined = defaultdict(list)
    for text in field.texts:
        for acronym, meaning in text.acronyms:
            defined[acronym].append(meaning.lower())
    meanings, key_of = {}, cache(lambda meaning: "".join(content_stems(meaning, field.language)))
    for acronym, given in sorted(defined.items()):
        if len(given) > 1:
            keys = [*map(key_of, given)]
            key, papers = Counter(keys).most_common(1)[0]
            agreeing = Counter(m for m, own in zip(given, keys, strict=True) if own == key)
            agreed = papers >= _ONE_MEANING * len(given)
            meanings[acronym] = agreeing.most_common(1)[0][0] if agreed else ""
    return meanings if field.language == ENGLISH else meanings | dict(_borrowed_acronyms(field))


def _borrowed_acronyms(field: Field) -> Iterator[tuple[str, str]]:
    """In "grands modèles de langue (LLM)", no letters tie the two. The papers' agreement does."""
    words = field.words[field.sequence]
    before = defaultdict(list)
    for at in np.flatnonzero((words[:-2] == "(") & (words[2:] == ")")).tolist():
        if needs_capitals(words[at + 1]):
            run = takewhile(
                lambda n: field.connectors[n] or not field.breaks[n], range(at - 1, 0, -1)
            )
            places = [n for n in run if not field.connectors[n]]
            before[singular_acronym(words[at + 1])].append((places, at))
    for acronym, uses in before.items():
        for length in range(len(acronym), 1, -1):
            spans = [(own[length - 1], at) for own, at in uses if len(own) >= length]
            tails = field.written(*np.reshape(spans, (-1, 2)).T)
            roots = [tuple(word[:4] for word in content_stems(t, field.language)) for t in tails]
            commonest, papers = max(Counter(roots).items(), key=itemgetter(1), default=((), 0))
            if papers >= max(LEAST_TITLES, len(uses) / 2):
                agreeing = (
                    t.lower() for t, own in zip(tails, roots, strict=True) if own == commonest
                )
                yield acronym, Counter(agreeing).most_common(1)[0][0]
                break


def content_stems(wording: str, language: str) -> list[str]:
    grammar = function_words(language)
    return [stem(word, language) for word in words_of(wording) if word.lower() not in grammar]


def distinct(wordings: Iterable[str], language: str) -> list[str]:
    """The first of each spelling, if it could be a term."""
    first: dict[str, str] = {}
    for wording in wordings:
        ends_well = (words_of(wording) or [""])[-1].lower() not in function_words(language)
        if ends_well or needs_capitals(wording):
            first.setdefault(spelling(wording), wording)
    return [first[spelt] for spelt in first if len(spelt) > 1 and any(map(str.isalpha, spelt))]
