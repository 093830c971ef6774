import shutil

import pytest

from tests.support.steps import fail, squares
from trackrecord.work import steps
from trackrecord.work.steps import key_of

MODULES = ("trackrecord.text.a", "trackrecord.analysis.b.c", "trackrecord.render.d")


@pytest.fixture
def versions(tmp_path, monkeypatch):
    """The versions of MODULES in a copy of the package, read anew at each call."""
    shutil.copytree(steps._PACKAGE, tmp_path / "trackrecord")
    monkeypatch.setattr(steps, "_PACKAGE", tmp_path / "trackrecord")

    def read():
        steps.version.cache_clear()
        steps._part_version.cache_clear()
        return [steps.version(module) for module in MODULES]

    yield read
    monkeypatch.undo()
    read()


def test_a_key_follows_the_function_and_the_argument():
    keys = [key_of(*each) for each in ((squares, 1), (squares, 1), (squares, 2), (fail, 1))]
    assert keys[0] == keys[1]
    assert len(set(keys)) == 3


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        ("settings.py", [True, True, True]),
        ("text/words.txt", [True, True, True]),
        ("analysis/__init__.py", [False, True, True]),
        ("render/__init__.py", [False, False, True]),
        ("publish/output.py", [False, False, False]),
    ],
)
def test_an_edit_outdates_only_what_lies_downstream(tmp_path, versions, edited, stale):
    before = versions()
    (tmp_path / "trackrecord" / edited).write_text("# edited")
    assert [old != new for old, new in zip(before, versions(), strict=True)] == stale


@pytest.mark.parametrize(
    "library", ["matplotlib", "wordcloud", "font-source-sans-pro", "font-source-serif-pro"]
)
def test_a_new_font_or_drawing_library_redraws_and_refits_nothing(versions, monkeypatch, library):
    before, installed = versions(), steps._installed
    monkeypatch.setattr(steps, "_installed", lambda n: "0" if n == library else installed(n))
    assert [old != new for old, new in zip(before, versions(), strict=True)] == [False, False, True]


@pytest.mark.parametrize("library", ["gensim", "textblob", "scikit-learn", "simplemma", "tomotopy"])
def test_a_new_library_of_the_analysis_outdates_everything(versions, monkeypatch, library):
    before, installed = versions(), steps._installed
    monkeypatch.setattr(steps, "_installed", lambda n: "0" if n == library else installed(n))
    assert not set(before) & set(versions())
