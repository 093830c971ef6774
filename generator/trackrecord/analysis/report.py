"""The whole analysis, as rendering receives it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from trackrecord.analysis.community.records import Community
from trackrecord.analysis.concepts.records import (
    Concept,
    ConceptGap,
)
from trackrecord.analysis.findings.records import Finding
from trackrecord.analysis.fit.records import TrackFinder
from trackrecord.analysis.keywords.records import Keywords
from trackrecord.analysis.maps.regions import PaperMap
from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.analysis.review.records import CallChange, Review
from trackrecord.analysis.subjects.records import (
    Convergence,
    Divergence,
    Subject,
    SubjectSearch,
    VenueLikeness,
    VenueProfile,
)
from trackrecord.analysis.submissions.limits import OutsideLimit
from trackrecord.analysis.submissions.records import VenueSubmissions
from trackrecord.analysis.top_papers.records import Reading, TopPaper
from trackrecord.analysis.topics.records import Link, Topic
from trackrecord.analysis.tracks.accuracy import Accuracy
from trackrecord.analysis.tracks.mismatches import Mismatch
from trackrecord.analysis.tracks.records import Match, Placement, TopicTrack, TrackProfile
from trackrecord.corpus.records import Corpus
from trackrecord.settings import Settings
from trackrecord.statistics.comparability import DataChange
from trackrecord.text.sentence_model import ModelUsed


@dataclass(frozen=True)
class Basis:
    """The edition that a report builds on, and how far."""

    year: int
    kind: Literal["kept", "refitted", "format-1", "fresh-start"]


@dataclass(frozen=True, kw_only=True)
class Report:
    """Topics, subjects and concepts that the owner hid are absent, and no record refers to them."""

    settings: Settings
    corpus: Corpus
    proceedings: tuple[ProceedingsProfile, ...]  # in the corpus's order
    topics: tuple[Topic, ...]
    links: tuple[Link, ...]
    subjects: tuple[Subject, ...]  # largest first
    subject_search: SubjectSearch | None
    divergences: tuple[Divergence, ...]
    convergences: tuple[Convergence, ...]
    venues: tuple[VenueProfile, ...]
    concepts: tuple[Concept, ...]  # largest first
    concept_gaps: tuple[ConceptGap, ...]  # widest first
    hidden_concepts: tuple[str, ...]  # their spellings
    hidden_subjects: tuple[str, ...]  # their ids, so that no page calls them lost
    tracks: tuple[TrackProfile, ...]
    placements: tuple[Placement, ...]
    matches: tuple[Match, ...]
    topic_tracks: tuple[TopicTrack, ...]  # for each topic, most papers first
    former_names: Mapping[str, tuple[str, ...]]  # and codes, by track
    mismatches: tuple[Mismatch, ...]
    accuracy: Accuracy | None  # of inferred tracks, if there are any
    track_finder: TrackFinder | None
    intakes: tuple[VenueSubmissions, ...]  # only with publish.submission_counts
    outside_limits: tuple[OutsideLimit, ...]
    reviews: tuple[Review, ...]  # none if the owner keeps them out of the site
    call_changes: tuple[CallChange, ...]
    community: Community
    keywords: Keywords | None  # if any paper has some
    paper_map: PaperMap | None
    data_changes: tuple[DataChange, ...]
    sentence_model: ModelUsed | None
    # By name, the proceedings whose inferred tracks an edition made with another model, or none.
    placed_otherwise: Mapping[str, ModelUsed | None]
    basis: Basis | None
    findings: tuple[Finding, ...]
    warnings: tuple[str, ...]  # for the owner, on stderr: never published
    likeness: tuple[VenueLikeness, ...] = ()  # in place of pairs, where the venues are many
    retold_concepts: tuple[str, ...] = ()  # the ids of those whose change is a broader one's
    top_papers: tuple[TopPaper, ...] = ()
    reading: Reading = field(default_factory=Reading)
