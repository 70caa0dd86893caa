import type { Column } from "@/db/schema";
import { tidyLabel } from "@/lib/orders/order-text";
import { listPrice, type PricedLine } from "@/lib/orders/split-total";
import { fold, linePrice } from "./columns";
import { type NumberStyle, readAmount, readQuantity } from "./numbers";
import { badCell, cellText, missingCell, type Row } from "./row";

export type Line = PricedLine & { title: string; sku: string | null; shipping: number; tax: number };

// A spreadsheet saves true and false in its own language.
const TRUE = new Set(["true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"]);
const FALSE = new Set(["false", "f", "no", "n", "0", "falsch", "faux", "falso", "onwaar"]);

export function readLine(row: Row, currency: string, style: NumberStyle): Line {
  const sku = readLabel(row, "Lineitem sku");
  const title = readLabel(row, "Lineitem name") ?? sku ?? missingCell(row, "Lineitem name");
  const quantity = readQuantity(row, style);
  const amount = (column: Column): number | undefined => readAmount(row, column, currency, style);
  const column = linePrice(row.labels) ?? "Lineitem price";
  const price = amount(column) ?? missingCell(row, column);
  const { unitPrice, discount: oddCents } = priceFromTotal(price, column === "Lineitem price" ? 1 : quantity);
  const discount = oddCents + (column === "Lineitem total" ? 0 : (amount("Lineitem discount") ?? 0));
  const [shipping, tax] = [amount("Lineitem shipping") ?? 0, amount("Lineitem tax") ?? 0];
  const line = { title, sku, quantity, unitPrice, discount, taxable: readTaxable(row), shipping, tax };
  if (line.discount > listPrice(line)) throw badCell(row, "Lineitem discount", "is more than the line's price");
  return line;
}

/** A total that does not divide by its quantity is a whole unit price, less the odd cents. */
export function priceFromTotal(total: number, quantity: number): Pick<Line, "unitPrice" | "discount"> {
  const unitPrice = Math.ceil(total / quantity);
  return { unitPrice, discount: unitPrice * quantity - total };
}

export function readLabel(row: Row, column: "Lineitem name" | "Lineitem sku"): string | null {
  const text = cellText(row, column);
  return text === undefined ? null : tidyLabel(text) || null;
}

function readTaxable(row: Row): boolean {
  const text = cellText(row, "Lineitem taxable") ?? "true";
  const word = TRUE.has(text) ? text : fold(text);
  if (!TRUE.has(word) && !FALSE.has(word)) throw badCell(row, "Lineitem taxable", "is neither true nor false");
  return TRUE.has(word);
}
