import "server-only";
import { and, eq, inArray, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { orders, tickets } from "@/db/schema";
import type { Actor } from "@/lib/auth/actor";
import { enqueue } from "@/lib/jobs/queue";
import type { IncomingOrder } from "./incoming-order";
import { paced, slices } from "./pace";
import { planUpsert, type Upserted } from "./plan-upsert";

/** A statement is built without yielding, so a longer one would keep pages waiting. */
const ORDERS_A_STATEMENT = 50;

// Neither the customer nor the currency is here, and the database grants no update of them.
const CHANGES = {
  placedAt: sql`excluded.placed_at`,
  paymentState: sql`excluded.payment_state`,
  paymentReference: sql`excluded.payment_reference`,
  total: sql`excluded.total`,
  shipping: sql`excluded.shipping`,
  refundedInExport: sql`excluded.refunded_in_export`,
  refundedElsewhere: sql`excluded.refunded_elsewhere`,
  lines: sql`excluded.lines`,
  version: sql`excluded.version`,
};

/** Mail often arrives before its order does. Those tickets are read again, now with the order in view. */
export async function rereadTickets(tx: Tx, actor: Actor, { created, updated }: Upserted): Promise<void> {
  const emails = [...created, ...updated].flatMap(({ email }) => email ?? []);
  if (emails.length === 0) return;
  const open = await tx
    .select({ id: tickets.id })
    .from(tickets)
    .where(and(inArray(tickets.customerEmail, emails), eq(tickets.status, "open")));
  const ids = open.map(({ id }) => id);
  await enqueue(tx, actor, "read-ticket", ids);
}

export async function upsertOrders(tx: Tx, actor: Actor, batch: IncomingOrder[]): Promise<Upserted> {
  // Two imports into one workspace take turns, so neither inserts what the other just found missing.
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${`import ${actor.workspaceId}`}, 0))`);
  const { writes, created, updated, unchanged, errors } = await planUpsert(tx, batch, { lock: true });
  for await (const some of paced(slices(writes, ORDERS_A_STATEMENT))) {
    await tx
      .insert(orders)
      .values(some)
      .onConflictDoUpdate({ target: [orders.workspaceId, orders.id], set: CHANGES });
  }
  return { created, updated, unchanged, errors };
}
