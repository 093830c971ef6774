"""E-mail addresses, plain or disguised. A bare "at" needs more evidence than an "@"."""

import re

_OPEN, _CLOSE = r"\s?[\[({<]{1,2}\s?", r"\s?[\])}>]{1,2}\s?"
_MARKED_AT = rf"{_OPEN}[_-]?(?:at|@)[_-]?{_CLOSE}|\s[_*-]at[_*-]\s"
_SPELT_DOT = rf"(?:{_OPEN}(?:dot|\.){_CLOSE}|\s[_*-]?dot[_*-]?\s|_dot_|-dot-)"
_DOT = rf"(?:{_SPELT_DOT}|\.|\s\.\s)"
_LABEL = r"[\w-]{1,63}"
_NAME = rf"(?:[\w+-]{{1,64}}{_SPELT_DOT}){{0,3}}[\w.%+'-]{{1,64}}"
_NAMES = rf"\{{[\w.,;|+\s-]{{1,300}}\}}\s?|\[[\w.,;|+\s-]{{1,300}}\]|{_NAME}"
# A country's two letters count unless they are an English word.
_ENDING = (
    r"(?:com|org|net|edu|gov|mil|info|(?:ac|edu|co)(?:\.|\sdot\s)[a-z]{2}|(?<=\.)(?-i:[a-z]{2})"
    r"|(?!a[mnst]|b[ey]|[dgnst]o|[hmw]e|i[fnst]|o[fnr]|u[ps]|my)(?-i:[a-z]{2}))(?![\w/-])"
    r"(?!(?<=dot com) (?:era|boom|bubble|crash|firms?|compan|stages?|years|peak))"
)
# What prose puts around "at": "available at example.org", "look at the dot com years".
_PERSON = (
    r"(?!(?:available|accessible|online|found|hosted|released|published|code|data|demo|site|"
    r"website|page|us|me|them|it|is|are|authors?|team|form|look\w*)\s)"
    rf"(?:{_NAMES})"
)
_HOST = rf"(?!(?:the|an?|each|every|this|that|one|www|k|n|\d+)\b(?!-))(?:{_LABEL}{_DOT}){{1,8}}"
_CUE = r"(?:e-?mails?|electronic address)\s?:\s?"
_AFTER_CUE = "|".join(
    f"(?<={cue} )" for cue in ("mail", "contact", "contact:", "mail to", "write to", "ondence to")
)
_FORMS = (
    # ana@example.org, but not "recall@k.We", where a space was lost
    rf"(?:{_NAMES})[@＠](?!(?:[kn]|\d+)\.(?-i:[A-Z][a-z]))"
    rf"(?:{_LABEL}(?:\.|{_OPEN}(?:dot|\.){_CLOSE})){{1,8}}[^\W\d_]{{2,24}}",
    rf"(?:{_NAMES})(?:{_MARKED_AT})(?:{_LABEL}{_DOT}){{1,8}}[^\W\d_]{{2,24}}",
    rf"{_PERSON}\s?[@＠]\s?{_HOST}{_ENDING}",
    rf"{_PERSON}(?-i:(?<=[a-z\d}}])\sAT\s){_HOST}{_ENDING}",
    # A bare "at" needs a spelt dot, a mail provider, a dotted name, or a word to announce it.
    rf"{_PERSON}[\s_-]at[\s_-](?=(?:{_LABEL}\.){{0,4}}{_LABEL}{_SPELT_DOT}"
    rf"|(?:gmail|hotmail|outlook|yahoo|protonmail)\.){_HOST}{_ENDING}",
    rf"(?:{_CUE}|{_AFTER_CUE}|(?=(?-i:[a-z]+\.[a-z]{{4,}})\s)){_PERSON}\sat\s{_HOST}{_ENDING}",
)
_EMAIL = re.compile(
    rf"(?:[({{\[<]\s?|(?<![\w.%+'-])|(?=\w{{1,64}}[@＠]))(?:{_CUE})?(?:mailto:)?"
    rf"(?:{'|'.join(_FORMS)})(?:\s?[)}}\]>])?",
    re.I,
)
_SIGN = re.compile(
    r"at(?<![a-z]at)(?:[_*-]?\s?[\])}>]|[_*-]\s"
    r"|[\s_-][\w-]{1,63}?(?:\.\d*[a-z]|\s\.\s|[\W_]{1,4}dot))"
)


def without_emails(text: str) -> str:
    if "@" in text or "＠" in text or _SIGN.search(text.lower()):  # far quicker than the search
        return _EMAIL.sub(_unpaired_bracket, text)
    return text


def _unpaired_bracket(found: re.Match[str]) -> str:
    """Brackets go with the address only where they hold nothing else."""
    opening, closing = found[0][0] in "([<", found[0][-1] in ")]>"
    if opening == closing:
        return ""
    return found[0][0] if opening else found[0][-1]
