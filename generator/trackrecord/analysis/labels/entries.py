"""What labels.toml may hold: concepts, names for subjects and topics, synonyms and stop words."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from trackrecord.settings import Section
from trackrecord.text.languages import ENGLISH
from trackrecord.text.wording import Wording

LONGEST_WORDING = 200  # characters

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


def _has_a_word(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError("must hold a word")
    return text


_Wording = Annotated[_Text, Field(max_length=LONGEST_WORDING), AfterValidator(_has_a_word)]


class Label(Section):
    about: tuple[_Text, ...] = Field(min_length=1)
    name: _Text | None = None
    hide: bool = False

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.name is None and not self.hide:
            raise ValueError('needs either name = "…" or hide = true')
        return self

    @property
    def narrowness(self) -> int:
        """How many of a venue and a year it is confined to."""
        return 0


class TopicLabel(Label):
    venue: _Text | None = None
    year: int | None = None

    @property
    def narrowness(self) -> int:
        return (self.venue is not None) + (self.year is not None)

    def covers(self, venue: str, year: int) -> bool:
        return (self.venue or venue).casefold() == venue.casefold() and self.year in (None, year)


class ConceptLabel(Section):
    name: _Wording
    wordings: tuple[_Wording, ...] = ()
    without: tuple[_Text, ...] = ()
    hide: bool = False


class Labels(Section):
    stop_words: tuple[_Text, ...] = ()
    synonyms: dict[_Text, tuple[_Text, ...]] = Field(default_factory=dict)
    subjects: tuple[Label, ...] = ()
    topics: tuple[TopicLabel, ...] = ()
    concepts: tuple[ConceptLabel, ...] = ()

    def wording(self, language: str = ENGLISH) -> Wording:
        synonyms = dict(sorted(self.synonyms.items()))
        return Wording(synonyms, tuple(sorted(self.stop_words)), language)

    def texts(self) -> tuple[str, ...]:
        """The terms by which labels find their topics and subjects."""
        return tuple(
            sorted({text for each in (*self.subjects, *self.topics) for text in each.about})
        )
