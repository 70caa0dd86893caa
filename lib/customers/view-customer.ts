import "server-only";
import { and, count, desc, eq, sql, sum } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { orders, refunds, type Ticket, tickets } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { type OrderWithBalance, refundedByOthersSql, withBalances } from "@/lib/orders/load-orders";
import { loadRefundHistory, type PastRefund } from "@/lib/orders/refund-history";
import { type IdPageInput, type Page, toPage } from "@/lib/runtime/paging";
import { found } from "@/lib/runtime/refusal";

export type CurrencyTotal = { currency: string; orders: number; paid: number; refunded: number };

export type CustomerView = {
  email: string;
  /** Over all their orders, not only this page's. */
  totals: CurrencyTotal[];
  orders: Page<OrderWithBalance>;
  history: Page<PastRefund>;
  tickets: Page<Ticket>;
};

async function emailBehind(tx: Tx, id: string): Promise<string> {
  const [row] = await tx
    .select({ email: orders.email })
    .from(orders)
    .where(eq(orders.id, id))
    .unionAll(tx.select({ email: tickets.customerEmail }).from(tickets).where(eq(tickets.id, id)));
  return found(row?.email ?? undefined, "customer");
}

/** Added up by the database, since a trade customer may have thousands of orders. */
function loadTotals(tx: Tx, email: string): Promise<CurrencyTotal[]> {
  const settled = tx
    .select({ amount: sum(refunds.amount) })
    .from(refunds)
    .where(and(eq(refunds.orderId, orders.id), eq(refunds.status, "succeeded")));
  return tx
    .select({
      currency: orders.currency,
      orders: count(),
      paid: sql`coalesce(sum(${orders.total}) filter (where ${orders.paymentState} = 'paid'), 0)`.mapWith(Number),
      refunded: sql`sum(least(${orders.total}, ${refundedByOthersSql(tx)} + coalesce(${settled}, 0)))`.mapWith(Number),
    })
    .from(orders)
    .where(eq(orders.email, email))
    .groupBy(orders.currency)
    .orderBy(orders.currency);
}

/** A customer is an address. `id` is any order or ticket of theirs, which keeps the address out of URLs and logs. */
export function viewCustomer(person: Person, id: string, { limit, cursor }: IdPageInput): Promise<CustomerView> {
  return inWorkspace(person, async (tx) => {
    const email = await emailBehind(tx, id);
    const theirs = eq(orders.email, email);
    const older = sql`(${orders.placedAt}, ${orders.id}) < (select placed_at, id from ${orders} where id = ${cursor})`;
    const orderRows = await tx
      .select()
      .from(orders)
      .where(and(theirs, cursor ? older : undefined))
      .orderBy(desc(orders.placedAt), desc(orders.id))
      .limit(limit + 1);
    const ticketRows = await tx
      .select()
      .from(tickets)
      .where(eq(tickets.customerEmail, email))
      .orderBy(desc(tickets.lastMessageAt))
      .limit(limit + 1);
    return {
      email,
      totals: await loadTotals(tx, email),
      orders: toPage(await withBalances(tx, orderRows), limit, (order) => order.id),
      history: toPage(await loadRefundHistory(tx, theirs, limit + 1), limit, ({ refund }) => refund.id),
      tickets: toPage(ticketRows, limit, (ticket) => ticket.id),
    };
  });
}
