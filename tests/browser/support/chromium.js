// How to start the machine's own Chromium or Chrome. CHROMIUM may give its path.

import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const executablePath = process.env.CHROMIUM ?? NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

export const launchOptions = {
  ...(executablePath ? { executablePath } : { channel: "chrome" }),
  args: ["--disable-gpu", "--disable-quic"],
};
