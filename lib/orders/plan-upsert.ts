import "server-only";
import { v7 } from "uuid";
import type { Tx } from "@/db/client";
import { lookUp } from "@/db/look-up";
import { type Order, orders } from "@/db/schema";
import type { IncomingOrder, RowError } from "./incoming-order";
import { withBalances } from "./load-orders";
import { keyLines, mergeOrder } from "./merge-order";
import { paced } from "./pace";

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

/** Decides what a batch would do, and writes nothing. `claimed` are payments that earlier, unwritten plans gave out. */
export async function planUpsert(
  tx: Tx,
  batch: IncomingOrder[],
  { lock, claimed = [] }: { lock: boolean; claimed?: { payment: string; orderNumber: string }[] },
): Promise<Plan> {
  const numbers = batch.map(({ number }) => number);
  const rows = await lookUp(tx, orders, { column: orders.number, values: numbers, lock });
  const known = new Map((await withBalances(tx, rows)).map((order) => [order.number, order]));
  const owners = new Map(rows.map((order) => [order.paymentReference, order.number]));
  for (const { payment, orderNumber } of claimed) owners.set(payment, orderNumber);
  const others = paymentsOf(batch).filter((payment) => !owners.has(payment));
  for (const order of await lookUp(tx, orders, { column: orders.paymentReference, values: others })) {
    owners.set(order.paymentReference, order.number);
  }

  const plan: Plan = { created: [], updated: [], unchanged: 0, errors: [], writes: [], claims: new Map() };
  for await (const incoming of paced(batch)) {
    const { row, number, paymentReference: payment, refunded } = incoming;
    const owner = payment === null ? number : (owners.get(payment) ?? plan.claims.get(payment) ?? number);
    const objection =
      owner === number ? null : `Order ${number} names the payment of order ${owner}. A payment belongs to one order.`;
    const stored = known.get(number);
    const { changes, refusal } = stored
      ? mergeOrder(stored, incoming, objection)
      : { changes: null, refusal: objection };
    if (stored && changes) plan.writes.push({ ...stored, ...changes });
    if (refusal) {
      plan.errors.push({ row, message: refusal });
      continue;
    }

    if (payment !== null && !owners.has(payment)) plan.claims.set(payment, number);
    if (changes) plan.updated.push(incoming);
    else if (stored) plan.unchanged += 1;
    else {
      plan.created.push(incoming);
      const lines = keyLines(incoming.lines);
      plan.writes.push({
        ...incoming,
        id: v7(),
        version: 1,
        refundedInExport: refunded,
        refundedElsewhere: refunded,
        lines,
      });
    }
  }
  return plan;
}
