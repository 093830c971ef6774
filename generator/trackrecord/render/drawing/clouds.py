"""Word clouds: wordcloud finds the places on a small canvas, and a template sets the words."""

from dataclasses import dataclass

from trackrecord.analysis.results import Term
from trackrecord.render import fonts, wording

WIDTH, HEIGHT = 220, 124
MOST_WORDS = 30
LONGEST = 44  # letters
LARGEST, SMALLEST = 28, 8
_SCALE = 0.86  # from the whole sizes that wordcloud tries to those on the page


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
    from wordcloud import WordCloud

    from trackrecord.render.drawing import blocks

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

    # A word's area follows its weight, so its size follows the square root.
    sizes = {measured: term.weight**0.5 for measured, term in texts.items()}
    # A long first phrase is set small, and must not push the lighter ones below the smallest size.
    first = max(sizes, key=sizes.__getitem__)
    least = sizes[first] * min(1, (SMALLEST + 1) / min(LARGEST, 1.9 * WIDTH / len(first)))
    sizes = {measured: max(size, least) for measured, size in sizes.items()}
    layout = WordCloud(
        width=WIDTH,
        height=HEIGHT,
        margin=4,
        prefer_horizontal=1,
        relative_scaling=0.8,
        min_font_size=SMALLEST,
        color_func=lambda *_, **__: "black",
        random_state=1,
    )
    with blocks.words_as_blocks(_SCALE):
        layout.generate_from_frequencies(sizes, max_font_size=LARGEST)

    words = []
    for (measured, _), whole_size, (top, left), _, _ in layout.layout_:
        size = whole_size * _SCALE
        length, rise, _ = blocks.extent(measured)
        shape = (left + blocks.SIDE, top + rise * size, size, length * size)
        words.append(Placed(texts[measured].text, *(round(float(each), 1) for each in shape)))
    return Cloud(tuple(words))


def _stand_in(text: str) -> str:
    """What to measure for a word: broad, tall letters stand for those that the font lacks."""
    return "".join(
        letter if ord(letter) in fonts.CHARACTERS else "Ñg"[: wording.breadth(letter)]
        for letter in text
    )
