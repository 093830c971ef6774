"""The site's address, logos and sitemap."""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path
from urllib.parse import quote

from trackrecord.errors import InputError
from trackrecord.render import addresses
from trackrecord.render.editions.info import EditionInfo
from trackrecord.render.theme import read_bytes
from trackrecord.settings import SiteSettings

_LOGO_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif")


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


def read_logos(site: SiteSettings, folder: Path | None) -> tuple[dict[str, str], dict[str, bytes]]:
    """Their addresses by the name of the setting, "" where it is not set; and their files."""
    if site.dark_logo and not site.logo:
        raise InputError(
            "site.dark_logo replaces site.logo in dark mode, but site.logo is not set. Set it too."
        )
    placed, files = {"logo": "", "dark_logo": ""}, {}
    for setting in placed:
        if not (name := getattr(site, setting)):
            continue
        path = (folder or Path()) / name
        if path.suffix.lower() not in _LOGO_SUFFIXES or not path.is_file():
            raise InputError(
                f'site.{setting} is "{name}", but {path} is no image file '
                f"({', '.join(_LOGO_SUFFIXES)}). Give its path relative to report.toml."
            )
        placed[setting] = addresses.static(setting.replace("_", "-") + path.suffix.lower())
        files[placed[setting]] = read_bytes(path)
    return placed, files


def sitemap(base: str, paths: Iterable[str]) -> str:
    entries = "".join(
        f"<url><loc>{escape(base + quote(path), quote=False)}</loc></url>\n" for path in paths
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
    )
