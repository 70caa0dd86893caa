import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";

/**
 * `asserted` is a test that saw the wrong thing happen. `crashed` is any other failure, which shows only that the
 * code no longer runs.
 * @typedef {{ outcome: "passed" } | { outcome: "asserted" | "crashed", test: string, message: string }} Result
 */

/**
 * Runs test files in a copy of the project, up to the first failure.
 * @param {string} copy
 * @param {string[]} files
 * @returns {Result}
 */
export function runTests(copy, files) {
  const reportFile = path.join(copy, "report.json");
  rmSync(reportFile, { force: true });
  const options = ["--bail=1", "--maxWorkers=1", "--no-cache", "--reporter=json", `--outputFile=${reportFile}`];
  const { status, signal, stderr } = spawnSync(
    process.execPath,
    ["node_modules/vitest/vitest.mjs", "run", ...options, ...files],
    { cwd: copy, encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } },
  );
  if (signal || status === 130) throw new Error("The tests were interrupted.");
  if (status === 0) return { outcome: "passed" };

  /** @type {import("vitest/reporters").JsonTestResults["testResults"]} */
  const reports = existsSync(reportFile) ? JSON.parse(readFileSync(reportFile, "utf8")).testResults : [];
  const failed = reports.flatMap((report) => report.assertionResults).find((test) => test.status === "failed");
  const message = failed?.failureMessages?.[0] ?? (reports.find((report) => report.message)?.message || stderr);
  const asserted = failed && /^(?:AssertionError|Error: promise resolved)/.test(message);
  return { outcome: asserted ? "asserted" : "crashed", test: failed?.fullName ?? "no test ran", message };
}
