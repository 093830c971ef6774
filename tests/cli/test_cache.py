from tests.support.processes import invoke
from trackrecord.work.cache import Cache


def test_the_cache_is_shown_by_stage_and_cleared(tmp_path):
    Cache(tmp_path).put("topics", "a" * 64, bytes(1_500_000))
    heading, row = invoke("cache", "--cache", tmp_path).stdout.splitlines()
    assert heading == f"{tmp_path}: 1 entries, 1.5 MB of 2,000.0 MB"
    assert row.split() == ["topics", "1", "1.5", "MB"]
    assert "Removed 1 " in invoke("cache", "--cache", tmp_path, "--clear").stdout
    assert Cache(tmp_path).usage() == []


def test_the_default_folder_is_named_and_looking_does_not_make_it(tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKRECORD_CACHE", str(tmp_path / "unused"))
    assert invoke("cache").stdout.startswith(f"{tmp_path / 'unused'}: 0 entries")
    assert not (tmp_path / "unused").exists()
