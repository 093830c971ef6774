import pytest

from trackrecord.corpus.cleaning.markup import clean_abstract, clean_full_text, plain


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\texttt{x} and \href{u}{t}", "x and t"),
        (r"M{\"u}ller, Fran\c{c}ois, Stra\ss e, Mart\'{\i}n", "Müller, François, Straße, Martín"),
        (r"3.6\% of R\&D", "3.6% of R&D"),
        (r"$\alpha$-stable in $O(n^2)$", "α-stable in O(n²)"),
        (r"{\em all} the \unknown{words}", "all the words"),
        (r"$\frac{a_{1}}{b}$", "a1/b"),
        ("salt &amp; sea &amp;amp; &#233;", "salt & sea & é"),
        ("<jats:p>One.</jats:p><jats:p>H<sub>2</sub>O</jats:p>", "One. H2O"),
        ('<inline-formula><tex-math notation="LaTeX">$k$</tex-math></inline-formula>-NN', "k-NN"),
        ("&lt;i&gt;in vitro&lt;/i&gt;", "in vitro"),
        ("a\x00b\xadc\u2028d\t e", "abc d e"),
        ("eﬃcient cafÃ© â€“ menus", "efficient café – menus"),
        ("Ð¿Ñ€Ð¸Ð»Ð¸Ð² and cafÃƒÂ©", "прилив and café"),
    ],
)
def test_all_the_words_and_no_markup(text, expected):
    assert plain(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "95% of R&D; more",
        "It costs $5, or $10 with tax",
        "from $5-$10",
        "if a < b and c > d, or x<b and y>i",
        "</script><script>alert(1)</script> <img src=x onerror=alert(1)> <unk>",
        "the set {a, b}",
        "“SÃO PAULO”，Åland’s",
        "pass@1, mAP@0.5 and recall@k.We",
        "https://example.org/?a=1&copy=2",
        "深层学习 می\u200cخواهم",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert plain(text) == text


@pytest.mark.parametrize(
    "address",
    [
        "ana.diaz+x@cs.example.org",
        "(ana@example.org)",
        "<ana@example.org>",
        "E-mail: ana@example.org",
        "mailto:ana@example.org",
        "{ana, cho}@example.org",
        r"\{ana,cho\}@example.org",
        "ana&#64;example.org",
        "ana [at] example.org",
        "ana<b>@</b>example.org",
    ],
)
def test_email_addresses_go(address):
    assert plain(f"Ask {address} today") == "Ask today"


@pytest.mark.parametrize(
    "text",
    [
        "We watch tides. © 2019 Elsevier B.V.",
        "We watch tides. Published by Elsevier B.V.",
        "We watch tides. 978-1-0000-0000-0/19/$31.00 ©2019 IEEE",
        "We watch_x000D_ tides. This is an open access article under the CC BY license.",
        "We watch tides. ana [at] example [dot] org",
        "We watch tides. (C) 2010 Elsevier Ltd. All rights reserved.",
        "We watch tides. Copyright © The Author(s), under licence.",
        "We watch tides. Copyright 2004 ACM.",
        "© 2019 Elsevier B.V. We watch tides.",
        "© 2019 IEEE.We watch tides.",
        "Abstract: We watch tides.",
    ],
)
def test_notices_and_headings_go(text):
    assert clean_abstract(text) == "We watch tides."


@pytest.mark.parametrize(
    "text",
    [
        "We use MATLAB© to plot tides.",
        "We study law. Copyright is hard.",
        "We (a) look, (b) wait and (c) watch.",
        "Abstract Meaning Representation is parsed.",
        "Abstract interpretation is sound.",
    ],
)
def test_an_abstract_keeps_its_own_words(text):
    assert clean_abstract(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "[No abstract available]",
        "#NAME?",
        "No abstract available for this article.",
        "N/A",
        "nan",
        " - ",
        "No abstract.",
    ],
)
def test_a_placeholder_is_no_abstract(text):
    assert clean_abstract(text) == ""


def test_full_text_ends_at_its_references():
    body = "We watch the tides of the nor-\nthern sea. References to it abound.\n" * 9
    text = clean_full_text(f"Contents\nReferences\n{body}7. References\nLi, B. Wind.\n")
    assert text.startswith("Contents References We watch the tides of the northern sea.")
    assert text.endswith("abound.")


@pytest.mark.parametrize("latex", [False, True])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"As in~\citep[see][p.~3]{a,b}, we sort~\cite{c}.", "As in, we sort."),
        (r"Nets~\parencite*{a}~and hooks of~\emph{iron}", "Nets and hooks of iron"),
        (
            "See Fig.~3 and Roe et al.~(2019) on nets~[4]",
            "See Fig. 3 and Roe et al. (2019) on nets [4]",
        ),
        ("In ~5% of 1~3 days at example.org/~ana", "In ~5% of 1~3 days at example.org/~ana"),
    ],
)
def test_ties(text, expected, latex):
    assert plain(text, latex=latex) == expected
