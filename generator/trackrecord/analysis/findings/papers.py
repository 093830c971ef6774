"""The year's findings, in plain sentences.

They come from submissions, concepts, tracks and venues. Each rests on a test that passed or on a
limit that the owner set, and every figure in it is a count.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from trackrecord.analysis.concepts.records import Concept
from trackrecord.analysis.findings.choosing import Sources, in_rounds
from trackrecord.analysis.findings.records import Cited, Finding, FindingKind
from trackrecord.analysis.findings.submissions import submission_findings
from trackrecord.analysis.tracks.records import TrackProfile
from trackrecord.prose import counted, percent
from trackrecord.statistics.shapes import LatestChange
from trackrecord.statistics.shares import ALL_VENUES, Share, change_weight
from trackrecord.statistics.significance import fisher
from trackrecord.statistics.telling import shape_headline

MOST = 10
_FEWEST = 5  # with fewer, the largest concepts fill up
# These were chosen by reading the findings of ACL, IJCAI, AISTATS and ICRA.
_WHOLE_VENUE, _SURELY_WHOLE_VENUE = 0.25, 0.4  # of the papers of every year
_SAME_STORY = 0.35  # of the papers of each are the other's
_INSIDE = 0.6  # of its papers are the other's: it may then only have moved along with that
_IN_STEP = 0.15  # the same, for one of the same subject and shape
_LEAST_WEIGHT = 0.006  # as from 0.4% to 1.0%: a smaller change is no headline, however certain
_LEAST_PAPERS = 5  # in the largest of its figures
_CHANCE = 0.05
_UMBRELLA = 0.5  # of a word's papers are on narrower concepts, which then say more than "graphs"
_TOOK_OFF = 4  # times the year before
_KINDS: dict[str, FindingKind] = {"new": "new", "peaked": "faded", "fading": "faded"}


@dataclass(frozen=True)
class _Story:
    """A concept or a track, with its line over all venues together."""

    record: Concept | TrackProfile
    name: str
    line: dict[int, Share]
    members: Collection[str]
    lineage: frozenset[str] = frozenset()  # its id, and those of the broader concepts

    @cached_property
    def papers(self) -> frozenset[str]:
        return frozenset(self.members)

    def weight(self, *years: int) -> float:
        return change_weight([self.line[year] for year in years])

    def retells(self, told: "_Story", years: Sequence[int], year_of: Mapping[str, int]) -> bool:
        """Whether its change between some years is only a part of a story already told."""
        shared = self.papers & told.papers
        if self.record.id in told.lineage or told.record.id in self.lineage:
            return True
        if len(shared) >= _SAME_STORY * max(len(self.papers), len(told.papers)):
            return True
        a, b = self.record, told.record
        in_step = (
            isinstance(a, Concept)
            and isinstance(b, Concept)
            and (a.subject, a.shape.kind, a.shape.years) == (b.subject, b.shape.kind, b.shape.years)
        )
        if len(shared) < (_IN_STEP if in_step else _INSIDE) * len(self.papers):
            return False
        # Among the other's papers, it must have gained or lost a place of its own.
        counts = Counter(map(year_of.__getitem__, shared))
        sizes = [told.line[year].papers or 0 for year in years if year in told.line]
        own = [counts[year] for year in years if year in told.line]
        if len(sizes) < 2 or not all(sizes[:2]) or years[0] == years[1]:
            return True
        return fisher(own[0], sizes[0], sum(own[:2]), sum(sizes[:2])) > _CHANCE


_Told = tuple[_Story, Finding]


def findings(sources: Sources) -> tuple[Finding, ...]:
    """Submissions, the latest year, the long rises, peaks and falls, then tracks and venues."""
    first = submission_findings(sources)
    concepts = list(_concept_stories(sources))
    tracks = list(_track_stories(sources))
    # Each kind in its place on the page, with the rounds in which one of it is chosen.
    kinds: list[tuple[Sequence[int], Iterator[_Told]]] = [
        ((0, 1, 2, 4), _steps(concepts, lambda story, step: step.rose)),
        ((5,), _steps(concepts, lambda story, step: not step.rose and _holds_up(story))),
        ((1, 4, 6), _shapes(concepts, ("new", "rising"))),
        ((0, 2, 6), _shapes(concepts, ("peaked",))),
        ((0, 3, 6), _shapes(concepts, ("fading",))),
        ((5,), _shapes(concepts, ("recovering",))),
        ((1, 5), _shapes(tracks, ("new", "rising", "peaked", "fading", "recovering"))),
        ((4,), _steps(tracks, lambda story, step: True)),
        ((0,), _venues(concepts)),
    ]
    year_of = {paper.id: paper.year for paper in sources.corpus.papers}

    def is_news(candidate: _Told, chosen: Sequence[_Told]) -> bool:
        story, finding = candidate
        years = [each.years[-1] for each in finding.cited]
        sizeable = finding.kind == "overview" or _is_sizeable(finding, story)
        return sizeable and not any(story.retells(other, years, year_of) for other, _ in chosen)

    told = in_rounds(kinds, MOST - len(first), is_news)
    largest = in_rounds(
        [(range(min(3, _FEWEST - len(told))), _largest(concepts))],
        MOST,
        lambda candidate, chosen: is_news(candidate, [*told, *chosen]),
    )
    moved = sum(finding.kind != "venues" for _, finding in told)
    opening = [_little_changed(sources, moved, bool(first))] if not moved else []
    closing = [_little_changed(sources, moved, bool(first))] if 0 < moved < _FEWEST - 2 else []
    news, filler = ([finding for _, finding in each] for each in (told, largest))
    return (*first, *opening, *news, *closing, *filler)[:MOST]


def _is_sizeable(finding: Finding, story: _Story) -> bool:
    quoted = [story.line[each.years[-1]] for each in finding.cited]
    if finding.kind == "venues" and isinstance(story.record, Concept) and story.record.lead:
        quoted = [story.record.lead.other, story.record.lead.share]
    most = max(each.papers or 0 for each in quoted)
    return most >= _LEAST_PAPERS and change_weight(quoted) >= _LEAST_WEIGHT


def _concept_stories(sources: Sources) -> Iterator[_Story]:
    lineages: dict[str | None, frozenset[str]] = {None: frozenset()}
    below: dict[str | None, set[str]] = {}
    for concept in sources.concepts:
        below.setdefault(concept.broader, set()).update(concept.papers)
    for concept in sources.concepts:
        lineages[concept.id] = lineages[concept.broader] | {concept.id}
        line, inner = _line(concept.shares), below.get(concept.id, set())
        told_by_narrower = (
            " " not in concept.label
            and concept.source != "owner"
            and (len(inner.intersection(concept.papers)) >= _UMBRELLA * len(concept.papers))
        )
        if concept.featured and not (_is_whole_venue(line.values()) or told_by_narrower):
            yield _Story(concept, concept.label, line, concept.papers, lineages[concept.id])


def _is_whole_venue(line: Collection[Share]) -> bool:
    """Such a concept says only what the venue is. One that has doubled is still news."""
    low, high = min(each.value for each in line), max(each.value for each in line)
    return low >= _SURELY_WHOLE_VENUE or (low >= _WHOLE_VENUE and high < 2 * low)


def _track_stories(sources: Sources) -> Iterator[_Story]:
    papers: dict[str, list[str]] = {}
    for each in sources.placements:
        if each.rank == 1:
            papers.setdefault(each.track, []).append(each.paper)
    for track in sources.tracks:
        if track.current and not track.proposed and track.name in papers:
            line = _line([size.share for size in track.sizes])
            yield _Story(track, f"The track “{track.name}”", line, papers[track.name])


def _line(shares: Sequence[Share]) -> dict[int, Share]:
    return {share.year: share for share in shares if share.venue == ALL_VENUES}


def _holds_up(story: _Story) -> bool:
    """A fall that only continues an older one is told with the whole shape."""
    return story.record.shape.kind not in ("peaked", "fading")


def _steps(
    stories: Sequence[_Story], wanted: Callable[[_Story, LatestChange], bool]
) -> Iterator[_Told]:
    steps = [(s, step) for s in stories if (step := s.record.latest) and wanted(s, step)]
    for story, step in sorted(steps, key=lambda e: -e[0].weight(e[1].year_before, e[1].year)):
        before, now = story.line[step.year_before], story.line[step.year]
        verb = "rose" if step.rose else "fell"
        sudden = story.record.shape.kind == "new" and now.value >= _TOOK_OFF * before.value
        headline = f"{story.name} {'took off' if sudden else verb} in {step.year}"
        pieces = f"{_opening(story)} {verb} from ", _cite(before), " to ", _cite(now), "."
        yield story, _finding("latest", headline, pieces, story)


def _shapes(stories: Sequence[_Story], kinds: Collection[str]) -> Iterator[_Told]:
    shaped = [each for each in stories if each.record.shape.kind in kinds]
    for story in sorted(shaped, key=lambda each: -each.weight(*each.record.shape.years)):
        shape = story.record.shape
        start, second, *last = (_cite(story.line[year]) for year in shape.years)
        down = shape.kind in ("fading", "recovering")
        pieces: list[str | Cited] = [f"{_opening(story)} {'fell' if down else 'rose'} from "]
        pieces += start, " to ", second
        pieces += [f", then {'rose' if down else 'fell'} to ", *last, "."] if last else ["."]
        kind = "track" if isinstance(story.record, TrackProfile) else _KINDS.get(shape.kind, "rose")
        yield story, _finding(kind, f"{story.name} {shape_headline(shape)}", pieces, story)


def _opening(story: _Story) -> str:
    sizes = story.record.sizes if isinstance(story.record, TrackProfile) else ()
    inferred = any(size.source != "declared" for size in sizes)
    return "Going by the papers' wording, its share" if inferred else "The share of papers"


def _venues(stories: Sequence[_Story]) -> Iterator[_Told]:
    """A gap that has since closed sets no venue apart."""
    gaps = []
    for story in stories:
        if isinstance(concept := story.record, Concept) and (lead := concept.lead):
            a, b = lead.share, lead.other
            now = {s.venue: s for s in concept.shares if s.year == lead.years[-1]}
            more, less = now[a.venue], now[b.venue]
            if more.low > less.value and more.value - less.value >= (a.value - b.value) / 2:
                gaps.append((change_weight([b, a]), story, concept, lead))
    for _, story, concept, lead in sorted(gaps, key=lambda each: -each[0]):
        first, last = lead.years[0], lead.years[-1]
        when = f"In {last}" if first == last else f"Over the years that they share, {first}–{last}"
        larger, smaller = (
            Cited(f"{percent(s.value)} at {s.venue} ({_count(s)})", s.venue, lead.years)
            for s in (lead.share, lead.other)
        )
        headline = f"What sets {lead.share.venue} apart: {concept.label}"
        pieces = f"{when}, the share of papers is ", larger, " against ", smaller, "."
        shares = [s for s in concept.shares if s.venue in (lead.share.venue, lead.other.venue)]
        yield story, _finding("venues", headline, pieces, story, shares)


def _largest(stories: Sequence[_Story]) -> Iterator[_Told]:
    """Those of the latest year: no news, but a start where there is little."""
    for story in sorted(stories, key=lambda story: -story.line[max(story.line)].value):
        if (last := story.line[max(story.line)]).value:
            headline = f"Among the largest concepts of {last.year}: {story.name}"
            pieces = "The share of papers was ", _cite(last), "."
            yield story, _finding("overview", headline, pieces, story)


def _little_changed(sources: Sources, moved: int, after_others: bool) -> Finding:
    tested = [concept.shape for concept in sources.concepts if concept.shape.years]
    if not tested:
        latest = max(sources.proceedings, key=lambda each: each.year)
        sentence = "It takes two comparable years of one venue to tell a change from chance."
        if not sources.concepts:
            sentence = "No word or phrase is shared by enough of these papers to be counted."
        headline = f"No trend{' in the papers' if after_others else ''} can be tested yet"
        return Finding("steady", headline, sentence, "proceedings", latest.id, ())
    steady = sum(shape.kind == "steady" for shape in tested)
    sentence = (
        f"Of {counted(len(tested), 'concept')}, {'none' if steady == len(tested) else 'few'} rose "
        "or fell by more than dealing the papers among the years at random would give."
    )
    headline = f"Little{' else' if moved or after_others else ''} changed beyond chance"
    return Finding("steady", headline, sentence, "concept", "", ())


def _count(share: Share) -> str:
    return f"{share.papers:,} of {share.total:,}"


def _cite(share: Share) -> Cited:
    text = f"{percent(share.value)} in {share.year} ({_count(share)})"
    return Cited(text, share.venue, (share.year,))


def _finding(
    kind: FindingKind,
    headline: str,
    pieces: Sequence[str | Cited],
    story: _Story,
    shares: Sequence[Share] = (),
) -> Finding:
    cited = tuple(each for each in pieces if isinstance(each, Cited))
    line = [story.line[each.years[-1]] for each in cited[-2:]]
    direction: Literal["up", "down"] = "up" if line[-1].value > line[0].value else "down"
    return Finding(
        kind=kind,
        headline=headline,
        sentence="".join(each if isinstance(each, str) else each.text for each in pieces),
        about="concept" if isinstance(story.record, Concept) else "track",
        target=story.record.id,
        shares=tuple(shares or story.line.values()),
        cited=cited,
        count=line[-1],
        direction=direction if len(line) > 1 and kind != "venues" else None,
    )
