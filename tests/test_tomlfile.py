import pytest

from trackrecord.errors import InputError
from trackrecord.settings import Settings
from trackrecord.tomlfile import read_toml

CLEAN = """title = "Café’s report"
[publish]
submission_counts = true
[venues.XY]
aliases = ["Sea"]
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "report.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_toml(path, Settings)

    return read


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace('"Café’s report"', "“Café’s report”"),
        CLEAN.replace(" = ", "\xa0= "),
        CLEAN.replace("true", "True"),
        CLEAN.replace("[publish]\nsubmission_", "[Publish]\nSubmission-"),
        CLEAN.replace('["Sea"]', '"Sea"'),
    ],
)
def test_the_same_settings_however_typed(read, typed):
    assert read(typed) == read(CLEAN) != Settings()


def test_every_problem_is_reported_at_once(read):
    with pytest.raises(InputError) as caught:
        read(
            'titel = "x"\n[topics]\ncount = 1\nseed = 2\n[site]\ncolour = "red"\n'
            '[[fetch]]\nvenue = "XY"\nyears = "2024-2020"\n'
        )
    problems = [line.partition("report.toml: ")[2] for line in str(caught.value).splitlines()]
    assert sorted(problems) == [
        "fetch[1].service is missing.",
        "fetch[1].years should run from an earlier to a later year, 1600-2200, but is '2024-2020'.",
        """site.colour should be a colour such as "#1a5fb4", but is 'red'.""",
        "titel is not a setting. Did you mean title?",
        "topics.count should be greater than or equal to 2, but is 1.",
        "topics.seed is not a setting. Move seed to the top of the file, above the first [table].",
    ]


def test_bad_syntax_shows_its_line(read):
    with pytest.raises(InputError, match=r"(?s)line 2.*title = Seas"):
        read("seed = 1\ntitle = Seas\n")


def test_nesting_is_limited(read):
    with pytest.raises(InputError, match="too deeply"):
        read("title = " + "[" * 50_000)
