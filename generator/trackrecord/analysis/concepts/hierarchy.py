"""Narrower concepts under broader ones, as "semantic parsing" is under "parsing"."""

from collections.abc import Sequence

from trackrecord.text.languages import ENGLISH
from trackrecord.text.stems import stems


def broader(wordings: Sequence[Sequence[str]], language: str = ENGLISH) -> list[int | None]:
    """For concepts from the largest to the smallest, the larger one that each one's name holds.

    Of several, it is the one that ends the name, and then the longest.
    """
    found: list[int | None] = []
    larger: dict[str, int] = {}
    for place, own in enumerate(wordings):
        words = stems(max(own[:2], key=len) if own[0].isupper() else own[0], language).split()
        parts = (
            " ".join(words[start:stop])
            for stop in range(len(words), 0, -1)
            for start in range(stop)
        )
        found.append(next((larger[part] for part in parts if part in larger), None))
        larger = {stems(each, language).strip(): place for each in own} | larger
    return found
