"""One proceedings with everything fitted to it, and the records of its topics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.labels.entries import Label, Labelling
from trackrecord.analysis.naming.concepts import Name
from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.slugs import slug, vacant
from trackrecord.analysis.topics import lda
from trackrecord.analysis.topics.fitting import TopicFit
from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.weighted import TOP_PAPERS, WORDS_SHOWN, Term, members
from trackrecord.corpus.records import Corpus, Proceedings
from trackrecord.errors import InputError
from trackrecord.settings import Settings
from trackrecord.statistics.comparability import TITLE, VenueYear
from trackrecord.statistics.shares import Share
from trackrecord.text.embedding import Vectors
from trackrecord.text.prepare import Prepared
from trackrecord.text.vectors import Sentences

_FEW_PAPERS = 50


@dataclass(frozen=True)
class Study:
    """`topics` and the columns of `parts` follow the fit, hidden topics included."""

    id: str
    proceedings: Proceedings
    cell: VenueYear
    prepared: Prepared
    fit: TopicFit | None  # None where the proceedings is too small to model
    parts: NDArray[np.float64]  # P(topic | paper): papers × topics
    topics: tuple[Topic, ...]
    labels: Mapping[int, Label]  # the owner's, by the topic's place
    meaning: Vectors | None = None  # of each paper, with a sentence model

    @property
    def text(self) -> Sentences:
        return Sentences.of(self.prepared, self.meaning)

    @property
    def ids(self) -> list[str]:
        return [topic.id for topic in self.topics]

    @property
    def shown(self) -> list[Topic]:
        hidden = {place for place, label in self.labels.items() if label.hide}
        return [topic for place, topic in enumerate(self.topics) if place not in hidden]


def study(
    id: str,
    proceedings: Proceedings,
    cell: VenueYear,
    prepared: Prepared,
    fit: TopicFit | None,
    shares: Sequence[Share],
    labelling: Labelling,
    meaning: Vectors | None = None,
) -> Study:
    if fit is None:
        no_parts = np.zeros((cell.size, 0))
        return Study(id, proceedings, cell, prepared, None, no_parts, (), {}, meaning)
    venue, year = proceedings.venue, proceedings.year
    papers = [paper.id for paper in proceedings.papers]
    parts, probabilities = lda.proportions(fit.paper_topics), fit.distributions()
    typical = lda.most_typical(fit.paper_topics, TOP_PAPERS)
    belonging = lda.belonging(fit.paper_topics)
    leading = [
        {fit.words[word]: float(row[word]) for word in fit.leading(place)[:WORDS_SHOWN]}
        for place, row in enumerate(probabilities)
    ]
    given = labelling.topics(venue, year, leading)
    topics: dict[str, Topic] = {}
    for place, label in enumerate(fit.labels):
        words = fit.leading(place)
        forms = (fit.forms[word] for word in words)
        topic_id = vacant(f"{id}-{slug(label)}", topics)
        topics[topic_id] = Topic(
            id=topic_id,
            venue=venue,
            year=year,
            label=(place in given and given[place].name) or label,
            share=shares[place],
            words=tuple(map(Term, forms, probabilities[place, words].tolist())),
            coherence=float(fit.coherence[place]),
            stability=float(fit.stability[place]),
            shaky=bool(fit.stability[place] < lda.SHAKY_BELOW),
            top_papers=members(papers, typical[place], parts[:, place]),
            members=members(papers, belonging[place], parts[:, place]),
        )
    return Study(
        id, proceedings, cell, prepared, fit, parts, tuple(topics.values()), given, meaning
    )


def with_names(study: Study, names: Sequence[Name]) -> Study:
    """Its topics named by concepts, where the owner has not named them. They keep their ids."""
    topics = (
        replace(topic, concepts=name.concepts)
        if place in study.labels and study.labels[place].name
        else replace(
            topic, label=name.label, support=name.support, mixed=name.mixed, concepts=name.concepts
        )
        for place, (topic, name) in enumerate(zip(study.topics, names, strict=True))
    )
    return replace(study, topics=tuple(topics))


def profile(study: Study, settings: Settings) -> ProceedingsProfile:
    proceedings = study.proceedings
    return ProceedingsProfile(
        id=study.id,
        venue=proceedings.venue,
        year=proceedings.year,
        papers=len(proceedings.papers),
        abstracts=sum(bool(paper.abstract) for paper in proceedings.papers),
        topics=tuple(topic.id for topic in sorted(study.shown, key=lambda t: -t.share.value)),
        notes=tuple(_notes(study, settings)),
        hidden=tuple(
            "".join(study.topics[place].concepts[:1])
            for place, label in sorted(study.labels.items())
            if label.hide
        ),
    )


def _notes(study: Study, settings: Settings) -> list[str]:
    name, size = study.proceedings.name, study.cell.size
    if study.fit is None:
        least = settings.topics.min_papers
        reason = f"it takes {least}" if size < least else "they have too few words in common"
        papers = "1 paper" if size == 1 else f"{size:,} papers"
        return [f"{name} is too small to model, and has no topics: it has {papers}, and {reason}."]
    notes = []
    if size < _FEW_PAPERS:
        notes.append(f"{name} has only {size} papers, so its topics are few and rough.")
    if settings.topics.count and len(study.topics) < settings.topics.count:
        notes.append(
            f"{name} has text enough for only {len(study.topics)} of the "
            f"{settings.topics.count} topics that were asked for."
        )
    if study.cell.basis == TITLE:
        notes.append(f"Most papers of {name} have no abstract here, so its topics rest on titles.")
    return notes


def too_little(corpus: Corpus, settings: Settings) -> InputError:
    largest = max(corpus.proceedings, key=lambda each: len(each.papers))
    return InputError(
        f"Every proceedings is too small to model. The largest, {largest.name}, has "
        f"{len(largest.papers)}; it takes at least {settings.topics.min_papers} papers "
        "(topics.min_papers) with some English words in common. Add papers, or their abstracts."
    )
