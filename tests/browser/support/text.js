// Finds text that a figure loses, clips or overprints. The first three functions run in the page.

/** From now on, each canvas keeps the boxes of the text that it shows, as its font really measures. */
export function recordText() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...region) {
    this.canvas.texts = [];
    clearRect.apply(this, region);
  };
  CanvasRenderingContext2D.prototype.fillText = function (words, x, y) {
    const ink = this.measureText(words);
    const transform = this.getTransform();
    const corners = [
      { x: x - ink.actualBoundingBoxLeft, y: y - ink.actualBoundingBoxAscent },
      { x: x + ink.actualBoundingBoxRight, y: y + ink.actualBoundingBoxDescent },
    ].map((corner) => transform.transformPoint(corner));
    const [left, right] = corners.map((corner) => corner.x).sort((a, b) => a - b);
    const [top, bottom] = corners.map((corner) => corner.y).sort((a, b) => a - b);
    const size = Number(this.font.match(/([\d.]+)px/)[1]) * Math.hypot(transform.a, transform.b);
    this.canvas.texts?.push({ words, left, right, top, bottom, size });
    fillText.call(this, words, x, y);
  };
}

/** One figure's canvases with their text, and the words of its legend. Lengths are in CSS pixels. */
export function textOnPage(name) {
  const figure = document.querySelector(`[data-figure=${name}]`);
  const surfaces = [...figure.querySelectorAll("canvas")].map(({ width, height, texts }) => ({ width, height, texts }));
  return { surfaces, legend: [...figure.querySelectorAll(".legend li")].map((entry) => entry.textContent) };
}

/** The same for an SVG document, in its own units. */
export function textInSvg(svg) {
  const holder = document.body.appendChild(document.createElement("div"));
  holder.style.cssText = "position: fixed; top: 0; left: 0; width: max-content";
  holder.innerHTML = svg;
  const sheet = holder.firstElementChild.getBoundingClientRect();
  const texts = [...holder.querySelectorAll("text")].map((text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    const { a, b } = text.getScreenCTM();
    // A line's box is higher than its letters.
    const [across, down] = Math.abs(b) > Math.abs(a) ? [0.15 * (right - left), 0] : [0, 0.15 * (bottom - top)];
    return {
      words: text.textContent.trim(),
      left: left + across,
      right: right - across,
      top: top + down,
      bottom: bottom - down,
      size: Number(text.getAttribute("font-size")) * Math.hypot(a, b),
    };
  });
  holder.remove();
  return { surfaces: [{ width: sheet.width, height: sheet.height, texts }], legend: [] };
}

/** A label may leave these out, since the rest of it or its shorter form says the same. */
const IMPLIED = ["noise", "ankle", "t-shirt", "tee", "rare"];

function wordsOf({ surfaces, legend }) {
  const lines = [...surfaces.flatMap(({ texts }) => texts.map(({ words }) => words)), ...legend];
  // A number alone on its line is a tick, of which a small chart has fewer.
  const meaningful = lines.filter((line) => !/^[−\d.,×⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+$/.test(line));
  return meaningful.flatMap((line) => line.toLowerCase().split(/(?:[ #]|\(!\))+/)).filter(Boolean);
}

function lostWords(shown, whole) {
  const drawn = shown.surfaces.flatMap(({ texts }) =>
    texts.flatMap(({ words }) => words.toLowerCase().split(/(?:[ #]|\(!\))+/)),
  );
  const present = [...wordsOf(shown), ...drawn];
  const isShown = (word) =>
    present.some(
      (own) =>
        own === word ||
        (own.endsWith(".") && word.startsWith(own.slice(0, -1))) ||
        (word.endsWith(".") && own.startsWith(word.slice(0, -1))),
    );
  return [...new Set(wordsOf(whole))].filter((word) => !isShown(word) && !IMPLIED.includes(word));
}

/** What is wrong with a figure's text, beside the same figure with ample room. */
export function textFaults(shown, whole, leastSize) {
  const faults = lostWords(shown, whole).map((word) => `lost: ${word}`);
  const slack = 0.5;
  for (const { width, height, texts } of shown.surfaces) {
    const smallest = Math.min(...texts.map(({ size }) => size));
    if (smallest < leastSize) faults.push(`type of ${smallest.toFixed(1)} px`);
    for (const [index, own] of texts.entries()) {
      const isClipped =
        own.left < -slack || own.top < -slack || own.right > width + slack || own.bottom > height + slack;
      if (isClipped) faults.push(`clipped: ${own.words}`);
      for (const other of texts.slice(0, index)) {
        const across = Math.min(own.right, other.right) - Math.max(own.left, other.left);
        const down = Math.min(own.bottom, other.bottom) - Math.max(own.top, other.top);
        if (across > slack && down > slack) faults.push(`overlapping: ${other.words} and ${own.words}`);
      }
    }
  }
  return [...new Set(faults)];
}
