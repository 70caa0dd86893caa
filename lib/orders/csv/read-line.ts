import type { Column } from "@/db/schema";
import { tidyLabel } from "@/lib/orders/order-text";
import { listPrice, type PricedLine } from "@/lib/orders/split-total";
import { fold } from "./columns";
import { type NumberStyle, readAmount, readQuantity } from "./numbers";
import { badCell, cellText, missingCell, type Row } from "./row";

export type Line = PricedLine & { title: string; sku: string | null };

// A spreadsheet saves true and false in its own language.
const TRUE = new Set(["true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"]);
const FALSE = new Set(["false", "f", "no", "n", "0", "falsch", "faux", "falso", "onwaar"]);

export function readLine(row: Row, currency: string, style: NumberStyle): Line {
  const sku = readLabel(row, "Lineitem sku");
  const title = readLabel(row, "Lineitem name") ?? sku ?? missingCell(row, "Lineitem name");
  const quantity = readQuantity(row, style);
  const amount = (column: Column): number | undefined => readAmount(row, column, currency, style);
  const price = row.labels["Lineitem price"]
    ? {
        unitPrice: amount("Lineitem price") ?? missingCell(row, "Lineitem price"),
        discount: amount("Lineitem discount") ?? 0,
      }
    : priceFromTotal(amount("Lineitem total") ?? missingCell(row, "Lineitem total"), quantity);
  const line = { title, sku, quantity, ...price, taxable: readTaxable(row) };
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
  const word = fold(cellText(row, "Lineitem taxable") ?? "true");
  if (!TRUE.has(word) && !FALSE.has(word)) throw badCell(row, "Lineitem taxable", "is neither true nor false");
  return TRUE.has(word);
}
