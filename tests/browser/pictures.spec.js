// The figures that show the learning itself, and the first screen.

import { expect, test } from "./support/fixtures.js";

const figure = (page, name) => page.locator(`[data-figure=${name}]`);
const said = (lab, name, index) => lab.canvas(name, index).getAttribute("aria-label");
const coefficients = async (lab, index) =>
  [...(await said(lab, "weights", index)).matchAll(/of \+1 (−?[\d.]*\d)/g)].map(([, value]) =>
    Number(value.replace("−", "-")),
  );

/** Whether all of an element lies above the bars at the bottom of the window. */
const isOnFirstScreen = (element) => {
  const bars = [...document.querySelectorAll(".bar, .nearest, .hand")].filter(
    (bar) => bar.matches(".bar") || innerWidth < 800,
  );
  return element.getBoundingClientRect().bottom <= Math.min(...bars.map((bar) => bar.getBoundingClientRect().top));
};

test("the first screen holds a point, the three filters, the curves and the paper", async ({ lab, page }) => {
  await lab.open("");
  for (const name of ["data", "weights", "features"]) {
    await expect(figure(page, name).locator("canvas")).toHaveCount(3);
    expect(await figure(page, name).evaluate(isOnFirstScreen), name).toBe(true);
  }
  await expect(page.getByRole("link", { name: "Oh and Yun" })).toHaveAttribute("href", /arxiv.org.abs.2410.23672/);
  const image = new URL(await page.locator("meta[property='og:image']").getAttribute("content"), page.url());
  expect((await page.request.get(image.href)).headers()["content-type"]).toBe("image/png");
});

test("on a phone, the lab and every step of the tour open on a picture", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await lab.open("");
  expect(await page.locator("canvas").first().evaluate(isOnFirstScreen)).toBe(true);
  await lab.open("#/tour");
  for (let step = 1; step <= 22; step++) {
    await expect(page.locator(".steps")).toContainText(`${step} of 22`);
    const { y } = await page.locator(".figure :is(canvas, table)").first().boundingBox();
    expect(y + 140, lab.link).toBeLessThan((await page.locator(".hand").boundingBox()).y);
    await page.keyboard.press("ArrowRight");
  }
});

test("ERM's filter holds one glyph, Cutout's two and CutMix's three, and they surface in time", async ({
  lab,
  page,
}) => {
  await lab.open("");
  const learned = async () =>
    Promise.all([0, 1, 2].map(async (index) => (await coefficients(lab, index)).filter((value) => value > 1).length));
  expect(await learned()).toEqual([1, 2, 3]);
  const end = await lab.canvases("[data-figure=weights] canvas");
  await page.getByLabel("Training step").fill("10");
  await expect.poll(learned).toEqual([1, 1, 1]);
  expect((await lab.canvases("[data-figure=weights] canvas"))[2]).not.toEqual(end[2]);
  await page.getByLabel("Training step").press("End");
  await page.getByLabel("Dominant noise slider").fill("10");
  await expect.poll(async () => (await learned())[0]).toBe(2);
  await lab.go("#/curves?d=20&steps=10");
  await expect(figure(page, "weights")).toContainText("too few dimensions");
});

test("a point is fitted by its noise, the next is a click away, and the network shows the same sum", async ({
  lab,
  page,
}) => {
  await lab.open("#/curves?figure=point");
  const erm = async (index) =>
    (await said(lab, "point", index)).match(/ERM: (\S+), (\S+), \S+; sum (\S+) (\w+)/).slice(1);
  const [[feature, noise, sum, outcome], [same, fresh]] = [await erm(0), await erm(1)];
  expect([same, outcome, noise > 10 * feature, fresh === noise]).toEqual([feature, "right", true, false]);
  expect(await said(lab, "network")).toContain(`Sum ${sum}, says +1`);
  await expect(figure(page, "point")).toContainText(/over the \d+ training points with this feature, the median is/);
  await figure(page, "point").getByLabel("Next point").click();
  await expect(page).toHaveURL(/point=2/);
  await expect.poll(async () => (await erm(0))[1]).not.toBe(noise);
});

test("a map shows the filters of its marked cell, and names its regions", async ({ lab, page }) => {
  await lab.open("#/heatmaps?runs=2");
  await expect(figure(page, "weights")).toContainText("in the marked cell (mu = 5, d = 10,000)");
  const marked = [await said(lab, "weights", 0), await said(lab, "weights", 1)];
  const svg = async () => (await lab.download(figure(page, "map").getByRole("button", { name: /^SVG/ }))).toString();
  expect((await svg()).match(/Harmful|Benign/g)).toEqual(["Harmful", "Benign", "Harmful", "Benign"]);
  await lab.go("#/heatmaps?runs=2&steps=0");
  expect(await svg()).not.toMatch(/Harmful|Benign/);
  await lab.go("#/curves?preset=chen-2&runs=2");
  expect([await said(lab, "weights", 0), await said(lab, "weights", 1)]).toEqual(marked);
});

test("wrong labels are fitted through their noise, and SAM's lines cross zero", async ({ lab, page }) => {
  await lab.open("#/curves?preset=wrong-labels");
  await expect(figure(page, "patches")).toContainText(
    /Of the (\d+) with a wrong label, the noise alone fits \1 under GD/,
  );
  await lab.go("#/tour/crossing?at=0");
  const [, crossed, all] = (await said(lab, "ascent")).match(/(\d+) of the (\d+) drawn cross zero/);
  expect(crossed / all).toBeGreaterThan(0.8);
});
