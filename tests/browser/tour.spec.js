// The tour, and the index of the papers.

import { expect, test } from "./support/fixtures.js";

const CHAPTER_LENGTHS = [10, 5, 5, 6, 4];

test("on a phone, every step has its text, its panel, its slider and Next in reach", async ({ lab, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await lab.open("#/tour");
  const links = new Set();
  for (const length of CHAPTER_LENGTHS) {
    for (let step = 1; step <= length; step++) {
      await expect(page.locator(".steps")).toContainText(`${step} of ${length}`);
      await lab.reaches("done");
      await expect(page.locator(".lede")).not.toContainText("…");
      const slider = page.locator(".hand input[type=range]");
      for (const part of [page.locator(".lede"), slider, page.locator(".steps .primary")])
        await expect(part, lab.link).toBeInViewport({ ratio: 1 });
      const panel = await page.locator(".figure :is(.spoken-of, table)").first().boundingBox();
      expect(panel.y + 100, lab.link).toBeLessThan((await slider.boundingBox()).y);
      await expect(
        page.getByRole("button", { name: /CSV|SVG|Pin run/ }).or(page.getByLabel("Speed", { exact: true })),
      ).toHaveCount(0);
      await expect(page.locator(".figure .tools button", { hasText: "Download CSV" }), lab.link).toBeEnabled();
      links.add(lab.link);
      await page.keyboard.press(step % 2 ? "ArrowRight" : "PageDown");
    }
  }
  expect(links.size).toBe(30);
});

test("a step quotes its own run, and the contents reach any other", async ({ lab, page }) => {
  await lab.open("#/tour/erm");
  await page.getByLabel("Dominant noise slider").press("Home");
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/#\/tour\/erm\?sigma_d=0.021/);
  const rare = (await lab.rows()).findLast((row) => row.metric === "output_2").mean;
  await expect(page.locator(".lede b").nth(1)).toHaveText(String(Number(Number(rare).toFixed(2))));

  await lab.button(/Contents/).click();
  await expect(page.getByRole("dialog").getByRole("link")).toHaveCount(30);
  await page.getByRole("link", { name: "SAM looks uphill first" }).click();
  await expect(page).toHaveURL(/#\/tour\/uphill$/);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a step about training plays it once, unless motion is reduced", async ({ lab, page }) => {
  await lab.open("#/tour/erm-race");
  await expect(lab.button("Play")).toBeVisible();
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await lab.open("#/tour/erm-race");
  await expect(lab.button("Pause")).toBeVisible();
  await expect(page.locator("output")).toHaveText(/^Step \d\d of/);
  expect(lab.link).toBe("#/tour/erm-race");
  await expect(lab.button("Play")).toBeVisible();
  await expect(page.locator("output")).toHaveText("Step 5,000 of 5,000");
});

test("every entry of the papers' index opens a picture under its sentence, and leads back", async ({ lab, page }) => {
  await lab.open("#/papers");
  const entries = page.locator(".papers dd > a");
  const sentences = await entries.allTextContents();
  expect(sentences.length).toBeGreaterThan(35);
  for (const [index, sentence] of sentences.entries()) {
    await entries.nth(index).click();
    await expect(page.locator("h1")).toHaveText(sentence);
    // The photos take minutes in all, and have their own tests.
    if (!/photos|steps=1/.test(lab.link)) await lab.reaches("done");
    await expect(page.locator(".figure :is(canvas, table)").first()).toBeVisible();
    if (!lab.link.includes("figure="))
      await expect(page.locator(".figure").first(), lab.link).not.toHaveAttribute("data-figure", /^(data|batch)$/);
    await expect(page.locator(".figure .result").first()).not.toBeEmpty();
    await expect(lab.alert).toHaveCount(0);
    await lab.button("Back to the papers").click();
  }
  await expect(page.getByText("No picture.")).toHaveCount(1);
});
