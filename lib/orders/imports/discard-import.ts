import "server-only";
import { and, eq, ne } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { imports } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { found } from "@/lib/runtime/refusal";

/** Removes an unfinished import with all that is stored for it. Orders that it has written stay. */
export function dropImport(tx: Tx, id: string): Promise<{ id: string }[]> {
  return tx
    .delete(imports)
    .where(and(eq(imports.id, id), ne(imports.state, "done")))
    .returning({ id: imports.id });
}

export function discardImport(caller: Caller, id: string): Promise<void> {
  return inWorkspace(caller, async (tx) => {
    found((await dropImport(tx, id))[0], "unfinished import");
    await record(tx, caller, { tool: "discard_import", target: `import:${id}`, decision: "allowed" });
  });
}
