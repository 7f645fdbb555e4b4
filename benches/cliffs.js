// Where the time could jump: settings far from the presets, repeated large runs, huge maps and many workers.

import { follow, wasmMegabytes } from "../tests/browser/support/lab.js";
import { HUGE_MAP, coldLoads, longestTask, median, ms, repeat, savedFile, timeLink } from "./measure.js";

const HARD_LINKS = [
  "#/curves?preset=oh-yun-1",
  "#/heatmaps?preset=chen-2",
  "#/heatmaps?n=100",
  "#/heatmaps?m=50",
  "#/curves?patches=8&cut=3",
  "#/curves?beta=0&r=0",
  "#/curves?n=1000",
];

/** With BASELINE, each row takes turns between this build and that one. */
export async function* hard(open) {
  const sides = process.env.BASELINE ? [{}, { isBaseline: true }] : [{}];
  const pages = await repeat(sides.length, (side) => open("#/curves", sides[side]));
  const row = async (name, times, measure) => {
    const rounds = await repeat(times, () => repeat(sides.length, (side) => measure(pages[side], sides[side])));
    const [own, other] = sides.map((_, side) => median(rounds.map((round) => round[side])));
    return [name, ms(own), ...(other ? [ms(other), (own / other).toFixed(2)] : [])];
  };
  yield ["What", "Time", ...(sides.length > 1 ? ["Baseline", "Ratio"] : [])];
  for (const link of HARD_LINKS)
    yield await row(`\`${link}\``, link.includes("preset") ? 9 : 3, async (page) => (await timeLink(page, link, 1))[0]);
  yield await row("Cold load to the final picture", 5, async (_, side) => (await coldLoads(open, 1, side))[0][1]);
  yield await row("Longest task while 50,000 cells fill", 3, (page) =>
    longestTask(page, () => timeLink(page, HUGE_MAP, 1)),
  );
  for (const label of ["Download CSV", "JSON", "Save as SVG", "Save as PNG"]) {
    const save = (page) => page.evaluate(savedFile, label);
    yield await row(`The same while their ${label.split(" ").at(-1)} is saved`, 1, (page) =>
      longestTask(page, () => save(page)),
    );
  }
}

/** Changes that need little training or none, each after the link before it. */
export async function* changes(open) {
  const page = await open();
  const steps = [
    ["A fresh `chen-2`", "#/heatmaps?preset=chen-2"],
    ["A change of τ", "#/heatmaps?preset=chen-2&tau=0.1"],
    ["Back", "#/heatmaps?preset=chen-2"],
    ["One cell's curves", "#/curves?preset=chen-2&mu=3&d=4000"],
    ["Back to the map", "#/heatmaps?preset=chen-2"],
    ["GD along a τ axis", "#/lines?preset=chen-2&x=tau:0.003:1:11:log&methods=erm"],
    ["A fresh `oh-yun-1`", "#/curves?preset=oh-yun-1"],
    ["Without CutMix", "#/curves?preset=oh-yun-1&methods=erm,cutout"],
  ];
  const rounds = await repeat(3, (round) =>
    repeat(steps.length, async (index) => (await page.evaluate(follow, `${steps[index][1]}&seed=${round + 1}`)).ms),
  );
  yield ["Change", "First time", "Second", "Third"];
  for (const [index, [name]] of steps.entries()) yield [name, ...rounds.map((round) => ms(round[index]))];
}

/** Large runs end their workers, so the later times are those of new ones. */
export async function* repeats(open) {
  yield ["Link", "First time", "Second", "Third"];
  for (const query of ["n=2000&steps=1", "n=3000&steps=1&methods=erm"]) {
    const page = await open();
    yield [`\`${query}\``, ...(await timeLink(page, `#/curves?${query}`)).map(ms)];
    await page.close();
  }
}

export async function* workers(open) {
  yield ["With sixteen workers, after", "Idle workers", "Wasm memory, with the page's"];
  for (const link of ["#/heatmaps?runs=10", "#/curves?n=1300&runs=32&steps=20"]) {
    const page = await open("#/curves", { cores: 16 });
    await timeLink(page, link, 1);
    await page.waitForTimeout(3000);
    yield [`\`${link}\``, page.workers().length, `${(await wasmMegabytes(page)).toFixed(0)} MB`];
    await page.close();
  }
}
