import "server-only";
import { eq, sql } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { type Message, messages, rawMails, type Ticket, tickets } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { found } from "@/lib/runtime/refusal";
import { MAX_MAIL_BYTES } from "./limits";

export type MailSource = { message: Message; ticket: Ticket; source: Uint8Array; size: number };

/** A message with the first `most` bytes of the mail that it came in. */
export function viewSource(person: Person, messageId: string, most = MAX_MAIL_BYTES): Promise<MailSource> {
  const source = sql`substring(${rawMails.source} for ${most}::int)`.mapWith(rawMails.source);
  const size = sql`octet_length(${rawMails.source})`.mapWith(Number);
  return inWorkspace(person, async (tx) => {
    const [row] = await tx
      .select({ message: messages, ticket: tickets, source, size })
      .from(messages)
      .innerJoin(tickets, eq(tickets.id, messages.ticketId))
      .innerJoin(rawMails, eq(rawMails.id, messages.rawMailId))
      .where(eq(messages.id, messageId));
    return found(row, "mail");
  });
}
