"""The page and the table of keywords."""

from dataclasses import replace

from tests.support.keywords import corpus_with, keywords_of, planted, typed
from tests.support.reports import bare_report
from trackrecord.analysis.proceedings import ProceedingsProfile
from trackrecord.render.site import OpenSite, plan_site
from trackrecord.settings import Settings


def files_of(corpus, **changes):
    """Each is made only when it is read."""
    profiles = tuple(
        ProceedingsProfile(f"glide-{p.year}", p.venue, p.year, len(p.papers), 0, (), ())
        for p in corpus.proceedings
    )
    given = {"corpus": corpus, "proceedings": profiles, "keywords": keywords_of(corpus)}
    return OpenSite(plan_site(replace(bare_report(), **given, **changes))).files


def test_the_page_names_the_years_compared_and_tells_only_what_the_text_bears_out():
    years = {year: typed(100, year) for year in range(2016, 2020)}
    years[2017] = typed(100, 1, choices=40)
    planted(years, "<b>kites", (2, 71, 25, 45))
    for own in years[2019][50:90]:
        own[1] = "new heading"
    files = files_of(corpus_with(years, titled=["<b>kites"]))
    page = files["keywords.html"].decode()
    assert "The years compared are GLIDE 2016 and 2018–2019," in page
    assert "&lt;b&gt;kites</a> rose from 2.0% in 2016 to 45.0% in 2019." in page
    assert "1 change that the text does not bear out" in page
    assert "heading</a> rose" not in page and "<b>kites" not in page
    header, *rows = files["data/keyword_shares.csv"].decode().splitlines()
    assert header == "keyword,venue,year,papers,total,share,low,high,compared"
    [row] = [each for each in rows if each.startswith("<b>kites,GLIDE,2017,")]
    assert row.startswith("<b>kites,GLIDE,2017,71,100,0.71,") and row.endswith(",false")


def test_one_year_is_ranked_and_not_tested():
    page = files_of(corpus_with({2020: [["kites"], []]}))["keywords.html"].decode()
    assert "No trend is tested" in page and "The keywords with most papers" in page


def test_papers_without_keywords_get_no_page():
    assert "keywords.html" not in files_of(corpus_with({2020: [[], []]}))


def test_the_conferences_own_list_is_counted_by_year_and_the_unused_are_named():
    corpus = corpus_with({2020: [["Kite"], ["kites", "fog"]], 2021: [["kites"], ["fog"]]})
    settings = Settings.model_validate({"keywords": {"list": ["Kites", "<b>Moon"]}})
    page = files_of(corpus, settings=settings)["keywords.html"].decode()
    counts, unused = page.split('id="table-listed-papers"')[1].split('id="table-unused-in-papers"')
    assert 'year=2020">2</a>' in counts and 'year=2021">1</a>' in counts and "fog" not in counts
    assert '<ul><li dir="auto">&lt;b&gt;Moon</li></ul>' in unused
