"""report.toml, typed and validated."""

import re
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

FIRST_YEAR = 1600
LAST_YEAR = 2200
PRIVATE_NOTICE = "Private: for the committee only. It may reveal single rejections. Do not publish."


class Section(BaseModel):
    """A table of report.toml: unknown keys are errors, and values never change."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _as_people_type_it(cls, table: Any) -> Any:
        """Forgive a key's letter case and hyphens, and one value where a list is wanted."""
        if not isinstance(table, dict):
            return table
        tidied = {}
        for key, value in table.items():
            name = str(key).strip().lower().replace("-", "_").replace(" ", "_")
            if name not in cls.model_fields or (name != key and name in table):
                tidied[key] = value
                continue
            wants_list = ... in get_args(cls.model_fields[name].annotation)
            lone = isinstance(value, str | int | dict)
            tidied[name] = [value] if wants_list and lone else value
        return tidied


def _span(value: Any) -> Any:
    """Read 2024, "2017-2024" or [2017, 2024] as a first and a last year."""
    found = re.fullmatch(r"\W*(\d{4})(?:(?:\W+|\s*to\s*)(\d{4}))?\W*", str(value))
    if not found:
        raise ValueError('should be a year or a span of years, such as "2017-2024"')
    first, last = int(found[1]), int(found[2] or found[1])
    if not FIRST_YEAR <= first <= last <= LAST_YEAR:
        raise ValueError(f"should run from an earlier to a later year, {FIRST_YEAR}-{LAST_YEAR}")
    return first, last


def _encoding(name: str) -> str:
    try:
        "a".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise ValueError('should name an encoding, such as "shift_jis" or "cp1250"') from None
    return name


