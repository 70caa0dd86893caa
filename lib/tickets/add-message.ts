import "server-only";
import { eq } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import { messages, type Ticket, tickets } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Actor } from "@/lib/auth/actor";

import type { MailBody, ParsedMail } from "@/lib/mail/parsed-mail";
import { indexTickets } from "./search-terms";

type Incoming = MailBody &
  Pick<ParsedMail, "kind" | "fromEmail" | "fromName" | "subject" | "attachments"> &
  Pick<typeof messages.$inferInsert, "rawMailId" | "mailId" | "contentHash">;

/**
 * Files a customer's message on a locked ticket, or on a new one. No way in has proof of
 * the sender, so every such message marks its ticket unverified.
 */
export async function addMessage(tx: Tx, caller: Actor, incoming: Incoming, existing?: Ticket): Promise<string> {
  const { fromEmail, fromName, subject, ...message } = incoming;
  const fromPerson = message.kind === "message";
  const state = {
    status: fromPerson ? "open" : "automatic",
    revision: (existing?.revision ?? 0) + 1,
    senderUnverified: true,
    hasHiddenText: existing?.hasHiddenText || message.hiddenText !== null,
    lastMessageAt: new Date(),
  } as const;

  const { id } =
    existing ??
    only(
      await tx
        .insert(tickets)
        .values({ subject, customerEmail: fromEmail, customerName: fromName, ...state })
        .returning(),
    );
  // An out-of-office reply is kept on its ticket, but it is nothing new to read or to answer.
  if (existing && fromPerson) await tx.update(tickets).set(state).where(eq(tickets.id, id));
  await tx.insert(messages).values({ ticketId: id, author: "customer", ...message });
  await indexTickets(tx, [{ ticketId: id, texts: [subject, fromEmail, fromName, message.text] }]);

  const reason = message.hiddenText ? "hidden_text" : message.kind;
  await record(tx, caller, {
    tool: "ingest_message",
    target: `ticket:${id}`,
    args: message.contentHash,
    decision: "allowed",
    reason,
  });
  return id;
}
