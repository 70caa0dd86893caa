import "server-only";
import { eq } from "drizzle-orm";
import { inWorkspace, only, type Tx } from "@/db/client";
import { type Import, type ImportState, importClaims, importErrors, imports } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { found, Refusal } from "@/lib/runtime/refusal";

export const STALE_IMPORT = "This import has moved on since the page was loaded. Here is where it stands.";

/** A run's next step found that its import was taken over or discarded. */
export class Superseded extends Refusal {
  constructor() {
    super("conflict", "The import was taken over or discarded on the import page.", { reason: "superseded" });
  }
}

function lock(tx: Tx, id: string): Promise<Import[]> {
  return tx.select().from(imports).where(eq(imports.id, id)).for("no key update");
}

export async function lockImport(tx: Tx, id: string, states: readonly ImportState[]): Promise<Import> {
  const row = found((await lock(tx, id))[0], "import");
  if (!states.includes(row.state)) throw new Refusal("conflict", STALE_IMPORT);
  return row;
}

/** Changes a locked import, and makes the caller's run the one that holds it. */
export async function updateImport(tx: Tx, caller: Caller, id: string, changes: Partial<Import>): Promise<Import> {
  const held = { ...changes, runId: caller.runId, heardAt: new Date() };
  return only(await tx.update(imports).set(held).where(eq(imports.id, id)).returning());
}

/** One step of a run. Its work commits with the progress that it returns, so an import can go on from any step. */
export function step(
  caller: Caller,
  id: string,
  work: (tx: Tx, current: Import) => Promise<Partial<Import>>,
): Promise<Import> {
  return inWorkspace(caller, async (tx) => {
    const [current] = await lock(tx, id);
    if (current?.runId !== caller.runId) throw new Superseded();
    return updateImport(tx, caller, id, await work(tx, current));
  });
}

/** Drops what an earlier pass found, and returns the import's fields for the start of a new one. */
export async function clearFindings(tx: Tx, id: string): Promise<Partial<Import>> {
  await tx.delete(importErrors).where(eq(importErrors.importId, id));
  await tx.delete(importClaims).where(eq(importClaims.importId, id));
  return { position: 0, created: 0, updated: 0, unchanged: 0, refused: 0, questions: [] };
}
