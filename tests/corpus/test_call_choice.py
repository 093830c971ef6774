"""Finding the list of topics among everything else that a call holds."""

import pytest

from tests.support.reading import SHARED, parse_call
from trackrecord.corpus.calls.choice import CallEvidence
from trackrecord.corpus.calls.reading import read_call, understand
from trackrecord.corpus.calls.writing import call_markdown
from trackrecord.corpus.formats.sheet import UnreadableError
from trackrecord.corpus.records import Track
from trackrecord.errors import InputError

FAULTS = SHARED / "faults" / "calls"
NAMES = ["Glaciers", "Sea ice", "Snow cover", "Permafrost"]
LIST = "".join(f"- {name}\n" for name in NAMES)
LINES = "".join(f"{name}\n" for name in NAMES)
ITEMS = "".join(f"<li>{name}</li>" for name in NAMES)
BUSINESS = """
## Paper categories

- Full papers (10 pages)
- Short papers (4 pages)
- Posters

## Review criteria

- Novelty
- Soundness
- Clarity
- Relevance
- Impact

## Use of Language Models

Authors must say which tools they used.

## Invited Speakers

- Ana Diaz
- Bo Li

## Frequently asked

- May I send two papers?
- Is there a fee?

## Partners

- Polar Foundation
- Frost Fund
"""
PAGES = {
    "no heading": f"We meet in Oslo.\n\nAreas of interest include:\n\n{LIST}{BUSINESS}",
    "last": f"# ICE 2031\n{BUSINESS}\n## Scope\n\n{LIST}",
    "under dates": f"## Dates\n\n- Due: 3 May\n\nThe topics are as follows.\n\n{LIST}{BUSINESS}",
    "a hint": f"# ICE 2031\n\nWe welcome work on:\n\n{LIST}{BUSINESS}",
    "wrapped lead-in": f"Our topics include, but\nare not limited to\n\n{LIST}{BUSINESS}",
    "formats after": f"## Topics\n{LIST}\nWe take these types of papers:\n\n- Surveys\n- Tools\n",
    "out of scope": f"## Scope\n{LIST}\nThe following topics are out of scope:\n\n- Rain\n- Fog\n",
    "in two parts": "Topics include:\n- Glaciers\n- Sea ice\n\nWe also welcome these topics:\n"
    "- Snow cover\n- Permafrost\n",
    "a question among them": f"## Topics\n{LIST}- What comes next?\n",
    "a format among them": f"## Topics\n{LIST}- Position papers\n",
    "numbered sections": f"## 1. Introduction\nWe meet.\n## 2. Topics\n{LIST}"
    "## 3. Important dates\n- Due: 3 May 2031\n",
    "numbered plain sections": f"1. Introduction\nWe meet in Oslo.\n\n2. Topics\n{LIST}\n"
    "3. Submission\nPapers must be short.\n",
    "pasted": f"Home\nProgramme\nTravel\nPartners\n\nICE is a meeting on cold places.\n\nTopics\n"
    f"{LINES}\nReviewing\nPapers must be anonymous.\n\nGeneral Chairs\nAna Diaz\nBo Li\n",
    "capitals": f"ICE 2031\n\nTOPICS\n\n{LIST}\nIMPORTANT DATES\n\n- Due: 3 May\n\nPARTNERS\n\n"
    "- Polar Foundation\n- Frost Fund\n",
    "a table of dates": f"| Title | Summary |\n|--|--|\n| Due | 3 May |\n\n## Topics\n{LIST}",
    "a table of topics": "# ICE 2031\n\nWe meet in Oslo.\n\n| Track | Keywords |\n|--|--|\n"
    + "".join(f"| {name} | |\n" for name in NAMES)
    + "\nPapers must be short.\n",
    "tags elsewhere": f"## Dates\n{{% include dates.html %}}\n## Topics\n{LIST}",
    "html in markdown": f"# ICE 2031\n\n## Topics\n\n<ul>\n{ITEMS}\n</ul>\n{BUSINESS}",
    "a menu": "<body><ul>"
    + "".join(
        f"<li><a href=x>{name}</a></li>" for name in ("Travel", "Hotels", "Oslo", "Map", "Fun")
    )
    + f"</ul><h1>ICE 2031</h1><ul>{ITEMS}</ul></body>",
    "columns": "<h2>Themes</h2><div><ul><li>Glaciers<li>Sea ice</ul></div>"
    "<div><ul><li>Snow cover<li>Permafrost</ul></div><h2>Partners</h2><ul><li>A Co<li>B Co</ul>",
    "cards": "<h2>Research areas</h2>"
    + "".join(f"<div><h4>{name}</h4><p>Submissions should be about it.</p></div>" for name in NAMES)
    + "<h2>Travel</h2><p>Oslo has an airport.</p>",
    "line breaks": f"<body><p><b>Topics of interest<br></b>{'<br>'.join(NAMES)}</p>"
    "<p><b>Important dates</b><br>Due: 3 May</p></body>",
    "described items": "<h2>Topics</h2><ul>"
    + "".join(f"<li><p>{name}</p><p>This is about cold things.</p></li>" for name in NAMES)
    + "</ul>",
    "typed bullets in items": "<h2>Topics</h2><ul>" + ITEMS.replace("<li>", "<li>► ") + "</ul>",
    "numbered with a hyphen": "".join(f"## Theme-{n}: {x}\n- maps\n" for n, x in enumerate(NAMES)),
    "one section of a guide": "## Our model\nIce is old.\n## The parts\n"
    + "".join(f"### {name}\nTopics include:\n- maps\n- models\n" for name in NAMES)
    + "## History\n- Second version\n- First version\n## Contact\nWrite to us.\n",
    "sessions": "<h3>ice club</h3><h2>Dates</h2><p>3 May 2031</p><h2>Thematic sessions</h2>"
    + "".join(f"<h4>{name}</h4><p>It is cold, and we welcome studies of it.</p>" for name in NAMES),
    "a call among news": "## News\nWe have a logo.\n## The meeting\n"
    f"### Topics\n{LIST}### Important dates\n- Due: 3 May\n## Travel\nOslo has an airport.\n",
    "tracks and then travel": "".join(f"## {name}\n- maps\n- models\n" for name in NAMES)
    + "## Dates\n- Due: 3 May\n## Travel\nOslo has an airport.\n",
    "a layout table": f"<table><tr><td>Topics of interest:<td><ol>{ITEMS}</ol></table>",
    "preformatted": f"<html><pre>We meet.\n\nTopics:\n{LIST}\nDeadline: 3 May</pre></html>",
    "bold lines": "**Call for papers**\n\nWe meet.\n\n**Topics**\n\n"
    + "".join(f"**{name}**\n- maps\n- models\n\n" for name in NAMES)
    + "**Submission**\n\nUse the form.\n\n**Travel**\n\nOslo is easy to reach.\n",
    "areas with their own topics": "".join(
        f"## {name}\nTopics include:\n- maps\n- models\n" for name in NAMES
    )
    + "## Important dates\n- Due: 3 May\n",
}


