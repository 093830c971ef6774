"""Copies of the process only ever save time: results and errors are those of working alone."""

import os
import signal
import sys
from functools import partial

import psutil
import pytest

from tests.support.processes import alive, command, contents, finish, invoke, started, wait_until
from tests.support.steps import Errand, errands_run, run_errand
from trackrecord.errors import InputError
from trackrecord.work import forks
from trackrecord.work.pool import Pool

pytestmark = pytest.mark.skipif(not forks.POSSIBLE, reason="only Linux forks")

HERE = os.getpid()


def process_id() -> int:
    return os.getpid()


def shared(tmp_path, in_copy=lambda: None, each=lambda item: None):
    """Who took which of 600 items. This process takes none until a copy has taken one."""

    def take(items) -> list[tuple[int, int]]:
        taken = []
        if os.getpid() == HERE:
            wait_until((tmp_path / "begun").exists)
        for item in items:
            if os.getpid() != HERE:
                (tmp_path / "begun").touch()
                in_copy()
            each(item)
            taken.append((item, os.getpid()))
        return taken

    return sorted(pair for share in forks.share_out(take, range(600), 2) for pair in share)


def test_every_item_is_taken_once_and_not_all_here(tmp_path):
    items, takers = zip(*shared(tmp_path), strict=True)
    assert items == tuple(range(600))
    assert set(takers) - {HERE}
    assert not any(map(psutil.pid_exists, set(takers) - {HERE}))


def test_the_items_of_a_killed_copy_are_not_lost(tmp_path):
    taken = shared(tmp_path, in_copy=lambda: os.kill(os.getpid(), signal.SIGKILL))
    assert taken == [(item, HERE) for item in range(600)]


def test_the_error_is_that_of_the_first_item_in_order(tmp_path):
    def refuse(item):
        if item >= 200:
            raise InputError(f"Item {item}.")

    with pytest.raises(InputError, match="Item 200"):
        shared(tmp_path, each=refuse)


def test_without_room_for_a_copy_the_work_is_done_here(tmp_path, monkeypatch):
    def refused():
        (tmp_path / "begun").touch()
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refused)
    open_files = psutil.Process().num_fds()
    assert shared(tmp_path) == [(item, HERE) for item in range(600)]
    assert psutil.Process().num_fds() <= open_files


@pytest.mark.parametrize(
    ("jobs", "own", "copied"), [(2, True, True), (1, True, False), (2, False, False)]
)
def test_only_our_own_process_is_copied_and_only_with_a_core_to_spare(jobs, own, copied):
    with Pool(jobs=jobs, own_process=own) as pool:
        assert (pool.ahead(partial(process_id)).result() != HERE) == copied


def test_a_copy_ends_with_the_pool(tmp_path):
    log = tmp_path / "log"
    with Pool(jobs=2, own_process=True) as pool:
        pool.ahead(partial(run_errand, Errand("a", str(log), gate=str(tmp_path / "never"))))
        wait_until(lambda: errands_run(log))
    assert not psutil.pid_exists(errands_run(log)[0][1])


def test_items_may_ask_for_a_step_that_was_still_running(tmp_path):
    gate = tmp_path / "gate"

    def take(items) -> list[str]:
        return [gate.touch() or f"{step.result()}{item}" for item in items]

    with Pool(jobs=2, own_process=True) as pool:
        errand = Errand("a", str(tmp_path / "log"), str(gate))
        step = pool.submit(run_errand, errand, stage="drawing", name="a chart")
        shares = pool.share_out(take, range(9))
    assert sorted(each for share in shares for each in share) == [f"A{n}" for n in range(9)]


def test_the_commands_copies_all_reply(content, small_site, tmp_path, monkeypatch):
    replies, reply = [], forks.Fork.reply
    monkeypatch.setattr(
        forks.Fork, "reply", lambda fork: replies.append(reply(fork)) or replies[-1]
    )
    assert invoke("build", content, "-o", tmp_path / "site", "--jobs", 2).exit_code == 0
    compiled, filled, broken = replies
    assert compiled and filled.templates and broken == []
    assert contents(tmp_path / "site") == contents(small_site)


# Ctrl-C at the worst moment: while Python runs its hooks after a fork.
INTERRUPT = """
import os, signal
os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT))
"""


def test_ctrl_c_during_a_fork_stops_the_build(content, small_site, tmp_path):
    stopped = finish(command("build", content, "-o", tmp_path / "site", "-j", 2, prelude=INTERRUPT))
    assert stopped.returncode == 130 and "Traceback" not in stopped.stderr
    assert not (tmp_path / "site").exists()


SCRIPT = """
import os, time
from trackrecord.work import forks

def take(items) -> None:
    for _ in items:
        os.write(1, b"%d\\n" % os.getpid())
        time.sleep(1)

forks.share_out(take, range(256), 1)
"""


def test_a_copy_does_not_go_on_once_the_build_is_killed():
    with started([sys.executable, "-c", SCRIPT]) as parent:
        copy = next(taker for taker in map(int, parent.stdout) if taker != parent.pid)
        parent.kill()
        wait_until(lambda: not alive([copy]))
