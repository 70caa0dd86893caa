import "server-only";
import { eq } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { type Import, importChunks } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { Refusal } from "@/lib/runtime/refusal";
import { after, DAY } from "@/lib/runtime/time";
import { layoutOf } from "./choose-reading";
import { clearFindings, lockImport, STALE_IMPORT, updateImport } from "./hold-import";
import { saveMapping } from "./saved-mappings";

/** The staged rows are all that an import needs from here on, so the file goes. */
export async function beginWriting(
  tx: Tx,
  caller: Caller,
  { id, fileHash, mapping }: Import,
): Promise<Partial<Import>> {
  await tx.delete(importChunks).where(eq(importChunks.importId, id));
  await record(tx, caller, {
    tool: "import_orders",
    target: `import:${id}`,
    args: [fileHash, mapping],
    decision: "allowed",
  });
  return { ...(await clearFindings(tx, id)), state: "importing", expiresAt: after(30 * DAY) };
}

/** `previewId` is the run that made the preview on screen, in case somebody has changed the mapping since. */
export function confirmImport(caller: Caller, id: string, previewId: string): Promise<Import> {
  return inWorkspace(caller, async (tx) => {
    const file = await lockImport(tx, id, ["ready"]);
    if (file.runId !== previewId) throw new Refusal("conflict", STALE_IMPORT);
    if (Object.keys(file.mapping).length > 0) await saveMapping(tx, (await layoutOf(tx, file)).header, file.mapping);
    return updateImport(tx, caller, id, await beginWriting(tx, caller, file));
  });
}
