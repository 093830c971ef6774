"""Word clouds: wordcloud finds the places on a small canvas, and a template sets the words.

wordcloud opens its font and sets the word at every try, which is most of its time. So it is given
a small font of plain blocks, and for each word the few that would cover it. That halves the time.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from itertools import product
from math import ceil
from types import SimpleNamespace
from typing import TYPE_CHECKING

from trackrecord.analysis.weighted import Term
from trackrecord.render import fonts, wording

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

WIDTH, HEIGHT = 220, 124
# The limits and sizes were chosen by eye.
MOST_WORDS = 30
LONGEST = 26  # ems: the longest phrase that fits across at the smallest size
LARGEST, SMALLEST = 24, 7  # font sizes

_GRID = 2  # pixels of the cloud for each of wordcloud's
_EM = 200  # the size that words are measured at: large enough that whole pixels are no error
_STEP = 20  # blocks grow by this part of _EM
_ACROSS, _UP = _GRID * _EM // _STEP, 13  # the largest block in steps: a whole number of pixels wide


@dataclass(frozen=True)
class Vocabularies:
    """The terms of several clouds: one alone is too little work to send to another process."""

    terms: tuple[tuple[Term, ...], ...]


@dataclass(frozen=True)
class CloudWord:
    """A word at the left end of its baseline. `length` holds it to the room that was measured."""

    text: str
    x: float
    y: float
    size: float
    length: float


@dataclass(frozen=True)
class Cloud:
    words: tuple[CloudWord, ...]  # the weightiest first
    width: int = WIDTH
    height: int = HEIGHT


def lay_out(vocabularies: Vocabularies) -> tuple[Cloud, ...]:
    return tuple(_cloud(terms) for terms in vocabularies.terms)


def _cloud(terms: tuple[Term, ...]) -> Cloud:
    from wordcloud import WordCloud

    texts, sizes = {}, {}
    for rank, term in enumerate(terms[:MOST_WORDS]):
        # A word that cannot fit would end the layout, and take all lighter words with it.
        if term.weight > 0 and term.text.strip() and 0 < _extent(term.text)[0] <= LONGEST * _EM:
            letters = _blocks(term.text) + chr(ord("A") + rank)  # blank, but distinct
            # A word's area follows its weight, so its size follows the square root.
            texts[letters], sizes[letters] = term.text, term.weight**0.5
    if not texts:
        return Cloud(())

    # A long first phrase is set small, and must not push the lighter ones below the smallest size.
    first = max(sizes, key=sizes.__getitem__)
    fitting = min(LARGEST, int(0.95 * WIDTH * _EM / _extent(texts[first])[0]))
    least = sizes[first] * min(1, (SMALLEST + 1) / fitting)
    layout = WordCloud(
        font_path=SimpleNamespace(read=_block_font),  # Pillow takes anything that it can read
        width=WIDTH // _GRID,
        height=HEIGHT // _GRID,
        margin=2,
        prefer_horizontal=1,
        relative_scaling=0.8,
        min_font_size=SMALLEST,
        color_func=lambda *_, **__: "black",
        random_state=1,
    ).generate_from_frequencies({each: max(size, least) for each, size in sizes.items()}, fitting)

    words = []
    for (letters, _), size, (top, left), _, _ in layout.layout_:
        length, rise, _ = (round(each * size / _EM, 1) for each in _extent(texts[letters]))
        x, y = _GRID * int(left) + 2, _GRID * int(top)
        words.append(CloudWord(texts[letters], x, y + rise, size, length))
    return Cloud(tuple(words))


@lru_cache(maxsize=2**14)
def _extent(text: str) -> tuple[float, float, float]:
    """A word's length, and how far it reaches above and below its baseline."""
    lengths, rises, falls = zip(*map(_letter, text or " "), strict=True)
    return sum(lengths), max(rises), max(falls)


@cache
def _letter(letter: str) -> tuple[float, float, float]:
    """Broad, tall letters stand for one that the font lacks."""
    text = letter if ord(letter) in fonts.CHARACTERS else "Ñg"[: wording.breadth(letter)]
    _, top, _, bottom = _face().getbbox(text, anchor="ls")
    return _face().getlength(text), -top, bottom


@cache
def _face() -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(fonts.BOLD.path, _EM)


def _blocks(text: str) -> str:
    length, rise, fall = _extent(text)
    whole, rest = divmod(ceil(length / _STEP) + 1, _ACROSS)
    up = min(ceil((rise + fall) / _STEP), _UP)
    return chr(_code(_ACROSS, up)) * whole + chr(_code(rest + 1, up))


def _code(across: int, up: int) -> int:
    return 0xE000 + across * _UP + up  # in Unicode's private area


@cache
def _block_font() -> bytes:
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen
    from fontTools.ttLib import newTable
    from fontTools.ttLib.tables.ttProgram import Program

    glyphs, widths, codes = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (0, 0)}, {}
    for across, up in product(range(1, _ACROSS + 1), range(1, _UP + 1)):
        pen, right, top = TTGlyphPen(None), across * _STEP, up * _STEP
        pen.moveTo((0, 0))
        for corner in ((0, top), (right, top), (right, 0)):
            pen.lineTo(corner)
        pen.closePath()
        name = codes[_code(across, up)] = f"block{across}x{up}"
        glyphs[name], widths[name] = pen.glyph(), (right, 0)
    builder = FontBuilder(_EM * _GRID)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(codes)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(widths)
    builder.setupHorizontalHeader()
    # FreeType makes up hints, slowly, for any font that has no program of its own.
    program = builder.font["fpgm"] = newTable("fpgm")
    program.program = Program()
    program.program.fromAssembly(["RTG[]"])
    builder.save(file := BytesIO())
    return file.getvalue()
