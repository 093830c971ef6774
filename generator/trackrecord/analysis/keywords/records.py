"""The records of keywords. Every share is of the papers that have keywords."""

from dataclasses import dataclass
from typing import Literal

from trackrecord.statistics.shapes import Shape
from trackrecord.statistics.shares import Share

Difference = Literal["number", "variety", "vocabulary"]
"""How two years' keywords differ: in how many a paper has, how varied they are, or their words."""

Standing = Literal["compared", "none", "few", "thin", "alone"] | Difference
"""Whether a proceedings is compared, or why not: no or few papers have keywords, most of its papers
are missing, no other year of its venue is like it, or it differs from the years that are compared.
"""


@dataclass(frozen=True)
class KeywordYear:
    """The keywords of one proceedings."""

    venue: str
    year: int
    papers: int
    giving: int  # the papers that have keywords
    uses: int  # keywords, summed over those papers
    standing: Standing
    shares: tuple[tuple[str, Share], ...]  # of every keyword that it has, the commonest first


@dataclass(frozen=True)
class Keyword:
    """One keyword, in the proceedings of `Keywords.pooled`."""

    name: str
    papers: tuple[str, ...]
    shares: tuple[Share, ...]  # by year, of those proceedings together
    shape: Shape
    borne_out: bool  # whether it rose or fell, and its words did so in titles and abstracts too


@dataclass(frozen=True)
class Keywords:
    years: tuple[KeywordYear, ...]  # in the corpus's order
    pooled: tuple[KeywordYear, ...]  # those compared or, if none are, each venue's latest
    distinct: int  # in all years
    tested: int
    leading: tuple[Keyword, ...]  # the largest, and any other that rose or fell; most papers first

    @property
    def compared(self) -> tuple[KeywordYear, ...]:
        return tuple(each for each in self.years if each.standing == "compared")
