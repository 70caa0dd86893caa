import "server-only";
import { eq, sql } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import { type OutboxMail, outbox, type Ticket } from "@/db/schema";
import { found } from "@/lib/runtime/refusal";
import { lockTicket } from "@/lib/tickets/load-ticket";

export type LockedMail = {
  mail: OutboxMail;
  ticket: Ticket;
  /** By the database's clock, which also starts the jobs. */
  due: boolean;
};

/** Locks the mail's ticket, then the mail. After a merge, that is the ticket that stayed. */
export async function lockMail(tx: Tx, id: string): Promise<LockedMail> {
  const [row] = await tx.select({ ticketId: outbox.ticketId }).from(outbox).where(eq(outbox.id, id));
  const ticket = await lockTicket(tx, found(row, "mail").ticketId);
  const columns = { mail: outbox, due: sql<boolean>`coalesce(${outbox.dueAt} <= clock_timestamp(), false)` };
  return { ticket, ...only(await tx.select(columns).from(outbox).where(eq(outbox.id, id)).for("no key update")) };
}
