"""A track for each submission that has text and declares none, by the model that places papers.

The model is fitted again here, so that no submission's text has to go to a worker.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from trackrecord.analysis.tracks.placements import CallGroup, PlacedProceedings
from trackrecord.analysis.tracks.placing import TrackClassifier, TrackModel
from trackrecord.analysis.tracks.rosters import Programme
from trackrecord.corpus.entries import identity
from trackrecord.corpus.records import Submission
from trackrecord.text.embedding import Phrases, embed, paper_text, stacked
from trackrecord.text.prepare import Texts, prepare
from trackrecord.text.sentence_model import SentenceModel
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording


def with_tracks(
    submissions: Sequence[Submission],
    programme: Programme,
    placed: Sequence[PlacedProceedings],
    groups: Sequence[CallGroup],
    wording: Wording,
    classifier: TrackClassifier | None,
    lines: Phrases | None,
    model: SentenceModel | None,
) -> list[Submission]:
    """An accepted one goes where its paper is. None goes to a track that is only proposed."""
    waiting: dict[tuple[str, int], list[int]] = defaultdict(list)
    for row, each in enumerate(submissions):
        if (each.title or each.abstract) and not (each.track or programme.is_proposed(each.venue)):
            waiting[each.venue, each.year].append(row)
    found, proceedings = list(submissions), {(each.venue, each.year): each for each in placed}
    # The tracks of that year's papers, or of the call in force if it has no papers yet.
    in_force = {key: due.tracks for key in waiting if (due := programme.call_for(*key))}
    in_force |= {key: each.roster.tracks for key, each in proceedings.items() if key in waiting}
    for group in groups:
        if not (calls := {key: call for key, call in in_force.items() if key[0] in group.venues}):
            continue
        distinct = list(dict.fromkeys(calls.values()))
        fitted = TrackModel.fit(group.texts, distinct, wording, classifier, group.years, lines)
        for key, call in calls.items():
            own, published = [submissions[row] for row in waiting[key]], {}
            [fit] = fitted.transform(_text(own, wording, model), [distinct.index(call)])
            if same := proceedings.get(key):
                papers = map(identity, same.study.proceedings.papers)
                published = dict(zip(papers, same.firsts, strict=True))
            for row, each, best in zip(waiting[key], own, fit.best_two(call), strict=True):
                track = best[0][0] if best else ""
                track = published.get(identity(each), track) if each.accepted else track
                found[row] = replace(each, track=track, inferred=bool(track))
    return found


def _text(own: Sequence[Submission], wording: Wording, model: SentenceModel | None) -> Sentences:
    titles = tuple(each.title for each in own)
    abstracts = tuple(each.abstract or "; ".join(each.keywords) for each in own)
    prepared = prepare(Texts(titles, abstracts, ("",) * len(own), wording, neighbours=0))
    texts = [paper_text(each.title, each.abstract) for each in own]
    vectors = embed(texts, model, model.files()) if model else None
    return Sentences.of(prepared, stacked(vectors) if vectors else None)
