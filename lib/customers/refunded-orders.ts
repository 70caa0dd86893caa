import "server-only";
import { and, desc, eq, gt, inArray, lte, or, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type Order, orders, refunds } from "@/db/schema";
import { holdsMoney, refundedByOthersSql } from "@/lib/orders/load-orders";

/** Each customer's latest orders that have a refund, made here or elsewhere, and how many such orders they have. */
export async function loadRefundedOrders(
  tx: Tx,
  emails: string[],
  each: number,
): Promise<{ order: Order; outOf: number }[]> {
  if (emails.length === 0) return [];
  // A scalar subquery is always looked up order by order. `exists` under `or` may be planned as a scan of every refund.
  const ownRefunds = tx.$count(refunds, and(eq(refunds.orderId, orders.id), holdsMoney()));
  const ranked = tx
    .select({
      id: orders.id,
      rank: sql`row_number() over (partition by ${orders.email} order by ${orders.placedAt} desc)`.as("rank"),
      outOf: sql`count(*) over (partition by ${orders.email})`.mapWith(Number).as("out_of"),
    })
    .from(orders)
    .where(and(inArray(orders.email, emails), or(gt(refundedByOthersSql(tx), 0), gt(ownRefunds, 0))))
    .as("ranked");
  return await tx
    .select({ order: orders, outOf: ranked.outOf })
    .from(ranked)
    .innerJoin(orders, eq(orders.id, ranked.id))
    .where(lte(ranked.rank, each))
    .orderBy(desc(orders.placedAt));
}
