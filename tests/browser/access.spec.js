// Accessibility, themes, and layouts from a phone to a projector.

import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./support/fixtures.js";

const VIEWS = [
  "#/curves?methods=erm,cutmix,sam&steps=100&runs=2&pin=steps%3D50&n=100&what=1",
  "#/heatmaps?preset=chen-4&methods=erm,sam&runs=1&diff=sam,erm",
  "#/tour",
  "#/tour/theorems",
  "#/tour/limits?mode=present",
  "#/heatmaps?mode=present&runs=1",
  "#/curves?mode=embed&steps=100",
  "#/method",
];

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in any view of the ${colorScheme} theme`, async ({ lab, page }) => {
    const check = async (name) => {
      const { violations } = await new AxeBuilder({ page })
        .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])
        .analyze();
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
        name,
      ).toEqual([]);
    };
    // Tall enough for the whole page, so that axe sees every control and none lies under the dock.
    await page.setViewportSize({ width: 1440, height: 6000 });
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    for (const link of VIEWS) {
      await lab.open(link);
      await page.locator("details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
      await check(link);
    }
    await lab.open("#/curves?n=0", "error");
    await check("a refusal");
    for (const dialog of [/^Embed/, "Keyboard shortcuts"]) {
      await lab.button(dialog).first().click();
      await check(`the dialog ${dialog}`);
      await lab.button("Close").click();
    }
  });
}

for (const [width, height] of [
  [360, 740],
  [820, 1100],
  [1440, 900],
  [3840, 2160],
]) {
  test(`nothing overflows at ${width} px, and Download CSV is in view`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    for (const link of VIEWS) {
      await lab.open(link);
      await page.locator("details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
      const outside = await page
        .locator("body *:not(.formula *, .unseen *, option, optgroup)")
        .evaluateAll((all) =>
          all
            .filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
            .map((element) => element.outerHTML.slice(0, 80)),
        );
      expect(outside, link).toEqual([]);
      if (link !== "#/method") await expect(lab.button("Download CSV"), link).toBeInViewport({ ratio: 1 });
    }
  });
}

test("on a phone the main slider is in reach beside the figure", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const link of ["#/curves", "#/heatmaps?runs=1", "#/tour/cutout"]) {
    await lab.open(link);
    const isOnTop = (slider) => {
      const { x, bottom } = slider.getBoundingClientRect();
      return document.elementFromPoint(x + 20, bottom - 2) === slider;
    };
    expect(await page.locator(".control input[type=range]").first().evaluate(isOnTop), link).toBe(true);
  }
});

test("the theme follows the system until it is switched, and the plots follow the theme", async ({ lab, page }) => {
  await lab.open("#/curves?steps=10");
  const [light] = await lab.canvases();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect((await lab.canvases())[0]).not.toEqual(light);
  await lab.button("Light theme").click();
  await lab.open("#/curves?steps=10");
  expect((await lab.canvases())[0]).toEqual(light);
  for (const canvas of await page.locator("canvas").all()) await expect(canvas).toHaveAttribute("aria-label", /.{20}/);
});

test("the Method page is typeset", async ({ lab, page }) => {
  await lab.open("#/method");
  expect(await page.locator("math").count()).toBeGreaterThan(40);
  await expect(lab.main).not.toContainText(/[$\\]/);
});
