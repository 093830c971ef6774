"""The outline as a tagged PDF, and its pictures as PNG, both by Typst.

The outline reaches Typst only as JSON, so no text is ever read as markup. No font of the system's
is used, so every machine gives the same bytes.
"""

import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, cast

from trackrecord.errors import InputError
from trackrecord.render import fonts
from trackrecord.render.document.records import Document, Paragraph, Run

if TYPE_CHECKING:
    from typst import Compiler

TEMPLATE = "report.typ"
FONT_SUFFIXES = (".ttf", ".otf")
PPI = 200  # of the pictures in a Word file
_MISSING = "□"
_MISSING_NOTE = f"{_MISSING} stands for letters that these typefaces lack. The website has them."
_SHOWN = "context image({0}, width: calc.min(measure(image({0})).width, 16cm))"
_PICTURE_PAGES = "#set page(width: auto, height: auto, margin: 0pt, fill: white)\n"
_BLANK = b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


@dataclass(frozen=True)
class Pdf:
    document: Document
    files: tuple[tuple[str, bytes], ...]  # the theme's templates, fonts and pictures, by path
    owners: str = ""  # where the template is, if it is not the default


def typeset(pdf: Pdf) -> bytes:
    """It meets PDF/UA-1, unless a theme's template or some rare text does not let it."""
    from typst import TypstError

    files = dict(pdf.files)
    legible = _legible(files)
    content = {name: value for name, value in vars(pdf.document).items() if name != "pictures"}
    if _MISSING in legible(repr(content)):
        content["blocks"] += (Paragraph("reading", (Run(_MISSING_NOTE),)),)
    outline = json.dumps(
        content,
        default=lambda record: {"kind": type(record).__name__.lower(), **vars(record)},
        ensure_ascii=False,
    )
    files["report.json"] = legible(outline).encode()
    with _compiler(files | _sound_pictures(pdf.document, legible)) as compiler:
        try:
            return cast(bytes, compiler.compile(format="pdf", pdf_standards=["ua-1"], timestamp=0))
        except TypstError:
            pass
        try:
            return cast(bytes, compiler.compile(format="pdf", timestamp=0))
        except TypstError as error:
            if not pdf.owners:
                raise
            line = re.search(rf"(?<!default/){TEMPLATE}:(\d+)", error.diagnostic)
            raise InputError(
                f"{pdf.owners}{f', line {line[1]}' if line else ''}: {error.message} (while making "
                "report.pdf). Correct the template, or remove it to use the default."
            ) from None


def rasterise(document: Document) -> dict[str, bytes]:
    """Each picture by its name, as a PNG no wider than a page's text."""
    return _as_png(_sound_pictures(document, _legible({})))


def _as_png(pictures: Mapping[str, bytes]) -> dict[str, bytes]:
    pages = "\n".join(f"#page({_SHOWN.format(json.dumps(name))})" for name in pictures)
    with _compiler({**pictures, TEMPLATE: (_PICTURE_PAGES + pages).encode()}) as compiler:
        made = compiler.compile(format="png", ppi=PPI)
    each = made if isinstance(made, list) else [cast(bytes, made)]
    return dict(zip(pictures, each, strict=False))


def _sound_pictures(document: Document, legible: Callable[[str], str]) -> dict[str, bytes]:
    """An owner's picture that Typst cannot read is left blank. The website still has it."""
    from PIL import Image
    from typst import TypstError

    pictures = {}
    for name, data in document.pictures:
        pictures[name] = data
        if name.endswith(".chart.svg"):
            pictures[name] = legible(data.decode()).encode()
            continue
        try:
            _as_png({name: data})
        except TypstError:
            if name.endswith(".svg"):
                pictures[name] = _BLANK
            else:
                kind = Image.registered_extensions()[Path(name).suffix]
                Image.new("RGB", (1, 1), "white").save(blank := io.BytesIO(), kind)
                pictures[name] = blank.getvalue()
    return pictures


@contextmanager
def _compiler(files: Mapping[str, bytes]) -> Iterator["Compiler"]:
    """In a folder of its own, so that a template can read nothing but these files."""
    from typst import Compiler, Fonts

    with TemporaryDirectory(prefix="trackrecord-") as name:
        folder = Path(name)
        # Typst takes fonts by the folder. One for each keeps their order the same everywhere.
        faces = [*map(Path.read_bytes, _bundled_fonts()), *_own_fonts(files)]
        placed = {f"fonts/{n}/font.otf": data for n, data in enumerate(faces)}
        for path, data in {**files, **placed}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
        found = Fonts(False, False, [(folder / path).parent for path in placed])
        yield Compiler(folder / TEMPLATE, folder, found, ignore_system_fonts=True)


def _bundled_fonts() -> list[Path]:
    """The site's, and matplotlib's DejaVu Sans for Arabic, Hebrew and symbols."""
    sans, serif = fonts.SANS.path, fonts.SERIF.path
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    dejavu = Path(spec.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
    return [
        *(sans, serif, fonts.BOLD.path, dejavu),
        *(sans.with_name(f"SourceSansPro-{style}.ttf") for style in ("It", "SemiboldIt")),
        *(serif.with_name(f"SourceSerifPro-{style}.ttf") for style in ("It", "Semibold")),
    ]


def _own_fonts(files: Mapping[str, bytes]) -> list[bytes]:
    return [files[path] for path in sorted(files) if path.endswith(FONT_SUFFIXES)]


def _legible(files: Mapping[str, bytes]) -> Callable[[str], str]:
    """A function that puts a box for each character that no font has, as PDF/UA requires."""

    @cache
    def covered() -> set[int]:
        from fontTools.ttLib import TTFont, TTLibError

        found: set[int] = set()
        for font in (*_bundled_fonts()[:4], *map(io.BytesIO, _own_fonts(files))):
            try:
                with TTFont(font, lazy=True) as opened:
                    found.update(opened.getBestCmap() or ())
            except TTLibError:  # Typst passes over it too
                continue
        return found

    def shown(letter: str) -> str:
        kind = unicodedata.category(letter)
        if letter == "\n" or (ord(letter) in fonts.CHARACTERS and kind[0] != "C"):
            return letter
        if kind in ("Cc", "Cf") or "VARIATION SELECTOR" in unicodedata.name(letter, ""):
            return ""
        return letter if kind[0] != "C" and ord(letter) in covered() else _MISSING

    return lambda text: text.translate({ord(letter): shown(letter) for letter in set(text)})
