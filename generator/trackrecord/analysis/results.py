"""What the analysis finds. Records name papers, topics and subjects by id, and tracks by name."""

from dataclasses import dataclass, field
from typing import Literal

Verdict = Literal["rising", "fading", "steady"]
ShapeKind = Literal["new", "rising", "peaked", "fading", "recovering", "steady"]
ConceptSource = Literal["found", "keyword", "owner"]
FindingKind = Literal["rose", "faded", "new", "track", "venues", "latest", "steady", "overview"]
LinkKind = Literal["continues", "branches", "new", "merges"]

ALL_VENUES = ""
"""Stands for a venue where a figure is taken over all venues together."""

HIDDEN = ""
"""Stands, at either end of a link, for a topic that the owner hid."""

WORDS_SHOWN = 15


@dataclass(frozen=True, slots=True)
class Term:
    """A word or phrase as it is shown, with its probability in a topic or subject."""

    text: str
    weight: float


@dataclass(frozen=True, slots=True)
class Member:
    """A paper, with the part of it that belongs to a topic or subject, or its score for a track."""

    paper: str
    weight: float


@dataclass(frozen=True, slots=True)
class Share:
    """A fraction of the `total` papers of a venue's year, with its 95% interval.

    `papers` is the count behind it, where whole papers are counted and not parts of them.
    """

    venue: str
    year: int
    value: float
    low: float
    high: float
    total: int
    papers: int | None = None


@dataclass(frozen=True)
class Shape:
    """How a share went over the years that can be compared.

    `years` are the observed years that its sentence quotes: a start and an end, with the peak or
    the trough between them if it `peaked` or is `recovering`. There are none if nothing was tested.
    """

    kind: ShapeKind
    years: tuple[int, ...]
    peak_year: int | None  # only if it peaked
    q: float  # of the test that the share changed at all


UNTESTED = Shape("steady", (), None, 1.0)


@dataclass(frozen=True)
class Step:
    """A change in the latest year that is beyond chance."""

    year_before: int
    year: int
    rose: bool
    q: float


@dataclass(frozen=True)
class Topic:
    """A topic of the model fitted to one proceedings."""

    id: str  # such as "acl-2023-machine-translation": safe as a file name
    venue: str
    year: int
    label: str
    share: Share
    words: tuple[Term, ...]  # up to 40, by relevance; the first WORDS_SHOWN are listed
    coherence: float  # NPMI of the first ten words
    stability: float  # 0 to 1: how much of it comes back when the papers are resampled
    shaky: bool
    top_papers: tuple[Member, ...]
    members: tuple[Member, ...]  # every paper whose largest topic it is, by weight
    subject: str | None = None  # the nearest subject
    support: float | None = None  # the part of its members that use its name, unless the owner's
    mixed: bool = False  # no name of up to three concepts is used by half of them
    concepts: tuple[str, ...] = ()  # the names of those that name it, or would but for the owner


@dataclass(frozen=True)
class Link:
    """A topic's tie to the earlier topic of its venue that it came from.

    One child of a parent `continues` it, and the others are `branches`. A topic that came from
    none is `new`, and `parent` is then only the nearest of the previous proceedings. A topic that
    would have no child `merges` into a later one that is like it, or else has ended.
    """

    topic: str
    parent: str
    hellinger: float
    kl: float
    kind: LinkKind
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    new_above: float  # the Hellinger distance past which nearness alone is no tie
    returns: bool = False  # its line was absent from the previous proceedings
    nearest: "Link | None" = None  # to the nearest of the previous proceedings, if not the parent
    merged: tuple["Link", ...] = ()  # to the topics that merge into it


@dataclass(frozen=True)
class Match:
    """One of a topic's best tracks in the call in force for its proceedings."""

    topic: str
    track: str
    rank: int
    score: float
    precision: float
    recall: float
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TopicTrack:
    """The papers mainly on a topic that have one first track, or "" for those that fit none."""

    topic: str
    track: str
    papers: int
    tied: bool  # whether they are enough to make it a topic of that track


