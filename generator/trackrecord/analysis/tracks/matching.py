"""Matching topics to the tracks of a call by the words they share (Liu et al., section III-D)."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np

from trackrecord.analysis.topics.profiles import TopicModel
from trackrecord.analysis.topics.records import Topic
from trackrecord.analysis.tracks.records import Match
from trackrecord.corpus.records import Call, Corpus
from trackrecord.settings import MatchingSettings
from trackrecord.text.wording import Wording


class Scores(NamedTuple):
    score: float
    precision: float
    recall: float


def scores(topic: Mapping[str, float], track: Set[str], formula: str) -> Scores:
    """How well a topic (its leading words, with their probabilities) matches a track's words.

    The paper prints equation 4, which counts words, but its figures come from a recall weighted
    by probability, so that is the default.
    """
    shared = sorted(topic.keys() & track)
    if not shared:
        return Scores(0.0, 0.0, 0.0)
    precision = len(shared) / len(track)
    if formula == "weighted-f":
        recall = sum(topic[word] for word in shared) / sum(topic.values())
    else:
        recall = len(shared) / len(topic)
    if formula == "jaccard":
        return Scores(len(shared) / (len(topic) + len(track) - len(shared)), precision, recall)
    return Scores(2 * precision * recall / (precision + recall), precision, recall)


def match_topics(
    model: TopicModel, calls: tuple[Call, ...], wording: Wording, settings: MatchingSettings
) -> list[Match]:
    """Each topic's best tracks in the call that was in force. No shared word, no match."""
    if not (call := Corpus((), calls).call_for(model.cell.venue, model.cell.year)):
        return []
    fit, matches, tracks = model.fit, [], {}
    for track in call.tracks:
        texts = (track.name, track.description, *track.sub_tracks)
        tracks[track.name] = {lemma for text in texts for lemma in wording.lemmas(text)}
    forms = dict(zip(fit.words, fit.forms, strict=True))
    by_topic = zip(model.ids, fit.topic_words, fit.distributions(), strict=True)
    for topic, tokens, probabilities in by_topic:
        # Smoothing gives every word some probability, but a word never drawn is not the topic's.
        drawn = np.flatnonzero(tokens)
        leading = drawn[np.argsort(-tokens[drawn], kind="stable")[: settings.words]]
        words = {fit.words[word]: float(probabilities[word]) for word in leading}
        scored = {name: scores(words, track, settings.score) for name, track in tracks.items()}
        best = sorted(scored, key=lambda name: -scored[name].score)[: settings.tracks_per_topic]
        for rank, name in enumerate(best, 1):
            if shared := tuple(forms[word] for word in words if word in tracks[name]):
                matches.append(Match(topic, name, rank, *scored[name], shared))
    return matches


def matches_of(topics: Sequence[Topic], matches: Sequence[Sequence[Match]]) -> tuple[Match, ...]:
    ids = {topic.id for topic in topics}
    return tuple(match for of_year in matches for match in of_year if match.topic in ids)
