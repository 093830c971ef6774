"""The analysis, as a list of named results. Each says which others it needs.

`step` runs in a worker and is cached, `each` does so for every item of a list, and `here` runs in
this process. See `work/graph.py`. The names hold placeholders until the last line computes them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from trackrecord.analysis.community.authors import Bylines, count_authors
from trackrecord.analysis.community.names import Affiliations
from trackrecord.analysis.community.origins import count_countries, count_institutions
from trackrecord.analysis.community.records import Community
from trackrecord.analysis.concepts import discovery
from trackrecord.analysis.concepts.families import changed_parts
from trackrecord.analysis.concepts.profiles import concept_profiles, with_ties
from trackrecord.analysis.concepts.rules import Counted, count
from trackrecord.analysis.concepts.synonyms import join_synonyms, names_of
from trackrecord.analysis.concepts.venues import yearly_gaps
from trackrecord.analysis.findings.papers import findings, retold_concepts
from trackrecord.analysis.findings.sources import Sources
from trackrecord.analysis.fit.glossary import glossary
from trackrecord.analysis.fit.packing import place_and_pack
from trackrecord.analysis.fit.records import track_finder
from trackrecord.analysis.fit.titles import pack_titles, titles_by_call
from trackrecord.analysis.keywords.counting import KeywordedPapers, count_keywords
from trackrecord.analysis.labels.applying import apply_labels
from trackrecord.analysis.labels.concepts import edit_concepts
from trackrecord.analysis.labels.entries import Labels
from trackrecord.analysis.labels.finding import read_about
from trackrecord.analysis.maps.layout import lay_out
from trackrecord.analysis.maps.regions import paper_map
from trackrecord.analysis.proceedings import proceedings_profiles, too_small
from trackrecord.analysis.report import Report
from trackrecord.analysis.review.advice import Reviews, advise, reviews_of
from trackrecord.analysis.review.decisions import Decisions
from trackrecord.analysis.review.requests import review_requests
from trackrecord.analysis.review.space import review_spaces
from trackrecord.analysis.studies import studies_of
from trackrecord.analysis.subjects import model as subject_model
from trackrecord.analysis.subjects import profiles as subject
from trackrecord.analysis.subjects import search
from trackrecord.analysis.subjects.terms import pool_keyphrases, subject_terms
from trackrecord.analysis.subjects.venues import compare_venues
from trackrecord.analysis.submissions.limits import limited_proceedings, outside_limits
from trackrecord.analysis.submissions.placing import with_tracks
from trackrecord.analysis.submissions.terms import all_with_terms
from trackrecord.analysis.submissions.tracks import intakes_of
from trackrecord.analysis.top_papers.lists import top_papers
from trackrecord.analysis.topics import flows, lda, lineage
from trackrecord.analysis.topics import profiles as topic
from trackrecord.analysis.topics.clusters import earlier_texts
from trackrecord.analysis.topics.fitting import fit_topics
from trackrecord.analysis.tracks import contents, placements, rosters, sizes
from trackrecord.analysis.tracks import profiles as track
from trackrecord.analysis.tracks.accuracy import measure_accuracy, plan_trials
from trackrecord.analysis.tracks.declaring import TrackNames
from trackrecord.analysis.tracks.footprints import footprints
from trackrecord.analysis.tracks.matching import match_topics, matches_of
from trackrecord.analysis.tracks.mismatches import misleading, mismatches
from trackrecord.analysis.tracks.proposing import latest_topics, propose
from trackrecord.analysis.tracks.ties import topic_tracks
from trackrecord.analysis.tracks.typical import typical_papers
from trackrecord.corpus.records import Corpus, Submission
from trackrecord.editions.concepts import carry_concepts, left_out_wordings
from trackrecord.editions.inheritance import Inheritance, refolded
from trackrecord.editions.stored import Earlier, Stored, stored_subjects
from trackrecord.editions.subjects import carry_subjects
from trackrecord.meaning import paper_vectors, phrase_vectors
from trackrecord.settings import Settings
from trackrecord.statistics.comparability import cells_of, data_changes, whole_years
from trackrecord.text.mentions import counted_text
from trackrecord.text.prepare import Texts, read_words
from trackrecord.text.sentence_model import ModelUsed, SentenceModel
from trackrecord.text.tokens import words_of
from trackrecord.work.graph import Graph
from trackrecord.work.pool import Pool


@dataclass(frozen=True)
class Analysis:
    report: Report
    stored: Stored  # what an edition of it keeps for later reports to build on


def analyse(
    corpus: Corpus,
    settings: Settings,
    pool: Pool,
    *,
    labels: Labels = Labels(),  # noqa: B008 (it is frozen)
    decisions: Decisions = Decisions(),  # noqa: B008
    earlier: Earlier | None = None,
    submissions: Sequence[Submission] = (),
    model: SentenceModel | None = None,
) -> Analysis:
    graph = Graph(pool)
    step, each, here = graph.step, graph.each, graph.here
    cells = pool.call(cells_of, corpus, settings.trends.period)
    papers, year = corpus.papers, whole_years(cells)[-1]
    paper_ids, latest = [p.id for p in papers], np.array([p.year == year for p in papers])
    wording, seed = labels.wording(corpus.language), settings.seed
    rate = settings.trends.false_discovery_rate
    model_used = ModelUsed(model.name, model.checksum) if model else None
    past = pool.call(Inheritance, corpus, settings, wording, earlier, model_used)

    # Text
    meaning = paper_vectors(model, papers, pool) if model else None
    read = [
        graph.about(p.name).step(
            read_words, Texts.of(p, wording, settings.subjects), *counted_text(p.papers)
        )
        for p in corpus.proceedings
    ]
    prepared, worded = [both[0] for both in read], [both[1] for both in read]
    studies = here(studies_of, corpus, cells, prepared, meaning)
    texts = [studies[n].text for n in range(len(cells))]

    # Concepts. Finding them takes most memory, so it goes first, while the workers hold little.
    found, offered, unseen = past.concepts, tuple[tuple[str, str], ...](), past.unseen(cells)
    if unseen.any() or not past.concepts:
        keywords = pool.call(discovery.common_keywords, papers)
        found = step(discovery.discover, worded, keywords, latest, wording.language)
        if model:
            meant = here(phrase_vectors, here(names_of, found), model, pool)
            found = step(join_synonyms, found, meant, worded, wording.language)
        if past.concepts:
            joined = step(carry_concepts, past.concepts, found, worded, unseen)
            found, offered = joined[0], joined[1]
    edited = here(edit_concepts, found, labels.concepts, wording)
    counted = step(count, edited.rules, worded)

    # The model of subjects, which begins the longest chain of steps
    terms = step(subject_terms, here(pool_keyphrases, prepared, cells))
    if kept := past.subjects:
        keyphrases = [text.keyphrases for text in prepared]
        carried = step(
            carry_subjects,
            kept,
            past.rows,
            past.later,
            terms,
            keyphrases,
            cells,
            settings.topics.relevance,
        )
        subject_fit: subject_model.SubjectFit | None = carried.fit
        searched, stability = kept.search, carried.stability
        poor_fit = carried.warnings(corpus.years[-1])
    else:
        tried = here(
            search.first_counts, terms.counts, settings.topics.min_papers, settings.subjects
        )
        likelihoods = each(search.likelihood, tried, terms.counts, settings.subjects)
        searched = step(search.finish_search, terms.counts, tried, likelihoods, settings.subjects)
        problem = here(search.subject_problem, terms.counts, searched, settings)
        subject_fit = step(subject_model.fit_subjects, terms, problem)
        refits = each(
            lda.refit, here(subject_model.refit_problems, problem, settings.topics.resamples)
        )
        stability, poor_fit = step(subject_model.subject_stability, subject_fit, refits), []

    # The model of each proceedings' topics
    venues, topic_fits = [cell.venue for cell in cells], []
    for n, (cell, text) in enumerate(zip(cells, prepared, strict=True)):
        before = earlier_texts(texts, venues, n)
        topic_fits.append(
            here(refolded, signed.fit, signed.rows, text)
            if (signed := past.topics(cell))
            else graph.about(corpus.proceedings[n].name).step(
                fit_topics, text, settings.topics, seed, before, texts[n].meaning
            )
        )
    models = here(topic.topic_models, studies, topic_fits)
    series, same_year = here(lineage.with_earlier, models), here(lineage.side_by_side, models)
    descents = each(flows.descent, here(lineage.papers_of, series))
    signed_links = here(past.topic_links, models)
    every_link = here(lineage.lineage, series, descents, settings.lineage, signed_links)
    twins = each(flows.twins, here(lineage.papers_of, same_year))

    # Subjects and topics, named by concepts and keyphrases
    barred = here(Counted.spellings, counted, edited.hidden)
    subject_ids = step(
        subject.subject_ids, subject_fit, past.phrases, wording, kept.ids if kept else ()
    )
    attention = here(
        subject.subject_attention, subject_fit, subject_ids, cells, settings.trends, seed
    )
    icp = here(subject.subject_icp, attention.parts, [cell.rows for cell in cells], past.icp)
    nearest = here(subject.nearest_subjects, models, attention)
    subject_names = step(
        subject.subject_names,
        subject_fit,
        counted.vocabulary,
        terms.lexicon,
        barred,
        here(past.subject_names, subject_ids),
    )
    subject_shares = step(subject.subject_shares, attention)
    subject_trends = step(subject.subject_trends, attention, subject_fit)
    changed = here(changed_parts, attention, subject_trends)
    concepts = step(concept_profiles, counted, paper_ids, cells, changed, rate, wording.language)
    lately = step(
        subject.latest_phrases, subject_fit, terms, latest, edited.hidden, settings.topics.relevance
    )
    authors = step(count_authors, pool.call(Bylines.of, papers), cells)
    subjects = here(
        subject.subject_profiles, subject_fit, attention, papers, subject_names, stability, icp,
        subject_shares, subject_trends, nearest, lately, authors.spellings,
    )  # fmt: skip
    comparisons = step(compare_venues, attention, icp)
    unnamed = here(topic.to_name, models, studies, counted.vocabulary, past.topic_names(cells))
    topic_names = each(topic.topic_names, unnamed, barred)
    topic_shares = each(topic.topic_shares, models, settings.trends.resamples, seed)
    topics = here(topic.topic_profiles, models, topic_shares, topic_names, nearest)

    # The owner's labels. Everything below is made from what they let through.
    lemmas = step(read_about, labels.texts(), wording)
    shown = here(
        apply_labels, labels, lemmas, topics, subjects, concepts, comparisons, edited.hidden,
        past.labels,
    )  # fmt: skip
    featured = here(Counted.without, counted, shown.unfeatured)
    links = here(lineage.passing_over, shown.hidden_topics, every_link, models, settings.lineage)
    proceedings = here(
        proceedings_profiles, studies, models, shown.topics, shown.subjects, attention,
        settings.topics,
    )  # fmt: skip

    # The tracks in force, and each paper's track
    track_names, proposed = pool.call(TrackNames, corpus, settings.tracks.aliases), past.proposed
    if not proposed and (bare := rosters.venues_without_tracks(corpus, track_names)):
        recent = here(latest_topics, bare, models, shown.topics, featured.vocabulary)
        proposed = step(propose, recent)
    programme = here(rosters.programme_of, corpus, track_names, proposed)
    lines = (
        here(phrase_vectors, here(rosters.Programme.lines, programme), model, pool)
        if model
        else None
    )
    classifier = step(placements.declared_classifier, texts, programme.declared)
    groups = here(placements.groups_to_place, studies, programme)
    placings = each(place_and_pack, groups, wording, classifier, lines)
    fits = here(_attributes, placings, "fits")
    placed = here(past.with_kept_scores, here(placements.placed_papers, studies, programme, fits))
    plan = here(plan_trials, studies, programme)
    accuracy = step(measure_accuracy, plan[0], plan[1], wording, lines)

    # What each track holds
    breaks = here(sizes.track_breaks, placed)
    membership = here(sizes.membership_of, placed, breaks, len(papers), settings.trends, seed)
    matches = here(
        matches_of,
        shown.topics,
        each(match_topics, models, programme.calls, wording, settings.matching),
    )
    held = here(topic_tracks, shown.topics, placed)
    histories = step(
        track.track_histories, here(track.topic_parts, models, placed, programme), matches, held,
        links, settings.trends.resamples, seed,
    )  # fmt: skip
    cloud_terms = here(contents.cloud_terms, terms.lexicon, edited.hidden)
    tracks = here(
        track.track_profiles,
        programme,
        placed,
        breaks,
        here(sizes.track_sizes, membership, placed),
        step(sizes.track_trends, membership),
        step(footprints, programme.tracks(), texts, membership, paper_ids, wording),
        histories,
        step(contents.track_words, membership, cloud_terms[0], cloud_terms[1]),
        step(contents.track_concepts, membership, featured, paper_ids),
        here(typical_papers, placed, shown.topics, links),
    )
    first_tracks = here(track.first_tracks, placed, tracks)
    tied_concepts = here(with_ties, shown.concepts, shown.subjects, shown.topics, first_tracks)
    all_placements = here(placements.all_placements, placed)

    # Submissions. Only `here` may be given them.
    placer = groups, wording, classifier, lines, model
    sent = here(with_tracks, submissions, programme, placed, *placer)
    by_track = here(intakes_of, sent, track_names, breaks, rate, settings.private)
    hidden, saved = edited.hidden, corpus.saved_terms
    intakes = here(all_with_terms, by_track, sent, track_names, concepts, hidden, saved, settings)
    limited = here(limited_proceedings, corpus, programme, placed)
    outside = here(outside_limits, settings.tracks.limits, by_track, limited)

    # The review of each call
    reviewed = Reviews()
    if settings.publish.review:
        asked = here(
            review_requests, corpus, programme, by_track, outside, settings.tracks, decisions.accept
        )
        compared = here(rosters.Programme.lines, programme, featured.vocabulary.names)
        phrases = here(phrase_vectors, compared, model, pool) if model else None
        spaces = here(review_spaces, asked[0], placed, featured, wording, rate, phrases)
        advice, signed_terms = each(advise, spaces), past.suggestions
        reviewed = here(reviews_of, programme, advice, concepts, decisions, signed_terms, asked[1])

    # The map, the page that places a pasted abstract, and the community
    layout = step(
        lay_out, [text for text, c in zip(texts, cells, strict=True) if c.year == year], seed
    )
    drawn = step(paper_map, year, paper_ids, np.flatnonzero(latest), layout, featured)
    if settings.publish.abstracts:
        packed, words = here(_attributes, placings, "packed"), [text.words for text in worded]
    else:  # the build's own models would give the abstracts' words away
        packed = each(pack_titles, here(titles_by_call, programme, placed), wording)
        words = [tuple(chain.from_iterable(words_of(paper.title) for paper in papers))]
    finder = here(
        track_finder, corpus, programme, packed, step(glossary, words, wording),
        not settings.publish.abstracts,
    )  # fmt: skip
    places, aliases = Affiliations.of(papers), settings.institutions.aliases
    institutions = step(count_institutions, places, paper_ids, cells, aliases, rate)
    given, aliases = [p.countries for p in papers], settings.countries.aliases
    countries = step(count_countries, given, paper_ids, cells, aliases, rate, featured)

    changes = tuple(data_changes(corpus, cells))
    sources = here(
        Sources, corpus, proceedings, tied_concepts, shown.subjects, tracks, all_placements,
        intakes, outside,
    )  # fmt: skip
    topics_shown = here(lineage.with_twins, shown.topics, same_year, twins)
    top = here(top_papers, sources, topics_shown, cells, rate)
    warnings = [
        past.warnings(),
        here(too_small, proceedings),
        [change.note for change in changes],
        here(mismatches, track_names),
        poor_fit,
        institutions.warnings,
        countries.warnings,
        here(left_out_wordings, offered, counted),
        edited.warnings,
        shown.warnings,
        reviewed.warnings,
    ]
    report = here(
        Report,
        settings=settings,
        corpus=corpus,
        proceedings=proceedings,
        topics=topics_shown,
        links=links,
        subjects=shown.subjects,
        subject_search=searched,
        divergences=shown.comparisons.divergences,
        convergences=shown.comparisons.convergences,
        venues=shown.comparisons.profiles,
        likeness=shown.comparisons.likeness,
        concepts=tied_concepts,
        concept_gaps=step(yearly_gaps, featured, cells, rate),
        hidden_concepts=edited.hidden,
        hidden_subjects=shown.hidden_subjects,
        tracks=tracks,
        placements=all_placements,
        matches=matches,
        topic_tracks=held,
        former_names=pool.call(track_names.former),
        mismatches=misleading(track_names),
        accuracy=accuracy,
        track_finder=finder,
        intakes=intakes,
        outside_limits=outside,
        reviews=reviewed.reviews,
        call_changes=reviewed.call_changes,
        community=here(Community, authors, institutions, countries),
        keywords=step(
            count_keywords, pool.call(KeywordedPapers.of, papers), cells, edited.hidden, rate
        ),
        paper_map=drawn,
        data_changes=changes,
        sentence_model=model_used,
        placed_otherwise=here(past.placed_otherwise, placed),
        basis=past.basis,
        top_papers=top[0],
        reading=top[1],
        findings=here(findings, sources),
        retold_concepts=here(retold_concepts, sources),
        warnings=here(_joined, warnings),
    )
    signed_subjects = here(
        stored_subjects, subject_fit, subject_ids, subject_names, stability, searched, icp
    )
    stored = here(past.to_store, studies, models, topic_names, placed, signed_subjects, found)
    return graph.compute(here(Analysis, report, stored))


def _attributes(records: Sequence[object], name: str) -> list[Any]:
    return [getattr(record, name) for record in records]


def _joined(lists: Sequence[Sequence[str]]) -> tuple[str, ...]:
    return tuple(chain.from_iterable(lists))