@dataclass(frozen=True)
class TrackHistory:
    """The past of a track at one venue, from the venue's latest proceedings with this track."""

    venue: str
    matches: tuple[Match, ...]  # those that the topics' papers bear out, best first
    topics: tuple[str, ...]  # the matched topics, and those of their ancestors that were tied to it
    accumulated: tuple[Share, ...]  # accumulated topic probability, by year
    holding: tuple[TopicTrack, ...] = ()  # every topic with papers in the track, most first
    lineage: tuple[str, ...] = ()  # the tied topics, matched or not, and all their ancestors
    by_words: "TrackHistory | None" = None  # from every match, as Liu et al. have it


@dataclass(frozen=True)
class Footprint:
    """A track's papers, year by year, whose text holds the wording of one of its sub-tracks."""

    sub_track: str
    shares: tuple[Share, ...]  # ALL_VENUES: of all papers of the proceedings that have the track
    papers: tuple[str, ...]  # newest first
    arrived: int | None  # the year it took off, where it was rarer before beyond chance
    elsewhere: tuple[int, ...]  # for each share, the papers outside the track that hold it


@dataclass(frozen=True)
class TrackConcept:
    """A concept among the papers of one track."""

    concept: str
    shares: tuple[Share, ...]  # ALL_VENUES: of the track's papers, in each year that has any
    papers: tuple[str, ...]  # newest first
    shape: Shape
    latest: Step | None
    debut: bool  # all its papers in the track are of the latest year, which is unlikely


@dataclass(frozen=True)
class Trend:
    """A tested change in the share of a subject or track, as a difference of fractions.

    Over the "whole" span, `before` and `after` are the two ends of a fitted curve, which no page
    draws or quotes. For the "latest" year they are the shares of the year before and of that year.
    """

    of: str
    venue: str
    span: Literal["whole", "latest"]
    first_year: int
    last_year: int
    before: float
    after: float
    change: float
    low: float
    high: float
    q: float
    verdict: Verdict
    shape: Shape = UNTESTED  # at this venue, over this span
    shares: tuple[Share, ...] = ()  # the drawn line, which the shape quotes


@dataclass(frozen=True, slots=True)
class Placement:
    """A paper's first or second track. A paper that fits no track has one row, with track ""."""

    paper: str
    track: str
    rank: int
    score: float
    source: Literal["declared", "inferred"]


@dataclass(frozen=True)
class TrackSize:
    """The papers whose first track it is, in one proceedings or one year of ALL_VENUES."""

    share: Share
    source: Literal["declared", "inferred", "mixed"]


@dataclass(frozen=True)
class TrackProfile:
    """All that is known of the tracks of one name, in whichever calls they stand."""

    id: str  # made from the name alone: safe as a file name
    name: str
    number: str
    description: str
    sub_tracks: tuple[str, ...]  # as in the latest call that has it
    current: bool  # whether a venue's latest call has it
    proposed: bool  # made from the topics, for want of a call
    histories: tuple[TrackHistory, ...]
    footprints: tuple[Footprint, ...]
    sizes: tuple[TrackSize, ...] = ()
    trends: tuple[Trend, ...] = ()
    top_papers: tuple[Member, ...] = ()
    breaks: tuple["DataChange", ...] = ()  # where its sizes stop being comparable
    called: bool = True  # False if no call has it: papers declare it, or it is proposed
    shape: Shape = UNTESTED  # of all venues together, and never across a break
    latest: Step | None = None
    words: tuple[Term, ...] = ()  # of its latest papers; the weights are no probabilities
    concepts: tuple[TrackConcept, ...] = ()  # the most telling first


