// The main flows in Firefox, which must give Chromium's numbers to the last digit. Playwright drives only its own
// patched Firefox, so Puppeteer drives the real one.

import puppeteer from "puppeteer-core";
import which from "which";
import { test as base, expect } from "./support/fixtures.js";
import { breakRendering, canvases, follow, loseCanvases, savedText, translate } from "./support/lab.js";

const test = base.extend({
  firefox: async ({ host }, use) => {
    const executablePath = process.env.FIREFOX ?? which.sync("firefox");
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
    });
    const page = await browser.newPage();
    page.reaches = (status) => page.waitForSelector(`main[data-status=${status}]`);
    page.text = (selector) => page.$eval(selector, (element) => element.textContent);
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(host.url);
    await page.reaches("done");
    await use(page);
    await browser.close();
  },
});

test("Firefox runs the main flows with the same numbers", async ({ lab, firefox: page }) => {
  const matchesChromium = async () => {
    await page.reaches("done");
    await lab.open(await page.evaluate("location.hash"));
    expect(await page.evaluate(savedText, ["Download CSV"])).toBe(await lab.csv());
    for (const { colours } of await page.evaluate(canvases)) expect(colours).toBeGreaterThan(50);
  };
  await matchesChromium();

  await page.click("[aria-label='Dominant noise slider']");
  await page.waitForFunction("location.hash.includes('sigma_d')");
  await matchesChromium();
  expect(await page.evaluate(savedText, ["Save as SVG", "[data-figure=weights]"])).toContain("CutMix");

  await page.evaluate(follow, "#/curves?steps=100&figure=methods");
  await page.click("[aria-label='Swap patch 1']");
  await page.waitForFunction("location.hash.endsWith('swap=1,3')");
  await page.click("[aria-label='Other formats']");
  await page.waitForSelector("#formats-menu", { visible: true });
  await page.keyboard.press("Escape");

  await page.evaluate(follow, "#/heatmaps?preset=chen-3&x=mu:0.1:10:7:log&flip=0.1");
  await matchesChromium();
  await page.click("[data-figure=map] canvas");
  await page.waitForSelector("[data-figure=features] canvas");
  await matchesChromium();

  expect((await page.evaluate(follow, "#/curves?n=0")).status).toBe("error");
  await page.evaluate(follow, "#/tour");
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction("location.hash === '#/tour/erm-race'");
  await matchesChromium();
});

test("Firefox outlives wiped canvases, a translator, its host and a panic", async ({ host, firefox: page }) => {
  await page.evaluate(loseCanvases);
  for (const { colours } of await page.evaluate(canvases)) expect(colours).toBeGreaterThan(50);
  await page.evaluate(translate);
  await page.evaluate(follow, "#/heatmaps?runs=1");
  await expect.poll(() => page.text(".state")).toBe("840 NETWORKS TRAINED");

  await page.waitForFunction("navigator.serviceWorker.controller");
  host.stop();
  await page.evaluate(breakRendering);
  await page.evaluate("location.hash = '#/tour'");
  await page.locator("#crash button").click();
  await page.reaches("done");
});

test("Firefox holds edits, keeps the focus, and takes a clicker in a low window", async ({ firefox: page }) => {
  const press = async (selector, ...keys) => {
    await page.focus(selector);
    for (const key of keys) await page.keyboard.press(key);
  };
  const value = (name) => page.$eval(`[aria-label='${name}']`, (field) => field.value);
  await page.evaluate(follow, "#/curves?steps=0&n=2000&patches=16&d=20&sliders=m,patches,n");
  await press("[aria-label='Training points']", "7", "Escape");
  await page.evaluate(follow, "#/curves?steps=0&n=2000&patches=16&d=20&sliders=patches,m,n");
  await press("[aria-label='Patches slider']", "Home");
  await press("[aria-label='Filters slider']", "ArrowRight");
  await page.reaches("done");
  expect([await value("Training points"), await value("Filters")]).toEqual(["2000", "2"]);
  await press("[aria-label=Speed]");
  expect(await page.evaluate("scrollY")).toBe(0);

  await page.setViewport({ width: 683, height: 384 });
  await page.evaluate(follow, "#/tour/race?mode=present");
  await press(".hand input[type=range]", "PageDown");
  await page.waitForFunction("location.hash === '#/tour/cutout?mode=present'");
  await page.reaches("done");
  const { y, height } = await (await page.$("canvas")).boundingBox();
  expect(height > 100 && y + height < 384).toBe(true);
});

test("Firefox trains on photos with the same numbers", async ({ lab, firefox: page }) => {
  const link = "#/curves?preset=photos&runs=2&steps=60&methods=cutout,cutmix-sam,mixup&shift=1&pixel_noise=0.1";
  expect((await page.evaluate(follow, link)).status).toBe("done");
  await lab.open(link);
  expect(await page.evaluate(savedText, ["Download CSV"])).toBe(await lab.csv());
});
