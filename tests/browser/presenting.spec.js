// The timeline, present mode, pins, sharing and embeds.

import { expect, test } from "./support/fixtures.js";

const summaries = (page) => page.locator("canvas").evaluateAll((all) => all.map((canvas) => canvas.ariaLabel));

test("scrubbing moves every figure, never retrains, and comes back to the same picture", async ({ lab, page }) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      globalThis.sent = (globalThis.sent ?? 0) + 1;
      postMessage.call(this, message);
    };
  });
  await lab.open("#/curves");
  const [end, sent] = [await lab.canvases(), await page.evaluate("sent")];
  await page.getByLabel("Training step").fill("0");
  await expect(page.locator("[data-figure=weights]")).toContainText("at step 0.");
  await lab.section("Theorems");
  await expect(page.getByRole("row", { name: /ERM fits/ })).toHaveAttribute("data-verdict", "pending");
  await lab.section("Result");
  await lab.button("Step forward").click();
  await page.getByLabel("Training step").press("ArrowRight");
  await expect(page).toHaveURL(/at=2&/);
  await page.getByLabel("Training step").press("End");
  await expect.poll(() => lab.canvases()).toEqual(end);
  await lab.button("Log steps").click();
  await expect(page).toHaveURL(/oh-yun-1&axis=log&figure=features$/);
  expect((await lab.canvases())[6]).not.toEqual(end[6]);
  expect(await page.evaluate("sent")).toBe(sent);
});

test("it plays, pauses and ends, and a held tooltip follows the data", async ({ lab, page }) => {
  await lab.open("#/curves?runs=2&steps=1000");
  await lab.button("Play").click();
  await lab.canvas("features").hover({ position: { x: 310, y: 100 } });
  await expect(page.getByRole("tooltip")).toContainText(/Step \d\d\dERM[\d.]+ ± [\d.]+/);
  await lab.button("Pause").click();
  await expect(page).toHaveURL(/at=\d+/);
  await page.getByLabel("Speed", { exact: true }).selectOption("4");
  await lab.button("Play").click();
  await expect(page.locator("output")).toHaveText("Step 1,000 of 1,000");
  await expect(lab.button("Play")).toBeVisible();

  await lab.canvas("features").hover();
  const before = await page.getByRole("tooltip").textContent();
  await lab.go("#/curves?preset=oh-yun-1&runs=2&steps=1000&seed=1");
  await expect(page.getByRole("tooltip")).not.toHaveText(before);
});

