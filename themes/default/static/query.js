// What a reader types, matched against text. It is plain text and never a pattern.
// Words fold as the concepts' do (words.js), and accents, capitals and quotes do not matter either.
"use strict";

trackrecord.query = (() => {
  const { element, fold } = trackrecord;
  const TOKEN = /['’‘`´ʼ][sS](?![\p{L}\p{N}])|[\p{L}\p{N}\p{M}\u00ad]+(?:\+\+|#)?|[^\s"'“”„‘’`´«»‐‑–-]/gu;
  const COMPOUND = /[\p{L}\p{M}]+(?:['’‐‑-][\p{L}\p{M}]+)*/gu;
  const BEYOND_ASCII = /[^\0-~‘’“”–—]/;
  const WRITTEN = { y: "(?:y|ie)", z: "[zs]", i: "[ie]" };
  const DROPPED = "[elsu]{0,3}(?:[^a-z\\d]s?)*"; // between two letters of a folded text
  const MARK = "|";
  const SHORTEST_BEGINNING = 4; // letters, of a last word that may still be being typed
  const MOST_GUESSES = 8;
  const keys = new Map();

  /** A word folded, MARK for any punctuation, and nothing for a possessive. */
  function keyOf(token) {
    let key = keys.get(token);
    if (key === undefined) {
      const { folded, singularAcronym } = trackrecord.words;
      const word = fold(singularAcronym(token));
      if (/^['’‘`´ʼ].$/.test(token)) key = "";
      else if (!/[\p{L}\p{N}]/u.test(token)) key = MARK;
      else key = folded(word).trim() || `_${word}`; // "a symmetric" is not "asymmetric"
      keys.set(token, key);
    }
    return key;
  }

  const keysOf = (text) => (text.match(TOKEN) ?? []).map(keyOf).filter(Boolean);
  /** A text as queries are matched against it. */
  const searchable = (text) => keysOf(text).join(" ");
  /** What all ways of writing a title or a wording share. */
  const letters = (text) => keysOf(text).filter((key) => key !== MARK).join("");
  const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

  /** Whole words however they are spaced, or a word's beginning from `shortest` letters on. */
  function pattern(text, shortest = Infinity) {
    const runs = keysOf(text).join("").split(MARK).filter(Boolean);
    const joined = runs.join("");
    const spaced = runs.map((run) => [...run].map(escaped).join(" ?")).join("[ |]*");
    // Scripts without spaces match anywhere. "lms" may be "LMs", which folds to "lm".
    const [start, end] = [/^\w/, /\w$/].map((edge) => (edge.test(joined) ? "\\b" : ""));
    const acronym = /^[^aeiou]{2}s$/.test(joined) ? "?" : "";
    const beginning = joined.length >= shortest ? `|${escaped(joined.replace(/^_/, ""))}\\S*` : "";
    return new RegExp(`${start}(?:${spaced}${acronym}${end}${beginning})`);
  }

  /**
   * What a text, as it is written, must match to have these words. Few that lack them pass, so few need folding.
   * This allows for all that words.js does to ASCII: the letters that it drops or changes, and three stems that it ends anew.
   */
  function sieve(words) {
    const start = letters(words).replaceAll("_", "").match(/^[a-z\d]{0,10}/)[0].replace(/(corp|matr|dialog).*|s$/, "$1");
    const [first, ...rest] = [...start].map((letter) => WRITTEN[letter] ?? letter);
    return new RegExp(first ? [`(?:\\b|_)${first}`, ...rest].join(DROPPED) : "", "i");
  }

  /** A text for sieves, without accents. Null if it has other letters that folding may change. */
  function sievable(text) {
    if (!BEYOND_ASCII.test(text)) return text;
    const plain = text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
    return BEYOND_ASCII.test(plain) ? null : plain;
  }

  /** Null if nothing is typed. In quotes it is one phrase, and otherwise words in any order. */
  function parse(typed, shortest = SHORTEST_BEGINNING) {
    const bare = typed.replace(/^["“„\s]+|["”“\s]+$/g, "");
    if (!bare) return null;
    const quoted = /^\s*["“„][^"“”]*["”“]\s*$/.test(typed);
    const terms = bare.split(/\s+/).filter(letters);
    const phrase = terms.length ? pattern(bare) : /(?!)/;
    const parts = quoted || !terms.length ? [phrase] : terms.map((term, n) => pattern(term, n === terms.length - 1 ? shortest : Infinity));
    const holds = (text) => phrase.test(text) || parts.every((part) => part.test(text));
    const [whole, each] = [sieve(bare), terms.map(sieve)];
    /** Whether texts, as they are written, may hold it between them. */
    function mayHold(...texts) {
      const text = sievable(texts.join("|"));
      if (text === null) return true;
      const missing = each.findIndex((term) => !term.test(text));
      return missing < 0 || (missing > 0 && whole.test(text));
    }
    return { typed, bare, quoted, terms, phrase, parts, holds, letters: letters(bare), mayHold };
  }

  /** The text as nodes, with what answers the query marked. */
  function marked(text, query) {
    if (!query) return [text];
    const tokens = [...text.matchAll(TOKEN)].filter(([token]) => keyOf(token));
    const owners = tokens.flatMap(([token], n) => Array(keyOf(token).length + 1).fill(n));
    const folded = searchable(text);
    // Beside the whole phrase, a marked "of" or "the" is only noise.
    const patterns = query.phrase.test(folded) ? [query.phrase] : query.parts;
    const nodes = [];
    let done = 0;
    for (const found of folded.matchAll(new RegExp(patterns.map(({ source }) => source).join("|"), "g"))) {
      const [first, last] = [found.index, found.index + found[0].length - 1].map((at) => tokens[owners[at]]);
      if (first.index < done) continue;
      nodes.push(text.slice(done, first.index));
      done = last.index + last[0].length;
      nodes.push(element("mark", {}, text.slice(first.index, done)));
    }
    return [...nodes, text.slice(done)];
  }

  /** The fewest letters to add, drop, change or swap, to make one word of another. */
  function distance(a, b) {
    let [older, old] = [[], Array.from({ length: b.length + 1 }, (_, j) => j)];
    for (let i = 0; i < a.length; i++) {
      const row = [i + 1];
      for (let j = 0; j < b.length; j++) {
        const swapped = i && j && a[i] === b[j - 1] && a[i - 1] === b[j] ? older[j - 1] + 1 : Infinity;
        row.push(Math.min(row[j] + 1, old[j + 1] + 1, old[j] + (a[i] !== b[j]), swapped));
      }
      [older, old] = [old, row];
    }
    return old[b.length];
  }

  /** The words of some texts, whole and in their parts, the commonest first. */
  function vocabulary(texts) {
    const counts = new Map();
    for (const text of texts) {
      for (const compound of text.match(COMPOUND) ?? []) {
        for (const word of new Set([compound, ...compound.split("-")])) counts.set(word, (counts.get(word) ?? 0) + 1);
      }
    }
    return [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => [word, fold(word).replaceAll(" ", "")]);
  }

  /** Up to three words like a term, the nearest and then the commonest first. */
  function nearest(term, words) {
    const typed = fold(term).replace(/[^\p{L}\p{N}]/gu, "");
    const most = typed.length < 4 || /\d/.test(typed) ? 0 : typed.length < 7 ? 1 : 2;
    const near = new Map();
    for (const [word, plain] of most ? words : []) {
      const steps = Math.abs(plain.length - typed.length) > most || near.has(plain) ? 0 : distance(typed, plain);
      if (steps && steps <= most) near.set(plain, { steps, word: term === term.toLowerCase() ? word.toLowerCase() : word });
    }
    return [...near.values()].sort((a, b) => a.steps - b.steps).slice(0, 3).map(({ word }) => word);
  }

  /** A spelling of a query for which `finds` holds, from a `vocabulary`, if there is one. */
  function respell(query, words, finds) {
    if (!query.terms.length) return undefined;
    const choices = query.terms.map((term) => nearest(term, words));
    const likeliest = query.terms.map((term, n) => (choices[n].length && !finds(parse(`"${term}"`)) ? choices[n][0] : term));
    const others = choices.flatMap((near, n) => near.map((word) => likeliest.map((term, m) => (m === n ? word : term))));
    const guesses = [likeliest, ...others].slice(0, MOST_GUESSES).map((terms) => terms.join(" "));
    return guesses.map((guess) => (query.quoted ? `"${guess}"` : guess)).find((guess) => finds(parse(guess)));
  }

  return { letters, marked, parse, respell, searchable, vocabulary };
})();
