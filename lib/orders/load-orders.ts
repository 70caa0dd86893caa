import "server-only";
import { and, desc, eq, inArray, lt, notInArray, type SQL, sql } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { type Order, orders, type Payment, payments, type Refund, refunds, type Ticket } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { RELEASED } from "@/lib/refunds/statuses";
import { type IdPageInput, type Page, toPage } from "@/lib/runtime/paging";
import { found } from "@/lib/runtime/refusal";
import { type Balance, balanceOf } from "./balance";

export type OrderWithBalance = Order & { balance: Balance; refunds: Refund[]; payment: Payment | undefined };

/** The refunds that count against their order. */
export function holdsMoney(): SQL {
  return notInArray(refunds.status, RELEASED);
}

/** `refundedByOthers`, for a query over `orders`. */
export function refundedByOthersSql(tx: Tx): SQL {
  const atStripe = tx
    .select({ amount: payments.refundedOutside })
    .from(payments)
    .where(eq(payments.orderId, orders.id));
  return sql`greatest(${orders.refundedElsewhere}, ${atStripe})`;
}

export async function withBalances(tx: Tx, rows: Order[]): Promise<OrderWithBalance[]> {
  if (rows.length === 0) return [];
  const ids = rows.map(({ id }) => id);
  const held = await tx
    .select()
    .from(refunds)
    .where(and(inArray(refunds.orderId, ids), holdsMoney()))
    .orderBy(refunds.id);
  const atStripe = await tx.select().from(payments).where(inArray(payments.orderId, ids));
  const paymentOf = new Map(atStripe.map((payment) => [payment.orderId, payment]));
  return rows.map((row) => {
    const order = { ...row, payment: paymentOf.get(row.id) };
    const own = held.filter(({ orderId }) => orderId === order.id);
    return { ...order, refunds: own, balance: balanceOf(order, own) };
  });
}

/** The Customer guarantee in one condition. A ticket or an order with no email matches nothing. */
export function ofCustomer({ customerEmail }: Pick<Ticket, "customerEmail">): SQL {
  return customerEmail === null ? sql`false` : eq(orders.email, customerEmail);
}

/** Locks one of the ticket's customer's orders. Anybody else's order is as good as missing. */
export async function lockOrder(tx: Tx, ticket: Ticket, orderId: string): Promise<OrderWithBalance> {
  const rows = await tx
    .select()
    .from(orders)
    .where(and(eq(orders.id, orderId), ofCustomer(ticket)))
    .for("no key update");
  return found((await withBalances(tx, rows))[0], "order");
}

/** Call when a reservation is made or released: open proposals then no longer describe the order. */
export async function advanceOrderVersion(tx: Tx, orderId: string): Promise<void> {
  await tx
    .update(orders)
    .set({ version: sql`${orders.version} + 1` })
    .where(eq(orders.id, orderId));
}

export function listOrders(caller: Caller, { limit, cursor }: IdPageInput): Promise<Page<OrderWithBalance>> {
  return inWorkspace(caller, async (tx) => {
    const rows = await tx
      .select()
      .from(orders)
      .where(cursor ? lt(orders.id, cursor) : undefined)
      .orderBy(desc(orders.id))
      .limit(limit + 1);
    return toPage(await withBalances(tx, rows), limit, (order) => order.id);
  });
}
