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

  reaches(status) {
    return expect(this.main).toHaveAttribute("data-status", status);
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
    return (await this.download(this.button("Download CSV"))).toString();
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
