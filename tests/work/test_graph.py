"""Steps that take other steps as arguments."""

import operator
import os

import pytest

from tests.support.steps import Errand, errands_run, fail, run_errand, squares
from trackrecord.corpus.records import Submission
from trackrecord.errors import InputError
from trackrecord.work.graph import Graph
from trackrecord.work.pool import Pool


def test_a_step_is_given_the_results_of_others_alone_in_a_list_or_in_part():
    with Pool(jobs=1) as pool:
        graph = Graph(pool)
        rows = graph.each(squares, graph.here(list, range(2, 4)))
        total = graph.here(sum, [rows[1][2], graph.step(squares, 4).size, 100], start=1000)
        assert graph.compute(total) == 1108


def test_only_what_the_result_needs_is_run_and_here_is_this_process():
    with Pool(jobs=1) as pool:
        graph = Graph(pool)
        graph.step(fail, "bug")
        assert graph.compute(graph.here(os.getpid)) == os.getpid()
        assert not pool.timings.stages


def test_a_failure_ends_the_steps_that_still_wait(tmp_path):
    stuck = Errand("a", str(tmp_path / "log"), gate=str(tmp_path / "never"))
    with pytest.raises(InputError, match="Oh dear"), Pool(jobs=1) as pool:
        graph = Graph(pool)
        graph.compute(
            graph.here(operator.add, graph.each(run_errand, [stuck] * 3), graph.here(fail, "input"))
        )
    assert len(errands_run(tmp_path / "log")) <= 1


def test_a_free_worker_takes_the_step_of_the_lowest_rank(tmp_path):
    log, gate = str(tmp_path / "log"), tmp_path / "gate"
    with Pool(jobs=1) as pool:
        ranks = {"first": 0, "late": 9, "early": 1}
        waits = [
            pool.start("s", n, run_errand, Errand(n, log, str(gate)), rank=ranks[n]) for n in ranks
        ]
        gate.touch()
        assert [wait() for wait in waits] == ["FIRST", "LATE", "EARLY"]
    assert [name for name, _ in errands_run(tmp_path / "log")] == ["first", "early", "late"]


def test_no_step_may_be_given_a_submission():
    secret = Submission.__new__(Submission)
    with pytest.raises(AssertionError, match="must not reach"), Pool(here=True) as pool:
        graph = Graph(pool)
        graph.compute(graph.step(squares, [secret]))
