// What every page shares: state in the address, sortable tables, and abstracts on request.
// Pages can be read without it. Text from papers is only ever set as text, never as markup.
"use strict";

document.documentElement.classList.add("js");

const trackrecord = (() => {
  const { root, shard } = document.documentElement.dataset;
  const abstractsPerShard = Number(shard);
  const running = new Map();
  const received = new Map();
  const UNACCENTED = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" }; // Unicode does not take these apart
  let order; // slow to make, and most pages sort nothing
  const collator = { compare: (a, b) => (order ??= new Intl.Collator("en", { sensitivity: "base", numeric: true })).compare(a, b) };

  /** A classic script, run once. Modules and fetch() are refused on file://. */
  function run(path) {
    if (!running.has(path)) {
      running.set(path, new Promise((resolve, reject) => {
        const script = element("script", { src: `${root}${path}.js` });
        script.onload = resolve;
        script.onerror = () => {
          running.delete(path);
          reject(new Error(`${script.src} could not be loaded`));
        };
        document.head.append(script);
      }));
    }
    return running.get(path);
  }

  /** Undoes `deflated` of render/scripts.py, giving a Response to read as JSON, text or bytes. */
  function inflate(text) {
    const bytes = Uint8Array.fromBase64?.(text) ?? bytesOf(atob(text));
    const whole = new ReadableStream({ start: (stream) => { stream.enqueue(bytes); stream.close(); } });
    return new Response(whole.pipeThrough(new DecompressionStream("deflate")));
  }

  function bytesOf(letters) {
    const bytes = new Uint8Array(letters.length);
    for (let n = 0; n < bytes.length; n++) bytes[n] = letters.charCodeAt(n);
    return bytes;
  }

  /** The data in a file of search/. */
  const load = (name) => run(`search/${name}`).then(() => received.get(name));
  /** Scripts of static/ that only some pages need. */
  const use = (...names) => Promise.all(names.map((name) => run(`static/${name}`)));

  function element(tag, attributes = {}, ...children) {
    const made = tag.startsWith("svg:")
      ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
      : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children.filter(Boolean));
    return made;
  }

  /** Text in lower case, without accents or quotes, and with a space for any dash. */
  function fold(text) {
    if (/^\w*$/.test(text)) return text.toLowerCase();
    return text.replace(/['"‘’“”`´ʼ\u00ad]/g, "").normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()
      .replace(/[łøđıßæœ]/g, (letter) => UNACCENTED[letter]).replace(/[\s\p{Pd}]+/gu, " ");
  }

  /** A whole number with commas. The first call of toLocaleString would hold a phone up. */
  const digits = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");
  const count = (number, noun) => `${digits(number)} ${noun}${number === 1 ? "" : "s"}`;

  const asked = () => new URLSearchParams(location.search);
  const fieldsOf = (form) => [...form.elements].filter((field) => field.name);

  /** Change some of the address's values and keep the rest. With `push`, Back undoes it. */
  function setAddress(values, hash = location.hash, push = false) {
    const query = asked();
    for (const [name, value] of Object.entries(values)) {
      query.delete(name);
      for (const each of [value].flat().filter(Boolean)) query.append(name, each);
    }
    const address = location.pathname + (String(query) && `?${query}`) + hash;
    if (push && String(query) !== String(asked())) history.pushState(null, "", address);
    else history.replaceState(history.state, "", address);
  }

  /** Fill a form from the address, adding an option for a value that its menu lacks. */
  function readAddress(form) {
    const query = asked();
    form.setAttribute("autocomplete", "off"); // the address restores it, and the browser must not
    form.reset();
    for (const field of fieldsOf(form)) {
      const value = query.get(field.name);
      if (value === null && field.type !== "hidden") continue;
      if (field.type === "checkbox") field.checked = value !== "0";
      else if (field.type === "radio") field.checked ||= value === field.value;
      else {
        const named = (id) => [...field.options].find((option) => option.value === id)?.text;
        if (field.options && !named(value)) field.append(element("option", { value }, value.split(",").map((id) => named(id) ?? id).join(" or ")));
        field.value = value ?? "";
      }
    }
  }

  /** Put a form's state in the address, so that it can be shared and returned to. */
  function writeAddress(form, hash = "", push = false) {
    const values = new FormData(form);
    const ticked = ({ checked, defaultChecked }) => checked !== defaultChecked && String(Number(checked));
    setAddress(Object.fromEntries(fieldsOf(form).map((field) => [field.name, field.type === "checkbox" ? ticked(field) : values.get(field.name)])), hash, push);
  }

  /** The address holds the column's number under `name`, with a minus if it descends. */
  function makeSortable(table, name) {
    const body = table.tBodies[0];
    const rows = [...body.rows];
    const heads = [...table.tHead.rows[0].cells];
    let sortedBy = 0;

    function sort() {
      const wanted = Number(asked().get(name));
      const [column, sign] = [Math.abs(wanted) - 1, Math.sign(wanted)];
      if (wanted === sortedBy || (wanted !== 0 && !heads[column])) return;
      sortedBy = wanted;
      heads.forEach((head) => head.removeAttribute("aria-sort"));
      heads[column]?.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      body.append(...(wanted ? [...rows].sort((one, other) => {
        const [a, b] = [one.cells[column], other.cells[column]];
        const numeric = "value" in a.dataset;
        return sign * (numeric ? a.dataset.value - b.dataset.value : collator.compare(a.textContent, b.textContent));
      }) : rows));
    }

    heads.forEach((head, column) => {
      if ("unsorted" in head.dataset) return;
      const button = element("button", { type: "button" }, ...head.childNodes);
      head.append(button);
      button.addEventListener("click", () => {
        const was = head.getAttribute("aria-sort");
        setAddress({ [name]: (column + 1) * ((was ? was === "descending" : column === 0) ? 1 : -1) });
        sort();
      });
    });
    addEventListener("popstate", sort);
    sort();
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

  document.addEventListener("DOMContentLoaded", async () => {
    const names = new Set();
    for (const table of document.querySelectorAll("table[data-sortable]")) {
      let name = `sort-${table.closest("[id]")?.id ?? "table"}`;
      while (names.has(name)) name += "_";
      names.add(name);
      makeSortable(table, name);
    }
    document.querySelectorAll("a[data-file]").forEach(async (link) => {
      link.href = URL.createObjectURL(new Blob([await inflate(link.dataset.file).arrayBuffer()], { type: link.type }));
    });
    for (const list of document.querySelectorAll(".papers:not(.long):has([data-paper])")) use("papers", "labels").then(() => trackrecord.labels.complete(list));
    for (const figure of document.querySelectorAll("figure.lineage")) use("lineage").then(() => trackrecord.walkLineage(figure));
    const form = document.querySelector("form[data-paper-list]");
    if (!form) return;
    readAddress(form);
    await use("words", "query", "filters", "papers", "labels", "paper-list");
    trackrecord.paperList(form, document.getElementById("paper-list"));
  });

  const receive = (name, text) => received.set(name, inflate(text).json());
  return { abstractsPerShard, asked, collator, count, digits, element, fold, inflate, load, readAddress, receive, root, setAddress, use, writeAddress };
})();
