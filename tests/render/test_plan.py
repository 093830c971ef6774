"""Planning, drawing and filling, and the one module that spells addresses."""

import pickle
import re
from dataclasses import replace
from functools import cache

import pytest
from jinja2 import Environment, nodes

from tests.support.reports import bare_report, configured, site_of
from trackrecord.render import addresses, navigation
from trackrecord.render.drawing.slow import draw
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.navigation import outline
from trackrecord.render.site import fill_site, plan_site
from trackrecord.render.theme import default_theme

BASE = '{% extends "base.html" %}'


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_drawings_can_be_made_in_another_process_and_a_plan_filled_twice():
    plan = plan_site(configured(bare_report(), site={"base_url": "https://example.org/"}))
    drawn = cache(lambda drawing: copied(draw(copied(drawing))))
    files = fill_site(plan, lambda _, drawing: lambda: drawn(drawing)).files
    assert files[addresses.PREVIEW].startswith(b"\x89PNG")
    assert files["static/fonts/report-sans.woff"].startswith(b"wOFF")
    assert fill_site(plan, lambda _, drawing: lambda: drawn(drawing)).files == files


def test_the_same_report_specifies_the_same_drawings(report):
    assert copied(plan_site(report).drawings) == plan_site(report).drawings


def test_figures_of_one_name_are_kept_apart(report):
    plan = plan_site(replace(report, subjects=(*report.subjects, report.subjects[0])))
    assert {"subject-kites", "subject-kites_"} <= plan.figures.keys()


def test_no_template_spells_an_address():
    spelled = re.compile(r"""href\((\w+ or )?['"]|}}(#|\?|&amp;)\w+|(href|src)="(?!#|{|data:)""")
    templates = (default_theme() / "templates").rglob("*.*")
    assert [each.name for each in templates if spelled.search(each.read_text("utf-8"))] == []


class Shelf(dict):
    put = dict.__setitem__

    def __bool__(self):
        return True


@pytest.mark.parametrize(
    ("name", "text", "is_reused"),
    [
        ("pages/about.md", "# About us", True),
        ("theme/templates/main.html", BASE + "{% block head %}{{ page.path }}{% endblock %}", True),
        ("theme/templates/main.html", BASE + "{% set root = 'elsewhere/' %}", False),
        ("theme/templates/methods.html", BASE + "{% block content %}Ours{% endblock %}", False),
    ],
)
def test_kept_content_gives_the_site_that_filling_anew_would(
    report, kept, folder_with, monkeypatch, name, text, is_reused
):
    about = {"folder": folder_with({name: text}), "editions": [EditionInfo(2030, "Cited", {})]}
    anew, outlined = site_of(report, **about).files, []
    monkeypatch.setattr(navigation, "outline", lambda text: outlined.append(1) or outline(text))
    assert site_of(report, **about, store=Shelf(kept)).files == anew
    assert (len(outlined) < 10) == is_reused


@pytest.fixture(scope="module")
def kept(report):
    site_of(report, store=(shelf := Shelf()))
    return shelf


def test_only_the_frame_and_pages_that_are_not_kept_show_more_than_the_report():
    changing = {"navigation", "static", "logo", "dark_logo", "editions", "changes", "revisions"}

    def used(path):
        names = list(Environment().parse(path.read_text("utf-8")).find_all(nodes.Name))
        return {n.name for n in names} - {n.name for n in names if n.ctx != "load"}

    templates = (default_theme() / "templates").rglob("*.html")
    assert {path.stem for path in templates if changing & used(path)} == {
        *("base", "header", "menu", "meta"),
        *("front", "editions", "report", "changes", "revisions"),
        "keywords",  # it is given `changes` of its own
    }
