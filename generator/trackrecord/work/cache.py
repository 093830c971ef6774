"""The results of finished steps, a file each, kept between builds."""

import hashlib
import os
import re
import uuid
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from trackrecord.errors import InputError

FOLDER_VARIABLE = "TRACKRECORD_CACHE"
LIMIT_VARIABLE = "TRACKRECORD_CACHE_MB"
DEFAULT_LIMIT_MB = 2000

_CHECKSUM_BYTES = 32
# Only files named like this are ever removed, whatever folder the cache is pointed at.
_ENTRY_NAME = re.compile(r"[0-9a-f]{64}(\.[0-9a-f]{32}\.partial)?")


def default_folder() -> Path:
    named = os.environ.get(FOLDER_VARIABLE)
    return Path(named) if named else platformdirs.user_cache_path("trackrecord", appauthor=False)


def size_limit() -> int:
    """In bytes."""
    text = os.environ.get(LIMIT_VARIABLE) or str(DEFAULT_LIMIT_MB)
    if not text.strip().isdecimal():
        raise InputError(f"{LIMIT_VARIABLE} is {text!r}. Set it to a whole number of megabytes.")
    return int(text) * 1_000_000


@dataclass(frozen=True, slots=True, order=True)
class Entry:
    used: float  # when, as a Unix time
    stage: str
    size: int
    path: Path


@dataclass(frozen=True)
class StageSize:
    stage: str
    entries: int
    size: int


class Cache:
    """Never the cause of a failed build: what cannot be read or written is computed anew.

    An entry is a checksum of its key and data, then the data. It appears under its name only when
    it is whole, so builds may share the folder, and may be killed at any moment.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.limit = size_limit()
        self._steps = folder / "steps"
        self._in_use: set[str] = set()
        self._damaged: set[str] = set()
        self._grown = False
        self._write_error: OSError | None = None

    def get(self, stage: str, key: str) -> bytes | None:
        path = self._path(stage, key)
        self._in_use.add(key)
        try:
            with path.open("rb", buffering=0) as file:
                checksum, data = file.read(_CHECKSUM_BYTES), file.read()
        except OSError:
            return None
        if checksum != _checksum(key, data):
            self._damaged.add(key)
            return None
        with suppress(OSError):
            os.utime(path)
        return data

    def put(self, stage: str, key: str, data: bytes) -> None:
        path = self._path(stage, key)
        partial = path.with_name(f"{key}.{uuid.uuid4().hex}.partial")
        self._in_use.add(key)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(_checksum(key, data) + data)
            partial.replace(path)
            self._grown = True
        except OSError as error:
            self._write_error = error
            with suppress(OSError):
                partial.unlink()

    def trim(self) -> None:
        """Remove the entries unused for longest, down to the limit, but none of this build's."""
        if not self._grown:
            return
        entries = sorted(self._entries())
        excess = sum(entry.size for entry in entries) - self.limit
        for entry in entries:
            if excess > 0 and entry.path.name not in self._in_use:
                with suppress(OSError):
                    entry.path.unlink()
                    excess -= entry.size

    def clear(self) -> None:
        for entry in self._entries():
            try:
                entry.path.unlink(missing_ok=True)
            except OSError as error:
                raise InputError(f"Cannot remove {entry.path}: {error.strerror}.") from error

    def usage(self) -> list[StageSize]:
        """What each stage holds, the largest first."""
        counts: Counter[str] = Counter()
        sizes: Counter[str] = Counter()
        for entry in self._entries():
            counts[entry.stage] += 1
            sizes[entry.stage] += entry.size
        return [StageSize(stage, counts[stage], size) for stage, size in sizes.most_common()]

    def warnings(self) -> list[str]:
        found = []
        if self._damaged:
            found.append(f"Damaged entries in the cache were computed again: {len(self._damaged)}.")
        if self._write_error:
            found.append(
                f"Cannot write to the cache in {self.folder}: {self._write_error.strerror}. "
                "The next build will repeat this one's work; choose another folder with --cache."
            )
        return found

    def _path(self, stage: str, key: str) -> Path:
        return self._steps.joinpath(re.sub(r"\W+", "-", stage.lower()), key)

    def _entries(self) -> list[Entry]:
        found = []
        for folder, _, names in os.walk(self._steps):
            for name in filter(_ENTRY_NAME.fullmatch, names):
                path = Path(folder, name)
                with suppress(OSError):  # another build may be trimming too
                    status = path.stat()
                    found.append(Entry(status.st_mtime, path.parent.name, status.st_size, path))
        return found


def _checksum(key: str, data: bytes) -> bytes:
    digest = hashlib.sha256(key.encode())
    digest.update(data)
    return digest.digest()
