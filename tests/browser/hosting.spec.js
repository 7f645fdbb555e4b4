// The release as a whole: its size, working offline, and updates.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "./support/fixtures.js";
import { DIST } from "./support/host.js";

test.use({ serviceWorkers: "allow" });

const caches = (page) => page.evaluate(() => globalThis.caches.keys());
const controller = (page) => page.evaluate(() => navigator.serviceWorker.controller?.scriptURL ?? "");

test("all that a visit can load before it asks for photos is at most 950 kB gzipped", () => {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && !/^(preview|LICENSE|fashion-mnist)/.test(entry.name),
  );
  expect(
    files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0),
  ).toBeLessThanOrEqual(950_000);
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
/** The build id that a further worker of the page greets it with. */
const build = (page) =>
  page.evaluate(() => new Promise((resolve) => (globalThis.startWorker(99).onmessage = ({ data }) => resolve(data))));

/** Opens the page, waits until it is stored, and gives a host of the next release, which answers after a delay. */
async function storedRelease({ lab, page }, delay = 0) {
  await lab.open("#/curves?steps=100");
  await expect.poll(() => controller(page)).toContain("service-worker.js");
  const [old, types] = [await build(page), { html: "text/html", js: "text/javascript", wasm: "application/wasm" }];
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
  expect([await build(page), (await caches(page)).length]).toEqual([NEW_BUILD, 1]);
  host.stop();
  await lab.open("#/heatmaps?runs=1");
  expect(await build(page)).toBe(NEW_BUILD);
});

test("a release that changes only a style replaces the stored one too", async ({ lab, page, host }) => {
  await storedRelease({ lab, page });
  const [before] = await caches(page);
  const html = readFileSync(join(DIST, "index.html"), "utf8").replace(/(base-\w+\.css)/, "$1?changed");
  host.intercept = (request, response) =>
    request.url.endsWith("/") && response.writeHead(200, { "content-type": "text/html" }).end(html);
  await lab.open("#/curves?steps=100");
  const after = await caches(page);
  expect([after.length, after[0] === before]).toEqual([1, false]);
});

test("a slow host's new release arrives for a later visit", async ({ lab, page, host }) => {
  host.intercept = await storedRelease({ lab, page }, 3000);
  await lab.open("#/curves?steps=100");
  expect(await build(page)).not.toBe(NEW_BUILD);
  await expect.poll(() => lab.open("#/curves?steps=100").then(() => build(page))).toBe(NEW_BUILD);
});

test("new HTML without its files leaves the stored release in use", async ({ lab, page, host }) => {
  const next = await storedRelease({ lab, page });
  host.intercept = (request, response) => (request.url.endsWith("/") ? next(request, response) : response.destroy());
  await lab.open("#/curves?steps=100");
  expect(await build(page)).not.toBe(NEW_BUILD);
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

for (const status of [403, 404]) {
  test(`it loads every time from a host that gives ${status} for the folder`, async ({ lab, page, host }) => {
    const asked = [];
    host.intercept = (request, response) => {
      asked.push(request.url);
      return request.url.endsWith("/") && response.writeHead(status).end("No such key");
    };
    const link = "index.html#/curves?steps=100";
    for (let visit = 0; visit < 4; visit++) {
      await lab.open(link);
      await expect.poll(() => controller(page)).toContain("service-worker.js");
    }
    expect(asked.filter((url) => url.endsWith("/"))).toEqual([]);

    // The folder never gave the page, so its error does not mean that the site has gone.
    expect((await page.goto(host.url)).status()).toBe(status);
    host.stop();
    await lab.open(link);
  });
}

test("a host that redirects index.html to the folder leaves the stored copy alone", async ({ lab, page, host }) => {
  await storedRelease({ lab, page });
  host.intercept = (request, response) =>
    request.url.endsWith("index.html") ? response.writeHead(308, { location: "./" }).end() : false;
  const stored = await caches(page);
  await page.evaluate(async ([name]) => (await globalThis.caches.open(name)).put("mark", new Response()), stored);
  await lab.open("index.html#/curves?steps=100");
  expect(page.url()).toBe(`${host.url}#/curves?steps=100`);
  expect(await page.evaluate(async () => Boolean(await globalThis.caches.match("mark")))).toBe(true);
});

for (const status of [401, 403]) {
  test(`a host's ${status} lets the reader sign in, and keeps the stored copy`, async ({ lab, page, host }) => {
    await storedRelease({ lab, page });
    host.intercept = (request, response) =>
      request.method === "POST"
        ? response.writeHead(200, { "content-type": "text/html" }).end("<h1>Welcome</h1>")
        : response.writeHead(status, { "content-type": "text/html" }).end("<form method=post><button>Sign in");
    await page.reload();
    await lab.button("Sign in").click();
    await expect(page.locator("h1")).toHaveText("Welcome");
    host.stop();
    await lab.open("#/curves?steps=100");
  });
}

test("it is stored during a first run that goes on for hours", async ({ lab, page, host }) => {
  await lab.open("#/heatmaps?steps=1e7&runs=1000", "running");
  await expect.poll(() => controller(page)).toContain("service-worker.js");
  await lab.reaches("running");
  host.stop();
  await lab.open("#/curves?steps=100");
});

for (const file of ["service-worker.js", "stix-math.woff2"]) {
  test(`it is stored although ${file} failed to arrive at first`, async ({ lab, page, host }) => {
    let faults = 1;
    host.intercept = (request, response) => request.url.includes(file) && faults-- > 0 && response.writeHead(503).end();
    await storedRelease({ lab, page });
    expect(faults).toBeLessThan(0);
    host.stop();
    await lab.open("#/curves?steps=100");
  });
}

test("an old tab whose workers come from a new release offers to reload", async ({ lab, page, context, host }) => {
  const next = await storedRelease({ lab, page });
  // The page starts a fourth worker only when a run needs it.
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 }));
  await lab.open("#/method");
  host.intercept = next;
  const newTab = await context.newPage();
  await newTab.goto(`${host.url}#/method`);

  await lab.go("#/curves?steps=70&runs=2", "error");
  await expect(lab.alert).toContainText("another release");
  await lab.button("Reload").click();
  await lab.reaches("done");
  expect(await build(page)).toBe(NEW_BUILD);
  expect(lab.link).toContain("steps=70");
});
