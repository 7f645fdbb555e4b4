// Bad, untidy and extreme input.

import { expect, test } from "./support/fixtures.js";
import { follow } from "./support/lab.js";

test("a bad link names its key, keeps the picture and the other settings, and one click mends it", async ({
  lab,
  page,
}) => {
  await lab.open("#/curves?steps=100");
  const picture = await lab.canvases();
  const panels = page.locator("[data-figure=features] .panels");
  await lab.go("#/curves?steps=100&n=1e7", "error");
  await expect(panels).toHaveCSS("opacity", "0.4");
  await expect(lab.button("Download CSV")).toBeDisabled();
  await lab.go("#/curves?steps=100&sigma_b=0.3&n=1e7", "error");
  await expect(lab.alert).toHaveText("Training points (n) must be a whole number from 1 to 10000, not “1e7”.");
  await expect(lab.field("Background noise")).toHaveValue("0.3");
  expect(await lab.canvases()).toEqual(picture);
  await expect(panels).toHaveCSS("opacity", "0.4");
  await expect(lab.button("Download CSV")).toBeDisabled();
  await lab.button("Use working settings").click();
  await lab.reaches("done");
  expect(lab.link).toBe("#/curves?preset=oh-yun-1&sigma_b=0.3&steps=100");

  await lab.open("#/heatmaps?x=cut:1:2:2&methods=cutout", "error");
  await expect(lab.alert).toContainText("Patches cut (cut) must be less than Patches");
  await expect(lab.button("Download CSV")).toBeDisabled();
});

test("a field reads untidy numbers, and keeps a refused one to be mended", async ({ lab }) => {
  await lab.open("#/curves?steps=100");
  await lab.type("Dominant noise", " 0,3 ");
  await expect(lab.field("Dominant noise")).toHaveValue("0.3");
  await lab.type("Training points", "1,000");
  await lab.reaches("error");
  await expect(lab.alert).toContainText("could mean 1000 or 1");
  await expect(lab.field("Training points")).toHaveValue("1,000");
  await expect(lab.field("Training points")).toHaveAttribute("aria-invalid", "true");
  await lab.button("Use working settings").click();
  await expect(lab.field("Training points")).toHaveValue("300");
  expect(lab.link).toBe("#/curves?preset=oh-yun-1&sigma_d=0.3&steps=100");
});

test("a field that broke a rule between keys shows its real value again afterwards", async ({ lab }) => {
  await lab.open("#/curves?steps=10&cut=2");
  await lab.unfold("Data");
  await lab.type("Patches", "2");
  await lab.button("Use working settings").click();
  await expect(lab.field("Patches")).toHaveValue("3");
});

test("unknown keys are named, and a link's text stays text", async ({ lab, page }) => {
  const markup = encodeURIComponent("<img src=x>");
  await lab.open(`#/curves?steps=10&sigam_d=1&${markup}=1`);
  await expect(lab.alert).toHaveText("Ignored the unknown keys “sigam_d” (did you mean sigma_d?) and “<img src=x>”.");
  await lab.go(`#/curves?methods=${markup}`, "error");
  await expect(lab.alert).toContainText("“<img src=x>”");
  await expect(page.locator("img")).toHaveCount(0);
});

test("every figure draws under odd settings", async ({ lab, page }) => {
  const methods = "methods=erm,cutout,cutmix,sam,mixup";
  const curves = [
    "n=1",
    "steps=0",
    "steps=1&axis=log",
    "patches=2",
    "patches=16&n=2&steps=1",
    "frequencies=1",
    "frequencies=1,0,0,1,1,1,1",
    "sigma_d=0&sigma_b=0",
    "sigma_0=0&beta=0",
    "d=6",
    "eta=1e30",
    "eta=1e38",
    "data=signal-noise&mu=0&sigma_p=0",
    "at=99999",
    "m=100&n=4&pin=preset%3Dchen-2",
  ];
  const heatmaps = [
    "x=mu:3:3:1&y=d:9:9:1",
    "x=mu:10:0:3&y=d:1e9:1:3:log",
    "x=eta:0:1e38:2&diff=sam,erm&metric=train_loss",
    "x=sigma_p:0:1:3&y=mu:0:1e6:3",
    "x=mu:1:1.000000001:12&y=steps:0:2:9",
    "preset=oh-yun-1&x=patches:2:3:2&y=n:1:2:2&metric=background_output",
  ];
  await lab.open("#/method");
  for (const link of [
    ...curves.map((query) => `#/curves?${methods}&${query}${query.includes("steps") ? "" : "&steps=20"}`),
    ...heatmaps.map((query) => `#/heatmaps?runs=2&${query}`),
    ...heatmaps.map((query) => `#/lines?runs=2&${query}`),
  ]) {
    for (const figure of link.startsWith("#/curves")
      ? ["data", "race", "loss", "claims"]
      : ["data", "methods", "claims"]) {
      expect((await page.evaluate(follow, `${link}&figure=${figure}`)).status, link).toBe("done");
      for (const { colours } of await lab.canvases()) expect(colours, link).toBeGreaterThan(10);
      expect(await lab.main.textContent(), link).not.toMatch(/NaN|\binf\b/);
    }
  }
});

