import "server-only";
import { promisify } from "node:util";
import { deflateRaw, inflateRaw } from "node:zlib";
import { and, eq } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { type Import, importChunks, imports } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { MAX_CSV_BYTES } from "@/lib/orders/limits";
import { slices } from "@/lib/orders/pace";
import { Refusal } from "@/lib/runtime/refusal";
import { after, DAY } from "@/lib/runtime/time";
import { lockImport, updateImport } from "./hold-import";
import { checkUnfinished } from "./sandbox-limits";

const CHUNK_BYTES = 256 * 1024;
const [compress, expand] = [promisify(deflateRaw), promisify(inflateRaw)];

export async function openImport(
  caller: Caller,
  file: Pick<Import, "id" | "fileName" | "encoding" | "mapping">,
): Promise<void> {
  await inWorkspace(caller, async (tx) => {
    await checkUnfinished(tx);
    const row = { ...file, state: "uploading", runId: caller.runId, expiresAt: after(DAY) } as const;
    const opened = await tx.insert(imports).values(row).onConflictDoNothing().returning({ id: imports.id });
    if (opened.length === 0) throw new Refusal("conflict", "This upload has begun already. Upload the file again.");
    // An API call is one step in the log: its import, or its refusal.
    if (file.fileName)
      await record(tx, caller, { tool: "upload_orders", target: `import:${file.id}`, decision: "allowed" });
  });
}

/** Adds the bytes at `start` of the file. They must follow on from what is there, so none is lost or stored twice. */
export async function appendToFile(caller: Caller, id: string, start: number, bytes: Uint8Array): Promise<void> {
  const size = start + bytes.length;
  if (size > MAX_CSV_BYTES) {
    const limit = `${MAX_CSV_BYTES / 2 ** 30} GiB`;
    throw new Refusal("too_large", `The file is larger than ${limit}. Export a shorter range of dates.`);
  }
  const chunks: (typeof importChunks.$inferInsert)[] = [];
  for (const slice of slices(bytes, CHUNK_BYTES)) {
    chunks.push({
      importId: id,
      start: start + chunks.length * CHUNK_BYTES,
      data: await compress(slice, { level: 1 }),
    });
  }
  await inWorkspace(caller, async (tx) => {
    const stored = await lockImport(tx, id, ["uploading"]);
    if (stored.size !== start) throw new Refusal("conflict", "A part of the file went missing. Upload it again.");
    if (chunks.length > 0) await tx.insert(importChunks).values(chunks);
    await updateImport(tx, caller, id, { size });
  });
}

/** Stores a body as it arrives, and holds about one chunk of it at a time. */
export async function storeFile(
  caller: Caller,
  id: string,
  body: AsyncIterable<Uint8Array> | Uint8Array[],
): Promise<void> {
  const waiting: Uint8Array[] = [];
  let [stored, received] = [0, 0];
  for await (const piece of body) {
    waiting.push(piece);
    received += piece.length;
    if (received - stored < 4 * CHUNK_BYTES) continue;
    await appendToFile(caller, id, stored, Buffer.concat(waiting.splice(0)));
    stored = received;
  }
  await appendToFile(caller, id, stored, Buffer.concat(waiting));
}

/** The chunk that begins at `start`, which is empty at the end of the file. */
export async function readChunk(tx: Tx, id: string, start: number): Promise<Uint8Array> {
  const [chunk] = await tx
    .select({ data: importChunks.data })
    .from(importChunks)
    .where(and(eq(importChunks.importId, id), eq(importChunks.start, start)));
  return chunk ? expand(chunk.data) : new Uint8Array();
}
