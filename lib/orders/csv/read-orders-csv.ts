import type { IncomingOrder, RowError } from "@/lib/orders/incoming-order";
import { Refusal } from "@/lib/runtime/refusal";
import { learnFileStyle } from "./file-style";
import { MAX_CSV_BYTES } from "./limits";
import type { OrderRows } from "./order-values";
import { paced } from "./pace";
import { readOrder } from "./read-order";
import { readRows } from "./read-rows";
import { BadRow, isContinuation, type Row } from "./row";

/** Reads a Shopify order export. A bad row keeps its whole order out; a file that cannot be read is refused. */
export async function readOrdersCsv(bytes: Uint8Array): Promise<{ orders: IncomingOrder[]; errors: RowError[] }> {
  if (bytes.length > MAX_CSV_BYTES) {
    const limit = `${MAX_CSV_BYTES / 2 ** 20} MiB`;
    throw new Refusal("too_large", `The file is larger than ${limit}. Export a shorter range of dates.`);
  }
  const { rows, delimiter } = await readRows(bytes);
  const style = await learnFileStyle(rows, delimiter);

  const orders: IncomingOrder[] = [];
  const errors: RowError[] = [];
  for await (const orderRows of paced(await groupByOrder(rows))) {
    try {
      orders.push(readOrder(orderRows, style));
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      errors.push({ row: error.row, message: error.message });
    }
  }
  return { orders, errors: errors.sort((a, b) => a.row - b.row) };
}

async function groupByOrder(rows: Row[]): Promise<Iterable<OrderRows>> {
  const orders = new Map<string | Row, OrderRows>();
  let previous: string | Row | undefined;
  for await (const row of paced(rows)) {
    // A line that lost its Name most likely belongs to the order above, which must not come in without it.
    const key = row.cells.Name ?? (isContinuation(row) ? previous : undefined) ?? row;
    const order = orders.get(key);
    if (order) order.push(row);
    else orders.set(key, [row]);
    previous = key;
  }
  return orders.values();
}
