// Words as the concepts fold them. This follows text/mentions.py, and a test holds the two together.
"use strict";

trackrecord.words = (() => {
  // Python's \w, which knows every script.
  const unicode = (pattern) => new RegExp(pattern.source.replaceAll("\\w", "[\\p{L}\\p{N}_]"), `${pattern.flags}u`);

  /** A function that applies each [pattern, result] in turn. Most words match none, which one test tells. */
  function rules(...given) {
    const wide = given.map(([pattern, result]) => [unicode(pattern), result]);
    const any = new RegExp(given.map(([{ source }]) => source.replace(/^\(\?<=.*?\)/, "")).join("|"));
    const fitting = (word) => (/[^ -~]/.test(word) ? wide : given); // the wide ones are slow to compile
    return (word) => (any.test(word) ? fitting(word).reduce((text, [pattern, result]) => text.replace(pattern, result), word) : word);
  }

  const WORD = /[\p{L}\p{N}]+(?:\+\+|#)?|[^\s"'“”–-]/gu;
  const POSSESSIVE = unicode(/'s(?!\w)/g);
  const ADDRESS = unicode(/(?:https?:\/\/|www\.|(?<!\w)(?:github|gitlab|huggingface)\.(?:com|io|co)\/)\S+/g);
  const plainMarks = rules([/[‐‑]/g, "-"], [/[’‘]/g, "'"], [/\u00ad/g, ""]);
  const PLURAL_ACRONYM = /[A-Z].*[A-Z\p{Nd}]s$/u;
  const american = rules(
    [/(?<=\w{3})is(ation|ations|er|ers)$/, "iz$1"],
    [/(?<=\w\w[aeiou][lmnrt])is(e|es|ed|ing)$/, "iz$1"],
    [/lys(e|ed|ing|er|ers)$/, "lyz$1"],
    [/(model|label|travel|signal|cancel|channel|counsel)l(?=ed|ing|er)/g, "$1"],
    [/(behavi|col|neighb|lab|hum|rum|fav|tum)our/g, "$1or"],
    [/dialog(s?)$/, "dialogue$1"],
  );
  const singular = rules(
    [/(?<=\w\w)ies?$/, "y"],
    [/(?<=ly|the)ses$/, "sis"],
    [/(?<=corp)ora$/, "us"],
    [/(?<=matr)ices$/, "ix"],
    [/(ss|x|[cs]h|bias|gas|virus|bus)es?$/, "$1"],
    [/(?<=\w\w[^s])s$/, ""],
  );
  const COUNTED_IN_ICS = /(?:topic|metric|heuristic|logic|critic|rubric|statistic)s$/;
  const NO_PLURAL = new Set(["news", "lens", "bayes", "series"]);
  const LONGEST_ACRONYM = 4;

  const isUpper = (text) => /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text);
  const singularAcronym = (word) => (word.endsWith("s") && PLURAL_ACRONYM.test(word) ? word.slice(0, -1) : word);

  /** Words and marks. A hyphen only parts words, as a space does. */
  function wordsOf(text) {
    const plain = plainMarks(text).normalize("NFKC").replace(ADDRESS, " . ");
    const shouted = isUpper(plain) && plain.trim().includes(" ");
    return (shouted ? plain.toLowerCase() : plain).replace(POSSESSIVE, "").match(WORD) ?? [];
  }

  /** Whether it is a short acronym: "RAG" is not found in "rag". */
  function needsCapitals(wording) {
    const word = singularAcronym(wording);
    return word.length <= LONGEST_ACRONYM && word !== word.toLowerCase() && /^\p{L}{2}/u.test(word) && isUpper(word);
  }

  /** One word, in lower case, American spelling and the singular. An article becomes a space. */
  function folded(written) {
    const word = singularAcronym(written);
    const lower = word.toLowerCase();
    if (lower === "a" || lower === "an") return " ";
    if (needsCapitals(word) || NO_PLURAL.has(lower)) return lower;
    if (lower.endsWith("ics") && !COUNTED_IN_ICS.test(lower)) return lower;
    return singular(american(lower));
  }

  /** What all ways of writing a wording share: "multitask" for "Multi-tasks" and "multi task". */
  const spelling = (wording) => wordsOf(wording).map(folded).join("");

  const isPlural = (word) => /(?<![sui])s$/.test(word) && !folded(word).endsWith("s");

  return { folded, isPlural, needsCapitals, singularAcronym, spelling, wordsOf };
})();
