// Training on photographs, and fetching them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/fixtures.js";
import { DIST } from "./support/host.js";

test.use({ serviceWorkers: "allow" });

const FILE = "photos/fashion-mnist-1.bin";
const LINK = "#/curves?preset=photos&steps=120&runs=1&test_points=500";
const asksForPhotos = (request) => request.url.endsWith(FILE);

test("photos are fetched when first asked for, train, and then work offline", async ({ lab, page, host }) => {
  let downloads = 0;
  host.intercept = (request) => void (downloads += asksForPhotos(request));
  await lab.open("#/curves?steps=100");
  await expect.poll(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);
  expect(downloads).toBe(0);

  await lab.go(LINK);
  const [csv, rows] = [await lab.csv(), await lab.rows()];
  const mistakes = (method, step) =>
    Math.round(
      500 * rows.find((row) => row.method === method && row.step === step && row.metric === "test_error").mean,
    );
  expect(mistakes("erm", "0")).toBeGreaterThan(400);
  for (const method of ["erm", "cutout", "cutmix"]) expect(mistakes(method, "120")).toBeLessThan(200);
  for (const [index, before, after] of [
    [0, "erm", "cutout"],
    [1, "cutout", "cutmix"],
  ]) {
    const [, gained, lost] = (await lab.canvas("rescued", index).getAttribute("aria-label")).match(
      /(\d+) gained, (\d+) lost/,
    );
    expect(Number(gained)).toBeGreaterThan(0);
    expect(gained - lost).toBe(mistakes(before, "120") - mistakes(after, "120"));
  }
  const galleries = await lab.canvases("[data-figure=rescued] canvas");
  for (const { colours } of galleries) expect(colours).toBeGreaterThan(200);

  host.stop();
  await lab.open(LINK);
  expect(await lab.csv()).toBe(csv);
  expect(await lab.canvases("[data-figure=rescued] canvas")).toEqual(galleries);
  expect(downloads).toBe(1);
});

test("the batch follows Cutout's square, and the histograms the chosen classes", async ({ lab, page }) => {
  await lab.open(LINK);
  const [batch, mixed] = ["batch", "mixed"].map((figure) => () => lab.canvases(`[data-figure=${figure}] canvas`));
  const [before, histograms] = [await batch(), await mixed()];
  await page.locator("[data-figure=mixed] select").first().selectOption({ label: "Sandal" });
  await expect(page).toHaveURL(/pair=sandal,pullover/);
  await expect.poll(mixed).not.toEqual(histograms);
  await lab.go(`${LINK}&hole=24`);
  await expect.poll(async () => (await batch())[1]).not.toEqual(before[1]);
  expect((await batch())[0]).toEqual(before[0]);
});

const whole = () => readFileSync(join(DIST, FILE));
for (const [fault, answer, message] of [
  ["missing", (response) => response.writeHead(404).end(), "could not be downloaded"],
  ["cut-off", (response) => response.end(whole().subarray(0, 1e6)), "cut off or damaged"],
  ["dropped", (response) => response.write(whole().subarray(0, 1e6), () => response.destroy()), "connection"],
  ["damaged", (response) => response.end(whole().fill(7, 2e6, 2e6 + 2)), "cut off or damaged"],
]) {
  test(`a ${fault} download is named, and Retry mends it`, async ({ lab, host }) => {
    host.intercept = (request, response) => asksForPhotos(request) && (answer(response), true);
    await lab.open(`${LINK}&methods=erm`, "error");
    await expect(lab.alert).toContainText(message);
    host.intercept = () => false;
    await lab.button("Retry").click();
    await lab.reaches("done");
  });
}

test("a slow download shows its progress", async ({ lab, page, host }) => {
  let finish;
  host.intercept = (request, response) => {
    if (!asksForPhotos(request)) return false;
    response.write(whole().subarray(0, 1.5e6));
    finish = () => response.end(whole().subarray(1.5e6));
    return true;
  };
  await lab.open(`${LINK}&methods=erm`, "running");
  await expect(page.getByText(/Fetching the photos: [1-9]0% of 2.6 MB/)).toBeVisible();
  finish();
  await lab.reaches("done");
});
