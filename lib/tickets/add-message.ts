import "server-only";
import { eq } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import { type Message, messages, type Ticket, tickets } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Actor } from "@/lib/auth/actor";
import type { MailBody, ParsedMail } from "@/lib/mail/parsed-mail";
import { isUnverified } from "@/lib/mail/senders/is-unverified";
import { indexTickets } from "./search-terms";

export type Incoming = MailBody &
  Pick<ParsedMail, "fromEmail" | "fromName" | "subject" | "attachments"> &
  Pick<Message, "kind"> &
  Partial<Pick<Message, "rawMailId" | "mailId" | "contentHash" | "filingHash" | "claim" | "senderCheck" | "confirmed">>;

type Standing = Parameters<typeof isUnverified>[0] & Pick<Message, "hiddenText">;
type State = Pick<Ticket, "status" | "revision" | "senderUnverified" | "hasHiddenText" | "lastMessageAt">;

/** A ticket once this message of its customer's is on it. */
export function stateWith(message: Standing, ticket?: Ticket): State {
  return {
    status: "open",
    revision: (ticket?.revision ?? 0) + 1,
    senderUnverified: ticket?.senderUnverified || isUnverified(message),
    hasHiddenText: ticket?.hasHiddenText || message.hiddenText !== null,
    lastMessageAt: new Date(),
  };
}

/** Files a mail on a locked ticket, or on a new one. */
export async function addMessage(tx: Tx, caller: Actor, incoming: Incoming, existing?: Ticket): Promise<string> {
  const { fromEmail: email, fromName: name, subject, ...rest } = incoming;
  const message = { author: "customer" as const, ...rest };
  const { kind } = message;
  const state = stateWith(message, existing);
  const automatic = kind !== "message" && { status: "automatic" as const, senderUnverified: true };

  const { id } =
    existing ??
    only(
      await tx
        .insert(tickets)
        .values({ subject, customerEmail: email, customerName: name, ...state, ...automatic })
        .returning({ id: tickets.id }),
    );
  // A contact's answer needs a look but no new reading. An out-of-office reply needs neither.
  const { status, lastMessageAt } = state;
  const change = kind === "message" ? state : kind === "contact_answer" && { status, lastMessageAt };
  if (existing && change) await tx.update(tickets).set(change).where(eq(tickets.id, id));
  await tx.insert(messages).values({ ticketId: id, heading: { email, name, subject }, ...message });
  await indexTickets(tx, [{ ticketId: id, texts: [subject, email, name, message.text] }]);

  await record(tx, caller, {
    tool: "ingest_message",
    target: `ticket:${id}`,
    args: message.contentHash,
    decision: "allowed",
    reason: message.hiddenText ? "hidden_text" : kind,
  });
  return id;
}
