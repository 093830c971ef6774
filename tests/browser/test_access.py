"""Every kind of page, for every reader: on a phone, in the dark, with a screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.reports import hostile_report, make_report
from trackrecord.render.palette import contrast

KINDS = (
    "index.html",
    "tracks/index.html",
    "tracks/tethered-flight.html",
    "topics/index.html",
    "topics/glide-2023-box-kites.html",
    "lineage/glide.html",
    "subjects/index.html",
    "subjects/kites.html",
    "proceedings/index.html",
    "proceedings/glide-2023.html",
    "venues/index.html",
    "editions/index.html",
    "data/index.html",
    "methods.html",
    "search.html?q=kite",
    "404.html",
)
PHONE, LAPTOP = {"width": 375, "height": 700}, {"width": 1280, "height": 800}

OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"
CHART_TEXT = """() => [...document.querySelectorAll('figure svg text')]
    .filter(text => text.getBoundingClientRect().width)
    .map(text => {
        const style = getComputedStyle(text);
        return [parseFloat(style.fontSize) * text.getScreenCTM().d, style.fill];
    })"""
# The words of the cloud whose ink shares a pixel with another word's.
OVERLAPPING = """async () => {
    await document.fonts.ready;
    const pen = new OffscreenCanvas(1, 1).getContext('2d');
    const boxes = [...document.querySelectorAll('.cloud text')].map(word => {
        const [x, y, size, width] = ['x', 'y', 'font-size', 'textLength'].map(n => +word.getAttribute(n));
        pen.font = `600 ${size}px "Report Sans"`;
        const ink = pen.measureText(word.textContent);
        return {text: word.textContent, x, width, y, top: y - ink.actualBoundingBoxAscent, natural: ink.width};
    });
    return boxes.filter(a => Math.abs(a.natural / a.width - 1) > 0.25 || boxes.some(b => a !== b
        && a.x < b.x + b.width && b.x < a.x + a.width && a.top < b.y && b.top < a.y)).map(a => a.text);
}"""


def as_hex(colour):
    return "#" + "".join(f"{int(part):02x}" for part in colour[4:-1].split(","))


def faults_of(page):
    page.evaluate(UNFOLD)
    violations = Axe().run(page).response["violations"]
    faults = [
        f"{each['id']}: {each['nodes'][0]['html'][:200]}"
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
    if page.evaluate(OVERFLOW) > 0:
        faults.append("scrolls sideways")
    if texts := page.evaluate(CHART_TEXT):
        ground = as_hex(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        faults += {f"chart text of {size:.1f}px" for size, _ in texts if size < 11}
        faults += {f"chart text in {c}" for _, c in texts if contrast(as_hex(c), ground) < 4.5}
    return faults


@pytest.mark.parametrize(("scheme", "viewport"), [("light", PHONE), ("dark", LAPTOP)])
def test_every_kind_of_page_is_accessible_and_legible(visit, known, scheme, viewport):
    page = visit(known, color_scheme=scheme, viewport=viewport)
    faults = {}
    for path in KINDS:
        page.goto(known + path)
        if path.startswith("search"):
            page.get_by_text("title or abstract").wait_for()
        if found := faults_of(page):
            faults[path] = found
    assert faults == {}


def test_the_starters_own_pages_and_real_clouds(visit, starter_site):
    page = visit(f"{starter_site.as_uri()}/", viewport=PHONE, color_scheme="dark")
    own = [*starter_site.glob("pages/*.html"), *starter_site.glob("call/*.html")]
    assert own
    for path in (starter_site / "index.html", *own):
        page.goto(path.as_uri())
        assert faults_of(page) == [], path.name
    for path in sorted(starter_site.glob("topics/*-2025-*.html"))[:4]:
        page.goto(path.as_uri())
        assert page.locator(".cloud text").count() >= 15
        assert page.evaluate(OVERLAPPING) == [], path.name


def test_ten_venues_and_unbreakable_text_fit_a_phone(visit, publish):
    many = publish(make_report({f"Venue{n}": (2012 + n, 2022, 2023) for n in range(10)}, 1))
    for home, paths in (
        (many, ("venues/index.html", "subjects/kites.html", "tracks/index.html")),
        (publish(hostile_report()), [path for path in KINDS if "glide" not in path]),
    ):
        page = visit(home, viewport=PHONE)
        for path in paths:
            page.goto(home + path)
            page.evaluate(UNFOLD)
            assert page.evaluate(OVERFLOW) == 0, path
