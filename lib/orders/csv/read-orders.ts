import type { FileStyle, Mapping, Question } from "@/db/schema";
import type { IncomingOrder, RowError, ShopRefund } from "@/lib/orders/incoming-order";
import { eachPaced } from "@/lib/orders/pace";
import { readingOf } from "./file-style";
import type { OrderRows } from "./order-values";
import { readOrder, readRefund } from "./read-order";
import type { KeyedRow } from "./read-rows";
import { BadRow } from "./row";

export type ReadOrders = { orders: IncomingOrder[]; errors: RowError[]; refunds: ShopRefund[]; questions: Question[] };

/** `rows` must hold every row of each order in it. A bad row keeps its whole order out. */
export async function readOrders(rows: KeyedRow[], style: FileStyle, mapping: Mapping): Promise<ReadOrders> {
  const groups = new Map<string, OrderRows>();
  for (const row of rows) {
    const group = groups.get(row.key);
    if (group) group.push(row);
    else groups.set(row.key, [row]);
  }

  const reading = readingOf(style, mapping);
  const read: ReadOrders = { orders: [], errors: [], refunds: [], questions: [] };
  await eachPaced(groups.values(), (group) => {
    try {
      read.orders.push(readOrder(group, reading));
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      read.errors.push({ row: error.row, message: error.message });
      if (error.question) read.questions.push(error.question);
      const refund = readRefund(group, reading);
      if (refund) read.refunds.push(refund);
    }
  });
  return read;
}
