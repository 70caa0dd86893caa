import "server-only";
import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Tx } from "@/db/client";
import { type Message, messages, type Ticket, tickets } from "@/db/schema";
import { rowId } from "@/lib/runtime/inputs";
import { found } from "@/lib/runtime/refusal";

/** A merged ticket's id stands for the ticket that stayed. No loader returns a merged ticket, so nothing is added to one. */
export const stayingId = (id: string): SQL =>
  sql`(select coalesce(asked.merged_into, asked.id) from ${tickets} asked where asked.id = ${id})`;

/** The ids of a ticket and of those merged into it, as an array. Proposals are signed with theirs, so they cannot move. */
export const withMerged = (id: string): SQL =>
  sql`(array(select part.id from ${tickets} part where part.merged_into = ${stayingId(id)}) || ${stayingId(id)})`;

const selectTicket = (tx: Tx, id: string) =>
  tx
    .select()
    .from(tickets)
    .where(and(eq(tickets.id, stayingId(id)), isNull(tickets.mergedInto)));

export async function loadTicket(tx: Tx, id: string): Promise<Ticket> {
  return found((await selectTicket(tx, id))[0], "ticket");
}

export async function lockTicket(tx: Tx, id: string): Promise<Ticket> {
  const [ticket] = await selectTicket(tx, id).for("no key update");
  // Either there is none, or it was merged while we waited for its lock.
  return ticket ?? lockTicket(tx, (await loadTicket(tx, id)).id);
}

/** Oldest first. */
export function loadThread(tx: Tx, ticketId: string): Promise<Message[]> {
  return tx
    .select()
    .from(messages)
    .where(eq(messages.ticketId, stayingId(ticketId)))
    .orderBy(messages.id);
}

export const ticketIdInput = z.object({ ticketId: rowId });
