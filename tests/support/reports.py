"""Reports put together from records, with no model fitted: quick, and exactly known.

Every venue has the same story. Kites continue throughout, and in the last year box kites branch
from trackrecord.render.document.typesetting import Pdf
from them, pigeon post has ended and signal mirrors are new.
"""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from functools import cache
from itertools import combinations, pairwise

from trackrecord.analysis.community.authors import Bylines, count_authors
from trackrecord.analysis.community.names import Affiliations
from trackrecord.analysis.community.origins import count_institutions
from trackrecord.analysis.community.records import Community
from trackrecord.analysis.concepts.records import Concept, Overlap, VenueLead
from trackrecord.analysis.findings.records import Cited, Finding
from trackrecord.analysis.findings.sources import Sources
from trackrecord.analysis.findings.submissions import submission_findings
from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.report import Report
from trackrecord.analysis.review.records import DraftLine, DraftTrack, Review, Suggestion
from trackrecord.analysis.subjects.records import (
    Contrast,
    Convergence,
    Divergence,
    Subject,
    SubjectSearch,
    VenueLikeness,
    VenueProfile,
)
from trackrecord.analysis.submissions.records import Count, TermCounts
from trackrecord.analysis.submissions.tracks import intake
from trackrecord.analysis.top_papers.lists import top_papers
from trackrecord.analysis.top_papers.records import Reading
from trackrecord.analysis.topics.records import Link, Topic
from trackrecord.analysis.tracks.records import (
    Footprint,
    Match,
    Placement,
    TopicTrack,
    TrackConcept,
    TrackHistory,
    TrackProfile,
    TrackSize,
)
from trackrecord.analysis.weighted import Member, Term
from trackrecord.corpus.records import Corpus, Paper, Proceedings
from trackrecord.render.document.typesetting import Pdf
from trackrecord.render.drawing.slow import draw
from trackrecord.render.site import Site, fill_site, plan_site
from trackrecord.settings import Settings
from trackrecord.statistics.comparability import FEW_VENUES, cells_of
from trackrecord.statistics.shapes import UNTESTED, Shape
from trackrecord.statistics.shares import ALL_VENUES, Share
from trackrecord.statistics.trends import Trend, overall_shape

THEMES = {
    "kites": ("kite", "string", "gust", "tail", "spar", "bridle"),
    "balloons": ("balloon", "ballast", "burner", "basket", "envelope", "valve"),
    "pigeon-post": ("pigeon post", "loft", "homing", "capsule", "grain", "ring"),
    "box-kites": ("box kite", "cell", "spar", "lift", "rigging", "silk"),
    "signal-mirrors": ("signal mirror", "flash", "shutter", "sunlight", "code", "tower"),
}
SUBJECTS = {"kites": "rising", "balloons": "steady", "pigeon-post": "fading"}
TRACKS = {"Tethered Flight": "kites", "Lighter than Air": "balloons", "Carriers": "pigeon-post"}
YEARS = (2021, 2022, 2023)
TWO_VENUES = {"GLIDE": YEARS, "SOAR": YEARS}

HOSTILE = (
    "</script><script>window.harmed=1</script>",
    '<img src=x onerror="window.harmed=1">',
    "=HYPERLINK(1) costs $5 and $\\frac{6 & {{ 7*7 }}",
    "神经机器翻译 ترجمة آلية",
    "javascript:window.harmed=1 var(--ink) #fe0001",
)


_draw_once = cache(draw)  # each chart and font, for the whole test run


def site_of(report: Report, **options) -> Site:
    """Its two documents are outlined, but left empty: test_document.py writes them."""

    def start(_, drawing):
        return lambda: (b"", b"") if isinstance(drawing, Pdf) else _draw_once(drawing)

    return fill_site(plan_site(report, **options), start)


def configured(report: Report, **settings) -> Report:
    return replace(report, settings=Settings(**settings))


def _report(**given) -> Report:
    """What is not given is empty."""
    given.setdefault("reading", Reading())
    optional = (
        "subject_search",
        "accuracy",
        "track_finder",
        "paper_map",
        "keywords",
        "sentence_model",
        "basis",
    )
    empty = {field.name: () for field in fields(Report)} | dict.fromkeys(optional)
    empty |= {"former_names": {}, "placed_otherwise": {}, "community": Community()}
    return Report(**empty | {"settings": Settings()} | given)


