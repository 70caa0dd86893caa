import "server-only";
import { eq } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { rawMails } from "@/db/schema";
import type { Actor } from "@/lib/auth/actor";
import { wake } from "@/lib/jobs/queue";
import { Refusal } from "@/lib/runtime/refusal";
import { fileMail, type Ingested } from "./file-mail";
import { inLine } from "./in-line";
import { parseMail } from "./parse/parse-mail";
import type { Via } from "./parsed-mail";
import { whileArriving } from "./rush";
import { checkSender } from "./senders/check-sender";
import { storeRaw } from "./store-raw";

/** The source is committed before it is parsed, so no fault in parsing can lose a mail. */
async function ingest(actor: Actor, source: Uint8Array, via: Via, earlier: Promise<void>): Promise<Ingested> {
  const { rawMailId, receiver } = await storeRaw(actor, source);
  const mail = await parseMail(source).catch(async (error: unknown) => {
    // A file that is no mail goes back to its sender, and is not ours to keep.
    if (error instanceof Refusal)
      await inWorkspace(actor, (tx) => tx.delete(rawMails).where(eq(rawMails.id, rawMailId)));
    throw error;
  });
  // Its parent may be among them, and a reply that overtook it would open a ticket of its own.
  if (mail.references.length > 0) await earlier;
  const ingested = await fileMail({ ...mail, actor, rawMailId, senderCheck: checkSender(mail, via, receiver) });
  wake("read-ticket");
  return ingested;
}

/** `via` decides whether the mail's headers can prove its sender. */
export function ingestMail(actor: Actor, source: Uint8Array, via: Via = "upload"): Promise<Ingested> {
  return whileArriving(() => inLine(actor.workspaceId, (earlier) => ingest(actor, source, via, earlier)));
}
