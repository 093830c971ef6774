"""Suggestions as TOML. Whatever comes from the papers passes through `quoted`, in comments too."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Paste:
    """Lines that go into one place of one file."""

    title: str
    file: str
    lines: Sequence[str]
    replaces: str = ""  # the header of a table that the file has, since TOML allows no second one

    def __str__(self) -> str:
        place = f"in place of {self.replaces} in" if self.replaces else "at the end of"
        heading = f"# == {self.title}. Paste {place} {self.file} =="
        return "\n".join([heading, "", *self.lines]).rstrip() + "\n"


def quoted(text: str) -> str:
    """A TOML string on one line, with no character that a terminal would obey."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in escaped) + '"'


def array(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(quoted, texts))}]"
