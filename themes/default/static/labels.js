// A paper's track, topic, subject and concepts, from the search data. render/markup.py writes the same.
"use strict";

trackrecord.labels = (() => {
  const { element, load, root } = trackrecord;
  const NO_TRACK = -2;

  /** One element for each kind that the paper has. */
  function nodes(index, { topic, subject, track, inferred, concepts }) {
    const link = (entry) => entry && element("a", { dir: "auto", href: root + entry.page }, entry.label);
    const kinds = {
      Track: track === NO_TRACK ? ["none fits"] : [link(index.tracks[track]), inferred && " (inferred)"],
      Topic: [link(index.topics[topic])],
      Subject: [link(index.subjects[subject])],
      Concepts: concepts.flatMap((concept) => [", ", link(index.concepts[concept])]).slice(1),
    };
    return Object.entries(kinds)
      .filter(([, [first]]) => first)
      .flatMap(([name, values]) => [" ", element("span", {}, element("b", {}, name), " ", ...values)]);
  }

  /** Label the papers of a list as they come into sight, or are printed. */
  function complete(list) {
    async function label(item) {
      waiting.delete(item);
      watcher.unobserve(item);
      const [index, [paper]] = await Promise.all([load("index"), trackrecord.papersAt([Number(item.dataset.paper)])]);
      item.querySelector(".labels")?.remove();
      item.insertBefore(element("p", { class: "labels" }, ...nodes(index, paper)), item.querySelector(".why, .about, .abstract"));
    }
    const waiting = new Set(list.querySelectorAll("[data-paper]"));
    const watcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting && waiting.has(target)) label(target);
    }, { rootMargin: "0px 0px 150% 0px" });
    waiting.forEach((item) => watcher.observe(item));
    addEventListener("beforeprint", () => waiting.forEach((item) => item.hidden || label(item)));
  }

  return { NO_TRACK, complete, nodes };
})();
