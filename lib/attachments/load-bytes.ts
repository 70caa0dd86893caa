import "server-only";
import { setImmediate } from "node:timers/promises";
import { type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { inWorkspace } from "@/db/client";
import type { Actor } from "@/lib/auth/actor";

const SLICE = 1024 ** 2;

/** One row's bytes, or null. They come in slices, as the embedded database stalls the server for a whole query. */
export async function loadBytes(actor: Actor, column: PgColumn, where: SQL | undefined): Promise<Buffer | null> {
  const slices: Buffer[] = [];
  do {
    const from = slices.length * SLICE + 1;
    const slice = sql<string | null>`encode(substring(${column} from ${from}::int for ${SLICE}::int), 'base64')`;
    const [row] = await inWorkspace(actor, (tx) => tx.select({ slice }).from(column.table).where(where));
    if (typeof row?.slice !== "string") return null;
    slices.push(Buffer.from(row.slice, "base64"));
    await setImmediate();
  } while (slices.at(-1)?.length === SLICE);
  return Buffer.concat(slices);
}
