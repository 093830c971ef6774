"""report.toml, typed and validated."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field


class Section(BaseModel):
    """A table of report.toml: unknown keys are errors, and values never change."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class TopicSettings(Section):
    count: Annotated[int, Field(ge=2, le=300)] | None = None
    hdp_start: int = Field(80, ge=10, le=1000)
    iterations: int = Field(200, ge=20, le=20_000)
    resamples: int = Field(3, ge=1, le=50)
    relevance: float = Field(0.8, ge=0, le=1)
    min_papers: int = Field(10, ge=4)


class MatchingSettings(Section):
    score: Literal["weighted-f", "equation-4", "jaccard"] = "weighted-f"
    words: int = Field(200, ge=10, le=2000)
    tracks_per_topic: int = Field(2, ge=1, le=10)


class LineageSettings(Section):
    distance: Literal["hellinger", "kl"] = "hellinger"
    new_above: Annotated[float, Field(gt=0, le=1)] | None = None


class SubjectSettings(Section):
    count: Annotated[int, Field(ge=2, le=300)] | None = None
    search: Literal["quick", "full"] = "quick"
    iterations: int = Field(200, ge=20, le=20_000)
    keyphrases: int = Field(100, ge=5, le=1000)
    neighbours: int = Field(5, ge=0, le=50)


class TrendSettings(Section):
    resamples: int = Field(999, ge=99, le=100_000)
    false_discovery_rate: float = Field(0.05, gt=0, le=0.5)
    years: tuple[int, ...] = ()


class PublishSettings(Section):
    abstracts: bool = True
    submission_counts: bool = False
    review: bool = True


class SiteSettings(Section):
    base_url: str = ""
    logo: str = ""
    colour: str = Field("", pattern=r"^(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6})?$")
    dark_colour: str = Field("", pattern=r"^(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6})?$")
    footer: str = ""
    notice: str = ""
    authors: tuple[str, ...] = ()
    theme: str = ""


class VenueSettings(Section):
    aliases: tuple[str, ...] = ()
    colour: str = Field("", pattern=r"^(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6})?$")


class Settings(Section):
    title: str = ""
    seed: int = Field(1, ge=0, lt=2**31)
    venues: dict[str, VenueSettings] = {}
    topics: TopicSettings = TopicSettings()
    matching: MatchingSettings = MatchingSettings()
    lineage: LineageSettings = LineageSettings()
    subjects: SubjectSettings = SubjectSettings()
    trends: TrendSettings = TrendSettings()
    publish: PublishSettings = PublishSettings()
    site: SiteSettings = SiteSettings()
