// Curves and heatmaps, their controls, and the way between them.

import { expect, test } from "./support/fixtures.js";

const last = (rows, method, metric) => rows.findLast((row) => row.method === method && row.metric === metric);

test("it opens on Figure 1, and a slider retrains it", async ({ lab, page }) => {
  await lab.open("");
  await expect(page.locator("[data-figure=features] canvas")).toHaveCount(3);
  const before = await lab.canvases();
  expect(before.length).toBeGreaterThan(10);
  for (const { colours } of before) expect(colours).toBeGreaterThan(50);
  const rows = await lab.rows();
  expect(Object.keys(rows[0])).toEqual(["method", "step", "metric", "mean", "sd"]);
  expect([rows[0].step, rows.at(-1).step, rows[0].sd]).toEqual(["0", "5000", ""]);
  expect(Number(last(rows, "cutmix", "output_2").mean)).toBeCloseTo(1.39, 1);
  expect(Number(last(rows, "erm", "output_2").mean)).toBeLessThan(0.6);

  await page.getByLabel("Dominant noise slider").fill("10");
  await lab.reaches("done");
  expect(lab.link).toBe("#/curves?preset=oh-yun-1&sigma_d=0.03");
  await expect(lab.field("Dominant noise")).toHaveValue("0.03");
  expect(Number(last(await lab.rows(), "erm", "output_2").mean)).toBeGreaterThan(1);
  expect(await lab.canvases("[data-figure=features] canvas")).not.toContainEqual(before[7]);

  await lab.button(/^Changed: reset sigma_d/).click();
  await lab.reaches("done");
  expect(await lab.canvases()).toEqual(before);
});

test("one click gives the heatmaps, and a slider retrains them", async ({ lab, page }) => {
  await lab.open("");
  await page.getByRole("link", { name: "SAM", exact: true }).click();
  await expect(page.locator("[data-figure=map] canvas")).toHaveCount(3);
  await lab.reaches("done");
  for (const { colours } of await lab.canvases("[data-figure=map] canvas")) expect(colours).toBeGreaterThan(100);
  const mean = (rows, method) =>
    rows
      .filter((row) => row.method === method && row.metric === "test_error")
      .reduce((sum, row) => sum + row.mean / 420, 0);
  const rows = await lab.rows();
  expect(Object.keys(rows[0])).toEqual(["method", "mu", "d", "metric", "mean", "sd"]);
  expect(rows).toHaveLength(2 * 420 * 6);
  expect(Math.abs(mean(rows, "erm") - 0.313)).toBeLessThan(0.025);
  expect(Math.abs(mean(rows, "sam") - 0.242)).toBeLessThan(0.025);

  await page.getByLabel("SAM radius slider").fill("55");
  const wider = await lab.rows();
  expect(mean(wider, "sam")).toBeLessThan(0.18);
  expect(mean(wider, "erm")).toBe(mean(rows, "erm"));
});

test("every new link passes through running", async ({ lab, page }) => {
  await lab.open("#/curves?steps=50");
  await page.evaluate(() => {
    globalThis.seen = [];
    const note = (records) => globalThis.seen.push(...records.map((record) => record.oldValue));
    new MutationObserver(note).observe(document.querySelector("main"), {
      attributeFilter: ["data-status"],
      attributeOldValue: true,
    });
  });
  await lab.go("#/curves?steps=51");
  await lab.go("#/curves?steps=51&axis=log");
  await lab.go("#/curves?steps=-1", "error");
  await lab.go("#/curves?steps=51");
  expect(await page.evaluate(() => globalThis.seen.join(" "))).toBe("done running done running done error running");
});

test("the numbers do not depend on the number of workers", async ({ lab, page }) => {
  const files = new Set();
  for (const cores of [1, 2, 7]) {
    await page.addInitScript(
      (cores) => Object.defineProperty(navigator, "hardwareConcurrency", { value: cores, configurable: true }),
      cores,
    );
    await lab.open("#/heatmaps?x=mu:0:10:6&y=d:100:9000:5&batch=7");
    const map = await lab.csv();
    expect(page.workers()).toHaveLength(cores);
    await lab.go("#/curves?runs=5&steps=300");
    files.add(map + (await lab.csv()));
  }
  expect(files.size).toBe(1);
});

test("axes, panels, the metric and a difference come from menus", async ({ lab, page }) => {
  await lab.open("#/heatmaps?runs=1");
  await lab.unfold("Axes and colour");
  const menu = (name) => page.getByRole("combobox", { name, exact: true });
  await menu("Horizontal axis").selectOption("tau");
  await lab.type("Horizontal axis count", "4");
  await lab.type("Vertical axis count", "3");
  await page.getByRole("group", { name: "The y axis" }).getByLabel("Logarithmic").check();
  await menu("Panels").selectOption("m");
  await lab.type("Panel values", "2, 5");
  await menu("Colour").selectOption("noise_output");
  await menu("Difference panel").selectOption("sam,erm");
  await lab.reaches("done");
  expect(lab.link).toContain("panels=m:2,5&metric=noise_output&diff=sam,erm&x=tau:0.003:5:4:log&y=d:1000:20000:3:log");
  await expect(page.locator("[data-figure=map] .panels canvas")).toHaveCount(6);
  await expect(lab.canvas("map", 5)).toHaveAttribute("aria-label", /^Difference in noise output of SAM − GD, m = 5/);
  expect(Object.keys((await lab.rows())[0]).slice(1, 4)).toEqual(["tau", "d", "m"]);

  await menu("Horizontal axis").selectOption("d");
  await expect(menu("Vertical axis")).toHaveValue("tau");
});

