import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { run } from "./prepare.mjs";

/** @returns {string | undefined} */
function findChromium() {
  const onPath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => ["chromium", "google-chrome"].map((name) => path.join(folder, name)));
  return process.env.CHROMIUM_PATH ?? [chromium.executablePath(), ...onPath].find((file) => existsSync(file));
}

/** @returns {void} */
export function ensureChromium() {
  if (findChromium()) return;
  console.error("Installing Chromium…");
  // Debian's package brings its own libraries and needs no download from Playwright's hosts.
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release")) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium", "fonts-liberation"], {
      env: { DEBIAN_FRONTEND: "noninteractive" },
    });
  } else {
    run("npx", ["playwright", "install", "chromium"]);
  }
}

/** @returns {import("@playwright/test").LaunchOptions} */
export function launchOptions() {
  return {
    executablePath: findChromium(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  };
}
