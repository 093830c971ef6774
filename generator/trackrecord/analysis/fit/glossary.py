"""How the papers' words are read, as tables: a browser has no dictionary to find a lemma in."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from trackrecord.text import stopwords
from trackrecord.text.languages import function_words
from trackrecord.text.tokens import singular_acronym
from trackrecord.text.wording import Wording
from trackrecord.text.words import split


@dataclass(frozen=True)
class Glossary:
    lemmas: dict[str, str]  # for each word in lower case that is not its own
    skipped: tuple[str, ...]  # grammar and filler: the words on either side make a pair
    replaced: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]  # the owner's, longest first


def glossary(words: Sequence[Sequence[str]], wording: Wording) -> Glossary:
    """From the words of some proceedings, as they are written."""
    language = wording.language
    written = {*function_words(language), *stopwords.FILLER.split()}.union(*words)
    lemmas, skipped = {}, set()
    for form in sorted({singular_acronym(each).lower() for each in written}):
        if form[0].isalpha() and len(read := split(form, language)) == 1:
            if read[0].kind in ("grammar", "connector", "filler"):
                skipped.add(form.replace("-", ""))
            if read[0].lemma != form and "-" not in form:
                lemmas[form] = read[0].lemma
    replaced = {}
    for term in chain(wording.stop_words, wording.synonyms, *wording.synonyms.values()):
        if before := tuple(word.lemma for word in split(term, language)):
            replaced[before] = tuple(wording.lemmas(term, general=True))
    longest = sorted(replaced.items(), key=lambda pair: -len(pair[0]))
    return Glossary(lemmas, tuple(sorted(skipped)), tuple(longest))
