import "server-only";
import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { messages, notes, type Ticket, tickets } from "@/db/schema";
import { MAX_SUBJECT_CHARS } from "@/lib/mail/limits";
import { moveTerms } from "./search-terms";

/** The reader sees one subject. An order that only the other one names would be lost, and the wrong order refunded. */
async function keepNumbers(tx: Tx, { subject }: Ticket, ticketId: string): Promise<void> {
  const other = sql`${sql.param(subject, tickets.subject)}::text`;
  const hasNewNumber = sql`exists (
    select from regexp_matches(${other}, '[0-9]{2,}', 'g') number
    where number[1] <> all(regexp_split_to_array(${tickets.subject}, '[^0-9]+')))`;
  await tx
    .update(tickets)
    .set({ subject: sql`left(${tickets.subject} || '; ' || ${other}, ${MAX_SUBJECT_CHARS})` })
    .where(and(eq(tickets.id, ticketId), hasNewNumber));
}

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
  for (const ticket of from) await keepNumbers(tx, ticket, ticketId);
}
