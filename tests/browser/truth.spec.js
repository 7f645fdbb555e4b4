// Every word must be true of the picture beside it.

import { expect, test } from "./support/fixtures.js";

const figure = (page, name) => page.locator(`[data-figure=${name}]`);
const verdicts = (page) => page.locator("[data-verdict]").evaluateAll((rows) => rows.map((row) => row.dataset.verdict));

test("a claim outside its assumptions names the cause, lists the rest, and leads to where it holds", async ({
  lab,
  page,
}) => {
  await lab.open("#/heatmaps");
  expect(await verdicts(page)).toEqual(["agrees", "agrees", "agrees", "agrees", "outside"]);
  await lab.go("#/curves");
  const row = page.locator("[data-verdict=outside]");
  await expect(row.locator(".why")).toContainText("It assumes a high dimension");
  const patches = row.getByRole("listitem").filter({ hasText: "eight patches" });
  await expect(patches).toBeHidden();
  await row.locator("summary").click();
  await expect(patches).toContainText("8 ≤ P8 against 3Fails by 2.7×");
  await row.getByRole("link").click();
  await expect.poll(() => verdicts(page)).toEqual(Array(8).fill("agrees"));
});

test("notes, ledes and the tour's text go with the settings that they describe", async ({ lab, page }) => {
  await lab.open("#/curves?seed=1");
  await expect(page.locator(".note")).toContainText("Cutout usually");
  const top = async () => (await page.locator(".lead").boundingBox()).y;
  const before = await top();
  await page.getByLabel("Dominant noise slider").fill("10");
  await expect(page.locator(".lede")).toHaveText("You have changed the dominant noise. Back to the preset");
  expect(await top()).toBe(before);
  await lab.go("#/curves?data=signal-noise&steps=50");
  await expect(page.locator(".note")).toHaveCount(0);
  await lab.go("#/tour/cutmix?methods=erm&steps=50");
  await expect(page.locator(".lede")).toContainText("You have changed the methods and the steps.");
});

test("a map's words name its own panels, lines and exponents", async ({ lab, page }) => {
  await lab.open("#/heatmaps?x=tau:0.003:5:11:log&y=d:100:1e7:11:log");
  await expect(page.locator(".kicker")).toContainText("with your changes");
  await expect(figure(page, "map").locator(".caption")).toContainText("exponent gives d ~ τ0 for GD.");
  await lab.go("#/heatmaps?methods=erm&x=sam_until:1:100:4:log&y=mu:1:20:6:log&panels=batch:5,all");
  await expect(figure(page, "map").locator(".caption")).toContainText(
    "‖μ‖ ~ (SAM until step)0 for SGD, B = 5; ‖μ‖ ~ (SAM until step)0 for GD, B = all.",
  );
  await lab.go("#/heatmaps?x=mu:0:1:3&runs=1");
  await expect(figure(page, "map").locator(".legend li")).toHaveText(["Marked cell"]);
  await lab.go("#/curves?preset=sam-rare-features&steps=50");
  await expect(figure(page, "claims")).toContainText("GD fits every training point");
});

test("stopped work claims only what was trained", async ({ lab, page }) => {
  await lab.open("#/curves?runs=900", "running");
  const legend = figure(page, "features").locator(".legend");
  await expect(legend).toContainText("sd over");
  await lab.button("Stop").click();
  await expect(legend).toContainText(/sd over \d+( to \d+)? of 900 runs/);
  await expect.poll(() => verdicts(page)).toEqual(Array(8).fill("pending"));
  await lab.go("#/heatmaps?runs=1");
  await lab.go("#/heatmaps?runs=1&steps=1e7&n=400", "running");
  await lab.button("Stop").click();
  await expect(page.locator(".state")).toHaveText("0 of 840 networks trained");
});

test("a pinned feature stays with its rarity", async ({ lab }) => {
  await lab.open("#/curves?methods=erm&frequencies=5,15,80&pin=methods%3Derm");
  const pinned = async (panel) =>
    Number((await lab.canvas("features", panel).getAttribute("aria-label")).match(/pinned (\d+\.\d+)/)[1]);
  expect(await pinned(0)).toBeLessThan(0.1);
  expect(await pinned(2)).toBeGreaterThan(3);
});

test("an ignored key and an empty figure say why", async ({ lab, page }) => {
  await lab.open("#/curves?flip=0.1&steps=10");
  await expect(lab.alert).toHaveText("Label flips (flip) has no effect on feature-noise data.");
  await lab.go("#/curves?methods=erm,sam&eta=1e38&steps=10&tau=0");
  for (const name of ["weights", "point", "patches", "filters", "mixed"])
    await expect(figure(page, name).locator(".caption")).toContainText("GD: diverged before this step.");
  await expect(figure(page, "ascent")).toContainText("At no recorded step does SAM climb");
});
