import { INTENTS, type Intent } from "@/db/vocabulary";
import { Refusal } from "@/lib/runtime/refusal";
import { type Task, taskRow } from "./task";

const MAX_ERRORS = 10;

/** A data set's labels, and the intents that count as right for each. `*` stands for any label not listed. */
export type LabelMap = Map<string, Intent[]>;

const asIntent = (name: string): Intent | undefined => INTENTS.find((intent) => intent === name);

/** Reads `LABEL=INTENT,INTENT` pairs. */
export function parseLabelMap(pairs: string[]): LabelMap {
  return new Map(
    pairs.map((pair) => {
      const [, label, names = ""] = /^(.+)=(.*)$/.exec(pair) ?? [];
      const wanted = names.split(",").filter(Boolean);
      const intents = wanted.flatMap((name) => asIntent(name) ?? []);
      if (label && intents.length === wanted.length) return [label, intents];
      throw new Refusal("invalid_input", `--map ${pair}: write LABEL=INTENT, with one of ${INTENTS.join(", ")}.`);
    }),
  );
}

/** The task, or what is wrong with the row. */
function toTask(row: unknown, line: number, labels: LabelMap): Task | string {
  const { data, error } = taskRow.safeParse(row);
  if (error)
    return error.issues
      .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
      .join("; ");
  const own = asIntent(data.label);
  const intents = labels.get(data.label) ?? (own ? [own] : labels.get("*"));
  if (intents) return { ...data, line, intents };
  return `"${data.label}" is no intent. Add --map '${data.label}=INTENT', or --map '*=' to leave other labels unscored`;
}

function parseLine(text: string, line: number, labels: LabelMap): Task | string {
  try {
    return toTask(JSON.parse(text), line, labels);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return `is not JSON (${error.message}). The file must be UTF-8, with one object a line`;
  }
}

/** Checks every line before any model is called, so that a bad file costs no tokens. */
export function loadTasks(jsonl: string, labels: LabelMap = new Map()): Task[] {
  const tasks: Task[] = [];
  const firstLines = new Map<string, number>();
  for (const [index, text] of jsonl.split(/\r\n?|\n/).entries()) {
    if (!text.trim()) continue;
    const task = parseLine(text, index + 1, labels);
    if (typeof task !== "string") tasks.push(task);
    else if (!firstLines.has(task)) firstLines.set(task, index + 1);
    if (firstLines.size === MAX_ERRORS) break;
  }
  const errors = [...firstLines].map(([problem, line]) => `Line ${line}: ${problem}.`);
  if (errors.length > 0) throw new Refusal("invalid_input", errors.join("\n"));
  if (tasks.length === 0) throw new Refusal("invalid_input", "The file holds no tasks.");
  return tasks;
}

export const toJsonl = (rows: object[]): string => rows.map((row) => JSON.stringify(row)).join("\n");
