"""Small steps for the pool's tests, which workers import from here."""

import ctypes
import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_info

from trackrecord.errors import InputError


@dataclass(frozen=True)
class Errand:
    """Notes its name and process in a log file, then waits while the file `gate` is missing."""

    name: str
    log: str
    gate: str = ""


def run_errand(errand: Errand) -> str:
    with Path(errand.log).open("a") as log:
        log.write(f"{errand.name} {os.getpid()}\n")
    while errand.gate and not Path(errand.gate).exists():
        time.sleep(0.02)
    return errand.name.upper()


def errands_run(log: Path) -> list[tuple[str, int]]:
    lines = log.read_text().splitlines() if log.exists() else []
    return [(name, int(process)) for name, process in map(str.split, lines)]


def squares(count: int) -> NDArray[np.float32]:
    print("noise from a library", flush=True)
    return np.arange(count, dtype=np.float32) ** 2


def most_threads(_: None) -> int:
    return max(pool["num_threads"] for pool in threadpool_info())


def modules_loaded(_: None) -> set[str]:
    return set(sys.modules)


def fail(how: str) -> None:
    if how == "natively":
        ctypes.string_at(0)
    raise {"input": InputError, "memory": MemoryError, "bug": ZeroDivisionError}[how]("Oh dear.")
