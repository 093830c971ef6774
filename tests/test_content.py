import pytest

from tests.support.reading import write
from trackrecord.content import open_content
from trackrecord.errors import InputError


def test_a_content_folder_beside_paper_files(tmp_path):
    write(tmp_path, {"c/report.toml": 'title = "Seas"', "p.csv": ""})
    content = open_content([tmp_path / "p.csv", tmp_path / "c"])
    assert (content.folder, content.sources) == (tmp_path / "c", (tmp_path / "p.csv",))
    assert content.settings.title == "Seas"


def test_overrides_are_laid_over_the_file(tmp_path):
    write(tmp_path, {"report.toml": "seed = 2\n[Topics]\nCount = 9\nrelevance = 0.5"})
    overrides = [
        "topics.count=30",
        "title=2024",
        "trends.years=[2019, 2020]",
        "publish.review=false",
    ]
    settings = open_content([tmp_path], overrides, seed=7).settings
    assert (settings.topics.count, settings.topics.relevance, settings.seed) == (30, 0.5, 7)
    assert (settings.title, settings.trends.years) == ("2024", (2019, 2020))
    assert not settings.publish.review


@pytest.mark.parametrize(
    ("overrides", "seed", "message"),
    [
        (["topics"], None, "--set takes KEY=VALUE"),
        (["topics.count=1"], None, "--set: topics.count should be greater than or equal to 2"),
        (["title.x=1"], None, "title is not a table"),
        ([], -1, "--seed: seed should be"),
    ],
)
def test_a_bad_override_is_blamed_on_its_option(tmp_path, overrides, seed, message):
    with pytest.raises(InputError, match=message):
        open_content([write(tmp_path, {"report.toml": 'title = "Seas"'})], overrides, seed)


def test_sources_that_cannot_be_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"a/report.toml": "", "b/report.toml": ""}))
    with pytest.raises(InputError, match="trackrecord init"):
        open_content([])
    with pytest.raises(InputError, match="both content folders"):
        open_content([tmp_path / "a", tmp_path / "b"])
