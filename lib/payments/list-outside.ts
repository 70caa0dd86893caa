import "server-only";
import { and, desc, eq, gt, isNotNull, lt, or } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { type Order, orders, type Payment, payments } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { type IdPageInput, type Page, toPage } from "@/lib/runtime/paging";

export type OutsideRow = {
  payment: Payment;
  order: Pick<Order, "number" | "email" | "total" | "currency" | "paymentReference">;
};

/** Payments that were refunded at Stripe by someone else, or disputed. */
export function listOutside(person: Person, { limit, cursor }: IdPageInput): Promise<Page<OutsideRow>> {
  const { number, email, total, currency, paymentReference } = orders;
  const notable = or(gt(payments.refundedOutside, 0), isNotNull(payments.disputeStatus));
  return inWorkspace(person, async (tx) => {
    const rows = await tx
      .select({ payment: payments, order: { number, email, total, currency, paymentReference } })
      .from(payments)
      .innerJoin(orders, eq(orders.id, payments.orderId))
      .where(and(notable, cursor ? lt(payments.id, cursor) : undefined))
      .orderBy(desc(payments.id))
      .limit(limit + 1);
    return toPage(rows, limit, ({ payment }) => payment.id);
  });
}
