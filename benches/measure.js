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
