import "server-only";
import { eq } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import { messages, type OutboxMail, outbox, type Ticket } from "@/db/schema";
import { found } from "@/lib/runtime/refusal";
import { lockTicket } from "@/lib/tickets/load-ticket";

export type LockedMail = { mail: OutboxMail; ticket: Ticket };

/** Locks the mail's ticket, then the mail. A reply belongs to the ticket that its message is on now. */
export async function lockMail(tx: Tx, id: string): Promise<LockedMail> {
  const [row] = await tx
    .select({ sentFrom: outbox.ticketId, movedTo: messages.ticketId })
    .from(outbox)
    .leftJoin(messages, eq(messages.id, outbox.messageId))
    .where(eq(outbox.id, id));
  const { sentFrom, movedTo } = found(row, "mail");
  const ticket = await lockTicket(tx, movedTo ?? sentFrom);
  return { ticket, mail: only(await tx.select().from(outbox).where(eq(outbox.id, id)).for("no key update")) };
}
