"""What a command's SOURCE arguments name: a content folder, or paper files, and their settings."""

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trackrecord.errors import InputError
from trackrecord.settings import Settings
from trackrecord.tomlfile import Location, read_table, validate

SETTINGS_FILE = "report.toml"
DEFAULT_FOLDER = Path("content")


@dataclass(frozen=True)
class Content:
    """`folder` is the content folder, if one was named; `sources` are the other paths named."""

    folder: Path | None
    sources: tuple[Path, ...]
    settings: Settings


def open_content(
    sources: Sequence[Path], overrides: Sequence[str] = (), seed: int | None = None
) -> Content:
    """Sort the sources out, and read the settings with `--set KEY=VALUE` strings laid over them."""
    if not sources and not DEFAULT_FOLDER.is_dir():
        raise InputError(
            f"There is no {DEFAULT_FOLDER} folder here. Name a content folder or paper files, "
            f"or start one with: trackrecord init {DEFAULT_FOLDER}"
        )
    folders, others = _sort_out(sources or [DEFAULT_FOLDER])
    if len(folders) > 1:
        raise InputError(
            f"{folders[0]} and {folders[1]} are both content folders, each with its own "
            f"{SETTINGS_FILE}. Name one, and the papers folder of the other."
        )
    folder = folders[0] if folders else None
    table = read_table(folder / SETTINGS_FILE) if folder else {}
    overridden = [_override(table, override) for override in overrides]
    if seed is not None:
        _override(table, f"seed={seed}")

    def origin(location: Location) -> str:
        if seed is not None and location == ("seed",):
            return "--seed"
        keys = tuple(str(part + 1) if isinstance(part, int) else part for part in location)
        if folder is None or any(each[: len(keys)] == keys[: len(each)] for each in overridden):
            return "--set"
        return str(folder / SETTINGS_FILE)

    return Content(folder, tuple(others), validate(table, Settings, origin))


def _sort_out(sources: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    folders, others = [], []
    for source in dict.fromkeys(map(Path, sources)):
        try:
            source.stat()
            is_content = (source / SETTINGS_FILE).is_file()
        except FileNotFoundError:
            raise InputError(f"{source} does not exist. Check its spelling.") from None
        except OSError as error:
            raise InputError(f"{source} cannot be read: {error.strerror}.") from None
        if is_content:
            folders.append(source)
        elif source.name == SETTINGS_FILE:
            folders.append(source.parent)
        else:
            others.append(source)
    return list(dict.fromkeys(folders)), others


def _override(table: dict[str, Any], override: str) -> tuple[str, ...]:
    """Put one KEY=VALUE into the table, and return the key's parts."""
    key, equals, text = override.partition("=")
    parts = tuple(part.strip().strip('"') for part in key.split("."))
    if not equals or not all(parts):
        raise InputError(f"--set takes KEY=VALUE, such as topics.count=30, but got {override!r}.")
    inner: Any = table
    for part in parts[:-1]:
        if isinstance(inner, list) and part.isdecimal() and 1 <= int(part) <= len(inner):
            inner = inner[int(part) - 1]
        elif isinstance(inner, dict):
            inner = inner.setdefault(_as_written(part, inner), {})
    if not isinstance(inner, dict):
        raise InputError(f"--set {key}: {'.'.join(parts[:-1])} is not a table of settings.")
    inner[_as_written(parts[-1], inner)] = _value(text.strip())
    return parts


def _as_written(key: str, table: dict[str, Any]) -> str:
    def folded(name: str) -> str:
        return name.lower().replace("-", "_")

    return next((name for name in table if folded(name) == folded(key)), key)


def _value(text: str) -> Any:
    """Lists, tables and quoted text are TOML. The rest stays text, for its setting to convert."""
    if text.startswith(("[", "{", '"', "'")):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {text}")["value"]
    return text
