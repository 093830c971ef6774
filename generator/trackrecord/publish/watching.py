"""Noticing that the owner has saved a file."""

import re
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

from watchfiles import Change, watch

from trackrecord.corpus.sources import files_in
from trackrecord.publish.disk import real

_IGNORED = re.compile(r"(?:^|/)[.#~]|~$")
_QUIET_MILLISECONDS = 30  # after which a save is taken to be complete


class Watcher:
    """Sets `changed` at each change in some files and folders, from the moment it is told which."""

    def __init__(self) -> None:
        self.changed = threading.Event()
        self._folders: set[Path] = set()
        self._files: set[Path] = set()
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []

    def watch(self, paths: Sequence[Path]) -> None:
        """Watch these paths, and no longer the earlier ones."""
        folders = {real(path) for path in paths if path.is_dir()}
        # Editors save by replacing a file, so one outside those folders is watched by its parent.
        files = {real(file) for path in paths for file in files_in(path)}
        files = {file for file in files if folders.isdisjoint(file.parents)}
        parents = {file.parent for file in files if file.parent.is_dir()}
        self._folders, self._files = folders, files
        # A folder may have been replaced by one of its name, so every stream is made anew.
        earlier, self._stop = self._stop, threading.Event()
        self._threads = [each for each in self._threads if each.is_alive()]
        for watched, recursive in ((folders, True), (parents, False)):
            if watched:
                self._follow(
                    watch(
                        *watched,
                        watch_filter=self._matters,
                        recursive=recursive,
                        step=_QUIET_MILLISECONDS,
                        rust_timeout=1,
                        yield_on_timeout=True,
                        stop_event=self._stop,
                    )
                )
        earlier.set()

    def _follow(self, stream: Iterator[object]) -> None:
        def note(changes: object) -> None:
            if changes:
                self.changed.set()

        def follow() -> None:
            for changes in stream:
                note(changes)

        note(next(stream))  # a stream starts to watch when it is first read
        self._threads.append(threading.Thread(target=follow, daemon=True))
        self._threads[-1].start()

    def _matters(self, _: Change, name: str) -> bool:
        """Changes to hidden files and editors' backups are ignored."""
        path = Path(name)
        within = (path.relative_to(each) for each in self._folders if each in path.parents)
        return path in self._files or any(not _IGNORED.search(each.as_posix()) for each in within)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()
