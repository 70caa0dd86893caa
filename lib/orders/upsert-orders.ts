import "server-only";
import { eq, inArray, or, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { orders } from "@/db/schema";
import type { Actor } from "@/lib/auth/actor";
import type { IncomingOrder, RowError } from "./incoming-order";
import { withBalances } from "./load-orders";
import { keyLines, mergeOrder } from "./merge-order";

export type Upserted = { created: IncomingOrder[]; updated: IncomingOrder[]; unchanged: number; errors: RowError[] };

export async function upsertOrders(tx: Tx, actor: Actor, batch: IncomingOrder[]): Promise<Upserted> {
  // Two imports into one workspace take turns, so neither inserts what the other just found missing.
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${`import ${actor.workspaceId}`}, 0))`);
  const numbers = batch.map(({ number }) => number);
  const payments = batch.flatMap(({ paymentReference }) => paymentReference ?? []);
  const rows = await tx
    .select()
    .from(orders)
    .where(or(inArray(orders.number, numbers), inArray(orders.paymentReference, payments)))
    .for("no key update");
  const known = new Map((await withBalances(tx, rows)).map((order) => [order.number, order]));
  const paymentOwners = new Map(rows.map((order) => [order.paymentReference, order.number]));

  const done: Upserted = { created: [], updated: [], unchanged: 0, errors: [] };
  for (const incoming of batch) {
    const { row, number, paymentReference } = incoming;
    const owner = paymentReference === null ? number : (paymentOwners.get(paymentReference) ?? number);
    if (owner !== number) {
      done.errors.push({
        row,
        message: `Order ${number} names the payment of order ${owner}. A payment belongs to one order.`,
      });
      continue;
    }
    paymentOwners.set(paymentReference, number);

    const stored = known.get(number);
    if (!stored) {
      done.created.push(incoming);
      continue;
    }
    const { changes, refusal } = mergeOrder(stored, incoming);
    if (changes)
      await tx
        .update(orders)
        .set({ ...changes, version: stored.version + 1 })
        .where(eq(orders.id, stored.id));
    if (refusal) done.errors.push({ row, message: refusal });
    else if (changes) done.updated.push(incoming);
    else done.unchanged += 1;
  }

  const fresh = done.created.map((order) => ({
    ...order,
    refundedInExport: order.refunded,
    refundedElsewhere: order.refunded,
    lines: keyLines(order.lines),
  }));
  if (fresh.length > 0) await tx.insert(orders).values(fresh);
  return done;
}
