"""Invented papers on planted themes, for tests of the analysis."""

import random

import numpy as np
from scipy.sparse import csr_array

from trackrecord.analysis.concepts.rules import Counted, Rule
from trackrecord.analysis.topics.fitting import TopicFit
from trackrecord.corpus.records import Corpus, Paper, Proceedings
from trackrecord.statistics.comparability import ABSTRACT, VenueYear
from trackrecord.text.mentions import Tally
from trackrecord.text.prepare import Texts, prepare

THEMES = {
    "coral reef": "polyp, lagoon, algae, atoll, plankton, salinity, sponge, tide pool, seabed",
    "steam engine": "piston, boiler, valve, furnace, flywheel, cylinder, coal tender, gasket, axle",
    "string quartet": "violin, cello, viola, melody, sonata, tempo, concert hall, chord, rhythm",
    "wheat harvest": "barley, granary, sickle, tractor, soil, fertilizer, barn, crop cycle, silo",
    "solar eclipse": "telescope, corona, orbit, umbra, moon, comet, planet, star chart, nebula",
    "chess opening": "pawn, bishop, gambit, rook, knight, endgame, checkmate, queen, tournament",
}


def paper(theme, venue, year, number, draw, *, abstract=True):
    nouns = THEMES[theme].split(", ")
    sentences = [f"We propose a novel approach to the {theme}."]
    sentences += ["The {} and the {} of the {}.".format(*draw.sample(nouns, 3)) for _ in range(4)]
    sentences.append("Extensive experimental results show significant improvements.")
    return Paper(
        id=f"{venue}-{year}-{number:04}",
        title=f"The {draw.choice(nouns)} of the {theme}",
        year=year,
        venue=venue,
        abstract=" ".join(sentences) if abstract else "",
        authors=(f"Fictional {theme} author {draw.randrange(3)}",),
    )


def proceedings(venue, year, counts, *, abstract=True):
    """`counts` gives the number of papers on each theme, in the order of THEMES."""
    draw = random.Random(f"{venue} {year}")
    themes = [theme for theme, count in zip(THEMES, counts, strict=False) for _ in range(count)]
    papers = (paper(t, venue, year, n, draw, abstract=abstract) for n, t in enumerate(themes))
    return Proceedings(venue, year, tuple(papers))


def sized(sizes, *, venue="V", first=2001, abstracts=None):
    """A corpus with proceedings of these sizes, and these parts of their papers with abstracts."""
    found = []
    for year, (size, part) in enumerate(
        zip(sizes, abstracts or [1] * len(sizes), strict=True), first
    ):
        papers = (
            Paper(f"{year}-{n}", "Title", year, venue, "Text" if n < part * size else "")
            for n in range(size)
        )
        found.append(Proceedings(venue, year, tuple(papers)))
    return Corpus(tuple(found))


def prepared(titles, abstracts=None, **options):
    blank = ("",) * len(titles)
    return prepare(Texts(tuple(titles), tuple(abstracts or blank), blank, **options))


def prepared_papers(papers):
    return prepared([p.title for p in papers], [p.abstract for p in papers])


def cells(layout):
    """Cells from (venue, year, size) or (venue, year, size, basis)."""
    found, start = [], 0
    for venue, year, size, *rest in layout:
        basis = rest[0] if rest else ABSTRACT
        found.append(
            VenueYear(venue, year, start, np.full(size, basis, np.int8), basis, thin=False)
        )
        start += size
    return tuple(found)


def topic_fit(*topics):
    """A fit from each topic's {word: tokens}."""
    words = tuple(sorted({word for topic in topics for word in topic}))
    tokens = np.array([[topic.get(word, 0) for word in words] for topic in topics], np.float32)
    top, ones = np.argsort(-tokens, axis=1, kind="stable"), np.ones(len(topics))
    return TopicFit(words, words, tokens, np.eye(len(topics)), top, ("",) * len(topics), ones, ones)


def concepts_on(ids, on):
    """Counted concepts, from papers × concepts."""
    titles = csr_array(np.array(on, dtype=np.int32))
    tally = Tally(titles, csr_array(titles.shape), titles)
    return Counted(tuple(ids), tuple(Rule(id_, (id_,)) for id_ in ids), tuple(ids), tally)
