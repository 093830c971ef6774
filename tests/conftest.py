"""The starter report, built once for every test that wants a whole site."""

import gc
import os
import shutil
import signal
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import pytest
from filelock import FileLock

import trackrecord
from tests.support.starter import STARTER, small_content
from trackrecord.build import Inputs, open_pool, run
from trackrecord.progress import Listener
from trackrecord.work.pool import Pool
from trackrecord.work.workers import Workers


def pytest_configure() -> None:
    # A background job ignores SIGINT, as would every process that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # A build gets one worker unless it asks for more. Each worker spends seconds on imports, which
    # is a large part of a small build, and the tests that run beside it use the other cores.
    os.environ["LOKY_MAX_CPU_COUNT"] = "1"
    # Idle threads of linear algebra spin, in every process that the tests start.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # A run holds millions of objects, and by default the collector goes through them often.
    gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A temporary folder that all the workers of a parallel run share."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session", autouse=True)
def session_cache(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    """The default cache of every build in the tests: shared among them, and never the user's."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRACKRECORD_CACHE", os.fspath(folder))
        yield folder


class KeptWorkers(Workers):
    """They outlive a build, so that the next one need not import the libraries again."""

    def release(self) -> None:
        pass

    close = release


@pytest.fixture(scope="session", autouse=True)
def _kept_workers() -> Iterator[None]:
    """For every build in this process. A command in its own process starts and ends its own."""
    kept = KeptWorkers()

    class SharingPool(Pool):
        def __init__(self, **options) -> None:
            super().__init__(**options)
            if isinstance(self._workers, Workers):
                self._workers = kept

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(import_module("trackrecord.build"), "Pool", SharingPool)
        yield
    Workers.release(kept)


@pytest.fixture(scope="session")
def _starter(tmp_path_factory: pytest.TempPathFactory, run_folder: Path, session_cache: Path):
    """One worker fits it. The other workers, and later builds, find its steps in the cache."""
    site = tmp_path_factory.mktemp("starter") / "site"
    pool = open_pool(2, run_folder / "steps", None, Listener())
    with FileLock(run_folder / "starter.lock"), pool:
        built = run(Inputs((STARTER,)), site, pool)
    with FileLock(run_folder / "starter.lock"):
        shutil.copytree(run_folder / "steps", session_cache, dirs_exist_ok=True)
    return built, site


@pytest.fixture(scope="session")
def starter_report(_starter):
    """The `Report` of the starter."""
    return _starter[0].report


@pytest.fixture(scope="session")
def starter_site(_starter) -> Path:
    """The folder that the starter was published to. Tests must not change it."""
    return _starter[1]


@pytest.fixture
def content(tmp_path: Path) -> Path:
    """A small content folder of the test's own: two venues, 2024 and 2025."""
    return small_content(tmp_path / "content")


@pytest.fixture(scope="session")
def small_site(run_folder: Path, session_cache: Path) -> Path:
    """What `content` builds to. Its steps are then in the default cache."""
    site, cache = run_folder / "small/site", run_folder / "small/steps"
    with FileLock(run_folder / "small.lock"):
        if not site.exists():
            trackrecord.build(small_content(site.parent / "content"), site, jobs=2, cache=cache)
    shutil.copytree(cache, session_cache, dirs_exist_ok=True)
    return site
