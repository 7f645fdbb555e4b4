// The test runner's fixtures: a host, and the page under test.

import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { startHost } from "./host.js";
import { canvases } from "./lab.js";

class Lab {
  constructor(page, host) {
    Object.assign(this, { page, host, main: page.locator("main"), alert: page.getByRole("alert") });
  }

  /** Loads the page afresh. */
  async open(link, status = "done") {
    await this.page.goto("about:blank");
    await this.page.goto(this.host.url + link);
    await this.reaches(status);
  }

  /** Changes the link of the open page. */
  async go(link, status = "done") {
    await this.page.evaluate(
      (link) =>
        new Promise((resolve) => {
          addEventListener("hashchange", () => setTimeout(resolve), { once: true });
          location.hash = link;
        }),
      link,
    );
    await this.reaches(status);
  }

  /** This looks at every frame, where an `expect` would soon look only twice a second. */
  async reaches(status) {
    const hasStatus = (status) => document.querySelector("main")?.dataset.status === status;
    await this.page.waitForFunction(hasStatus, status, { timeout: 60_000 });
  }

  get link() {
    return new URL(this.page.url()).hash;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  field(name) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  async type(name, text) {
    await this.field(name).fill(text);
    await this.field(name).press("Enter");
  }

  unfold(name) {
    return this.page.locator("summary", { hasText: name }).first().click();
  }

  /** Opens a section of the figures. */
  async section(name) {
    await this.page.getByRole("group", { name: "Sections" }).getByRole("button", { name }).click();
    await this.reaches("done");
  }

  /** Opens each section in turn, and gives the names of its figures that are drawn on canvases. */
  async *sections() {
    for (const name of await this.page.locator(".sections button").allTextContents()) {
      await this.section(name);
      const figures = this.page.locator("[data-figure]:has(canvas)");
      yield figures.evaluateAll((all) => all.map((figure) => figure.dataset.figure));
    }
  }

  /** Chooses an item of a figure's menu. */
  async choose(figure, item) {
    await this.page
      .locator(`[data-figure=${figure}] .tools`)
      .getByRole("button", { name: /^Save or share/ })
      .click();
    await this.button(item).click();
  }

  /** The file that an item of a figure's menu saves. */
  save(figure, item = "Save as SVG") {
    return this.download({ click: () => this.choose(figure, item) });
  }

  /** The text of one of the files behind Download CSV. */
  async otherFormat(name) {
    await this.button("Other formats").click();
    return (await this.download(this.button(name))).toString();
  }

  canvas(figure, index = 0) {
    return this.page.locator(`[data-figure=${figure}] canvas`).nth(index);
  }

  canvases(selector) {
    return this.page.evaluate(canvases, selector);
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFile(await download.path());
  }

  async csv() {
    const isTour = this.link.startsWith("#/tour");
    const file = isTour
      ? this.save(await this.page.locator(".figure").getAttribute("data-figure"), "Download CSV")
      : this.download(this.button("Download CSV"));
    return (await file).toString();
  }

  /** The CSV's rows, by column name. */
  async rows() {
    const [names, ...rows] = (await this.csv())
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    return rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const host = await startHost();
    await use(host);
    host.stop();
  },
  /** Whether the test makes the page or its workers throw. */
  expectsErrors: [false, { option: true }],
  lab: async ({ page, host, expectsErrors }, use) => {
    const faults = [];
    page.on("pageerror", (error) => expectsErrors || faults.push(error.message));
    page.on(
      "request",
      (request) => request.url().includes(new URL(host.url).host) || faults.push(`asked for ${request.url()}`),
    );
    await use(new Lab(page, host));
    expect(faults).toEqual([]);
  },
});

export { expect };
