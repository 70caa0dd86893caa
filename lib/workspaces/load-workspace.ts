import "server-only";
import { only, type Tx } from "@/db/client";
import { type Workspace, workspaces } from "@/db/schema";

/** Row-level security leaves exactly one row: the transaction's own. */
export async function loadWorkspace(tx: Tx): Promise<Workspace> {
  return only(await tx.select().from(workspaces));
}
