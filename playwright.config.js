import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/support/chromium.js";

export default defineConfig({
  testDir: "tests/browser",
  // A page uses every core while it trains, but most of a test is waiting for it.
  workers: 2,
  fullyParallel: true,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    launchOptions,
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
    contextOptions: { reducedMotion: "reduce" },
  },
});
