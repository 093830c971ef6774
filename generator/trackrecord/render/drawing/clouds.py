"""Word clouds: wordcloud finds the places on a small canvas, and a template sets the words."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from trackrecord.analysis.weighted import Term
from trackrecord.render import fonts, wording

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

# The limits and sizes were chosen by eye. A canvas grows with its words, as does the time it takes.
MOST_WORDS = 30
TOPIC_WORDS = 20  # a report has hundreds of topics
_AREA, _LEAST_WORDS, _SHAPE = 900, 20, 16 / 9  # pixels for each word, and width to height
LARGEST, SMALLEST = 24, 7  # font sizes

_EM = 200  # the size that words are measured at: large enough that whole pixels are no error


@dataclass(frozen=True)
class Vocabularies:
    """The terms of several clouds: one alone is too little work to send to another process."""

    terms: tuple[tuple[Term, ...], ...]


@dataclass(frozen=True)
class CloudWord:
    """A word at the left end of its baseline. It is stretched to `length`, in any font."""

    text: str
    x: float
    y: float
    size: float
    length: float


@dataclass(frozen=True)
class Cloud:
    words: tuple[CloudWord, ...]  # the most probable first
    width: int
    height: int


def lay_out(vocabularies: Vocabularies) -> tuple[Cloud, ...]:
    return tuple(_cloud(terms) for terms in vocabularies.terms)


def _cloud(terms: tuple[Term, ...]) -> Cloud:
    from wordcloud import WordCloud

    width = round((_AREA * max(len(terms), _LEAST_WORDS) * _SHAPE) ** 0.5)
    height, room = round(width / _SHAPE), 0.95 * width * _EM
    texts, sizes = {}, {}
    for term in terms:
        # A word that cannot fit would end the layout, and take all lighter words with it.
        fits = 0 < _extent(term.text)[0] * (SMALLEST + 1) <= room
        if term.weight > 0 and term.text.strip() and fits:
            letters = "".join(map(_stand_in, term.text))
            while letters in texts:  # two words in another script may have the same stand-in
                letters += "."
            # A word's area follows its weight, so its size follows the square root.
            texts[letters], sizes[letters] = term.text, term.weight**0.5
    if not texts:
        return Cloud((), width, height)

    # A long first phrase is set small, and must not push the lighter ones below the smallest size.
    first = max(sizes, key=sizes.__getitem__)
    fitting = min(LARGEST, int(room / _extent(texts[first])[0]))
    least = sizes[first] * min(1, (SMALLEST + 1) / fitting)
    layout = WordCloud(
        font_path=str(fonts.BOLD.path),
        width=width,
        height=height,
        margin=4,  # of a smaller one, wordcloud leaves nothing above or left of a word
        prefer_horizontal=1,
        relative_scaling=0.8,
        min_font_size=SMALLEST,
        color_func=lambda *_, **__: "black",
        random_state=1,
    ).generate_from_frequencies({each: max(size, least) for each, size in sizes.items()}, fitting)

    words = []
    for (letters, _), size, (top, left), _, _ in layout.layout_:
        length, rise, _ = (round(each * size / _EM, 1) for each in _extent(texts[letters]))
        x, y = int(left), int(top)
        words.append(CloudWord(texts[letters], x, y + rise, size, length))
    return Cloud(tuple(words), width, height)


@lru_cache(maxsize=2**14)
def _extent(text: str) -> tuple[float, float, float]:
    """A word's length, and how far it reaches above and below its baseline."""
    lengths, rises, falls = zip(*map(_letter, text or " "), strict=True)
    return sum(lengths), max(rises), max(falls)


def _stand_in(letter: str) -> str:
    """Broad, tall letters keep the room for one that the font lacks."""
    return letter if ord(letter) in fonts.CHARACTERS else "Ñg"[: wording.breadth(letter)]


@cache
def _letter(letter: str) -> tuple[float, float, float]:
    text = _stand_in(letter)
    _, top, _, bottom = _face().getbbox(text, anchor="ls")
    return _face().getlength(text), -top, bottom


@cache
def _face() -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(fonts.BOLD.path, _EM)
