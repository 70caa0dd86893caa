import "server-only";
import { v7 } from "uuid";
import type { Tx } from "@/db/client";
import { lookUp } from "@/db/look-up";
import { type Order, orders } from "@/db/schema";
import type { IncomingOrder, RowError, ShopRefund } from "./incoming-order";
import { keyLines } from "./key-lines";
import { withBalances } from "./load-orders";
import { mergeOrder, mergeRefund } from "./merge-order";
import { eachPaced } from "./pace";
import { findZeroTwins } from "./zero-twins";

export type Upserted = { created: IncomingOrder[]; updated: IncomingOrder[]; unchanged: number; errors: RowError[] };

export type Plan = Upserted & {
  /** New and changed orders, as they are to be stored. */
  writes: Omit<Order, "workspaceId" | "createdAt">[];
  /** Payments that get an order, with that order's number. */
  claims: Map<string, string>;
};

export function paymentsOf(batch: IncomingOrder[]): string[] {
  return batch.flatMap(({ paymentReference }) => paymentReference ?? []);
}

type Options = {
  lock: boolean;
  /** Payments that earlier, unwritten plans gave out. */
  claimed?: { payment: string; orderNumber: string }[];
  /** From orders that were refused while being read. */
  refunds?: ShopRefund[];
};

// Field by field: adding to a spread is several times slower, and this runs for every order.
function newOrder(incoming: IncomingOrder): Plan["writes"][number] {
  const { number, email, currency, placedAt, paymentState, paymentReference, total, shipping, refunded } = incoming;
  return {
    id: v7(),
    version: 1,
    number,
    email,
    currency,
    placedAt,
    paymentState,
    wasPaid: false,
    paymentReference,
    total,
    shipping,
    refundedInExport: refunded,
    refundedElsewhere: refunded,
    lines: keyLines(incoming.lines),
  };
}

function twinRefusal(number: string, twin: string | undefined): string | null {
  if (twin === undefined) return null;
  return `Order ${number} looks like order ${twin}: a spreadsheet drops leading zeros. Write its number as ${twin}.`;
}

/** Decides what a batch would do, and writes nothing. */
export async function planUpsert(
  tx: Tx,
  batch: IncomingOrder[],
  { lock, claimed = [], refunds = [] }: Options,
): Promise<Plan> {
  const numbers = [...batch, ...refunds].map(({ number }) => number);
  const rows = await lookUp(tx, orders, { column: orders.number, values: numbers, lock });
  const known = new Map((await withBalances(tx, rows)).map((order) => [order.number, order]));
  const owners = new Map(rows.map((order) => [order.paymentReference, order.number]));
  for (const { payment, orderNumber } of claimed) owners.set(payment, orderNumber);
  const others = paymentsOf(batch).filter((payment) => !owners.has(payment));
  for (const order of await lookUp(tx, orders, { column: orders.paymentReference, values: others })) {
    owners.set(order.paymentReference, order.number);
  }
  const twins = await findZeroTwins(
    tx,
    batch.filter(({ number }) => !known.has(number)),
  );

  const plan: Plan = { created: [], updated: [], unchanged: 0, errors: [], writes: [], claims: new Map() };
  for (const refund of refunds) {
    const stored = known.get(refund.number);
    const changes = stored && mergeRefund(stored, refund);
    if (changes) plan.writes.push({ ...stored, ...changes });
  }
  await eachPaced(batch, (incoming) => {
    const { row, number, paymentReference: payment } = incoming;
    const owner = payment === null ? number : (owners.get(payment) ?? plan.claims.get(payment) ?? number);
    const objection =
      owner === number ? null : `Order ${number} names the payment of order ${owner}. A payment belongs to one order.`;
    const stored = known.get(number);
    const { changes, refusal } = stored
      ? mergeOrder(stored, incoming, objection)
      : { changes: null, refusal: twinRefusal(number, twins.get(incoming)) ?? objection };
    if (stored && changes) plan.writes.push({ ...stored, ...changes });
    if (refusal) {
      plan.errors.push({ row, message: refusal });
      return;
    }

    if (payment !== null && !owners.has(payment)) plan.claims.set(payment, number);
    if (changes) plan.updated.push(incoming);
    else if (stored) plan.unchanged += 1;
    else {
      plan.created.push(incoming);
      plan.writes.push(newOrder(incoming));
    }
  });
  return plan;
}
