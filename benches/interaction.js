// How the page feels: latency, long tasks, memory over time, and each thing that a user can do.

import { follow, wasmMegabytes } from "../tests/browser/support/lab.js";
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
  const page = await open("#/tour");
  yield ["What", "Time"];
  const steps = await repeat(21, () =>
    timed(async () => {
      await page.keyboard.press("ArrowRight");
      await page.waitForSelector("[data-status=done]");
    }),
  );
  yield ["A step of the tour: median, worst", `${ms(median(steps))}, ${ms(Math.max(...steps))}`];
  for (const link of ["#/curves", "#/heatmaps", "#/curves?n=2000&m=8&steps=300", HUGE_MAP]) {
    await page.evaluate(follow, link);
    const times = [];
    for (const label of ["Download CSV", "JSON", "SVG", "PNG"])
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
