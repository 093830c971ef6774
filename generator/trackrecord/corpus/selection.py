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

    def has_year(self, year: int | None) -> bool:
        """A record without a year is selected, so that it is reported and not left out."""
        return not (year and self.years) or self.years[0] <= year <= self.years[1]
