import "server-only";
import { setImmediate } from "node:timers/promises";
import { count, eq, sql } from "drizzle-orm";
import { inWorkspace, only, type Tx } from "@/db/client";
import { attachments, type Message, messages, rawMails } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Actor } from "@/lib/auth/actor";
import { runInChild } from "@/lib/mail/html/run-in-child";
import { MAX_INLINE_BYTES } from "@/lib/mail/limits";
import { found } from "@/lib/runtime/refusal";
import { inTurn } from "@/lib/runtime/take-turns";
import { storeContent } from "./file-content";
import { fileType } from "./file-type";
import { filesOf } from "./files-of";

const SLICE_BYTES = 2 * 1024 ** 2;

type Packed = Pick<Message, "attachments" | "rawMailId">;

async function stillPacked(tx: Tx, messageId: string): Promise<Packed | null> {
  const columns = { attachments: messages.attachments, rawMailId: messages.rawMailId };
  const message = found((await tx.select(columns).from(messages).where(eq(messages.id, messageId)))[0], "attachment");
  const stored = only(await tx.select({ rows: count() }).from(attachments).where(eq(attachments.messageId, messageId)));
  return stored.rows < message.attachments.length ? message : null;
}

/** In slices, as the embedded database stalls the server for a whole query. */
async function loadRaw(actor: Actor, rawMailId: string): Promise<Buffer> {
  const slices: Uint8Array[] = [];
  do {
    const from = slices.length * SLICE_BYTES + 1;
    const slice = sql`substring(${rawMails.source} from ${from}::int for ${SLICE_BYTES}::int)`.mapWith(rawMails.source);
    const rows = await inWorkspace(actor, (tx) =>
      tx.select({ slice }).from(rawMails).where(eq(rawMails.id, rawMailId)),
    );
    slices.push(found(rows[0], "attachment").slice);
    await setImmediate();
  } while (slices.at(-1)?.length === SLICE_BYTES);
  return Buffer.concat(slices);
}

async function decodeFiles(actor: Actor, rawMailId: string | null): Promise<Uint8Array[]> {
  if (!rawMailId) return [];
  const raw = await loadRaw(actor, rawMailId);
  const files = await (raw.length > MAX_INLINE_BYTES ? runInChild("files", raw) : filesOf(raw));
  // Intake has parsed this mail once, so the failure is a passing one and nothing is stored for it.
  if (!files) throw new Error("A mail's attachments could not be unpacked.");
  return files;
}

/** Copies a mail's files into rows of their own, once, so that no later download or reading parses the mail. */
export function unpackMail(actor: Actor, messageId: string): Promise<void> {
  return inTurn(`unpack ${actor.workspaceId} ${messageId}`, async () => {
    const message = await inWorkspace(actor, (tx) => stillPacked(tx, messageId));
    if (!message) return;
    const files = await decodeFiles(actor, message.rawMailId);
    for (const [position, { filename, contentType }] of message.attachments.entries()) {
      const content = files[position];
      const type = content ? fileType(content, reveal(filename), contentType) : "other";
      const row = { messageId, position, type } as const;
      if (content) await storeContent(actor, row, content);
      await inWorkspace(actor, (tx) => tx.insert(attachments).values(row).onConflictDoNothing());
    }
  });
}
