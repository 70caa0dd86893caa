import "server-only";
import { createHash } from "node:crypto";
import { inWorkspace } from "@/db/client";
import type { Import } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { rowReader } from "@/lib/orders/csv/read-rows";
import { clearFindings, step } from "./hold-import";
import { dropStaged, stageRows } from "./staged-rows";
import { readChunk } from "./stored-file";

/** Turns the stored file into staged rows. No order is touched before its last byte has been read. */
export async function readFile(caller: Caller, { id, encoding, mapping }: Import): Promise<Import> {
  let chunk = await inWorkspace(caller, (tx) => readChunk(tx, id, 0));
  const reader = rowReader(chunk, encoding, mapping);
  await step(caller, id, async (tx) => {
    await dropStaged(tx, id);
    return { ...(await clearFindings(tx, id)), lastRow: 0 };
  });

  const hash = createHash("sha256");
  while (chunk.length > 0) {
    hash.update(chunk);
    const rows = await reader.read(chunk);
    await step(caller, id, async (tx, current) => {
      const position = current.position + chunk.length;
      await stageRows(tx, id, rows);
      chunk = await readChunk(tx, id, position);
      return { position, lastRow: rows.at(-1)?.number ?? current.lastRow };
    });
  }

  const rows = await reader.end();
  return step(caller, id, async (tx, current) => {
    await stageRows(tx, id, rows);
    const lastRow = rows.at(-1)?.number ?? current.lastRow;
    return { state: "checking", position: 0, lastRow, style: reader.style, fileHash: hash.digest("hex") };
  });
}
