import "server-only";
import { createHash } from "node:crypto";
import { inWorkspace, type Tx } from "@/db/client";
import type { Import } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { type KeyedRow, rowReader } from "@/lib/orders/csv/read-rows";
import { clearFindings, step } from "./hold-import";
import { checkSandboxRows, inSandbox } from "./sandbox-limits";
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

  const sandbox = await inWorkspace(caller, inSandbox);
  async function stage(tx: Tx, current: Import, rows: KeyedRow[]): Promise<number> {
    const lastRow = rows.at(-1)?.number ?? current.lastRow;
    if (sandbox) await checkSandboxRows(tx, id, lastRow);
    await stageRows(tx, id, rows);
    return lastRow;
  }

  const hash = createHash("sha256");
  while (chunk.length > 0) {
    hash.update(chunk);
    const rows = await reader.read(chunk);
    await step(caller, id, async (tx, current) => {
      const position = current.position + chunk.length;
      chunk = await readChunk(tx, id, position);
      return { position, lastRow: await stage(tx, current, rows) };
    });
  }

  const rows = await reader.end();
  return step(caller, id, async (tx, current) => {
    const lastRow = await stage(tx, current, rows);
    return { state: "checking", position: 0, lastRow, style: reader.style, fileHash: hash.digest("hex") };
  });
}
