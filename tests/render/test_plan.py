"""Planning, drawing and filling, and the one module that spells addresses."""

import pickle
import re
from dataclasses import replace

from tests.support.reports import bare_report, configured
from trackrecord.render import addresses
from trackrecord.render.drawing.slow import draw
from trackrecord.render.site import fill_site, plan_site
from trackrecord.render.theme import default_theme


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_drawings_can_be_made_in_another_process_and_a_plan_filled_twice():
    plan = plan_site(configured(bare_report(), site={"base_url": "https://example.org/"}))
    drawn = {name: copied(draw(copied(each))) for name, each in plan.drawings.items()}
    files = fill_site(plan, lambda: drawn).files
    assert files[addresses.PREVIEW].startswith(b"\x89PNG")
    assert files["static/fonts/report-sans.woff"].startswith(b"wOFF")
    assert fill_site(plan, lambda: drawn).files == files


def test_the_same_report_specifies_the_same_drawings(report):
    assert copied(plan_site(report).drawings) == plan_site(report).drawings


def test_figures_of_one_name_are_kept_apart(report):
    plan = plan_site(replace(report, subjects=(*report.subjects, report.subjects[0])))
    assert {"subject-kites", "subject-kites_"} <= plan.figures.keys()


def test_no_template_spells_an_address():
    spelled = re.compile(r"""href\((\w+ or )?['"]|}}(#|\?|&amp;)\w+|(href|src)="(?!#|{|data:)""")
    templates = (default_theme() / "templates").rglob("*.*")
    assert [each.name for each in templates if spelled.search(each.read_text("utf-8"))] == []
