"""The starter report, built once for every test that wants a whole site."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.support.starter import STARTER


@pytest.fixture(scope="session", autouse=True)
def session_cache(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """The default cache of every build in the tests: shared among them, and never the user's."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRACKRECORD_CACHE", os.fspath(folder))
        yield folder


@pytest.fixture(scope="session")
def _starter(tmp_path_factory: pytest.TempPathFactory, session_cache: Path):
    from trackrecord.build import Inputs, run
    from trackrecord.work.pool import Pool

    site = tmp_path_factory.mktemp("starter") / "site"
    with Pool(jobs=2, cache=session_cache) as pool:
        return run(Inputs((STARTER,)), site, pool), site


@pytest.fixture(scope="session")
def starter_report(_starter):
    """The `Report` of the starter."""
    return _starter[0].report


@pytest.fixture(scope="session")
def starter_site(_starter) -> Path:
    """The folder that the starter was published to. Tests must not change it."""
    return _starter[1]
