"""The site's address, logos, sitemap and link preview."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from trackrecord.errors import InputError
from trackrecord.render import addresses, fonts, wording
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.theme import read_bytes
from trackrecord.settings import SiteSettings

_LOGO_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif")


@dataclass(frozen=True)
class LinkPreview:
    """The picture beside a shared link."""

    title: str
    description: str
    accent: str


def base_address(site: SiteSettings, frozen: EditionInfo | None) -> str:
    """The web address of this report's root, ending in a slash, or "" if none is set."""
    given = site.base_url.strip().removesuffix(addresses.FRONT)
    if not given:
        return ""
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", given, re.IGNORECASE):
        raise InputError(
            f'site.base_url is "{site.base_url}". Give the whole address at which the site is '
            'published, such as "https://example.org/trends/".'
        )
    within = addresses.edition(frozen.year).removesuffix(addresses.FRONT) if frozen else ""
    return f"{given.rstrip('/')}/{within}"


@dataclass(frozen=True)
class Logos:
    addresses: dict[str, str]  # by the name of the setting, and "" where it is not set
    files: dict[str, bytes]


def read_logos(site: SiteSettings, folder: Path | None) -> Logos:
    if site.dark_logo and not site.logo:
        raise InputError(
            "site.dark_logo replaces site.logo in dark mode, but site.logo is not set. Set it too."
        )
    logos = Logos({"logo": "", "dark_logo": ""}, {})
    for setting, name in (("logo", site.logo), ("dark_logo", site.dark_logo)):
        if not name:
            continue
        path = (folder or Path()) / name
        if path.suffix.lower() not in _LOGO_SUFFIXES or not path.is_file():
            raise InputError(
                f'site.{setting} is "{name}", but {path} is no image file '
                f"({', '.join(_LOGO_SUFFIXES)}). Give its path relative to report.toml."
            )
        address = addresses.static(setting.replace("_", "-") + path.suffix.lower())
        logos.addresses[setting], logos.files[address] = address, read_bytes(path)
    return logos


def sitemap(base: str, paths: Iterable[str]) -> str:
    entries = "".join(
        f"<url><loc>{escape(base + quote(path), quote=False)}</loc></url>\n" for path in paths
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
    )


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
