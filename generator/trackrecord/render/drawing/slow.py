"""The drawings that are slow to make. Pages only specify them, and `draw` makes each one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import cast

from jinja2 import Environment, pass_environment

from trackrecord.render import fonts
from trackrecord.render.document.typesetting import Pdf, typeset
from trackrecord.render.drawing import clouds, stacks
from trackrecord.render.drawing.preview import LinkPreview, preview_picture

Drawing = stacks.Stack | clouds.Vocabularies | fonts.Face | LinkPreview | Pdf
Drawn = stacks.Plot | tuple[clouds.Cloud, ...] | bytes | tuple[bytes, bytes]
Starter = Callable[[str, Drawing], Callable[[], Drawn]]
"""Starts a named drawing, and gives a function that waits for it."""


def draw(drawing: Drawing) -> Drawn:
    """The result depends only on the specification, the libraries and the fonts. Both pickle."""
    match drawing:
        case stacks.Stack():
            return stacks.plot_stack(drawing)
        case clouds.Vocabularies():
            return clouds.lay_out(drawing)
        case fonts.Face():
            return fonts.web_font(drawing)
        case LinkPreview():
            return preview_picture(drawing)
        case Pdf():  # with its Word file, which takes less time than a second worker takes to start
            from trackrecord.render.document.word import write_word

            return typeset(drawing), write_word(drawing.document)


def draw_here(name: str, drawing: Drawing) -> Callable[[], Drawn]:
    return cache(lambda: draw(drawing))


@dataclass(frozen=True, eq=False)
class Deferred:
    """A slow drawing as a page holds it. In a template, `result()` gives what `draw` made of it."""

    name: str
    drawing: Drawing

    @pass_environment
    def result(self, environment: Environment) -> Drawn:
        return cast("Callable[[Deferred], Drawn]", environment.globals["drawn"])(self)
