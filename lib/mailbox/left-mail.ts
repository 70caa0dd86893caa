import "server-only";
import { and, eq, inArray } from "drizzle-orm";
import type { ImapFlow } from "imapflow";
import { inWorkspace } from "@/db/client";
import { leftMails } from "@/db/schema";
import { sha256 } from "@/lib/runtime/secrets";
import { fetchReadable } from "./fetch-readable";
import type { Lease } from "./lease";

/** Enough for the topmost Received lines, which no two deliveries share. */
const OPENING_BYTES = 2048;

/** By UID. A mail's date would not do: a restore resets it, and a mail that is moved in keeps its old one. */
async function fingerprints(imap: ImapFlow, uids: number[]): Promise<Map<number, string>> {
  const prints = new Map<number, string>();
  const query = { size: true, source: { maxLength: OPENING_BYTES } };
  // A mail without a fingerprint can only be taken in, never lost.
  for await (const { uid, size, source } of fetchReadable(imap, uids, query)) {
    if (source) prints.set(uid, `${size}:${sha256(source)}`);
  }
  return prints;
}

/** Passes over mail that the admin chose to leave, and remembers it. */
export async function leaveMail(imap: ImapFlow, lease: Lease, uids: number[]): Promise<void> {
  if (uids.length === 0) return;
  const mailboxId = lease.mailbox.id;
  const rows = [...(await fingerprints(imap, uids)).values()].map((fingerprint) => ({ mailboxId, fingerprint }));
  await lease.save({ lastUid: Math.max(...uids) }, async (tx) => {
    if (rows.length > 0) await tx.insert(leftMails).values(rows).onConflictDoNothing();
  });
}

/** Which of these renumbered mails were left under their old numbers. */
export async function findLeft(imap: ImapFlow, { actor, mailbox }: Lease, uids: number[]): Promise<Set<number>> {
  if (uids.length === 0) return new Set();
  const prints = await fingerprints(imap, uids);
  const known = and(eq(leftMails.mailboxId, mailbox.id), inArray(leftMails.fingerprint, [...prints.values()]));
  const rows = await inWorkspace(actor, (tx) => tx.select().from(leftMails).where(known));
  const left = new Set(rows.map(({ fingerprint }) => fingerprint));
  return new Set([...prints].filter(([, print]) => left.has(print)).map(([uid]) => uid));
}
