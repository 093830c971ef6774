"""Every name that docs/themes.md offers a theme exists."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from tests.support.reports import configured, site_of
from trackrecord.analysis.fit.records import TrackFinder
from trackrecord.analysis.maps.layout import Layout
from trackrecord.analysis.maps.regions import PaperMap
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.site import OpenSite, plan_site

MANUAL = (Path(__file__).parents[2] / "docs/themes.md").read_text(encoding="utf-8")
MOVED = "editions/2020/index.html"
RECORDS = {
    **{name: name for name in ("page", "report", "find", "credit")},
    **{name: f"report.{name}s[0]" for name in ("finding", "concept", "topic", "subject", "track")},
    "section": "navigation[0]",
    "edition": "editions[0]",
    "proceedings": "report.proceedings[0]",
    "paper": "(find.papers.values() | first)",
    "trend": "report.tracks[0].trends[0]",
    "shape": "report.concepts[0].shape",
    "share": "report.topics[0].share",
}


def rows(heading):
    """The two cells of each row of the table that has this first heading."""
    table = MANUAL.split(f"\n| {heading} |")[1].split("\n\n")[0]
    return [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]


def quoted(cell):
    return re.findall("`([^`]+)`", cell)


def evaluated(expressions, report, folder_with):
    lines = "".join(f"{{{{ {each} }}}}\n" for each in expressions)
    folder = folder_with({"theme/templates/methods.html": lines})
    site = site_of(report, folder=folder, editions=[EditionInfo(2022, "Cite me.", {})])
    return dict(zip(expressions, site.files["methods.html"].decode().splitlines(), strict=True))


def test_variables_fields_and_filters(report, folder_with):
    names = [name.partition("(")[0] for cell, _ in rows("Everywhere") for name in quoted(cell)]
    names += [f"{RECORDS[kind]}.{name}" for kind, cell in rows("Record") for name in quoted(cell)]
    names += ["palette.of", "addresses.METHODS", "addresses.search", "addresses.static"]
    expected = {f"{name} is defined": "True" for name in names}
    expected |= {quoted(cell)[0].replace("\\", ""): gives for cell, gives in rows("Filter")}
    expected["'shape_clause' is filter"] = "True"
    assert len(expected) > 80 and evaluated(expected, report, folder_with) == expected


def test_each_template_has_its_variables(report, folder_with):
    variables = {name: quoted(cell) for names, cell in rows("Template") for name in quoted(names)}
    own = {
        f"theme/templates/{template}": "".join(f"{{{{ {name} is defined }}}} " for name in names)
        for template, names in variables.items()
    }
    folder = folder_with(own | {"pages/a.md": "A"})
    no_layout = Layout(np.arange(0), np.empty((0, 2)), np.empty((0, 1), int), 0)
    report = replace(
        configured(report, editions={"withdrawn": [2020]}),
        paper_map=PaperMap(2023, 0, (), no_layout, ()),
        track_finder=TrackFinder(None, (), titles_only=True),
    )
    plan = plan_site(report, folder=folder)
    paths = {page.template: page.path for page in plan.pages}
    paths |= {"data.html": "data/index.html", "page.html": "pages/a.html"}
    paths |= {"chart.svg": "charts/field.svg"}
    files = OpenSite(plan).files
    made = {template: files[path] for template, path in paths.items() if template in variables}
    made["moved.html"] = site_of(replace(report, track_finder=None), folder=folder).files[MOVED]
    assert variables.keys() - made.keys() == {"embed.html"}  # test_owner.py draws with it
    for template, text in made.items():
        assert text.split() == [b"True"] * len(variables[template]), template
