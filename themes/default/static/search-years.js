// The search page's "Year by year": one query by venue, or several concepts and phrases compared.
"use strict";

/** `refresh` redraws the page after the address has changed. */
trackrecord.searchYears = (index, holder, refresh) => {
  const { asked, element, setAddress, shareChart } = trackrecord;
  const { parse } = trackrecord.query;
  const MOST_VENUES = 3;
  const MOST_COMPARED = 5;
  const listed = (names) => new Intl.ListFormat("en-GB").format(names);

  /** What the address asks to compare. Each is a concept's wording, or else a phrase. */
  const compared = () => [...new Set(asked().getAll("compare").map((each) => each.trim()))].filter((each) => parse(each)?.letters);

  /** The filter that keeps the papers on a concept. `on` holds those besides the one already filtered by. */
  const alsoOn = (filters, id) => (filters.concept ? { on: [filters.on ?? [], id].flat().join() } : { concept: id });

  const chart = element("div");
  const chips = element("p", { class: "chips", role: "group", "aria-label": "Compared" });
  const input = element("input", { type: "text", name: "compare", list: "concept-names", autocomplete: "off" });
  const suggested = element("datalist", { id: "concept-names" });
  const add = element("button", { class: "button" }, "Add");
  const hint = element("p", { class: "reading broad", "aria-live": "polite" });
  const form = element("form", { class: "controls compare", "aria-label": "Compare" }, chips,
    element("label", {}, "Compare with a concept or a phrase", input), add, hint, suggested);
  input.addEventListener("focus", () => suggested.append(...index.concepts.map(({ label }) => element("option", { value: label }))), { once: true });
  let first = ""; // the query on the chart, which becomes the first line of a comparison

  function compare(texts) {
    setAddress({ compare: texts }, location.hash, true);
    refresh();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const present = compared().length ? compared() : [first];
    if (!parse(input.value)?.letters || present.length >= MOST_COMPARED) return;
    compare([...present, input.value.trim()]);
    input.value = "";
  });

  function showChoices(texts) {
    chips.replaceChildren(...texts.map((text) => {
      const chip = element("button", { class: "chip", type: "button", dir: "auto", "aria-label": `Remove ${text} from the chart` }, text);
      chip.addEventListener("click", () => {
        compare(texts.filter((other) => other !== text));
        input.focus({ preventScroll: true });
      });
      return chip;
    }));
    add.disabled = texts.length >= MOST_COMPARED;
    hint.textContent = add.disabled
      ? `The chart has room for the first ${MOST_COMPARED}. Remove one to add another.`
      : "Put a phrase in quotes to count only its exact words. To share this chart, copy the page’s address.";
  }

  /** By year, the papers `among` that are of a venue, and those of them that a measure counts. */
  function points(among, measure, venue, filters) {
    const years = new Map();
    for (const paper of among) {
      if (venue && paper.venue !== venue) continue;
      const counts = years.get(paper.year) ?? years.set(paper.year, { found: 0, total: 0 }).get(paper.year);
      counts.total++;
      if (measure.counts(paper)) counts.found++;
    }
    const address = (values) => `search.html?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}#found-papers`;
    return [...years].sort((a, b) => a[0] - b[0]).map(([year, counts]) => {
      const whole = { ...filters, venue, year };
      return { venue, year, ...counts, address: address({ ...whole, ...measure.filters }), totalAddress: address(whole) };
    });
  }

  /** `filters` are as in the address, and `names` says each in words. */
  function show({ papers, lists, query, filters: { year, ...filters }, names, deep }) {
    const where = deep ? "title or abstract" : "title";
    const ofPhrase = (phrase) => ({
      label: `“${phrase.bare}”`,
      title: `Papers that use “${phrase.bare}”`,
      rule: `with the exact phrase in their ${where}`,
      counts: (paper) => papers.uses(paper, phrase, deep),
      filters: { q: `"${phrase.bare}"`, in: "text", abstracts: asked().get("abstracts") },
    });
    const ofFilter = (values, label, title, rule) => {
      const members = new Set(papers.narrow(values, lists));
      return { label, title, rule, counts: (paper) => members.has(paper), filters: values };
    };
    const ofConcept = ({ id, label }) => ofFilter(texts.length || query ? alsoOn(filters, id) : { concept: id },
      label, `Papers on ${label}`, "on the concept, by any of its wordings");

    const texts = compared();
    const measures = (texts.length ? texts.slice(0, MOST_COMPARED).map((text) => parse(text)) : [query].filter(Boolean)).map((each) => {
      const concept = !each.quoted && papers.conceptOf(each);
      return concept ? ofConcept(concept) : ofPhrase(each);
    });
    // With nothing asked, a list or a concept is itself what is counted.
    const concept = index.concepts.find(({ id }) => id === filters.concept);
    first = query?.typed.trim() ?? concept?.label ?? "";
    if (!measures.length && (filters.list || concept)) {
      const { list } = filters;
      measures.push(list ? ofFilter({ list }, "List", lists[list]?.title ?? "", "that are in the list") : ofConcept(concept));
      delete filters[list ? "list" : "concept"];
    }

    const among = papers.narrow(filters, lists);
    const venues = [...new Set(among.map((paper) => paper.venue))];
    const several = measures.length > 1;
    const pooled = several || venues.length > MOST_VENUES;
    // The line of all venues is the one that the report's sentences quote.
    const drawnFor = pooled ? [filters.venue ?? ""] : venues.length > 1 ? [...venues, ""] : venues;
    const lines = measures.flatMap((measure, n) => drawnFor.map((venue) => ({
      label: several ? measure.label : venue || "All venues",
      colour: several ? `line-${n + 1}` : pooled || !venue ? "ink" : index.colours[venue],
      banded: pooled || Boolean(venue),
      counted: `${measure.label}: papers ${measure.rule}`,
      points: points(among, measure, venue, filters),
    })));
    const worthwhile = new Set(among.map((paper) => paper.year)).size > 1 && lines.some((line) => line.points.some((point) => point.found));
    const drawn = texts.length ? among.length : worthwhile;
    const narrowed = Object.keys(filters).filter((name) => filters[name]).map((name) => names[name]).join("; ");
    chart.replaceChildren(!drawn ? "" : shareChart({
      index,
      lines,
      compared: several,
      title: (several ? listed(measures.map(({ label }) => label)) : measures[0].title) + (narrowed && ` (${narrowed})`),
      measure: `Share of each year's ${narrowed ? `filtered papers (${narrowed})` : "papers"}${several ? "" : ` ${measures[0].rule}`}`,
      notes: { changes: index.changes.filter(({ venue }) => !venue || venues.includes(venue)), coverage: venues.length > 1 ? index.coverage : "" },
    }));
    showChoices(texts);
    if (!drawn && !texts.length) holder.replaceChildren();
    else if (!form.isConnected) holder.replaceChildren(chart, form);
  }

  return { alsoOn, compared, show };
};
