import pytest

from trackrecord.publish.links import broken

SITE = {
    "index.html": b'<h1 id="start">',
    "topics/b c.html": '<li id="é&amp;1"><li data-id="decoy">'.encode(),
    "static/font.woff2": b"",
}


def check(text, path="topics/a.html"):
    page = {path: text.encode()}
    return broken(page, SITE | page)


@pytest.mark.parametrize(
    "html",
    [
        '<a href="../index.html">',
        '<a href="../index.html?track=x&amp;y=1#start">',
        '<a href="b%20c.html#%C3%A9&amp;1">',
        '<a id="here" href="#here"><a href="#"><a href="#top">',
        '<a href="https://example.org/x"><a href="//example.org"><a href="mailto:a@example.org">',
        '<img src="data:image/svg+xml,x">',
        '<a data-href="nowhere.html">',
        "A paper on href=&#34;nowhere.html&#34;",
    ],
)
def test_sound_links_pass(html):
    assert check(html) == []


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<a href="index.html">', "topics/index.html, which is not a file"),
        ("<a\nhref='gone.html'>", "topics/gone.html, which is not a file"),
        ('<img src="../logo.png">', "logo.png, which is not a file"),
        ('<a href="/index.html">', "/index.html, which is not a file"),
        ('<a href="../../index.html">', "../index.html, which is not a file"),
        ('<a href="../topics/">', "topics, which is not a file"),
        ('<a href="../index.html#end">', "index.html#end, but that page has no such anchor"),
        ('<a href="b%20c.html#decoy">', "topics/b c.html#decoy, but"),
        ('<a href="#start">', "topics/a.html#start, but"),
    ],
)
def test_a_broken_link_is_named_with_its_page(html, fault):
    [warning] = check(html)
    assert warning.startswith(f"Broken link: topics/a.html links to {fault}")


def test_styles_are_checked_too():
    css = 'url("font.woff2") url(#clip) url("data:x") url(gone.png)'
    [warning] = check(css, "static/site.css")
    assert "static/gone.png" in warning


def test_a_flood_is_summed_up():
    html = "".join(f'<a href="{number}.html">' for number in range(25)).encode()
    pages = dict.fromkeys(("a.html", "b.html", "c.html"), html)
    warnings = broken(pages, pages)
    assert warnings[0].startswith("Broken link: a.html and 2 more link to 0.html")
    assert warnings[20:] == ["5 more links are broken."]
