import "server-only";
import { and, eq, inArray, isNull } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { customerChanges, messages, notes, type Ticket } from "@/db/schema";
import { moveTerms } from "./search-terms";

/** Gives one ticket all that was said on the others. The caller holds every lock. */
export async function moveThreads(tx: Tx, from: Ticket[], ticketId: string): Promise<void> {
  const ids = from.map(({ id }) => id);
  // A message without a heading has its ticket's, which it is about to leave behind.
  for (const { id, customerEmail: email, customerName: name, subject } of from) {
    await tx
      .update(messages)
      .set({ heading: { email, name, subject } })
      .where(and(eq(messages.ticketId, id), isNull(messages.heading)));
  }
  await tx.update(messages).set({ ticketId }).where(inArray(messages.ticketId, ids));
  await tx.update(notes).set({ ticketId }).where(inArray(notes.ticketId, ids));
  await moveTerms(tx, ids, ticketId);

  // A page that still shows an earlier customer now posts to this ticket, and must be refused here too.
  for (const change of await tx.select().from(customerChanges).where(inArray(customerChanges.ticketId, ids))) {
    await tx
      .insert(customerChanges)
      .values({ ...change, ticketId })
      .onConflictDoNothing();
  }
}
