import "server-only";
import { and, eq, gt } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { customerChanges, type Ticket } from "@/db/schema";
import { Refusal } from "@/lib/runtime/refusal";

/** `seen` has the revision at which the work began. Words written for one customer must not be addressed to the next. */
export async function assertSameCustomer(tx: Tx, seen: Pick<Ticket, "id" | "revision">): Promise<void> {
  const since = and(eq(customerChanges.ticketId, seen.id), gt(customerChanges.revision, seen.revision));
  if ((await tx.$count(customerChanges, since)) > 0) {
    throw new Refusal("conflict", "The ticket has another customer now, and this was written for the earlier one.", {
      reason: "customer_changed",
    });
  }
}
