// What every page shares: sortable tables, a proceedings' filters, and abstracts on request.
// Pages can be read without it. Text from papers is only ever set as text, never as markup.
"use strict";

document.documentElement.classList.add("js");

const trackrecord = (() => {
  const { root, shard } = document.documentElement.dataset;
  const abstractsPerShard = Number(shard);
  const loading = new Map();
  const receivers = new Map();
  const collator = new Intl.Collator("en", { sensitivity: "base", numeric: true });

  /** A file of search/, loaded as a classic script because fetch() is refused on file://. */
  function load(name) {
    if (!loading.has(name)) {
      loading.set(name, new Promise((resolve, reject) => {
        receivers.set(name, resolve);
        const script = element("script", { src: `${root}search/${name}.js` });
        script.onerror = () => {
          loading.delete(name);
          reject(new Error(`${script.src} could not be loaded`));
        };
        document.head.append(script);
      }));
    }
    return loading.get(name);
  }

  function element(tag, attributes = {}, ...children) {
    const made = tag.startsWith("svg:")
      ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
      : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children.filter(Boolean));
    return made;
  }

  /** Text as it is compared: lower case, without accents, and with a space for any dash. */
  function fold(text) {
    return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[\s\p{Pd}]+/gu, " ");
  }

  const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

  /** Fill a form from the address, adding an option for a value that its menu lacks. */
  function readAddress(form) {
    for (const [name, value] of new URLSearchParams(location.search)) {
      const field = form.elements.namedItem(name);
      if (!field || field.type === "checkbox") continue;
      if (field.options && ![...field.options].some((option) => option.value === value)) {
        field.append(element("option", { value }, value.includes(",") ? "Several" : value));
      }
      field.value = value;
    }
  }

  /** Put a form's state in the address, so that it can be shared and returned to. */
  function writeAddress(form, hash = "") {
    const fields = [...form.elements].filter((field) => field.value && field.type !== "checkbox");
    const query = new URLSearchParams(fields.map((field) => [field.name, field.value])).toString();
    history.replaceState(null, "", location.pathname + (query && `?${query}`) + hash);
  }

  function makeSortable(table) {
    const body = table.tBodies[0];
    const heads = [...table.tHead.rows[0].cells];
    heads.forEach((head, column) => {
      if ("unsorted" in head.dataset) return;
      const button = element("button", { type: "button" }, ...head.childNodes);
      head.append(button);
      button.addEventListener("click", () => {
        const was = head.getAttribute("aria-sort");
        const sign = (was ? was === "descending" : column === 0) ? 1 : -1;
        heads.forEach((other) => other.removeAttribute("aria-sort"));
        head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
        body.append(...[...body.rows].sort((one, other) => {
          const [a, b] = [one.cells[column], other.cells[column]];
          const numeric = "value" in a.dataset;
          return sign * (numeric ? a.dataset.value - b.dataset.value : collator.compare(a.textContent, b.textContent));
        }));
      });
    });
  }

  function makeFilterable(form, list) {
    const text = (item, selector) => item.querySelector(selector)?.textContent ?? "";
    const papers = [...list.children].map((item, position) => ({ item, position }));
    // A paper without the value sorted by goes last.
    const byText = (key) => (a, b) => !a[key] - !b[key] || collator.compare(a[key], b[key]);
    const orders = {
      "": () => 0,
      author: byText("author"),
      topic: byText("topic"),
      award: byText("award"),
      citations: (a, b) => b.citations - a.citations,
    };
    let sortedBy = "";

    function read(paper) {
      const authors = text(paper.item, ".by");
      paper.text = fold(`${text(paper.item, ".title")} ${authors}`);
      paper.author = authors.split(",")[0].split(" ").at(-1);
      paper.topic = text(paper.item, ".topic");
      paper.award = text(paper.item, ".award");
      paper.citations = Number(paper.item.dataset.citations ?? 0);
    }

    function update() {
      const { q, sort, ...menus } = Object.fromEntries(new FormData(form));
      const words = fold(q).split(" ").filter(Boolean);
      const filters = Object.entries(menus).filter(([, ids]) => ids).map(([key, ids]) => [key, ids.split(",")]);
      if ((words.length || sort) && papers[0].text === undefined) papers.forEach(read);
      let shown = 0;
      for (const paper of papers) {
        const wanted = filters.every(([key, ids]) => ids.includes(paper.item.dataset[key]))
          && words.every((word) => paper.text.includes(word));
        if (paper.item.hidden === wanted) paper.item.hidden = !wanted;
        shown += wanted;
      }
      if (sort !== sortedBy && Object.hasOwn(orders, sort)) {
        sortedBy = sort;
        papers.sort((a, b) => orders[sort](a, b) || a.position - b.position);
        list.replaceChildren();
        for (const paper of papers) list.append(paper.item);
      }
      const total = count(papers.length, "paper");
      form.querySelector(".tally").textContent = shown < papers.length ? `${shown.toLocaleString("en")} of ${total}` : total;
    }

    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", () => {
      update();
      writeAddress(form, "#papers");
    });
    readAddress(form);
    update();
  }

  async function toggleAbstract(button) {
    const item = button.closest("li");
    const open = button.getAttribute("aria-expanded") !== "true";
    button.setAttribute("aria-expanded", open);
    item.querySelector(".abstract")?.remove();
    if (!open) return;
    const position = Number(button.dataset.abstract);
    const paragraph = item.appendChild(element("p", { class: "abstract", dir: "auto" }, "Loading…"));
    paragraph.textContent = await load(`abstracts-${Math.floor(position / abstractsPerShard)}`).then(
      (abstracts) => abstracts[position % abstractsPerShard],
      () => "The abstract could not be loaded.",
    );
  }

  document.addEventListener("click", (event) => {
    if (event.target.matches("button[data-abstract]")) toggleAbstract(event.target);
  });

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelectorAll("table[data-sortable]").forEach(makeSortable);
    const form = document.querySelector("form[data-paper-list]");
    if (form) makeFilterable(form, document.getElementById("paper-list"));
    document.querySelector(".papers li:target [data-abstract]")?.click();
  });

  const receive = (name, data) => receivers.get(name)(data);
  return { abstractsPerShard, collator, count, element, fold, load, readAddress, receive, writeAddress };
})();
