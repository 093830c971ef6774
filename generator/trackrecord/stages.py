"""Which step needs which. With build.py, the only module that knows of workers and the cache.

`pool.start` returns a function that waits for the step's result. Steps run in the order in which
they are started, so each part here starts all that it can before it waits. A step is redone when
any of its arguments changes, so it is given only what it uses.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trackrecord.analysis.community.authors import Bylines, count_authors
from trackrecord.analysis.community.origins import count_countries, count_institutions
from trackrecord.analysis.community.records import Community
from trackrecord.analysis.concepts import discovery, rules
from trackrecord.analysis.concepts.profiles import (
    Credits,
    concept_ids,
    concept_profiles,
    with_concepts,
)
from trackrecord.analysis.concepts.shortlist import shortlist
from trackrecord.analysis.findings.papers import findings
from trackrecord.analysis.fit.glossary import glossary
from trackrecord.analysis.fit.packing import Packed, place_and_pack
from trackrecord.analysis.fit.records import CallFinder, TrackFinder
from trackrecord.analysis.fit.titles import pack_titles, title_glossary
from trackrecord.analysis.labels.entries import Labelling, Labels, read_about, unmatched
from trackrecord.analysis.maps.layout import lay_out
from trackrecord.analysis.maps.regions import PaperMap, name_regions
from trackrecord.analysis.naming.concepts import Name, Vocabulary, name_groups
from trackrecord.analysis.report import Report
from trackrecord.analysis.review.advice import Advice, advise, review
from trackrecord.analysis.review.briefs import Briefs, briefs
from trackrecord.analysis.review.changes import call_changes
from trackrecord.analysis.review.decisions import Decisions
from trackrecord.analysis.review.renamings import with_renamings
from trackrecord.analysis.review.space import review_input
from trackrecord.analysis.slugs import slugs
from trackrecord.analysis.subjects import profiles as subjects
from trackrecord.analysis.subjects import search
from trackrecord.analysis.subjects.model import SubjectFit, fit_subjects
from trackrecord.analysis.subjects.records import SubjectSearch
from trackrecord.analysis.subjects.terms import SubjectTerms, pool_keyphrases, subject_terms
from trackrecord.analysis.subjects.venues import compare_venues
from trackrecord.analysis.submissions.limits import OutsideLimit, outside_limits
from trackrecord.analysis.submissions.records import VenueSubmissions
from trackrecord.analysis.submissions.terms import with_terms
from trackrecord.analysis.submissions.tracks import intakes_of
from trackrecord.analysis.topics import lda
from trackrecord.analysis.topics.fitting import TopicFit, fit_topics
from trackrecord.analysis.topics.lineage import lineage
from trackrecord.analysis.topics.quality import stability
from trackrecord.analysis.studies import Study
from trackrecord.analysis.topics.study import profile
from trackrecord.analysis.topics.study import study
from trackrecord.analysis.topics.study import too_little
from trackrecord.analysis.topics.study import with_names
from trackrecord.analysis.tracks import accuracy, contents, sizes
from trackrecord.analysis.tracks.declaring import TrackNames
from trackrecord.analysis.tracks.footprints import footprints
from trackrecord.analysis.tracks.matching import match_topics
from trackrecord.analysis.tracks.meanings import all_lines
from trackrecord.analysis.tracks.mismatches import misleading
from trackrecord.analysis.tracks.placements import Placed, declared_examples, wanted_calls
from trackrecord.analysis.tracks.placing import fit_classifier
from trackrecord.analysis.tracks.profiles import TopicParts, track_histories, track_profiles
from trackrecord.analysis.tracks.proposing import latest_topics, propose
from trackrecord.analysis.tracks.records import TopicTrack
from trackrecord.analysis.tracks.rosters import Programme, programme
from trackrecord.analysis.tracks.ties import topic_tracks
from trackrecord.content import Content
from trackrecord.corpus.account import account, checksums, for_reading
from trackrecord.corpus.full_text import text_of
from trackrecord.corpus.load import Loaded, with_calls
from trackrecord.corpus.records import Corpus, Submission, Track
from trackrecord.corpus.selection import Selection
from trackrecord.corpus.survey import survey_papers
from trackrecord.publish.signed_tracks import signed_tracks
from trackrecord.editions import concepts as carried_concepts
from trackrecord.editions import subjects as carried_subjects
from trackrecord.editions.inheritance import Inheritance, refolded
from trackrecord.editions.stored import Earlier, Stored, StoredSubjects
from trackrecord.render.drawing.charts import Chart, Line, Point
from trackrecord.render.site import Drawing, Drawn, draw
from trackrecord.settings import Settings
from trackrecord.statistics.comparability import VenueYear, cells_of, data_changes
from trackrecord.statistics.shares import mean_shares
from trackrecord.statistics.trends import PaperParts, find_trends
from trackrecord.text.embedding import Phrases, Vectors, embed, paper_text, stacked
from trackrecord.text.lexicon import Lexicon
from trackrecord.text.mentions import Passages, headed, passages
from trackrecord.text.prepare import Prepared, Texts, load_libraries, prepare
from trackrecord.text.sentence_model import ModelUsed, SentenceModel, find_model
from trackrecord.text.vectors import Sentences
from trackrecord.text.wording import Wording
from trackrecord.work.pool import Pool
from trackrecord.work.steps import key_of

_SUBJECT_REFITS = 2  # no more, since each costs about two thirds of the fit

Addition = Callable[[Report], Report]
"""Waits for the steps of one part, and adds their results to the report."""


def read(content: Content, selection: Selection, pool: Pool) -> Loaded:
    """The papers, from the cache if their files are unchanged, and the calls.

    This is no step, since files of papers hold rejected submissions and e-mail addresses. They
    never leave this process, and the cache gets only what may be published.
    """

    def key() -> str | None:
        files = checksums(narrowed) if pool.cache else None
        return None if files is None else key_of(account, (narrowed, selection, files))

    def extract(files: Mapping[Path, bytes]) -> list[str | None]:
        texts = [pool.start("full texts", path.name, text_of, data) for path, data in files.items()]
        return [text() for text in texts]

    narrowed = for_reading(content)
    before = key()
    stored = pool.cache.get("papers", before) if pool.cache and before else None
    if stored:
        return with_calls(pickle.loads(stored), content, selection, signed_tracks(content))
    if not pool.cache or (before and stored is None):
        pool.warm_up(load_libraries)
    survey = survey_papers(narrowed, selection, extract)
    reading = account(survey, narrowed, selection)
    if pool.cache and before and stored is None and before == key():  # not saved again meanwhile
        # An empty entry says only that these papers are not new.
        private = survey.quotes_files or reading.submissions
        pool.cache.put("papers", before, b"" if private else pickle.dumps(reading))
    return with_calls(reading, content, selection, signed_tracks(content))


def sentence_model(content: Content, pool: Pool) -> SentenceModel | None:
    """The one that the settings name, if any. It is downloaded if need be."""
    name = content.settings.meaning.model
    return find_model(name, content.folder or Path(), pool.listener.note) if name else None


def embedded(model: SentenceModel, texts: Sequence[str], pool: Pool) -> Vectors:
    """A vector for each text. The cache gets the vectors and digests, and never a text."""
    return stacked(pool.each("meaning", embed, texts, model, model.checksum, model.files))


def analyse(corpus: Corpus, settings: Settings, pool: Pool, **given: Any) -> Report:
    return analyse_and_store(corpus, settings, pool, **given)[0]


def analyse_and_store(
    corpus: Corpus,
    settings: Settings,
    pool: Pool,
    *,
    labels: Labels | None = None,
    decisions: Decisions | None = None,
    earlier: Earlier | None = None,
    submissions: Sequence[Submission] = (),
    hurried: bool = False,
    model: SentenceModel | None = None,
) -> tuple[Report, Stored]:
    """The report that builds on an `earlier` edition, and what an edition of it would store.

    A `hurried` one has no suggestions, and nothing of what is within each track.
    """
    labels = labels or Labels()
    wording, cells = labels.wording(), cells_of(corpus)
    used = ModelUsed(model.name, model.checksum) if model else None
    past = pool.call(Inheritance, corpus, settings, wording, earlier, used)
    meaning = _meaning(corpus, model, pool)
    lemmas = pool.start("labels", "labels.toml", read_about, labels.texts(), wording)
    # The largest go first, so that no worker is left alone with a long step at the end.
    by_size = sorted(zip(corpus.proceedings, cells, strict=True), key=lambda each: -each[1].size)
    texts = {
        p.name: pool.start("text", p.name, prepare, Texts.of(p, wording, settings.subjects))
        for p, _ in by_size
    }
    worded = [pool.start("concepts", p.name, passages, *headed(p)) for p in corpus.proceedings]
    prepared = [texts[each.name]() for each in corpus.proceedings]
    terms = pool.start(
        "subjects", "all papers", subject_terms, pool.call(pool_keyphrases, prepared, cells)
    )
    run = _Run(corpus, settings, pool, wording, Labelling(labels, lemmas()), past, hurried, model)
    fits = {p.name: _fit_topics(run, p.name, cell, texts[p.name]()) for p, cell in by_size}
    start_fitting = _start_subjects(run, terms(), prepared)
    find_concepts = _find_concepts(run, [each() for each in worded], terms().lexicon)
    name_map = _map(run, list(map(Sentences.of, prepared, meaning)))
    studies = _studies(run, prepared, meaning, [fits[each.name]() for each in corpus.proceedings])
    fitting = start_fitting()
    concepts = cache(partial(find_concepts, studies, fitting))
    vocabulary = cache(lambda: Vocabulary.of(concepts().counted))
    names = cache(lambda: _name_topics(run, studies, vocabulary()))
    named = cache(
        lambda: [pool.call(with_names, *each) for each in zip(studies, names(), strict=True)]
    )

    def proposed(venues: Sequence[str]) -> tuple[Track, ...]:
        if past.earlier and past.earlier.proposed:
            return past.earlier.proposed
        topics = latest_topics(named(), vocabulary(), venues)
        return pool.start("tracks", "the proposed tracks", propose, topics)()

    tracks = programme(corpus, TrackNames(corpus, settings.tracks.aliases), proposed)
    lines = run.phrases(all_lines(chain(*chain(*wanted_calls(studies, tracks)))))
    placed, packed = _place_papers(run, studies, tracks, lines)
    intakes, outside = _submissions(run, submissions, tracks, placed())
    additions = [_tracks(run, studies, tracks, placed()), _accuracy(run, studies, tracks, lines)]
    decisions = decisions or Decisions()
    checked = {each.venue for each in intakes} or set(corpus.venues)
    held = checked if settings.tracks.limits and not corpus.private_submissions else set()
    asked = briefs(tracks, held, outside, settings.tracks.split, decisions.accept)
    add_reviews = _reviews(run, tracks, placed(), concepts().counted, asked, decisions)
    stored_subjects = None
    if fitting:
        add_subjects, stored_subjects = _subjects(run, studies, fitting, vocabulary)
        additions.append(add_subjects)
    additions.append(_community(run, concepts().counted))
    add_contents = _track_contents(run, placed(), terms().lexicon, concepts().counted)
    add_map = name_map(concepts().counted)
    additions.append(_finder(run, tracks, placed(), packed, [each().words for each in worded]))
    report = replace(_report(run, named()), intakes=intakes, outside_limits=outside)
    report = replace(report, sentence_model=used, placed_otherwise=past.placed_otherwise(placed()))
    for add in (*additions, concepts().add, add_contents, add_reviews, add_map):
        report = add(report)
    terms_of = submissions, report.concepts, concepts().counted.hidden, corpus.saved_terms
    report = replace(report, intakes=tuple(with_terms(each, *terms_of) for each in intakes))
    if not (report.subjects or any(each.topics for each in studies)):
        raise too_little(corpus, settings)
    return report, past.to_store(studies, names(), placed(), stored_subjects, concepts().found)


def draw_all(drawings: Mapping[str, Drawing], pool: Pool) -> Callable[[], dict[str, Drawn]]:
    """The last steps of a build."""
    started = {name: pool.start("drawing", name, draw, each) for name, each in drawings.items()}

    @cache
    def finish() -> dict[str, Drawn]:
        drawn = {name: step() for name, step in started.items()}
        pool.release()
        return drawn

    return finish


class DrawnOnDemand(Mapping[str, Drawn]):
    """What `draw_all` gives, each drawn only when a page wants it."""

    def __init__(self, drawings: Mapping[str, Drawing], pool: Pool) -> None:
        self._drawings = drawings
        self._draw = cache(lambda name: pool.start("drawing", name, draw, drawings[name])())

    def __getitem__(self, name: str) -> Drawn:
        return self._draw(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._drawings)

    def __len__(self) -> int:
        return len(self._drawings)


def load_for_edits() -> None:
    """The dictionary and the library that a new label needs, lest the first wait for them."""
    read_about(("loading dictionaries",), Wording())
    draw(Chart((Line("", "accent", (Point(0, 0, 0, 0), Point(1, 1, 1, 1))),)))


@dataclass(frozen=True)
class _Run:
    corpus: Corpus
    settings: Settings
    pool: Pool
    wording: Wording
    labelling: Labelling
    past: Inheritance
    hurried: bool
    model: SentenceModel | None

    def phrases(self, texts: Iterable[str]) -> Phrases | None:
        """Their meaning, if there is a sentence model."""
        if not (self.model and (own := tuple(sorted(set(texts))))):
            return None
        return Phrases(own, embedded(self.model, own, self.pool))


def _meaning(corpus: Corpus, model: SentenceModel | None, pool: Pool) -> list[Vectors | None]:
    """For each proceedings. It is one run, so that the time left is that of the whole."""
    if model is None:
        return [None] * len(corpus.proceedings)
    vectors = embedded(model, [paper_text(p.title, p.abstract) for p in corpus.papers], pool)
    return [vectors[cell.rows] for cell in cells_of(corpus)]


def _fit_topics(
    run: _Run, name: str, cell: VenueYear, text: Prepared
) -> Callable[[], TopicFit | None]:
    if kept := run.past.topics(cell):
        return partial(run.pool.call, refolded, kept.fit, kept.rows, text)
    return run.pool.start("topics", name, fit_topics, text, run.settings.topics, run.settings.seed)


def _studies(
    run: _Run,
    texts: Sequence[Prepared],
    meaning: Sequence[Vectors | None],
    fits: Sequence[TopicFit | None],
) -> list[Study]:
    corpus, settings = run.corpus, run.settings
    shares = [
        run.pool.start(
            "trends", each.name, mean_shares, each.venue, each.year,
            lda.proportions(fit.paper_topics), settings.trends.resamples, settings.seed,
        )
        if fit
        else list
        for each, fit in zip(corpus.proceedings, fits, strict=True)
    ]  # fmt: skip
    venues = slugs(corpus.venues)
    return [
        run.pool.call(
            study,
            f"{venues[each.venue]}-{each.year}",
            each,
            cell,
            text,
            fit,
            own(),
            run.labelling.within(each.venue, each.year),
            meant,
        )
        for each, cell, text, meant, fit, own in zip(
            corpus.proceedings, cells_of(corpus), texts, meaning, fits, shares, strict=True
        )
    ]


def _report(run: _Run, studies: Sequence[Study]) -> Report:
    """The part of the report that rests on the topics alone."""
    profiles = tuple(profile(each, run.settings) for each in studies)
    changes = tuple(data_changes(run.corpus, [each.cell for each in studies]))
    used = [label for each in studies for label in each.labels.values()]
    return Report(
        settings=run.settings,
        corpus=run.corpus,
        proceedings=profiles,
        topics=tuple(topic for each in studies for topic in each.shown),
        links=run.pool.call(lineage, studies, run.settings.lineage),
        data_changes=changes,
        basis=run.past.basis,
        warnings=(
            *run.past.warnings(),
            *(p.notes[0] for p, each in zip(profiles, studies, strict=True) if each.fit is None),
            *(change.note for change in changes),
            *unmatched("topic", run.labelling.labels.topics, used),
        ),
    )


def _count_subjects(
    terms: SubjectTerms, settings: Settings, pool: Pool
) -> Callable[[], tuple[int, SubjectSearch | None]]:
    counts, wanted = terms.counts, settings.subjects
    most = search.most_subjects(counts, settings.topics.min_papers)
    if wanted.count or most < 2:
        return lambda: (min(wanted.count or 0, most), None)
    trials = {
        n: pool.start("subjects", f"a trial of {n} subjects", search.likelihood, counts, n, wanted)
        for n in search.first_counts(counts, most, wanted)
    }

    def finish() -> tuple[int, SubjectSearch]:
        tried = {count: trial() for count, trial in trials.items()}
        found = pool.start(
            "subjects", "their count", search.finish_search, counts, tried, most, wanted
        )
        return found().chosen, found()

    return finish


@dataclass(frozen=True)
class _SubjectFitting:
    searched: SubjectSearch | None
    fit: Callable[[], SubjectFit]
    stability: Callable[[], NDArray[np.float64]]
    warnings: Callable[[], Sequence[str]] = tuple


def _start_subjects(
    run: _Run, terms: SubjectTerms, texts: Sequence[Prepared]
) -> Callable[[], _SubjectFitting | None]:
    """Carries an edition's subjects on, or else starts to count them. What it returns fits them."""
    settings, start, past = run.settings, run.pool.start, run.past
    if old := past.subjects:
        given = old.fit, past.rows, past.later, terms, [each.keyphrases for each in texts]
        more = cells_of(run.corpus), settings.topics.relevance
        carried = start("subjects", "the new papers", carried_subjects.carry_on, *given, *more)
        return lambda: _SubjectFitting(
            old.search,
            lambda: carried().fit,
            lambda: np.append(old.stability, carried().stability),
            lambda: carried().warnings(run.corpus.years[-1]),
        )
    counted = _count_subjects(terms, settings, run.pool)

    def finish() -> _SubjectFitting | None:
        count, searched = counted()
        if count < 2:
            return None
        options = settings.subjects.iterations, settings.topics.relevance, settings.seed
        problem = lda.Problem(terms.counts, count, *options)
        fit = start("subjects", "all papers", fit_subjects, terms, problem)
        refits = [
            start("subjects", "a sample of all papers", lda.refit, each)
            for each in lda.resampled(problem, min(_SUBJECT_REFITS, settings.topics.resamples))
        ]

        def stable() -> NDArray[np.float64]:
            return start("subjects", "all papers", stability, [fit().top, *(r() for r in refits)])()

        return _SubjectFitting(searched, fit, stable)

    return finish


