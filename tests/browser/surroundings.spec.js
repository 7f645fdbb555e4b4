// The page in surroundings that it did not choose: a translator, a printer, a projector, a sandbox and others.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as plainTest } from "@playwright/test";
import { expect, test } from "./support/fixtures.js";
import { DIST } from "./support/host.js";
import { breakRendering, canvases, loseCanvases, translate } from "./support/lab.js";

test("a font that never arrives does not hold the page", async ({ lab, page, host }) => {
  host.intercept = (request) => request.url.endsWith("inter.woff2");
  await page.goto(`${host.url}#/curves?steps=100`, { waitUntil: "commit" });
  await lab.reaches("done");
});

plainTest("opened as a file, it asks for a server", async ({ page }) => {
  await page.goto(pathToFileURL(join(DIST, "index.html")).href);
  await expect(page.getByRole("alert")).toContainText("web server");
});

test("in a sandbox with scripts alone, it names the missing permission", async ({ page, host }) => {
  host.intercept = (request, response) =>
    request.url === "/blog" &&
    response.writeHead(200, { "content-type": "text/html" }).end(`<iframe sandbox="allow-scripts" src="${host.url}">`);
  await page.goto(new URL("/blog", host.url).href);
  await expect(page.frameLocator("iframe").getByRole("alert")).toContainText("allow-same-origin");
});

test("with forced colours, a slider still shows its value", async ({ lab, page }) => {
  await page.emulateMedia({ forcedColors: "active" });
  await lab.open("#/curves?steps=100&sigma_d=0.1");
  const slider = page.getByRole("slider", { name: "Dominant noise slider" });
  const before = await slider.screenshot();
  await lab.go("#/curves?steps=100&sigma_d=0.4");
  expect((await slider.screenshot()).equals(before)).toBe(false);
});

test("a translated page stays translated, and says what an untranslated one says", async ({ lab, page }) => {
  const links = ["#/tour/erm", "#/tour/erm?sigma_d=0.05", "#/curves?n=50&runs=2", "#/heatmaps?runs=1", "#/tour/limits"];
  const words = [];
  await lab.open("#/curves?steps=100");
  for (const link of links) {
    await lab.go(link);
    words.push((await page.locator("body").textContent()).toUpperCase());
  }
  await lab.open("#/curves?steps=100");
  await page.evaluate(translate);
  for (const [index, link] of links.entries()) {
    await lab.go(link);
    await expect.poll(() => page.locator("body").textContent()).toBe(words[index]);
  }
});

test.describe(() => {
  test.use({ expectsErrors: true });

  test("a panic ends in a message and a way to reload", async ({ lab, page }) => {
    await lab.open("#/curves?steps=100");
    await page.evaluate(breakRendering);
    await lab.go("#/tour", "error");
    await expect(lab.alert).toContainText("a fault of its own");
    await lab.button("Reload").click();
    await expect(page.locator(".steps")).toContainText("1 of");
  });
});

test("charts are drawn again after the browser wipes them, and on a denser screen", async ({ lab, page, context }) => {
  await lab.open("#/curves?steps=100");
  const before = await lab.canvases();
  await page.evaluate(loseCanvases);
  await expect.poll(() => lab.canvases()).toEqual(before);
  const session = await context.newCDPSession(page);
  const metrics = { width: 1440, height: 900, deviceScaleFactor: 2, mobile: false };
  await session.send("Emulation.setDeviceMetricsOverride", metrics);
  // Unlike a real screen, an emulated one tells no media query of its change until some other feature changes too.
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect
    .poll(() => lab.canvas("errors").evaluate((canvas) => Math.round(canvas.width / canvas.clientWidth)))
    .toBe(2);
});

test("a handout is light and whole, with the settings in place of the controls", async ({ lab, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await lab.open("#/curves?steps=100");
  // The browser prints as soon as the event's listeners have returned.
  const printed = `addEventListener("beforeprint", () => (globalThis.paper ??= (${canvases})()))`;
  const screen = await lab.canvases();
  await page.evaluate(printed);
  await page.pdf();
  const paper = await page.evaluate("paper");
  expect(paper.length, "every section is printed").toBeGreaterThan(2 * screen.length);
  for (const { colours } of paper) expect(colours).toBeGreaterThan(50);
  screen.forEach((canvas, index) => expect(canvas).not.toEqual(paper[index]));
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator("body")).toHaveCSS("color", "rgb(28, 33, 40)");
  await expect(page.locator(".bar")).toBeHidden();
  await expect(page.getByText("Training points: 300")).toBeVisible();
  for (const figure of await page.locator(".figure").all()) await expect(figure).toHaveCSS("break-inside", "avoid");
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});
