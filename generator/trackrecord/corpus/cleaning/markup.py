"""Plain text from titles and abstracts: no markup, notices, placeholders or e-mail addresses."""

import html
import re
import unicodedata
from html.entities import html5

from trackrecord.corpus.cleaning.emails import without_emails
from trackrecord.corpus.cleaning.latex import formula, without_latex

# Only tags that publishers use are markup. Any other, such as <unk> or </script>, is what the
# paper is about, and stays as text.
_INLINE_TAGS = """i b u em strong sub sup inf sc scp tt italic bold underline monospace roman span
    small font code fixed-case url uri ext-link xref named-content styled-content inline-formula
    formula alternatives inline-graphic tex tex-math math mi mo mn mrow msub msup mtext email
    sans-serif"""
_BLOCK_TAGS = "p br div sec title abstract abstracttext li ul ol list list-item h[1-6] disp-formula"
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s?=\s?(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?>"""
_BLOCK = re.compile(rf"</?(?:jats:|ns\d:)?(?:{'|'.join(_BLOCK_TAGS.split())}){_ATTRIBUTES}", re.I)
_INLINE = re.compile(
    rf"</?(?:(?:jats|mml|ns\d):[\w-]+|{'|'.join(_INLINE_TAGS.split())}){_ATTRIBUTES}"
    r"|<!\[CDATA\[|\]\]>",
    re.I,
)
_LINK = re.compile(r"""<a\s+href=["']?https?:[^<>]{0,1000}>([^<]{0,1000})</a>""", re.I)
_TEX = re.compile(r"<((?:jats:)?tex(?:-math)?)\b[^<>]{0,300}>([^<]*)</\1>")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|(\w{2,30}));")
_INVISIBLE = re.compile("[\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\x80-\x9f\ufffe\uffff]")
# ftfy is slow, so it sees only text that it could change: mojibake turns one letter into several.
_MAY_NEED_MENDING = re.compile(r"[^ -~](?:[^ -~]|(?<=[ÂÃ]) |(?<=[\ufb00-\ufb06]))")

_BRACED_ADDRESS = re.compile(r"\{at\}|,[\w. ]{1,64}\}\s?(?:@|at )", re.I)
_PLACEHOLDER = re.compile(
    r"\W*(?:no (?:abstract|title|author(?: name)?s?)(?: (?:is |was )?(?:available|provided|found|"
    r"listed))?(?: for this \w+)?|"
    r"abstract(?: (?:is )?(?:not available|unavailable|not provided|missing))?|"
    r"not available|n/?a|nan|none|null|tb[ad]|unknown|undefined|#(?:name|ref|value))?\W*",
    re.I,
)
_HEADING = re.compile(
    r"(?:(?i:abstract|summary)\s?[:.—–]|ABSTRACT\b|Abstract(?= [A-Z][a-z]* [a-z]))\s*"
)
_HEADING_TAG = re.compile(r"<((?:jats:)?title|h\d)>\s*(?:abstract|summary)\W{0,3}</\1>", re.I)
_NOTICE = re.compile(
    r"(?:\b(?:crown )?copyright:? ?)?[©Ⓒⓒ]|(?:\bcopyright:? ?)?\(c\) ?(?=(?:19|20)\d\d\b)"
    r"|(?:^|(?<=[.!?] ))copyright:? (?=(?:19|20)\d\d\b|(?:is )?held by|for this paper)"
    r"|\ball rights reserved|\bthis article is protected by copyright"
    r"|\b97[89]-[\d-]{12,14}[\d/$.]* ?©|\bpublished by (?:elsevier|springer|wiley)\b"
    r"|\bthis is an open access article\b",
    re.I,
)
_OPENING_NOTICE = re.compile(
    r"(?:copyright )?©.{0,160}?(?:all rights reserved\.?|\b(?:IEEE|ACM|Inc|Ltd|B\.V|GmbH|AG|"
    r"Authors?(?:\(s\))?)\b\)?\.?|[a-z]{3}\.)(?: all rights reserved\.?)? ?(?=(?-i:[A-Z]))",
    re.I,
)
_NOTICE_HINTS = ("©", "ⓒ", "(c)", "copyright", "rights reserved", "published by", "open access")
_LONGEST_NOTICE = 400
_REFERENCES = re.compile(
    r"^[ \t#*]{0,80}(?:[\dIVX]{1,4}\.?[ \t]{0,9})?(?:r ?eferences?(?: and notes| cited)?|"
    r"bibliography|works cited|literature cited)[ \t:*.]*$",
    re.I | re.M,
)
_REFERENCES_IN_LINE = re.compile(r"\b(?:References|REFERENCES):? (?=\[1\]|1\. [A-Z])")


