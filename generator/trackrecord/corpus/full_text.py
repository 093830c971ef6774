"""A paper's full text, less its references."""

import re

from trackrecord.corpus.cleaning.markup import plain

_REFERENCES = re.compile(
    r"^[ \t#*]*(?:[\dIVX]{1,4}\.?[ \t]*)?(?:r ?eferences?(?: and notes| cited)?|bibliography|"
    r"works cited|literature cited)[ \t:*.]*$",
    re.I | re.M,
)
_REFERENCES_IN_LINE = re.compile(r"\b(?:References|REFERENCES):? (?=\[1\]|1\. [A-Z])")


def clean_full_text(text: str) -> str:
    """One line of plain text, cut at the heading of the references."""
    headings = list(_REFERENCES.finditer(text))
    # A table of contents names the references too, near the start.
    if headings and headings[-1].start() > len(text) / 10:
        late = (each for each in headings if each.start() > len(text) / 2)
        text = text[: next(late, headings[-1]).start()]
    text = plain(re.sub(r"(?<=[a-z])-[ \t]?\n[ \t]*(?=[a-z])", "", text))
    heading = _REFERENCES_IN_LINE.search(text, 1)
    return text[: heading.start()].rstrip() if heading else text
