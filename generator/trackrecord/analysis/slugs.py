"""Ids that are made from names, and are safe as file names on any system."""

import hashlib
import re
import unicodedata
from collections.abc import Collection

_LONGEST = 60


def slug(name: str) -> str:
    """Lower-case ASCII words. A name in another script ends in a digest, to stay distinct."""
    plain = unicodedata.normalize(
        "NFKD", name.casefold().replace("+", " plus ").replace("#", " sharp ")
    )
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    text = "-".join(re.findall("[a-z0-9]+", plain))
    if len(text) > _LONGEST:
        text = text[: _LONGEST + 1].rpartition("-")[0] or text[:_LONGEST]
    if not text or any(letter.isalpha() and not letter.isascii() for letter in plain):
        text = f"{text}-{hashlib.sha256(name.encode()).hexdigest()[:6]}".lstrip("-")
    # "index" is taken in every folder, and Windows refuses the others.
    return f"{text}-1" if re.fullmatch(r"index|con|prn|aux|nul|com\d|lpt\d", text) else text


def vacant(wanted: str, taken: Collection[str]) -> str:
    """`wanted`, or the first of wanted-2, wanted-3 … that is not taken."""
    found, number = wanted, 1
    while found in taken:
        number += 1
        found = f"{wanted}-{number}"
    return found


def slugs(names: Collection[str]) -> dict[str, str]:
    """A distinct id for each name. Of two that would collide, the earlier keeps the plain one."""
    found: dict[str, str] = {}
    for name in dict.fromkeys(names):
        found[name] = vacant(slug(name), found.values())
    return found
