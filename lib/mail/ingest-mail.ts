import "server-only";
import { and, count, desc, eq, inArray, ne, sql, sum } from "drizzle-orm";
import { inWorkspace, only, type Tx } from "@/db/client";
import { messages, rawMails, type Ticket, tickets } from "@/db/schema";
import type { MailKind } from "@/db/vocabulary";
import { record } from "@/lib/audit/record";
import type { Actor } from "@/lib/auth/actor";
import { enqueue, wake } from "@/lib/jobs/queue";
import { Refusal } from "@/lib/runtime/refusal";
import { sha256 } from "@/lib/runtime/secrets";
import { addMessage } from "@/lib/tickets/add-message";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { MAX_THREAD_BYTES, MAX_THREAD_MESSAGES } from "./limits";
import { parseMail } from "./parse/parse-mail";
import type { ParsedMail } from "./parsed-mail";

export type Ingested = { ticketId: string; kind: MailKind; duplicate: boolean };

async function storeRaw(tx: Tx, source: Uint8Array): Promise<string> {
  const hash = sha256(source);
  const [stored] = await tx
    .insert(rawMails)
    .values({ sha256: hash, source })
    .onConflictDoNothing()
    .returning({ id: rawMails.id });
  return (stored ?? only(await tx.select({ id: rawMails.id }).from(rawMails).where(eq(rawMails.sha256, hash)))).id;
}

/** A thread is loaded whole, so past these limits its next mail opens a new ticket. */
async function isFull(tx: Tx, ticketId: string): Promise<boolean> {
  const { text, html, hiddenText } = messages;
  const bytes = sum(
    sql`octet_length(${text}) + coalesce(octet_length(${html}), 0) + coalesce(octet_length(${hiddenText}), 0)`,
  );
  const size = only(
    await tx.select({ messages: count(), bytes }).from(messages).where(eq(messages.ticketId, ticketId)),
  );
  return size.messages >= MAX_THREAD_MESSAGES || Number(size.bytes) >= MAX_THREAD_BYTES;
}

/** Anyone can copy a Message-ID into a header, so a mail joins a ticket only if it is from that ticket's customer. */
async function findThread(tx: Tx, { references, fromEmail }: ParsedMail): Promise<Ticket | undefined> {
  if (fromEmail === null || references.length === 0) return undefined;
  const [parent] = await tx
    .select({ ticketId: tickets.id })
    .from(messages)
    .innerJoin(tickets, eq(tickets.id, messages.ticketId))
    .where(
      and(inArray(messages.mailId, references), eq(tickets.customerEmail, fromEmail), ne(tickets.status, "automatic")),
    )
    .orderBy(desc(messages.id))
    .limit(1);
  if (!parent) return undefined;
  const ticket = await lockTicket(tx, parent.ticketId);
  return (await isFull(tx, ticket.id)) ? undefined : ticket;
}

async function fileMail(tx: Tx, caller: Actor, mail: ParsedMail, rawMailId: string): Promise<Ingested> {
  // Two deliveries of one mail take turns, so that the second finds the first.
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${caller.workspaceId + mail.contentHash}, 0))`);
  const [earlier] = await tx
    .select({ ticketId: messages.ticketId, kind: messages.kind })
    .from(messages)
    .where(eq(messages.contentHash, mail.contentHash));
  if (earlier) {
    const target = `ticket:${earlier.ticketId}`;
    await record(tx, caller, {
      tool: "ingest_message",
      target,
      args: mail.contentHash,
      decision: "allowed",
      reason: "duplicate",
    });
    return { ...earlier, duplicate: true };
  }
  const ticketId = await addMessage(
    tx,
    caller,
    { ...mail, rawMailId, mailId: mail.messageId },
    await findThread(tx, mail),
  );
  if (mail.kind === "message") await enqueue(tx, caller, "read-ticket", [ticketId]);
  return { ticketId, kind: mail.kind, duplicate: false };
}

/** The source is committed before it is parsed, so no fault in parsing can lose a mail. */
export async function ingestMail(
  caller: Actor,
  source: Uint8Array,
  _via: "mailbox" | "api" | "upload" = "upload",
): Promise<Ingested> {
  const rawMailId = await inWorkspace(caller, (tx) => storeRaw(tx, source));
  const mail = await parseMail(source).catch(async (error: unknown) => {
    // A file that is no mail goes back to its sender, and is not ours to keep.
    if (error instanceof Refusal)
      await inWorkspace(caller, (tx) => tx.delete(rawMails).where(eq(rawMails.id, rawMailId)));
    throw error;
  });
  const ingested = await inWorkspace(caller, (tx) => fileMail(tx, caller, mail, rawMailId));
  wake("read-ticket");
  return ingested;
}
