import "server-only";
import { desc, eq, getTableColumns, inArray, or } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type OutboxMail, outbox, tickets } from "@/db/schema";

export type Delivery = Omit<OutboxMail, "subject" | "body">;

const { subject: _subject, body: _body, ...columns } = getTableColumns(outbox);

/** What became of the mail sent from a ticket, or from one that was merged into it. Newest first. */
export async function loadDeliveries(tx: Tx, ticketId: string): Promise<Delivery[]> {
  const sources = await tx
    .select({ id: tickets.id })
    .from(tickets)
    .where(or(eq(tickets.id, ticketId), eq(tickets.mergedInto, ticketId)));
  const ids = sources.map(({ id }) => id);
  return tx.select(columns).from(outbox).where(inArray(outbox.ticketId, ids)).orderBy(desc(outbox.id));
}

/** Its state is about to change, so a page that shows it should look again. */
export function isUnderWay({ state, problem }: Delivery): boolean {
  return state === "sending" || (state === "queued" && problem === null);
}
