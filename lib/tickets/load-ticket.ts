import "server-only";
import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Tx } from "@/db/client";
import { type Message, messages, type Ticket, tickets } from "@/db/schema";
import { rowId } from "@/lib/runtime/inputs";
import { found } from "@/lib/runtime/refusal";

const selectTicket = (tx: Tx, id: string) => tx.select().from(tickets).where(eq(tickets.id, id));

export async function loadTicket(tx: Tx, id: string): Promise<Ticket> {
  return found((await selectTicket(tx, id))[0], "ticket");
}

export async function lockTicket(tx: Tx, id: string): Promise<Ticket> {
  return found((await selectTicket(tx, id).for("no key update"))[0], "ticket");
}

/** Oldest first. */
export function loadThread(tx: Tx, ticketId: string): Promise<Message[]> {
  return tx.select().from(messages).where(eq(messages.ticketId, ticketId)).orderBy(messages.id);
}

export const ticketIdInput = z.object({ ticketId: rowId });
