import type { IncomingLine } from "@/lib/orders/incoming-order";
import { MAX_QUANTITY } from "@/lib/orders/limits";
import { tidyLabel, WHOLE_ORDER } from "@/lib/orders/order-text";
import { dropCopies } from "./drop-copies";
import type { Reading } from "./file-style";
import { readQuantity } from "./numbers";
import { priceFromTotal, readLabel } from "./read-line";
import { hasLine, type Row } from "./row";

type Product = Pick<IncomingLine, "title" | "sku" | "quantity">;

function readProducts(rows: Row[], style: Reading, counted: boolean): Product[] {
  const lineRows = rows.filter(hasLine).flatMap((row) => {
    const sku = readLabel(row, "Lineitem sku");
    const title = readLabel(row, "Lineitem name") ?? sku;
    return title === null ? [] : { row, line: { title, sku, quantity: counted ? readQuantity(row, style) : 1 } };
  });
  // Where only prices could tell a copy from a further unit, it is a unit: one of two must not be worth the whole order.
  const { blankAfterFirstRow } = style;
  const products = new Map<string, Product>();
  for (const line of dropCopies(lineRows, { blankAfterFirstRow, addsUp: () => !blankAfterFirstRow })) {
    const key = JSON.stringify([line.title, line.sku]);
    products.set(key, { ...line, quantity: line.quantity + (products.get(key)?.quantity ?? 0) });
  }
  return [...products.values()];
}

/**
 * For rows that do not say what each product cost, or (unless `counted`) how many were bought. A guess would be
 * refunded as if it were a fact, so several products become one line.
 */
export function unpricedLine(rows: Row[], paid: number, style: Reading, counted: boolean): IncomingLine {
  const products = readProducts(rows, style, counted);
  const [only] = products;
  if (only && products.length === 1 && counted && only.quantity <= MAX_QUANTITY) {
    return { ...only, unitPrice: priceFromTotal(paid, only.quantity).unitPrice, paid };
  }
  const names = products.map(({ title, quantity }) => (quantity === 1 ? title : `${quantity} × ${title}`)).sort();
  const title = tidyLabel(names.length > 0 ? `${WHOLE_ORDER}: ${names.join(", ")}` : WHOLE_ORDER);
  return { title, sku: null, quantity: 1, unitPrice: paid, paid };
}
