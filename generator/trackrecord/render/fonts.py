"""The site's typefaces. They travel with it, so that clouds are set in the font they measured."""

import base64
import io
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from trackrecord.render import addresses
from trackrecord.work.runner import Runner

# Each face's package and file. The licence reserves the original names for unaltered fonts.
FACES = {
    "report-sans": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "report-sans-bold": ("font_source_sans_pro", "SourceSansPro-Semibold.ttf"),
    "report-serif": ("font_source_serif_pro", "SourceSerifPro-Regular.ttf"),
}

# Latin with its accents, punctuation, arrows and triangles. The reader's fonts supply the rest.
CHARACTERS = frozenset(
    (*range(0x20, 0x180), *range(0x218, 0x21C), *range(0x2010, 0x2031), *map(ord, "−←→▲▼"))
)
_NAME_RECORDS = (1, 3, 4, 6, 16)  # family, unique id, full, PostScript and typographic names


def font_file(face: str) -> Path:
    package, name = FACES[face]
    return Path(str(files(package) / "files" / name))


def web_font(face: str) -> str:
    """A face cut down to CHARACTERS, as WOFF in base 64."""
    from fontTools import subset
    from fontTools.ttLib import TTFont

    font = TTFont(font_file(face), recalcTimestamp=False, lazy=True)
    options = subset.Options(layout_features=["kern", "liga", "tnum", "pnum"], hinting=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=sorted(CHARACTERS))
    subsetter.subset(font)
    for record in font["name"].names:
        if record.nameID in _NAME_RECORDS:
            record.string = face
    font.flavor = "woff"
    stream = io.BytesIO()
    font.save(stream)
    return base64.b64encode(stream.getvalue()).decode()


def start_fonts(runner: Runner) -> Callable[[], dict[str, bytes]]:
    """Start cutting the fonts. The function returned collects their files and licences."""
    pending = {face: runner.submit(web_font, face, stage="drawing", name=face) for face in FACES}

    def collect() -> dict[str, bytes]:
        found = {
            addresses.static(f"fonts/{face}.woff"): base64.b64decode(step.result())
            for face, step in pending.items()
        }
        licences = (font_file(face).with_name("LICENSE.txt").read_bytes() for face in FACES)
        found[addresses.static("fonts/LICENSE.txt")] = b"\n\n".join(dict.fromkeys(licences))
        return found

    return collect
