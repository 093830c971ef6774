"""A real Dask scheduler and two workers on loopback, each in its own folder."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from tests.support.models import tiny_model
from tests.support.processes import alive, contents, invoke, started, wait_until
from tests.support.steps import Errand, errands_run, fail, run_errand, squares
from trackrecord.errors import InputError, TrackrecordError
from trackrecord.meaning import embedded
from trackrecord.text.sentence_model import find_model
from trackrecord.work import cluster
from trackrecord.work.pool import Pool

distributed = pytest.importorskip("distributed", reason="needs the extra 'cluster'")

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


def dask(folder, *arguments):
    folder.mkdir()
    program = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
    return started(program, cwd=folder, stderr=subprocess.DEVNULL)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    file = folder / "scheduler.json"
    with dask(folder / "scheduler", "scheduler", "--port", 0, "--scheduler-file", file):
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"]


@contextmanager
def workers(address, folder, count):
    options = ["--nthreads", 1, "--no-nanny", "--local-directory", "."]
    with distributed.Client(address, set_as_default=False) as client:
        with ExitStack() as stack:
            processes = [
                stack.enter_context(dask(folder / f"worker-{n}", "worker", address, *options))
                for n in range(count)
            ]
            client.wait_for_workers(count)
            yield processes
        wait_until(lambda: not client.nthreads())


def test_the_bytes_match_a_local_build_though_a_worker_is_killed(
    address, content, small_site, tmp_path
):
    site, cache = tmp_path / "site", tmp_path / "cache"
    with workers(address, tmp_path, 2) as (doomed, _), ThreadPoolExecutor(1) as thread:
        options = ("-o", site, "--scheduler", address, "--cache", cache)
        build = thread.submit(invoke, "build", content, *options)
        at_work = psutil.Process(doomed.pid).children
        wait_until(lambda: build.done() or (any(cache.glob("steps/text/*")) and at_work()))
        assert not build.done()
        doomed.kill()
        assert build.result().exit_code == 0
    assert contents(site) == contents(small_site)


def test_texts_are_embedded_there_as_they_are_here(address, tmp_path):
    model = find_model(".", tiny_model(tmp_path / "model", ["kite sail", "pigeon"]), print)
    with workers(address, tmp_path, 1), Pool(scheduler=address) as pool:
        assert embedded(model, ["a sail", "pigeon", "kite"], pool).tolist() == [
            [1, 0],
            [0, 1],
            [1, 0],
        ]


def test_a_step_outlives_its_worker_and_failures_are_named(address, tmp_path, monkeypatch):
    def run(function, argument):
        return pool.start("topics", "ALOFT 2020", function, argument)

    log, gate = tmp_path / "log", tmp_path / "gate"
    with workers(address, tmp_path, 2), Pool(scheduler=address) as pool:
        pending = run(run_errand, Errand("a", str(log), str(gate)))
        wait_until(lambda: errands_run(log))
        [(_, child)] = errands_run(log)
        psutil.Process(child).parent().kill()
        wait_until(lambda: not alive([child]))
        gate.touch()
        assert pending() == "A"
        assert len(errands_run(log)) == 2

        with pytest.raises(TrackrecordError, match=r"ALOFT 2020 .*crashed"):
            run(fail, "natively")()
        monkeypatch.setattr(cluster, "version", lambda _: "another")
        with pytest.raises(TrackrecordError, match="other versions"):
            run(squares, 1)()


def test_a_scheduler_without_workers_is_reported(address, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_WAIT_SECONDS", 0.1)
    with pytest.raises(InputError, match="has no workers"):
        Pool(scheduler=address)


def test_a_scheduler_that_does_not_answer_is_reported(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="Cannot reach a Dask scheduler"):
            Pool(scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_without_dask_the_extra_is_named(address, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"\[cluster\]"):
        Pool(scheduler=address)
