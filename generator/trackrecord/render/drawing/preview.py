"""The picture beside a shared link."""

import io
from dataclasses import dataclass

from trackrecord.render import fonts, wording


@dataclass(frozen=True)
class LinkPreview:
    title: str
    description: str
    accent: str


def preview_picture(preview: LinkPreview) -> bytes:
    """A PNG. Text that the fonts cannot set is left off."""
    from PIL import Image, ImageDraw, ImageFont

    card = Image.new("RGB", (1200, 630), "#fbfaf7")
    pen = ImageDraw.Draw(card)
    pen.rectangle((0, 0, 1200, 24), fill=preview.accent)
    blocks = (
        (preview.title, fonts.SERIF, 76, 26, 3, 110, "#1d2127"),
        (preview.description, fonts.SANS, 36, 58, 2, 470, "#5a616b"),
    )
    for text, face, size, room, lines, top, colour in blocks:
        if all(ord(letter) in fonts.CHARACTERS for letter in text):
            font = ImageFont.truetype(face.path, size)
            rows = "\n".join(wording.wrap(text, room, lines))
            pen.multiline_text((90, top), rows, font=font, fill=colour, spacing=size // 4)
    stream = io.BytesIO()
    card.save(stream, "PNG")
    return stream.getvalue()
