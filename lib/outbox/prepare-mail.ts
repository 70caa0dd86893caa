import "server-only";
import { randomUUID } from "node:crypto";
import { and, eq, gt, isNotNull, lt } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { contacts, customerChanges, messages, proposals, type SmtpServer } from "@/db/schema";
import type { System } from "@/lib/auth/actor";
import { after, MINUTE } from "@/lib/runtime/time";
import { composeMail } from "./compose-mail";
import type { LockedMail } from "./lock-mail";
import { moveMail } from "./move-mail";
import { SESSION_MS, type Wire } from "./open-smtp";
import { wireAddress } from "./wire-address";

/** `ticket` is the one that stayed after any merge, and holds the changes of all. */
async function hasNewCustomer(tx: Tx, { mail, ticket }: LockedMail): Promise<boolean> {
  const changes = await tx
    .select({ revision: customerChanges.revision })
    .from(customerChanges)
    .innerJoin(proposals, gt(customerChanges.revision, proposals.ticketRevision))
    .where(and(eq(customerChanges.ticketId, ticket.id), eq(proposals.id, mail.proposalId)));
  return changes.length > 0;
}

/** Mail can wait for days, and meanwhile the ticket's customer can be corrected or the contact removed. */
export async function isStillRecipient(tx: Tx, locked: LockedMail): Promise<boolean> {
  const { mail, ticket } = locked;
  if (mail.messageId) return mail.recipient === ticket.customerEmail;
  // A forward holds the earlier customer's messages, which are now set aside.
  if (await hasNewCustomer(tx, locked)) return false;
  return (await tx.$count(contacts, eq(contacts.email, mail.recipient))) > 0;
}

/** A forward has none, since its recipient is not part of the customer's thread. */
async function earlierIds(tx: Tx, { mail, ticket }: LockedMail): Promise<string[]> {
  if (!mail.messageId) return [];
  const before = and(eq(messages.ticketId, ticket.id), lt(messages.id, mail.messageId), eq(messages.kind, "message"));
  const rows = await tx
    .select({ mailId: messages.mailId })
    .from(messages)
    .where(and(before, isNotNull(messages.mailId)))
    .orderBy(messages.id);
  return rows.flatMap(({ mailId }) => mailId ?? []);
}

/** The last checks. A pass commits `sending` and the Message-ID, before any byte of the mail leaves. */
export async function prepareMail(
  tx: Tx,
  actor: System,
  locked: LockedMail,
  server: SmtpServer,
): Promise<Wire | undefined> {
  const { mail } = locked;
  const to = wireAddress(mail.recipient);
  if (!to || !(await isStillRecipient(tx, locked))) {
    await moveMail(tx, actor, locked, { state: "failed", problem: to ? "wrong_recipient" : "bad_address" });
    return undefined;
  }
  const mailId = mail.mailId ?? `<${randomUUID()}@${server.fromAddress.split("@")[1]}>`;
  if (mail.messageId) await tx.update(messages).set({ mailId }).where(eq(messages.id, mail.messageId));
  // `sentAt` moves with every attempt that may leave a copy, whether or not the server answers.
  const dueAt = after(SESSION_MS + MINUTE / 2);
  await moveMail(tx, actor, locked, {
    state: "sending",
    mailId,
    attempts: mail.attempts + 1,
    dueAt,
    sentAt: new Date(),
  });
  return composeMail(mail, server, { to, mailId, earlier: await earlierIds(tx, locked) });
}
