// Runs the benchmark's sections, and prints each as a Markdown table. Start it with scripts/bench.

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/browser/support/chromium.js";
import { startHost } from "../tests/browser/support/host.js";
import { changes, hard, repeats, workers } from "./cliffs.js";
import { actions, feel, memory, photos, reading } from "./interaction.js";
import { growth, peers, presets } from "./training.js";
import { command, figures, methods, sliders } from "./width.js";

const SECTIONS = {
  peers,
  presets,
  growth,
  feel,
  photos,
  memory,
  actions,
  reading,
  hard,
  changes,
  repeats,
  workers,
  sliders,
  methods,
  figures,
  command,
};

const [host, baseline] = await Promise.all([startHost(), startHost(process.env.BASELINE)]);
const browser = await chromium.launch(launchOptions);

/** A new profile with nothing cached, on a finished picture. */
async function open(link = "#/curves", { isBaseline = false, cores } = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript((cores) => {
    if (cores) Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
    const note = () => {
      const hasDrawn = Number(document.querySelector("[role=progressbar]")?.ariaValueNow) > 0;
      if (hasDrawn || document.querySelector("[data-status=done]")) globalThis.firstPicture ??= performance.now();
      if (document.querySelector("[data-status=done]")) globalThis.finalPicture ??= performance.now();
    };
    new MutationObserver(note).observe(document, {
      subtree: true,
      childList: true,
      attributeFilter: ["data-status", "aria-valuenow"],
    });
  }, cores);
  await page.goto((isBaseline ? baseline : host).url + link);
  await page.waitForSelector("[data-status=done]");
  return page;
}

console.log(`Chromium ${browser.version()} on ${cpus().length} cores of an ${cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS)) {
  let isHeading = true;
  console.log(`\n## ${name}\n`);
  for await (const row of SECTIONS[name](open)) {
    console.log(`| ${row.join(" | ")} |${isHeading ? `\n|${"---|".repeat(row.length)}` : ""}`);
    isHeading = false;
  }
  await Promise.all(browser.contexts().map((context) => context.close()));
}
await browser.close();
host.stop();
baseline.stop();
