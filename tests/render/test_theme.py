"""Settings, overrides and whole themes."""

import re
from pathlib import Path

import pytest
from jinja2 import UndefinedError

from tests.support.markup import Document, broken_links, pages_of, text_of
from tests.support.reports import bare_report, configured, site_of
from trackrecord.errors import InputError
from trackrecord.render import palette
from trackrecord.render.theme import Theme, default_theme
from trackrecord.settings import Settings
from trackrecord.textfile import decode


def test_title_logo_footer_and_notice(folder_with):
    own = {"logo": "art/us.SVG", "footer": "Our society", "notice": "All fiction"}
    report = configured(bare_report(), title="Our Year", site=own)
    site = site_of(report, folder=folder_with({"art/us.SVG": "<svg/>"}))
    assert site.files["static/logo.svg"] == b"<svg/>" and broken_links(site) == []
    assert all("All fiction" in p.text and "Our Year" in p.text for p in pages_of(site).values())
    assert "Our society" in text_of(site, "methods.html")


def test_the_owners_colours_are_kept_where_legible_and_adjusted_where_not():
    report = configured(
        bare_report(), site={"colour": "#800000"}, venues={"glide": {"colour": "#ff0"}}
    )
    light, dark = site_of(report).files["static/colours.css"].decode().split("@media")
    assert "--accent: #800000" in light and "--venue-1: #ffff00" in dark
    for styles, ground in ((light, palette.LIGHT_GROUND), (dark, palette.DARK_GROUND)):
        assert min(palette.contrast(c, ground) for c in re.findall(r"#\w{6}", styles)) >= 4.5


def test_contrast_is_that_of_wcag():
    assert palette.contrast("#000", "#fff") == pytest.approx(21)
    assert palette.contrast("#777777", "#ffffff") == pytest.approx(4.48, abs=0.005)


def test_a_download_gets_real_colours_in_its_styles_and_nowhere_else():
    text = 'style="fill:var(--ink)"'
    svg = f'<text aria-label="var(--ink)" {text}>{text}</text>'
    resolved = palette.Palette(Settings(), ()).resolve(svg)
    assert resolved == f'<text aria-label="var(--ink)" style="fill:#1d2127">{text}</text>'


def test_an_override_extends_the_default_and_adds_styles(folder_with):
    folder = folder_with(
        {
            "theme/templates/main.html": '{% extends "base.html" %}'
            "{% block footer %}{{ super() }}Everywhere{% endblock %}",
            "theme/templates/methods.html": '{% extends "default/methods.html" %}'
            "{% block content %}Our own words. {{ super() }}{% endblock %}",
            "theme/static/custom.css": "h1 { color: red }",
        }
    )
    site = site_of(bare_report(), folder=folder)
    assert "Our own words. Methods Every number" in text_of(site, "methods.html")
    assert text_of(site, "venues/index.html").endswith("Editions Everywhere")
    assert "../static/custom.css" in Document(site.files["venues/index.html"]).values("href")
    assert site.warnings == ()


def test_a_whole_theme_lies_between_the_overrides_and_the_default(folder_with):
    folder = folder_with(
        {
            "house/templates/front.html": "House front",
            "house/templates/methods.html": "House methods",
            "house/static/style.css": "/* house */",
            "theme/templates/front.html": "Our front",
        }
    )
    files = site_of(configured(bare_report(), site={"theme": "house"}), folder=folder).files
    assert (files["index.html"], files["methods.html"]) == (b"Our front", b"House methods")
    assert files["static/style.css"] == b"/* house */" and b"<h1>" in files["search.html"]


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("\n{% if %}", "line 2: Expected an expression"),
        ("\n\n{{ nothing }}", "line 3: 'nothing' is undefined"),
        ('{% include "gone.html" %}', "line 1: there is no template gone.html"),
        ('{% extends "front.html" %}', "line 1: it extends or includes itself"),
        ("{{ 1 / (find.years | length - 1) }}", "line 1: division by zero"),
        ("{{ 5 | heading }}", "line 1: 'int' object has no attribute"),
    ],
)
def test_a_faulty_template_is_named_with_its_line(folder_with, template, cause):
    with pytest.raises(InputError, match=f"front.html, {cause}"):
        site_of(bare_report(), folder=folder_with({"theme/templates/front.html": template}))


def test_the_owner_is_not_blamed_for_a_fault_in_a_default_template(folder_with):
    folder = folder_with({"theme/templates/main.html": '{% extends "base.html" %}'})
    with pytest.raises(UndefinedError):
        Theme(folder, "", {}, {"shorten": str, "outline": str}).render(
            "main.html", "index.html", {}
        )


def test_a_misplaced_override_is_reported(folder_with):
    folder = folder_with({"theme/custom.css": "", "theme/templates/frnt.html": ""})
    warnings = site_of(bare_report(), folder=folder).warnings
    assert [Path(w.split(" is not used")[0]).name for w in warnings] == ["custom.css", "frnt.html"]


@pytest.mark.parametrize("setting", ["theme", "logo", "dark_logo", "base_url"])
def test_a_setting_that_leads_nowhere_is_refused(tmp_path, setting):
    (tmp_path / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    site = {"logo": "logo.svg", setting: "nowhere"}
    with pytest.raises(InputError, match=f'site.{setting} is "nowhere"'):
        site_of(configured(bare_report(), site=site), folder=tmp_path)


def test_the_manual_names_every_block_and_template():
    manual = (Path(__file__).parents[2] / "docs" / "themes.md").read_text(encoding="utf-8")
    templates = list((default_theme() / "templates").rglob("*.*"))
    blocks = {b for t in templates for b in re.findall(r"{% block (\w+)", t.read_text("utf-8"))}
    names = blocks | {template.name for template in templates}
    assert [name for name in sorted(names) if not re.search(f"[`/]{name}`", manual)] == []


def test_the_default_templates_are_read_as_the_utf_8_that_they_are():
    templates = sorted((Path(__file__).parents[2] / "themes/default/templates").rglob("*.html"))
    assert templates
    for path in templates:
        assert decode(path.read_bytes(), path) == path.read_text(encoding="utf-8"), path
