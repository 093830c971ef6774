"""The paper × keyphrase matrix that subjects are fitted to, cleared of filler."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from trackrecord.statistics.comparability import TITLE, VenueYear
from trackrecord.text.forms import commonest
from trackrecord.text.lexicon import Keyphrases, Lexicon, lexicon
from trackrecord.text.prepare import Prepared
from trackrecord.text.words import is_general

# These are set by judgement: no benchmark has right answers for them.
_CLUSTERED = 0.3  # the cosine, over papers, of a term and its closest companion
_TITLE_PART = 0.5  # of the usual rate at which a term that a paper uses is in its title
_FIELD_WORD = 0.12  # a lone word in this part of the papers is the whole field's
_FIELD_MODIFIER = 0.004  # and so is a modifier with this part of all uses of terms
_NESTED_WHOLE = 0.3  # a phrase used whole this often also counts inside longer ones


@dataclass(frozen=True)
class Pooled:
    """The keyphrases of every proceedings."""

    keyphrases: tuple[Keyphrases, ...]
    # Each proceedings' lemmas, how it writes them, and how often.
    words: tuple[tuple[tuple[str, ...], tuple[str, ...], NDArray[np.int64]], ...]
    beyond_title: NDArray[np.bool_]  # for each paper, whether it has more text than its title


@dataclass(frozen=True)
class SubjectTerms:
    """The paper × keyphrase matrix that is modelled."""

    lexicon: Lexicon  # of the terms that are not filler
    nested: NDArray[np.bool_]  # those of them that also count inside a longer one
    columns: NDArray[np.intp]  # those of them that are modelled
    counts: csr_array  # papers × columns


def pool_keyphrases(prepared: Sequence[Prepared], cells: Sequence[VenueYear]) -> Pooled:
    words = tuple((text.words, text.forms, text.counts.sum(axis=0)) for text in prepared)
    beyond_title = np.concatenate([cell.texts > TITLE for cell in cells])
    return Pooled(tuple(text.keyphrases for text in prepared), words, beyond_title)


def subject_terms(pooled: Pooled) -> SubjectTerms:
    """Each paper's established phrases, counting twice where they stand in its title."""
    papers = len(pooled.beyond_title)
    least = int(np.clip(sqrt(papers) / 12, 2, 30))
    forms = commonest(
        ((word, form), count)
        for words, forms, counts in pooled.words
        for word, form, count in zip(words, forms, counts.tolist(), strict=True)
    )
    terms = lexicon(pooled.keyphrases, forms, least)
    topical = _in_titles_enough(terms, pooled.beyond_title)
    topical[~topical] = _clustered(terms, np.flatnonzero(~topical))
    # A phrase of content words is too doubtful to model, but is still watched for a turn.
    words = [term.split() for term in terms.terms]
    watched = np.array([len(w) > 1 and not any(map(is_general, w)) for w in words], dtype=bool)
    kept = np.flatnonzero(topical | watched)
    terms, topical = terms.select(kept), topical[kept]
    phrase = np.array([" " in term for term in terms.terms], dtype=bool)
    acronym = np.array([form.isupper() for form in terms.forms], dtype=bool)
    # "Neural machine translation" is also machine translation. But "natural language inference"
    # is not about "natural language", which is seldom used whole.
    nested = phrase & (terms.whole_part >= _NESTED_WHOLE)
    counts = count_terms(terms, nested, pooled.beyond_title)
    # A lone word that runs through the whole field ("learning") would gather a subject of its own.
    # Among titles no word is that common, and it is the modifiers that do so ("automatic").
    holding = (terms.holds > 0).sum(axis=0)
    widespread = holding > max(_FIELD_WORD * papers, 200)
    widespread |= ~terms.stands_alone & (holding > max(_FIELD_MODIFIER * terms.holds.nnz, 50))
    modelled = topical & (phrase | acronym | ~widespread) & ((counts > 0).sum(axis=0) >= 2)
    columns = np.flatnonzero(modelled)
    return SubjectTerms(terms, nested, columns, counts[:, columns])


def count_terms(
    terms: Lexicon, nested: NDArray[np.bool_], beyond_title: NDArray[np.bool_]
) -> csr_array:
    present = ((terms.pieces + terms.holds.multiply(nested)) > 0).astype(np.int32)
    stressed = (terms.in_title > 0).multiply(beyond_title[:, None])
    counts = csr_array(present + present.multiply(stressed))
    counts.eliminate_zeros()
    return counts


def _in_titles_enough(terms: Lexicon, beyond_title: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Tell subject matter from filler, in any field: authors put the former in their titles.

    "Machine translation" is in the title of most papers that use it, "source code" of hardly any.
    """
    rows = np.flatnonzero(beyond_title)
    using, titled = (terms.holds[rows] > 0).sum(axis=0), (terms.in_title[rows] > 0).sum(axis=0)
    if not titled.sum():
        return np.ones(len(terms.terms), dtype=bool)
    usual = titled.sum() / using.sum()
    generous = (titled + np.sqrt(titled) + 1) / (using + 1 / usual)  # few uses prove little
    enough: NDArray[np.bool_] = generous >= _TITLE_PART * usual
    # Where titles are headlines that say little, they cannot be the judge.
    return enough if using[enough].sum() >= 0.25 * using.sum() else np.ones_like(enough)


def _clustered(terms: Lexicon, doubtful: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Whether each doubtful term keeps close company with another. Filler has none."""
    present = (terms.pieces > 0).astype(np.float32)
    lengths = np.sqrt(np.maximum(present.sum(axis=0), 1))
    part = present.sum(axis=0) / present.shape[0]
    together = (present[:, doubtful].T @ present).tocoo()
    one, other = doubtful[together.row], together.col
    cosine = together.data / (lengths[one] * lengths[other])
    by_chance = np.sqrt(part[one] * part[other])
    close = (one != other) & (together.data >= 5) & (cosine - by_chance >= _CLUSTERED)
    return np.isin(doubtful, one[close])
