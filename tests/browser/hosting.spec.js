// The release as a whole: its size, working offline, and updates.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "./support/fixtures.js";
import { DIST } from "./support/host.js";

test.use({ serviceWorkers: "allow" });

const caches = (page) => page.evaluate(() => globalThis.caches.keys());
const controller = (page) => page.evaluate(() => navigator.serviceWorker.controller?.scriptURL ?? "");

test("all that a visit can load before it asks for photos is at most 800 kB gzipped", () => {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && !/^(preview|LICENSE|fashion-mnist)/.test(entry.name),
  );
  expect(
    files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0),
  ).toBeLessThanOrEqual(800_000);
});

test("after one visit it works with the host gone, or silent", async ({ lab, page, host }) => {
  await lab.open("#/curves?steps=100");
  const expected = await lab.csv();
  await expect.poll(() => controller(page)).toContain("service-worker.js");
  host.intercept = () => true;
  await lab.open("?fbclid=1#/heatmaps?runs=1");
  host.stop();
  await lab.open("#/curves?steps=100");
  expect(await lab.csv()).toBe(expected);
  await lab.go("#/method");
  expect(await page.evaluate(async () => (await document.fonts.load("1em 'STIX Two Math'")).length)).toBe(1);
});

const NEW_BUILD = "0123456789abcdef";
const build = (page) => new URL(page.workers()[0].url()).searchParams.get("build");

/** Opens the page, waits until it is stored, and gives a host of the next release, which answers after a delay. */
async function storedRelease({ lab, page }, delay = 0) {
  await lab.open("#/curves?steps=100");
  await expect.poll(() => controller(page)).toContain("service-worker.js");
  const [old, types] = [build(page), { html: "text/html", js: "text/javascript", wasm: "application/wasm" }];
  // It has another build id in both programs, and so another name for the page's files.
  return (request, response) => {
    const name = request.url.split("?")[0].split("/").at(-1) || "index.html";
    if (name.startsWith("app-")) return response.writeHead(404).end();
    const type = types[name.split(".").at(-1)];
    if (!type) return false;
    const file = readFileSync(join(DIST, name.replace("new-", "app-")), "latin1").replaceAll(old, NEW_BUILD);
    const body = name === "index.html" ? file.replaceAll("./app-", "./new-") : file;
    return setTimeout(() => response.writeHead(200, { "content-type": type }).end(body, "latin1"), delay);
  };
}

test("a new release replaces the stored one whole", async ({ lab, page, host }) => {
  host.intercept = await storedRelease({ lab, page });
  await lab.open("#/curves?steps=100");
  expect([build(page), (await caches(page)).length]).toEqual([NEW_BUILD, 1]);
  host.stop();
  await lab.open("#/heatmaps?runs=1");
  expect(build(page)).toBe(NEW_BUILD);
});

test("a slow host's new release arrives for a later visit", async ({ lab, page, host }) => {
  host.intercept = await storedRelease({ lab, page }, 3000);
  await lab.open("#/curves?steps=100");
  expect(build(page)).not.toBe(NEW_BUILD);
  await expect.poll(() => lab.open("#/curves?steps=100").then(() => build(page))).toBe(NEW_BUILD);
});

test("new HTML without its files leaves the stored release in use", async ({ lab, page, host }) => {
  const next = await storedRelease({ lab, page });
  host.intercept = (request, response) => (request.url.endsWith("/") ? next(request, response) : response.destroy());
  await lab.open("#/curves?steps=100");
  expect(build(page)).not.toBe(NEW_BUILD);
});

for (const status of [200, 301, 302, 404]) {
  test(`a host's ${status} for another page is seen, and ends the stored copy`, async ({ lab, page, host }) => {
    await storedRelease({ lab, page });
    host.intercept = (request, response) =>
      response
        .writeHead(request.url === "/moved" ? 200 : status, { "content-type": "text/html", location: "/moved" })
        .end("<h1>Something else</h1>");
    await page.reload();
    await expect(page.locator("h1")).toHaveText("Something else");
    expect(await caches(page)).toEqual([]);
  });
}
