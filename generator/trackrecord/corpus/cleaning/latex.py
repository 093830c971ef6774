"""LaTeX as it turns up in titles and abstracts, made plain with every word kept.

Abstracts are rarely valid LaTeX: a bare % is a percentage and a lone $ is money. A strict parser
would drop the text after them, so this rewrites what it knows and leaves the rest.
"""

import re
import unicodedata

_ACCENTS = {
    **{"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306"},
    **{".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323"},
    **{"c": "\u0327", "k": "\u0328", "b": "\u0331"},
}


def _pairs(text: str) -> dict[str, str]:
    words = text.split()
    return dict(zip(words[::2], words[1::2], strict=True))


_LETTERS = _pairs("ss ß o ø O Ø l ł L Ł ae æ AE Æ oe œ OE Œ aa å AA Å i ı j ȷ dj đ DJ Đ th þ dh ð")
_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
    tau upsilon phi chi psi omega"""
_SYMBOLS = _pairs(
    """times × cdot · pm ± mp ∓ div ÷ leq ≤ le ≤ leqslant ≤ geq ≥ ge ≥ geqslant ≥ neq ≠ ne ≠
    approx ≈ sim ~ simeq ≃ equiv ≡ propto ∝ infty ∞ in ∈ subset ⊂ subseteq ⊆ cup ∪ cap ∩ to →
    rightarrow → leftarrow ← leftrightarrow ↔ Rightarrow ⇒ Leftrightarrow ⇔ uparrow ↑ downarrow ↓
    circ ° degree ° deg ° textdegree ° sqrt √ sum ∑ prod ∏ partial ∂ nabla ∇ ell ℓ star * ast *
    dagger † prime ′ ll ≪ gg ≫ lt < gt > langle ⟨ rangle ⟩ forall ∀ exists ∃ neg ¬ wedge ∧ vee ∨
    mid | vert | bullet • ldots … dots … cdots … textellipsis … textendash – textemdash —
    textquotesingle ' textquoteright ’ textquoteleft ‘ textquotedblleft “ textquotedblright ”
    textquotedbl " textless < textgreater > textbar | textasciitilde ~ texttimes × textpm ±
    textmu μ textregistered ® texttrademark ™ textcopyright © copyright © textdollar $ pounds £
    euro € texteuro € textunderscore _ textpercent % S § LaTeX LaTeX TeX TeX BibTeX BibTeX
    varepsilon ε varphi φ vartheta ϑ log log ln ln exp exp min min max max sin sin cos cos"""
)
for _name in _GREEK.split():
    _letter = unicodedata.lookup(f"GREEK SMALL LETTER {_name.replace('lambda', 'lamda')}")
    _SYMBOLS |= {_name: _letter, _name.title(): _letter.upper(), f"text{_name}": _letter}
_SWITCHES = """em it bf tt sc rm sf sl cal bfseries itshape ttfamily scshape rmfamily sffamily small
    large Large footnotesize scriptsize tiny normalsize displaystyle textstyle left right big Big
    noindent xspace relax protect boldmath emph textit textbf texttt textsc text
    mathbf mathrm mathcal mathbb boldsymbol dot hat bar tilde vec"""
_SYMBOLS |= dict.fromkeys(_SWITCHES.split(), "")
_SYMBOLS |= dict.fromkeys(("par", "newline", "quad", "qquad", "item", "linebreak"), " ")

_ACCENTED = re.compile(
    r"""\\(?:([`'^~=."])\s?|([urHvdckb])(?:\s|(?=\{)))"""
    r"(?:\{\s?(\\[ij]|[^\W\d_])\s?\}|(\\[ij]\b|[^\W\d_]))"
)
_LETTER = re.compile(rf"\\({'|'.join(_LETTERS)})(?![A-Za-z])(?:\{{\}}| (?=[a-z]))?")
_DROPPED = re.compile(
    r"\\(?:href|textcolor|color|begin|end|[hv]space|documentclass|usepackage)"
    r"(?:\[[^\]]{0,80}\])?\{[^{}]{0,500}\}"
)
_CITATION = re.compile(
    r"[ ~]{0,3}\\(?:[a-zA-Z]{0,6}[cC]ite[a-zA-Z]{0,11}|(?:eq|auto|page|[cC])?ref|label)\*?"
    r"(?:\[[^\]]{0,80}\]){0,2} ?\{[^{}]{1,500}\}(~|(?=\w))?"
)
# Even outside LaTeX these are ties, as in "Fig.~3" and "BERT~[4]". "~5" and "1~5" are not.
_TIE = re.compile(r"(?<=[a-z]\.)~(?=[\w(\[])|(?<=[\w.,)}]{2})~(?=\\[a-zA-Z]|\[\d|\([A-Z\d])")
_FRACTION = re.compile(r"\\[dt]?frac" + r"\s?\{((?:[^{}]|\{[^{}]{0,80}\}){0,80}+)\}" * 2)
_COMMAND = re.compile(r"\\([A-Za-z]{1,40})(\s?\{)?")
_FORMULA = re.compile(
    r"(?<!\\)\$\$([^$]{1,500})\$\$|(?<!\\)\$((?:[^$\\]|\\.){1,500})\$(?!\d)|\\\((.{1,500}?)\\\)"
)
_ESCAPE = re.compile(r"\\([%&$#_])|\\[,;: \\]|(\\[-/!@])")
_BRACE = re.compile(r"\\([{}])|[{}]")
_SUPERSCRIPTS = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")


def without_latex(text: str, *, braces: bool = False) -> str:
    """`braces` says that the text is known to be LaTeX, so that bare braces only group."""
    text, cited = _CITATION.subn(_uncited, text) if "\\" in text else (text, 0)
    if "~" in text:
        text = _TIE.sub(" ", text)
        if braces or cited:
            text = re.sub(r"(?<=[\w.])~(?=[^\W\d]|\\)|(?<=[a-z]{2})~(?=\d)", " ", text)
    if "$" in text or "\\(" in text:
        text = _FORMULA.sub(_inline_formula, text)
    if braces:
        text = text.replace("---", "—").replace("--", "–").replace("``", "“").replace("''", "”")
    if "\\" in text:
        plain = _commands(text)
        if plain != text or "\\{" in text or braces or cited:
            text = _BRACE.sub(r"\1", plain)
        return _ESCAPE.sub(_escaped, text)
    return text.replace("{", "").replace("}", "") if braces else text


def _uncited(found: re.Match[str]) -> str:
    return "" if found[1] is None else " "


def _escaped(found: re.Match[str]) -> str:
    return found[1] or ("" if found[2] else " ")


def formula(text: str) -> str:
    """The plain form of what is known to be mathematics."""
    text = text.strip().strip("$")
    text = re.sub(r"\^\s?(?:\{([-+]?\d{1,9})\}|(\d))", _raised, text)
    text = re.sub(r"(?<!\\)_|\^(?=\{?\s?(?:\\(?:circ|prime|text|mathrm|ast)|\*))", "", text)
    text = _COMMAND.sub(r"\1", _commands(text))
    return _ESCAPE.sub(_escaped, _BRACE.sub(r"\1", text))


def _raised(found: re.Match[str]) -> str:
    return (found[1] or found[2]).translate(_SUPERSCRIPTS)


def _inline_formula(found: re.Match[str]) -> str:
    inside = found[2]
    if inside is None:
        return formula(found[1] or found[3])
    is_mathematics = re.search(r"\\[A-Za-z]|[_^]", inside) or not (
        inside != inside.strip() or re.search(r"[a-z]{3,} [a-z]{2,}|^\d.* [a-z]{2,}", inside)
    )
    is_money = re.match(r"\d[\d.,]*[kKMB]?,? [a-z]{2,} ", inside)
    return formula(inside) if is_mathematics and not is_money else found[0]


def _commands(text: str) -> str:
    # Many unknown commands that start with \n are escaped line breaks, each before a word.
    if len(set(re.findall(r"\\(n[a-z]*)", text)) - _SYMBOLS.keys()) > 2:
        text = text.replace("\\n", " ")
    text = re.sub(r"\\[nrt](?![a-z])", " ", _ACCENTED.sub(_accented, text))
    text = _LETTER.sub(lambda found: _LETTERS[found[1]], text)
    text = _FRACTION.sub(r"\1/\2", _DROPPED.sub("", text))
    return _COMMAND.sub(_command, text)


def _accented(found: re.Match[str]) -> str:
    letter = (found[3] or found[4])[-1]
    return unicodedata.normalize("NFC", letter + _ACCENTS[found[1] or found[2]])


def _command(found: re.Match[str]) -> str:
    name, brace = found[1], found[2] or ""
    if name in _SYMBOLS:
        return _SYMBOLS[name] + brace
    if found.string.startswith("}", found.end()) and brace:
        return name + brace  # an author's own macro for a name, such as \bert{}
    if name == "footnote":
        return f" {brace}"
    return "{" if brace else found[0]
