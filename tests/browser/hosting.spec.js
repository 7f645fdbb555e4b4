// The release as a whole: its size, working offline, and updates.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "./support/fixtures.js";
import { DIST } from "./support/host.js";

test.use({ serviceWorkers: "allow" });

const caches = (page) => page.evaluate(() => globalThis.caches.keys());
const controller = (page) => page.evaluate(() => navigator.serviceWorker.controller?.scriptURL ?? "");

test("all that a visit can load is at most 800 kB gzipped", () => {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && entry.name !== "preview.png",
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

test("a new release replaces the stored one whole", async ({ lab, page, host }) => {
  await lab.open("#/curves?steps=100");
  await expect.poll(() => controller(page)).toContain("build=");
  const [oldBuild, newBuild] = [new URL(await controller(page)).searchParams.get("build"), "0123456789abcdef"];

  // The next release: another build id in both programs, and so another name for the page's files.
  const types = { html: "text/html", js: "text/javascript", wasm: "application/wasm" };
  host.intercept = (request, response) => {
    const name = request.url.split("?")[0].split("/").at(-1) || "index.html";
    if (name.startsWith("app-")) return response.writeHead(404).end();
    const type = types[name.split(".").at(-1)];
    if (!type) return false;
    const file = readFileSync(join(DIST, name.replace("new-", "app-")), "latin1").replaceAll(oldBuild, newBuild);
    return response
      .writeHead(200, { "content-type": type })
      .end(name === "index.html" ? file.replaceAll("./app-", "./new-") : file, "latin1");
  };
  await lab.open("#/curves?steps=100");
  await expect.poll(() => controller(page)).toContain(newBuild);
  await expect.poll(() => caches(page)).toEqual([`${host.url} ${newBuild}`]);

  host.stop();
  await lab.open("#/heatmaps?runs=1");
  expect(page.workers()[0].url()).toContain(newBuild);
});
