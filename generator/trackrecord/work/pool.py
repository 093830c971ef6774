"""Runs steps: from the cache, or else on workers."""

import hashlib
import itertools
import pickle
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from functools import cache as once
from functools import partial
from pathlib import Path
from queue import PriorityQueue
from typing import ParamSpec, Self, TypeVar, cast

from joblib import cpu_count

from trackrecord.errors import InputError, TrackrecordError
from trackrecord.progress import Countdown, Listener, Timings
from trackrecord.prose import counted
from trackrecord.work.allocator import return_freed_memory, share_one_arena
from trackrecord.work.cache import Cache
from trackrecord.work.cluster import Cluster
from trackrecord.work.memory import Memory
from trackrecord.work.steps import WorkerError, key_of
from trackrecord.work.workers import ThisProcess, Workers, preload

MOST_JOBS_BY_DEFAULT = 8  # each worker holds its own copy of the libraries and of a model
_WAITING_THREADS = 64  # steps of a graph that may be waiting for a worker, or for their result
_TEXTS_A_STEP = 32  # a few seconds' work, which is all that an interruption loses

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Pool:
    """To be used in a `with` block: leaving it ends every worker at once.

    No worker starts until a step is missing from the cache, or is expected to be. A fresh result is
    loaded from the very bytes that are cached, so the two cannot differ. With `here`, steps run
    in this process, one at a time: a few short ones take less time than a worker takes to start.
    """

    def __init__(
        self,
        *,
        jobs: int | None = None,
        cache: Path | None = None,
        scheduler: str | None = None,
        listener: Listener | None = None,
        memory: Memory | None = None,
        here: bool = False,
    ) -> None:
        if jobs is not None and jobs < 1:
            raise InputError(f"jobs is {jobs}, and must be at least 1.")
        share_one_arena()
        self.listener = listener or Listener()
        self.timings = Timings(self.listener)
        self.cache = Cache(cache) if cache else None
        self._memory, self._released = memory, False
        cluster = Cluster(scheduler) if scheduler and not here else None
        self._workers = cluster or (ThisProcess() if here else Workers())
        most = (
            cluster.capacity if cluster else 1 if here else min(cpu_count(), MOST_JOBS_BY_DEFAULT)
        )
        self.jobs = most if here else jobs or most
        self._threads = ThreadPoolExecutor(self.jobs)  # each only waits for one worker
        self._queue: PriorityQueue[tuple[int, int, Callable[[], bytes], Future[bytes]]]
        self._queue, self._arrivals = PriorityQueue(), itertools.count()
        self._waiting = ThreadPoolExecutor(max(_WAITING_THREADS, 2 * self.jobs))
        self.scheduler = "sync" if here else self._waiting  # for Dask to run a graph on

    def warm_up(self, load: Callable[[], None]) -> None:
        """Steps are on their way: have local workers `load` their libraries in the meantime."""
        for _ in range(self.jobs if isinstance(self._workers, Workers) else 0):
            self._threads.submit(
                self._workers.run, pickle.dumps((preload, (load,))), load.__module__
            )

    def start(
        self,
        stage: str,
        name: str,
        function: Callable[..., Result],
        *arguments: object,
        rank: int = 0,
    ) -> Callable[[], Result]:
        """Start a step, and return a function that waits for its result.

        `stage` groups progress and timings, and `name` says whose step failed. A free worker takes
        the step of the lowest rank.
        """
        memory, digest = self._memory, partial(key_of, function, arguments)
        key = memory.recall((function, stage, name), arguments, digest) if memory else digest()

        def load(data: bytes) -> Result:
            result = pickle.loads(data)
            if memory:
                memory.put(key, None, result)
            return cast(Result, result)

        if memory and (kept := memory.find(key)):
            self.timings.count(stage, steps=1, done=1, cached=1)
            return lambda: cast(Result, kept[0])
        if self.cache and (data := self.cache.get(stage, key)) is not None:
            self.timings.count(stage, steps=1, done=1, cached=1)
            return once(lambda: load(data))
        self.timings.count(stage, steps=1)
        self._released = False
        future: Future[bytes] = Future()
        run = partial(self._run, function, arguments, key, stage, name)
        self._queue.put((rank, next(self._arrivals), run, future))
        self._threads.submit(self._run_first)
        return once(lambda: load(future.result()))

    def per_text(
        self,
        stage: str,
        function: Callable[..., list[bytes] | None],
        texts: Sequence[str],
        shared: object,
        identity: str,
        bulk: Callable[[], object],
    ) -> list[bytes]:
        """Wait for a result for each text, from `function(some texts, shared)`.

        A result is cached by itself, under a digest of its text and of `identity`, which stands
        for the code and for `shared`. A worker that answers None is asked again with `bulk()` as
        a third argument, so that what is large travels only to a machine that lacks it.
        """

        def run(some: Sequence[str]) -> dict[str, bytes]:
            start = time.perf_counter()

            def ask(*more: object) -> list[bytes]:
                call = pickle.dumps((function, (some, shared, *more)), pickle.HIGHEST_PROTOCOL)
                data = self._perform(call, function.__module__, stage, counted(len(some), "text"))
                return cast(list[bytes], pickle.loads(data))

            made = dict(zip(some, ask() or ask(bulk()), strict=True))
            for text, data in made.items():
                if self.cache:
                    self.cache.put(stage, keys[text], data)
            self.timings.count(stage, done=len(some), seconds=time.perf_counter() - start)
            return made

        keys = {text: hashlib.sha256(f"{identity} {text!a}".encode()).hexdigest() for text in texts}
        found: dict[str, bytes] = {}
        for text, key in keys.items():
            if self._memory and (kept := self._memory.find(key)):
                found[text] = kept[0]
            elif self.cache and (data := self.cache.get(stage, key)) is not None:
                found[text] = data
        if keys:
            self.timings.count(stage, steps=len(keys), done=len(found), cached=len(found))
        new = [text for text in keys if text not in found]
        # Dealt out like cards, so that the steps are alike and the first foretell the rest.
        steps = -(-len(new) // _TEXTS_A_STEP)
        countdown = Countdown(self.listener, stage, len(new), self.jobs * _TEXTS_A_STEP)
        for step in as_completed([self._threads.submit(run, new[n::steps]) for n in range(steps)]):
            found |= step.result()
            countdown.advance(len(step.result()))
        for text, key in keys.items():
            if self._memory and not self._memory.find(key):
                self._memory.put(key, None, found[text])
        return [found[text] for text in texts]

    def call(
        self,
        function: Callable[Arguments, Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Call a pure function that is too quick to be a step. A preview remembers its result."""
        make = partial(function, *arguments, **keywords)
        given = arguments, keywords
        return self._memory.recall(function, given, make) if self._memory else make()

    def release(self) -> None:
        """No more steps are expected, so each worker ends when none is left for it."""
        self._released = True
        if isinstance(self._workers, Workers) and self._queue.empty():
            self._workers.release()

    def _run_first(self) -> None:
        *_, run, future = self._queue.get()
        try:
            future.set_result(run())
        except Exception as error:
            future.set_exception(error)
        if self._released:
            self.release()

    def _run(
        self, function: Callable[..., object], arguments: object, key: str, stage: str, name: str
    ) -> bytes:
        start = time.perf_counter()
        call = pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL)
        data = self._perform(call, function.__module__, stage, name)
        if self.cache:
            self.cache.put(stage, key, data)
        seconds = time.perf_counter() - start
        self.timings.count(stage, done=1, seconds=seconds)
        return_freed_memory(seconds)
        return data

    def _perform(self, call: bytes, module: str, stage: str, name: str) -> bytes:
        try:
            return self._workers.run(call, module)
        except WorkerError as error:
            raise TrackrecordError(f"{name} ({stage}): {error}") from None
        except RuntimeError as error:
            raise RuntimeError(f"{name} ({stage}) failed in a worker:\n{error}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()
        self._threads.shutdown()
        while not self._queue.empty():
            self._queue.get()[-1].cancel()  # which wakes whoever waits for it
        self._waiting.shutdown(cancel_futures=True)
        if self.cache:
            self.cache.trim()
            self.listener.warn_of(self.cache.warnings())
