// A lecturer's own talk.

import { expect, test } from "./support/fixtures.js";

test.use({ serviceWorkers: "allow", permissions: ["clipboard-read", "clipboard-write"] });

const MARKUP = "<img src=x> & 100%";

test("slides are added, titled, moved and kept, and their link presents them offline", async ({ lab, page, host }) => {
  await lab.open("#/curves?steps=200&at=50&sliders=n");
  await lab.button(/^Add slide.*Fitting/).click();
  await lab.button(/^Add slide.*The filters/).click();
  for (const link of ["#/lines?runs=2", "#/tour/erm?steps=100"]) {
    await lab.go(link);
    await lab
      .button(/^Add slide/)
      .first()
      .click();
  }
  await lab.button("Talk").click();
  await lab.type("Title of slide 3", MARKUP);
  await lab.button("Remove slide 2").click();
  await lab.button("Move slide 3 up").click();
  await page.keyboard.press("Enter");
  await page.reload();
  await lab.button("Talk").click();
  await lab.button("Copy the talk's link").click();
  await expect(page.getByRole("dialog")).toContainText("Link copied.");
  const link = new URL(await page.evaluate(() => navigator.clipboard.readText())).hash;

  await page.waitForFunction("navigator.serviceWorker.controller");
  host.stop();
  await lab.open(link);
  for (const [title, figure] of [
    ["Plain training learns what is common", "features"],
    ["Fitting the training set", "loss"],
    [MARKUP, "lines"],
  ]) {
    await expect(page.locator("h1")).toHaveText(title);
    await expect(page.locator(".figure")).toHaveAttribute("data-figure", figure);
    await lab.reaches("done");
    await page.keyboard.press("PageDown");
  }
  await expect(page.locator("img")).toHaveCount(0);
  await page.keyboard.press("PageUp");
  await expect(page.locator("output")).toHaveText("Step 50 of 200");
  await lab.type("Training points", "40");
  await page.reload();
  await expect(page.locator(".steps")).toContainText("2 of 3");
  await lab.button(/^Changed/).click();
  await expect(lab.field("Training points")).toHaveValue("300");
});

test("a broken slide names its fault and spoils no other, and a talk can be taken over", async ({ lab, page }) => {
  const slides = ["#/curves?steps=10&title=A", "#/curves?beta=7&title=B", "#/heatmaps?runs=1&title=C"];
  await lab.open(`#/talk?${slides.map((slide) => `slide=${encodeURIComponent(slide)}`).join("&")}`);
  await page.keyboard.press("ArrowRight");
  await expect(lab.alert).toContainText("Slide 2: Leak (beta) must be");
  await expect(page.locator(".figure")).toBeHidden();
  await page.keyboard.press("ArrowRight");
  await lab.reaches("done");
  await expect(lab.canvas("map")).toBeVisible();

  await page.keyboard.press("Escape");
  await lab.button("Talk").click();
  await lab.button("Add the open talk's slides").click();
  await expect(page.getByRole("listitem").filter({ hasText: "Leak (beta)" })).toHaveCount(1);
  await lab.button("Present the talk").click();
  await expect(page.locator("h1")).toHaveText("A");
});