@dataclass(frozen=True)
class Subject:
    """A topic of the one keyphrase model over all venues and years."""

    id: str  # safe as a file name
    label: str
    phrases: tuple[Term, ...]  # up to 40, by relevance
    icp: float
    coherence: float
    stability: float
    shaky: bool
    shares: tuple[Share, ...]  # TP for each proceedings, and for each year of ALL_VENUES
    trends: tuple[Trend, ...]  # for each venue and ALL_VENUES, where there are years to compare
    top_papers: tuple[Member, ...]  # the most typical
    notable_papers: tuple[Member, ...]  # awarded or most cited, where the data says
    members: tuple[Member, ...]  # every paper whose largest subject it is, by weight
    authors: tuple[tuple[str, int], ...]  # the most active, with their papers among the members
    topics: tuple[str, ...]  # those whose nearest subject it is
    shape: Shape = UNTESTED  # of all venues together
    support: float | None = None  # as for a topic
    mixed: bool = False
    since: int | None = None  # the year from which it is told apart, if it came after an edition


@dataclass(frozen=True, slots=True)
class Overlap:
    """Another concept, a topic or a track, with the papers that it shares with a concept."""

    id: str
    papers: int


@dataclass(frozen=True)
class VenueLead:
    """One venue's papers on a concept against another's, each summed over `years`."""

    years: tuple[int, ...]
    share: Share
    other: Share


@dataclass(frozen=True)
class Concept:
    """A name and its wordings. A paper is on it with one in its title or two in its abstract."""

    id: str  # safe as a file name
    label: str
    wordings: tuple[str, ...]
    source: ConceptSource
    shape: Shape  # of all venues together
    weight: float  # of its shape's smallest move: see change_weight
    latest: Step | None
    shares: tuple[Share, ...]  # for each proceedings, and for each year of ALL_VENUES
    lead: VenueLead | None  # only if beyond chance
    papers: tuple[str, ...]  # newest first
    counted_by: tuple[str, ...]  # for each of them, the wording that it uses first
    top_papers: tuple[str, ...]
    broader: str | None
    related: tuple[Overlap, ...]
    subject: str | None = None  # the one that holds most of its papers, for its size
    topics: tuple[Overlap, ...] = ()
    tracks: tuple[Overlap, ...] = ()


@dataclass(frozen=True)
class ConceptGap:
    """A concept that one venue had more of than another in one year, beyond chance."""

    concept: str
    year: int
    venue: str
    other_venue: str
    share: Share
    other: Share


@dataclass(frozen=True)
class Contrast:
    """A subject's share on two sides of a comparison."""

    subject: str
    share: float
    other: float
    low: float  # the 95% interval of share - other
    high: float


@dataclass(frozen=True)
class Divergence:
    """Two proceedings compared, beside what dealing their papers at random would give.

    "venues" compares two venues in a year, "successive" a venue's year (b) with its previous
    one (a), and "chosen" a venue's chosen year (b) with an earlier chosen one (a).
    """

    kinds: tuple[Literal["venues", "successive", "chosen"], ...]
    venue_a: str
    year_a: int
    venue_b: str
    year_b: int
    jsd: float
    cosine: float
    chance: float
    chance_high: float
    cosine_chance: float
    cosine_chance_low: float
    p: float
    beyond_chance: bool  # after controlling the false discovery rate, and only if comparable
    comparable: bool  # False where a change in the data itself lies between the two
    drivers: tuple[Contrast, ...]  # the subjects adding most to the JSD; share is a, other is b
    error: float = 0.0  # the standard error of the JSD
    overlap: float = 1.0  # the part of their attention that they divide alike
    overlap_chance: float = 1.0

    @property
    def excess(self) -> float:
        """How far the JSD is above its mean by chance."""
        return max(self.jsd - self.chance, 0.0)

    @property
    def excess_interval(self) -> tuple[float, float]:
        """At 95%."""
        middle, half = self.jsd - self.chance, 1.96 * self.error
        return max(middle - half, 0.0), max(middle + half, 0.0)


