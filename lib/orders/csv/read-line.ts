import { fold } from "./columns";
import { MAX_TITLE_LENGTH } from "./limits";
import { type NumberStyle, readAmount, readQuantity } from "./numbers";
import { badCell, cellText, cut, missingCell, type Row } from "./row";
import { listPrice, type PricedLine } from "./split-total";

export type Line = PricedLine & { title: string; sku: string | null };

// A spreadsheet saves true and false in its own language.
const TRUE = new Set(["true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"]);
const FALSE = new Set(["false", "f", "no", "n", "0", "falsch", "faux", "falso", "onwaar"]);

export function readLine(row: Row, currency: string, style: NumberStyle): Line {
  const sku = readLabel(row, "Lineitem sku");
  const line = {
    title: readLabel(row, "Lineitem name") ?? sku ?? missingCell(row, "Lineitem name"),
    sku,
    quantity: readQuantity(row, style),
    unitPrice: readAmount(row, "Lineitem price", currency, style) ?? missingCell(row, "Lineitem price"),
    discount: readAmount(row, "Lineitem discount", currency, style) ?? 0,
    taxable: readTaxable(row),
  };
  if (line.discount > listPrice(line)) throw badCell(row, "Lineitem discount", "is more than the line's price");
  return line;
}

function readLabel(row: Row, column: "Lineitem name" | "Lineitem sku"): string | null {
  const text = cellText(row, column);
  return text === undefined ? null : cut(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), MAX_TITLE_LENGTH) || null;
}

function readTaxable(row: Row): boolean {
  const word = fold(cellText(row, "Lineitem taxable") ?? "true");
  if (!TRUE.has(word) && !FALSE.has(word)) throw badCell(row, "Lineitem taxable", "is neither true nor false");
  return TRUE.has(word);
}
