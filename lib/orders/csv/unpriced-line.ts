import { tidyLabel } from "@/lib/orders/order-text";
import { type NumberStyle, readQuantity } from "./numbers";
import { type Line, priceFromTotal, readLabel } from "./read-line";
import { hasLine, type Row } from "./row";

/**
 * For a file with no line prices. It does not say what one of several products cost, and a guess would be refunded as
 * if it were a fact, so they become one line.
 */
export function unpricedLine(rows: Row[], goods: number, style: NumberStyle): Line {
  const products = new Map<string, Pick<Line, "title" | "sku" | "quantity">>();
  for (const row of rows.filter(hasLine)) {
    const sku = readLabel(row, "Lineitem sku");
    const title = readLabel(row, "Lineitem name") ?? sku;
    if (title === null) continue;
    const quantity = readQuantity(row, style);
    // Without prices, an equal row cannot be told from a pasted copy. It counts once, which changes no amount.
    products.set(quantity === 1 ? title : `${quantity} × ${title}`, { title, sku, quantity });
  }

  const [only] = products.size === 1 ? products.values() : [];
  const names = [...products.keys()].sort().join(", ");
  const line = only ?? { title: tidyLabel(names ? `Whole order: ${names}` : "Whole order"), sku: null, quantity: 1 };
  return { ...line, ...priceFromTotal(goods, line.quantity), taxable: true };
}
