"""Progress and warnings, on stderr."""

import shutil
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager

import click

from trackrecord.progress import PHASES, Listener, Stage

_BAR_WIDTH = 24
_ERASE_LINE = "\r\x1b[K"


def warn(*messages: str) -> None:
    for message in messages:
        click.echo(f"{click.style('Warning:', fg='yellow')} {message}", err=True)


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


class Console(Listener, AbstractContextManager["Console"]):
    """Redraws one bar on a terminal. A log gets a plain line for each phase and stage instead."""

    def __init__(self, *, quiet: bool = False) -> None:
        self._quiet = quiet
        self._live = sys.stderr.isatty() and not quiet
        self._phase = ""
        self._stages: dict[str, Stage] = {}
        self._drawn = ""

    def __exit__(self, *_: object) -> None:
        self.erase()

    def say(self, message: str, *, err: bool = False) -> None:
        self.erase()
        click.echo(message, err=err)

    def note(self, message: str) -> None:
        if not self._quiet:
            self.say(message, err=True)

    def warn_of(self, messages: Iterable[str]) -> None:
        for message in messages:
            self.erase()
            warn(message)

    def phase(self, name: str) -> None:
        finished, self._phase, self._stages = self._stages, PHASES[name], {}
        if self._live:
            self._draw(f"{self._phase}…")
            return
        for stage in finished.values():
            self.note(f"  {stage.name}: {stage.done}/{stage.steps}, {stage.cached} cached")
        self.note(f"{self._phase}…")

    def progress(self, stage: Stage) -> None:
        self._stages[stage.name] = stage
        if not self._live:
            return
        done = sum(each.done for each in self._stages.values())
        steps = sum(each.steps for each in self._stages.values())
        filled = _BAR_WIDTH * done // steps
        waiting = ", ".join(each.name for each in self._stages.values() if each.done < each.steps)
        bar = "#" * filled + "-" * (_BAR_WIDTH - filled)
        self._draw(f"{self._phase} [{bar}] {done}/{steps} {waiting}")

    def erase(self) -> None:
        if self._drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        self._drawn = line[: shutil.get_terminal_size().columns - 1]
        click.echo(_ERASE_LINE + self._drawn, err=True, nl=False)
