"""The choices that a command makes about which papers and call to read."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Selection:
    """`venues` and `years` filter, in place of report.toml's; the defaults fill what files lack."""

    tracks: Path | None = None
    venues: tuple[str, ...] = ()
    years: tuple[int, int] | None = None
    default_venue: str | None = None
    default_year: int | None = None