def _subjects(
    run: _Run,
    studies: Sequence[Study],
    fitting: _SubjectFitting,
    vocabulary: Callable[[], Vocabulary],
) -> tuple[Addition, StoredSubjects]:
    settings, start, fit, past = run.settings, run.pool.start, fitting.fit(), run.past
    phrases, cells = subjects.leading_phrases(fit, fit.forms), cells_of(run.corpus)
    texts = [[term.text for term in each] for each in phrases]
    given = (
        fit.names.heads,
        texts,
        past.phrases,
        run.wording,
        past.subjects.ids if past.subjects else (),
    )
    ids = start("subjects", "their ids", subjects.subject_ids, *given)()
    parts = subjects.subject_parts(fit, [cell.rows for cell in cells])
    icp = subjects.subject_icp(parts, [cell.rows for cell in cells], past.icp)
    evidence = PaperParts(ids, parts, cells, settings.trends, settings.seed)
    venues = start("trends", "the venues", compare_venues, evidence, icp)
    trends = start("trends", "the subjects", find_trends, *subjects.told_apart(evidence, fit.since))
    shares = start("trends", "the shares", subjects.subject_shares, evidence)
    naming = vocabulary(), lda.belonging(fit.paper_subjects), fit.names.whole, past.names(ids)
    names, stable = start("names", "the subjects", name_groups, *naming)(), fitting.stability()

    def add(report: Report) -> Report:
        labels = subjects.subject_labels(fit, run.labelling)
        found = subjects.subject_profiles(
            fit, evidence, studies, phrases, names, labels, stable, icp, shares(), trends()
        )
        lost = unmatched("subject", run.labelling.labels.subjects, list(labels.values()))
        hidden = (names[place].concepts for place, label in labels.items() if label.hide)
        return replace(
            subjects.with_subjects(report, found, evidence, venues()),
            subject_search=fitting.searched,
            unnamed=tuple(chain(*hidden)),
            hidden_subjects=tuple(ids[place] for place, label in labels.items() if label.hide),
            warnings=(*report.warnings, *lost, *fitting.warnings()),
        )

    return add, StoredSubjects(fit, ids, names, stable, fitting.searched, icp)


