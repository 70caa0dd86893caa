import "server-only";
import { count, inArray, sql } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import { messages } from "@/db/schema";

/** What loading these tickets' threads would bring into memory. */
export async function threadSize(tx: Tx, ticketIds: string[]): Promise<{ messages: number; bytes: number }> {
  const { text, html, hiddenText } = messages;
  const each = sql`octet_length(${text}) + coalesce(octet_length(${html}), 0) + coalesce(octet_length(${hiddenText}), 0)`;
  const size = { messages: count(), bytes: sql`coalesce(sum(${each}), 0)`.mapWith(Number) };
  return only(await tx.select(size).from(messages).where(inArray(messages.ticketId, ticketIds)));
}
