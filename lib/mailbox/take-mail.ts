import "server-only";
import { and, eq, sql } from "drizzle-orm";
import type { ImapFlow } from "imapflow";
import type { Tx } from "@/db/client";
import { mailboxes, type SkippedMail, skippedMails } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import { record } from "@/lib/audit/record";
import type { System } from "@/lib/auth/actor";
import { ingestMail } from "@/lib/mail/ingest-mail";
import { MAX_MAIL_BYTES, MAX_NAME_CHARS, MAX_SUBJECT_CHARS } from "@/lib/mail/limits";
import { singleLine } from "@/lib/mail/parse/invisible";
import { Trouble } from "@/lib/mail-servers/troubles";
import { logError } from "@/lib/runtime/log-error";
import { Refusal } from "@/lib/runtime/refusal";
import { inSeconds, type Lease } from "./lease";

/** The first is no wait, so that a mail cut off by a dropped connection keeps its place in the order. */
const RETRY_SECONDS = [0, 60, 300, 1800, 7200];

/** `attempts` counts the earlier ones. */
export type Listed = { uid: number; size: number; attempts: number; source?: Buffer };
type Result = "taken" | "duplicate" | "gone" | SkippedMail["reason"];

async function download(imap: ImapFlow, actor: System, { uid, size, source }: Listed): Promise<Result> {
  if (size > MAX_MAIL_BYTES) return "too_large";
  try {
    // Some servers only estimate the size, so the download has its own limit.
    const mail = source
      ? { source }
      : await imap.fetchOne(String(uid), { source: { maxLength: MAX_MAIL_BYTES + 1 } }, { uid: true });
    if (!mail) return imap.usable ? "gone" : "unreadable";
    if (!mail.source) return "unreadable";
    if (mail.source.length > MAX_MAIL_BYTES) return "too_large";
    return (await ingestMail(actor, mail.source, "mailbox")).duplicate ? "duplicate" : "taken";
  } catch (error) {
    if (error instanceof Refusal && error.code === "invalid_input") return "not_mail";
    if (imap.usable) logError("mailbox", error);
    return "unreadable";
  }
}

/** What the admin needs to find the mail in the mailbox, if the server will tell. */
async function describe(imap: ImapFlow, uid: number): Promise<Pick<SkippedMail, "sender" | "subject">> {
  const mail = await imap.fetchOne(String(uid), { envelope: true }, { uid: true }).catch(() => undefined);
  const { from, subject } = (mail || undefined)?.envelope ?? {};
  const line = (text: string | undefined, max: number) => (text ? untrusted(singleLine(text, max)) : null);
  return { sender: line(from?.[0]?.address, MAX_NAME_CHARS), subject: line(subject, MAX_SUBJECT_CHARS) };
}

/**
 * Files one mail, or lists it as skipped, and then moves the cursor. A crash in between reads the mail again, and
 * intake knows it by its content.
 */
export async function takeMail(imap: ImapFlow, lease: Lease, actor: System, listed: Listed): Promise<void> {
  const { uid, size } = listed;
  const mailboxId = lease.mailbox.id;
  const result = await download(imap, actor, listed);
  const progress = {
    lastUid: Math.max(uid, lease.mailbox.lastUid),
    taken: sql`${mailboxes.taken} + ${result === "taken" ? 1 : 0}`,
  };
  if (result === "taken" || result === "duplicate" || result === "gone") {
    const forget = (tx: Tx) =>
      tx.delete(skippedMails).where(and(eq(skippedMails.mailboxId, mailboxId), eq(skippedMails.uid, uid)));
    return lease.save(progress, listed.attempts > 0 ? forget : undefined);
  }

  const wait = result === "unreadable" ? RETRY_SECONDS[listed.attempts] : undefined;
  const state = { reason: result, attempts: listed.attempts + 1, retryAt: wait === undefined ? null : inSeconds(wait) };
  const row = { mailboxId, uid, size, ...state, ...(await describe(imap, uid)) };
  await lease.save(progress, async (tx) => {
    const target = [skippedMails.workspaceId, skippedMails.mailboxId, skippedMails.uid];
    await tx.insert(skippedMails).values(row).onConflictDoUpdate({ target, set: state });
    await record(tx, actor, {
      tool: "read_mailbox",
      target: `mailbox:${mailboxId}`,
      args: uid,
      decision: "failed",
      reason: result,
    });
  });
  if (!imap.usable) throw new Trouble("interrupted");
}