def make_report(venues: Mapping[str, Sequence[int]] = TWO_VENUES, each: int = 4) -> Report:
    """`each` is the number of papers of every topic."""
    proceedings, profiles, topics, links = [], [], [], []
    for venue, years in sorted(venues.items()):
        for before, year in zip((None, *years), years, strict=False):
            themes = ["kites", "balloons", "pigeon-post"]
            if before and year == years[-1]:
                themes[2:] = ["box-kites", "signal-mirrors"]
            papers = {theme: _papers(venue, year, theme, each) for theme in themes}
            own = [_topic(theme, found, each * len(themes)) for theme, found in papers.items()]
            flat = tuple(
                sorted((p for found in papers.values() for p in found), key=lambda p: p.id)
            )
            proceedings.append(Proceedings(venue, year, flat))
            profiles.append(
                ProceedingsProfile(
                    *(_id(venue, year), venue, year, len(flat), len(flat)),
                    *(tuple(topic.id for topic in own), (), 1.5 + year % 3 / 50),
                    tuple(zip(SUBJECTS, (0.3, 0.2, 0.1), strict=True)),
                )
            )
            topics += own
            links += [_link(venue, year, before, theme) for theme in themes if before]

    corpus = Corpus(tuple(proceedings))
    subjects = tuple(_subject(theme, corpus, topics) for theme in SUBJECTS)
    matches = tuple(
        Match(topic.id, track, 1, 0.3, 0.5, 0.2, THEMES[theme][:2])
        for track, theme in TRACKS.items()
        for topic in topics
        if topic.id.endswith(theme)
    )
    divergences, convergences, venue_profiles = _comparisons(venues)
    report = _report(
        corpus=corpus,
        proceedings=tuple(profiles),
        topics=tuple(topics),
        links=tuple(links),
        matches=matches,
        topic_tracks=tuple(map(_held, topics)),
        tracks=tuple(_track(name, corpus, topics, matches) for name in TRACKS),
        placements=tuple(Placement(p.id, _track_of(p), 1, 0.5, "inferred") for p in corpus.papers),
        subjects=subjects,
        subject_search=SubjectSearch((2, 3, 4), (-5.2, -5.0, -5.1), 2, 3),
        divergences=divergences,
        convergences=convergences,
        venues=venue_profiles,
        likeness=_likeness(sorted(venues)) if len(venues) > FEW_VENUES else (),
        concepts=tuple(_concept(theme, corpus) for theme in SUBJECTS),
        findings=_findings(corpus, subjects),
        community=_community(corpus, ("Kite Works", "Balloon Yard")),
    )
    return _with_top_papers(report)


def _with_top_papers(report):
    r = report
    sources = Sources(r.corpus, (), r.concepts, r.subjects, r.tracks, r.placements, (), ())
    listed, reading = top_papers(sources, r.topics, cells_of(r.corpus), 0.05)
    return replace(report, top_papers=listed, reading=reading)


def bare_report() -> Report:
    """One paper with nothing but a title: no topics, tracks or subjects."""
    paper = Paper("only", "A Note on Kites", 2023, "GLIDE")
    profile = ProceedingsProfile("glide-2023", "GLIDE", 2023, 1, 0, (), ("It is too small.",))
    return _report(corpus=Corpus((Proceedings("GLIDE", 2023, (paper,)),)), proceedings=(profile,))


