"""Papers with planted keywords."""

import random

from trackrecord.analysis.keywords.counting import KeywordedPapers, count_keywords
from trackrecord.corpus.records import Corpus, Paper, Proceedings
from trackrecord.statistics.comparability import cells_of


def typed(papers, seed, each=4, word="term", choices=3000):
    """Keywords as authors type them: a few are common, and most are rare."""
    weights = [1 / (rank + 3) for rank in range(choices)]
    draw = random.Random(seed).choices
    return [[f"{word} {n}" for n in draw(range(choices), weights, k=each)] for _ in range(papers)]


def corpus_with(years, titled=()):
    """`years` gives each paper's keywords. Those in `titled` are in their papers' titles too."""

    def paper(year, number, keywords):
        title = " ".join(["A study", *(each for each in keywords if each in titled)])
        return Paper(f"{year}-{number}", title, year, "GLIDE", keywords=tuple(keywords))

    return Corpus(
        tuple(
            Proceedings("GLIDE", year, tuple(paper(year, *each) for each in enumerate(given)))
            for year, given in years.items()
        )
    )


def keywords_of(corpus, hidden=()):
    return count_keywords(KeywordedPapers.of(corpus.papers), cells_of(corpus), hidden, 0.05)


def planted(years, keyword, papers):
    """Give the keyword to so many papers of each year, in the place of another."""
    for given, count in zip(years.values(), papers, strict=True):
        for own in given[:count]:
            own[0] = keyword
    return years
