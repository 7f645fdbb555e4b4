// Timing helpers.

import { randomInt } from "node:crypto";
import { follow } from "../tests/browser/support/lab.js";

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
export const ms = (value) => `${Math.round(value).toLocaleString("en")} ms`;

export async function repeat(times, measure) {
  const values = [];
  for (let index = 0; index < times; index++) values.push(await measure(index));
  return values;
}

/** Milliseconds from a change of link to its final picture, on fresh seeds. */
export function timeLink(page, link, times = 3) {
  return repeat(times, async () => {
    const { status, ms } = await page.evaluate(follow, `${link}&seed=${randomInt(1e9)}`);
    if (status !== "done") throw new Error(`${link} ended in ${status}`);
    return ms;
  });
}

/** Every preset's link, from the page's own menu. */
export function presetLinks(page) {
  return page
    .getByLabel("Preset")
    .locator("option")
    .evaluateAll((options) => options.map((option) => option.value));
}

/** The longest task of the page's thread during an activity, from Chromium's trace. */
export async function longestTask(page, activity) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel"] });
  await activity();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threads = new Set(
    traceEvents.filter((event) => event.args?.name === "CrRendererMain").map((event) => event.tid),
  );
  return (
    traceEvents.reduce((most, event) => (threads.has(event.tid) ? Math.max(most, event.dur ?? 0) : most), 0) / 1000
  );
}

export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** For new profiles, the milliseconds to the first picture and to the final one. */
export function coldLoads(open, times, options) {
  return repeat(times, async () => {
    const page = await open("#/curves", options);
    const pictures = await page.evaluate(() => [globalThis.firstPicture, globalThis.finalPicture]);
    await page.close();
    return pictures;
  });
}

/** In the page: presses a button, and waits until it offers its file. */
export function savedFile(label) {
  return new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = () => resolve();
    [...document.querySelectorAll("button")]
      .find((button) => (button.ariaLabel ?? button.textContent).startsWith(label))
      .click();
  });
}

/** 50,000 cells that are quick to train, so that the page's own work shows. */
export const HUGE_MAP = "#/heatmaps?x=mu:0:10:250&y=d:1000:20000:200&runs=1&steps=10&test_points=100";