@dataclass(frozen=True)
class Convergence:
    """Whether two venues' JSD moves with the years (Spearman), and how much of that is chance."""

    venue_a: str
    venue_b: str
    first_year: int
    last_year: int
    raw: float
    chance: float
    excess: float
    excess_p: float
    chance_part: float  # summed chance over summed JSD, at most 1
    verdict: Literal["converging", "diverging", "steady"]  # steady unless the shape goes one way
    shape: Shape = UNTESTED  # of the excess; never `new`


@dataclass(frozen=True)
class VenueProfile:
    """The subjects a venue has more or less of than the others, beyond chance, in shared years."""

    venue: str
    years: tuple[int, ...]  # empty if it shares no comparable year with another venue
    more: tuple[Contrast, ...]
    less: tuple[Contrast, ...]


@dataclass(frozen=True)
class PhraseTrend:
    """A phrase whose share of papers has changed beyond chance."""

    phrase: str
    kind: Literal["emerging", "vanishing"]
    year: int  # when it took off, or fell away
    before: float  # its share of the papers before that year
    after: float  # and from that year on
    q: float
    shares: tuple[Share, ...]  # ALL_VENUES, by year
    papers: tuple[str, ...]  # newest first


@dataclass(frozen=True)
class DataChange:
    """A change in the data and not in the field: marked on charts, and never a finding."""

    venue: str
    year: int
    kind: Literal[
        "abstracts-begin",
        "abstracts-end",
        "full-text",
        "thin-year",
        "call-changes",  # this and the next two concern one track, and are among its `breaks`
        "declaring-changes",
        "model-changes",
    ]
    note: str  # a whole sentence


@dataclass(frozen=True)
class ProceedingsProfile:
    """One proceedings in summary. One too small to model has no topics, and a note saying so."""

    id: str  # such as "acl-2023": safe as a file name
    venue: str
    year: int
    papers: int
    abstracts: int
    topics: tuple[str, ...]  # largest first
    notes: tuple[str, ...]  # warnings for the reader, each a whole sentence
    entropy: float | None = None  # of its subject shares, in bits
    top_subjects: tuple[tuple[str, float], ...] = ()  # every subject with its TP-ICP, best first
    hidden: tuple[str, ...] = ()  # for each hidden topic, the first concept of its name, or ""


@dataclass(frozen=True)
class SubjectSearch:
    """How the number of subjects was chosen: mean log likelihood per token for each count."""

    counts: tuple[int, ...]
    likelihoods: tuple[float, ...]
    runs: int
    chosen: int


@dataclass(frozen=True)
class ModelUsed:
    """A sentence model. One that has another name and the same checksum is the same."""

    name: str = field(compare=False)
    checksum: str


@dataclass(frozen=True)
class Basis:
    """The edition that a report builds on, and how far."""

    year: int
    kind: Literal["kept", "refitted", "format-1", "fresh-start"]


@dataclass(frozen=True)
class Cited:
    """A figure in a finding's sentence, and whose papers it counts."""

    text: str
    venue: str
    years: tuple[int, ...]


@dataclass(frozen=True)
class Submitted:
    """Whose submissions a finding speaks of: a track's, or with None all of the venue's."""

    venue: str
    track: str | None
    measure: Literal["count", "rate"]
    claim: str = field(default="", compare=False)  # over or under a limit, or a test's verdict


@dataclass(frozen=True)
class Finding:
    """One sentence of result, with the shares that a small chart of it draws."""

    kind: FindingKind
    headline: str
    sentence: str
    about: Literal["concept", "track", "proceedings"]
    target: str  # its id, or "" for all concepts
    shares: tuple[Share, ...]  # one line for each venue that occurs
    cited: tuple[Cited, ...] = ()  # in the sentence's order
    count: Share | None = None  # of all venues together, in the last year that it speaks of
    direction: Literal["up", "down"] | None = None  # of the last change that it tells
    submitted: Submitted | None = None  # it then has no shares
