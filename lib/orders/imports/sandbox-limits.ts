import "server-only";
import { ne, sum } from "drizzle-orm";
import { inWorkspace, only, type Tx } from "@/db/client";
import { imports } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { charge } from "@/lib/auth/rate-limit";
import { MAX_ERRORS, SANDBOX } from "@/lib/orders/limits";
import { Refusal } from "@/lib/runtime/refusal";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";

export async function inSandbox(tx: Tx): Promise<boolean> {
  return (await loadWorkspace(tx)).sandboxUntil !== null;
}

export async function checkUnfinished(tx: Tx): Promise<void> {
  if ((await inSandbox(tx)) && (await tx.$count(imports, ne(imports.state, "done"))) >= SANDBOX.unfinished) {
    throw new Refusal("conflict", `A demo sandbox keeps ${SANDBOX.unfinished} unfinished imports. Discard one first.`);
  }
}

/** For a sandbox whose import `id` is about to hold rows up to `lastRow`. */
export async function checkSandboxRows(tx: Tx, id: string, lastRow: number): Promise<void> {
  const others = only(
    await tx
      .select({ rows: sum(imports.lastRow) })
      .from(imports)
      .where(ne(imports.id, id)),
  );
  if (Number(others.rows) + lastRow <= SANDBOX.rows) return;
  throw new Refusal("too_large", `A demo sandbox imports up to ${SANDBOX.rows.toLocaleString("en")} rows in all.`);
}

/** Another mapping or encoding reads the whole file again, which costs as much as an upload. */
export async function chargeRereading(caller: Caller): Promise<void> {
  if (await inWorkspace(caller, inSandbox)) await charge("sandboxUpload", caller.workspaceId);
}

export async function errorsKept(tx: Tx): Promise<number> {
  return (await inSandbox(tx)) ? SANDBOX.errors : MAX_ERRORS;
}
