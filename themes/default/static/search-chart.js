// The search page's chart: for each line, a share of each year's papers.
"use strict";

trackrecord.shareChart = (() => {
  const { digits, element, fold } = trackrecord;
  const HEIGHT = 220;
  const FLOOR = HEIGHT - 24;
  const LABEL_LETTERS = 12;
  const FONT = "Helvetica, Arial, sans-serif";
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const paint = (property, colour) => `${property}:var(--${colour},gray)`;

  /** Wilson's 95% interval for `found` among `total`. */
  function interval(found, total) {
    const z = 1.96;
    const centre = (found + z * z / 2) / (total + z * z);
    const half = z * Math.sqrt(found * (total - found) / total + z * z / 4) / (total + z * z);
    return [Math.max(0, centre - half), Math.min(1, centre + half)];
  }

  function measured(point) {
    const [low, high] = interval(point.found, point.total);
    return { ...point, share: point.found / point.total, low, high };
  }

  /** A label of more than `letters` is cut short. */
  function draw(series, changes, title, letters) {
    const points = series.flatMap((line) => line.points);
    const years = [...new Set(points.map((point) => point.year))].sort();
    const [first, last] = [years[0], years.at(-1)];
    const highest = (key) => Math.max(...points.map((point) => point[key]));
    const peak = Math.min(highest("high"), 1.5 * highest("share")) || 0.01;
    const power = 10 ** Math.floor(Math.log10(peak / 4));
    const step = power * [1, 2, 5, 10].find((factor) => power * factor >= peak / 4);
    const steps = Math.ceil(peak / step);
    const across = (year) => (last > first ? 100 * (year - first) / (last - first) : 50);
    const down = (share) => FLOOR - (FLOOR - 14) * Math.min(1, share / (steps * step));

    const svg = element("svg:svg", { width: "100%", height: HEIGHT, role: "img", "font-size": 12, "aria-label": `${title}. The numbers follow in a table.` });
    const text = (attributes, words) => element("svg:text", { style: paint("fill", "muted"), ...attributes }, words);
    for (let n = 0; n <= steps; n++) {
      const y = down(n * step);
      svg.append(
        element("svg:line", { x2: "100%", y1: y, y2: y, style: paint("stroke", n ? "rule" : "faint") }),
        text({ x: -10, y: y + 4, "text-anchor": "end" }, `${Number((100 * n * step).toPrecision(3))}%`),
      );
    }
    for (let year = last; year >= first; year -= Math.ceil((last - first + 1) / 5)) {
      svg.append(text({ x: `${across(year)}%`, y: FLOOR + 18, "text-anchor": "middle" }, String(year)));
    }
    for (const { year } of changes.filter((change) => years.includes(change.year))) {
      const x = `${across(year)}%`;
      svg.append(
        element("svg:line", { x1: x, x2: x, y1: 13, y2: FLOOR, "stroke-dasharray": "1 3", style: paint("stroke", "muted") }),
        text({ x, y: 10, "text-anchor": "middle" }, "†"),
      );
    }

    let lowestLabel = FLOOR + 14;
    for (const [n, line] of [...series].sort((a, b) => a.points.at(-1).share - b.points.at(-1).share).entries()) {
      const path = (key) => line.points.map((point) => `${across(point.year)},${down(point[key])}`);
      lowestLabel = Math.min(Math.max(down(line.points.at(-1).share), 14 * (series.length - n)), lowestLabel - 14);
      const label = line.label.length > letters ? `${line.label.slice(0, letters - 1).trim()}…` : line.label;
      svg.append(element("svg:g", { style: `${paint("fill", line.colour)};${paint("color", line.colour)}` },
        element("svg:svg", { width: "100%", height: HEIGHT, viewBox: `0 0 100 ${HEIGHT}`, preserveAspectRatio: "none", overflow: "visible" },
          line.banded && element("svg:polygon", { points: [...path("high"), ...path("low").reverse()].join(" "), opacity: 0.15 }),
          element("svg:polyline", { points: path("share").join(" "), fill: "none", stroke: "currentColor", "stroke-width": 2, "vector-effect": "non-scaling-stroke" })),
        ...line.points.map((point) => element("svg:circle", { cx: `${across(point.year)}%`, cy: down(point.share), r: 3 })),
        element("svg:text", { x: "100%", dx: 10, y: lowestLabel + 4, "font-size": 13, "font-weight": 600 }, label)));
    }
    return svg;
  }

  function numbers(series, compared) {
    const link = (href, words) => element("a", { href }, words);
    const cell = (content, tag = "td") => element(tag, { class: "n" }, content);
    const head = element("tr", {}, element("th", {}, compared ? "Line and year" : "Proceedings"), ...["Found", "Of papers", "Share"].map((name) => cell(name, "th")));
    const rows = series.flatMap(({ label, points }) => points.map((point) => element("tr", {},
      element("td", {}, link(point.address, `${label} ${point.year}`)),
      cell(digits(point.found)), cell(link(point.totalAddress, digits(point.total))), cell(percent(point.share)))));
    return element("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "The chart's numbers" },
      element("table", { class: "compact" }, element("thead", {}, head), element("tbody", {}, ...rows)));
  }

  function csv(series, measure, source) {
    const inert = (text) => `"${text.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
    const rows = series.flatMap(({ counted, points }) => points.map((p) =>
      [inert(p.venue), p.year, p.found, p.total, p.share, p.low, p.high, ...[counted, measure, source].map(inert)].join()));
    return ["venue,year,papers,total,share,low,high,counted,measure,source", ...rows, ""].join("\n");
  }

  /** The chart as a file of its own, in colours for paper. `above` and `below` are [words, colour]. */
  function standalone(svg, title, above, below, colours) {
    const file = element("svg:svg", { "font-family": FONT },
      element("svg:title", {}, title), element("svg:rect", { width: "100%", height: "100%", style: paint("fill", "paper") }));
    let y = 8;
    const write = ([words, colour = "muted"], size = 12, weight = 400) => {
      for (const line of words.match(new RegExp(`\\S.{0,${Math.floor(1300 / size)}}(?=\\s|$)|\\S+`, "g")) ?? []) {
        file.append(element("svg:text", { x: 16, y: y += size + 5, "font-size": size, "font-weight": weight, style: paint("fill", colour) }, line));
      }
    };
    write([title, "ink"], 17, 600);
    above.forEach((line) => write(line));
    const inner = file.appendChild(svg);
    for (const [name, value] of Object.entries({ x: 60, y: y + 10, width: 580, overflow: "visible" })) inner.setAttribute(name, value);
    y += HEIGHT + 14;
    below.forEach((line) => write(line));
    file.setAttribute("height", y + 14);
    // It is as wide as its longest words need.
    const pen = element("canvas").getContext("2d");
    const ends = [...file.querySelectorAll(":scope > text, text[dx]")].map((text) => {
      pen.font = `${text.getAttribute("font-weight")} ${text.getAttribute("font-size")}px ${FONT}`;
      return (inner.contains(text) ? 650 : 16) + 1.1 * pen.measureText(text.textContent).width;
    });
    file.setAttribute("width", Math.ceil(Math.max(736, ...ends)) + 16);
    for (const node of file.querySelectorAll("[style]")) {
      node.setAttribute("style", node.getAttribute("style").replace(/var\(--([\w-]+),\w+\)/g, (_, name) => colours[name]));
    }
    return new XMLSerializer().serializeToString(file);
  }

  /**
   * Each of `lines` has a `label`, a `colour`, whether it is `banded`, what is `counted`, and `points` by year. A point has its
   * `venue`, `year`, `found` and `total`, with the `address` and `totalAddress` of those papers.
   */
  return function shareChart({ index, lines, compared, title, measure, notes }) {
    const series = lines.map((line) => ({ ...line, points: line.points.map(measured) }));
    const svg = draw(series, notes.changes, title, LABEL_LETTERS);
    const readings = [`Each band is a 95% interval. This chart only counts papers, and does not test for a trend. ${notes.coverage}`, ...notes.changes.map(({ note }) => `† ${note}`)];
    const key = compared ? series.map(({ counted, colour }) => [counted, colour]) : [];
    const name = `search-${fold(title).replace(/[^\p{L}\p{N}]+/gu, " ").slice(0, 80).trim().replaceAll(" ", "-")}`;
    const files = {
      svg: ["image/svg+xml", () => standalone(draw(series, notes.changes, title, Infinity), title, [[measure], ...key], [...readings, index.source].map((words) => [words]), index.onPaper)],
      csv: ["text/csv", () => csv(series, measure, index.source)],
    };
    const [asSvg, asCsv] = Object.keys(files).map((suffix) => element("a", { href: "#", download: `${name}.${suffix}` }, suffix.toUpperCase()));
    const downloads = element("p", {}, asSvg, " ", asCsv);
    // The files are made only once the reader turns to them.
    for (const event of ["pointerover", "focusin", "click"]) {
      downloads.addEventListener(event, () => downloads.querySelectorAll('[href="#"]').forEach((link) => {
        const [type, make] = files[link.download.slice(-3)];
        link.href = `data:${type};charset=utf-8,${encodeURIComponent(make().replace(/\p{Cs}/gu, ""))}`;
      }), { capture: true });
    }
    return element("figure", { class: "figure sketch" },
      element("figcaption", {}, element("strong", {}, title), " ", element("span", {}, measure)),
      element("div", { style: "padding:0 100px 0 46px" }, svg),
      compared && element("ul", { class: "lines" }, ...key.map(([words, colour]) => element("li", { style: paint("--line", colour) }, words))),
      ...readings.map((words) => element("p", { class: "reading" }, words)),
      element("div", { class: "sources" },
        element("details", {}, element("summary", {}, "Numbers"), numbers(series, compared)),
        downloads));
  };
})();
