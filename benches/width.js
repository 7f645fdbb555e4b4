// The whole width of the page: each slider at its ends, each method, each figure, and the command.

import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { follow } from "../tests/browser/support/lab.js";
import { median, ms, repeat, timeLink, timed } from "./measure.js";

/** Settings that no preset has, small enough that every end takes seconds at most. */
const UNTUNED = {
  "feature-noise": "#/curves?preset=oh-yun-1&n=170&m=2&steps=2000&methods=erm,cutout,cutmix,sam",
  "signal-noise": "#/heatmaps?preset=chen-2&n=30&m=6&x=sigma_p:0.5:2:5&y=sam_from:0:20:4&runs=3",
  photos: "#/curves?preset=photos&n=300&m=4&steps=100&runs=1&test_points=500&methods=erm,cutout,sam",
};
const METHODS = ["erm", "cutout", "cutmix", "mixup", "sam", "cutout-sam", "cutmix-sam", "mixup-sam"];
const SHOWN_ENDS = 6;

/** The links at both ends of each slider. */
async function endsOfSliders(base) {
  const [links, pause] = [[], () => new Promise((resolve) => setTimeout(resolve, 30))];
  const sliders = () => [...document.querySelectorAll(".controls input[type=range]:not([aria-label^=Seed])")];
  for (let index = 0; index < 2 * sliders().length; index++) {
    const slider = sliders()[index >> 1];
    slider.value = index % 2 ? slider.max : 0;
    slider.dispatchEvent(new Event("change", { bubbles: true }));
    await pause();
    links.push([`${slider.ariaLabel.replace(" slider", "")} ${slider.ariaValueText}`, location.hash]);
    location.hash = base;
    await pause();
  }
  return links;
}

/** In the page: opens each section, and gives the longest task since the last call. Tasks under 50 ms count as 0. */
async function longestTaskWithSections() {
  for (const button of [...document.querySelectorAll(".sections button")].reverse()) {
    button.click();
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return Math.max(0, ...globalThis.longTasks.splice(0));
}

function recordLongTasks() {
  globalThis.longTasks = [];
  const record = (list) => globalThis.longTasks.push(...list.getEntries().map((task) => task.duration));
  new PerformanceObserver(record).observe({ type: "longtask" });
}

export async function* sliders(open) {
  yield ["Data", "Unchanged", "Median end", "Slowest ends", "Ends with a task over 50 ms, in any section"];
  for (const [data, base] of Object.entries(UNTUNED)) {
    const page = await open(base);
    const [usual, ends] = [median((await timeLink(page, base, 8)).slice(3)), []];
    await page.evaluate(follow, base);
    const links = await page.evaluate(endsOfSliders, base);
    await page.evaluate(recordLongTasks);
    // The browser compiles a figure's code when it is first drawn.
    await page.evaluate(longestTaskWithSections);
    const withLongTasks = [];
    for (const [name, link] of links) {
      ends.push([name, (await timeLink(page, link, 1))[0] / usual]);
      const longest = await page.evaluate(longestTaskWithSections);
      if (longest > 0) withLongTasks.push(`${name}: ${ms(longest)}`);
    }
    const slowest = ends.toSorted(([, a], [, b]) => b - a).slice(0, SHOWN_ENDS);
    const middle = median(ends.map(([, ratio]) => ratio));
    const list = slowest.map(([name, ratio]) => `${name}: ${ratio.toFixed(1)}×`).join("; ");
    yield [
      `\`${data}\``,
      ms(usual),
      `${middle.toFixed(1)}× of ${ends.length}`,
      list,
      withLongTasks.join("; ") || "None",
    ];
    await page.close();
  }
}

export async function* methods(open) {
  const page = await open();
  const links = ["#/curves?preset=oh-yun-1", "#/lines?preset=chen-2", UNTUNED.photos.replace(/&methods=.*/, "")];
  yield ["Method", "`oh-yun-1`", "`chen-2` as lines", "Few photos"];
  for (const method of METHODS) {
    const time = async (index) => Math.min(...(await timeLink(page, `${links[index]}&methods=${method}`, 2)));
    yield [`\`${method}\``, ...(await repeat(links.length, time)).map(ms)];
  }
}

/** Each figure alone in present mode, from a change of link to its picture of a run that is known. */
export async function* figures(open) {
  yield ["Link", "Figures", "Median", "Slowest"];
  for (const link of [...Object.values(UNTUNED), "#/curves?preset=chen-2", "#/lines?preset=chen-2"]) {
    const page = await open(link);
    const names = [];
    for (const section of await page.locator(".sections button").all()) {
      await section.click();
      names.push(...(await page.locator("[data-figure]").evaluateAll((all) => all.map((one) => one.dataset.figure))));
    }
    const rounds = await repeat(3, () =>
      repeat(names.length, async (index) => {
        return (await page.evaluate(follow, `${link}&mode=present&figure=${names[index]}`)).ms;
      }),
    );
    const times = names.map((_, index) => median(rounds.map((round) => round[index])));
    const most = Math.max(...times);
    yield [
      `\`${link.split("&")[0]}\``,
      names.length,
      ms(median(times)),
      `${ms(most)}, \`${names[times.indexOf(most)]}\``,
    ];
    await page.close();
  }
}

/** From the start of the process to its end. */
export async function* command() {
  yield ["Link", "`featurelab`"];
  for (const link of [
    "#/curves?preset=oh-yun-1",
    "#/heatmaps?preset=chen-2",
    "#/curves?preset=mixup",
    "#/curves?preset=photos",
  ]) {
    const run = () => execFileSync("target/release/featurelab", [`${link}&seed=${randomInt(1e9)}`]);
    yield [`\`${link}\``, ms(median(await repeat(3, () => timed(run))))];
  }
}
