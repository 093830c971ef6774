"""Tracks for a venue that has no call: its latest topics, grouped into two levels."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.names import MIXED, Vocabulary, name_groups
from trackrecord.analysis.slugs import vacant
from trackrecord.analysis.topics.profiles import TopicModel
from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.tracks.names import name_key
from trackrecord.corpus.records import Track
from trackrecord.prose import sentence_case
from trackrecord.text.similarity import unit_rows
from trackrecord.text.vectors import Sentences, TextVectors

_SAME_TOPIC = 0.8  # the cosine above which two venues' topics make one sub-track
_SUB_TRACK_WORDS = 5  # of each topic, in its track's description
_MOST_TRACKS = 20


@dataclass(frozen=True)
class ShownTopics:
    """A proceedings with the topics that the owner has not hidden."""

    text: Sentences
    parts: NDArray[np.float64]  # papers × topics
    labels: tuple[str, ...]
    concepts: Vocabulary
    words: tuple[tuple[str, ...], ...]  # each topic's leading words, as they are shown


def latest_topics(
    venues: Sequence[str],
    models: Sequence[TopicModel],
    topics: Sequence[Topic],
    concepts: Vocabulary,
) -> tuple[ShownTopics, ...]:
    """Of the latest whole proceedings of each of these venues that has any of the `topics`."""
    by_id, latest = {topic.id: topic for topic in topics}, {}
    for model in sorted(models, key=lambda model: (not model.cell.thin, model.cell.year)):
        shown = {place: by_id[id_] for place, id_ in enumerate(model.ids) if id_ in by_id}
        if shown and model.cell.venue in venues:
            latest[model.cell.venue] = ShownTopics(
                model.grouped.text,
                model.parts[:, list(shown)],
                tuple(topic.label.removeprefix(MIXED) for topic in shown.values()),
                concepts.among(model.cell.rows),
                tuple(tuple(word.text for word in topic.words) for topic in shown.values()),
            )
    return tuple(latest[venue] for venue in sorted(latest))


def propose(latest: tuple[ShownTopics, ...]) -> tuple[Track, ...]:
    """Ward's clustering of the topics by the papers they hold. The largest track comes first."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import
    from scipy.linalg import block_diag

    if not latest:
        return ()
    parts = block_diag(*(shown.parts for shown in latest))
    labels = [label for shown in latest for label in shown.labels]
    words = [leading for shown in latest for leading in shown.words]
    texts = [shown.text for shown in latest]
    vectors = TextVectors.fit(Sentences.sampled(texts))
    latent = np.vstack([vectors.latent(vectors.transform(text)) for text in texts])
    centres = unit_rows((parts**2).T @ (latent - latent.mean(axis=0)))
    count = min(_MOST_TRACKS, round(1.6 * sqrt(max(len(shown.labels) for shown in latest))))
    group_of = np.zeros(1)
    if len(labels) > 1:
        group_of = fcluster(linkage(centres, "ward"), count, "maxclust")
    weights = parts.sum(axis=0)
    by_weight = np.argsort(-weights, kind="stable")
    groups = [by_weight[group_of[by_weight] == group] for group in np.unique(group_of)]
    groups.sort(key=lambda group: -weights[group].sum())

    concepts = Vocabulary.stacked([shown.concepts for shown in latest])
    in_groups = np.column_stack([parts[:, group].sum(axis=1) for group in groups])
    names = name_groups(concepts, in_groups, [labels[group[0]] for group in groups])
    tracks: dict[str, Track] = {}
    for group, found in zip(groups, names, strict=True):
        name = sentence_case(found.label.removeprefix(MIXED))
        kept: list[int] = []
        for topic in group.tolist():
            if all(centres[topic] @ centres[other] < _SAME_TOPIC for other in kept):
                kept.append(topic)
        if found.support < 0.5:
            name += " and related topics"  # or its size would be read as that of one topic
        key_words = dict.fromkeys(w for topic in group for w in words[topic][:_SUB_TRACK_WORDS])
        is_one_topic = len(kept) == 1 and name_key(labels[kept[0]]) not in tracks
        tracks[vacant(name_key(name), tracks)] = Track(
            name=labels[kept[0]] if is_one_topic else name,
            sub_tracks=tuple(dict.fromkeys(sentence_case(labels[topic]) for topic in kept)),
            description=f"Its papers' typical words are {', '.join(key_words)}.",
            number=str(len(tracks) + 1),
        )
    return tuple(tracks.values())
