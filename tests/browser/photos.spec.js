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

  await lab.go(`${LINK}&figure=rescued`);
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
  await lab.open(`${LINK}&figure=rescued`);
  expect(await lab.csv()).toBe(csv);
  expect(await lab.canvases("[data-figure=rescued] canvas")).toEqual(galleries);
  expect(downloads).toBe(1);
});

test("the batch follows Cutout's square, and the histograms the chosen classes", async ({ lab, page }) => {
  await lab.open(LINK);
  const [batch, mixed] = ["batch", "mixed"].map((figure) => () => lab.canvases(`[data-figure=${figure}] canvas`));
  const before = await batch();
  await lab.section("Inside the network");
  const histograms = await mixed();
  await page.locator("[data-figure=mixed] select").first().selectOption({ label: "Sandal" });
  await expect(page).toHaveURL(/pair=sandal,pullover/);
  await expect.poll(mixed).not.toEqual(histograms);
  await lab.go(`${LINK}&hole=24`);
  await expect.poll(async () => (await batch())[1]).not.toEqual(before[1]);
  expect((await batch())[0]).toEqual(before[0]);
});

test("the batch follows its slider while the first network is still in training", async ({ lab, page }) => {
  await lab.open(LINK);
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  const seen = new Set();
  for (const notch of ["3", "9", "20"]) {
    await page.getByLabel("Cutout's square slider").fill(notch);
    await expect(page).toHaveURL(new RegExp(`hole=${notch}`));
    seen.add((await lab.canvases("[data-figure=batch] canvas"))[1].checksum);
  }
  expect(seen.size).toBe(3);
  await expect(page.locator("[data-figure=batch] .panels")).toHaveCSS("opacity", "1");
});

test("the galleries of what is memorised count what the metrics do", async ({ lab }) => {
  await lab.open("#/curves?preset=photos-memorising&flip=0.3&n=100&steps=200&runs=1&test_points=100&methods=erm");
  const rows = await lab.rows();
  const last = (metric) => Number(rows.findLast((row) => row.metric === metric).mean);
  const counts = async (index) =>
    (await lab.canvas("memorised", index).getAttribute("aria-label"))
      .match(/(\d+) of (\d+)/)
      .slice(1)
      .map(Number);
  const [[byNoise, images], [learned, wrong]] = [await counts(0), await counts(2)];
  expect(last("train_error")).toBe(0);
  expect(byNoise).toBeGreaterThan(10);
  expect(byNoise / images).toBeCloseTo(last("fresh_noise_error"), 5);
  expect(learned / wrong).toBeCloseTo(last("wrong_labels_fitted"), 5);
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
