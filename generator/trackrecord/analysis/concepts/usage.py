"""How the papers use each of some terms, and how much each is used as the name of a theme."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from trackrecord.analysis.concepts.field import Field, Rows
from trackrecord.text.languages import ENGLISH, commonness
from trackrecord.text.mentions import Mentions, Number, are_on, rows_by_column
from trackrecord.text.phrases import is_proper
from trackrecord.text.tokens import spelling, words_of

# The powers below are rounded from a logistic regression on the commonest words of six corpora,
# model-labelled as themes or not. docs/measurements.md names them.
_TECHNICAL = 3.5  # on Zipf's scale: a word that is commoner in the language at large counts less
_PER_ZIPF = 0.45  # what is left for each step above that
_DECORATED = 0.1  # what is left of the echo of a term that titles have dressed up
_PLURAL_NAME = 0.25  # of the uses that end a phrase: with so many plural, the name is plural too
_FORMS_SEEN = 60  # uses of a term from which its written form is chosen
_PLURALS = {"singular": [0], "plural": [1], "either": [0, 1]}


@dataclass(frozen=True)
class CandidateTerm:
    wording: str
    number: Number = "either"


class Usage:
    """Arrays have an entry for each of the `terms`. `mentions` must have all their wordings."""

    def __init__(
        self,
        field: Field,
        terms: Sequence[CandidateTerm],
        wordings: Sequence[str],
        mentions: Mentions,
    ) -> None:
        self.field, self.terms, self._mentions = field, terms, mentions
        number = {wording: n for n, wording in enumerate(wordings)}
        self._wording = [number[term.wording] for term in terms]
        self._term_of = np.full((len(wordings), 2), -1, np.int32)  # in the singular and the plural
        for n, term in enumerate(terms):
            for plural in _PLURALS[term.number]:
                self._term_of[self._wording[n], plural] = n
        self._in_title = mentions.passage % 2 == 0
        self._headed, self._in_abstract = map(self._count, (self._in_title, ~self._in_title))
        self._on = are_on(self._headed, self._in_abstract)
        self._uses = self._headed + self._in_abstract > 0
        self.rows = rows_by_column(self._on)  # the papers that are on it
        self.using = rows_by_column(self._uses)  # and those that use it at all
        self.papers, self.titles = np.diff(self._on.indptr), np.diff(self._headed.indptr)

    def _count(self, uses: NDArray[np.bool_]) -> csc_array:
        """Papers × terms, of the marked uses."""
        mentions = self._mentions
        terms = self._term_of[mentions.wording[uses], mentions.plural[uses].astype(np.int8)]
        places = mentions.passage[uses][terms >= 0] // 2, terms[terms >= 0]
        entries = np.ones(len(places[0]), dtype=np.int32), places
        return csc_array(entries, shape=(mentions.papers, len(self.terms)))

    def rows_of_any(self, terms: Sequence[int]) -> Rows:
        return reduce(np.union1d, (self.rows[term] for term in terms))

    def implies(self, one: int, other: int) -> float:
        """The part of the papers on one term that use the other."""
        both = np.intersect1d(self.rows[one], self.using[other], True)
        return len(both) / max(1, int(self.papers[one]))

    def implied(self, terms: Sequence[int]) -> NDArray[np.float64]:
        """The same for every two of some terms. Among few papers, it is put a little lower."""
        both = self._on[:, terms].T.astype(float) @ self._uses[:, terms]
        return np.asarray(both.toarray() / (self.papers[terms, None] + 1))

    def themehood(self) -> NDArray[np.float64]:
        """Authors put a theme in their titles and repeat it, and it needs no other word beside it.

        "Detection" hardly ever stands alone, "effect" is followed by "of", "rethinking" is absent
        from its papers' abstracts, and "method" is seldom in a title.
        """
        field, mentions, using = self.field, self._mentions, np.diff(self._uses.indptr)
        opens = field.breaks[mentions.start - 1]
        closes = (field.breaks & ~field.connectors)[mentions.stop]
        alone = (np.diff(self._count(opens & closes).indptr) + 0.1) / (using + 2)
        ending = (np.diff(self._count(closes & self._in_title).indptr) + 0.5) / (self.titles + 1)
        usual = self.titles.sum() / max(using.sum(), 1)
        titled = (self.titles + usual) / (using + 1) / usual
        repeated = (self._headed.sum(axis=0) + self._in_abstract.sum(axis=0) + 1) / (using + 1)
        with_abstract = (self._headed > 0).multiply(field.has_abstract[:, None]).tocsc()
        in_both = with_abstract.multiply(self._in_abstract > 0).sum(axis=0)
        echoed = (in_both + 0.2) / (with_abstract.sum(axis=0) + 0.3)
        echoed[self._decorated()] *= _DECORATED
        everyday = [
            commonness(term.wording, field.language) if len(words_of(term.wording)) == 1 else 0
            for term in self.terms
        ]
        rare = _PER_ZIPF ** np.maximum(np.array(everyday) - _TECHNICAL, 0)
        return np.asarray(alone * titled * rare * (repeated * echoed) ** 0.75 * ending**0.4)

    def _decorated(self) -> list[int]:
        """No abstract has "revisiting kites", though those papers' abstracts have "kites"."""
        papers = rows_by_column(self._in_abstract)
        abstracts = {spelling(t.wording): own for t, own in zip(self.terms, papers, strict=True)}
        found = []
        for n, term in enumerate(self.terms):
            if not len(papers[n]) and len(words := term.wording.split()) > 1:
                rests = (abstracts.get(spelling(" ".join(r)), ()) for r in (words[1:], words[:-1]))
                if any(2 * np.isin(self.rows[n], own).sum() > self.papers[n] for own in rests):
                    found.append(n)
        return found

    def name(self, term: int) -> str:
        """How it is best written as a name."""
        by_number, ends = self._by_number(term), self._mentions.stop
        one, several = (self.field.breaks[ends[uses]].sum() for uses in by_number)
        least = _PLURAL_NAME if self.field.language == ENGLISH else 0.5
        is_plural = several > least * (one + several)
        return self._commonest(by_number[1]) if is_plural else self.wording(term)

    def wording(self, term: int) -> str:
        """And as a wording: in the singular, if it ever is."""
        singular, plural = self._by_number(term)
        return self._commonest(singular) or self._commonest(plural)

    def _by_number(self, term: int) -> list[NDArray[np.int32]]:
        """Its uses in the singular, and in the plural."""
        uses = self._mentions.of_wording[self._wording[term]]
        plural, allowed = self._mentions.plural[uses], _PLURALS[self.terms[term].number]
        return [uses[(plural == each) & (each in allowed)] for each in (0, 1)]

    def _commonest(self, uses: NDArray[np.int32]) -> str:
        """Titles and the starts of sentences give any word a capital, so they come last."""
        field, mentions = self.field, self._mentions
        inner = uses[~(self._in_title[uses] | field.sentence_ends[mentions.start[uses] - 1])]
        forms: Counter[str] = Counter()
        seen = (inner if len(inner) else uses)[-_FORMS_SEEN:]
        for form in field.written(mentions.start[seen], mentions.stop[seen]):
            form = form if len(inner) else " ".join(map(_uncapitalised, form.split(" ")))
            forms[form] += 1 if form[0].isupper() else 5  # a definition has capitals too
        return forms.most_common(1)[0][0] if forms else ""


def _uncapitalised(compound: str) -> str:
    words = compound.split("-")
    return "-".join(w.lower() if w.istitle() and not is_proper(w.lower()) else w for w in words)
