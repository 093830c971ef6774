"""The report away from a wide screen: on a phone, on paper, and as a chart in someone's slides."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

SMALL = {"width": 320, "height": 640}

# The sections that the menu offers, on its line or under "More", and what is wrong with the line.
MENU = """() => {
    const menu = document.querySelector('.menu'), line = menu.querySelector('ul');
    const shown = (selector) => [...menu.querySelectorAll(selector)]
        .filter(each => each.checkVisibility());
    menu.querySelector('details').open = true;
    const tops = shown(':scope > ul a, summary, .to-search')
        .map(each => each.getBoundingClientRect().top);
    return {
        sections: shown('li a').map(each => each.textContent),
        wraps: Math.max(...tops) - Math.min(...tops) > 5,
        cut: line.scrollWidth > line.clientWidth,
    };
}"""
# The pairs of a drawing's texts that run into each other.
COLLISIONS = """drawing => {
    const boxes = [...drawing.querySelectorAll('text')]
        .map(text => [text.textContent, text.getBoundingClientRect()]);
    const meet = (a, b) => Math.min(a.right, b.right) > Math.max(a.left, b.left)
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > a.height / 3;
    return boxes.flatMap(([name, box], n) => boxes.slice(0, n)
        .filter(([, other]) => meet(box, other)).map(([other]) => [name, other]));
}"""


def saved(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value


def test_the_menu_offers_every_section_once_on_one_line_at_any_width(visit, starter_site):
    page = visit(f"{starter_site.as_uri()}/", "methods.html")
    page.evaluate("document.fonts.ready")
    sections = page.locator(".menu details a").all_text_contents()
    assert len(sections) >= 6
    for width in (320, 375, 480, 600, 768, 900, 1024, 1280):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate(MENU) == {"sections": sections, "wraps": False, "cut": False}, width


def test_more_opens_and_closes_by_keyboard(visit, known):
    page = visit(known, viewport=SMALL)
    more, last = page.locator(".menu summary"), page.locator(".menu details a").last
    more.press("Enter")
    expect(last).to_be_in_viewport()
    last.press("Escape")
    expect(last).to_be_hidden()
    expect(more).to_be_focused()


@pytest.mark.parametrize("path", ["concepts/index.html", "subjects/kites.html"])
def test_a_phone_does_not_scroll_to_reach_a_tables_message(visit, known, path):
    page = visit(known, path, viewport=SMALL)
    hidden = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(e => e.ariaLabel)"
    assert page.locator(".scroll:visible").evaluate_all(hidden) == []
    if path.startswith("concepts"):
        row = page.locator("table.concepts tr", has_text="Kites").first
        expect(row).to_have_text(
            re.compile(r"50\.0%.*from [\d.]+% in 2021", re.S), use_inner_text=True
        )


def test_the_tracks_index_fits_a_tablet_and_a_sheet_of_paper(visit, starter_site):
    page = visit(f"{starter_site.as_uri()}/", "tracks/index.html")
    table = page.locator("table.tracks").first
    for media, width in (("screen", 768), ("print", 673)):  # A4 within its margins
        page.set_viewport_size({"width": width, "height": 1000})
        page.emulate_media(media=media)
        box = table.bounding_box()
        assert box["x"] + box["width"] <= width, media
        assert table.locator("td").first.bounding_box()["width"] > 0.3 * box["width"], media


@pytest.mark.parametrize("path", ["concepts/index.html", "subjects/index.html"])
def test_an_index_fits_a_tablet_and_leaves_room_for_its_names(visit, starter_site, path):
    page = visit(f"{starter_site.as_uri()}/", path, viewport={"width": 768, "height": 1000})
    cut = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert page.locator(".scroll:visible").evaluate_all(cut) == 0
    table = page.locator("table.concepts, #subjects table").first
    assert table.locator("td").first.bounding_box()["width"] > 0.3 * table.bounding_box()["width"]


def test_a_sections_other_pages_are_one_key_away(visit, known):
    page = visit(known, "venues/index.html", viewport=SMALL)
    row = page.get_by_role("navigation", name="In this section")
    row.get_by_role("link", name="Subjects").press("Enter")
    expect(row.locator("[aria-current=page]")).to_have_text("Subjects")
    expect(page.locator(".menu details [aria-current]")).to_have_text("Venues")


def test_evidence_links_land_on_a_chart(visit, starter_site):
    page = visit(f"{starter_site.as_uri()}/", viewport=SMALL)
    addresses = page.locator(".finding .onward a").evaluate_all("all => all.map(a => a.href)")
    assert len(addresses) >= 5
    for address in addresses:
        page.goto(address)
        expect(page.locator("figure:target > figcaption"), address).to_be_in_viewport(ratio=1)


def test_a_jump_link_leads_to_its_section(visit, known):
    page = visit(known, "tracks/tethered-flight.html", viewport=SMALL)
    page.get_by_label("On this page").get_by_role("link", name="Its sub-tracks").click()
    expect(page.get_by_role("heading", name="Its sub-tracks")).to_be_in_viewport()


def test_charts_download_in_light_colours_from_a_dark_page(visit, starter):
    """A finding's chart is in the page, and a track's is a file, which file:// cannot fetch."""
    page = visit(starter, None, color_scheme="dark")
    for path in ("index.html", "tracks/kites-and-wind-power.html"):
        page.goto(starter + path)
        figure = page.locator("figure" if path == "index.html" else "#size figure").first
        svg = saved(page, figure.get_by_role("link", name="SVG"))
        drawing = ElementTree.parse(svg.path()).getroot()
        words = " ".join(drawing.itertext())
        assert "Source: " in words and "edition" in words and "2023" in words
        assert "var(--" not in svg.path().read_text(encoding="utf-8")

        png = saved(page, figure.get_by_role("button", name="PNG"))
        assert png.suggested_filename == svg.suggested_filename.replace(".svg", ".png")
        picture = Image.open(png.path()).convert("RGB")
        assert picture.width == 2 * int(drawing.get("width"))
        assert min(picture.getpixel((1, 1))) > 245
        ink = ImageChops.invert(picture.convert("L")).point(lambda dark: 255 * (dark > 100))
        across, down = picture.size
        for top, bottom in ((0, 70), (down // 3, down // 2), (down - 70, down)):
            assert ink.crop((0, top, across, bottom)).getbbox(), "title, drawing and source"


@pytest.mark.parametrize(
    ("path", "figure"),
    [
        ("subjects/index.html", ".plot"),
        ("tracks/tethered-flight.html", ".sketch:has([data-frame][href$=svg])"),
        ("search.html?compare=trials of the kite&compare=kite", ".sketch"),
    ],
)
def test_labels_cut_short_on_a_page_are_whole_in_its_downloads(visit, hostile, path, figure):
    page = visit(hostile, path)
    figure = page.locator(figure).first
    expect(figure.locator("svg text", has_text="…").first).to_be_attached()
    page.evaluate(
        """() => {
            const pen = CanvasRenderingContext2D.prototype, fillText = pen.fillText;
            window.painted = [];
            pen.fillText = function (text, x, y) {
                const { a, e } = this.getTransform(), { width } = this.measureText(text);
                painted.push([text, e + a * (x + width) <= this.canvas.width]);
                fillText.call(this, text, x, y);
            };
        }"""
    )
    svg = saved(page, figure.get_by_role("link", name="SVG"))
    saved(page, figure.get_by_role("button", name="PNG"))
    texts = [each.text for each in ElementTree.parse(svg.path()).iterfind(".//{*}text")]
    assert page.evaluate("painted") == [[text, True] for text in texts if text]
    assert "…" not in "".join(filter(None, texts))


def test_a_lineages_names_keep_apart_and_a_track_prints_whole(visit, starter_site):
    page = visit(f"{starter_site.as_uri()}/", None, viewport=SMALL)
    for path in ("lineage/aloft.html", "tracks/kites-and-wind-power.html"):
        page.goto((starter_site / path).as_uri())
        page.evaluate("document.fonts.ready")
        assert page.locator(".pan [data-drawing]").first.evaluate(COLLISIONS) == []

    page.set_viewport_size({"width": 673, "height": 1000})  # A4 within its margins
    page.emulate_media(media="print")
    expect(page.locator(".pan:visible")).to_have_count(0)
    expect(page.locator(".tiles > svg").first).to_be_visible()
    # Chromium leaves a button blank in the headings that it repeats on a table's later pages.
    expect(page.locator("#sub-tracks th button").first).to_have_css("display", "contents")
