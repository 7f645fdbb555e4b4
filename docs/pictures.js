// Takes the README's screenshot and the preview image. Start it with scripts/pictures.

import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/browser/support/chromium.js";
import { startHost } from "../tests/browser/support/host.js";

const ONLY_THE_FIGURE = `.hand, .steps, .dock, .figure > header { display: none !important }
  .present { font-size: 19px } .present h1 { font-size: 2.7em } .alone .stage { padding: 5em 1.6em 3em }`;
const PICTURES = [
  ["docs/screenshot.png", "#/curves", 1440, 900, ""],
  ["static/preview.png", "#/curves?figure=weights&mode=present", 1200, 630, ONLY_THE_FIGURE],
];

const [host, browser] = await Promise.all([startHost(), chromium.launch(launchOptions)]);
for (const [path, link, width, height, style] of PICTURES) {
  const page = await browser.newPage({ viewport: { width, height } });
  await page.goto(host.url);
  if (style) await page.addStyleTag({ content: style });
  await page.goto(host.url + link);
  await page.waitForSelector("[data-status=done]");
  await page.screenshot({ path });
}
await browser.close();
host.stop();
