import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/launch/chromium.mjs";

export default defineConfig({
  // Attacks first, so that their one long file starts early.
  projects: ["attacks", "flows"].map((name) => ({ name, testDir: `e2e/${name}` })),
  // Each worker runs its own server and browser.
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 15_000,
    viewport: { width: 1360, height: 900 },
    screenshot: "only-on-failure",
    launchOptions: launchOptions(),
  },
});
