"""Word clouds: wordcloud finds the places on a small canvas, and a template sets the words."""

from dataclasses import dataclass
from itertools import product
from math import hypot

from trackrecord.analysis.results import Term
from trackrecord.render import fonts, wording

WIDTH, HEIGHT = 220, 124
MOST_WORDS = 30
LONGEST = 44  # letters
LARGEST, SMALLEST = 28, 8
FACE = "report-sans-bold"

# Small type is measured to the whole pixel, and the page enlarges that error. So words are
# measured again at a size where it vanishes, and fill only part of the room they were given.
_TRUE_SIZE = 200
_FILL = 0.86

_Box = tuple[float, float, float, float]  # left, top, right, bottom
_NUDGES = sorted(product(range(-30, 31, 3), range(-16, 17)), key=lambda step: hypot(*step))


@dataclass(frozen=True)
class Placed:
    """A word at the left end of its baseline. `length` holds it to the room that was measured."""

    text: str
    x: float
    y: float
    size: float
    length: float


@dataclass(frozen=True)
class Cloud:
    words: tuple[Placed, ...]  # the weightiest first
    width: int = WIDTH
    height: int = HEIGHT


def lay_out(vocabularies: tuple[tuple[Term, ...], ...]) -> tuple[Cloud, ...]:
    """Several clouds in one step, as one is too little work to be worth sending away."""
    return tuple(_cloud(terms) for terms in vocabularies)


def _cloud(terms: tuple[Term, ...]) -> Cloud:
    from PIL import ImageFont
    from wordcloud import WordCloud

    texts: dict[str, Term] = {}
    for term in terms[:MOST_WORDS]:
        measured = _stand_in(term.text)
        while measured in texts:
            measured += "."
        # A word that cannot fit would end the layout, and take all lighter words with it.
        if term.weight > 0 and 0 < len(measured.strip()) <= LONGEST:
            texts[measured] = term
    if not texts:
        return Cloud(())

    path = str(fonts.font_file(FACE))
    # A word's area follows its weight, so its size follows the square root.
    sizes = {measured: term.weight**0.5 for measured, term in texts.items()}
    # A long first phrase is set small, and must not push the lighter ones below the smallest size.
    first = max(sizes, key=sizes.__getitem__)
    least = sizes[first] * min(1, (SMALLEST + 1) / min(LARGEST, 1.9 * WIDTH / len(first)))
    sizes = {measured: max(size, least) for measured, size in sizes.items()}
    layout = WordCloud(
        font_path=path,
        width=WIDTH,
        height=HEIGHT,
        margin=3,
        prefer_horizontal=1,
        relative_scaling=0.8,
        min_font_size=SMALLEST,
        color_func=lambda *_, **__: "black",
        random_state=1,
    ).generate_from_frequencies(sizes, max_font_size=LARGEST)

    face = ImageFont.truetype(path, _TRUE_SIZE, layout_engine=ImageFont.Layout.BASIC)
    words = []
    taken: list[_Box] = []
    for (measured, _), size, (top, left), _, _ in layout.layout_:
        _, rise, right, fall = (
            edge * size / _TRUE_SIZE for edge in face.getbbox(measured, anchor="ls")
        )
        x, y = left + right * (1 - _FILL) / 2, top - rise * _FILL
        box = _clear((x, y + rise * _FILL, x + right * _FILL, y + fall * _FILL), taken)
        if box is None:
            continue
        taken.append(box)
        x, y = box[0], box[1] - rise * _FILL
        shape = (round(float(value), 1) for value in (x, y, size * _FILL, right * _FILL))
        words.append(Placed(texts[measured].text, *shape))
    return Cloud(tuple(words))


def _clear(box: _Box, taken: list[_Box]) -> _Box | None:
    """The nearest free place for a word, if one is near.

    wordcloud tucks small words between a large one's tall letters, which move when it shrinks.
    """
    for across, down in _NUDGES:
        left, top, right, bottom = box[0] + across, box[1] + down, box[2] + across, box[3] + down
        inside = left >= 0 and top >= 0 and right <= WIDTH and bottom <= HEIGHT
        if inside and not any(
            left < r + 2 and k < right + 2 and top < b + 0.5 and t < bottom + 0.5
            for k, t, r, b in taken
        ):
            return left, top, right, bottom
    return None


def _stand_in(text: str) -> str:
    """What to measure for a word: broad, tall letters stand for those that the font lacks."""
    return "".join(
        letter if ord(letter) in fonts.CHARACTERS else "Ñg"[: wording.breadth(letter)]
        for letter in text
    )