def hostile_report() -> Report:
    """Markup, formulas and other scripts in every text that comes from papers and calls."""
    report = make_report({HOSTILE[1]: YEARS[1:], "=会议 $x$": YEARS[1:]}, each=len(HOSTILE))
    terms = tuple(Term(text, 0.1) for text in HOSTILE)
    names = dict(zip(TRACKS, HOSTILE, strict=False))

    def paper(old: Paper, text: str) -> Paper:
        url = "javascript:window.harmed=1"
        return replace(old, title=text, abstract=text, authors=(text,), url=url, award=text)

    def track(old: TrackProfile) -> TrackProfile:
        footprints = tuple(replace(each, sub_track=HOSTILE[0]) for each in old.footprints)
        name = names[old.name]
        histories = tuple(replace(h, holding=tuple(map(held, h.holding))) for h in old.histories)
        texts = {"name": name, "description": name, "sub_tracks": HOSTILE, "words": terms}
        return replace(old, footprints=footprints, histories=histories, **texts)

    def held(old: TopicTrack) -> TopicTrack:
        return replace(old, track=names.get(old.track, ""))

    proceedings = tuple(
        replace(each, papers=tuple(map(paper, each.papers, HOSTILE * len(each.papers))))
        for each in report.corpus.proceedings
    )
    report = replace(
        report,
        settings=Settings(title=HOSTILE[0], site={"notice": HOSTILE[1], "footer": HOSTILE[1]}),
        corpus=Corpus(proceedings),
        topics=tuple(
            replace(each, label=text, words=terms)
            for each, text in zip(report.topics, HOSTILE * 9, strict=False)
        ),
        subjects=tuple(
            replace(each, label=text, phrases=terms, authors=((text, 2),))
            for each, text in zip(report.subjects, HOSTILE[1:], strict=False)
        ),
        concepts=tuple(
            replace(each, label=text, wordings=HOSTILE, counted_by=(text,) * len(each.papers))
            for each, text in zip(report.concepts, HOSTILE, strict=False)
        ),
        tracks=tuple(map(track, report.tracks)),
        matches=tuple(replace(m, track=names[m.track], words=HOSTILE) for m in report.matches),
        topic_tracks=tuple(map(held, report.topic_tracks)),
        placements=tuple(replace(p, track=names.get(p.track, "")) for p in report.placements),
        findings=tuple(
            replace(f, headline=HOSTILE[0], sentence=HOSTILE[1], cited=()) for f in report.findings
        ),
        reviews=(_hostile_review(report),),
        community=_community(Corpus(proceedings), HOSTILE),
    )
    return _with_top_papers(report)


def _community(corpus, names):
    """The papers give the names in turn, as institutions and as countries."""
    bylines, cells = Bylines.of(corpus.papers), cells_of(corpus)
    given = [(names[n % len(names)],) for n in range(len(bylines.papers))]
    origins = count_institutions(Affiliations(given), bylines.papers, cells, {}, 0.05)
    return Community(count_authors(bylines, cells), origins, origins)


def _hostile_review(report):
    shares = tuple(s for s in _shares("signal-mirrors", report.corpus) if s.venue == ALL_VENUES)
    papers = tuple(paper.id for paper in _on("signal-mirrors", report.corpus.papers))
    suggestions = tuple(
        Suggestion(kind, HOSTILE[0], (text,), text, shares, papers, HOSTILE[1])
        for kind, text in zip(("gap", "add", "drop", "overlap", "split"), HOSTILE, strict=True)
    )
    lines = tuple(DraftLine(each.terms[0], "added", each.id) for each in suggestions)
    draft = tuple(DraftTrack(name, "", name, lines) for name in HOSTILE[:3])
    venues, last = report.corpus.venues, YEARS[-1]
    return Review(venues, "written", (last,), len(papers), suggestions, (), 0, last + 1, draft)


def _id(venue, year, theme=""):
    name = venue.lower() if venue.isalnum() else f"venue{len(venue)}"
    return f"{name}-{year}-{theme}".rstrip("-")


def _papers(venue, year, theme, number):
    words = THEMES[theme]
    return [
        Paper(
            f"{_id(venue, year, theme)}/{n}",
            f"{words[1 + n % 5].title()} Trials of the {words[0].title()}, Part {n + 1}",
            year,
            venue,
            f"We put the {words[0]} through a zephyr, and measure its {words[2]}.",
            (f"Author {'ÅBCD'[n % 4]}", "Author Z"),
            f"https://example.org/{year}/{theme}/{n}" if n % 2 else "",
            citations=n,
            full_text="Unpublishable full text.",
        )
        for n in range(number)
    ]


def _share(venue, year, papers, total):
    value = papers / total
    return Share(venue, year, value, value * 0.8, value * 1.2, total, papers)


def _terms(theme):
    return tuple(Term(word, 0.2 / (n + 1)) for n, word in enumerate(THEMES[theme]))


def _members(papers):
    return tuple(Member(paper.id, 0.9) for paper in papers)


