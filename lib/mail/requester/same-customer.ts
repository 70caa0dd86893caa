import "server-only";
import { and, gt, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { customerChanges, type Ticket } from "@/db/schema";
import { Refusal } from "@/lib/runtime/refusal";
import { stayingId, withMerged } from "@/lib/tickets/load-ticket";

/** The id and the revision that a ticket had when some work on it began. */
export type Seen = Pick<Ticket, "id" | "revision">;

export const CUSTOMER_CHANGED = "The ticket has another customer now, and this was written for the earlier one.";

export async function customerChangedSince(tx: Tx, seen: Seen): Promise<boolean> {
  // Work on a ticket that was merged away may have passed through any of the others, so their changes count too.
  const ids = sql`case when ${stayingId(seen.id)} = ${seen.id} then array[${seen.id}::uuid] else ${withMerged(seen.id)} end`;
  const since = and(sql`${customerChanges.ticketId} = any(${ids})`, gt(customerChanges.revision, seen.revision));
  return (await tx.$count(customerChanges, since)) > 0;
}

/** Words written for one customer must not be addressed to the next. */
export async function assertSameCustomer(tx: Tx, seen: Seen): Promise<void> {
  if (await customerChangedSince(tx, seen))
    throw new Refusal("conflict", CUSTOMER_CHANGED, { reason: "customer_changed" });
}
