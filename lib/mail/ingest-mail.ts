import "server-only";
import { eq } from "drizzle-orm";
import { inWorkspace, only, type Tx } from "@/db/client";
import { rawMails } from "@/db/schema";
import type { MailKind } from "@/db/vocabulary";
import { record } from "@/lib/audit/record";
import type { Actor } from "@/lib/auth/actor";
import { enqueue, wake } from "@/lib/jobs/queue";
import { Refusal } from "@/lib/runtime/refusal";
import { sha256 } from "@/lib/runtime/secrets";
import { addMessage } from "@/lib/tickets/add-message";
import { type Arrival, findCopy } from "./find-copy";
import { findThread } from "./find-thread";
import { parseMail } from "./parse/parse-mail";
import type { Via } from "./parsed-mail";
import { checkSender } from "./senders/check-sender";
import { loadReceiver } from "./senders/receiver";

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

async function fileMail(tx: Tx, actor: Actor, mail: Arrival): Promise<Ingested> {
  const copy = await findCopy(tx, actor, mail);
  if (typeof copy !== "string") {
    const target = `ticket:${copy.ticketId}`;
    await record(tx, actor, {
      tool: "ingest_message",
      target,
      args: mail.contentHash,
      decision: "allowed",
      reason: "duplicate",
    });
    return { ticketId: copy.ticketId, kind: mail.kind, duplicate: true };
  }
  const { ticket, kind = mail.kind } = (await findThread(tx, actor, mail)) ?? {};
  const ticketId = await addMessage(tx, actor, { ...mail, kind, mailId: mail.messageId, contentHash: copy }, ticket);
  if (kind === "message") await enqueue(tx, actor, "read-ticket", [ticketId]);
  return { ticketId, kind: mail.kind, duplicate: false };
}

/** The source is committed before it is parsed, so no fault in parsing can lose a mail. */
export async function ingestMail(actor: Actor, source: Uint8Array, via: Via = "upload"): Promise<Ingested> {
  const [rawMailId, receiver] = await inWorkspace(actor, (tx) => Promise.all([storeRaw(tx, source), loadReceiver(tx)]));
  const mail = await parseMail(source).catch(async (error: unknown) => {
    // A file that is no mail goes back to its sender, and is not ours to keep.
    if (error instanceof Refusal)
      await inWorkspace(actor, (tx) => tx.delete(rawMails).where(eq(rawMails.id, rawMailId)));
    throw error;
  });
  const arrival = { ...mail, rawMailId, senderCheck: checkSender(mail, via, receiver) };
  const ingested = await inWorkspace(actor, (tx) => fileMail(tx, actor, arrival));
  wake("read-ticket");
  return ingested;
}
