// The page in surroundings that it did not choose: no font, no server, a sandbox, forced colours.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as plainTest } from "@playwright/test";
import { expect, test } from "./support/fixtures.js";
import { DIST } from "./support/host.js";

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
