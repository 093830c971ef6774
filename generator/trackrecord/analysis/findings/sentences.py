"""A story as a finding: its headline, and a sentence that quotes its figures."""

from itertools import pairwise

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.findings.records import Cited, Finding, FindingKind
from trackrecord.analysis.findings.sources import Sources
from trackrecord.analysis.findings.stories import Story
from trackrecord.analysis.tracks.records import TrackProfile
from trackrecord.prose import counted, percent
from trackrecord.statistics.shares import ALL_VENUES, Share
from trackrecord.statistics.telling import shape_headline

_TOOK_OFF = 4  # times the year before
_KINDS: dict[str, FindingKind] = {"new": "new", "peaked": "faded", "fading": "faded"}


def tell(story: Story) -> Finding:
    record, quoted = story.record, story.quoted
    cited = tuple(
        Cited(f"{percent(s.value)} in {s.when} ({_count(s)})", s.venue, s.years) for s in quoted
    )
    verbs = ["rose" if after.value > before.value else "fell" for before, after in pairwise(quoted)]
    sentence = f"{_opening(story)} {verbs[0]} from {cited[0].text} to {cited[1].text}"
    sentence += f", then {verbs[1]} to {cited[2].text}." if verbs[1:] else "."
    if verbs[-1] == "fell" and _papers_a_year(quoted[-1]) > _papers_a_year(quoted[-2]):
        sentence += " Its papers still grew in number, but more slowly than the rest."
    kind: FindingKind
    if isinstance(record, Concept):
        name, kind = record.label, _KINDS.get(record.shape.kind, "rose")
    else:
        name, kind = f"The track “{record.name}”", "track"
    went = shape_headline(record.shape)
    if story.is_latest:
        sudden = record.shape.kind == "new" and quoted[1].value >= _TOOK_OFF * quoted[0].value
        kind, went = "latest", f"{'took off' if sudden else verbs[0]} in {quoted[1].year}"
    return Finding(
        kind=kind,
        headline=f"{name} {went}",
        sentence=sentence,
        about="concept" if isinstance(record, Concept) else "track",
        target=record.id,
        shares=tuple(story.line),
        cited=cited,
        count=quoted[-1],
        direction="up" if verbs[-1] == "rose" else "down",
    )


def _opening(story: Story) -> str:
    """For a track, it says how the papers of the years quoted came to be in it."""
    if not isinstance(story.record, TrackProfile):
        return "The share of papers"
    years = {year for share in story.quoted for year in share.years}
    sizes = (size for size in story.record.sizes if size.share.venue == ALL_VENUES)
    sources = {size.source for size in sizes if size.share.year in years}
    if sources == {"declared"}:
        return "Going by the tracks that papers declare, its share"
    if sources == {"inferred"}:
        return "Going by the papers' wording, its share"
    return "Going by declared tracks, and by wording where papers declare none, its share"


def tell_of_venues(story: Story) -> Finding:
    concept = story.record
    assert isinstance(concept, Concept) and concept.lead
    lead, pair = concept.lead, (concept.lead.share, concept.lead.other)
    first, last = lead.years[0], lead.years[-1]
    when = f"In {last}" if first == last else f"Over the years that they share, {first}–{last}"
    larger, smaller = (
        Cited(f"{percent(s.value)} at {s.venue or 'all venues'} ({_count(s)})", s.venue, lead.years)
        for s in pair
    )
    return Finding(
        kind="venues",
        headline=f"What sets {lead.share.venue} apart: {concept.label}",
        sentence=f"{when}, the share of papers is {larger.text} against {smaller.text}.",
        about="concept",
        target=concept.id,
        shares=tuple(s for s in concept.shares if s.venue in (larger.venue, smaller.venue)),
        cited=(larger, smaller),
        count=next(s for s in concept.shares if (s.venue, s.year) == (ALL_VENUES, last)),
    )


def little_changed(sources: Sources, after_others: bool) -> Finding:
    tested = [each.shape.kind for each in sources.concepts if each.shape.years]
    if not tested:
        latest = max(sources.proceedings, key=lambda each: each.year)
        sentence = "It takes two comparable years of one venue to tell a change from chance."
        if not sources.concepts:
            sentence = "No word or phrase is shared by enough of these papers to be counted."
        headline = f"No trend{' in the papers' if after_others else ''} can be tested yet"
        return Finding("steady", headline, sentence, "proceedings", latest.id, ())
    few = "none" if set(tested) == {"steady"} else "few"
    sentence = (
        f"Of {counted(len(tested), 'concept')}, {few} rose or fell by more than chance can explain."
    )
    headline = f"Little{' else' if after_others else ''} changed beyond chance"
    return Finding("steady", headline, sentence, "concept", "", ())


def _count(share: Share) -> str:
    return f"{share.papers:,} of {share.total:,}"


def _papers_a_year(share: Share) -> float:
    return (share.papers or 0) / len(share.years)
