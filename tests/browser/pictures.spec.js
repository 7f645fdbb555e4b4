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
  const bars = [...document.querySelectorAll(".bar, .nearest")].filter(
    (bar) => bar.matches(".bar") || innerWidth < 800,
  );
  return element.getBoundingClientRect().bottom <= Math.min(...bars.map((bar) => bar.getBoundingClientRect().top));
};

test("the first screen holds a point, the three filters, the paper and the way into the tour", async ({
  lab,
  page,
}) => {
  await lab.open("");
  for (const name of ["data", "weights"]) {
    await expect(figure(page, name).locator("canvas")).toHaveCount(3);
    expect(await figure(page, name).evaluate(isOnFirstScreen), name).toBe(true);
  }
  await expect(page.locator(".figure")).toHaveCount(4);
  expect(await page.evaluate("document.documentElement.scrollHeight")).toBeLessThanOrEqual(2000);
  await expect(page.getByRole("link", { name: /5-minute tour/ })).toBeInViewport();
  await expect(page.getByRole("link", { name: "Oh and Yun" })).toHaveAttribute("href", /arxiv.org.abs.2410.23672/);
  const image = new URL(await page.locator("meta[property='og:image']").getAttribute("content"), page.url());
  expect((await page.request.get(image.href)).headers()["content-type"]).toBe("image/png");
});

test("on a phone, the lab opens on a picture", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await lab.open("");
  expect(await page.locator("canvas").first().evaluate(isOnFirstScreen)).toBe(true);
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

test("a typical point is fitted by its noise, the next is a click away, and the network shows the same sum", async ({
  lab,
  page,
}) => {
  await lab.open("#/curves?figure=point");
  const erm = async (index) =>
    (await said(lab, "point", index)).match(/ERM: (\S+), (\S+), \S+; sum (\S+) (\w+)/).slice(1);
  const [[feature, noise, sum, outcome], [same, fresh]] = [await erm(0), await erm(1)];
  expect([same, outcome, noise > 10 * feature, fresh === noise]).toEqual([feature, "right", true, false]);
  await expect(figure(page, "point")).toContainText("nearest to their median");
  await lab.section("Inside the network");
  expect(await said(lab, "network")).toContain(`Sum ${sum}, says +1`);

  await lab.section("Why");
  const noises = [];
  for (let click = 0; click < 10; click++) {
    await figure(page, "point").getByLabel("Next point").click();
    await lab.reaches("done");
    noises.push(Number((await erm(0))[1]));
  }
  await expect(page).toHaveURL(/point=\d/);
  const rank = noises.toSorted((a, b) => a - b).indexOf(Number(noise));
  expect(rank > 0 && rank < 9, "it is not the most extreme").toBe(true);
});

test("a map shows the filters of its marked cell, and names its regions", async ({ lab, page }) => {
  await lab.open("#/heatmaps?runs=2");
  await expect(figure(page, "weights")).toContainText("in the marked cell (‖μ‖ = 5, d = 10,000)");
  const marked = [await said(lab, "weights", 0), await said(lab, "weights", 1)];
  const svg = async () => (await lab.save("map")).toString();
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

test("ERM's output depends on which patch is swapped, and CutMix's only on how many", async ({ lab, page }) => {
  await lab.open("#/tour/swapping?swap=none");
  const outputs = { ERM: [], CutMix: [] };
  for (const place of [1, 2, 3]) {
    await lab.button(`Swap patch ${place}`).click();
    await expect(page).toHaveURL(new RegExp(`swap=${place}$`));
    const words = (await said(lab, "methods")).replaceAll("−", "-");
    expect(words).toContain("The label is 2/3 of +1 and 1/3 of -1.");
    for (const name in outputs) outputs[name].push(Number(words.match(`${name} (-?[\\d.]+\\d)`)[1]));
    await lab.button(`Swap patch ${place}`).press("Enter");
    await expect(lab.button(`Swap patch ${place}`)).toHaveAttribute("aria-pressed", "false");
  }
  const swing = (values) => Math.max(...values) - Math.min(...values);
  expect(swing(outputs.ERM)).toBeGreaterThan(3);
  expect(swing(outputs.CutMix)).toBeLessThan(0.05);

  await lab.go("#/tour/blanking?blank=1,2");
  await lab.button("Blank patch 3").click();
  await expect.poll(() => said(lab, "methods")).toMatch(/With 3 of 3 blanked.* ERM 0(\.00)?\. Cutout 0(\.00)?\.$/);
});

test("the rise and fall is pointed out only where it happens, and the race has its phases", async ({ lab }) => {
  const words = async (name) => (await lab.save(name)).toString().match(/^[^<\n]+$/gm);
  await lab.open("");
  expect(await words("features")).toContain("rises, then falls");
  await lab.go("#/tour/rise-and-fall");
  expect(await words("race")).toContain("rises, then falls");
  await lab.go("#/tour/rise-and-fall?d=1e4");
  expect(await words("race")).not.toContain("rises, then falls");
  await lab.go("#/tour/erm-race");
  expect((await words("race")).filter((word) => word === "3")).toHaveLength(3);
});
