"""What every reader returns, and the limits that they share."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Self

from trackrecord.corpus.fields import Names
from trackrecord.corpus.records import Value, as_list
from trackrecord.errors import InputError

MAX_FIELD_CHARACTERS = 200_000
MAX_CELL_CHARACTERS = 5_000_000
"""For a full text, and for a cell that is not used."""
MAX_NESTING = 100


class NotPapersError(InputError):
    """The file is sound, but is no list of papers. The message lacks the file's name."""


class UnreadableError(InputError):
    """The file is damaged or past a limit. The message lacks the file's name."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@dataclass(slots=True)
class Record:
    """One record as its file has it, by column. `fault` says why it cannot be a paper.

    `under` has the names of the worksheet or lists that it stands in, which may be decisions.
    """

    line: int
    values: dict[str, Value]
    fault: str = ""
    under: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReplyPage:
    """A page of a service's reply. `held` counts records by identity, to find one saved twice."""

    shape: str
    total: int
    held: Counter[bytes]


@dataclass(frozen=True)
class RecordSheet:
    """The records of a file, or of one worksheet.

    `names` gives the columns of each field where the format has a vocabulary of its own.
    `notes` are warnings for the owner.
    """

    format: str
    records: list[Record]
    columns: tuple[str, ...]
    names: Names | None = None
    notes: tuple[str, ...] = ()
    part: str = ""
    hidden: bool = False
    pages: tuple[ReplyPage, ...] = ()
    encoding: str = ""  # a workbook has none

    @classmethod
    def of(cls, format_: str, records: list[Record], **more: Any) -> Self:
        """For a format without a header, whose columns are those that its records have."""
        columns = dict.fromkeys(chain.from_iterable(record.values for record in records))
        return cls(format_, records, tuple(columns), **more)

    @cached_property
    def is_bibliography(self) -> bool:
        """Whether its format is one for works that are already public. CSL dates them `issued`."""
        return self.names is not None or "issued" in self.columns or "Anthology" in self.format

    def distinct(self, *columns: str) -> set[str]:
        """The different texts in these columns."""
        return {cell for record in self.records for cell in cells(record, *columns)}


class LineCounter:
    """Line numbers for offsets that come in order."""

    def __init__(self, text: str) -> None:
        self._text, self._offset, self._line = text, 0, 1

    def at(self, offset: int) -> int:
        self._line += self._text.count("\n", self._offset, offset)
        self._offset = offset
        return self._line


def too_deep(line: int | None = None) -> UnreadableError:
    return UnreadableError(
        f"it is nested more than the limit of {MAX_NESTING} levels deep. "
        "Check that it is the right file.",
        line,
    )


def cells(record: Record, *columns: str) -> Iterator[str]:
    for column in columns:
        yield from filter(None, map(str.strip, as_list(record.values.get(column, ""))))
