// The search page: what is asked, and the sections that answer it.
"use strict";

(async () => {
  const { asked, collator, count, digits, element, load, setAddress } = trackrecord;
  const PAGE = 50;
  const BEFORE_CHART = 10; // papers shown at first, where other sections follow them
  const ENTRIES = 5;
  const FILTERS = { venue: "Venue", year: "Year", concept: "Concept", on: "Also on", subject: "Subject", track: "Track", topic: "Topic", author: "Author", list: "List" };
  const form = document.getElementById("search");
  const tally = form.querySelector(".tally");
  const results = document.getElementById("results");
  const jumps = element("nav", { class: "found", "aria-label": "What was found" });
  const why = element("p", { class: "reading", id: "difference" });
  const holder = (id) => document.querySelector(`#${id} > div`);
  const apologise = (error) => { tally.textContent = `The search failed: ${error.message}.`; };

  for (const [name, label] of Object.entries({ ...FILTERS, in: "Only in" })) {
    (form.elements.namedItem(name) ?? form.appendChild(element("input", { type: "hidden", name }))).dataset.label = label;
  }
  // On a phone the menus would push the first result off the screen. The long one is slow to fill, so that waits for them to open.
  const menus = form.querySelector("details");
  const listConcepts = () => form.elements.concept.append(form.querySelector("template")?.content ?? "");
  if (matchMedia("(max-width: 44rem)").matches) menus.open = false;
  if (menus.open || asked().has("concept")) listConcepts();
  menus.addEventListener("toggle", () => menus.open && listConcepts());
  trackrecord.readAddress(form);
  form.addEventListener("submit", (event) => event.preventDefault());
  if (!location.search) form.elements.q.focus();
  results.before(jumps);

  let index;
  try {
    [index] = await Promise.all([load("index"), trackrecord.use("words", "query", "filters", "papers", "labels", "matching", "search-papers", "search-years")]);
  } catch (error) {
    return apologise(error);
  }
  const { marked, parse, searchable } = trackrecord.query;
  const matching = trackrecord.matching(index);
  const years = trackrecord.searchYears(index, holder("by-year"), () => refresh());
  let loading;
  let papers;
  let abstractsRead = false;
  let latestRun = 0;

  function paperItem(paper, query) {
    return element("li", {},
      element("a", { class: "title", dir: "auto", href: paper.url || paper.listed }, ...marked(paper.title, query)),
      paper.authors && element("p", { dir: "auto" }, ...marked(paper.authors, query)),
      element("p", { class: "labels" }, ...trackrecord.labels.nodes(index, paper)),
      element("p", { class: "about" },
        element("a", { href: paper.listed }, `${paper.source || paper.venue} ${paper.year}`),
        paper.hasAbstract && element("button", { "aria-expanded": false, "data-abstract": paper.position }, "Abstract")));
  }

  /** A list that shows its first few items, and more on request. The address keeps how many. */
  function show(kind, list, items, first, item) {
    const more = element("button", { class: "button", type: "button" });
    const extend = (number) => {
      list.append(...items.slice(list.children.length, list.children.length + number).map(item));
      const left = items.length - list.children.length;
      more.textContent = `Show more (${digits(left)} left)`;
      more.hidden = !left;
    };
    more.addEventListener("click", () => {
      const next = list.children.length;
      extend(PAGE);
      setAddress({ [`shown-${kind}`]: list.children.length });
      list.children[next].querySelector("a").focus({ preventScroll: true });
    });
    extend(Math.max(first, Number(asked().get(`shown-${kind}`)) || 0));
    holder(`found-${kind}`).replaceChildren(...(items.length ? [list, more] : []));
  }

  /** `lead` is the concept that the query names. */
  function showEntries(kind, query, lead) {
    const rank = (entry) => 4 * (entry === lead) + 2 * query.holds(searchable(entry.label)) + query.phrase.test(searchable(entry.words));
    const newest = (a, b) => b.where.slice(-4) - a.where.slice(-4);
    const ranked = query ? index[kind].filter((entry) => entry === lead || query.mayHold(`${entry.label} ${entry.words}`)).map((entry) => ({ ...entry, rank: rank(entry) })) : [];
    const found = ranked.filter((entry) => entry.rank).sort((a, b) => b.rank - a.rank || newest(a, b));
    show(kind, element("ul", { class: "plain" }), found, lead ? 1 : ENTRIES, (entry) => element("li", entry.rank >= 4 ? { class: "named" } : {},
      element("a", { dir: "auto", href: entry.page }, entry.label), " ", element("span", { class: "aside" }, entry.where),
      entry.rank >= 4 && element("span", { class: "below" }, entry.about),
      element("span", { class: "aside below" }, ...marked(entry.words.length > 110 ? `${entry.words.slice(0, 109)}…` : entry.words, query))));
  }

  function showAuthors(found, query, filters) {
    const counts = new Map();
    const listed = new Set();
    for (const paper of query ? found.filter((each) => papers.mayBeBy(each, query) && query.holds(papers.authorsOf(each))) : []) {
      const named = papers.peopleOf(paper).filter((names) => names.some((name) => query.holds(searchable(name))));
      for (const name of new Set(named.flat())) counts.set(name, (counts.get(name) ?? 0) + 1);
      for (const [commonest] of named) listed.add(commonest);
    }
    show("authors", element("ul", { class: "plain" }), [...counts].filter(([name]) => listed.has(name)).sort((a, b) => b[1] - a[1]), ENTRIES, ([author, number]) =>
      element("li", {}, element("a", { href: `search.html?${new URLSearchParams({ ...filters, author })}` }, author), " ",
        element("span", { class: "aside" }, count(number, "paper"))));
  }

  /** Put these sections first, and link to those that follow the first. */
  function arrange(ids) {
    const usual = ["found-papers", "by-year", "found-concepts", "found-tracks", "found-subjects", "found-topics", "found-authors"];
    const sections = [...new Set([...ids, ...usual])].map((id) => id && document.getElementById(id)).filter(Boolean);
    const focused = document.activeElement;
    sections.forEach((section, n) => results.children[n] === section || results.insertBefore(section, results.children[n]));
    if (focused !== document.activeElement) focused.focus();
    const filled = sections.filter(({ id }) => holder(id).children.length);
    jumps.replaceChildren(...filled.slice(1).map((section) => element("a", { href: `#${section.id}` }, section.querySelector("h2").textContent)));
  }

  function present(state, lists, deep, controls, settled) {
    const { RANK } = papers;
    const query = parse(state.q);
    const filters = Object.fromEntries(Object.entries(state).filter(([name, value]) => value && Object.hasOwn(FILTERS, name)));
    const among = papers.narrow(filters, lists);
    const answers = (paper) => (!state.in || papers.uses(paper, query, deep)) && (paper.rank = papers.rank(paper, query, deep));
    const listing = Boolean(query) || Object.keys(filters).length > 0;
    const found = query ? among.filter(answers) : listing ? [...among] : [];
    const reaches = (least) => Boolean(query) && found.some((paper) => paper.rank >= least);

    const newest = (a, b) => b.year - a.year;
    const orders = { newest, oldest: (a, b) => newest(b, a), title: (a, b) => collator.compare(a.title, b.title) };
    // Of papers with the same name, the first to have it leads.
    const best = (a, b) => (query && b.rank - a.rank) || (query && a.rank >= RANK.name ? newest(b, a) : newest(a, b));
    found.sort(Object.hasOwn(orders, state.sort) ? orders[state.sort] : best);

    const lead = query && papers.conceptOf(query);
    const names = Object.fromEntries(controls.active().map((field) => [field.name, controls.describe(field)]));
    years.show({ papers, lists, query, filters, names, deep });
    showEntries("concepts", query, lead);
    for (const kind of ["tracks", "subjects", "topics"]) showEntries(kind, query);
    showAuthors(found, query, filters);
    show("papers", element("ol", { class: "papers" }), found, query ? BEFORE_CHART : PAGE, (paper) => paperItem(paper, query));
    const counted = ({ id }, words) => element("a", { href: `search.html?${new URLSearchParams({ ...filters, ...years.alsoOn(filters, id) })}` }, words);
    why.replaceChildren(...(settled ? papers.difference(query, found, counted) : []));
    if (why.hasChildNodes()) holder("found-concepts").querySelector(".named").append(why);
    const titled = reaches(RANK.name);
    const person = query && !titled && !lead && found.filter(({ rank }) => rank === RANK.person || rank === RANK.inAuthors).length > found.length / 2;
    arrange([years.compared().length && "by-year", lead && "found-concepts", person && "found-authors", (!query || (lead && !titled)) && "by-year"]);
    results.classList.add("ready");

    const scope = state.list ? form.elements.list.dataset.shown : state.author && `Papers by ${state.author}`;
    const exact = query?.parts.length > 1 ? found.filter((paper) => papers.uses(paper, query, deep)).length : 0;
    const some = exact && exact < found.length ? `, ${digits(exact)} with the exact phrase` : "";
    const total = found.length ? count(found.length, "paper") + some : "No paper found";
    tally.textContent = !listing ? "" : scope ? `${scope}: ${digits(found.length)}` : total;
    if (found.length || !query || !settled) return controls.advise();
    const outside = among.length < papers.all.length && papers.all.filter((paper) => papers.rank(paper, query, deep)).length;
    return controls.advise(!outside && papers.spelling(query, among, deep), outside);
  }

  /** Tell the filters that have no menu what to call their values. */
  function nameValues(state, lists) {
    const named = (kind, ids, joint = " or ") => ids.split(",").map((id) => index[kind].find((entry) => entry.id === id)?.label ?? id).join(joint);
    const shown = {
      list: Object.hasOwn(lists, state.list) ? lists[state.list].title : "This list is not in the report",
      in: state.abstracts ? "title or abstract" : "title",
      on: named("concepts", state.on, " and "),
      ...Object.fromEntries(["concept", "topic", "subject", "track"].map((name) => [name, named(`${name}s`, state[name])])),
    };
    for (const [name, words] of Object.entries(shown)) form.elements[name].dataset.shown = words;
  }

  async function update(controls) {
    const run = ++latestRun;
    const state = Object.fromEntries(new FormData(form));
    const lists = state.list ? await load("lists") : {};
    nameValues(state, lists);
    controls.showFilters();
    if (!state.q.trim() && !controls.active().length && !years.compared().length) {
      results.classList.remove("ready");
      jumps.replaceChildren();
      tally.textContent = "";
      return controls.advise();
    }
    if (!papers) tally.textContent = "Loading the papers…";
    papers = await (loading ??= trackrecord.searchPapers(index, matching).catch((error) => {
      loading = undefined;
      throw error;
    }));
    if (run !== latestRun) return;
    const phrases = years.compared().map((text) => parse(text)).some((each) => each.quoted || !papers.conceptOf(each));
    const deep = Boolean(state.abstracts);
    if (deep && (state.q.trim() || phrases) && !abstractsRead) {
      present(state, lists, false, controls, false);
      tally.append(state.q.trim() && " by title and author.", " Loading the abstracts…");
      await papers.loadAbstracts(papers.all);
      abstractsRead = true;
      if (run !== latestRun) return;
    }
    present(state, lists, deep, controls, true);
    if (run === 1) returnToPlace();
  }

  /** The results come too late for the browser to scroll back to where the reader was. */
  function returnToPlace() {
    if ((!history.state?.scrollY && !location.hash) || scrollY) return;
    if (history.state?.scrollY) scrollTo({ top: history.state.scrollY, behavior: "instant" });
    else results.querySelector(":target")?.scrollIntoView();
  }
  results.addEventListener("click", () => history.replaceState({ scrollY }, ""));

  const { abstracts } = form.elements;
  abstracts.parentElement.hidden = !index.abstractShards.length;
  abstracts.defaultChecked = matching.deepByDefault;
  abstracts.nextElementSibling.append(` (up to ${Math.ceil(index.abstractDownload / 1e6)} MB to load)`);
  const forget = ["papers", "concepts", "tracks", "subjects", "topics", "authors"].map((kind) => `shown-${kind}`);
  const refresh = trackrecord.filterForm(form, (controls) => update(controls).catch(apologise), { delay: 150, forget, ofQuery: ["compare"] });
})();
