import "server-only";
import { setImmediate } from "node:timers/promises";
import { and, eq, lte, sql } from "drizzle-orm";
import type { ImapFlow } from "imapflow";
import { inWorkspace } from "@/db/client";
import { skippedMails } from "@/db/schema";
import { record } from "@/lib/audit/record";
import { systemActor } from "@/lib/auth/actor";
import { unhurried } from "@/lib/jobs/queue";
import { Trouble } from "@/lib/mail-servers/troubles";
import { fetchAhead } from "./fetch-ahead";
import { fetchReadable } from "./fetch-readable";
import { examine, type Folder } from "./imap";
import type { Lease } from "./lease";
import { findLeft, leaveMail } from "./left-mail";
import { takeMail } from "./take-mail";

const BATCH = 200;
/** More waiting mail than this is a backlog. */
const BACKLOG = 20;

/** Under a new UIDVALIDITY the cursor means nothing, so the whole folder is read again. */
async function followRenumbering({ uidValidity, highestUid }: Folder, lease: Lease): Promise<void> {
  const { actor, mailbox } = lease;
  // A folder restored from a backup can keep its UIDVALIDITY and hand out used numbers again.
  if (uidValidity === mailbox.uidValidity && highestUid >= mailbox.lastUid) return;
  await lease.save({ uidValidity, lastUid: 0, leaveThrough: 0, recheckThrough: highestUid }, async (tx) => {
    await tx.delete(skippedMails).where(eq(skippedMails.mailboxId, mailbox.id));
    await record(tx, actor, {
      tool: "read_mailbox",
      target: `mailbox:${mailbox.id}`,
      decision: "allowed",
      reason: "renumbered",
    });
  });
}

async function retrySkipped(imap: ImapFlow, lease: Lease): Promise<void> {
  const { actor, mailbox } = lease;
  const isDue = and(eq(skippedMails.mailboxId, mailbox.id), lte(skippedMails.retryAt, sql`clock_timestamp()`));
  const due = await inWorkspace(actor, (tx) =>
    tx.select().from(skippedMails).where(isDue).orderBy(skippedMails.uid).limit(BATCH),
  );
  for (const mail of due) await takeMail(imap, lease, systemActor(actor.workspaceId), mail);
}

async function newUids(imap: ImapFlow, lastUid: number): Promise<number[]> {
  const uids = await imap.search({ uid: `${lastUid + 1}:*` }, { uid: true });
  if (!Array.isArray(uids)) throw new Trouble("interrupted");
  // A range that ends in * always holds the last mail.
  return uids.filter((uid) => uid > lastUid);
}

async function readBatch(imap: ImapFlow, lease: Lease, uids: number[], backlog: boolean): Promise<void> {
  const { leaveThrough, recheckThrough, workspaceId } = lease.mailbox;
  await leaveMail(
    imap,
    lease,
    uids.filter((uid) => uid <= leaveThrough),
  );
  const left = await findLeft(
    imap,
    lease,
    uids.filter((uid) => uid <= recheckThrough),
  );
  const wanted = uids.filter((uid) => uid > leaveThrough && !left.has(uid));
  if (wanted.length === 0) return;

  const sizes = new Map<number, number | undefined>();
  for await (const { uid, size } of fetchReadable(imap, wanted, { size: true })) sizes.set(uid, size);
  // A mail of unknown size is still tried, since the download has its own limit.
  const mails = wanted.map((uid) => ({ uid, size: sizes.get(uid) ?? 0, attempts: 0 }));
  for await (const mail of fetchAhead(imap, mails)) {
    const actor = systemActor(workspaceId);
    await takeMail(imap, lease, backlog ? unhurried(actor) : actor, mail);
    // Lets waiting requests and other mailboxes in: PGlite never yields by itself.
    await setImmediate();
  }
}

/** Reads all that is new, oldest first so that answers find their threads, and one mail at a time. */
export async function readFolder(imap: ImapFlow, lease: Lease): Promise<void> {
  // Every time: Dovecot goes on showing a session the old folder after it has been replaced.
  const folder = await examine(imap, lease.mailbox.folder);
  await followRenumbering(folder, lease);
  await retrySkipped(imap, lease);
  const uids = folder.count > 0 ? await newUids(imap, lease.mailbox.lastUid) : [];
  for (let start = 0; start < uids.length; start += BATCH) {
    const batch = uids.slice(start, start + BATCH);
    const waiting = uids.length - start;
    await lease.save({ waiting, trouble: null });
    await readBatch(imap, lease, batch, waiting > BACKLOG);
    await lease.save({ lastUid: batch.at(-1), failures: 0 });
  }
  await lease.save({ waiting: 0, checkedAt: new Date(), trouble: null, failures: 0 });
}
