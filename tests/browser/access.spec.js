// Accessibility, themes, and layouts from a phone to a projector.

import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./support/fixtures.js";

const VIEWS = [
  "#/curves?methods=erm,cutmix,sam&steps=100&runs=2&pin=steps%3D50&n=100&what=1",
  "#/heatmaps?preset=chen-4&methods=erm,sam&runs=1&diff=sam,erm",
  "#/lines?runs=2&diff=sam,erm&panels=n:5,9",
  "#/talk?slide=curves%3Fsteps%3D9&mode=page",
  "#/tour",
  "#/tour/theorems",
  "#/tour/limits?mode=present",
  "#/heatmaps?mode=present&runs=1",
  "#/curves?mode=embed&steps=100",
  "#/curves?methods=erm,cutout,cutmix,sam&steps=100&figure=race",
  "#/curves?steps=100&figure=claims",
  "#/papers",
  "#/method",
];

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in any view of the ${colorScheme} theme`, async ({ lab, page }) => {
    const check = async (name) => {
      // Its default mode opens a second page for each check, which only frames from other origins need.
      const { violations } = await new AxeBuilder({ page })
        .setLegacyMode()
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
    await lab.open("#/method");
    for (const link of VIEWS) {
      await lab.go(link);
      await page.locator("details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
      await check(link);
    }
    await lab.open("#/curves?n=0", "error");
    await check("a refusal");
    await lab.choose("data", "Add slide");
    await lab.choose("data", /^Embed/);
    await check("the embed code");
    await lab.button("Close").click();
    await lab.go("#/tour");
    for (const dialog of [/Contents/, "Keyboard shortcuts", "Talk"]) {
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
    await lab.open("#/method");
    for (const link of VIEWS) {
      await lab.go(link);
      await page.locator("details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
      const outside = await page
        .locator("body *:not(.formula *, .unseen *, option, optgroup)")
        .evaluateAll((all) =>
          all
            .filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
            .map((element) => element.outerHTML.slice(0, 80)),
        );
      expect(outside, link).toEqual([]);
      if (!/^#.(method|papers|tour)|present/.test(link))
        await expect(lab.button("Download CSV"), link).toBeInViewport({ ratio: 1 });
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

for (const [width, height] of [
  [683, 384],
  [844, 390],
]) {
  test(`a window of ${width} by ${height} has room for a chart`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    await lab.open("#/curves?steps=100");
    await lab.canvas("features").evaluate((canvas) => canvas.scrollIntoView({ block: "center" }));
    const [chart, bar] = [await lab.canvas("features").boundingBox(), await page.locator(".bar").boundingBox()];
    expect(bar.height).toBeLessThan(0.12 * height);
    expect(chart.y + chart.height).toBeLessThan(bar.y);
    for (const link of ["#/tour/cutout?", "#/heatmaps?runs=1&panels=n:5,10,20&"]) {
      await lab.open(`${link}mode=present`);
      for (const canvas of await page.locator(".panels canvas").all()) {
        await expect(canvas).toBeInViewport({ ratio: 0.99 });
        expect((await canvas.boundingBox()).height).toBeGreaterThan(0.2 * height);
      }
    }
  });
}

test("the keyboard keeps its place, reaches Play early, and moves a slider with each press", async ({ lab, page }) => {
  await lab.open("#/curves?steps=100&methods=erm");
  for (let press = 0; press < 14; press++) await page.keyboard.press("Tab");
  await expect(lab.button("Play")).toBeFocused();
  await page.getByLabel("Speed", { exact: true }).focus();
  expect(await page.evaluate("scrollY")).toBe(0);

  for (const fold of ["Data", "Network", "Training"]) await lab.unfold(fold);
  const [cutout, data] = [page.getByRole("checkbox", { name: "Cutout", exact: true }), page.getByLabel("Data model")];
  for (const [control, key, change] of [
    [cutout, "Space", /cutout/],
    [page.getByLabel("Filters slider"), "ArrowRight", /m=2/],
    [data, "ArrowDown", /signal-noise/],
    [data, "ArrowUp", /oh-yun-1&m=2/],
  ]) {
    await control.press(key);
    await expect(page).toHaveURL(change);
    await lab.reaches("done");
    await expect(control).toBeFocused();
  }
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } });

  test("a swipe that starts on a slider scrolls, and a drag along it sets it", async ({ lab, page, context }) => {
    await lab.open("#/curves?steps=100");
    const session = await context.newCDPSession(page);
    const swipe = async (across, down) => {
      const { x, y } = await page.getByLabel("Dominant noise slider").boundingBox();
      for (let step = 0; step <= 10; step++) {
        const touchPoints = [{ x: x + 40 + across * step, y: y + 12 + down * step }];
        await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe(0, -12);
    await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(50);
    await expect(lab.field("Dominant noise")).toHaveValue("0.25");
    await expect(page.getByLabel("Dominant noise slider")).toHaveValue("65");
    await swipe(8, 0);
    await expect(page).toHaveURL(/sigma_d=0.0/);
  });

  test("no message covers the field that it is about", async ({ lab, page }) => {
    await lab.open("#/curves?steps=100");
    for (const name of ["Dominant noise", "Training points"]) {
      await lab.field(name).evaluate((field) => scrollBy(0, field.getBoundingClientRect().top - 20));
      await lab.type(name, "what");
      const [field, message] = [await lab.field(name).boundingBox(), await page.locator(".message").boundingBox()];
      expect(field.y).toBeGreaterThan(message.y + message.height);
    }
  });
});
