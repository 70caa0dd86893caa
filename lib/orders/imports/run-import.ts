import "server-only";
import { inWorkspace } from "@/db/client";
import type { Import, ImportState } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { Refusal } from "@/lib/runtime/refusal";
import { lockImport, Superseded, step, updateImport } from "./hold-import";
import { readFile } from "./read-file";
import { dropStaged } from "./staged-rows";
import { walkOrders } from "./walk-orders";

const RUNNING: ImportState[] = ["reading", "checking", "importing"];

/** A step takes well under a second, so a run this quiet has most likely died with its server. */
const SILENCE_MS = 10_000;

export function isRunning({ state }: Import): boolean {
  return RUNNING.includes(state);
}

export function isInterrupted(file: Import): boolean {
  return isRunning(file) && Date.now() - file.heardAt.getTime() > SILENCE_MS;
}

/** Safe even if the last run is still alive: that one stops at its next step. */
export function resumeImport(caller: Caller, id: string): Promise<Import> {
  return inWorkspace(caller, async (tx) => {
    await lockImport(tx, id, RUNNING);
    await record(tx, caller, { tool: "resume_import", target: `import:${id}`, decision: "allowed" });
    return updateImport(tx, caller, id, {});
  });
}

async function readOrExplain(caller: Caller, file: Import): Promise<Import> {
  try {
    return await readFile(caller, file);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return step(caller, file.id, async (tx) => {
      const target = `import:${file.id}`;
      await record(tx, caller, { tool: "import_orders", target, decision: "denied", reason: error.reason });
      await dropStaged(tx, file.id);
      return { state: "mapping", problem: error.message, lastRow: 0 };
    });
  }
}

/** Takes an import from the page as far as it goes without a person: to its preview, or to the end. */
export async function runImport(caller: Caller, held: Import): Promise<void> {
  try {
    const file = held.state === "reading" ? await readOrExplain(caller, held) : held;
    if (isRunning(file)) await walkOrders(caller, file);
  } catch (error) {
    if (!(error instanceof Superseded)) throw error;
  }
}
