// No figure loses, clips or overprints its text, at any width.

import { expect, test } from "./support/fixtures.js";
import { follow, savedText } from "./support/lab.js";
import { recordText, textFaults, textInSvg, textOnPage } from "./support/text.js";

const EVERY_METHOD = "methods=erm,cutout,cutmix,sam,cutout-sam,cutmix-sam,mixup,mixup-sam";
const QUICK_PHOTOS = "preset=photos-wrong-labels&n=100&steps=30&runs=2&test_points=200";
const LINKS = [
  "#/curves?steps=300",
  `#/curves?${EVERY_METHOD}&n=30&steps=100&runs=2&patches=5&m=10&frequencies=8,7,6,5,4,3,2,1&pin=methods%3Derm%26steps%3D50`,
  "#/curves?preset=wrong-labels&runs=2",
  "#/heatmaps?preset=chen-3&runs=2&diff=sam,erm",
  "#/heatmaps?preset=chen-2&runs=1&methods=erm,sam,cutout-sam&x=tau:0.001,0.003,0.01,0.03,0.1,0.3,1,3&y=sigma_0:0.1/sqrt(d),1/sqrt(d)&panels=sam_until:10,all",
  "#/lines?preset=chen-2&runs=3&panels=d:1000,10000&diff=sam,erm&x=tau:0.001,0.01,0.1,1",
  `#/curves?${QUICK_PHOTOS}&methods=erm,cutmix&pixel_noise=0.3`,
  `#/curves?${QUICK_PHOTOS}&${EVERY_METHOD}`,
];

/** Each with the smallest type that can be read there, in CSS pixels. */
const PAGES = {
  phone: { width: 360, height: 740, leastSize: 9.5 },
  laptop: { width: 1440, height: 900, leastSize: 10 },
};
const STAGES = {
  slide: { width: 1920, height: 1080, mode: "present", leastSize: 9.5 },
  "narrow embed": { width: 360, height: 560, mode: "embed", leastSize: 9 },
};
/** 7.5 points, less rounding. */
const PAPER_TYPE = 9.9;

const frames = (page) =>
  page.evaluate(() => new Promise((end) => requestAnimationFrame(() => requestAnimationFrame(end))));

/** The text of a figure's SVG, as one item of its menu saves it. */
async function exportedText(page, name, item) {
  return page.evaluate(textInSvg, await page.evaluate(savedText, [item, `[data-figure=${name}]`]));
}

for (const link of LINKS) {
  test(`all text is whole in ${link}`, async ({ lab, page }) => {
    await page.addInitScript(recordText);
    await lab.open(link);
    const faults = [];
    const whole = {};
    const check = (name, place, text, leastSize) =>
      faults.push(...textFaults(text, whole[name], leastSize).map((fault) => `${name}, ${place}, ${fault}`));

    const names = [];
    for await (const inSection of lab.sections()) {
      names.push(...inSection);
      for (const name of inSection) {
        whole[name] = await exportedText(page, name, "Save as SVG");
        check(name, "SVG", whole[name], PAPER_TYPE);
        check(name, "paper", await exportedText(page, name, "SVG at a paper's"), PAPER_TYPE);
      }
      for (const [place, { width, height, leastSize }] of Object.entries(PAGES)) {
        await page.setViewportSize({ width, height });
        await frames(page);
        for (const name of inSection) check(name, place, await page.evaluate(textOnPage, name), leastSize);
      }
    }
    for (const [place, { width, height, mode, leastSize }] of Object.entries(STAGES)) {
      await page.setViewportSize({ width, height });
      for (const name of names) {
        await page.evaluate(follow, `${link}&mode=${mode}&figure=${name}`);
        await frames(page);
        check(name, place, await page.evaluate(textOnPage, name), leastSize);
      }
    }
    expect(names.length).toBeGreaterThan(2);
    expect(faults).toEqual([]);
  });
}

test("the claims keep their theorems, assumptions and verdicts in an embed of any width and on a slide", async ({
  lab,
  page,
}) => {
  for (const [mode, width] of [
    ["embed", 360],
    ["embed", 500],
    ["embed", 700],
    ["present", 1440],
  ]) {
    await page.setViewportSize({ width, height: 900 });
    await lab.open(`#/curves?preset=oh-yun-theorems&figure=claims&mode=${mode}`);
    const row = page.locator("[data-verdict]").first();
    await expect(row.getByText(/^Theorem 3.1: \d+ of \d+ assumptions fail$/)).toBeInViewport({ ratio: 1 });
    await expect(row.getByText("Agrees")).toBeInViewport({ ratio: 1 });
    expect(await row.locator(".verdict").evaluate((cell) => cell.scrollWidth <= cell.clientWidth)).toBe(true);
  }
});
