import type { Mapping } from "@/db/schema";
import { DEFAULT_ENCODING } from "./decode";
import { type ReadOrders, readOrders } from "./read-orders";
import { rowReader } from "./read-rows";

export type ReadOptions = { encoding?: string | undefined; mapping?: Mapping | undefined };

/** The reader's two halves on a file in memory. An import keeps the rows in the database between them. */
export async function readOrdersCsv(
  bytes: Uint8Array,
  { encoding = DEFAULT_ENCODING, mapping = {} }: ReadOptions = {},
): Promise<Pick<ReadOrders, "orders" | "errors">> {
  const reader = rowReader(bytes, encoding, mapping);
  const rows = (await reader.read(bytes)).concat(await reader.end());
  const { orders, errors } = await readOrders(rows, reader.style, mapping);
  return { orders, errors: errors.sort((a, b) => a.row - b.row) };
}