@dataclass(frozen=True)
class _Concepts:
    found: tuple[rules.Rule, ...]
    counted: rules.Counted
    add: Addition  # the last: it ties them to all the rest, and draws the findings


def _find_concepts(
    run: _Run, texts: Sequence[Passages], lexicon: Lexicon
) -> Callable[[Sequence[Study], _SubjectFitting | None], _Concepts]:
    """Starts what needs no model. The owner's changes come last, so they redo only the count."""
    start, rate = run.pool.start, run.settings.trends.false_discovery_rate
    cells, papers = cells_of(run.corpus), Credits.of(run.corpus.papers)
    keywords, labels = discovery.common_keywords(run.corpus.papers), run.labelling.labels
    latest = np.repeat(
        [cell.year == run.corpus.years[-1] for cell in cells], [c.size for c in cells]
    )
    turning = start("trends", "the phrases", phrase_trends, lexicon, papers.ids, cells, rate)
    old, later = run.past.stored.concepts if run.past.stored else (), run.past.unseen(cells)
    listed = None
    if later.any() or not old:
        listed = start("concepts", "the candidates", shortlist, texts, lexicon, keywords)

    def finish(studies: Sequence[Study], fitting: _SubjectFitting | None) -> _Concepts:
        found, offered = old, tuple[tuple[str, str], ...]()
        if listed:
            topics = [each.fit for each in studies if each.fit]
            proposed = discovery.Proposals.of(topics, fitting.fit() if fitting else None, turning())
            given = listed(), texts, lexicon, proposed, keywords, latest
            meaning = run.phrases(listed().wordings)
            found = start("concepts", "their choice", discovery.discover, *given, meaning)()
        if listed and old:
            both = old, found, texts, later
            found, offered = start("concepts", "the new ones", carried_concepts.carry_on, *both)()
        edits = labels.model_copy(update={"subjects": (), "topics": ()})
        counted = start("concepts", "their count", rules.count, found, edits, texts)()
        profiles = start("concepts", "their shapes", concept_profiles, counted, papers, cells, rate)

        def add(report: Report) -> Report:
            warnings = (*report.warnings, *carried_concepts.proposals(offered, counted))
            report = replace(report, phrases=turning(), warnings=warnings)
            report = with_concepts(report, *profiles(), counted, labels)
            return replace(report, findings=findings(report))

        return _Concepts(found, counted, add)

    return finish


