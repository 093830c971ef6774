"""The language of the report, and the papers that are in another."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, get_args

from trackrecord.corpus.records import Paper
from trackrecord.errors import InputError, TrackrecordError
from trackrecord.prose import counted, listed
from trackrecord.settings import Language

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

ANALYSED: tuple[str, ...] = get_args(Language)

_OPENING = 200  # characters, which settle nearly every paper
# No other language has three of these, so unaccented text that does needs no slow model.
_ENGLISH = {"the", "and", "that", "this", "these", "with", "which", "from", "their", "of", "to"}
_ENGLISH |= {"for", "are", "has", "been", "its", "such", "how", "can", "our", "it", "we", "between"}
_ENGLISH |= {"than", "when"}
_ACCENTED = re.compile(r"[^\x00-\x7f](?<=\w)")  # or of another script, but no quote or dash
_WHOLE = 2000  # characters for a second look, since an abstract may open with a quotation
_SURE = 0.9
_RELATIVES = 3  # languages that may share that probability, as Croatian, Bosnian and Serbian do
# The most probability that the report's language may have for a paper that is set aside. With it,
# none of 65,000 English titles is set aside, though some quote a phrase of another language.
_RULED_OUT = 0.001
_NO_EVIDENCE = ("la", "zxx")  # Latin is the names of species, or filler; zxx is no language
_LEAST_PART = 0.25  # of the papers, for a language to be chosen over English
_SAMPLE = 1000  # papers that choose the report's language: within 3 points of a full count


def language_name(code: str) -> str:
    import pycountry

    found = pycountry.languages.get(**{"alpha_2" if len(code) == 2 else "alpha_3": code})
    return found.name.partition(" (")[0] if found else code


def report_language(papers: Sequence[Paper], chosen: str | None) -> str:
    """The chosen language, or else the commonest. Raises if the papers cannot be analysed in it."""
    sample = papers if len(papers) <= _SAMPLE else papers[:: len(papers) // _SAMPLE]
    votes = Counter(filter(None, map(_vote, sample)))
    least = _LEAST_PART * len(sample)
    if chosen:
        if votes.total() > least and not any(_vote(paper) == chosen for paper in papers):
            raise InputError(
                f'papers.language is "{chosen}", but no paper is in {language_name(chosen)}: most '
                f"are in {language_name(votes.most_common(1)[0][0])}. Correct it, or remove it."
            )
        return chosen
    # Titles alone are seldom enough to be sure of English, so it needs no votes.
    support = {code: votes[code] for code in ANALYSED} | {"en": max(votes["en"], least)}
    best = max(support, key=support.__getitem__)
    others = Counter({code: count for code, count in votes.items() if code not in ANALYSED})
    if others.total() > support[best]:
        names = listed(language_name(code) for code, _ in others.most_common(_RELATIVES))
        raise InputError(
            f"Of {counted(len(papers), 'paper')}, about {others.total() / len(sample):.0%} are in "
            f"{names}. Only {listed(map(language_name, ANALYSED))} can be analysed. If the files "
            "have titles and abstracts in one of those too, name their columns with columns.title "
            "and columns.abstract. To analyse only the papers that are in one, set papers.language."
        )
    return best


def other_language(paper: Paper, language: str) -> str:
    """The paper's language if it is surely not this one, and otherwise ""."""
    if _first_guess(paper) == language:
        return ""
    ranked = _ranked(paper)
    return _sure_of(ranked) if ranked[language] < _RULED_OUT else ""


def other_languages(papers: Sequence[Paper], language: str) -> list[str]:
    found = [other_language(paper, language) for paper in papers]
    if len(papers) > _SAMPLE:  # a large build needs the model's 75 MB, and will not ask again soon
        _identifier.cache_clear()
    return found


def _vote(paper: Paper) -> str:
    return "en" if _first_guess(paper) == "en" else _sure_of(_ranked(paper))


def _sure_of(ranked: dict[str, float]) -> str:
    likeliest = list(ranked)[:_RELATIVES]
    is_sure = sum(ranked[code] for code in likeliest) >= _SURE
    return likeliest[0] if is_sure and likeliest[0] not in _NO_EVIDENCE else ""


def _first_guess(paper: Paper) -> str:
    text = _text(paper)[: 2 * _OPENING]
    if len(_ENGLISH.intersection(text.lower().split())) >= 3 and not _ACCENTED.search(text):
        return "en"
    return str(_identifier().classify(text[:_OPENING])[0])


def _ranked(paper: Paper) -> dict[str, float]:
    """Each language's probability, the likeliest first."""
    return dict(_identifier().rank(_text(paper)[:_WHOLE]))


def _text(paper: Paper) -> str:
    """An abstract that is shorter than the title, such as "N/A", says less than the title does."""
    return max(paper.abstract, paper.title, key=len)


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    try:
        return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    except OSError as error:
        raise TrackrecordError(
            f"Cannot unpack the model of languages into the temporary folder: {error.strerror}. "
            "Make room there, or set TMPDIR to another folder."
        ) from None