def names(text):
    return [track.name for track in parse_call(text)]


@pytest.mark.parametrize("page", PAGES)
def test_the_topics_are_found_without_doubt(page):
    assert names(PAGES[page]) == NAMES


@pytest.mark.parametrize(
    "form",
    [
        "{}\n",
        "- {}\n",
        "## {}\n",
        "## {}\n- theory\n- practice\n",
        "{}: theory; practice\n",
        "{}:\n- theory\n- practice\n",
        "## {}\nWe invite submissions that study it.\n",
        "## {}\nThis track covers what reviewers and authors do.\n",
    ],
)
@pytest.mark.parametrize(
    "wanted",
    [
        ["Ethics", "Privacy policy", "Question answering", "Peer review", "Special Topics"],
        ["Ethics", "Peer review"],
        ["Speaker recognition", "Image registration", "Topic models", "Code review", "News"],
        ["Brain areas", "Call centres", "Random fields", "Template matching", "Link analysis"],
    ],
)
def test_tracks_may_sound_like_business(form, wanted):
    assert names("".join(map(form.format, wanted))) == wanted


def test_only_topics_are_sub_tracks():
    read = understand(
        "## Areas\n### Area 1: Ice\nWork on frozen water.\n\nTopics of interest include:\n"
        "- floes\n- Models that are stable\n"
        "- Papers are due on 3 May\n- Why does it melt?\n\n**Area chairs**\n- Ana Diaz\n\n"
        "**Example papers**\n- On floes\n- More on floes\n### Area 2: Snow\n- drifts\n"
        "- Bo Li (Frost University)\n",
        CallEvidence(),
    )
    assert read.tracks == (
        Track("Ice", ("floes", "Models that are stable"), "Work on frozen water.", "1"),
        Track("Snow", ("drifts",), "", "2"),
    )
    assert {"Why does it melt?", "Area chairs", "Example papers"} < set(read.passed_over)


