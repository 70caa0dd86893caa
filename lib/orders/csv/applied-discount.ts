import { sum } from "@/lib/money/allocate";
import { type Figures, netPrice, ROUNDING } from "@/lib/orders/split-total";
import { type Line, priceFromTotal } from "./read-line";

/**
 * Some shops, such as WooCommerce, give prices with the order's discount already taken off, and state it as well. If
 * the total shows that, these are the figures without it. Each unit's price was rounded, so one line takes the odd cents.
 */
export function withoutAppliedDiscount(
  figures: Figures,
  lines: Line[],
): { figures: Figures; lines: Line[] } | undefined {
  const { total, shipping, duties, taxes, discount } = figures;
  const net = sum(lines.map(netPrice));
  const rounding = Math.ceil(sum(lines.map(({ quantity }) => quantity)) / 2) * ROUNDING;
  const gap = [taxes, 0]
    .map((addedTax) => total - shipping - duties - addedTax - net)
    .find((cents) => Math.abs(cents) <= rounding && Math.abs(cents) < discount / 2);
  const [largest] = lines.toSorted((a, b) => b.quantity - a.quantity || netPrice(b) - netPrice(a));
  if (gap === undefined || !largest || netPrice(largest) + gap < 0) return undefined;

  const evened = gap === 0 ? largest : { ...largest, ...priceFromTotal(netPrice(largest) + gap, largest.quantity) };
  return {
    figures: { ...figures, subtotal: undefined, discount: 0 },
    lines: lines.map((line) => (line === largest ? evened : line)),
  };
}
