// Reads a pasted text as the build reads a paper: its terms (text/words.py) and its concepts (text/mentions.py).
"use strict";

trackrecord.fitText = (() => {
  const { folded, isPlural, needsCapitals, singularAcronym, spelling, wordsOf } = trackrecord.words;
  const LONGEST_COMPOUND = 5;
  const CONTRACTION = /\b[a-z]{1,7}n['’]t\b|(?<=\p{L})['’][a-z]{1,2}\b/giu;
  const HYPHEN = /(?<=[\p{L}\p{N}])[-‐‑](?=[\p{L}\p{N}])/gu;
  const BREAK = { lemma: "" };

  /** A function from a text to its words and word pairs, each with its count and how it is first written. */
  function termReader(glossary, vocabulary) {
    const lemmas = new Map(Object.entries(glossary.lemmas));
    const skipped = new Set(glossary.skipped);
    const replaceable = new Set(glossary.replaced.flatMap(([from]) => from));
    const known = (lemma) => vocabulary.has(lemma) || skipped.has(lemma) || replaceable.has(lemma);

    function lemmaOf(written) {
      const lower = singularAcronym(written).toLowerCase();
      if (needsCapitals(written)) return lower;
      const guesses = [lemmas.get(lower), lower, folded(written)];
      return guesses.find(known) ?? guesses[0] ?? lower;
    }

    /** Parts that hyphens tie are one word if the papers have it so, as "pre-training" is. */
    function* wordsIn(parts) {
      for (let start = 0, stop; start < parts.length; start = stop) {
        const joined = () => parts.slice(start, stop - 1).join("").toLowerCase() + lemmaOf(parts[stop - 1]);
        stop = Math.min(parts.length, start + LONGEST_COMPOUND);
        while (stop > start + 1 && !known(joined())) stop--;
        const [written, lemma] = [parts.slice(start, stop).join("-"), joined()];
        const grammar = lemma.length < 2 || !/\p{L}/u.test(lemma) || skipped.has(written.toLowerCase()) || skipped.has(lemma);
        const skip = grammar && !(needsCapitals(written) && vocabulary.has(lemma));
        yield /^[.?!:;]$/.test(written) ? BREAK : { written, lemma, skip };
      }
    }

    /** With the owner's synonyms and stop words. */
    function* reworded(words) {
      for (let at = 0; at < words.length;) {
        const [from, to] = glossary.replaced.find(([own]) => own.every((lemma, n) => words[at + n]?.lemma === lemma)) ?? [];
        const own = words.slice(at, (at += from?.length ?? 1));
        yield* to?.map((lemma) => ({ lemma, written: own.map((word) => word.written).join(" ") })) ?? own;
      }
    }

    /** "" for a pair that would not read as a phrase: one with a mark or several words between. */
    function phrase(words) {
      const written = words.map((word) => word.written ?? "").filter((each, n, all) => each !== all[n - 1]);
      return written.length <= 3 && written.every((each) => /\p{L}/u.test(each)) ? written.join(" ") : "";
    }

    return (...texts) => {
      // wordsOf drops hyphens, so those within words go through it as a mark that it keeps.
      const marks = texts.flatMap((text) => [...wordsOf(text.replace(CONTRACTION, "").replace(HYPHEN, "\0")), "."]);
      const compounds = [];
      marks.forEach((mark, at) => {
        if (mark !== "\0") (marks[at - 1] === "\0" ? compounds.at(-1) : compounds[compounds.push([]) - 1]).push(mark);
      });
      const words = [...reworded(compounds.flatMap((parts) => [...wordsIn(parts)]))];
      const terms = new Map();
      const add = (term, written) => {
        if (!vocabulary.has(term)) return;
        if (!terms.has(term)) terms.set(term, { count: 0, written });
        const own = terms.get(term);
        own.count++;
        if (written && (!own.written || written === written.toLowerCase())) own.written = written; // rather than a title's capitals
      };
      let last = -1;
      words.forEach((word, at) => {
        if (word.skip) return;
        add(word.lemma, word.written);
        if (last >= 0) add(`${words[last].lemma} ${word.lemma}`, phrase(words.slice(last, at + 1)));
        last = at;
      });
      return terms;
    };
  }

  /** A function from a title and an abstract to the concepts that they mention, and how often. */
  function conceptReader(concepts) {
    const beginnings = new Map();
    for (const concept of concepts) {
      for (const wording of concept.wordings) {
        const whole = spelling(wording);
        for (let end = 1; end <= whole.length; end++) {
          if (!beginnings.has(whole.slice(0, end))) beginnings.set(whole.slice(0, end), []);
        }
        beginnings.get(whole)?.push({ concept, wording, capitals: needsCapitals(wording) });
      }
    }

    /** Wordings of one concept that overlap are one mention. */
    function* mentions(text) {
      const words = wordsOf(text);
      const spelt = words.map(folded);
      const reached = new Map();
      for (const [start, word] of words.entries()) {
        const first = singularAcronym(word);
        const inCapitals = first === first.toUpperCase() && first !== first.toLowerCase();
        const found = [];
        for (let stop = start + 1, run = spelt[start]; stop <= words.length && beginnings.has(run); run += spelt[stop++]) {
          found.unshift(...beginnings.get(run).filter(({ capitals }) => inCapitals || !capitals).map((each) => ({ ...each, stop })));
        }
        for (const { concept, wording, stop } of found) {
          if (concept.number === (isPlural(words[stop - 1]) ? "singular" : "plural")) continue;
          const before = reached.get(concept) ?? 0;
          if (start >= before) yield { concept, wording };
          reached.set(concept, Math.max(before, stop));
        }
      }
    }

    return (title, abstract) => {
      const tallies = new Map();
      for (const [part, text] of Object.entries({ inTitle: title, inAbstract: abstract })) {
        for (const { concept, wording } of mentions(text)) {
          if (!tallies.has(concept)) tallies.set(concept, { concept, wording, inTitle: 0, inAbstract: 0 });
          tallies.get(concept)[part]++;
        }
      }
      return [...tallies.values()].map((each) => ({ ...each, on: each.inTitle > 0 || each.inAbstract > 1 }));
    };
  }

  return { conceptReader, termReader };
})();
