"""How the papers use each of some terms, and how much each is used as the name of a theme."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from trackrecord.analysis.concepts.field import Field, Rows
from trackrecord.text.languages import ENGLISH, commonness
from trackrecord.text.mentions import Mentions, Number
from trackrecord.text.phrases import is_proper
from trackrecord.text.tokens import spelling, words_of

# The powers below are rounded from a logistic regression on the commonest words of six corpora,
# model-labelled as themes or not. docs/measurements.md names them.
_TECHNICAL = 3.5  # on Zipf's scale: a word that is commoner in the language at large counts less
_PER_ZIPF = 0.45  # what is left for each step above that
_DECORATED = 0.1  # what is left of the echo of a term that titles have dressed up
_PLURAL_NAME = 0.25  # of the uses that end a phrase: with so many plural, the name is plural too
_FORMS_SEEN = 60  # uses of a term from which its written form is chosen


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
        self._groups, self._numbers = [[n] for n in self._wording], [t.number for t in terms]
        self._tally = mentions.tally(self._groups, self._numbers)
        self._on: csc_array = self._tally.on.tocsc()
        self._uses: csc_array = self._tally.uses.tocsc()
        self.papers: NDArray[np.intp] = np.diff(self._on.indptr)
        self.titles: NDArray[np.intp] = (self._tally.headed > 0).sum(axis=0)

    def rows(self, term: int) -> Rows:
        """The papers that are on it."""
        return self._on.indices[slice(*self._on.indptr[term : term + 2])]  # type: ignore[no-any-return]

    def rows_of_any(self, terms: Sequence[int]) -> Rows:
        return np.unique(np.concatenate([*map(self.rows, terms)]))

    def implies(self, one: int, other: int) -> float:
        """The part of the papers on one term that use the other."""
        both = np.intersect1d(self.rows(one), self.using(other), True)
        return len(both) / max(1, int(self.papers[one]))

    def using(self, term: int) -> Rows:
        """The papers that use it at all."""
        return np.asarray(self._uses.indices[slice(*self._uses.indptr[term : term + 2])])

    def implied(self, terms: Sequence[int]) -> NDArray[np.float64]:
        """The same for every two of some terms. Among few papers, it is put a little lower."""
        both = self._on[:, terms].T.astype(float) @ self._uses[:, terms].astype(float)
        return np.asarray(both.toarray() / (self.papers[terms, None] + 1))

    def themehood(self) -> NDArray[np.float64]:
        """Authors put a theme in their titles and repeat it, and it needs no other word beside it.

        "Detection" hardly ever stands alone, "effect" is followed by "of", "rethinking" is absent
        from its papers' abstracts, and "method" is seldom in a title.
        """
        field, mentions, tally = self.field, self._mentions, self._tally
        opens = field.breaks[mentions.start - 1]
        closes = (field.breaks & ~field.connectors)[mentions.stop]
        using = np.diff(self._uses.indptr)
        alone = (self._papers_with(opens & closes) + 0.1) / (using + 2)
        ends_in_titles = self._papers_with(closes & (mentions.passage % 2 == 0))
        ending = (ends_in_titles + 0.5) / (self.titles + 1)
        usual = self.titles.sum() / max(using.sum(), 1)
        titled = (self.titles + usual) / (using + 1) / usual
        repeated = ((tally.headed + tally.in_abstract).sum(axis=0) + 1) / (using + 1)
        with_abstract = (tally.headed > 0).multiply(field.has_abstract[:, None])
        in_both = with_abstract.multiply(tally.in_abstract > 0).sum(axis=0)
        echoed = (in_both + 0.2) / (with_abstract.sum(axis=0) + 0.3)
        echoed[self._decorated()] *= _DECORATED
        everyday = [
            commonness(term.wording, field.language) if len(words_of(term.wording)) == 1 else 0
            for term in self.terms
        ]
        rare = _PER_ZIPF ** np.maximum(np.array(everyday) - _TECHNICAL, 0)
        score: NDArray[np.float64] = alone * titled * rare * (repeated * echoed) ** 0.75
        return score * ending**0.4

    def _decorated(self) -> list[int]:
        """No abstract has "revisiting kites", though those papers' abstracts have "kites"."""
        in_abstract = self._tally.in_abstract.tocsc()
        papers = np.split(in_abstract.indices, in_abstract.indptr[1:-1])
        abstracts = {spelling(t.wording): own for t, own in zip(self.terms, papers, strict=True)}
        found = []
        for n, term in enumerate(self.terms):
            if not len(papers[n]) and len(words := term.wording.split()) > 1:
                rests = (abstracts.get(spelling(" ".join(r)), ()) for r in (words[1:], words[:-1]))
                if any(2 * np.isin(self.rows(n), own).sum() > self.papers[n] for own in rests):
                    found.append(n)
        return found

    def _papers_with(self, uses: NDArray[np.bool_]) -> NDArray[np.intp]:
        some = self._mentions.among(uses).tally(self._groups, self._numbers)
        return some.uses.sum(axis=0)  # type: ignore[no-any-return]

    def forms(self, term: int) -> tuple[str, str]:
        """How it is best written as a name, and as a wording: in the singular, if it ever is."""
        field, mentions, number = self.field, self._mentions, self.terms[term].number
        uses = mentions.of_wording[self._wording[term]]
        uses = uses[(number == "either") | (mentions.plural[uses] == (number == "plural"))]
        ending = uses[field.breaks[mentions.stop[uses]]]
        plural = mentions.plural[ending].sum() > (
            _PLURAL_NAME if field.language == ENGLISH else 0.5
        ) * len(ending)
        singular = self._commonest(uses[~mentions.plural[uses]])
        in_plural = self._commonest(uses[mentions.plural[uses]])
        return in_plural if plural or not singular else singular, singular or in_plural

    def _commonest(self, uses: NDArray[np.intp]) -> str:
        """Titles and the starts of sentences give any word a capital, so they come last."""
        field, mentions = self.field, self._mentions
        start, in_abstract = mentions.start[uses], mentions.passage[uses] % 2 == 1
        inner = uses[in_abstract & ~field.sentence_ends[start - 1]]
        forms: Counter[str] = Counter()
        for use in (inner if len(inner) else uses)[-_FORMS_SEEN:].tolist():
            form = field.written(mentions.start[use], mentions.stop[use])
            form = form if len(inner) else " ".join(map(_uncapitalised, form.split(" ")))
            forms[form] += 1 if form[0].isupper() else 5  # a definition has capitals too
        return forms.most_common(1)[0][0] if forms else ""


def _uncapitalised(compound: str) -> str:
    words = compound.split("-")
    return "-".join(w.lower() if w.istitle() and not is_proper(w.lower()) else w for w in words)
