"""Where a chart came from, for downloads and print, which are read away from the site."""

from dataclasses import dataclass

from trackrecord.corpus.csv_writing import csv_line
from trackrecord.prose import counted, span
from trackrecord.render.catalogue import Catalogue
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.figures import Figure


@dataclass(frozen=True)
class Credit:
    source: str
    edition: str
    sentence: str  # both, with the papers that the report rests on

    def csv(self, figure: Figure) -> str:
        """A figure's numbers. Every row has its credit, so that files can be joined."""
        measure = f"{figure.caption.title}. {figure.caption.measure}"
        heading, *lines = figure.sheet.lines()
        added = csv_line((measure, self.source, self.edition))
        return f"{heading[:-1]},measure,source,edition\n" + "".join(
            f"{line[:-1]},{added}" for line in lines
        )


def credit_of(catalogue: Catalogue, frozen: EditionInfo | None, base_url: str) -> Credit:
    year = frozen.year if frozen else catalogue.years[-1]
    papers = counted(len(catalogue.papers), "paper")
    if catalogue.report.settings.title:  # the default title says it already
        papers += f" of {catalogue.origin}, {span(catalogue.years)}"
    edition = f"The {year} edition" if frozen else f"Latest edition ({year}), not frozen"
    state = "private" if catalogue.report.settings.private else "latest"
    return Credit(
        f"{catalogue.title}, {base_url}" if base_url else catalogue.title,
        str(year) if frozen else f"{year} ({state})",
        f"Source: {catalogue.title} ({papers}). {edition}. {base_url}".strip(),
    )
