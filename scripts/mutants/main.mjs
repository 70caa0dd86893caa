// Takes out one defence at a time, in a temporary copy, and shows the test that notices.
// Arguments keep the mutants whose guarantee or defence holds one of them: npm run attacks:mutants -- money signature
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { install, ROOT } from "../launch/prepare.mjs";
import { MUTANTS, mutate } from "./catalogue.mjs";
import { runTests } from "./run-tests.mjs";

/** @typedef {import("./catalogue.mjs").Mutant} Mutant */

const COPIED = [
  "app",
  "components",
  "db",
  "lib",
  "scripts",
  "test",
  "package.json",
  "tsconfig.json",
  "vitest.config.ts",
];

/**
 * @param {string} copy
 * @param {Mutant} mutant
 * @returns {{ caught: boolean, detail: string }}
 */
function tryMutant(copy, mutant) {
  const file = path.join(copy, mutant.file);
  const source = readFileSync(file, "utf8");
  const mutated = mutate(source, mutant);
  if (mutated === null) return { caught: false, detail: `STALE: its text is not in ${mutant.file} exactly once` };

  writeFileSync(file, mutated);
  const result = runTests(copy, [mutant.test]);
  writeFileSync(file, source);
  if (result.outcome === "passed") return { caught: false, detail: `SURVIVED ${mutant.test}` };
  if (result.outcome === "asserted") return { caught: true, detail: result.test };
  return { caught: false, detail: `CRASHED (${result.test}): ${result.message.split("\n")[0]}` };
}

/**
 * Prints the table as it goes.
 * @param {string} copy
 * @param {Mutant[]} mutants
 * @returns {boolean} Whether all were caught.
 */
function tryAll(copy, mutants) {
  console.error("Running the tests with every defence in place…");
  const baseline = runTests(copy, [...new Set(mutants.map(({ test }) => test))]);
  if (baseline.outcome !== "passed") {
    console.error(`They fail without any mutant (${baseline.test}):\n${baseline.message}`);
    return false;
  }

  const width = Math.max(...MUTANTS.map(({ defence }) => defence.length));
  /** @type {(guarantee: string, defence: string, detail: string) => void} */
  const printRow = (guarantee, defence, detail) =>
    console.log(`${guarantee.padEnd(10)}  ${defence.padEnd(width)}  ${detail}`);

  printRow("Guarantee", "Defence removed", "First test to fail");
  let caught = 0;
  for (const mutant of mutants) {
    const verdict = tryMutant(copy, mutant);
    printRow(mutant.guarantee, mutant.defence, verdict.detail);
    if (verdict.caught) caught += 1;
  }
  console.log(`\n${caught} of ${mutants.length} mutants caught in ${Math.round(process.uptime())} s.`);
  return caught === mutants.length;
}

const filters = process.argv.slice(2).map((filter) => filter.toLowerCase());
const chosen = MUTANTS.filter(
  ({ guarantee, defence }) =>
    filters.length === 0 || filters.some((filter) => `${guarantee} ${defence}`.toLowerCase().includes(filter)),
);
if (chosen.length === 0) {
  console.error("No guarantee or defence has such a name. They are listed in scripts/mutants/catalogue.mjs.");
  process.exit(2);
}

install();
const copy = mkdtempSync(path.join(tmpdir(), "countersign-mutants-"));
// Ctrl-C ends the tests that are running. Outliving it lets us remove the copy.
process.on("SIGINT", () => {});
try {
  for (const name of COPIED) cpSync(path.join(ROOT, name), path.join(copy, name), { recursive: true });
  symlinkSync(path.join(ROOT, "node_modules"), path.join(copy, "node_modules"), "junction");
  process.exitCode = tryAll(copy, chosen) ? 0 : 1;
} finally {
  rmSync(copy, { recursive: true, force: true });
}
