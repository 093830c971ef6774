"""Has wordcloud place each word as a solid block of the size that the page will give it.

Left to itself, it opens the font at every try and sets the word in small type. That takes most of
its time, is true only to the whole pixel, and lets it tuck one word between another's letters.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil
from types import SimpleNamespace
from typing import Any

from PIL import Image, ImageFont
from wordcloud import wordcloud

from trackrecord.render import fonts

FACE = "report-sans-bold"
SIDE = 2  # the clear room at each end of a word
_TRUE_SIZE = 200  # large enough that whole pixels are no error


@cache
def _face() -> ImageFont.FreeTypeFont:
    path = str(fonts.font_file(FACE))
    return ImageFont.truetype(path, _TRUE_SIZE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2**14)
def extent(word: str) -> tuple[float, float, float]:
    """A word's length, and its height above and below the baseline, in type of size 1."""
    _, top, right, bottom = _face().getbbox(word, anchor="ls")
    return right / _TRUE_SIZE, -top / _TRUE_SIZE, bottom / _TRUE_SIZE


@dataclass(frozen=True)
class _BlockFont:
    """As much of a Pillow font as wordcloud uses."""

    size: float

    def getbbox(self, word: str, *_: object, **__: object) -> tuple[int, int, int, int]:
        length, rise, fall = extent(word)
        return 0, 0, ceil(length * self.size) + 2 * SIDE, ceil((rise + fall) * self.size)

    def getmask(self, word: str, *_: object, **__: object) -> Any:
        return Image.new("L", self.getbbox(word)[2:], 255).im


@contextmanager
def words_as_blocks(scale: float) -> Iterator[None]:
    """wordcloud takes a font only as a path, so its way of opening one is replaced for a while."""
    original = wordcloud.ImageFont
    wordcloud.ImageFont = SimpleNamespace(
        truetype=lambda _, size: _BlockFont(size * scale), TransposedFont=ImageFont.TransposedFont
    )
    try:
        yield
    finally:
        wordcloud.ImageFont = original
