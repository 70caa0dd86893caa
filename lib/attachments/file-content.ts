import "server-only";
import { setImmediate } from "node:timers/promises";
import { and, eq } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { attachmentChunks as chunks } from "@/db/schema";
import type { Actor } from "@/lib/auth/actor";
import type { FileKey } from "./load-files";

/** The embedded database stalls the server for a whole query, so a file is moved a piece at a time. */
const CHUNK_BYTES = 512 * 1024;

/** Even an empty file has one. */
export function chunksOf({ messageId, position }: FileKey, content: Uint8Array): (typeof chunks.$inferInsert)[] {
  return Array.from({ length: Math.floor(content.length / CHUNK_BYTES) + 1 }, (_, index) => {
    const start = index * CHUNK_BYTES;
    return { messageId, position, index, content: content.subarray(start, start + CHUNK_BYTES) };
  });
}

/** Safe to repeat after an interruption. */
export async function storeContent(actor: Actor, file: FileKey, content: Uint8Array): Promise<void> {
  for (const chunk of chunksOf(file, content)) {
    await inWorkspace(actor, (tx) => tx.insert(chunks).values(chunk).onConflictDoNothing());
    await setImmediate();
  }
}

/** Undefined if the raw mail did not give the file up. */
export async function loadContent(actor: Actor, { messageId, position }: FileKey): Promise<Buffer | undefined> {
  const parts: Uint8Array[] = [];
  do {
    const next = and(eq(chunks.messageId, messageId), eq(chunks.position, position), eq(chunks.index, parts.length));
    const [chunk] = await inWorkspace(actor, (tx) => tx.select({ content: chunks.content }).from(chunks).where(next));
    if (!chunk) return undefined;
    parts.push(chunk.content);
    await setImmediate();
  } while (parts.at(-1)?.length === CHUNK_BYTES);
  return Buffer.concat(parts);
}