def _name_topics(
    run: _Run, studies: Sequence[Study], vocabulary: Vocabulary
) -> list[tuple[Name, ...]]:
    def start(study: Study) -> Callable[[], tuple[Name, ...]]:
        if study.fit is None:
            return tuple
        kept, members = run.past.topics(study.cell), lda.belonging(study.fit.paper_topics)
        given = vocabulary.among(study.cell.rows), members, study.fit.labels
        name = study.proceedings.name
        return run.pool.start("names", name, name_groups, *given, kept.names if kept else ())

    return [step() for step in list(map(start, studies))]


def _map(run: _Run, texts: Sequence[Sentences]) -> Callable[[rules.Counted], Addition]:
    """Starts the layout, which needs only the texts. What it returns names its regions."""
    year, papers = run.corpus.years[-1], run.corpus.papers
    pairs = zip(run.corpus.proceedings, texts, strict=True)
    own = [text for each, text in pairs if each.year == year]
    layout = run.pool.start("map", str(year), lay_out, own, run.settings.seed)

    def finish(counted: rules.Counted) -> Addition:
        latest = np.flatnonzero([paper.year == year for paper in papers])
        rows = latest[layout().rows]
        given = layout().points, concept_ids(counted), counted.tally.on[rows]
        regions = run.pool.start("map", "its regions", name_regions, *given)
        drawn = year, len(latest), tuple(papers[row].id for row in rows), layout()
        return lambda report: replace(report, paper_map=PaperMap(*drawn, regions()))

    return finish


