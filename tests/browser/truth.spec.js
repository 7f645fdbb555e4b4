// Every word must be true of the picture beside it.

import { expect, test } from "./support/fixtures.js";

const figure = (page, name) => page.locator(`[data-figure=${name}]`);
const verdicts = (page) => page.locator("[data-verdict]").evaluateAll((rows) => rows.map((row) => row.dataset.verdict));

test("a claim outside its assumptions states what fails, and leads to where it holds", async ({ lab, page }) => {
  await lab.open("#/heatmaps?figure=claims");
  expect(await verdicts(page)).toEqual(["agrees", "agrees", "agrees", "agrees", "outside"]);
  await lab.go("#/curves?preset=wrong-labels&methods=erm&d=1e5&figure=claims");
  await expect(page.locator(".why")).toContainText(
    /fail here and not at the preset: a signal that is strong for the dimension .* by more here than at the preset: small initial weights and a small learning rate\./,
  );
  await lab.go("#/curves?figure=claims");
  const row = page.locator("[data-verdict=outside]");
  await expect(row.locator(".why")).toContainText("The preset does not show this conclusion, but does with d = 10⁶");
  const patches = row.getByRole("listitem").filter({ hasText: "eight patches" });
  await expect(patches).toBeHidden();
  await row.locator("summary").click();
  await expect(patches).toContainText("8 ≤ P8 against 3Fails by 2.7×");
  await row.getByRole("link").click();
  await expect(page).toHaveURL(/d=1e6/);
  await expect.poll(async () => (await verdicts(page)).at(-1)).toBe("agrees");
});

test("notes, ledes and the tour's text go with the settings that they describe", async ({ lab, page }) => {
  await lab.open("#/curves?seed=1");
  await expect(page.locator(".note")).toContainText("Cutout usually");
  const top = async () => (await page.locator(".results").boundingBox()).y;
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
  await expect(figure(page, "map").locator(".caption")).not.toContainText("exponent");
  await lab.go("#/heatmaps?preset=chen-theorem-sgd&runs=3&panels=batch:5,all");
  await expect(figure(page, "map").locator(".caption")).toContainText(
    /‖μ‖ ~ d0\.\d+ for SGD, B = 5; ‖μ‖ ~ d0\.\d+ for GD, B = all\./,
  );
  await lab.go("#/heatmaps?x=mu:0:1:3&runs=1");
  await expect(figure(page, "map").locator(".legend li")).toHaveText(["Marked cell"]);
  await lab.go("#/curves?preset=sam-rare-features&steps=50&figure=claims");
  await expect(figure(page, "claims")).toContainText("GD fits every training point");
});

test("stopped work claims only what was trained", async ({ lab, page }) => {
  await lab.open("#/curves?runs=900", "running");
  const legend = figure(page, "features").locator(".legend");
  await expect(legend).toContainText("sd over");
  await lab.button("Stop").click();
  await expect(legend).toContainText(/sd over \d+( to \d+)? of 900 runs/);
  await lab.button("Theorems").click();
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
  for (const name of ["weights", "patches", "filters", "mixed", "race", "point"]) {
    await lab.go(`#/curves?methods=erm,sam&eta=1e38&steps=10&tau=0&figure=${name}`);
    await expect(figure(page, name).locator(".caption")).toContainText("GD: diverged before this step.");
  }
  await expect(figure(page, "ascent")).toContainText("At no recorded step does SAM climb");
});

test("the legend names the pinned lines that are drawn, and a diverged one leaves the axis alone", async ({
  lab,
  page,
}) => {
  const legend = (name) => figure(page, name).locator(".legend");
  await lab.open("#/curves?methods=erm,sam&steps=50&pin=methods%3Dcutout%26steps%3D50");
  await expect(legend("features")).toContainText("Cutout, pinned");
  await lab.section("Why");
  await expect(legend("ascent")).not.toContainText(/pinned/i);

  const ticks = async () => {
    const svg = await lab.save("features");
    return svg.toString().match(/^−?[\d.]+(×10\S+)?$/gm);
  };
  await lab.go("#/curves?methods=erm&steps=50");
  const alone = await ticks();
  await lab.go(`#/curves?methods=erm&steps=50&pin=${encodeURIComponent("methods=erm&steps=50&decay=10")}`);
  await expect(legend("features")).toContainText("Diverged");
  expect(alone.length).toBeGreaterThan(5);
  expect(await ticks()).toEqual(alone);
});

test("the network's rows add up, whatever its patches, filters and scale", async ({ lab }) => {
  await lab.open("#/curves?methods=erm&steps=200&patches=5&m=10&scale=patch-mean&figure=network");
  const said = (await lab.canvas("network").getAttribute("aria-label")).replaceAll("−", "-");
  const outputs = [...said.matchAll(/output (-?\d+\.\d+)/g)].map(([, output]) => Number(output));
  expect(outputs).toHaveLength(3);
  expect(outputs.reduce((sum, output) => sum + output)).toBeCloseTo(Number(said.match(/Sum (-?[\d.]+\d)/)[1]), 1);
  const svg = (await lab.save("network")).toString();
  const drawn = svg.replace(/\s*(<[^>]*>\s*)+/g, " ");
  for (const words of ["3 more patches", "10 for +1", "0.2 × difference"]) expect(drawn).toContain(words);
});

test("an interval is named only where there is one, and no steps train nothing", async ({ lab, page }) => {
  const legend = figure(page, "lines").locator(".legend");
  const link = "#/lines?preset=chen-2&diff=sam,erm&x=mu:2,4";
  await lab.open(`${link}&runs=3`);
  await expect(legend).toContainText("The difference: 95% interval over the runs");
  for (const change of ["runs=1", "runs=3&steps=0"]) {
    await lab.go(`${link}&${change}`);
    await expect(figure(page, "lines")).not.toContainText("95%");
  }
  await expect(page.locator(".state")).toHaveText("12 networks, untrained");
});

test("the photos' figures say what their runs show, and what is no evidence", async ({ lab, page }) => {
  const said = (name, index) => lab.canvas(name, index).getAttribute("aria-label");
  const link = "#/curves?preset=photos&steps=60&n=100";
  await lab.open(`${link}&runs=2&test_points=300`);
  await expect(figure(page, "errors")).toContainText("It covers the runs only");
  await lab.section("Inside the network");
  for (const name of ["scores", "rescued"])
    await expect(figure(page, name).locator(".note")).toContainText("no evidence");
  const caption = await figure(page, "mixed").locator(".caption").textContent();
  const [, verdict, ...means] = caption.match(/This run (\w+): the means of .* are (\S+), (\S+) and (\S+)\. They/);
  const [erm, cutout, cutmix] = means.map((mean) => Number(mean.replace("−", "-")));
  expect(verdict).toBe(cutout > Math.max(erm, cutmix) ? "agrees" : "differs");

  await lab.go(`${link}&runs=2&test_points=300&methods=erm,cutout&hole=0`);
  expect(await said("errors", 1)).toContain("Cutout: +0.0 points");
  await lab.go(`${link}&runs=1&test_points=300&methods=erm,sam&eta=1e30`);
  expect(await said("errors", 1)).toContain("SAM: Diverged");

  await lab.go(`${link}&runs=8&test_points=1&methods=erm&figure=scores`);
  const error = Number((await said("scores")).match(/Test error ([\d.]*\d)/)[1]);
  expect([error > 0, error < 1]).toEqual([true, true]);
  expect(await said("scores")).not.toContain("no mistakes");
});
