import "server-only";
import { and, eq, inArray, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { insertAll } from "@/db/insert-all";
import { orderLine, orders, tickets } from "@/db/schema";
import type { Actor } from "@/lib/auth/actor";
import { enqueue } from "@/lib/jobs/queue";
import type { IncomingOrder, ShopRefund } from "./incoming-order";
import { type Plan, planUpsert, type Upserted } from "./plan-upsert";

// Neither the customer nor the currency is here, and the database grants no update of them.
const OR_UPDATE = sql`on conflict (workspace_id, id) do update set
  placed_at = excluded.placed_at, payment_state = excluded.payment_state, payment_reference = excluded.payment_reference,
  total = excluded.total, shipping = excluded.shipping, lines = excluded.lines, version = excluded.version,
  refunded_in_export = excluded.refunded_in_export, refunded_elsewhere = excluded.refunded_elsewhere,
  was_paid = excluded.was_paid`;

function toRecord(order: Plan["writes"][number]): Record<keyof Plan["writes"][number], unknown> {
  const { id, number, email, currency, placedAt, paymentState, wasPaid, paymentReference, version } = order;
  const { total, shipping, refundedInExport, refundedElsewhere } = order;
  const lines = order.lines.map((line) => orderLine.encode(line));
  return {
    id,
    number,
    email,
    currency,
    placedAt: placedAt.toISOString(),
    paymentState,
    wasPaid,
    paymentReference,
    version,
    total,
    shipping,
    refundedInExport,
    refundedElsewhere,
    lines,
  };
}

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

export async function upsertOrders(
  tx: Tx,
  actor: Actor,
  batch: IncomingOrder[],
  refunds: ShopRefund[] = [],
): Promise<Upserted> {
  // Two imports into one workspace take turns, so neither inserts what the other just found missing.
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${`import ${actor.workspaceId}`}, 0))`);
  const { writes, created, updated, unchanged, errors } = await planUpsert(tx, batch, { lock: true, refunds });
  await insertAll(tx, orders, writes.map(toRecord), OR_UPDATE);
  return { created, updated, unchanged, errors };
}