def _place_papers(
    run: _Run, studies: Sequence[Study], tracks: Programme, lines: Phrases | None
) -> tuple[Callable[[], list[Placed]], Callable[[], list[Packed]]]:
    """Every proceedings with tracks, and the models. Venues of one latest call share a model."""
    classifier, texts = None, [each.text for each in studies]
    if examples := declared_examples(texts, tracks.rosters):
        classifier = run.pool.start("tracks", "the declared tracks", fit_classifier, *examples)()
    wanted, groups = wanted_calls(studies, tracks), []
    for call, venues in tracks.sharing().items():
        rows = [row for row, each in enumerate(studies) if each.cell.venue in venues]
        own, years = [texts[row] for row in rows], [studies[row].cell.year for row in rows]
        given = own, years, [wanted[row] for row in rows], run.wording, classifier, call, lines
        groups.append((rows, run.pool.start("tracks", ", ".join(venues), place_and_pack, *given)))

    @cache
    def finish() -> list[Placed]:
        fits = {row: fit for rows, step in groups for row, fit in zip(rows, step()[0], strict=True)}
        found = (Placed(studies[row], tracks.rosters[row], fits[row]) for row in sorted(fits))
        return [run.pool.call(run.past.placed, each) for each in found]

    return finish, lambda: [step()[1] for _, step in groups]


