"""The browser folds words as the concepts do."""

from itertools import product

from tests.support.reports import HOSTILE
from trackrecord.text.tokens import needs_capitals, spelling, words_of

STEMS = """
a an x ab polic mov anal analy hypothe corp matr bia ga viru bu cla bo sear wi ne len bay ser top
robot metr statist optim normal summar prec r model label channel behavi col dialog LLM LM GPT-4 RAG
Co QA ATI é naïv Ж 神经 C F 3D mT5 ﬁn İ
"""
ENDINGS = """
s es ies ie y e is ses sis ora us ices ix ss sses x xes ch ches sh shes ws ics ic ise ises ised
ising isation isers lyse lysed ling led ler our ours oural ue ues S 's ’s n't ++ #
"""
TEXTS = (
    *HOSTILE,
    *("Don’t Stop Pre‐training", "O'Connor's “soft\u00adware”", "a symmetric loss", "ALL THE NEWS"),
    *("see https://example.org/a-b, github.com/c or www.d", "long–short — term_s", "x² e\u0301s"),
)


def test_words_are_folded_alike_in_python_and_the_browser(visit, known):
    made = [a + b for a, b in product(STEMS.split(), ["", *ENDINGS.split()])]
    texts = [*made, *map(str.upper, made), *map(str.title, made), *TEXTS]
    page = visit(known)
    page.add_script_tag(url="static/words.js")
    found = page.evaluate(
        """texts => texts.split("\\n").map(text => {
            const { spelling, wordsOf, needsCapitals } = trackrecord.words;
            return [spelling(text), +needsCapitals(text), ...wordsOf(text)].join("|");
        }).join("\\n")""",
        "\n".join(texts),
    )
    wanted = ["|".join([spelling(t), f"{needs_capitals(t):d}", *words_of(t)]) for t in texts]
    pairs = zip(found.split("\n"), wanted, strict=True)
    assert [(one, other) for one, other in pairs if one != other] == []
