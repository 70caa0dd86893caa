// The refund editor runs this in the browser too, so it imports nothing but arithmetic.
import type { RefundPayload } from "@/db/schema";
import { allocate, sum } from "@/lib/money/allocate";

/** What a model or a person may choose. Only a person can set `goodwill`. */
export type Selection = { lines: { key: string; quantity: number }[]; shipping: boolean; goodwill: number };

/** The figures of an order's balance that a price depends on. */
export type Refundable = {
  left: number;
  shippingLeft: number;
  lines: { key: string; quantityLeft: number; amountLeft: number }[];
};

export type Price = Pick<RefundPayload, "amount" | "lines" | "shipping" | "goodwill" | "deducted">;

/** Rounded down, so the last unit takes the odd cent and the parts add up to what was paid. */
function priceUnits(line: Refundable["lines"][number], quantity: number): number {
  return Number((BigInt(line.amountLeft) * BigInt(quantity)) / BigInt(line.quantityLeft));
}

/**
 * Turns a selection into money, or null when it asks for units that are not left. Goodwill and refunds made elsewhere
 * belong to no line, so items keep their price until the order runs out: that refund is cut to exactly what is left.
 */
export function priceRefund(balance: Refundable, selection: Selection): Price | null {
  if (!selection.lines.every(({ quantity }) => Number.isInteger(quantity) && quantity >= 0)) return null;
  const lines: Price["lines"] = [];
  for (const line of balance.lines) {
    const quantity = sum(selection.lines.map((chosen) => (chosen.key === line.key ? chosen.quantity : 0)));
    if (quantity === 0) continue;
    if (quantity > line.quantityLeft) return null;
    lines.push({ key: line.key, quantity, amount: priceUnits(line, quantity) });
  }
  if (selection.lines.some(({ key }) => !lines.some((line) => line.key === key))) return null;

  const parts = [selection.shipping ? balance.shippingLeft : 0, ...lines.map(({ amount }) => amount)];
  const covered = Math.min(sum(parts), balance.left);
  const [shipping = 0, ...amounts] = allocate(covered, parts);
  // A typed amount is never cut. Policy refuses it if it does not fit.
  const { goodwill } = selection;
  return {
    lines: lines.map((line, index) => ({ ...line, amount: amounts[index] ?? 0 })),
    shipping,
    goodwill,
    deducted: sum(parts) - covered,
    amount: covered + goodwill,
  };
}