test("present mode takes a clicker's keys wherever the focus is, and outlives full screen", async ({ lab, page }) => {
  await lab.open("#/curves?steps=500");
  await lab.button("Present").click();
  await expect.poll(() => page.evaluate(() => Boolean(document.fullscreenElement))).toBe(true);
  const figure = page.locator(".figure");
  for (const [key, shown] of [
    ["ArrowUp", "data"],
    ["PageDown", "weights"],
    ["ArrowDown", "features"],
    ["ArrowRight", "errors"],
    ["ArrowLeft", "features"],
    ["PageUp", "weights"],
    ["PageDown", "features"],
  ]) {
    await page.keyboard.press(key);
    await expect(figure).toHaveAttribute("data-figure", shown);
  }
  await page.keyboard.press("Space");
  await expect(lab.button("Pause")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(lab.button("Play")).toBeVisible();

  await lab.field("Dominant noise").focus();
  for (const key of ["ArrowRight", "Escape"]) await page.keyboard.press(key);
  await expect(figure).toHaveAttribute("data-figure", "features");
  await lab.field("Dominant noise").fill("0.3");
  await page.keyboard.press("PageDown");
  await expect(page).toHaveURL(/sigma_d=0.3.*figure=errors/);
  await page.getByLabel("Speed", { exact: true }).press("ArrowDown");
  await expect(figure).toHaveAttribute("data-figure", "race");
  await expect(page.getByLabel("Speed", { exact: true })).toHaveValue("1");

  await page.evaluate(() => document.exitFullscreen());
  await lab.button("Full screen").click();
  await expect.poll(() => page.evaluate(() => Boolean(document.fullscreenElement))).toBe(true);
  await expect(figure).toHaveAttribute("data-figure", "race");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Page Down");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("navigation")).toBeVisible();
});

// After a long render, Yew puts its messages off. So does a script, whose events are followed by no microtasks.
test("a key that the page or a chart takes has no other effect, however busy the page is", async ({ lab, page }) => {
  const isTaken = (element, key) =>
    !element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  await lab.open("#/curves?steps=50&mode=present");
  expect(await page.locator("canvas[tabindex]").first().evaluate(isTaken, "ArrowRight")).toBe(true);
  expect(await page.locator("body").evaluate(isTaken, "PageDown")).toBe(true);
  expect(await page.locator("body").evaluate(isTaken, "Tab")).toBe(false);
});

test("a presentation returns from a cell to its map, and ends with the page as it was", async ({ lab, page }) => {
  await lab.open("#/tour/sam?runs=1&mode=present");
  await lab.canvas("map").click();
  await expect(page).toHaveURL(/#\/curves/);
  await page.keyboard.press("PageUp");
  await expect(page).toHaveURL(/#\/tour\/sam\?runs=1&mode=present/);

  await lab.open("?steps=50");
  await lab.button("Present").click();
  await page.goBack();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement)).toBe(null);
  await page.goForward();
  await expect(page.locator(".steps")).toBeVisible();
  for (const key of ["PageDown", "Escape"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/#\/curves\?preset=oh-yun-1&steps=50$/);
});

test("a shared link reopens with its pin and its step", async ({ lab, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open("#/curves?steps=1000&sigma_0=0.5/sqrt(d)");
  await lab.button("Pin run").click();
  await lab.type("Training points", "120");
  await expect(page.locator(".pinned")).toContainText("has training points 300 (now 120).");
  await lab.reaches("done");
  await page.getByLabel("Training step").fill("400");
  await lab.button("Share").click();
  await expect(lab.alert).toHaveText("Link copied.");
  await expect(page.locator("[data-figure=weights]")).toContainText("at step 400.");
  const [shared, words, pixels] = [
    await page.evaluate(() => navigator.clipboard.readText()),
    await summaries(page),
    await lab.canvases(),
  ];
  expect(words[6]).toContain("CutMix, pinned");

  await lab.open(new URL(shared).hash);
  expect([page.url(), await summaries(page), await lab.canvases()]).toEqual([shared, words, pixels]);
  await lab.button("Unpin").click();
  await expect(page.locator(".pinned")).toHaveCount(0);
});

test("a drag makes one entry in the history", async ({ lab, page }) => {
  await lab.open("#/curves?steps=200");
  const [entries, box] = [
    await page.evaluate("history.length"),
    await page.getByLabel("Background noise slider").boundingBox(),
  ];
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x - 10, box.y, { steps: 60 });
  await expect(lab.field("Background noise")).toHaveValue("0.02");
  await page.mouse.up();
  await expect(page).toHaveURL(/sigma_b=0.02/);
  expect(await page.evaluate("history.length")).toBe(entries + 1);
  await page.goBack();
  await expect(lab.field("Background noise")).toHaveValue("0.15");
  await expect(page.getByLabel("Background noise slider")).toHaveValue("52");
});

test("the embed code gives one figure and the chosen sliders", async ({ lab, page, host }) => {
  await lab.open("#/curves?steps=300");
  await lab.choose("errors", /^Embed/);
  await page.getByRole("dialog").getByLabel("Filters").check();
  await page.getByRole("dialog").getByLabel("Theme").selectOption("dark");
  const code = await lab.field("Embed code").inputValue();
  host.intercept = (request, response) =>
    request.url === "/blog" && response.writeHead(200, { "content-type": "text/html" }).end(code);
  await page.goto(new URL("/blog", host.url).href);
  const frame = page.frameLocator("iframe");
  await expect(frame.locator("main")).toHaveAttribute("data-status", "done");
  await expect(frame.locator(".figure")).toHaveAttribute("data-figure", "errors");
  await expect(frame.locator(".hand input[type=range]")).toHaveCount(2);
  await expect(frame.getByRole("navigation")).toHaveCount(0);
  const before = await frame.locator("canvas").first().getAttribute("aria-label");
  const entries = await page.evaluate("history.length");
  await frame.getByLabel("Filters slider").fill("40");
  await expect(frame.locator("canvas").first()).not.toHaveAttribute("aria-label", before);
  expect(await page.evaluate("history.length")).toBe(entries);
  await expect(frame.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("in the tour a dragged slider leaves the arrows to the clicker, and keeps its value", async ({ lab, page }) => {
  await lab.open("#/tour/erm");
  await page.getByLabel("Dominant noise slider").click();
  const moved = await lab.field("Dominant noise").inputValue();
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/#\/tour\/point$/);
  await lab.button("Previous").click();
  await expect(page).toHaveURL(new RegExp(`#/tour/erm\\?sigma_d=${moved}$`));
});

for (const mode of ["page", "present", "embed"]) {
  test(`a note's link and a cell stay in ${mode} mode, and have a way back`, async ({ lab, page }) => {
    await lab.open(`#/tour/sam?runs=1&mode=${mode}`);
    if (mode !== "page") await lab.unfold("Where run and paper differ");
    for (const aside of [page.getByRole("link", { name: "See the loss" }), lab.canvas("map")]) {
      await aside.click();
      await expect(lab.main).toHaveClass(new RegExp(mode));
      await lab.button("Back to the tour").click();
      await expect(page.locator("h1")).toHaveText("SAM moves the boundary");
    }
  });
}

test("an embed keeps its author's values and sliders, and all of it fits a column", async ({ lab, page }) => {
  await page.setViewportSize({ width: 680, height: 560 });
  await lab.open("#/heatmaps?runs=1&tau=0.2&mode=embed&sliders=tau");
  await lab.canvas("map").click();
  await expect(page.locator(".hand input[type=range]")).toHaveCount(1);
  await lab.type("SAM radius", "1");
  await lab.button(/^Changed/).click();
  await expect(lab.field("SAM radius")).toHaveValue("0.2");
  await expect(page.getByLabel("SAM radius slider")).toBeInViewport({ ratio: 1 });
  await lab.open("#/curves?mode=embed&figure=claims&sliders=n");
  await expect(page.getByRole("row").last()).toBeInViewport({ ratio: 0.99 });
});
