"""A step as it travels to a worker and back, and the key that its result is kept under."""

import hashlib
import inspect
import sys
import traceback
import typing
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module, metadata
from pathlib import Path
from typing import Any, Literal, NamedTuple

from trackrecord.errors import InputError, TrackrecordError
from trackrecord.work import codec

_PACKAGE = Path(__file__).parent.parent

# In the order of the flow: a result depends on its own part and on those before it.
_LIBRARIES = {
    "corpus": ("numpy", "pypdf", "python-calamine", "pyyaml"),
    "text": ("gensim", "nltk", "scikit-learn", "scipy", "simplemma", "textblob"),
    "analysis": ("pandas", "tomotopy"),
    "render": ("fonttools", "jinja2", "matplotlib", "pillow", "wordcloud"),
}
_USED_BY_ALL = ("prose.py", "settings.py", "textfile.py", "work/codec.py")


@dataclass(frozen=True)
class Step:
    module: str
    function: str
    argument: bytes

    @classmethod
    def of(cls, function: Callable[[Any], Any], argument: object) -> "Step":
        return cls(function.__module__, function.__qualname__, codec.encode(argument))

    def key(self) -> str:
        digest = hashlib.sha256(f"{version(self.module)} {self.module}:{self.function} ".encode())
        digest.update(self.argument)
        return digest.hexdigest()


@dataclass(frozen=True)
class Outcome:
    """The encoded result of a step that is "done", and otherwise what went wrong, as text."""

    kind: Literal["done", "bad input", "stopped", "bug"]
    data: bytes

    @classmethod
    def stopped(cls, reason: str) -> "Outcome":
        """A failure that is no fault of the input's, and no bug."""
        return cls("stopped", reason.encode(errors="replace"))

    def unwrap(self, name: str) -> bytes:
        if self.kind == "done":
            return self.data
        text = self.data.decode(errors="replace")
        if self.kind == "bad input":
            raise InputError(text)
        if self.kind == "stopped":
            raise TrackrecordError(f"{name}: {text}")
        raise RuntimeError(f"{name} failed in a worker:\n{text}")


class Signature(NamedTuple):
    argument: Any
    result: Any


@cache
def signature(function: Callable[[Any], Any]) -> Signature:
    hints = typing.get_type_hints(function)
    first = next(iter(inspect.signature(function).parameters))
    return Signature(hints[first], hints["return"])


def perform(step: Step) -> Outcome:
    """Run a step in this process. Whatever it raises is reported in the outcome."""
    try:
        function = getattr(import_module(step.module), step.function)
        result = function(codec.decode(step.argument, signature(function).argument))
        return Outcome("done", codec.encode(result))
    except InputError as error:
        return Outcome("bad input", str(error).encode(errors="replace"))
    except TrackrecordError as error:
        return Outcome.stopped(str(error))
    except MemoryError:
        return Outcome.stopped("the worker ran out of memory. Try again with fewer --jobs.")
    except Exception:
        return Outcome("bug", traceback.format_exc().encode(errors="replace"))


@cache
def version(module: str) -> str:
    """A digest of the code that a module's results depend on, ours and the libraries'."""
    package, _, rest = module.partition(".")
    part = rest.partition(".")[0]
    if package == _PACKAGE.name and part in _LIBRARIES:
        return _part_version(part)
    source = Path(inspect.getfile(import_module(module))).read_bytes()
    return hashlib.sha256(_part_version("render").encode() + source).hexdigest()


@cache
def _part_version(part: str) -> str:
    parts = list(_LIBRARIES)
    if place := parts.index(part):
        upstream, files = _part_version(parts[place - 1]), []
    else:
        upstream = f"Python {sys.version_info[:2]}"
        files = [_PACKAGE / name for name in _USED_BY_ALL]
    files += [path for path in (_PACKAGE / part).rglob("*") if "__pycache__" not in path.parts]
    digest = hashlib.sha256(f"{upstream} {list(map(_installed, _LIBRARIES[part]))}".encode())
    for name, path in sorted((path.relative_to(_PACKAGE).as_posix(), path) for path in files):
        if path.is_file():
            digest.update(name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def _installed(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "absent"
