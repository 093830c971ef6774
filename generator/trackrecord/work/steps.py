"""A step: one call of a pure, module-level function, and the key that its result is kept under."""

import hashlib
import inspect
import pickle
import re
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import import_module, metadata
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from pydantic import BaseModel
from scipy.sparse import csr_array

from trackrecord.errors import InputError, TrackrecordError
from trackrecord.work.allocator import return_freed_memory

_PACKAGE = Path(__file__).parent.parent
# A result depends on the code of its own part, and of the parts before it.
_FLOW = ("corpus", "text", "statistics", "analysis", "editions", "render")
_USED_BY_ALL = ("prose.py", "settings.py", "textfile.py")
_UNDECLARED = ("kiwisolver",)  # libraries that ours bring in, and that shape a result
_FOR_DRAWING = re.compile(
    r"font|jinja2|kiwisolver|markdown|matplotlib|pillow|python-docx|typst|wordcloud"
)
# The sentence model's libraries reach other steps only through vectors, which are arguments.
_NO_PART_IN_STEPS = re.compile(r"extra == .(?:cluster|dev|meaning|test)")


class WorkerError(TrackrecordError):
    """A step was stopped by something that is no fault of the input's, and no bug."""


def perform(call: bytes) -> bytes:
    """From a pickled function and its arguments to its pickled result. Runs in a worker."""
    start = time.perf_counter()
    try:
        function, arguments = pickle.loads(call)
        return pickle.dumps(function(*arguments), pickle.HIGHEST_PROTOCOL)
    except InputError as error:
        raise InputError(str(error)) from None
    except MemoryError:
        raise WorkerError("the worker ran out of memory. Try again with fewer --jobs.") from None
    except Exception:
        raise RuntimeError(traceback.format_exc()) from None
    finally:
        return_freed_memory(time.perf_counter() - start)


def key_of(function: Callable[..., object], arguments: object) -> str:
    """A digest of the code and of the arguments' content. They may hold no sets."""
    digest = hashlib.sha256(version(function.__module__).encode())
    pickler = _ContentPickler(SimpleNamespace(write=digest.update), pickle.HIGHEST_PROTOCOL)
    pickler.fast = True  # without its memo, equal strings give equal bytes, shared or not
    pickler.dump((function, arguments))
    return digest.hexdigest()


class _ContentPickler(pickle.Pickler):
    """Leaves out what objects remember beside their content.

    joblib.hash takes 3.5 s over the steps of a report on 13,000 papers, and this 0.25 s.
    """

    def reducer_override(self, value: Any) -> Any:
        content: Sequence[object]
        kind: type = type(value)
        if (names := _field_names(kind)) is not None:
            assert not getattr(value, "is_secret", False), "it must not reach a worker or the cache"
            held = [getattr(value, name) for name in names]
            # A set has no fixed order, and a fast pickler takes fifty of them for a cycle.
            content = [sorted(each) if type(each) is frozenset else each for each in held]
        elif isinstance(value, np.ndarray):
            content = value.dtype.str, value.shape, value.tobytes()
        elif isinstance(value, csr_array):
            content = value.shape, value.data, value.indices, value.indptr
        elif isinstance(value, BaseModel):
            content = (value.model_dump_json(),)
        else:
            return NotImplemented
        return kind, tuple(content)


@cache
def _field_names(kind: type) -> list[str] | None:
    return [each.name for each in fields(kind)] if is_dataclass(kind) else None


@cache
def version(module: str) -> str:
    """A digest of the code that a module's results depend on, ours and the libraries'."""
    package, part, *_ = f"{module}.".split(".")
    if package == _PACKAGE.name and part in _FLOW:
        return _part_version(part)
    source = Path(inspect.getfile(import_module(module))).read_bytes()
    return hashlib.sha256(_part_version(_FLOW[-1]).encode() + source).hexdigest()


@cache
def _part_version(part: str) -> str:
    if place := _FLOW.index(part):
        upstream, files = _part_version(_FLOW[place - 1]), []
    else:
        upstream = f"Python {sys.version_info[:2]} {_libraries(drawing=False)}"
        files = [_PACKAGE / name for name in _USED_BY_ALL]
    digest = hashlib.sha256(f"{upstream} {part == 'render' and _libraries(drawing=True)}".encode())
    files += [path for path in (_PACKAGE / part).rglob("*") if "__pycache__" not in path.parts]
    for path in sorted(filter(Path.is_file, files), key=Path.as_posix):
        digest.update(path.relative_to(_PACKAGE).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def _libraries(*, drawing: bool) -> list[str]:
    """The versions of all that the package requires, so that no new library is missed."""
    required = (
        r for r in metadata.requires(_PACKAGE.name) or () if not _NO_PART_IN_STEPS.search(r)
    )
    names = sorted({*(re.split(r"[^\w.-]", each)[0].lower() for each in required), *_UNDECLARED})
    return [_installed(name) for name in names if bool(_FOR_DRAWING.match(name)) == drawing]


def _installed(library: str) -> str:
    try:
        return f"{library} {metadata.version(library)}"
    except metadata.PackageNotFoundError:
        return ""