test("a diverged run is done, says where it stopped, and has empty values after", async ({ lab, page }) => {
  await lab.open("#/curves?methods=erm&eta=1e38&steps=10");
  await expect(lab.alert).toContainText("ERM diverged at step 1");
  expect((await lab.rows()).filter((row) => row.mean !== "").every((row) => row.step === "0")).toBe(true);
  await lab.button("Dismiss").click();
  await expect(lab.alert).toHaveCount(0);
  await lab.go("#/heatmaps?methods=erm&x=eta:1e38:1e38:1");
  await expect(lab.alert).toContainText("GD diverged in 20 of 20 cells");
  await lab.canvas("map").hover();
  await expect(page.getByRole("tooltip")).toContainText("diverged at step 1");
});

test("long work shows its time left, and can be stopped and replaced", async ({ lab, page }) => {
  await lab.open("#/curves?steps=1e7", "running");
  await expect(page.getByRole("timer")).toContainText(/about \d+ \w+ left/);
  await lab.button("Stop").click();
  await lab.reaches("error");
  await expect(lab.button("Download CSV")).toBeDisabled();
  await lab.button("Retry").click();
  await lab.reaches("running");
  // This one is inside a single product for many seconds.
  await lab.go("#/curves?n=5000&d=1e6", "running");
  await expect(lab.button("Stop")).toBeVisible();
  await lab.go("#/curves?steps=10");
  expect((await lab.rows()).at(-1).step).toBe("10");
});

test("edits are held until they are valid together, and Escape takes one back", async ({ lab, page }) => {
  await lab.open("#/curves?steps=0&methods=erm&d=20");
  for (const fold of ["Data", "Network"]) await lab.unfold(fold);
  await lab.type("Patches", "16");
  await lab.type("Training points", "2×10³");
  await lab.type("Leak", "7");
  await expect(lab.alert).toContainText(/Leak \(beta\) must be.*Lower Training points|Lower Training points.*Leak/);
  await lab.type("Patches", "2");
  await expect(page).toHaveURL(/n=2000&patches=2/);
  await expect(lab.field("Leak")).toHaveValue("7");
  await lab.field("Leak").press("Escape");
  await expect(lab.field("Leak")).toHaveValue("0.1");
  await lab.field("Filters").fill("9");
  await lab.field("Filters").press("Escape");
  await expect(lab.field("Filters")).toHaveValue("1");
  await lab.reaches("done");
  expect(lab.link).not.toContain("m=9");

  await lab.open("#/heatmaps?x=tau:0:1:2&y=mu:1:2:2&runs=1");
  await lab.unfold("Axes and colour");
  await page.getByRole("group", { name: "The x axis" }).getByLabel("Logarithmic").check();
  await lab.type("Horizontal axis from", "1/sqrt(d)");
  await lab.reaches("error");
  await lab.type("Horizontal axis to", "20/sqrt(d)");
  await lab.reaches("done");
  expect(decodeURIComponent(lab.link)).toContain("x=tau:1/sqrt(d):20/sqrt(d):2:log");
});

test("a pin outlives a change of preset, and Reset all undoes the rest", async ({ lab, page }) => {
  await lab.open("?steps=50&seed=3#/curves");
  await lab.button("Pin run").click();
  await page.getByLabel("Preset").selectOption({ label: "SAM on rare features" });
  await lab.type("Seed", "5");
  await lab.button("Reset all").click();
  await lab.reaches("done");
  expect(page.url()).toMatch(/\/#\/curves\?preset=sam-rare-features&pin=[^&]*seed%3D3$/);
  await expect(page.locator("[data-figure=features] .legend")).toContainText("Pinned: ");
});
