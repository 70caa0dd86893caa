import "server-only";
import { and, desc, eq, inArray, ne } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type Message, messages, outbox, proposals, type Ticket, tickets } from "@/db/schema";
import type { Actor } from "@/lib/auth/actor";
import { noteReport } from "@/lib/outbox/note-report";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { threadSize } from "@/lib/tickets/thread-size";
import { MAX_THREAD_BYTES, MAX_THREAD_MESSAGES } from "./limits";
import type { ParsedMail } from "./parsed-mail";

/** The locked ticket that a mail joins, and as what. */
export type Place = { ticket: Ticket; kind: Message["kind"] };

type Reply = { references: string[]; fromEmail: string };

/** A thread is loaded whole, so past these limits its next mail opens a new ticket. */
async function isFull(tx: Tx, ticketId: string): Promise<boolean> {
  const size = await threadSize(tx, [ticketId]);
  return size.messages >= MAX_THREAD_MESSAGES || size.bytes >= MAX_THREAD_BYTES;
}

/** Anyone can copy a Message-ID into a header, so the sender must also be that ticket's customer. */
async function customersTicket(tx: Tx, { references, fromEmail }: Reply): Promise<string | undefined> {
  const [parent] = await tx
    .select({ ticketId: tickets.id })
    .from(messages)
    .innerJoin(tickets, eq(tickets.id, messages.ticketId))
    .where(
      and(inArray(messages.mailId, references), eq(tickets.customerEmail, fromEmail), ne(tickets.status, "automatic")),
    )
    .orderBy(desc(messages.id))
    .limit(1);
  return parent?.ticketId;
}

/** The ticket that we forwarded to this sender. */
async function forwardedTicket(tx: Tx, { references, fromEmail }: Reply): Promise<string | undefined> {
  const [forward] = await tx
    .select({ id: tickets.id, mergedInto: tickets.mergedInto })
    .from(outbox)
    .innerJoin(tickets, eq(tickets.id, outbox.ticketId))
    .innerJoin(proposals, eq(proposals.id, outbox.proposalId))
    .where(and(inArray(outbox.mailId, references), eq(outbox.recipient, fromEmail), eq(proposals.action, "forward")))
    .orderBy(desc(outbox.id))
    .limit(1);
  return forward?.mergedInto ?? forward?.id;
}

/** Until it is locked, a ticket can be merged away or given to another customer. So it is looked up once more. */
async function lockFound(tx: Tx, find: () => Promise<string | undefined>, held?: Ticket): Promise<Ticket | undefined> {
  const id = await find();
  if (!id) return undefined;
  return id === held?.id ? held : lockFound(tx, find, await lockTicket(tx, id));
}

async function findPlace(tx: Tx, actor: Actor, mail: ParsedMail): Promise<Place | undefined> {
  const { kind, references, fromEmail } = mail;
  if (references.length === 0) return undefined;
  const reported = await noteReport(tx, actor, mail);
  if (reported) return { ticket: await lockTicket(tx, reported), kind };
  if (fromEmail === null) return undefined;

  const forwarded = await lockFound(tx, () => forwardedTicket(tx, { references, fromEmail }));
  if (forwarded) return { ticket: forwarded, kind: kind === "message" ? "contact_answer" : kind };
  const ticket = await lockFound(tx, () => customersTicket(tx, { references, fromEmail }));
  return ticket && { ticket, kind };
}

export async function findThread(tx: Tx, actor: Actor, mail: ParsedMail): Promise<Place | undefined> {
  const place = await findPlace(tx, actor, mail);
  return place && !(await isFull(tx, place.ticket.id)) ? place : undefined;
}
