"""The filters, and the variables drawn from the report, that every template can use."""

import base64
import json
from functools import partial
from typing import Any

from trackrecord.corpus.languages import language_name
from trackrecord.prose import counted, listed, percent, span
from trackrecord.render import addresses, figures, markup, navigation, wording
from trackrecord.render.catalogue import Catalogue, overall, together
from trackrecord.render.pages.venues import divergence_verdict
from trackrecord.render.palette import Palette
from trackrecord.render.scripts import deflated
from trackrecord.render.search import ABSTRACTS_PER_SHARD
from trackrecord.statistics.telling import shape_clause


def template_globals(catalogue: Catalogue) -> dict[str, Any]:
    return {
        "report": catalogue.report,
        "settings": catalogue.report.settings,
        "find": catalogue,
        "palette": catalogue.palette,
        "addresses": addresses,
        "sparkline_of": partial(figures.sparkline, catalogue),
        "labels_of": partial(markup.labels_of, catalogue),
        "abstracts_per_shard": ABSTRACTS_PER_SHARD,
    }


def template_filters(palette: Palette) -> dict[str, Any]:
    def data_uri(text: str, media_type: str) -> str:
        encoded = base64.b64encode(text.encode(errors="replace")).decode()
        return f"data:{media_type};base64,{encoded}"

    def on_paper(svg: str) -> str:
        return palette.resolve(wording.printable(str(svg)).strip())

    def packed_frame(svg: str) -> str:
        """With the colours that png.js gives it, and the drawing that it puts in."""
        return deflated(f"{colours}\n{wording.printable(svg.strip())}")

    colours = json.dumps(palette.for_paper, separators=(",", ":"))
    filters = (
        *(percent, counted, listed, wording.interval, wording.points, wording.decimal),
        *(wording.probability, span, wording.heading, wording.venue_name, wording.byline),
        *(wording.shorten, wording.wrap, overall, together, divergence_verdict, data_uri, on_paper),
        *(markup.sheet_rows, markup.term_rows, markup.cloud_words, markup.circles),
        *(markup.paper_items, markup.title_link, markup.honours, shape_clause, packed_frame),
        *(navigation.menu, navigation.outline, language_name, deflated),
    )
    return {function.__name__: function for function in filters}