def _lower_case(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Encoding = Annotated[str, AfterValidator(_encoding)]
Colour = Annotated[str, Field(pattern=r"^(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6})?$")]
Span = Annotated[tuple[int, int], BeforeValidator(_span)]
Language = Literal["en", "fr", "de", "es", "pt", "it"]
Service = Literal["acl-anthology", "openalex", "semantic-scholar"]


class Columns(Section):
    """The column that holds each field: None finds it by name, and "" leaves the field out."""

    id: str | None = None
    title: str | None = None
    abstract: str | None = None
    authors: str | None = None
    year: str | None = None
    venue: str | None = None
    url: str | None = None
    doi: str | None = None
    keywords: str | None = None
    track: str | None = None
    award: str | None = None
    citations: str | None = None
    full_text: str | None = None
    decision: str | None = None
    affiliations: str | None = None
    countries: str | None = None
    author_ids: str | None = None


class SourceSettings(Section):
    """Paper files, and what they do not say for themselves."""

    path: str = Field(min_length=1)
    venue: str = ""
    year: Annotated[int, Field(ge=FIRST_YEAR, le=LAST_YEAR)] | None = None
    columns: Columns = Columns()
    full_text: str = ""
    encoding: Encoding = ""


def _count_or_names(value: Any) -> Any:
    if isinstance(value, str) and value.strip().lstrip("-").isdecimal():
        value = int(value)
    if value is None or (type(value) is int and value >= 0):
        return value
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise ValueError('should be a number of venues, such as 5, or their names, as in ["ACL"]')
    return names


class PaperSettings(Section):
    venues: tuple[str, ...] = ()
    venues_apart: Annotated[int | tuple[str, ...] | None, BeforeValidator(_count_or_names)] = None
    years: Span | None = None
    language: Annotated[Language, BeforeValidator(_lower_case)] | None = None
    exclude: tuple[str, ...] = ()
    full_text: str = ""
    encoding: Encoding = ""


class FetchSettings(Section):
    """A venue's years, for `trackrecord fetch` to download."""

    service: Service
    venue: str = Field(min_length=1)
    years: Span
    id: str = ""


class ServiceSettings(Section):
    acl_anthology: str = "https://raw.githubusercontent.com/acl-org/acl-anthology/master/data/xml"
    openalex: str = "https://api.openalex.org"
    semantic_scholar: str = "https://api.semanticscholar.org"
    timeout: float = Field(default=60, gt=0, le=3600)
    retries: int = Field(default=5, ge=0, le=20)


class TopicSettings(Section):
    count: Annotated[int, Field(ge=2, le=300)] | None = None
    hdp_start: int = Field(default=80, ge=10, le=1000)
    iterations: int = Field(default=60, ge=20, le=20_000)
    resamples: int = Field(default=2, ge=1, le=50)
    relevance: float = Field(default=0.8, ge=0, le=1)
    min_papers: int = Field(default=10, ge=4)


class MatchingSettings(Section):
    score: Literal["weighted-f", "equation-4", "jaccard"] = "weighted-f"
    words: int = Field(default=200, ge=10, le=2000)
    tracks_per_topic: int = Field(default=2, ge=1, le=10)


class LineageSettings(Section):
    distance: Literal["hellinger", "kl"] = "hellinger"
    new_above: Annotated[float, Field(gt=0, le=1)] | None = None


class SubjectSettings(Section):
    count: Annotated[int, Field(ge=2, le=300)] | None = None
    search: Literal["quick", "full"] = "quick"
    iterations: int = Field(default=60, ge=20, le=20_000)
    keyphrases: int = Field(default=100, ge=5, le=1000)
    neighbours: int = Field(default=5, ge=0, le=50)


class TrendSettings(Section):
    resamples: int = Field(default=999, ge=99, le=100_000)
    false_discovery_rate: float = Field(default=0.05, gt=0, le=0.5)
    years: tuple[int, ...] = ()
    period: int | None = Field(default=None, ge=1, le=50)


class MeaningSettings(Section):
    model: Annotated[str, AfterValidator(str.strip), Field(pattern=r"^[^\x00]*$")] = ""


class ReviewerSettings(Section):
    recent_years: int = Field(default=5, ge=1, le=200)
    lift: float = Field(default=0.01, ge=0, le=1)
    alternates: int = Field(default=3, ge=0, le=20)
    bid_weight: float = Field(default=1, ge=0, le=100)


class EditionSettings(Section):
    fresh_start: int | None = None
    withdrawn: tuple[int, ...] = ()


def _switch_or_venues(value: Any) -> Any:
    with suppress(ValidationError):
        return TypeAdapter(bool).validate_python(value)
    return _other_names('venues, as in ["ALOFT"], or be true or false', value)


class PublishSettings(Section):
    abstracts: bool = True
    submission_counts: Annotated[bool | tuple[str, ...], BeforeValidator(_switch_or_venues)] = False
    review: bool = True

    def shows_counts_of(self, venue: str) -> bool:
        if isinstance(self.submission_counts, bool):
            return self.submission_counts
        return venue.casefold() in map(str.casefold, self.submission_counts)


class SiteSettings(Section):
    base_url: str = ""
    logo: str = ""
    dark_logo: str = ""
    colour: Colour = ""
    dark_colour: Colour = ""
    footer: str = ""
    notice: str = ""
    authors: tuple[str, ...] = ()
    theme: str = ""


class VenueSettings(Section):
    aliases: tuple[str, ...] = ()
    colour: Colour = ""


def _limits(value: Any) -> Any:
    """Read [50, 150] or "50-150" as the least and the most."""
    found = re.fullmatch(r"[\[(\s]*(\d{1,9})\s*(?:[,–-]|to)\s*(\d{1,9})[\])\s]*", str(value))
    if not found:
        raise ValueError("should be two whole numbers, the least and the most, such as [50, 150]")
    if int(found[1]) > int(found[2]) or not int(found[2]):
        raise ValueError("should have the least first, and a most above 0, such as [50, 150]")
    return int(found[1]), int(found[2])


def _other_names(example: str, value: Any) -> Any:
    """Forgive one name in place of a list, and a code that is a number."""
    names = value if isinstance(value, list | tuple) else [value]
    if not all(type(name) in (str, int) and str(name).strip() for name in names):
        raise ValueError(f"should list {example}, with every name in quotes")
    return [str(name).strip() for name in names]


_codes = partial(_other_names, 'codes and former names, as in "Pebbles & Sand" = ["P&S", "Stones"]')
_headings = partial(_other_names, 'headings, as in ["Topics", "Abstract categories"]')
_spellings = partial(_other_names, 'other names, as in "Meta" = ["Facebook", "Meta AI"]')


def _one_line_each(noun: str, aliases: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    owners: dict[str, str] = {}
    for own, others in aliases.items():
        if not own.strip():
            raise ValueError(f"should have a {noun}'s name before each =")
        for name in (own.strip(), *others):
            if (first := owners.setdefault(name.casefold(), own)) != own:
                raise ValueError(
                    f'has "{name}" in the lines of both "{first}" and "{own}". It should have '
                    f"one line for each {noun}, with all its other names"
                )
    return {own.strip(): others for own, others in aliases.items()}


_values = partial(_other_names, 'decisions, as in "Second round" = ["A2", "R2"]')


class DecisionSettings(Section):
    accepted: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    undecided: tuple[str, ...] = ()
    kinds: Annotated[
        dict[str, Annotated[tuple[str, ...], BeforeValidator(_values)]],
        AfterValidator(partial(_one_line_each, "kind")),
    ] = {}

    def __hash__(self) -> int:
        return hash((self.accepted, self.rejected, self.undecided))


def _one_a_line(entries: tuple[str, ...]) -> tuple[str, ...]:
    """A list may be pasted whole between triple quotes, with its bullets."""
    lines = (re.sub(r"^[-*•]\s", "", line.strip()) for e in entries for line in e.splitlines())
    return tuple(filter(None, map(str.strip, lines)))


class KeywordSettings(Section):
    list: Annotated[tuple[str, ...], AfterValidator(_one_a_line)] = ()


class TrackSettings(Section):
    heading: Annotated[tuple[str, ...], BeforeValidator(_headings)] = ()
    limits: Annotated[tuple[int, int], BeforeValidator(_limits)] | None = None
    split: tuple[str, ...] = ()
    aliases: Annotated[
        dict[str, Annotated[tuple[str, ...], BeforeValidator(_codes)]],
        AfterValidator(partial(_one_line_each, "track")),
    ] = {}


class AliasSettings(Section):
    aliases: Annotated[
        dict[str, Annotated[tuple[str, ...], BeforeValidator(_spellings)]],
        AfterValidator(partial(_one_line_each, "place")),
    ] = {}


def _only_by_option(_: Any) -> Any:
    raise ValueError("should be removed. For a private report, run: trackrecord build --private")


class Settings(Section):
    # No file can set it, or a workflow would publish the private report.
    private: Annotated[bool, BeforeValidator(_only_by_option)] = Field(default=False, exclude=True)
    title: str = ""
    seed: int = Field(default=1, ge=0, lt=2**31)
    venues: dict[str, VenueSettings] = {}
    papers: PaperSettings = PaperSettings()
    sources: tuple[SourceSettings, ...] = ()
    columns: Columns = Columns()
    decisions: DecisionSettings = DecisionSettings()
    fetch: tuple[FetchSettings, ...] = ()
    services: ServiceSettings = ServiceSettings()
    tracks: TrackSettings = TrackSettings()
    keywords: KeywordSettings = KeywordSettings()
    institutions: AliasSettings = AliasSettings()
    countries: AliasSettings = AliasSettings()
    topics: TopicSettings = TopicSettings()
    meaning: MeaningSettings = MeaningSettings()
    matching: MatchingSettings = MatchingSettings()
    lineage: LineageSettings = LineageSettings()
    subjects: SubjectSettings = SubjectSettings()
    trends: TrendSettings = TrendSettings()
    reviewers: ReviewerSettings = ReviewerSettings()
    editions: EditionSettings = EditionSettings()
    publish: PublishSettings = PublishSettings()
    site: SiteSettings = SiteSettings()

    def venue_aliases(self) -> set[str]:
        return {alias for venue in self.venues.values() for alias in venue.aliases}

    def input_paths(self) -> list[str]:
        """The theme, the full texts and the sources, where the settings name them."""
        named = [self.site.theme, self.papers.full_text]
        named += [name for each in self.sources for name in (each.path, each.full_text)]
        return [name for name in named if name]

    def in_private(self) -> "Settings":
        """For the committee: every venue's counts and the review, and no public address."""
        publish = self.publish.model_copy(update={"submission_counts": True, "review": True})
        notice = f"{PRIVATE_NOTICE} {self.site.notice}".strip()
        site = self.site.model_copy(update={"notice": notice, "base_url": ""})
        return self.model_copy(update={"private": True, "publish": publish, "site": site})
