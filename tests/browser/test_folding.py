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
MADE = [a + b for a, b in product(STEMS.split(), ["", *ENDINGS.split()])]


def test_a_text_that_answers_a_query_is_never_passed_over_unfolded(visit, known):
    page = visit(known)
    pairs = [" ".join(own) for own in product(("x", "xes", "LMs", "b's", "an", "b-"), MADE[::40])]
    pairs += [" ".join(own) for own in product(MADE[::11], ("x", "the y"))]
    tested, lost = page.evaluate(
        """async (texts) => {
            await trackrecord.use("words", "query");
            const { letters, parse, searchable } = trackrecord.query;
            const alike = Map.groupBy(texts, letters);
            const cases = [...alike.values()].flatMap(own => {
                const [first, last] = [own[0], own.at(-1)];
                const typed = [first, last, last.replace(" ", ""), first.slice(0, -1)];
                return typed.map(each => parse(each)).filter(Boolean).flatMap(query => {
                    const found = own.filter(text => query.holds(searchable(text)));
                    return found.map(text => [query, text]);
                });
            });
            const lost = cases.filter(([query, text]) => !query.mayHold(text));
            return [cases.length, lost.map(([query, text]) => [query.typed, text])];
        }""",
        [*MADE, *map(str.upper, MADE[::7]), *pairs, "tries", "try", "lysed", "lyzed"],
    )
    assert tested > 2000 and lost == []


def test_words_are_folded_alike_in_python_and_the_browser(visit, known):
    texts = [*MADE, *map(str.upper, MADE), *map(str.title, MADE), *TEXTS]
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
