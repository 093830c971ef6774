"""Word clouds: wordcloud finds the places on a small canvas, and a template sets the words."""

from dataclasses import dataclass

from trackrecord.analysis.results import Term
from trackrecord.render import fonts, wording

WIDTH, HEIGHT = 220, 124
MOST_WORDS = 30
LARGEST, SMALLEST = 28, 8
FACE = "report-sans-bold"


@dataclass(frozen=True)
class Placed:
    """A word at the left end of its baseline. `length` holds it to the room that was measured."""

    text: str
    x: int
    y: int
    size: int
    length: int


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
        if term.weight > 0 and measured.strip():
            texts[measured] = term
    if not texts:
        return Cloud(())

    path = str(fonts.font_file(FACE))
    # A word's area follows its weight, so its size follows the square root.
    sizes = {measured: term.weight**0.5 for measured, term in texts.items()}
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

    faces = {size: ImageFont.truetype(path, size) for size in {row[1] for row in layout.layout_}}
    words = []
    for (measured, _), size, (top, left), _, _ in layout.layout_:
        _, rise, right, _ = faces[size].getbbox(measured, anchor="ls")
        words.append(Placed(texts[measured].text, int(left), int(top - rise), size, int(right)))
    return Cloud(tuple(words))


def _stand_in(text: str) -> str:
    """What to measure for a word: broad, tall letters stand for those that the font lacks."""
    return "".join(
        letter if ord(letter) in fonts.CHARACTERS else "Ñg"[: wording.breadth(letter)]
        for letter in text
    )
