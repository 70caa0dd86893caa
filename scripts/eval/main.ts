import { readFileSync, statSync } from "node:fs";
import { parseArgs } from "node:util";
import { createModel, type Model } from "@/lib/assistant/models/models";
import { Refusal } from "@/lib/runtime/refusal";
import { settings } from "@/lib/runtime/settings";
import { loadTasks, parseLabelMap, toJsonl } from "./load-tasks";
import { OWN_TASKS } from "./own-tasks";
import { type Result, runTask } from "./run-task";
import { formatReport, score } from "./score";
import type { Task } from "./task";
import { tauBenchTasks } from "./tau-bench";

const USAGE = `Usage: npm run eval -- [FILE.jsonl] [options]

Scores the configured model on the project's own tasks, or on FILE. See docs/digests.md.

  --map LABEL=INTENT[,INTENT]  What counts as right for a label. '*=' leaves other labels unscored
  --tau-bench FOLDER           Take the tasks from tau-bench's retail data
  --limit N                    Only the first N tasks
  --misses                     List every miss, and not only wrong proposals
  --json                       Print one JSON object (with npm run --silent)`;

const OPTIONS = {
  map: { type: "string", multiple: true },
  "tau-bench": { type: "string" },
  limit: { type: "string" },
  misses: { type: "boolean" },
  json: { type: "boolean" },
  help: { type: "boolean" },
} as const;

const MAX_FILE_BYTES = 100 * 2 ** 20;
const GIVE_UP_AFTER = 3;

function readTaskFile(file: string): string {
  if (statSync(file).size > MAX_FILE_BYTES) throw new Refusal("too_large", `${file} is larger than 100 MB.`);
  return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
}

/** One call at a time, which stays within a provider's rate limit. */
async function runAll(model: Model, tasks: Task[]): Promise<Result[]> {
  const results: Result[] = [];
  for (const task of tasks) {
    if (process.stderr.isTTY) process.stderr.write(`${results.length}/${tasks.length}\r`);
    results.push(await runTask(model, task));
    if (results.length === Math.min(GIVE_UP_AFTER, tasks.length) && results.every(({ failure }) => failure))
      throw new Refusal("model_unavailable", `Every call so far has failed. ${results[0]?.failure}`);
  }
  return results;
}

async function evaluate(args: string[]): Promise<string> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) return USAGE;
  const { limit, "tau-bench": folder } = values;
  const [file] = positionals;
  if (positionals.length + (folder ? 1 : 0) > 1) throw new Refusal("invalid_input", "Name one source of tasks.");
  if (limit !== undefined && !/^[1-9]\d*$/.test(limit))
    throw new Refusal("invalid_input", "--limit must be a whole number from 1.");

  const jsonl = file ? readTaskFile(file) : toJsonl(folder ? tauBenchTasks(folder) : OWN_TASKS);
  const tasks = loadTasks(jsonl, parseLabelMap(values.map ?? [])).slice(0, Number(limit ?? Infinity));
  const model = await createModel(settings());
  const report = score(model.modelId, await runAll(model, tasks));
  return values.json ? JSON.stringify(report) : formatReport(report, values.misses ?? false);
}

export async function main(args: string[]): Promise<number> {
  try {
    console.log(await evaluate(args));
    return 0;
  } catch (error) {
    // Refusals have a code, and so have Node's errors for a bad option, path or encoding.
    if (!(error instanceof Error && "code" in error)) throw error;
    console.error(error.message);
    return 1;
  }
}
