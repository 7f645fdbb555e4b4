// How the page feels: latency, long tasks, memory over time, and each thing that a user can do.

import { canvases, follow, wasmMegabytes } from "../tests/browser/support/lab.js";
import { HUGE_MAP, coldLoads, longestTask, median, ms, repeat, savedFile, timeLink, timed } from "./measure.js";

const VIEWS = [
  ["curves", "#/curves"],
  ["heatmaps", "#/heatmaps"],
];

const longestTaskInDrag = (page) =>
  longestTask(page, () => drag(page, page.locator(".controls input[type=range]").first()));

/** Moves the first slider, and gives the milliseconds until a picture of the new settings is painted. */
function moveSlider(notch) {
  return new Promise((resolve) => {
    const [main, slider] = ["main", ".controls input[type=range]"].map((selector) => document.querySelector(selector));
    const start = performance.now();
    const observer = new MutationObserver(() => {
      if (main.classList.contains("stale")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(main, { attributeFilter: ["class"] });
    slider.value = notch;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

async function drag(page, slider) {
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + 0.3 * width, y + height / 2);
  await page.mouse.down();
  for (let move = 0; move < 120; move++) {
    await page.mouse.move(x + (0.5 + 0.3 * Math.sin(move / 12)) * width, y + height / 2);
    await page.waitForTimeout(12);
  }
  await page.mouse.up();
  await page.waitForSelector("[data-status=done]");
}

export async function* feel(open) {
  yield ["What", "Median", "Worst"];
  const row = (name, times) => [name, ms(median(times)), ms(Math.max(...times))];
  const loads = await coldLoads(open, 5);
  yield row(
    "Cold load to the first picture",
    loads.map(([first]) => first),
  );
  yield row(
    "Cold load to the final picture",
    loads.map(([, final]) => final),
  );
  for (const [view, link] of VIEWS) {
    const page = await open(link);
    const moves = await repeat(15, async (index) => {
      await page.waitForSelector("[data-status=done]");
      return page.evaluate(moveSlider, 35 + 2 * index);
    });
    yield row(`Slider to the first new picture, ${view}`, moves);
    yield row(`Longest task in a drag, ${view}`, await repeat(3, () => longestTaskInDrag(page)));
    if (view === "curves") {
      yield row(
        "Longest task in a scrub",
        await repeat(3, () => longestTask(page, () => drag(page, page.getByLabel("Training step")))),
      );
      const play = async () => {
        await page.getByRole("button", { name: "First step" }).click();
        await page.getByRole("button", { name: "Play" }).click();
        await page.waitForTimeout(3000);
      };
      yield row("Longest task in play", await repeat(3, () => longestTask(page, play)));
    }
    await page.close();
  }
}

export async function* photos(open) {
  const link = "#/curves?preset=photos";
  const page = await open(`${link}&runs=1`);
  yield ["What", "Photos"];
  yield ["One whole run", ms(median(await timeLink(page, `${link}&runs=1`)))];
  yield ["Longest task in a run", ms(await longestTask(page, () => timeLink(page, link, 1)))];
  yield ["Longest task in a scrub", ms(await longestTask(page, () => drag(page, page.getByLabel("Training step"))))];
  const moves = await repeat(7, async (index) => {
    await page.waitForTimeout(500);
    return page.evaluate(moveSlider, 1 + 2 * index);
  });
  yield ["Slider to the first new picture", ms(median(moves))];
  const pictures = new Set();
  await page.getByLabel("Pixel noise slider").evaluate((slider) => slider.closest("details")?.setAttribute("open", ""));
  await repeat(40, async (notch) => {
    await page.getByLabel("Pixel noise slider").evaluate((slider, notch) => {
      slider.value = Math.round(((notch + 1) / 40) * slider.max);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }, notch);
    await page.waitForTimeout(50);
    pictures.add((await page.evaluate(canvases, "[data-figure=batch] canvas"))[0].checksum);
  });
  yield ["Different photos in 40 moves of Pixel noise, 50 ms apart", pictures.size];
  yield ["Longest task in a drag", ms(await longestTaskInDrag(page))];
  yield ["Wasm memory", `${(await wasmMegabytes(page)).toFixed(0)} MB`];
}

export async function* memory(open) {
  const page = await open();
  yield ["Changes of link", "Wasm memory"];
  for (let change = 1; change <= 500; change++) {
    const link = `${VIEWS[change % 2][1]}?seed=${change}`;
    if (change % 25 < 2) await page.evaluate(follow, link);
    else await page.evaluate((link) => new Promise((resolve) => setTimeout(resolve, 70, (location.hash = link))), link);
    if (change % 100 === 0) yield [change, `${(await wasmMegabytes(page)).toFixed(1)} MB`];
  }
}

export async function* actions(open) {
  const page = await open("#/curves?steps=1");
  yield ["What", "Time"];
  for (const link of ["#/curves", "#/heatmaps", "#/curves?n=2000&m=8&steps=300", HUGE_MAP]) {
    await page.evaluate(follow, link);
    const times = [];
    for (const label of ["Download CSV", "JSON", "Save as SVG", "Save as PNG"])
      times.push(await timed(() => page.evaluate(savedFile, label)));
    yield [`CSV, JSON, SVG and PNG of \`${link}\``, times.map(ms).join(", ")];
    if (link.startsWith("#/curves")) {
      const back = () =>
        new Promise((resolve) => {
          const start = performance.now();
          document.querySelector("[aria-label='Step back']").click();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
      yield [`A step of the timeline of \`${link}\``, ms(median(await repeat(15, () => page.evaluate(back))))];
    }
  }
}

/** In the page: presses a key or a button, and gives the milliseconds until the final picture is painted. */
function untilDone({ key, button }) {
  return new Promise((resolve) => {
    const start = performance.now();
    const main = document.querySelector("main");
    const observer = new MutationObserver(() => {
      if (main.dataset.status === "running") return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(main, { attributeFilter: ["data-status"] });
    if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
    else document.querySelectorAll(".sections button")[button].click();
  });
}

const medianAndWorst = (times) => `${ms(median(times))}, ${ms(Math.max(...times))}`;

/** Presses Ctrl+P, and gives the milliseconds until the print dialog would open. */
async function timePrinting(page) {
  await page.evaluate(() => {
    globalThis.printed = false;
    // As the browser's own does, this has the page lay itself out for paper.
    globalThis.print = () => {
      dispatchEvent(new Event("beforeprint"));
      globalThis.printed = true;
      setTimeout(() => dispatchEvent(new Event("afterprint")), 500);
    };
  });
  const time = await timed(async () => {
    await page.keyboard.press("Control+p");
    await page.waitForFunction("printed", null, { timeout: 0 });
  });
  await page.waitForSelector("html:not([data-paper])");
  return time;
}

/** Sections, the index, and the tour and a long talk once they have been trained ahead. */
export async function* reading(open) {
  yield ["What", "Median, worst"];
  for (const link of [
    "#/curves",
    "#/curves?n=900&m=7&patches=5&steps=700&methods=erm,cutout,cutmix,sam",
    "#/curves?preset=photos&runs=1&m=16&n=900&steps=200",
  ]) {
    const page = await open(link);
    const sections = await page.locator(".sections button").count();
    const times = await repeat(3 * sections, (index) => page.evaluate(untilDone, { button: (index + 1) % sections }));
    yield [`A section of \`${link}\``, medianAndWorst(times)];
    await page.close();
  }
  const page = await open();
  const visits = await repeat(5, async () => {
    const { ms } = await page.evaluate(follow, "#/papers");
    await page.evaluate(follow, "#/curves");
    return ms;
  });
  yield ["The index of the papers", medianAndWorst(visits)];

  const figures = ["weights", "race", "methods", "patches", "errors"];
  const slides = Array.from(
    { length: 40 },
    (_, index) => `#/curves?n=${90 + 7 * (index >> 2)}&figure=${figures[index % 5]}`,
  );
  const talk = `#/talk?${slides.map((slide) => `slide=${encodeURIComponent(slide)}`).join("&")}`;
  for (const [name, link, turns] of [
    ["the tour", "#/tour?mode=present", 29],
    ["a talk of 40 slides", talk, 39],
  ]) {
    await page.evaluate(follow, link);
    yield [
      `Printing ${name}: untrained, then trained`,
      `${ms(await timePrinting(page))}, ${ms(await timePrinting(page))}`,
    ];
    yield [
      `A turn of ${name}`,
      medianAndWorst(await repeat(turns, () => page.evaluate(untilDone, { key: "PageDown" }))),
    ];
  }
}
