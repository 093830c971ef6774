import pytest

from tests.support.reading import papers, reasons, survey, titles
from trackrecord.errors import InputError


def entry(title, key="k,", extra=""):
    return f"@inproceedings{{{key}\n  title = {{{title}}},\n{extra}  year = {{2020}}\n}}\n"


def test_every_entry_whatever_its_key():
    text = "Exported today\n" + "".join(
        entry(title, key)
        for title, key in [("A", "k,"), ("B", "k,"), ("C", "van Dam 2020,"), ("D", ""), ("E", ",")]
    )
    assert titles(papers(text)) == list("ABCDE")


def test_repeated_fields_bare_words_and_biblatex_dates():
    (paper,) = papers(
        "@Article{k, title={First}, TITLE={Second}, month = Sept, date = {2019-07-28},"
        ' urldate={2024-01-01}, journaltitle = "Sea " # {Letters}}'
    )
    assert (paper.title, paper.year, paper.venue) == ("First", 2019, "Sea Letters")


@pytest.mark.parametrize(
    "damaged",
    [
        "@article{b,\n title = {Wind and rain,\n year = {2021}\n}\n",
        "@article{b,\n title = {Wind {and rain},\n year = {2021}\n}\n",
        "@article{b,\n title = {Wind} and rain},\n year = {2021}\n}\n",
        "@article{b,\n title = {Wind and rain}},\n year = {2021}\n}\n",
        '@article{b,\n title = "Wind and rain,\n year = "2021"\n}\n',
        "@article{b, title = {Wind and rain, year = {2021}}\n",
    ],
)
def test_a_damaged_entry_is_repaired_and_reported_with_its_line(damaged):
    found = survey({"p.bib": entry("A") + damaged + entry("Z")})
    assert {each.title: each.year for each in found.papers} == {
        "A": 2020,
        "Wind and rain": 2021,
        "Z": 2020,
    }
    assert "entry on line 5" in found.warnings[0]


@pytest.mark.parametrize(
    "sloppy",
    [
        "@article{b,\n title = {Wind}\n year = {2021}\n}\n",
        "@article{b\n title = {Wind},\n year = 2021,\n",
        "@article(b,\n % note = {x},\n title = {Wind},\n year = 2021)\n",
    ],
)
def test_a_missing_comma_or_last_brace_loses_nothing(sloppy):
    assert [(each.title, each.year) for each in papers(sloppy + entry("Z"))] == [
        ("Wind", 2021),
        ("Z", 2020),
    ]


def test_strings_comments_and_cross_references():
    found = survey(
        {
            "p.bib": '@string{sea = "Sea Conference"}\n@comment{nothing}\n'
            "@proceedings{v, title = sea, year = 2018}\n"
            "@inproceedings{p, title = {Tides}, crossref = {v}, note = {Cited by: 4}}\n"
        }
    )
    (paper,) = found.papers
    assert (paper.venue, paper.year, paper.citations) == ("Sea Conference", 2018, 4)
    assert reasons(found) == [(3, "a whole volume")]


def test_latex_in_names_and_text():
    extra = (
        r"author = {M{\"u}ller, J. and {Salt and Sea Group} and"
        "\n  Wei Wang 0001 and van Dam, Jr., Piet and others},\n"
        r"abstract = {95% of R\&D costs $5, see \href{http://u}{the page} and \texttt{x}.},"
        "\n"
    )
    (paper,) = papers(entry("{BERT} at {S}ea", extra=extra))
    assert paper.title == "BERT at Sea"
    assert paper.authors == ("J. Müller", "Salt and Sea Group", "Wei Wang", "Piet van Dam Jr.")
    assert paper.abstract == "95% of R&D costs $5, see the page and x."


def test_strings_cannot_double_without_end():
    doubling = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    with pytest.raises(InputError, match="limit of 200,000 characters"):
        papers('@string{s0 = "ha"}\n' + doubling)


@pytest.mark.parametrize("quoted", ["@tidewatch (a feed)", "@misc{x, title={Other}}"])
def test_an_at_sign_in_a_value_starts_no_entry(quoted):
    text = f"@misc{{a,title={{Tides}},abstract={{See\n{quoted} daily.}},year=2020}}\n"
    (paper,) = papers(text)
    assert (paper.title, paper.year, paper.abstract[-6:]) == ("Tides", 2020, "daily.")


@pytest.mark.parametrize("last", ["", ', pages = "1--9"', ' # ""'])
def test_a_quoted_value_may_hold_what_looks_like_a_field(last):
    abstract = "Tides rose (p = 0.01, slope = 4,\n size = {9}) twice."
    found = survey(
        {"p.bib": f'@misc{{a, title = "Tides", year = 2020, abstract = "{abstract}"{last}}}'}
    )
    assert found.papers[0].abstract == "Tides rose (p = 0.01, slope = 4, size = 9) twice."
    assert not any("out of place" in warning for warning in found.warnings)


def volume(name, year):
    return f"@proceedings{{{name}, booktitle = {{{name}}}, year = {year}}}\n"


def bare(title, more=""):
    return f"@inproceedings{{k, title = {{{title}}}{more}}}\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (bare("A") + volume("Sea", 2020), [("Sea", 2020)]),
        (volume("Sea", 2020) + bare("A", ", date = {2020-05}"), [("Sea", 2020)]),
        (volume("Sea", 2020) + bare("A", ", booktitle = {Sea}"), [("Sea", 2020)]),
        (
            volume("Sea", 2020) + bare("A") + volume("Air", 2021) + bare("B"),
            [("Sea", 2020), ("Air", 2021)],
        ),
        (volume("Sea", 2020) + bare("A", ", year = 2011"), [("None given", 2011)]),
        (volume("Sea", 2020) + bare("A", ", booktitle = {Air}"), []),
        (bare("A") + volume("Sea", 2020) + bare("B") + volume("Air", 2021), []),
    ],
)
def test_a_paper_takes_venue_and_year_from_the_volume_that_is_plainly_its_own(text, expected):
    found = papers(text, default_venue="None given")
    assert [(each.venue, each.year) for each in found] == expected


def test_subtitles_tell_papers_apart():
    text = "".join(entry("Tides", extra=f"subtitle = {{{each}}},") for each in ("{N}eap", "Spring"))
    assert titles(papers(text)) == ["Tides: Neap", "Tides: Spring"]
