"""The terms that could be concepts: those of several titles, acronyms, and authors' keywords."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from operator import itemgetter

import numpy as np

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
    runs = list(_title_runs(field))
    stemmed = [
        [_CONNECTOR if field.connectors[at] else field.stems[field.sequence[at]] for at in run]
        for run in runs
    ]
    pairs = _collocations(stemmed)
    places: defaultdict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
    firmness = {}
    for run, stems in zip(runs, stemmed, strict=True):
        words = [n for n, each in enumerate(stems) if each != _CONNECTOR]
        for number, first in enumerate(words):
            if field.function_words[run[first]] and field.hyphenated[run[first]]:
                continue  # the middle of a compound: "of-distribution"
            weakest, before = 1.0, first
            for last in words[number : number + _LONGEST]:
                if last != first:
                    weakest = min(weakest, pairs.get(" ".join(stems[before : last + 1]), 0))
                if not weakest:
                    break
                term, before = tuple(stems[first : last + 1]), last
                places[term].append((run[first], run[last] + 1))
                firmness[term] = weakest
    forms = Counter(
        (field.written(*span), firmness[term])
        for term, spans in places.items()
        if len(spans) >= LEAST_TITLES
        for span in spans
    )
    return dict(form for form, _ in forms.most_common())


def _title_runs(field: Field) -> Iterator[list[int]]:
    """The places of each stretch of a title between breaks. A connector does not end one."""
    ends_a_run = (field.breaks & ~field.connectors).tolist()
    for start, stop in field.starts[:-1].reshape(-1, 2).tolist():
        for is_break, run in groupby(range(start, stop), ends_a_run.__getitem__):
            if not is_break:
                yield list(run)


def _collocations(runs: Sequence[Sequence[str]]) -> Mapping[str, float]:
    from gensim.models.phrases import Phrases  # slow to import

    phrases = Phrases(
        runs, LEAST_TITLES, _LEAST_NPMI, delimiter=" ", scoring="npmi", connector_words={_CONNECTOR}
    )
    return dict(phrases.export_phrases())


def acronyms(field: Field) -> dict[str, str]:
    """What each acronym that several papers define stands for, or "" if they disagree."""
    defined = defaultdict(list)
    for text in field.texts:
        for acronym, meaning in text.acronyms:
            defined[acronym].append(meaning.lower())
    meanings = {}
    for acronym, given in sorted(defined.items()):
        if len(given) > 1:
            keys = ["".join(content_stems(meaning, field.language)) for meaning in given]
            key, papers = Counter(keys).most_common(1)[0]
            agreeing = Counter(m for m, own in zip(given, keys, strict=True) if own == key)
            agreed = papers >= _ONE_MEANING * len(given)
            meanings[acronym] = agreeing.most_common(1)[0][0] if agreed else ""
    return meanings if field.language == ENGLISH else meanings | dict(_borrowed_acronyms(field))


def _borrowed_acronyms(field: Field) -> Iterator[tuple[str, str]]:
    """In "grands modèles de langue (LLM)", no letters tie the two. The papers' agreement does."""
    words = np.array(field.words, dtype=object)[field.sequence]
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
            tails = [field.written(own[length - 1], at) for own, at in uses if len(own) >= length]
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
