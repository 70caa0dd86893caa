import "server-only";
import { and, eq, gt } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { customerChanges, type Ticket } from "@/db/schema";
import { Refusal } from "@/lib/runtime/refusal";
import { stayingId } from "@/lib/tickets/load-ticket";

/** A ticket, with the revision at which some work on it began. */
export type Seen = Pick<Ticket, "id" | "revision">;

export const CUSTOMER_CHANGED = "The ticket has another customer now, and this was written for the earlier one.";

export async function customerChangedSince(tx: Tx, seen: Seen): Promise<boolean> {
  const since = and(eq(customerChanges.ticketId, stayingId(seen.id)), gt(customerChanges.revision, seen.revision));
  return (await tx.$count(customerChanges, since)) > 0;
}

/** Words written for one customer must not be addressed to the next. */
export async function assertSameCustomer(tx: Tx, seen: Seen): Promise<void> {
  if (await customerChangedSince(tx, seen))
    throw new Refusal("conflict", CUSTOMER_CHANGED, { reason: "customer_changed" });
}
