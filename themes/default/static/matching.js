// Which papers answer a query, and how well. The search page and the map both ask here.
"use strict";

/** A paper has a `title`, `authors`, its `position` in the corpus, and `concepts` by their numbers in the index. */
trackrecord.matching = (index) => {
  const { abstractsPerShard, digits, load } = trackrecord;
  const { letters, searchable } = trackrecord.query;
  /** How a paper answers a query, from the best way to the worst. */
  const RANK = { title: 9, name: 8, person: 7, inTitle: 6, inAuthors: 5, onConcept: 4, inAbstract: 3, wordsInHead: 2, words: 1 };
  const ABSTRACTS_UNASKED = 25e6; // more bytes than this are loaded only when the reader says so
  const abstracts = []; // by shard

  const titleOf = (paper) => (paper.foldedTitle ??= searchable(paper.title));
  const spellings = new Map(); // by a paper's position, the names of each of its authors who has several
  const spelled = Array(index.papers).fill(""); // the same as one text
  for (const { names, gaps } of index.spellings) {
    let position = 0;
    for (const gap of gaps) {
      spellings.set((position += gap), [...(spellings.get(position) ?? []), names]);
      spelled[position] += `${names},`;
    }
  }
  /** A paper's authors, each with every spelling of their name, the commonest first. */
  const peopleOf = (paper) => (paper.people ??= paper.authors.split(", ").map((name) => spellings.get(paper.position)?.find((names) => names.includes(name)) ?? [name]));
  const bylineOf = (paper) => (spellings.has(paper.position) ? peopleOf(paper).flat().join(", ") : paper.authors);
  const authorsOf = (paper) => (paper.foldedAuthors ??= searchable(bylineOf(paper)));
  const writtenAbstract = ({ position }) => abstracts[Math.floor(position / abstractsPerShard)]?.[position % abstractsPerShard] ?? "";
  const abstractOf = (paper) => (paper.foldedAbstract ||= searchable(writtenAbstract(paper)));
  /** Whether abstracts are searched unless the reader says otherwise. */
  const deepByDefault = index.abstractShards.length > 0 && index.abstractBytes <= ABSTRACTS_UNASKED;

  function loadAbstracts(papers) {
    const wanted = new Set(papers.map(({ position }) => Math.floor(position / abstractsPerShard)));
    return Promise.all(index.abstractShards.filter((n) => wanted.has(n)).map(async (n) => {
      abstracts[n] = await load(`abstracts-${n}`);
    }));
  }

  /**
   * The concept that a query names, or else the narrowest with it as a wording, or null.
   * A broad concept has its narrower ones' wordings too: "LLM" counts towards Language models.
   */
  function conceptOf(query) {
    if (query.concept === undefined) {
      const same = (text) => query.letters && query.mayHold(text) && letters(text) === query.letters;
      const worded = index.concepts.filter(({ wordings }) => wordings.some(same)).sort((a, b) => a.papers - b.papers);
      query.concept = index.concepts.find(({ label }) => same(label)) ?? worded[0] ?? null;
    }
    return query.concept;
  }

  const numbers = new Map(index.concepts.map((concept, n) => [concept, n]));
  const isOn = (paper, concept) => paper.concepts.includes(numbers.get(concept));

  /** Whether its title has the phrase, or where the search is `deep`, its abstract. */
  const uses = (paper, { mayHold, phrase }, deep) => (mayHold(paper.title) && phrase.test(titleOf(paper))) || (deep && mayHold(writtenAbstract(paper)) && phrase.test(abstractOf(paper)));

  const mayBeBy = ({ authors, position }, { mayHold }) => mayHold(authors, spelled[position]);

  /** One of RANK, or 0. A paper's name is its title up to a colon, a dash or the end of a sentence. */
  function rank(paper, query, deep) {
    const { mayHold } = query;
    const onConcept = !query.quoted && isOn(paper, conceptOf(query));
    const written = deep ? writtenAbstract(paper) : "";
    if (!mayHold(paper.title, paper.authors, spelled[paper.position], written)) return onConcept ? RANK.onConcept : 0;
    const title = titleOf(paper);
    const inTitle = query.phrase.test(title);
    if (inTitle || query.holds(title)) {
      const whole = title.replace(/[ |]/g, "");
      if (whole === query.letters) return RANK.title;
      if (whole.startsWith(query.letters) && letters(paper.title.split(/[:?!—]|\. | [–-]+ /)[0]) === query.letters) return RANK.name;
    }
    if (mayBeBy(paper, query) && query.phrase.test(authorsOf(paper)) && (query.terms.length > 1 || !inTitle)) return query.terms.length > 1 ? RANK.person : RANK.inAuthors;
    if (inTitle) return RANK.inTitle;
    if (onConcept) return RANK.onConcept;
    const abstract = deep ? abstractOf(paper) : "";
    if (query.phrase.test(abstract)) return RANK.inAbstract;
    const inHead = (part) => part.test(title) || part.test(authorsOf(paper));
    if (query.parts.every(inHead)) return RANK.wordsInHead;
    return query.parts.every((part) => inHead(part) || part.test(abstract)) ? RANK.words : 0;
  }

  /** Why the papers `found` are not just those that the query's concept counts, if they are not. `link` leads to those. */
  function difference(query, found, link) {
    const concept = query && conceptOf(query);
    if (!concept || !found.length) return [];
    const rule = "one of its wordings in the title, or twice in the abstract";
    if (query.quoted) return ["In quotes, one use of the exact phrase is enough. The concept ", link(concept, concept.label), ` has its own count: the papers with ${rule}.`];
    const on = found.filter((paper) => isOn(paper, concept)).length;
    if (on === found.length) return [];
    const [counted, others] = [on, found.length - on].map((number) => digits(number));
    if (!on) return [`None of the papers found is on the concept ${concept.label}, which needs ${rule}.`];
    return [link(concept, `${counted} of the papers found ${on === 1 ? "is" : "are"} on the concept ${concept.label}`), `, with ${rule}. The report’s figures count only these. `,
      found.length - on === 1 ? "One more just mentions your words." : `The other ${others} just mention your words.`];
  }

  return { RANK, authorsOf, bylineOf, conceptOf, deepByDefault, difference, loadAbstracts, mayBeBy, peopleOf, rank, uses };
};
