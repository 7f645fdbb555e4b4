// Drives the page through its public interface. These run in the page, so any browser driver can pass them to it.

/** Goes to a link, and gives the status that it ends in with the milliseconds until that was painted. */
export function follow(link) {
  return new Promise((resolve) => {
    const main = document.querySelector("main");
    const start = performance.now();
    const observer = new MutationObserver(() => {
      const { status } = main.dataset;
      if (status === "running") return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve({ status, ms: performance.now() - start })));
    });
    observer.observe(main, { attributeFilter: ["data-status"] });
    location.hash = link;
  });
}

/** The text of the file that a button saves, caught before the browser sees it. The button may be in a closed menu. */
export function savedText([label, within = "body"]) {
  return new Promise((resolve) => {
    const { click } = HTMLAnchorElement.prototype;
    HTMLAnchorElement.prototype.click = function () {
      HTMLAnchorElement.prototype.click = click;
      resolve(fetch(this.href).then((response) => response.text()));
    };
    [...document.querySelectorAll(`${within} button`)].find((button) => button.textContent.startsWith(label)).click();
  });
}

/** For each canvas, how many colours it holds and a checksum of its pixels. */
export function canvases(selector = "canvas") {
  return [...document.querySelectorAll(selector)].map((canvas) => {
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    const colours = new Set();
    let checksum = 0;
    for (let index = 0; index < pixels.length; index++) {
      // Most pixels repeat their neighbour, and adding to the set is the slow part.
      if (pixels[index] !== pixels[index - 1]) colours.add(pixels[index]);
      checksum = (Math.imul(checksum, 31) + pixels[index]) | 0;
    }
    return { colours: colours.size, checksum };
  });
}

/** Megabytes of wasm memory in the page and all its workers. */
export async function wasmMegabytes(page) {
  // Each loader gives its existing instance when it is called again.
  const own = page.evaluate(async () => (await globalThis.wasmBindings.default()).memory.buffer.byteLength);
  const workers = page
    .workers()
    .map((worker) => worker.evaluate("wasm_bindgen().then((wasm) => wasm.memory.buffer.byteLength)").catch(() => 0));
  return (await Promise.all([own, ...workers])).reduce((sum, bytes) => sum + bytes) / 1e6;
}

/** Does to the page what Chrome's translator does, and goes on doing it. Its other language is upper case. */
export function translate() {
  const pass = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes.filter((node) => node.data.trim() && !node.parentElement.closest("font, svg, math"))) {
      const font = document.createElement("font");
      font.append(node.data.toUpperCase());
      node.replaceWith(font);
    }
  };
  pass();
  setInterval(pass, 40);
}

/** Wipes every canvas, as the loss of the graphics card does. */
export function loseCanvases() {
  for (const canvas of document.querySelectorAll("canvas")) {
    canvas.getContext("2d").reset();
    canvas.dispatchEvent(new Event("contextrestored"));
  }
}

/** Makes Yew panic when it next adds a node. */
export function breakRendering() {
  Node.prototype.insertBefore = () => {
    throw new Error("out of order");
  };
}
