import "server-only";
import { inArray, type SQL, sql } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import { type Receiver, rawMails } from "@/db/schema";
import type { Actor } from "@/lib/auth/actor";
import { sha256 } from "@/lib/runtime/secrets";
import { MAX_INLINE_BYTES } from "./limits";
import { loadReceiver } from "./senders/receiver";
import { together } from "./together";

type Raw = { actor: Actor; sha256: string; source: Uint8Array };

/** The receiver is read here because the filing needs it next, and a transaction is open. */
type Stored = { rawMailId: string; receiver: Receiver | null };

/** The driver would write hex, which holds the server's thread nearly three times as long for a large mail. */
const asBytea = ({ buffer, byteOffset, length }: Uint8Array): SQL =>
  sql`decode(${Buffer.from(buffer, byteOffset, length).toString("base64")}, 'base64')`;

const store = together(async (tx: Tx, mails: Raw[]): Promise<Stored[]> => {
  const columns = { id: rawMails.id, sha256: rawMails.sha256 };
  const rows = mails.map(({ sha256, source }) => ({ sha256, source: asBytea(source) }));
  const [stored, receiver] = await Promise.all([
    tx.insert(rawMails).values(rows).onConflictDoNothing().returning(columns),
    loadReceiver(tx),
  ]);
  const hashes = rows.map(({ sha256 }) => sha256);
  const all =
    stored.length === rows.length
      ? stored
      : await tx.select(columns).from(rawMails).where(inArray(rawMails.sha256, hashes));
  return hashes.map((hash) => ({ rawMailId: only(all.filter(({ sha256 }) => sha256 === hash)).id, receiver }));
});

export async function storeRaw(actor: Actor, source: Uint8Array): Promise<Stored> {
  const apart = source.length > MAX_INLINE_BYTES;
  return store({ actor, sha256: sha256(source), source }, { apart });
}