def _finder(
    run: _Run,
    tracks: Programme,
    placed: Sequence[Placed],
    packed: Callable[[], list[Packed]],
    words: Sequence[Sequence[str]],
) -> Addition:
    """The build's own models, or if the abstracts are kept back, others made without them."""
    if not placed:
        return lambda report: report
    start, titles_only = run.pool.start, not run.settings.publish.abstracts
    groups, steps = [], []
    for call, venues in tracks.sharing().items():
        own = [each for each in placed if each.study.cell.venue in venues]
        papers = [each.study.proceedings.papers for each in own]
        groups.append((venues, [paper.id for paper in chain(*papers)]))
        if titles_only:
            titles = [tuple(paper.title for paper in each) for each in papers]
            given = titles, [each.study.cell.year for each in own], [each.firsts for each in own]
            steps.append(start("tracks", "the titles", pack_titles, *given, call, run.wording))
    if titles_only:
        every = [paper.title for paper in run.corpus.papers]
        tables = start("tracks", "the glossary", title_glossary, every, run.wording)
    else:
        tables = start("tracks", "the glossary", glossary, words, run.wording)

    def add(report: Report) -> Report:
        models = [step() for step in steps] or packed()
        calls = tuple(
            CallFinder(venues, model, tuple(ids[row] for row in model.rows.tolist()), len(ids))
            for (venues, ids), model in zip(groups, models, strict=True)
        )
        return replace(report, track_finder=TrackFinder(tables(), calls, titles_only))

    return add


