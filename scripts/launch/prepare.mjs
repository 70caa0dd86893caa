// Runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");

const SOURCES = ["package-lock.json", "tsconfig.json", "db", "lib"];

/**
 * Runs a program in the project's folder, and exits if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {{ stdout?: number, env?: Record<string, string> }} [options]
 * @returns {void}
 */
export function run(program, args, { stdout = 1, env = {} } = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: ["ignore", stdout, 2],
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
    // npm and npx are batch files on Windows.
    shell: process.platform === "win32",
  });
  if (status === 0) return;
  console.error(`\`${[program, ...args].join(" ")}\` failed.`, error?.message ?? "");
  process.exit(status ?? 1);
}

/**
 * @param {string[]} inputs Files and folders.
 * @returns {string}
 */
function hashOf(inputs) {
  const hash = createHash("sha256");
  for (const input of inputs) {
    const top = path.join(ROOT, input);
    const names = statSync(top).isDirectory() ? readdirSync(top, { recursive: true, encoding: "utf8" }).sort() : [""];
    for (const name of names) {
      const file = path.join(top, name);
      if (!name.includes(".test.") && statSync(file).isFile())
        hash.update(`${input}/${name}`).update(readFileSync(file));
    }
  }
  return hash.digest("hex");
}

/**
 * Does the work unless `output` was last made from these same inputs.
 * @param {string} output
 * @param {string[]} inputs
 * @param {() => void | Promise<void>} work
 * @returns {Promise<void>}
 */
async function whenStale(output, inputs, work) {
  const stamp = path.join(ROOT, output, ".countersign-stamp");
  const hash = hashOf(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  rmSync(stamp, { force: true });
  await work();
  mkdirSync(path.dirname(stamp), { recursive: true });
  writeFileSync(stamp, hash);
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockfile) {
  const file = path.join(ROOT, lockfile);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {};
}

// Progress goes to standard error, so that a command's --json output stays clean.

/** @returns {void} */
export function install() {
  // npm writes this record last, so an interrupted install has none.
  const installed = packagesIn("node_modules/.package-lock.json");
  const wanted = Object.entries(packagesIn("package-lock.json")).filter(([name, { optional }]) => name && !optional);
  if (wanted.every(([name, { version }]) => installed[name]?.version === version)) return;
  console.error("Installing dependencies…");
  run("npm", ["ci", "--include=dev", "--ignore-scripts"], { stdout: 2 });
}

/** @returns {Promise<void>} */
export function buildCommands() {
  return whenStale("dist", [...SOURCES, "scripts/cli", "scripts/launch"], async () => {
    const { bundle, ENTRIES } = await import("./bundle.mjs");
    await bundle(ROOT, ENTRIES);
  });
}

/** @returns {Promise<void>} */
export function buildApp() {
  const inputs = [...SOURCES, "app", "components", "proxy.ts", "next.config.ts", "postcss.config.mjs"];
  return whenStale(".next", inputs, () => {
    console.error("Building the app…");
    run("npx", ["next", "build"], { stdout: 2, env: { NODE_ENV: "production" } });
  });
}
