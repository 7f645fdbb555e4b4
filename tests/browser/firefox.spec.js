// The main flows in Firefox, which must give Chromium's numbers to the last digit. Playwright drives only its own
// patched Firefox, so Puppeteer drives the real one.

import puppeteer from "puppeteer-core";
import which from "which";
import { expect, test } from "./support/fixtures.js";
import { canvases, follow, savedText } from "./support/lab.js";

test("Firefox runs the main flows with the same numbers", async ({ lab, host }) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? which.sync("firefox"),
  });
  try {
    const page = await browser.newPage();
    const reaches = (status) => page.waitForSelector(`main[data-status=${status}]`);
    const matchesChromium = async () => {
      await reaches("done");
      await lab.open(await page.evaluate("location.hash"));
      expect(await page.evaluate(savedText, "Download CSV")).toBe(await lab.csv());
      for (const { colours } of await page.evaluate(canvases)) expect(colours).toBeGreaterThan(50);
    };
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(host.url);
    await matchesChromium();

    await page.click("[aria-label='Dominant noise slider']");
    await page.waitForFunction("location.hash.includes('sigma_d')");
    await matchesChromium();
    expect(await page.evaluate(savedText, "SVG: download “The filters”")).toContain("CutMix");

    await page.evaluate(follow, "#/heatmaps?preset=chen-3&x=mu:0.1:10:7:log&flip=0.1");
    await matchesChromium();
    await page.click("[data-figure=map] canvas");
    await page.waitForSelector("[data-figure=features] canvas");
    await matchesChromium();

    expect((await page.evaluate(follow, "#/curves?n=0")).status).toBe("error");
    await page.evaluate(follow, "#/tour");
    await page.keyboard.press("ArrowRight");
    await page.waitForFunction("location.hash === '#/tour/network'");
    await matchesChromium();
  } finally {
    await browser.close();
  }
});
