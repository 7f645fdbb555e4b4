// The page keeps the reader's place, and the address is what the page shows.

import { expect, test } from "./support/fixtures.js";

const hasFocusInMain = (page) => page.evaluate(() => Boolean(document.activeElement.closest("main")));

test("a dialog leaves the folds, the scroll and the focus as they were", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1440, height: 600 });
  await lab.open("#/curves?steps=50");
  await lab.unfold("Network");
  await lab.button("New seed").focus();
  await page.evaluate("scrollTo(0, 300)");
  await page.keyboard.press("?");
  await lab.button("Close").click();
  await expect(lab.button("New seed")).toBeFocused();
  await expect(lab.field("Leak")).toBeVisible();
  expect(await page.evaluate("scrollY")).toBe(300);
});

test("the focus stays near after a reset arrow and after opening a cell", async ({ lab, page }) => {
  await lab.open("#/heatmaps?runs=1&tau=0.1");
  await lab.button(/^Changed/).press("Enter");
  await lab.reaches("done");
  expect(await hasFocusInMain(page)).toBe(true);
  for (const key of ["ArrowRight", "Enter"]) await lab.canvas("map").press(key);
  await expect(page).toHaveURL(/#\/curves/);
  await lab.reaches("done");
  expect(await hasFocusInMain(page)).toBe(true);
});

test("an aside keeps its way back through a reload", async ({ lab, page }) => {
  await lab.open("#/tour/sam?runs=1");
  await lab.canvas("map").click();
  await expect(page).toHaveURL(/#\/curves/);
  await page.reload();
  await lab.button("Back to the tour").click();
  await expect(page).toHaveURL(/#\/tour\/sam\?runs=1$/);
});

test("text that was not entered does not survive Back", async ({ lab, page }) => {
  await lab.open("#/curves?steps=50");
  await lab.type("Training points", "40");
  await lab.field("Dominant noise").fill("0.4");
  await page.goBack();
  await expect(lab.field("Training points")).toHaveValue("300");
  await expect(lab.field("Dominant noise")).toHaveValue("0.25");
});

test("an address that the browser refused is written once it allows that", async ({ lab, page }) => {
  await lab.open("#/curves?steps=50");
  await page.evaluate(() => {
    history.pushState = history.replaceState = () => {
      throw new DOMException("Too many", "SecurityError");
    };
  });
  await lab.type("Training points", "40");
  await lab.reaches("done");
  expect(lab.link).not.toContain("n=40");
  await page.evaluate("delete history.pushState; delete history.replaceState");
  await expect(page).toHaveURL(/n=40/);
});