@pytest.mark.parametrize(
    ("item", "name", "sub_tracks"),
    [
        ("**Models** of ice: floes, bergs", "Models of ice", ("floes", "bergs")),
        ("**Radar** (SAR) for ice", "Radar (SAR) for ice", ()),
        ("**Ice** (floes, bergs, ...)", "Ice", ("floes", "bergs")),
        ("**Ice**: Efforts to map the way in which floes drift north, or south", "Ice", ()),
        ('![icon](i.svg "Ice") Ice', "Ice", ()),
    ],
)
def test_the_parts_of_an_item(item, name, sub_tracks):
    first = parse_call(f"- {item}\n- Snow: drifts, crust\n- Hail: size, damage\n")[0]
    assert (first.name, first.sub_tracks) == (name, sub_tracks)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"## Topics\n{LIST}## Themes\n- Rain\n- Fog\n- Dew\n", "Rain, Fog, Dew"),
        ("We meet. Topics include glaciers, sea ice, snow and hail, and fog.\n", "a sentence"),
        (
            f"{LIST}\n## Rules\n" + "Authors must be brief and to the point.\n\n" * 9,
            "nothing intro",
        ),
    ],
)
def test_a_doubtful_choice_stops_and_says_why(text, doubt):
    with pytest.raises(UnreadableError, match=doubt):
        parse_call(text)


@pytest.mark.parametrize("page", [BUSINESS, BUSINESS.partition("## Partners")[0]])
def test_a_page_without_topics_stops(page):
    with pytest.raises(UnreadableError, match="not clear which list"):
        parse_call(f"# ICE 2031\n{page}")


def test_groups_of_topics_are_tracks_under_any_heading():
    groups = "Topics on land\n\n- Glaciers\n- Snow\n\nTopics at sea\n\n- Floes\n- Bergs\n"
    assert names(f"Dates\n-----\nDue: 3 May\n\n{groups}") == ["Topics on land", "Topics at sea"]


def test_a_template_is_refused_with_its_line(tmp_path):
    (tmp_path / "cfp.md").write_text("## Topics\n\n{% for a in areas %}\n- {{ a }}\n{% endfor %}\n")
    with pytest.raises(InputError, match=r"cfp\.md: this is a template .* line 3.* built page"):
        read_call(tmp_path / "cfp.md")


def test_a_heading_may_be_a_symbol():
    assert names("## Ice\n- floes\n## ❄\n- flakes\n") == ["Ice", "❄"]


def test_a_draft_keeps_every_track_and_no_dates_added_to_it():
    draft = "# Call for papers, 2031\n\n## 1. Overview\n\n## 2. Ice\n\n- floes\n\n## 3. Snow\n"
    assert names(draft) == ["Overview", "Ice", "Snow"]
    assert names(f"{draft}\n## Important dates\n\n- Due: 3 May\n") == ["Overview", "Ice", "Snow"]


def test_what_is_marked_to_be_read_as_written_is():
    tracks = (
        Track("Topics", ("Why?", "May 4 protests", "etc."), "Authors must."),
        Track("Important Dates", ("{{ braces }}", "a {#b}", "Chair: design"), "", "A"),
        Track("2031 visions", ("<!-- x",), "", "1.2"),
    )
    assert parse_call(call_markdown("Call", tracks)) == tracks


def test_endless_nesting_is_refused():
    with pytest.raises(UnreadableError, match="nested"):
        parse_call("<ul><li><b>a" * 500 + "</body>")


FOUR = {"Pebbles": 3, "Birds": 3, "Tides": 3, "Nets": 3}
BARE = {"Pebble sorting": 0, "Bird counts": 0, "Tide gauges": 0, "Net mending": 0}


@pytest.mark.skipif(not FAULTS.is_dir(), reason="the shared faults are not beside this checkout")
@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("list-under-dates.md", FOUR),
        ("list-under-submission.md", FOUR),
        ("bold-notice.html", BARE),
        ("formats-not-topics.html", BARE),
        ("chairs.html", {"Pebbles": 2, "Birds": 2}),
        ("areas-in-a-guide.md", {"Pebbles & Sand": 2, "Birds": 2, "Tides & Surges": 2}),
        ("symbol-heading.md", {"Vision": 1, "🤖": 2, "🚀 Space": 1}),
        ("template-tags.md", None),
    ],
)
def test_the_shared_faults(name, wanted):
    if wanted is None:
        with pytest.raises(InputError, match="template"):
            read_call(FAULTS / name)
    else:
        assert {track.name: len(track.sub_tracks) for track in read_call(FAULTS / name)} == wanted


@pytest.mark.skipif(not FAULTS.is_dir(), reason="the shared faults are not beside this checkout")
@pytest.mark.parametrize(
    ("name", "first", "count"),
    [
        ("call-sessions.html", "Sea Ballads", 4),
        ("call-categories.html", "Wound care", 4),
        ("call-guide.md", "Kites", 3),
        ("call-track-prefix.html", "Soils", 2),
        ("call-groups.txt", "General topics related to structures", 2),
    ],
)
def test_the_shared_pages(name, first, count):
    tracks = read_call(FAULTS.parent / "reading" / name)
    assert (tracks[0].name, len(tracks)) == (first, count)
