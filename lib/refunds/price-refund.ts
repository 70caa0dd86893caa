import type { RefundPayload } from "@/db/schema";
import { type Balance, sum } from "@/lib/orders/balance";

/** What a model or a person may choose. Only a person can set `goodwill`. */
export type Selection = { lines: { key: string; quantity: number }[]; shipping: boolean; goodwill: number };

export type Price = Pick<RefundPayload, "amount" | "lines" | "shipping" | "goodwill">;

/**
 * Turns a selection into money, or null when it asks for units that are not left. A unit gets its share of what
 * remains on its line, rounded down, so the last one takes the odd cent and the parts add up to what was paid.
 */
export function priceRefund(balance: Balance, selection: Selection): Price | null {
  const lines: Price["lines"] = [];
  for (const line of balance.lines) {
    const quantity = sum(selection.lines, (chosen) => (chosen.key === line.key ? chosen.quantity : 0));
    if (quantity === 0) continue;
    if (quantity > line.quantityLeft) return null;
    const amount = Number((BigInt(line.amountLeft) * BigInt(quantity)) / BigInt(line.quantityLeft));
    lines.push({ key: line.key, quantity, amount });
  }
  if (selection.lines.some(({ key }) => !lines.some((line) => line.key === key))) return null;

  const shipping = selection.shipping ? balance.shippingLeft : 0;
  const { goodwill } = selection;
  return { lines, shipping, goodwill, amount: sum(lines, (line) => line.amount) + shipping + goodwill };
}
