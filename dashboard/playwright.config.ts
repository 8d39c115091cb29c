import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = (process.env.PATH ?? "").split(delimiter);
// The shell is quicker, as it builds no browser window for each test.
const chromium = ["chromium-headless-shell", "chromium"]
  .flatMap((name) => folders.map((folder) => join(folder, name)))
  .find((file) => existsSync(file));
if (!chromium) throw new Error("The browser tests need `chromium` on PATH");

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  // Each worker runs a server, a database and a browser, so a second gains nothing on two cores.
  workers: 1,
  // Limits for a loaded machine. No test waits for time to pass.
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: {
    locale: "en-GB",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "desktop", grepInvert: /@phone-only/, use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      grep: /@phone/,
      use: {
        viewport: { width: 360, height: 740 },
        isMobile: true,
        hasTouch: true,
        colorScheme: "dark",
      },
    },
  ],
});
