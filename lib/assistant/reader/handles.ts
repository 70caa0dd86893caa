import type { Reading } from "@/db/schema";
import type { Sources } from "./load-sources";
import { possibleOrders } from "./order-mentions";
import type { ReaderOutput } from "./reader-contract";

export const orderHandle = (index: number): string => String.fromCharCode(65 + index);

export const lineHandle = (orderIndex: number, lineIndex: number): string =>
  `${orderHandle(orderIndex)}${lineIndex + 1}`;

/**
 * Turns the reader's handles back into one of this customer's orders. The reader's choice counts for nothing when
 * the customer named a different order, whether that one is somebody else's or does not exist.
 */
export function resolveRefund(
  choice: ReaderOutput["refund"],
  { orders, mentions }: Pick<Sources, "orders" | "mentions">,
): Reading["refund"] {
  const possible = possibleOrders(orders, mentions);
  if (possible.length === 0) return "unknown_order";

  const orderIndex = orders.findIndex((_, index) => orderHandle(index) === choice?.order);
  const order = orders[orderIndex];
  if (!choice || !order || !possible.includes(order)) return "unspecified";

  const lines = new Map<string, number>();
  for (const { line: handle, quantity } of choice.lines) {
    const line = order.lines.find((_, index) => lineHandle(orderIndex, index) === handle);
    if (!line || lines.has(line.key) || quantity > line.quantity) return "unspecified";
    lines.set(line.key, quantity);
  }
  if (lines.size === 0 && !choice.shipping) return "unspecified";
  return {
    orderId: order.id,
    lines: [...lines].map(([key, quantity]) => ({ key, quantity })),
    shipping: choice.shipping,
  };
}