def _topic(theme, papers, total):
    venue, year = papers[0].venue, papers[0].year
    return Topic(
        *(_id(venue, year, theme), venue, year, theme.replace("-", " ")),
        *(_share(venue, year, len(papers), total), _terms(theme), 0.2, 0.8, theme == "box-kites"),
        *(_members(papers[:3]), _members(papers), theme if theme in SUBJECTS else "kites"),
    )


def _link(venue, year, before, theme):
    parent, kind, distance = {
        "box-kites": ("kites", "branches", 0.5),
        "signal-mirrors": ("pigeon-post", "new", 0.9),
    }.get(theme, (theme, "continues", 0.3))
    ids = _id(venue, year, theme), _id(venue, before, parent)
    words = THEMES[theme][4:5], THEMES[parent][5:]
    papers = {"continues": 4, "branches": 3, "new": 0}[kind]
    return Link(*ids, distance, 2 * distance, kind, *words, 0.7, papers=papers)


def _on(theme, papers):
    return [paper for paper in papers if paper.id.split("/")[0].endswith(theme)]


def _shares(theme, corpus):
    groups = [(each.venue, each.year, each.papers) for each in corpus.proceedings]
    groups += [(ALL_VENUES, y, [p for p in corpus.papers if p.year == y]) for y in corpus.years]
    return tuple(_share(v, y, len(_on(theme, papers)), len(papers)) for v, y, papers in groups)


def _trends(of, theme, corpus):
    verdict = SUBJECTS[theme]
    change = {"rising": 0.17, "steady": -0.01, "fading": -0.3}[verdict]
    tested = 0.33, 0.33 + change, change, change - 0.05, change + 0.05, 0.01, verdict
    return tuple(
        Trend(
            *(of, venue, span, own[first].year, own[-1].year, *tested),
            Shape(verdict, (own[first].year, own[-1].year), None, 0.01),
            own,
        )
        for venue in (ALL_VENUES, *corpus.venues)
        for span, first in (("whole", 0), ("latest", -2))
        if len(own := tuple(s for s in _shares(theme, corpus) if s.venue == venue)) > 1
    )


def _subject(theme, corpus, topics):
    members = _members(_on(theme, corpus.papers))
    return Subject(
        *(theme, theme.replace("-", " "), _terms(theme), 1.1, 0.2, 0.9, False),
        *(_shares(theme, corpus), _trends(theme, theme, corpus), members[:3], members),
        (("Author Z", len(members)),),
        tuple(topic.id for topic in topics if topic.subject == theme),
        overall_shape(_trends(theme, theme, corpus)),
    )


def _track_of(paper):
    return next((name for name, theme in TRACKS.items() if _on(theme, [paper])), "")


def _held(topic):
    track = next((name for name, theme in TRACKS.items() if topic.id.endswith(theme)), "")
    return TopicTrack(topic.id, track, len(topic.members), bool(track))


def _track(name, corpus, topics, matches):
    theme = TRACKS[name]
    shares, papers = _shares(theme, corpus), _on(theme, corpus.papers)
    histories = []
    for venue in corpus.venues:
        own = [topic for topic in topics if topic.venue == venue and topic.id.endswith(theme)]
        latest = {topic.id for topic in own if topic.year == own[-1].year}
        histories.append(
            TrackHistory(
                venue,
                tuple(match for match in matches if match.topic in latest),
                tuple(topic.id for topic in own),
                tuple(share for share in shares if share.venue == venue),
                tuple(_held(topic) for topic in own if topic.id in latest),
                tuple(topic.id for topic in own),
                in_track=tuple(share for share in shares if share.venue == venue),
            )
        )
    pooled = tuple(share for share in shares if share.venue == ALL_VENUES)
    ids, shape = tuple(paper.id for paper in papers), overall_shape(_trends(name, theme, corpus))
    within = tuple(replace(s, value=1, low=0.5, high=1, total=s.papers) for s in pooled if s.papers)
    return TrackProfile(
        *(name.lower().replace(" ", "-"), name, str(list(TRACKS).index(name) + 1), ""),
        *(THEMES[theme][:2], name != "Carriers", False, tuple(histories)),
        (Footprint(THEMES[theme][0], pooled, ids, None, (0,) * len(pooled)),),
        tuple(TrackSize(share, "inferred") for share in shares),
        _trends(name, theme, corpus),
        _members(papers[:3]),
        shape=shape,
        words=_terms(theme),
        concepts=(TrackConcept(theme, within, ids, UNTESTED, None, debut=True),),
    )


