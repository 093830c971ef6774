import sys

import numpy as np
import psutil
import pytest

from tests.support.processes import alive, finish, needs_posix, started, wait_until
from tests.support.steps import (
    Errand,
    errands_run,
    fail,
    modules_loaded,
    most_threads,
    run_errand,
    squares,
)
from trackrecord.analysis.libraries import load_libraries
from trackrecord.errors import InputError, TrackrecordError
from trackrecord.progress import Listener
from trackrecord.work.pool import Pool


def submit(pool, function, argument):
    return pool.start("topics", "ALOFT 2020", function, argument)


def test_a_cached_result_equals_the_fresh_one_and_starts_no_worker(tmp_path):
    with Pool(cache=tmp_path) as pool:
        fresh = submit(pool, squares, 3)()
    others = psutil.Process().children()
    with Pool(cache=tmp_path) as pool:
        cached = submit(pool, squares, 3)()
        assert psutil.Process().children() == others
    np.testing.assert_array_equal(fresh, np.array([0, 1, 4], np.float32), strict=True)
    np.testing.assert_array_equal(cached, fresh, strict=True)


def test_steps_start_in_order_and_are_counted_for_the_listener(tmp_path):
    heard = []

    class Recorder(Listener):
        def progress(self, stage):
            heard.append(stage)

    log = tmp_path / "log"
    for names in ("b", "edcba"):
        with Pool(jobs=1, cache=tmp_path, listener=Recorder()) as pool:
            pending = [submit(pool, run_errand, Errand(name, str(log))) for name in names]
            assert "".join(each() for each in pending) == names.upper()
    assert [name for name, _ in errands_run(log)] == list("bedca")
    last = heard[-1]
    assert (last.name, last.steps, last.done, last.cached) == ("topics", 5, 5, 1)
    assert last.seconds > 0


def test_two_jobs_run_at_once_and_end_with_the_pool(tmp_path):
    log = tmp_path / "log"
    with Pool(jobs=2) as pool:
        for name in "abc":
            submit(pool, run_errand, Errand(name, str(log), gate=str(tmp_path / "never")))
        wait_until(lambda: len(errands_run(log)) == 2)
    workers = dict(errands_run(log))
    assert sorted(workers) == ["a", "b"]
    assert alive(workers.values()) == []


def test_a_step_has_one_thread_whatever_the_environment_says(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    with Pool(jobs=1) as pool:
        assert submit(pool, most_threads, None)() == 1


def test_each_kind_of_failure_is_told_apart_and_spares_the_other_steps(tmp_path):
    expected = {
        "natively": (TrackrecordError, r"ALOFT 2020 \(topics\): .*crashed"),
        "input": (InputError, r"^Oh dear\.$"),
        "memory": (TrackrecordError, r"ALOFT 2020 .*out of memory"),
        "bug": (RuntimeError, r"(?s)ALOFT 2020 .*in fail.*ZeroDivisionError"),
    }
    with Pool(jobs=1, cache=tmp_path) as pool:
        for how, (error, message) in expected.items():
            with pytest.raises(error, match=message):
                submit(pool, fail, how)()
        assert not any(tmp_path.iterdir())
        assert len(submit(pool, squares, 2)()) == 2


def test_fewer_than_one_job_is_bad_input():
    with pytest.raises(InputError, match="at least 1"):
        Pool(jobs=0)


SCRIPT = """
import sys
from tests.support.steps import Errand, run_errand
from trackrecord.work.pool import Pool

print("started")
with Pool(jobs=2) as pool:
    print(pool.start("s", "n", run_errand, Errand("a", *sys.argv[1:]))())
"""


@pytest.fixture
def script(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    return [sys.executable, str(tmp_path / "script.py"), str(tmp_path / "log")]


def test_a_script_needs_no_main_guard(script):
    assert finish(script).stdout == "started\nA\n"


@needs_posix
def test_a_busy_worker_does_not_outlive_a_killed_parent(script, tmp_path):
    with started([*script, str(tmp_path / "never")]) as parent:
        wait_until(lambda: errands_run(tmp_path / "log"))
        [(_, worker)] = errands_run(tmp_path / "log")
        assert alive([worker])
        parent.kill()
        wait_until(lambda: not alive([worker]))


def test_workers_that_load_ahead_take_the_steps_and_end_with_the_pool(tmp_path):
    with Pool(jobs=1) as pool:
        pool.warm_up(load_libraries)
        assert "simplemma" in submit(pool, modules_loaded, None)()
        submit(pool, run_errand, Errand("a", str(tmp_path / "log")))()
    [(_, worker)] = errands_run(tmp_path / "log")
    assert not alive([worker])
