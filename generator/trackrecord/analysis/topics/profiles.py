"""From each proceedings' fit to the records of its topics."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.names import GroupName, Vocabulary, name_groups
from trackrecord.analysis.slugs import slug, vacant
from trackrecord.analysis.studies import Study
from trackrecord.analysis.topics import lda
from trackrecord.analysis.topics.fitting import TopicFit
from trackrecord.analysis.topics.flows import NO_TOPIC, Grouped
from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.weighted import TOP_PAPERS, Term, members
from trackrecord.statistics.comparability import VenueYear
from trackrecord.statistics.shares import Share, mean_shares
from trackrecord.text.lexicon import Lexicon


@dataclass(frozen=True)
class TopicModel:
    """The topics of a proceedings that was large enough to model."""

    place: int  # of the proceedings, among all
    cell: VenueYear
    papers: list[str]
    fit: TopicFit
    ids: list[str]  # of its topics. They follow from the fit alone, so no label or year moves them.
    parts: NDArray[np.float64]  # P(topic | paper): papers × topics
    grouped: Grouped

    @property
    def name(self) -> str:
        return f"{self.cell.venue} {self.cell.year}"


def topic_models(studies: Sequence[Study], fits: Sequence[TopicFit | None]) -> list[TopicModel]:
    models = []
    for place, (study, fit) in enumerate(zip(studies, fits, strict=True)):
        if fit:
            ids: list[str] = []
            for label in fit.labels:
                ids.append(vacant(f"{study.id}-{slug(label)}", ids))
            parts = lda.proportions(fit.paper_topics)
            largest = np.where(fit.paper_topics.any(axis=1), parts.argmax(axis=1), NO_TOPIC)
            grouped = Grouped(replace(study.text, meaning=None), largest, len(ids))
            models.append(TopicModel(place, study.cell, study.papers, fit, ids, parts, grouped))
    return models


def topic_shares(model: TopicModel, resamples: int, seed: int) -> list[Share]:
    return mean_shares(model.cell.venue, model.cell.year, model.parts, resamples, seed)


class Unnamed(NamedTuple):
    """A proceedings' topics, and what their names are made from."""

    name: str
    fit: TopicFit
    concepts: Vocabulary
    lexicon: Lexicon
    signed: Sequence[GroupName]


def to_name(
    models: Sequence[TopicModel],
    studies: Sequence[Study],
    concepts: Vocabulary,
    signed: Sequence[Sequence[GroupName]],
) -> list[Unnamed]:
    """`signed` has an edition's names for each proceedings."""
    return [
        Unnamed(m.name, m.fit, concepts.among(m.cell.rows), lexicon, signed[m.place])
        for m in models
        for lexicon in [studies[m.place].lexicon]
    ]


def topic_names(topics: Unnamed, barred: Collection[str]) -> tuple[GroupName, ...]:
    fit, vocabulary = topics.fit, topics.concepts.beside(topics.lexicon, barred)
    leading = [
        {fit.forms[word]: float(tokens[word] / tokens.max()) for word in fit.leading(place)}
        for place, tokens in enumerate(fit.topic_words)
    ]
    return name_groups(vocabulary, fit.paper_topics, fit.labels, topics.signed, leading=leading)


def topic_profiles(
    models: Sequence[TopicModel],
    shares: Sequence[Sequence[Share]],
    names: Sequence[Sequence[GroupName]],
    nearest_subject: Mapping[str, str],
) -> tuple[Topic, ...]:
    each = zip(models, shares, names, strict=True)
    return tuple(topic for own in each for topic in _topics(*own, nearest_subject))


def _topics(
    model: TopicModel,
    shares: Sequence[Share],
    names: Sequence[GroupName],
    nearest_subject: Mapping[str, str],
) -> Iterator[Topic]:
    fit, probabilities = model.fit, model.fit.distributions()
    typical = lda.most_typical(fit.paper_topics, TOP_PAPERS)
    belonging = lda.belonging(fit.paper_topics)
    for place, (id_, name) in enumerate(zip(model.ids, names, strict=True)):
        yield Topic(
            id=id_,
            venue=model.cell.venue,
            year=model.cell.year,
            label=name.label,
            share=shares[place],
            words=tuple(
                Term(fit.forms[word], float(probabilities[place, word]), fit.words[word])
                for word in fit.leading(place)
            ),
            coherence=float(fit.coherence[place]),
            stability=float(fit.stability[place]),
            shaky=bool(fit.stability[place] < lda.SHAKY_BELOW),
            top_papers=members(model.papers, typical[place], model.parts[:, place]),
            members=members(model.papers, belonging[place], model.parts[:, place]),
            subject=nearest_subject.get(id_),
            support=name.support,
            mixed=name.mixed,
            concepts=name.concepts,
        )
