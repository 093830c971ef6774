"""A new content folder, and the workflow and .gitignore files to publish it on GitHub Pages."""

import json
import os
import re
import shutil
from pathlib import Path, PurePosixPath
from string import Template
from typing import TYPE_CHECKING

from trackrecord.errors import InputError

if TYPE_CHECKING:
    from trackrecord.settings import SiteSettings

_PACKAGE = Path(__file__).parent
_EXAMPLES = _PACKAGE / "examples"
_WORKFLOW = Path(".github", "workflows", "trackrecord.yml")
_OPENING = "# trackrecord: exports hold rejected papers, so git sees only what is listed here."
_CLOSING = "# End of trackrecord's list. To admit more, add lines such as !/notes.md below."
_IN_CONTENT = (
    *("report.toml", "labels.toml", "review.toml", "pages/", "theme/", "tracks/", "*.svg", "*.png"),
    *("editions/*.zip", "editions/*.txt", "public/papers.jsonl", "public/submission-counts.json"),
)
_AT_THE_TOP = (".github/", "README.md", "LICENSE", "*.whl")


def example_names() -> list[str]:
    return sorted(path.parent.name for path in _EXAMPLES.glob("*/report.toml"))


def create(folder: Path, example: str | None) -> None:
    """Copy the starter or an example into a folder that holds nothing but dot files."""
    source = _source(example)
    names = [path.name for path in source.iterdir()]
    try:
        present = sorted(path.name for path in folder.iterdir()) if folder.exists() else []
        if taken := [name for name in present if not name.startswith(".") or name in names]:
            raise InputError(f"{folder} is not empty: it holds {taken[0]}. Name a new folder.")
        # Only the bytes are copied, since an installed package may well be read-only.
        for path in sorted(source.rglob("*")):
            if path.is_file():
                copy = folder / path.relative_to(source)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error.strerror}. Name a new folder.") from error


def workflow(folder: Path, install_from: str) -> tuple[Path, str]:
    """The path and text of a workflow for the repository around a content folder."""
    root, content = _repository(folder)
    if (root / _WORKFLOW).exists():
        raise InputError(f"{root / _WORKFLOW} already exists. Edit it, or remove it first.")
    text = Template((_PACKAGE / "workflow.yml").read_text(encoding="utf-8")).safe_substitute(
        # A JSON string is a YAML string, whatever characters it holds.
        install_from=json.dumps(install_from),
        content=json.dumps(content),
    )
    return root / _WORKFLOW, text


def _repository(folder: Path) -> tuple[Path, str]:
    """The nearest git repository, or else the folder's parent, and the way from there."""
    content = Path(os.path.realpath(folder))
    around = (content, *content.parents)
    root = next((path for path in around if (path / ".git").exists()), content.parent)
    return root, content.relative_to(root).as_posix()


def write_allow_list(folder: Path, site: "SiteSettings", install_from: str = "") -> None:
    """Have git ignore all but the folder's public files; for a workflow, in all the repository."""
    root, content = _repository(folder)
    named = [each for each in (site.theme, site.logo, site.dark_logo) if each]
    inside = [_literal(os.path.normpath(each)) for each in named]
    _admit_only(folder, [*_IN_CONTENT, *inside, *(_AT_THE_TOP if content == "." else ())])
    if install_from and content != ".":
        paths = [content, *(f"{content}/{each}" for each in named if each.startswith(".."))]
        paths += [install_from] if install_from.endswith(".whl") and ":" not in install_from else []
        _admit_only(root, [*_AT_THE_TOP, *(_literal(os.path.normpath(each)) for each in paths)])


def _literal(path: str) -> str:
    return re.sub(r"[][*?]", r"\\\g<0>", Path(path).as_posix())


def _admit_only(folder: Path, patterns: list[str]) -> None:
    """Write the list at the top of .gitignore, where the owner's own lines overrule it."""
    from trackrecord.textfile import write_whole

    lines = ["/*", "!/.gitignore"]
    for pattern in (each for each in patterns if not each.startswith(("..", "/"))):
        for parent in reversed(PurePosixPath(pattern).parents[:-1]):
            if not any(parent.is_relative_to(each) for each in patterns):
                lines += [f"!/{parent}/", f"/{parent}/*"]
        lines.append(f"!/{pattern}")
    path = folder / ".gitignore"
    own = path.read_bytes() if path.is_file() else b""
    own = re.sub(f"(?s){_OPENING}.*?{_CLOSING}\r?\n".encode(), b"", own)
    write_whole(path, ["\n".join([_OPENING, *dict.fromkeys(lines), _CLOSING, ""]).encode(), own])


def _source(example: str | None) -> Path:
    if example is None:  # a wheel holds the starter, and a checkout has it as its content folder
        packaged = _PACKAGE / "starter"
        return packaged if packaged.is_dir() else _PACKAGE.parents[1] / "content"
    if example not in (names := example_names()):
        raise InputError(f"There is no example {example!r}. Choose from: {', '.join(names)}.")
    return _EXAMPLES / example