def _submissions(
    run: _Run, submissions: Sequence[Submission], tracks: Programme, placed: Sequence[Placed]
) -> tuple[tuple[VenueSubmissions, ...], tuple[OutsideLimit, ...]]:
    """No step, since nothing of a rejected paper may leave this process."""
    rate, limits = run.settings.trends.false_discovery_rate, run.settings.tracks.limits
    breaks = sizes.track_breaks(placed) if submissions else {}
    found = intakes_of(submissions, tracks.names, breaks, rate)
    # Held to a limit for submissions, papers would always seem too few.
    proposed = {call.venue for call in tracks.proposed}
    chosen = [each for each in placed if each.study.cell.venue not in proposed]
    return found, outside_limits(limits, found, [] if run.corpus.private_submissions else chosen)


def _accuracy(
    run: _Run, studies: Sequence[Study], tracks: Programme, lines: Phrases | None
) -> Addition:
    known, trials = accuracy.plan(studies, tracks)
    if known and lines:
        known = replace(known, benchmark=accuracy.BENCHMARK_WITH_MODEL)
    if not (known and trials):
        return lambda report: replace(report, accuracy=known)
    own = run.pool.start(
        "tracks", "how often they are right", accuracy.held_out, trials, run.wording, lines
    )
    return lambda report: replace(report, accuracy=replace(known, own=own()))


