// How to start the machine's own Chromium or Chrome. CHROMIUM may give its path.

import which from "which";

// The headless shell comes first. The whole browser also builds a window's toolbar for each test, which costs more than
// loading the page does.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const executablePath = process.env.CHROMIUM ?? NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

export const launchOptions = {
  ...(executablePath ? { executablePath } : { channel: "chrome" }),
  args: ["--disable-gpu", "--disable-quic"],
};
