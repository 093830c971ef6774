"""Reading a file however it was packed and encoded, within limits, and writing one whole."""

import glob
import gzip
import io
import os
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from trackrecord.errors import InputError

MIB = 2**20
MAX_FILE_BYTES = 1024 * MIB
"""The most that a file may hold, packed or unpacked."""

MAX_TYPED_BYTES = MIB
"""The most that a file typed by hand may hold: settings, or a call."""

MAX_PACKING = 300
"""How many times its packed size a large file may unpack to. Real text gives under 20."""

_SMALL_BYTES = 64 * MIB  # any file may unpack to this much, whatever its packed size
# Left to choose among all encodings, the library misreads short files.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_XML_IN_UTF8 = re.compile(rb"<\?xml [^>]{0,40}encoding=.utf-8", re.I)


class EncodingError(InputError):
    """A file's bytes are not text in an encoding that is read."""


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, where a file was expected.")
        if path.stat().st_size > limit:
            raise _too_large(path, "is", limit)
        with path.open("rb") as file:
            data = file.read(-1 if path.is_file() else limit + 1)  # a pipe has no size
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check its spelling.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise _too_large(path, "is", limit)
    return _unpack(data, path, limit) if data.startswith(b"\x1f\x8b") else data


def _too_large(path: Path, verb: str, limit: int) -> InputError:
    return InputError(
        f"{path} {verb} more than the limit of {limit // MIB:,} MiB. "
        "Check that it is the right file, and split it if it is."
    )


def unpacking_limit(packed: int) -> int:
    """The most bytes that a file of `packed` bytes may unpack to."""
    return max(_SMALL_BYTES, MAX_PACKING * packed)


def _unpack(data: bytes, path: Path, limit: int) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            # Seeking measures the content without keeping it, so a refusal takes little memory.
            size = file.seek(min(limit, unpacking_limit(len(data))) + 1)
            if size > limit:
                raise _too_large(path, "unpacks to", limit)
            if size > unpacking_limit(len(data)):
                raise InputError(
                    f"{path} unpacks to more than the limit of {MAX_PACKING} times its size. "
                    "Check that it is the right file, and unpack it if it is."
                )
            file.seek(0)
            return file.read()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path} is a damaged gzip file ({error}). Get a new copy.") from None


def encoding_of(data: bytes) -> str:
    """The name of the bytes' encoding, or "" if they are not text."""
    if _XML_IN_UTF8.match(data):
        with suppress(UnicodeError):  # an editor may save another encoding and leave the claim
            data.decode()
            return "utf-8"
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)
    return found["encoding"] or ""


def decode(data: bytes, path: Path | str, encoding: str = "") -> str:
    """The text of the file at `path`, with Unix line ends. The `encoding` is found if not given."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding or encoding_of(data)).read()
    except (UnicodeError, LookupError):
        raise EncodingError(
            f"{path} is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. Save it as "
            'UTF-8. For a file of papers, you may instead give its encoding = "NAME" under '
            "[[sources]] in report.toml, or add --set papers.encoding=NAME."
        ) from None


def read_typed(path: Path) -> str:
    """The text of a file that was typed or pasted by hand: settings, or a call."""
    return without_fence(decode(read_bytes(path, MAX_TYPED_BYTES), path))


def without_fence(text: str) -> str:
    """Text copied from a web page or a chat may still be inside its Markdown code fence."""
    opening = re.match(r"(\s*)```\w*[ \t]*\n", text)
    if opening and text.rstrip().endswith("\n```"):
        return f"{opening[1]}\n{text[opening.end() :].rstrip().removesuffix('```')}"
    return text


def write_whole(path: Path, chunks: Iterable[bytes]) -> None:
    """Write beside the file and then rename, so that a failure leaves what was there."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.writelines(chunks)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
        with suppress(OSError):  # a killed run leaves its own behind
            for stale in path.parent.glob(f".{glob.escape(path.name)}.[0-9]*.partial"):
                stale.unlink()
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