def _tracks(
    run: _Run, studies: Sequence[Study], tracks: Programme, placed: Sequence[Placed]
) -> Addition:
    if not placed:
        return lambda report: report
    settings, wording, start = run.settings, run.wording, run.pool.start
    breaks = sizes.track_breaks(placed)
    membership = run.pool.call(sizes.membership_of, placed, breaks, settings)
    trends = start("tracks", "their trends", sizes.track_trends, membership)
    texts, papers = [Sentences.of(s.prepared) for s in studies], [p.id for p in run.corpus.papers]
    worded = tuple(tracks.tracks()), texts, membership, papers, wording
    traces = start("tracks", "the sub-tracks", footprints, *worded)
    matching, modelled, held = [], [], list[TopicTrack]()
    for each in placed:
        study, venue, year = each.study, each.study.cell.venue, each.study.cell.year
        call = tracks.call_for(venue, year)
        if study.fit and call:
            given = study.fit, study.ids, call.tracks, wording, settings.matching
            matching.append(start("tracks", study.proceedings.name, match_topics, *given))
        if study.fit:
            names = [*(track.name for track in (call.tracks if call else ())), *each.roster.names]
            modelled.append(TopicParts(venue, year, study.ids, study.parts, names))
            held += topic_tracks(study.shown, {one.paper: one.track for one, *_ in each.choices})

    def add(report: Report) -> Report:
        shown = {topic.id for topic in report.topics}
        matches = tuple(match for step in matching for match in step() if match.topic in shown)
        given = modelled, matches, held, report.links, settings.trends.resamples, settings.seed
        histories = start("tracks", "their histories", track_histories, *given)
        return replace(
            report,
            matches=matches,
            topic_tracks=tuple(held),
            tracks=track_profiles(tracks, placed, breaks, trends(), traces(), histories()),
            mismatches=misleading(tracks.names),
            former_names=tracks.names.former(),
            placements=tuple(one for each in placed for choices in each.choices for one in choices),
            warnings=(*report.warnings, *tracks.warnings),
        )

    return add


def _track_contents(
    run: _Run, placed: Sequence[Placed], lexicon: Lexicon, counted: rules.Counted
) -> Addition:
    if run.hurried or not placed:
        return lambda report: report
    membership = run.pool.call(
        sizes.membership_of, placed, sizes.track_breaks(placed), run.settings
    )
    terms = contents.cloud_terms(lexicon, set(counted.hidden))
    words = run.pool.start("tracks", "their words", contents.track_words, membership, *terms)
    given = concept_ids(counted), counted.tally.on, [paper.id for paper in run.corpus.papers]
    own = run.pool.start("tracks", "their concepts", contents.track_concepts, membership, *given)
    return lambda report: contents.with_contents(report, words(), own())


def _community(run: _Run, counted: rules.Counted) -> Addition:
    papers, cells, settings = run.corpus.papers, cells_of(run.corpus), run.settings
    start, rate = run.pool.start, settings.trends.false_discovery_rate
    bylines, concepts = Bylines.of(papers), (concept_ids(counted), counted.tally.on)
    authors = start("community", "the authors", count_authors, bylines, cells)
    given = [p.affiliations for p in papers], bylines.papers, cells, settings.institutions.aliases
    institutions = start("community", "the institutions", count_institutions, *given, rate)
    given = [p.countries for p in papers], bylines.papers, cells, settings.countries.aliases
    countries = start("community", "the countries", count_countries, *given, rate, *concepts)

    def add(report: Report) -> Report:
        community = Community(authors(), institutions(), countries())
        warnings = *report.warnings, *community.institutions.warnings, *community.countries.warnings
        return replace(report, community=community, warnings=warnings)

    return add


def _reviews(
    run: _Run,
    tracks: Programme,
    placed: Sequence[Placed],
    concepts: rules.Counted,
    asked: Briefs,
    decisions: Decisions,
) -> Addition:
    """One for each latest call. Venues that share one are reviewed together."""
    rate, started = run.settings.trends.false_discovery_rate, []
    for call, venues in tracks.sharing().items() if run.settings.publish.review else ():
        own, brief = [each for each in placed if each.study.cell.venue in venues], asked.of[venues]
        advice: Callable[[], Advice] = Advice
        if not run.hurried and (brief.divide or brief.outside or not brief.only_those):
            phrases = run.phrases(all_lines(call).union(rule.name for rule in concepts.rules))
            given = run.pool.call(review_input, call, own, concepts, run.wording, rate, phrases)
            advice = run.pool.start("review", ", ".join(venues), advise, given, brief)
        started.append((own, advice))

    def add(report: Report) -> Report:
        advised = [(own, step().without(report.concepts, report.unnamed)) for own, step in started]
        made = [each for _, advice in advised for each in advice.suggestions]
        known = sorted({each.id for each in made})
        answers = decisions.following(
            made, run.past.earlier.suggestions if run.past.earlier else {}
        )
        return replace(
            report,
            reviews=tuple(review(tracks, own, advice, answers) for own, advice in advised),
            call_changes=with_renamings(call_changes(tracks.written), tracks.names),
            warnings=(*report.warnings, *asked.warnings, *answers.unmatched(known)),
        )

    return add if started else lambda report: report
