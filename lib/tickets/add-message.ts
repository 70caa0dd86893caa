import "server-only";
import { eq } from "drizzle-orm";
import { v7 } from "uuid";
import type { Tx } from "@/db/client";
import { type Message, messages, type Ticket, tickets } from "@/db/schema";
import { recordAll } from "@/lib/audit/record";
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

/** A mail, and the ticket that it goes on. `existing` is that ticket, locked, unless it is a new one. */
export type Filing = { actor: Actor; incoming: Incoming; ticketId: string; existing: Ticket | undefined };

export function toFiling(actor: Actor, incoming: Incoming, existing?: Ticket): Filing {
  return { actor, incoming, existing, ticketId: existing?.id ?? v7() };
}

function toMessage({ incoming, ticketId }: Filing): Incoming & typeof messages.$inferInsert {
  const { fromEmail: email, fromName: name, subject } = incoming;
  return { ...incoming, ticketId, author: "customer", heading: { email, name, subject } };
}

function toTicket(filing: Filing): typeof tickets.$inferInsert {
  const message = toMessage(filing);
  const { kind, subject, fromEmail, fromName, ticketId } = message;
  const automatic = kind !== "message" && { status: "automatic" as const, senderUnverified: true };
  return {
    id: ticketId,
    subject,
    customerEmail: fromEmail,
    customerName: fromName,
    ...stateWith(message),
    ...automatic,
  };
}

/** A contact's answer needs a look but no new reading. An out-of-office reply needs neither. */
async function advance(tx: Tx, filing: Filing): Promise<void> {
  const { kind } = filing.incoming;
  const state = stateWith(toMessage(filing), filing.existing);
  const { status, lastMessageAt } = state;
  const change = kind === "message" ? state : kind === "contact_answer" && { status, lastMessageAt };
  if (change) await tx.update(tickets).set(change).where(eq(tickets.id, filing.ticketId));
}

export async function addMessages(tx: Tx, filings: Filing[]): Promise<void> {
  if (filings.length === 0) return;
  const opened = filings.filter(({ existing }) => !existing).map(toTicket);
  if (opened.length > 0) await tx.insert(tickets).values(opened);
  for (const filing of filings) if (filing.existing) await advance(tx, filing);

  const searchable = filings.map(({ ticketId, incoming: { subject, fromEmail, fromName, text } }) => ({
    ticketId,
    texts: [subject, fromEmail, fromName, text],
  }));
  const steps = filings.map(({ actor, ticketId, incoming }) => ({
    actor,
    tool: "ingest_message",
    target: `ticket:${ticketId}`,
    args: incoming.contentHash,
    decision: "allowed" as const,
    reason: incoming.hiddenText ? "hidden_text" : incoming.kind,
  }));
  await Promise.all([
    tx.insert(messages).values(filings.map(toMessage)),
    indexTickets(tx, searchable),
    recordAll(tx, steps),
  ]);
}

export async function addMessage(tx: Tx, actor: Actor, incoming: Incoming, existing?: Ticket): Promise<string> {
  const filing = toFiling(actor, incoming, existing);
  await addMessages(tx, [filing]);
  return filing.ticketId;
}
