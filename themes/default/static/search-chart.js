// The search page's chart: the share of each year's papers that were found.
"use strict";

trackrecord.shareChart = (() => {
  const { element } = trackrecord;
  const HEIGHT = 220;
  const FLOOR = HEIGHT - 24;
  const MOST_LINES = 3;
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const paint = (property, colour) => `${property}:var(--${colour})`;

  /** Wilson's 95% interval for `found` among `total`. */
  function interval(found, total) {
    const z = 1.96;
    const centre = (found + z * z / 2) / (total + z * z);
    const half = z * Math.sqrt(found * (total - found) / total + z * z / 4) / (total + z * z);
    return [Math.max(0, centre - half), Math.min(1, centre + half)];
  }

  /** One line for each venue, or one for all of them where they are many. */
  function lines(index, found) {
    const pooled = Object.keys(index.colours).length > MOST_LINES;
    const byVenue = new Map();
    index.proceedings.forEach(({ venue, year, papers }, n) => {
      const name = pooled ? "" : venue;
      if (!byVenue.has(name)) byVenue.set(name, new Map());
      const point = byVenue.get(name).get(year) ?? { venue: name, year, found: 0, total: 0 };
      point.found += found[n];
      point.total += papers;
      point.share = point.found / point.total;
      [point.low, point.high] = interval(point.found, point.total);
      byVenue.get(name).set(year, point);
    });
    return [...byVenue].map(([venue, points]) => ({
      label: venue || "All venues",
      colour: pooled ? "ink" : index.colours[venue],
      points: [...points.values()].sort((a, b) => a.year - b.year),
    }));
  }

  function draw(series, changes, title) {
    const points = series.flatMap((line) => line.points);
    const years = [...new Set(points.map((point) => point.year))].sort();
    const [first, last] = [years[0], years.at(-1)];
    const highest = (key) => Math.max(...points.map((point) => point[key]));
    const peak = Math.min(highest("high"), 1.5 * highest("share"));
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
    for (const { year } of changes) {
      const x = `${across(year)}%`;
      svg.append(
        element("svg:line", { x1: x, x2: x, y1: 13, y2: FLOOR, "stroke-dasharray": "1 3", style: paint("stroke", "muted") }),
        text({ x, y: 10, "text-anchor": "middle" }, "†"),
      );
    }

    let lowestLabel = FLOOR + 14;
    for (const line of [...series].sort((a, b) => a.points.at(-1).share - b.points.at(-1).share)) {
      const path = (key) => line.points.map((point) => `${across(point.year)},${down(point[key])}`);
      lowestLabel = Math.min(down(line.points.at(-1).share), lowestLabel - 14);
      svg.append(element("svg:g", { style: `${paint("fill", line.colour)};${paint("color", line.colour)}` },
        element("svg:svg", { width: "100%", height: HEIGHT, viewBox: `0 0 100 ${HEIGHT}`, preserveAspectRatio: "none", overflow: "visible" },
          element("svg:polygon", { points: [...path("high"), ...path("low").reverse()].join(" "), opacity: 0.15 }),
          element("svg:polyline", { points: path("share").join(" "), fill: "none", stroke: "currentColor", "stroke-width": 2, "vector-effect": "non-scaling-stroke" })),
        ...line.points.map((point) => element("svg:circle", { cx: `${across(point.year)}%`, cy: down(point.share), r: 3 })),
        element("svg:text", { x: "100%", dx: 10, y: lowestLabel + 4, "font-size": 13, "font-weight": 600 }, line.label.slice(0, 11))));
    }
    return svg;
  }

  function numbers(points, address) {
    const cell = (value, tag = "td") => element(tag, { class: "n" }, String(value));
    const head = element("tr", {}, element("th", {}, "Proceedings"), ...["Found", "Of papers", "Share"].map((name) => cell(name, "th")));
    const rows = points.map((point) => element("tr", {},
      element("td", {}, element("a", { href: address(point) }, `${point.venue} ${point.year}`)),
      cell(point.found.toLocaleString("en")), cell(point.total.toLocaleString("en")), cell(percent(point.share))));
    return element("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "The chart's numbers" },
      element("table", { class: "compact" }, element("thead", {}, head), element("tbody", {}, ...rows)));
  }

  function csv(points) {
    const inert = (venue) => `"${venue.replace(/^ *[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
    const rows = points.map((p) => [inert(p.venue), p.year, p.found, p.total, p.share, p.low, p.high].join());
    return ["venue,year,papers,total,share,low,high", ...rows, ""].join("\n");
  }

  /** The chart as a file of its own, in the colours that the page now has. */
  function standalone(svg, title) {
    const colours = getComputedStyle(document.documentElement);
    const inner = svg.cloneNode(true);
    for (const [name, value] of Object.entries({ x: 60, y: 50, width: 590, overflow: "visible" })) inner.setAttribute(name, value);
    const file = element("svg:svg", { width: 752, height: HEIGHT + 66, "font-family": "Helvetica, Arial, sans-serif" },
      element("svg:rect", { width: "100%", height: "100%", style: paint("fill", "paper") }),
      element("svg:text", { x: 16, y: 30, "font-size": 17, "font-weight": 600, style: paint("fill", "ink") }, title), inner);
    for (const node of file.querySelectorAll("[style]")) {
      node.setAttribute("style", node.getAttribute("style").replace(/var\((--[\w-]+)\)/g, (_, name) => colours.getPropertyValue(name)));
    }
    return new XMLSerializer().serializeToString(file);
  }

  /** `found` counts the papers of each proceedings, and `address` gives the link to a point's. */
  return function shareChart({ index, found, title, measure, address }) {
    const series = lines(index, found);
    const points = series.flatMap((line) => line.points);
    const svg = draw(series, index.changes, title);
    const download = (suffix, type, content) => element("a",
      { href: `data:${type};charset=utf-8,${encodeURIComponent(content)}`, download: `search.${suffix}` }, suffix.toUpperCase());
    return element("figure", { class: "figure sketch" },
      element("figcaption", {}, element("strong", {}, title), element("span", {}, measure)),
      element("div", { style: "padding:0 92px 0 46px" }, svg),
      element("p", { class: "reading" }, "Each band is a 95% interval. This is a plain count of wording, and no trend is tested."),
      ...index.changes.map(({ note }) => element("p", { class: "reading" }, `† ${note}`)),
      element("div", { class: "sources" },
        element("details", {}, element("summary", {}, "Numbers"), numbers(points, address)),
        element("p", {}, download("svg", "image/svg+xml", standalone(svg, title)), " ", download("csv", "text/csv", csv(points)))));
  };
})();
