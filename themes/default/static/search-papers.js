// The papers that the search page scans in memory: loading, filtering and ranking them.
"use strict";

trackrecord.searchPapers = async (index) => {
  const { labels, load } = trackrecord;
  const { letters, respell, searchable, vocabulary } = trackrecord.query;
  /** How a paper answers a query, from the best way to the worst. */
  const RANK = { title: 9, name: 8, person: 7, inTitle: 6, inAuthors: 5, onConcept: 4, inAbstract: 3, wordsInHead: 2, words: 1 };

  const shards = (name) => Promise.all(Array.from({ length: index.paperShards }, (_, n) => load(`${name}-${n}`)));
  const [rows, labelled] = (await Promise.all([shards("papers"), shards("labels")])).map((each) => each.flat());
  const all = rows.map(([title, authors, url, anchor, proceedings, , , , hasAbstract], position) => {
    const { venue, year, page } = index.proceedings[proceedings];
    return { title, authors, url, venue, year, listed: `${page}#${anchor}`, hasAbstract, position, ...labels.record(labelled[position]) };
  });
  const titleOf = (paper) => (paper.foldedTitle ??= searchable(paper.title));
  const authorsOf = (paper) => (paper.foldedAuthors ??= searchable(paper.authors));
  const abstracts = all.map(() => "");
  let reading;
  let words;

  function loadAbstracts() {
    reading ??= Promise.all(index.abstractShards.map(async (n) => {
      (await load(`abstracts-${n}`)).forEach((abstract, offset) => {
        abstracts[n * trackrecord.abstractsPerShard + offset] = searchable(abstract);
      });
    })).catch((error) => {
      reading = undefined;
      throw error;
    });
    return reading;
  }

  /** Whether its title has the phrase, or where the search is `deep`, its abstract. */
  const uses = (paper, { phrase }, deep) => phrase.test(titleOf(paper)) || (deep && phrase.test(abstracts[paper.position]));

  /** Whether it is on the concept that the query names. The owner may have chosen a name that no paper uses. */
  function isOnNamed(paper, query) {
    query.named ??= query.quoted || !query.letters ? -1 : index.concepts.findIndex(({ label }) => letters(label) === query.letters);
    return paper.concepts.includes(query.named);
  }

  /** One of RANK, or 0. A paper's name is its title up to a colon, a dash or the end of a sentence. */
  function rank(paper, query, deep) {
    const [title, authors, abstract] = [titleOf(paper), authorsOf(paper), deep ? abstracts[paper.position] : ""];
    const inTitle = query.phrase.test(title);
    if (inTitle || query.holds(title)) {
      if (letters(paper.title) === query.letters) return RANK.title;
      if (letters(paper.title.split(/[:?!—]|\. | [–-]+ /)[0]) === query.letters) return RANK.name;
    }
    if (query.phrase.test(authors) && (query.terms.length > 1 || !inTitle)) return query.terms.length > 1 ? RANK.person : RANK.inAuthors;
    if (inTitle) return RANK.inTitle;
    if (isOnNamed(paper, query)) return RANK.onConcept;
    if (query.phrase.test(abstract)) return RANK.inAbstract;
    const inHead = (part) => part.test(title) || part.test(authors);
    if (query.parts.every(inHead)) return RANK.wordsInHead;
    return query.parts.every((part) => inHead(part) || part.test(abstract)) ? RANK.words : 0;
  }

  /** The papers that pass some filters, given as in the address. `lists` are the report's own. */
  function narrow(filters, lists) {
    const tests = Object.entries(filters).filter(([, value]) => value).map(([name, value]) => {
      if (name === "author") return (paper) => `, ${paper.authors}, `.includes(`, ${value}, `);
      if (name === "venue") return (paper) => paper.venue === value;
      if (name === "list") {
        let position = 0;
        const listed = new Set(Object.hasOwn(lists, value) ? lists[value].gaps.map((gap) => (position += gap)) : []);
        return (paper) => listed.has(paper.position);
      }
      const ids = value.split(",");
      if (name === "year") return (paper) => ids.includes(String(paper.year));
      if (name === "on") return (paper) => ids.every((id) => paper.concepts.some((n) => index.concepts[n].id === id));
      const wanted = new Set(index[`${name}s`].flatMap(({ id }, n) => (ids.includes(id) ? [n] : [])));
      if (ids.includes("-")) wanted.add(labels.NO_TRACK);
      return name === "concept" ? (paper) => paper.concepts.some((n) => wanted.has(n)) : (paper) => wanted.has(paper[name]);
    });
    return all.filter((paper) => tests.every((passes) => passes(paper)));
  }

  /** A spelling of a query that finds some of these papers. */
  function spelling(query, among, deep) {
    words ??= vocabulary([...all.flatMap(({ title, authors }) => [title, authors]), ...index.concepts.map((each) => each.words)]);
    return respell(query, words, (guess) => among.some((paper) => rank(paper, guess, deep)));
  }

  /** The concept of which a query is the name, or else a wording. */
  function conceptOf(query) {
    const same = (text) => query.letters && letters(text) === query.letters;
    return index.concepts.find(({ label }) => same(label)) ?? index.concepts.find(({ wordings }) => wordings.some(same));
  }

  return { RANK, all, authorsOf, conceptOf, loadAbstracts, narrow, rank, spelling, uses };
};
