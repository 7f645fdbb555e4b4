// Lines, the ways into a paper and a notebook, and the command.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "./support/fixtures.js";

/** Where scripts/test installs it. */
const INSTALLED = "target/installed/bin";
const featurelab = (...args) => spawnSync(`${INSTALLED}/featurelab`, args, { encoding: "utf8" });

test("lines answer chen-4's question, and a point opens its curves", async ({ lab, page }) => {
  await lab.open("#/heatmaps?preset=chen-4&runs=2");
  await lab.button("Lines").click();
  await expect(page.locator("[data-figure=lines] .legend")).toContainText("GDSAM±1 sd over 2 runs");
  const rows = await lab.rows();
  expect(Object.keys(rows[0])).toEqual(["method", "eta", "metric", "mean", "sd"]);
  await lab.canvas("lines").focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/#\/curves.*eta=0.1/);
  const values = (rows) => rows.map(({ method, metric, mean, sd }) => [method, metric, mean, sd]);
  const ends = (await lab.rows()).filter((row) => row.step === "100");
  expect(values(ends)).toEqual(values(rows.filter((row) => row.eta === "0.1")));

  await lab.button("Back to the lines").click();
  await page.getByRole("combobox", { name: "Panels" }).selectOption("scale");
  await expect(page.locator("[data-figure=lines] canvas")).toHaveCount(3);
});

test("an SVG for a paper has its width, readable type, and the link that repeats it", async ({ lab, page, host }) => {
  await lab.open("#/curves?steps=100&at=50&title=%3C%26");
  const text = (await lab.save("errors", /^SVG at a paper/)).toString();
  const { width, points, source } = await page.evaluate((text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const least = Math.min(...[...svg.querySelectorAll("text")].map((text) => text.getAttribute("font-size")));
    const [width, source] = [svg.getAttribute("width"), svg.querySelector("desc").textContent];
    return { width, source, points: (least * parseFloat(width)) / svg.viewBox.baseVal.width };
  }, text);
  expect(width).toBe("396pt");
  expect(points).toBeCloseTo(7.5, 1);
  await lab.open(source.replace(host.url, ""));
  expect((await lab.save("errors", /^SVG at a paper/)).toString()).toBe(text);
});

test("the installed command gives the page's files", async ({ lab, page }) => {
  expect(readdirSync(INSTALLED)).toEqual(["featurelab"]);
  const links = [
    "#/curves?runs=2&steps=500&methods=erm,cutmix,mixup-sam&n=80&momentum=0.5&decay=0.001",
    "#/lines?preset=chen-3&panels=scale:sum,patch-mean",
    "#/heatmaps?x=tau:0.01:1:4:log&y=d:100:1e6:3:log",
    "#/curves?preset=photos&runs=2&steps=40&test_points=200&methods=cutout,cutmix-sam,mixup&shift=2&pixel_noise=0.1",
  ];
  for (const link of links) {
    await lab.open(link);
    expect(featurelab(link).stdout).toBe(await lab.csv());
    expect(featurelab(page.url(), "--format=json").stdout).toBe(await lab.otherFormat(/^JSON/));
    expect(featurelab(link, "-f", "runs", "-j1").stdout).toBe(await lab.otherFormat(/each run/));
  }
  await lab.open("#/curves?beta=7", "error");
  expect(featurelab(page.url())).toMatchObject({ status: 1, stdout: "", stderr: `${await lab.alert.textContent()}\n` });
  expect(featurelab("#/curves?steps=1&sigam_d=1").stderr).toContain("did you mean sigma_d?");
  expect(featurelab("--help").stdout).toContain("--format");
});