def _likeness(venues):
    """The first venue differs from every other."""
    pairs = [*((venue, ALL_VENUES) for venue in venues), *combinations(venues, 2)]
    return tuple(
        VenueLikeness(a, b, (2022, 2023), *((0.4, 0.8, 0.001) if odd else (0.8, 0.8, 0.5)), odd)
        for a, b in pairs
        for odd in [a == venues[0]]
    )


def _comparisons(venues):
    drivers = (Contrast("kites", 0.4, 0.3, 0.05, 0.15),)

    def divergence(kind, a, year_a, b, year_b):
        beyond = year_b % 2 == 1
        measures = 0.08 if beyond else 0.02, 0.9, 0.02, 0.04, 0.97, 0.94, 0.002 if beyond else 0.4
        return Divergence((kind,), a, year_a, b, year_b, *measures, beyond, True, drivers)

    divergences, convergences = [], []
    for a, b in combinations(sorted(venues), 2) if len(venues) <= FEW_VENUES else ():
        shared = sorted({*venues[a]} & {*venues[b]})
        divergences += [divergence("venues", a, year, b, year) for year in shared]
        if len(shared) > 2:
            measures = -0.85, -0.95, -0.07, 0.8, 0.62
            ends = shared[0], shared[-1]
            shape = Shape("steady", ends, None, 0.8)
            convergences.append(Convergence(a, b, *ends, *measures, "steady", shape))
    for venue, years in venues.items():
        divergences += [divergence("successive", venue, x, venue, y) for x, y in pairwise(years)]
        if len(years) > 2:
            divergences.append(divergence("chosen", venue, years[0], venue, years[-1]))
    profiles = [VenueProfile(venue, tuple(venues[venue]), drivers, ()) for venue in sorted(venues)]
    return tuple(divergences), tuple(convergences), tuple(profiles)


def _concept(theme, corpus):
    papers = tuple(p.id for p in sorted(_on(theme, corpus.papers), key=lambda p: -p.year))
    shares, wording = _shares(theme, corpus), THEMES[theme][0]
    shape, others = overall_shape(_trends(theme, theme, corpus)), set(SUBJECTS) - {theme}
    lead = VenueLead((shares[0].year,), shares[0], shares[0])
    return Concept(
        *(theme, theme.replace("-", " ").capitalize(), (wording,), "found", shape, 0.1, None),
        *(shares, lead if corpus.venues[1:] else None, papers, (wording,) * len(papers)),
        *(papers[:2], None, tuple(Overlap(other, 3) for other in sorted(others))),
        subject=theme,
    )


def _findings(corpus, subjects):
    kites = tuple(share for share in subjects[0].shares if share.venue == ALL_VENUES)
    cited = (Cited("half the papers", ALL_VENUES, (kites[-1].year,)),)
    about = "concept", "kites", kites, cited, kites[-1]
    if len(corpus.years) < 2:
        return (Finding("venues", "Kites lead", "They are half the papers.", *about),)
    return (
        Finding("rose", "Kites rose", "Kites took half the papers.", *about),
        Finding("faded", "Pigeons faded", "They left.", "concept", "pigeon-post", kites),
        Finding("track", "A track grew", "It grew.", "track", "tethered-flight", kites),
        Finding("steady", "Little else changed", "It is chance.", "concept", "", ()),
    )


def with_submissions(report):
    """One year's, with a track and a keyword whose names are markup."""
    counts = {"Tethered Flight": [Count(2023, 40, 10)], HOSTILE[0]: [Count(2023, 30, 20)]}
    keywords = (TermCounts(HOSTILE[0], (Count(2023, 9, 1),), Count(None, 9, 1)),)
    report = replace(
        report, intakes=(replace(intake("GLIDE", counts, {}, 0.05), keywords=keywords),)
    )
    return replace(report, findings=tuple(submission_findings(report)))


def with_shared_wordings(report, *wordings):
    """Kites, the largest concept, and Balloons both have them, as a broad and a narrow one do."""
    concepts = (
        replace(each, wordings=(*each.wordings, *wordings))
        if each.id in ("kites", "balloons")
        else each
        for each in report.concepts
    )
    return replace(report, concepts=tuple(concepts))
