"""The analysis, from a corpus to a report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from trackrecord.analysis.comparability import cells_of, data_changes
from trackrecord.analysis.field import Field, FieldStudy, start_field
from trackrecord.analysis.findings import findings
from trackrecord.analysis.labels import Labelling, Labels, unmatched
from trackrecord.analysis.lineage import link_topics
from trackrecord.analysis.report import Report
from trackrecord.analysis.results import Link
from trackrecord.analysis.review.advice import Reviewing
from trackrecord.analysis.review.changes import call_changes
from trackrecord.analysis.review.decisions import Decisions
from trackrecord.analysis.slugs import slugs
from trackrecord.analysis.study import Study, profile, study
from trackrecord.analysis.topics import TopicTask, fit_topics
from trackrecord.analysis.tracks import TrackStudy
from trackrecord.corpus.records import Corpus, Proceedings
from trackrecord.errors import InputError
from trackrecord.settings import Settings
from trackrecord.text.prepare import Texts, prepare
from trackrecord.text.wording import Wording
from trackrecord.work.runner import Pending, Runner


def analyse(
    corpus: Corpus,
    settings: Settings,
    runner: Runner,
    *,
    labels: Labels | None = None,
    decisions: Decisions | None = None,
    known_subjects: Mapping[str, Sequence[str]] | None = None,
) -> Report:
    """`known_subjects` has the phrases of an earlier edition's subjects, whose ids are kept."""
    labels = labels or Labels()
    labelling = Labelling(labels, runner)
    wording = labelling.wording
    cells = cells_of(corpus)
    # The largest go first, so that no worker is left alone with a long step at the end.
    by_size = sorted(corpus.proceedings, key=lambda each: -len(each.papers))
    preparing = {
        each.name: runner.submit(
            prepare, _texts(each, wording, settings), stage="text", name=each.name
        )
        for each in by_size
    }
    fitting = {
        name: runner.submit(
            fit_topics,
            TopicTask(text.result(), settings.topics, settings.seed),
            stage="topics",
            name=name,
        )
        for name, text in preparing.items()
    }
    prepared = [preparing[each.name].result() for each in corpus.proceedings]
    # The subjects and the tracks each take several steps in turn, and fill each other's gaps.
    comparing = runner.meanwhile(
        partial(
            start_field, corpus, cells, prepared, labelling, known_subjects or {}, settings, runner
        )
    )

    venue_ids = slugs(corpus.venues)
    studies = [
        study(
            f"{venue_ids[each.venue]}-{each.year}",
            each,
            cell,
            text,
            fitting[each.name].result(),
            labelling,
            settings,
            runner,
        )
        for each, cell, text in zip(corpus.proceedings, cells, prepared, strict=True)
    ]
    if not any(each.topics for each in studies) and not _field(comparing, studies).subjects:
        raise InputError(_too_little(corpus, settings))
    tracks = TrackStudy(corpus, studies, wording, settings, runner)
    reviewing = Reviewing(tracks.programme, tracks.placed, wording, settings, runner)
    links, matches = _links(studies, settings), tracks.matches()
    track_profiles = tracks.profiles(matches, links)
    field = _field(comparing, studies)
    reviews, undecided = reviewing.finish(decisions or Decisions())

    profiles = [profile(each, settings) for each in studies]
    changes = tuple(data_changes(corpus, cells))
    used = [label for each in studies for label in each.labels.values()]
    report = Report(
        settings=settings,
        corpus=corpus,
        proceedings=tuple(map(field.with_subjects, profiles)),
        topics=tuple(
            replace(topic, subject=field.nearest.get(topic.id))
            for each in studies
            for topic in each.shown
        ),
        links=links,
        matches=matches,
        tracks=track_profiles,
        placements=tracks.placements(),
        reviews=reviews,
        call_changes=call_changes(tracks.programme.written) if reviews else (),
        subjects=field.subjects,
        subject_search=field.search,
        divergences=field.venues.divergences,
        convergences=field.venues.convergences,
        venues=field.venues.profiles,
        phrases=field.phrases,
        data_changes=changes,
        warnings=(
            *(p.notes[0] for p, each in zip(profiles, studies, strict=True) if each.fit is None),
            *(change.note for change in changes),
            *tracks.programme.warnings,
            *undecided,
            *unmatched("topic", labels.topics, used),
            *unmatched("subject", labels.subjects, field.labels),
        ),
    )
    return replace(report, findings=findings(report))


def _texts(proceedings: Proceedings, wording: Wording, settings: Settings) -> Texts:
    papers = proceedings.papers
    return Texts(
        titles=tuple("; ".join((paper.title, *paper.keywords)) for paper in papers),
        abstracts=tuple(paper.abstract for paper in papers),
        full_texts=tuple(paper.full_text for paper in papers),
        wording=wording,
        keyphrases=settings.subjects.keyphrases,
        neighbours=settings.subjects.neighbours,
    )


def _field(comparing: Pending[FieldStudy | None], studies: Sequence[Study]) -> Field:
    started = comparing.result()
    return started.finish(studies) if started else Field()


def _links(studies: Sequence[Study], settings: Settings) -> tuple[Link, ...]:
    shown = {topic.id for each in studies for topic in each.shown}
    return tuple(
        link
        for before, after in pairwise(each for each in studies if each.fit)
        if before.cell.venue == after.cell.venue and before.fit and after.fit
        for link in link_topics(before.fit, before.ids, after.fit, after.ids, settings.lineage)
        if link.topic in shown and link.parent in shown
    )


def _too_little(corpus: Corpus, settings: Settings) -> str:
    largest = max(corpus.proceedings, key=lambda each: len(each.papers))
    return (
        f"Every proceedings is too small to model. The largest, {largest.name}, has "
        f"{len(largest.papers)}; it takes at least {settings.topics.min_papers} papers "
        "(topics.min_papers) with some English words in common. Add papers, or their abstracts."
    )
