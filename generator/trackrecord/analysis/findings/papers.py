"""The year's findings: the weightiest stories, each told once and under its best name.

Each rests on a test that passed or on a limit that the owner set, and every figure is a count.
"""

from collections import Counter
from collections.abc import Sequence
from math import log

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.findings.records import Finding
from trackrecord.analysis.findings.sentences import little_changed, tell, tell_of_venues
from trackrecord.analysis.findings.sources import Sources
from trackrecord.analysis.findings.stories import Story, stories_of, yearly
from trackrecord.analysis.findings.submissions import submission_findings
from trackrecord.statistics.shapes import HANDFUL, shares_differ
from trackrecord.statistics.shares import change_weight, pooled_share

MOST = 10
# These were chosen by reading the findings of the corpora in docs/measurements.md.
_LEAST_WEIGHT = 0.006  # as from 0.4% to 1.0%: a smaller change is no headline, however certain
_RETOLD = 0.5  # of a change: if this much lies in the papers of one story, it is that story
_RETOLD_IN_STEP = 0.15  # and this much, for two concepts of one subject and one shape
_SAYS_IT_BETTER = 0.6  # and if this much lies in a narrower concept, that gives the name
_THEMATIC = 0.15  # how much a theme must tell of its papers' subjects: see _focus
_MOST_OF_A_KIND = {"up": 5, "down": 5, "track": 2, "method or place": 2}
_FEW = 3  # findings: with fewer, the report says that little else changed


def findings(sources: Sources) -> tuple[Finding, ...]:
    """Submissions, then concepts and tracks by their weight, then what sets a venue apart."""
    first, stories = submission_findings(sources), list(stories_of(sources))
    sizeable = (each for each in stories if change_weight(each.quoted) >= _LEAST_WEIGHT)
    chosen = _chosen([each for each in sizeable if each.is_borne_out], sources)
    venues = [tell_of_venues(each) for each in _venue_leads(stories) if each not in chosen][:1]
    told = [*map(tell, chosen)][: MOST - len(first) - len(venues)]
    little = [little_changed(sources, bool(told or first))] if len(told) < _FEW else []
    return *first, *told, *venues, *little


def retold_concepts(sources: Sources) -> tuple[str, ...]:
    """The concepts that turned with their broader one, but have too few papers to show the turn.

    So a rare wording of a subject that has peaked is still `new`, which tells one story two ways.
    """
    changed = {each.id: each for each in sources.concepts if each.shape.kind != "steady"}
    pairs = ((each, changed[each.broader]) for each in changed.values() if each.broader in changed)
    return tuple(concept.id for concept, broader in pairs if _turned_with(concept, broader))


def _turned_with(concept: Concept, broader: Concept) -> bool:
    line = yearly(concept)
    start, end = concept.shape.quoted(line)[-2:]
    turn, last = broader.shape.quoted(yearly(broader))[-2:]
    rose = last.value > turn.value
    if rose == (end.value > start.value) or not start.year < turn.year < last.year == end.year:
        return False
    then, now = (pooled_share([s for s in line if s.year in at.years]).value for at in (turn, last))
    is_inside = len({*concept.papers} & {*broader.papers}) >= _RETOLD * len(concept.papers)
    return is_inside and (now > then) == rose and shares_differ(then, now)


def _chosen(stories: Sequence[Story], sources: Sources) -> list[Story]:
    """No kind of story may crowd out the others."""
    subject_of = {member.paper: each.id for each in sources.subjects for member in each.members}
    told, kinds = list[Story](), Counter[str]()
    usual = _entropy(list(subject_of.values()))
    for story in sorted(stories, key=lambda each: -each.weight):
        story = _under_its_best_name(story, stories)
        kind = "up" if story.quoted[-1].value > story.quoted[-2].value else "down"
        if not isinstance(story.record, Concept):
            kind = "track"
        elif _focus(story, subject_of, usual) < _THEMATIC:
            kind = "method or place"
        if kinds[kind] < _MOST_OF_A_KIND[kind] and not any(_retells(story, one) for one in told):
            told.append(story)
            kinds[kind] += 1
    return told


def _under_its_best_name(story: Story, stories: Sequence[Story]) -> Story:
    """Language models rose because large ones did, and so did their track."""
    is_track = not isinstance(story.record, Concept)
    narrower = (
        each
        for each in stories
        if each.lineage and (is_track or story.record.id in each.lineage - {each.record.id})
        if each.rose == story.rose and story.part_due_to(each) >= _SAYS_IT_BETTER
    )
    return max(narrower, key=lambda each: each.weight, default=story)


def _retells(story: Story, told: Story) -> bool:
    related = story.record.id in told.lineage or told.record.id in story.lineage
    if related and story.rose == told.rose:
        return True
    a, b = story.record, told.record
    in_step = (
        isinstance(a, Concept)
        and isinstance(b, Concept)
        and (a.subject, a.shape.kind, story.rose) == (b.subject, b.shape.kind, told.rose)
    )
    inside = 0 if story.moved_within(told) else story.part_due_to(told)
    shared = max(inside, told.part_due_to(story))
    return shared >= (_RETOLD_IN_STEP if in_step else _RETOLD)


def _focus(story: Story, subject_of: dict[str, str], usual: float) -> float:
    """The part of the uncertainty about a paper's subject that knowing it is on this removes.

    A method of study or a place is found in every subject, and removes little.
    """
    own = _entropy([subject_of[paper] for paper in story.papers if paper in subject_of])
    return 1 - own / usual if usual else 1


def _entropy(names: Sequence[str]) -> float:
    return -sum(n / len(names) * log(n / len(names)) for n in Counter(names).values())


def _venue_leads(stories: Sequence[Story]) -> list[Story]:
    """The widest gap first. One that has since closed sets no venue apart."""
    gaps = {}
    for story in stories:
        if isinstance(concept := story.record, Concept) and (lead := concept.lead):
            a, b = lead.share, lead.other
            now = {s.venue: s for s in concept.shares if s.year == lead.years[-1]}
            more, less = now[a.venue], now[b.venue]
            lasts = more.low > less.value and more.value - less.value >= (a.value - b.value) / 2
            if lasts and (a.papers or 0) > HANDFUL and change_weight([b, a]) >= _LEAST_WEIGHT:
                gaps[story] = change_weight([b, a])
    return sorted(gaps, key=lambda story: -gaps[story])