def plain(text: str, *, latex: bool = False) -> str:
    """One line of plain text. Cleaning it again changes nothing."""
    if "}" in text and _BRACED_ADDRESS.search(text):  # before the braces are taken for LaTeX's
        text = without_emails(text)
    if latex:
        text = without_latex(_entities(text.replace("\\&", "&")), braces=True)
    # Markup is often escaped twice over, so that removing one layer uncovers the next.
    for _ in range(10):
        before = text
        if not text.isascii() or not text.isprintable():
            text = _mended(text)
        if "<" in text:
            text = _TEX.sub(lambda found: formula(html.unescape(found[2])), text)
            text = _INLINE.sub("", _BLOCK.sub(" ", _LINK.sub(r"\1", text)))
        if "&" in text:
            text = _entities(text)
        if "\\" in text or "$" in text or "~" in text:
            text = without_latex(text)
        if "_x000" in text:  # how Excel escapes a line end
            text = re.sub("_x000[AD]_", " ", text)
        text = without_emails(text).strip()
        if "  " in text:
            text = " ".join(text.split())
        if text == before:
            break
    return text


def _entities(text: str) -> str:
    """Only whole, known entities: `R&D;` and `?a=1&copy=2` are text."""

    def character(found: re.Match[str]) -> str:
        return html5.get(f"{found[1]};", found[0]) if found[1] else html.unescape(found[0])

    return _ENTITY.sub(character, text)


def _mended(text: str) -> str:
    if not text.isprintable() or _MAY_NEED_MENDING.search(text):
        from ftfy import TextFixerConfig, fix_text  # slow to import

        # Quotes and full-width letters stay as their authors wrote them. Entities are read apart.
        mending = TextFixerConfig(
            unescape_html=False, uncurl_quotes=False, fix_character_width=False, explain=False
        )
        text = " ".join(_INVISIBLE.sub("", fix_text(text, mending)).split())
    return unicodedata.normalize("NFC", text)


def is_placeholder(text: str) -> bool:
    return len(text) < 50 and _PLACEHOLDER.fullmatch(text) is not None


def clean_abstract(text: str, *, latex: bool = False) -> str:
    """The abstract without its heading and its publisher's notice. A placeholder gives ""."""
    text = plain(_HEADING_TAG.sub("", text) if "<" in text else text, latex=latex)
    for _ in range(10):
        before = text
        if text[:1] in "AaSs" and (heading := _HEADING.match(text)):
            text = text[heading.end() :]
        if "©" in text[:12] and (opening := _OPENING_NOTICE.match(text)):
            text = text[opening.end() :]
        text = _without_closing_notice(text)
        if text == before:
            break
    return "" if is_placeholder(text) else text


def _without_closing_notice(text: str) -> str:
    end = text[-_LONGEST_NOTICE:].lower()
    if not any(hint in end for hint in _NOTICE_HINTS):
        return text
    for notice in _NOTICE.finditer(text, max(0, len(text) - _LONGEST_NOTICE)):
        start = notice.start()
        # A mark within a sentence, as in "MATLAB© is used", is not a notice.
        after_sentence = text[:start].rstrip()[-1:] in '.!?)]"”'
        if after_sentence or re.match(r"\W{0,3}(?:19|20)\d\d\b", text[notice.end() :]):
            return text[:start].rstrip()
    return text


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
