// A lecturer's own talk.

import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { expect, test } from "./support/fixtures.js";

test.use({ serviceWorkers: "allow", permissions: ["clipboard-read", "clipboard-write"] });

const MARKUP = "<img src=x> & 100%";

/** The link of a talk with these slides. */
function talk(slides, mode = "present") {
  const keys = slides.map((slide) => `slide=${encodeURIComponent(slide)}`);
  return `#/talk?count=${slides.length}&${keys.join("&")}&mode=${mode}&end=1`;
}

/** Opens the list of the reader's own talk, after making it of these slides. */
async function listOf(lab, slides) {
  await lab.open(talk(slides, "page"));
  await lab.button("Talk").click();
  await lab.button("Add the open talk's slides").click();
}

const SMALL_SLIDES = ["A", "B", "C"].map((title) => `#/curves?steps=20&title=${title}`);

test("slides are added, titled, moved and kept, and their link presents them offline", async ({ lab, page, host }) => {
  await lab.open("#/curves?steps=200&at=50&sliders=n&figure=loss&title=Fitting+the+training+set");
  for (const figure of ["loss", "patches"]) await lab.choose(figure, "Add slide");
  await lab.go("#/lines?runs=2");
  await lab.choose("lines", "Add slide");
  await lab.go("#/tour/erm?steps=100");
  await lab.choose("features", "Add slide");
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

test("a slide takes its author's words and sliders, and a change can be saved over it", async ({ lab, page }) => {
  await listOf(lab, ["#/tour/erm?steps=50"]);
  await lab.field("Text of slide 1").fill(`Mine\n${MARKUP}`);
  await lab.field("Title of slide 1").fill("Taken back");
  await page.keyboard.press("Escape");
  await expect(lab.field("Title of slide 1")).not.toHaveValue("Taken back");
  await page.getByLabel("Choose the sliders of slide 1").click();
  await page.getByRole("dialog").getByLabel("Training points").check();
  await lab.button("Add a slide of words").click();
  await lab.type("Title of slide 2", "Questions?");
  await lab.button("Close").click();

  await expect(page.locator(".lede")).toHaveText(`Mine ${MARKUP}`);
  await lab.type("Training points", "40");
  await lab.button("Save over the slide").click();
  await lab.open("#/method");
  await lab.button("Talk").click();
  await lab.button("Present the talk").click();
  await expect(lab.field("Training points")).toHaveValue("40");
  await expect(page.locator(".hand input[type=range]")).toHaveCount(2);
  await expect(lab.button("Download CSV")).toHaveCount(0);
  await page.keyboard.press("PageDown");
  await expect(page.locator("h1")).toHaveText("Questions?");
  await expect(page.locator(".figure")).toHaveCount(0);
});

test("a talk is trained ahead, photos and all, and then turns offline without training", async ({
  lab,
  page,
  host,
}) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      globalThis.sent = (globalThis.sent ?? 0) + 1;
      postMessage.call(this, message);
    };
  });
  await listOf(lab, ["#/curves?steps=20", "#/heatmaps?runs=1", "#/curves?preset=photos&steps=20&runs=1"]);
  await expect(page.locator(".readiness")).toContainText("Ready: every slide is trained");
  await lab.button("Present the talk").click();
  host.stop();
  const sent = await page.evaluate("sent");
  for (const number of [2, 3]) {
    await page.keyboard.press("PageDown");
    await expect(page.locator(".steps")).toContainText(`${number} of 3`);
    await lab.reaches("done");
  }
  expect(await page.evaluate("sent")).toBe(sent);
});

test("printing waits for every slide, and gives each its words, settings and notes", async ({ lab, page }) => {
  await page.addInitScript(() => {
    globalThis.print = () => {
      dispatchEvent(new Event("beforeprint"));
      globalThis.printed = [...document.querySelectorAll(".handout > section")].map((section) => ({
        text: section.innerText,
        charts: section.querySelectorAll("canvas").length,
      }));
      dispatchEvent(new Event("afterprint"));
    };
  });
  await lab.open(talk(["#/curves?figure=none&text=Hello", "#/curves?figure=errors&text=Mine", "#/tour/sam"], "page"));
  await page.keyboard.press("Control+p");
  const [words, errors, map] = await (await page.waitForFunction("globalThis.printed")).jsonValue();
  expect(words).toEqual({ text: expect.stringContaining("Hello"), charts: 0 });
  expect(errors.text).toMatch(/Mine[^]*The theorems rank CutMix best[^]*Dimension: 2000/);
  expect(map.text).not.toContain("…");
  expect(Math.min(errors.charts, map.charts)).toBeGreaterThan(1);
  await expect(page.locator(".steps")).toContainText("1 of 3");
});

test("the browser's own Print gives every slide, however long they take to lay out", async ({ lab, page }) => {
  await lab.open(talk(["#/curves?steps=50", "#/curves?steps=50&figure=race", "#/curves?figure=none&text=End"]));
  await page.evaluate(() => {
    // By this clock, every piece of work takes longer than a frame.
    let now = Date.now();
    Date.now = () => (now += 20);
    addEventListener("beforeprint", () => (globalThis.slides = document.querySelectorAll(".handout > section").length));
  });
  await page.pdf();
  expect(await page.evaluate("slides")).toBe(3);
});

test("the screen is kept awake while presenting, and no longer", async ({ lab, page }) => {
  await page.addInitScript(() => {
    globalThis.locks = 0;
    const request = async () => {
      globalThis.locks += 1;
      return { release: async () => (globalThis.locks -= 1) };
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  await lab.open(talk(SMALL_SLIDES));
  await page.waitForFunction("locks === 1");
  await lab.button("Leave present mode").click();
  await page.waitForFunction("locks === 0");
});

test("a double click removes one slide, and Undo brings it back", async ({ lab, page }) => {
  await listOf(lab, SMALL_SLIDES);
  await lab.button("Remove slide 1").dblclick();
  await expect(page.locator(".slides li")).toHaveCount(2);
  await lab.button("Undo").click();
  await expect(lab.field("Title of slide 1")).toHaveValue("A");
});

test("a cut link names what is missing, and a saved file opens the whole talk", async ({ lab, page }, info) => {
  const whole = talk(SMALL_SLIDES);
  await lab.open(whole.slice(0, whole.lastIndexOf("steps")));
  await expect(lab.alert).toContainText("cut short: slide 3 of 3 is missing");
  await expect(page.locator(".steps")).toContainText("1 of 2");

  await listOf(lab, SMALL_SLIDES);
  const path = info.outputPath("talk.html");
  await writeFile(path, await lab.download(lab.button("Save as a file")));
  await page.evaluate("localStorage.clear()");
  const reopened = await page.context().newPage();
  await reopened.goto(pathToFileURL(path).href);
  await expect(reopened.locator(".steps")).toContainText("1 of 3");
});

test("a failure to store or to copy stays in sight", async ({ lab, page }) => {
  await page.clock.install();
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
    const writeText = () => Promise.reject(new Error("refused"));
    Object.defineProperty(navigator, "clipboard", { value: { writeText } });
  });
  await listOf(lab, SMALL_SLIDES);
  await lab.button("Copy the talk's link").click();
  await page.clock.fastForward(60_000);
  await expect(page.getByRole("dialog")).toContainText("This browser will not store the talk.");
  await expect(lab.field("Text to copy")).toHaveValue(/#\/talk\?count=3&.*&end=1$/);
});