test("a cell opens its own curves, and Back returns", async ({ lab, page }) => {
  const map = "#/heatmaps?preset=chen-2&x=tau:0.01:1:3:log&y=mu:1:7:3";
  await lab.open(map);
  const cells = (await lab.rows()).filter((row) => row.tau === "0.1" && row.mu === "4");
  await lab.canvas("map").hover();
  await expect(page.getByRole("tooltip")).toContainText(
    `τ = 0.1, ‖μ‖ = 4GD${Number(Number(last(cells, "erm", "test_error").mean).toPrecision(4))} ± `,
  );
  await lab.canvas("map").click();
  await expect(page).toHaveURL(/#\/curves.*mu=4.*tau=0\.1/);
  const ends = (await lab.rows()).filter((row) => row.step === "100");
  const values = (rows) => rows.map(({ method, metric, mean, sd }) => [method, metric, mean, sd]);
  expect(values(ends)).toEqual(values(cells));
  await page.goBack();
  await expect(lab.canvas("map")).toBeVisible();
  expect(lab.link).toBe(map);

  await lab.canvas("map").focus();
  for (const key of ["ArrowUp", "ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/#\/curves.*mu=7.*tau=1(&|$)/);
});

test("a slider leaves a theorem, and its row and the speeds say why", async ({ lab, page }) => {
  await lab.open("#/curves?preset=oh-yun-theorems&methods=erm&figure=claims");
  const claim = page.getByRole("row", { name: /ERM guesses/ });
  await expect(claim).toContainText("Agrees");
  await page.getByLabel("Dominant noise slider").fill("30");
  await expect(claim).toHaveAttribute("data-verdict", "outside");
  await expect(claim).toContainText(/by more here than at the preset: .*dominant noise far faster than rare/);
  await expect(page.locator("[data-figure=speeds]")).toContainText("rare is no slower than dominant noise");
});

test("presets, seeds, methods and views can be changed", async ({ lab, page }) => {
  await lab.open("#/curves?steps=20");
  await lab.button("New seed").click();
  await expect(page).toHaveURL(/seed=[1-9]/);
  await lab.unfold("Training");
  await page.getByRole("checkbox", { name: "CutMix + SAM" }).check();
  await lab.button("Heatmaps").click();
  expect(new Set((await lab.rows()).map((row) => row.method))).toEqual(
    new Set(["erm", "cutout", "cutmix", "cutmix-sam"]),
  );
  await page.getByLabel("Preset").selectOption({ label: "Theorem 3.2: the boundary" });
  await expect(page.locator("[data-figure=map] .caption")).toContainText(/exponent gives ‖μ‖ ~ d0\.2[3-6]/);
});

test.describe("on a touch screen of high density", () => {
  test.use({ hasTouch: true, deviceScaleFactor: 3, viewport: { width: 360, height: 740 } });

  test("canvases are sharp, a tap reads a cell, and another opens it", async ({ lab, page }) => {
    await lab.open("#/heatmaps?runs=1");
    const density = () =>
      lab.canvas("map").evaluate((canvas) => [canvas.clientWidth, Math.round(canvas.width / canvas.clientWidth)]);
    expect(await density()).toEqual([328, 3]);
    await page.setViewportSize({ width: 400, height: 1000 });
    await expect.poll(() => lab.canvas("map").evaluate((canvas) => canvas.width)).toBe(3 * 368);
    await lab.canvas("map").tap();
    await expect(page.getByRole("tooltip")).toContainText("‖μ‖ = ");
    await lab.canvas("map").tap();
    await expect(page).toHaveURL(/#\/curves/);
  });
});

test("Back from a cell or from Method trains nothing, and returns to the same place", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1440, height: 600 });
  await lab.open("#/heatmaps?runs=2");
  await page.evaluate(() => scrollTo(0, 150));
  for (const leave of [() => lab.canvas("map").click(), () => lab.go("#/method")]) {
    await leave();
    await expect(lab.canvas("map")).toHaveCount(0);
    await lab.reaches("done");
    await page.evaluate(() => {
      Worker.prototype.postMessage = () => {};
      history.back();
    });
    await expect(page.locator(".state")).toHaveText("1,680 networks trained");
    await expect.poll(() => page.evaluate("scrollY")).toBe(150);
  }
});

test("a click at the edge of a cell opens the cell that its tooltip names", async ({ lab, page }) => {
  await lab.open("#/heatmaps?runs=1&x=mu:1:2:2&y=d:1000:1000:1&methods=erm");
  const { x, y, width, height } = await lab.canvas("map").boundingBox();
  const middle = y + height / 2;
  const tooltipAt = async (across) => {
    await page.mouse.move(across, middle);
    return page.getByRole("tooltip").textContent();
  };
  // Bisection finds the border between the two cells, to a small part of a pixel.
  let [left, right] = [x + 0.3 * width, x + 0.8 * width];
  const first = await tooltipAt(left);
  expect(await tooltipAt(right)).not.toBe(first);
  while (right - left > 0.05) {
    const between = (left + right) / 2;
    if ((await tooltipAt(between)) === first) left = between;
    else right = between;
  }
  for (const [across, cell] of [
    [left, /#\/curves.*mu=1/],
    [right, /#\/curves.*mu=2/],
  ]) {
    await page.mouse.click(across, middle);
    await expect(page).toHaveURL(cell);
    await page.goBack();
    await expect(lab.canvas("map")).toBeVisible();
  }
});
