import os

import pytest

from trackrecord.errors import InputError
from trackrecord.work.cache import LIMIT_VARIABLE, Cache, StageSize

A, B, C, D = (letter * 64 for letter in "abcd")


def entry(folder, key):
    return next(folder.rglob(key))


def test_an_entry_is_found_by_a_later_build(tmp_path):
    Cache(tmp_path).put("topic fits", A, b"data")
    later = Cache(tmp_path)
    assert (later.get("topic fits", A), later.get("topic fits", B)) == (b"data", None)
    assert later.warnings() == []


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-1], lambda b: b"", lambda b: b + b"!", lambda b: b[:-1] + b"?"]
)
def test_a_damaged_entry_is_a_miss_and_is_reported(tmp_path, damage):
    cache = Cache(tmp_path)
    cache.put("fits", A, b"data")
    path = entry(tmp_path, A)
    path.write_bytes(damage(path.read_bytes()))
    assert cache.get("fits", A) is None
    assert "Damaged" in cache.warnings()[0]


def test_a_whole_entry_under_another_key_is_a_miss(tmp_path):
    cache = Cache(tmp_path)
    cache.put("fits", A, b"data")
    entry(tmp_path, A).rename(entry(tmp_path, A).with_name(B))
    assert cache.get("fits", B) is None


def test_trimming_drops_the_longest_unused_down_to_the_limit(tmp_path, monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "1")
    for age, key in enumerate((A, B, C)):
        Cache(tmp_path).put("fits", key, bytes(300_000))
        os.utime(entry(tmp_path, key), (age, age))
    Cache(tmp_path).get("fits", A)
    cache = Cache(tmp_path)
    cache.put("fits", D, bytes(300_000))
    cache.trim()
    assert [key for key in (A, B, C, D) if cache.get("fits", key)] == [A, C, D]


def test_trimming_spares_the_build_that_has_just_run(tmp_path, monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "0")
    Cache(tmp_path).put("fits", A, b"old")
    cache = Cache(tmp_path)
    cache.put("fits", B, b"new")
    cache.trim()
    assert (cache.get("fits", A), cache.get("fits", B)) == (None, b"new")


def test_usage_and_clearing_touch_only_entries(tmp_path):
    cache = Cache(tmp_path)
    cache.put("fits", A, bytes(68))
    cache.put("fits", B, bytes(68))
    cache.put("drawing", C, bytes(18))
    notes = entry(tmp_path, A).with_name("notes.txt")
    notes.write_text("mine")
    assert cache.usage() == [StageSize("fits", 2, 200), StageSize("drawing", 1, 50)]
    cache.clear()
    assert cache.usage() == []
    assert notes.read_text() == "mine"


def test_a_limit_that_is_no_number_is_bad_input(tmp_path, monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "2GB")
    with pytest.raises(InputError, match=LIMIT_VARIABLE):
        Cache(tmp_path)
