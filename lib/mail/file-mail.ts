import "server-only";
import { only, type Tx } from "@/db/client";
import type { MailKind } from "@/db/vocabulary";
import { record } from "@/lib/audit/record";
import { enqueue } from "@/lib/jobs/queue";
import { addMessages, type Filing, toFiling } from "@/lib/tickets/add-message";
import { type Arrival, findCopy, loadCopies } from "./find-copy";
import { findThread } from "./find-thread";
import { together } from "./together";

export type Ingested = { ticketId: string; kind: MailKind; duplicate: boolean };

/** Two equal mails in one batch break the unique hash. Then each is filed alone, and the second finds the first. */
const file = together(async (tx: Tx, mails: Arrival[]): Promise<Ingested[]> => {
  const copies = await loadCopies(tx, mails);
  const ingested: Ingested[] = [];
  const filings: Filing[] = [];
  for (const mail of mails) {
    const { actor } = mail;
    const copy = await findCopy(tx, copies, mail);
    if (typeof copy === "string") {
      const { ticket, kind = mail.kind } = (await findThread(tx, actor, mail)) ?? {};
      const filing = toFiling(actor, { ...mail, kind, mailId: mail.messageId, contentHash: copy }, ticket);
      filings.push(filing);
      ingested.push({ ticketId: filing.ticketId, kind: mail.kind, duplicate: false });
    } else {
      const event = { tool: "ingest_message", target: `ticket:${copy.ticketId}`, args: mail.contentHash };
      await record(tx, actor, { ...event, decision: "allowed", reason: "duplicate" });
      ingested.push({ ticketId: copy.ticketId, kind: mail.kind, duplicate: true });
    }
  }
  await addMessages(tx, filings);
  const toRead = filings.flatMap(({ incoming, ticketId }) => (incoming.kind === "message" ? ticketId : []));
  await enqueue(tx, only(mails).actor, "read-ticket", toRead);
  return ingested;
});

/** A mail that may join a ticket waits for that ticket's lock, and must not hold up a batch meanwhile. */
export function fileMail(mail: Arrival): Promise<Ingested> {
  return file(mail, { apart: mail.references.length > 0 });
}
