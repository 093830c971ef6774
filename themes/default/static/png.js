// Charts as SVG and PNG, made in the browser. Without it, the large charts' SVG files can still be had.
"use strict";

(() => {
  const SVG_LINKS = '.sources a[download$=".svg"]';
  const SHARPNESS = 2;
  const MOST_PIXELS = 16e6; // in a canvas, as on iOS
  const LONGEST_SIDE = 16000;

  const parse = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const UNPRINTABLE = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g; // XML forbids them
  const serialise = (svg) => new Blob([new XMLSerializer().serializeToString(svg).replace(UNPRINTABLE, "")], { type: "image/svg+xml" });

  /** A link's chart. It may have no file, or one that file:// cannot fetch, so the link holds a line of colours and a frame. */
  async function drawingOf(link) {
    if (!link.dataset.frame) return parse(await (await fetch(link.href)).text());
    const [, line, frame] = (await trackrecord.inflate(link.dataset.frame).text()).match(/(.*?)\n(.*)/s);
    const [colours, svg] = [JSON.parse(line), parse(frame)];
    svg.querySelector("[data-slot]")?.replaceWith(...link.closest("figure").querySelector("[data-drawing]").cloneNode(true).childNodes);
    for (const node of svg.querySelectorAll("[style]")) {
      node.setAttribute("style", node.getAttribute("style").replace(/var\(--([\w-]+)\)/g, (_, name) => colours[name] ?? colours.ink));
    }
    return svg;
  }

  /** An SVG shown as a picture cannot use the page's typeface, so its text is set here. */
  async function write(svg, pen, scale) {
    const holder = document.createElement("div");
    holder.style = "position:fixed;width:0;height:0;overflow:hidden";
    svg.style.fontFamily = getComputedStyle(document.body).fontFamily;
    holder.attachShadow({ mode: "open" }).append(svg);
    document.body.append(holder);
    try {
      svg.getBBox(); // lays it out, which asks for its fonts
      await document.fonts.ready;
      const origin = svg.getScreenCTM().inverse();
      for (const text of svg.querySelectorAll("text")) {
        if (!text.getNumberOfChars()) continue;
        const style = getComputedStyle(text);
        const { a, b, c, d, e, f } = origin.multiply(text.getScreenCTM());
        const place = [text.textContent, text.getBBox().x, text.getStartPositionOfChar(0).y];
        pen.setTransform(...[a, b, c, d, e, f].map((each) => each * scale));
        Object.assign(pen, {
          font: `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`,
          fillStyle: style.fill === "currentcolor" ? style.color : style.fill,
          strokeStyle: style.stroke,
          lineWidth: parseFloat(style.strokeWidth),
          lineJoin: "round",
          textRendering: "geometricPrecision", // or letters are spaced for the size before scaling
        });
        if (style.stroke !== "none") pen.strokeText(...place);
        pen.fillText(...place);
      }
    } finally {
      holder.remove();
    }
  }

  async function png(svg) {
    const [width, height] = [svg.width, svg.height].map((side) => side.baseVal.value);
    const scale = Math.min(SHARPNESS, Math.sqrt(MOST_PIXELS / width / height), LONGEST_SIDE / Math.max(width, height));
    const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
    const pen = canvas.getContext("2d");
    const wordless = svg.cloneNode(true);
    wordless.querySelectorAll("text").forEach((text) => text.remove());
    const picture = new Image();
    picture.src = `data:image/svg+xml,${encodeURIComponent(await serialise(wordless).text())}`;
    await picture.decode();
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
    await write(svg, pen, scale);
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  function save(blob, download) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  function offerPng(link) {
    if (link.parentNode.querySelector(".png")) return;
    const button = Object.assign(document.createElement("button"), { type: "button", className: "png scripted", textContent: "PNG" });
    button.addEventListener("click", async () => {
      try {
        save(await png(await drawingOf(link)), link.download.replace(/svg$/, "png"));
        button.textContent = "PNG";
      } catch (error) {
        button.textContent = "No PNG could be made: try the SVG";
        throw error;
      }
    });
    link.after(" ", button);
    if (!link.href) drawingOf(link).then((svg) => { link.href = URL.createObjectURL(serialise(svg)); });
    // From disk, a browser would open the file in place of saving it.
    if (link.protocol === "file:" && link.dataset.frame) {
      link.addEventListener("click", async (event) => {
        event.preventDefault();
        save(serialise(await drawingOf(link)), link.download);
      });
    }
  }

  document.querySelectorAll(SVG_LINKS).forEach(offerPng);
  // Other scripts draw charts as the reader asks for them.
  new MutationObserver((changes) => {
    for (const change of changes) {
      if (change.target.matches(".papers")) continue;
      for (const node of change.addedNodes) node.querySelectorAll?.(SVG_LINKS).forEach(offerPng);
    }
  }).observe(document.body, { childList: true, subtree: true });
})();
