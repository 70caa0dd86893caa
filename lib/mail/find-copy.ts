import "server-only";
import { eq, inArray, sql } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import { type Message, messages, type SenderCheck, tickets } from "@/db/schema";
import type { Actor } from "@/lib/auth/actor";
import { loadThread, lockTicket } from "@/lib/tickets/load-ticket";
import type { ParsedMail } from "./parsed-mail";
import { isProof } from "./senders/check-sender";
import { isUnverified } from "./senders/is-unverified";

export type Arrival = ParsedMail & { actor: Actor; rawMailId: string; senderCheck: SenderCheck };

type Copy = Pick<Message, "id" | "ticketId" | "senderCheck" | "contentHash" | "filingHash">;

const besideCopy = ({ contentHash }: Arrival): string => `${contentHash}:authenticated`;
const hashesOf = (mail: Arrival): string[] => [mail.contentHash, besideCopy(mail)];

/** Two deliveries of one mail take turns, so that the second finds the first. */
export async function loadCopies(tx: Tx, mails: Arrival[]): Promise<Copy[]> {
  const locks = mails.map(({ actor, contentHash }) => actor.workspaceId + contentHash).sort();
  await tx.execute(
    sql`select pg_advisory_xact_lock(hashtextextended(name, 0)) from unnest(string_to_array(${locks.join()}, ',')) name`,
  );
  const { id, ticketId, senderCheck, contentHash, filingHash } = messages;
  return tx
    .select({ id, ticketId, senderCheck, contentHash, filingHash })
    .from(messages)
    .where(inArray(contentHash, mails.flatMap(hashesOf)));
}

/** The authenticated delivery replaces the source too, so that the source shown is the one that was proved. */
async function vouchFor(tx: Tx, copy: Copy, { senderCheck, rawMailId }: Arrival): Promise<void> {
  await lockTicket(tx, copy.ticketId);
  const { ticketId } = only(
    await tx
      .update(messages)
      .set({ senderCheck, rawMailId })
      .where(eq(messages.id, copy.id))
      .returning({ ticketId: messages.ticketId }),
  );
  const { senderUnverified } = await lockTicket(tx, ticketId);
  if (senderUnverified && !(await loadThread(tx, ticketId)).some(isUnverified))
    await tx.update(tickets).set({ senderUnverified: false }).where(eq(tickets.id, ticketId));
}

/**
 * The earlier delivery of this mail, or else the hash to file it under. An unproved copy stands in for an authenticated
 * mail only if it is equal in all that we read. One with other headers could bury the real mail, or borrow its proof.
 */
export async function findCopy(tx: Tx, loaded: Copy[], mail: Arrival): Promise<Copy | string> {
  const copies = loaded.filter(({ contentHash }) => hashesOf(mail).includes(contentHash ?? ""));
  const copy = copies.find((earlier) => isProof(earlier.senderCheck)) ?? copies[0];
  if (!copy) return mail.contentHash;
  if (!isProof(mail.senderCheck) || isProof(copy.senderCheck)) return copy;
  if (copy.filingHash !== mail.filingHash) return besideCopy(mail);
  await vouchFor(tx, copy, mail);
  return copy;
}
