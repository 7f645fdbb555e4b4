// Workers and hosts that fail, and users who hurry.

import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures.js";
import { DIST } from "./support/host.js";
import { wasmMegabytes } from "./support/lab.js";

const LINK = "#/curves?runs=2&steps=3000";
const script = (response, text) => response.writeHead(200, { "content-type": "text/javascript" }).end(text);

/** Runs this in place of the worker's third answer, in the middle of a run. */
const midway = (fault) => (response) =>
  script(
    response,
    `const post = postMessage; let answers = 0; postMessage = (message) => { if (++answers === 4) { ${fault} } post(message); };
    ${readFileSync(`${DIST}/worker-loader.js`)}`,
  );

const FAULTS = [
  [
    "panics",
    "worker-loader.js",
    midway("throw new WebAssembly.RuntimeError('unreachable');"),
    /crashed twice.*unreachable/,
  ],
  ["runs out of memory", "worker-loader.js", midway("new ArrayBuffer(2 ** 52);"), /lack of memory/],
  ["sends nonsense", "worker-loader.js", midway("message = new Uint8Array([255]);"), /could not understand/],
  ["has no script", "worker-loader.js", (response) => response.writeHead(404).end(), /failed to load/],
  ["has no wasm", "worker_bg.wasm", (response) => response.writeHead(503).end(), /failed to load/],
  [
    "comes from another build",
    "worker-loader.js",
    (response) => script(response, "postMessage('0123')"),
    /another release/,
    "Reload",
  ],
];

test.describe(() => {
  test.use({ expectsErrors: true });

  for (const [name, file, answer, message, remedy = "Retry"] of FAULTS) {
    test(`a worker that ${name} is replaced once, and then reported`, async ({ lab, host }) => {
      await lab.open(LINK);
      const expected = await lab.csv();
      let faults = 1;
      host.intercept = (request, response) => request.url.includes(file) && faults-- > 0 && answer(response);
      await lab.open(LINK);
      expect(faults).toBeLessThan(0);
      expect(await lab.csv()).toBe(expected);

      faults = Infinity;
      await lab.open(LINK, "error");
      await expect(lab.alert).toContainText(message);
      faults = 0;
      await lab.button(remedy).click();
      expect(await lab.csv()).toBe(expected);
    });
  }

  test("it says when it is loading, when it cannot load, and when the browser is too old", async ({
    lab,
    page,
    host,
  }) => {
    let held;
    host.intercept = (request, response) =>
      /app.*wasm/.test(request.url) && (held ? response.writeHead(500).end() : (held = response));
    await page.goto(host.url, { waitUntil: "commit" });
    await expect(page.getByRole("status")).toHaveText("Loading…");
    await expect.poll(() => Boolean(held)).toBe(true);
    held.writeHead(500).end();
    await expect(lab.alert).toContainText("failed to load");

    await page.addInitScript(() => (WebAssembly.validate = () => false));
    await lab.open("", "error");
    await expect(lab.alert).toContainText("lacks WebAssembly SIMD");
  });

  test("Safari 16 is told that it computes wrong values, and the page does not start", async ({ lab, page }) => {
    await page.addInitScript(() => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }));
    await lab.open("#/curves?steps=10");

    await page.addInitScript(() => delete RegExp.prototype.unicodeSets);
    const failedStart = page.waitForEvent("pageerror");
    await lab.open("#/curves?steps=10", "error");
    await failedStart;
    await expect(lab.alert).toContainText("Safari 16 can compute wrong values");
    expect(page.workers()).toEqual([]);
  });
});

test("after 300 quick changes it shows what the last link shows, and has leaked nothing", async ({
  lab,
  page,
  context,
}) => {
  const session = await context.newCDPSession(page);
  const listeners = async () => {
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Memory.getDOMCounters")).jsEventListeners;
  };
  const final = "#/curves?preset=oh-yun-1&seed=300";
  await lab.open(final);
  const fresh = [await lab.canvases(), await lab.csv(), await lab.main.innerText()];
  await lab.go("#/heatmaps");
  await lab.go("#/curves");
  const before = await listeners();

  await page.evaluate(async () => {
    for (let change = 1; change < 300; change++) {
      location.hash = `#/${change % 3 ? "curves" : "heatmaps"}?seed=${change}${change % 17 ? "" : "&n=0"}${change % 41 ? "" : "&n=900"}`;
      await new Promise((resolve) => setTimeout(resolve, (change * 7) % 40));
    }
  });
  await lab.go(final);
  expect(await listeners()).toBeLessThanOrEqual(before);
  expect([await lab.canvases(), await lab.csv(), await lab.main.innerText()]).toEqual(fresh);
  const cores = await page.evaluate("navigator.hardwareConcurrency");
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(cores);
  expect(await wasmMegabytes(page)).toBeLessThan(200);
});

test("resizing, zooming and hiding the tab during a run change nothing", async ({ lab, page, context }) => {
  const link = "#/heatmaps?runs=25";
  await lab.open(link);
  const expected = [await lab.csv(), await lab.canvases()];
  await lab.open(link, "running");
  const session = await context.newCDPSession(page);
  await session.send("Emulation.setDeviceMetricsOverride", {
    width: 500,
    height: 400,
    deviceScaleFactor: 2.5,
    mobile: false,
  });
  // Freezing is the most that a browser does to a hidden tab.
  for (const state of ["frozen", "active"]) await session.send("Page.setWebLifecycleState", { state });
  await session.send("Emulation.setDeviceMetricsOverride", {
    width: 1440,
    height: 900,
    deviceScaleFactor: 1,
    mobile: false,
  });
  await lab.reaches("done");
  expect([await lab.csv(), await lab.canvases()]).toEqual(expected);
});
