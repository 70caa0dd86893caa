import type { Column } from "@/db/schema";
import { minorDigits, parseAmount } from "@/lib/money/money";
import { MAX_QUANTITY } from "@/lib/orders/limits";
import { badCell, cellText, missingCell, type Row } from "./row";

type DecimalMark = "." | ",";

/** `decimalMark` is absent when the file's amounts show neither mark, or both, and nobody has chosen. */
export type NumberStyle = { decimalMark?: DecimalMark | undefined; delimiter: string };

// Groups are of three digits, or of two before the last as in India.
const GRAMMAR: Record<DecimalMark, RegExp> = {
  ".": /^(\d*|[1-9]\d{0,2}(?:[, '’]\d{2,3})*[, '’]\d{3})(?:\.(\d+))?$/,
  ",": /^(\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d+))?$/,
};
const DIGITS_AND_UNIT = /^([^\d.,]*)([\d.,](?:.*\d)?)(\D*)$/;
const MAX_LENGTH = 40;
/** Nearly every cell is written so, and means the same in any style. It skips the slower grammar. */
const PLAIN = /^\d{1,12}(?:\.\d\d?)?$/;

/** Columns where a minus sign only says that the amount is taken off. */
const DEDUCTIONS: Column[] = ["Discount Amount", "Lineitem discount", "Refunded Amount"];

export const SCIENTIFIC_PROBLEM = "is in scientific notation, which spreadsheets round. Save it with all its digits";

export function isScientific(text: string): boolean {
  return /^\d([.,]\d+)?E[+-]\d+$/i.test(text);
}

function split(text: string): { digits: string; unit: string; negative: boolean } | null {
  if (PLAIN.test(text)) return { digits: text, unit: "", negative: false };
  const match = text.length > MAX_LENGTH ? null : DIGITS_AND_UNIT.exec(text.normalize("NFKC"));
  if (!match) return null;
  const [, before = "", digits = "", after = ""] = match;
  return { digits, unit: (before + after).replace(/[-−+()'\s]/g, ""), negative: /[-−(]/.test(before + after) };
}

function toPlainDecimal(digits: string, mark: DecimalMark): string | null {
  const [, whole, fraction = "0"] = GRAMMAR[mark].exec(digits) ?? [];
  return whole === undefined ? null : `${whole.replace(/\D/g, "") || "0"}.${fraction}`;
}

/** The mark that an amount proves: "12,50" and "1.234,5" do, "1.234" does not. */
export function decimalMarkOf(text: string): DecimalMark | null {
  if (PLAIN.test(text)) return text.includes(".") ? "." : null;
  const digits = split(text)?.digits ?? "";
  const point = GRAMMAR["."].test(digits);
  if (point === GRAMMAR[","].test(digits)) return null;
  return point ? "." : ",";
}

/** For "1.234" or "1,234" in a file whose other amounts do not settle it. */
function assumeMark(digits: string, decimals: number, delimiter: string): DecimalMark | null {
  if (decimals === 0) return digits.includes(".") ? "," : ".";
  return delimiter === "," && (digits.includes(".") || decimals < 3) ? "." : null;
}

function readDecimal(row: Row, column: Column, digits: string, decimals: number, style: NumberStyle): string {
  if (PLAIN.test(digits)) return digits;
  const point = toPlainDecimal(digits, ".");
  const comma = toPlainDecimal(digits, ",");
  if (point === null || comma === null || point === comma) {
    const decimal = point ?? comma;
    if (decimal !== null) return decimal;
    throw badCell(row, column, isScientific(digits) ? SCIENTIFIC_PROBLEM : "is not a number");
  }
  const mark = style.decimalMark ?? assumeMark(digits, decimals, style.delimiter);
  if (mark === null) {
    const problem =
      "is ambiguous: its mark may separate thousands or decimals. Choose the decimal mark, or write it like 1234.50";
    throw badCell(row, column, problem, "decimalMark");
  }
  return mark === "." ? point : comma;
}

const unitsByCurrency = new Map<string, string[]>();

/** The ways to write a currency beside an amount, such as CAD, CA$, C$ and $. */
function unitsOf(currency: string): string[] {
  let units = unitsByCurrency.get(currency);
  if (!units) {
    const format = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" });
    const symbol = format.formatToParts(0).find(({ type }) => type === "currency")?.value ?? currency;
    const prefixed = [0, 1, 2, 3].map((length) => currency.slice(0, length) + symbol);
    units = [currency, symbol + currency, ...prefixed].map((unit) => unit.normalize("NFKC").toUpperCase());
    unitsByCurrency.set(currency, units);
  }
  return units;
}

/** In minor units; undefined for a blank cell. Only an outstanding balance can come out negative. */
export function readAmount(row: Row, column: Column, currency: string, style: NumberStyle): number | undefined {
  const text = cellText(row, column);
  if (text === undefined) return undefined;
  const parts = split(text);
  if (!parts) throw badCell(row, column, "is not a number");
  if (parts.unit && !unitsOf(currency).includes(parts.unit.toUpperCase())) {
    throw badCell(row, column, `is not an amount in ${currency}, the order's currency`);
  }

  const decimals = minorDigits(currency);
  const amount = parseAmount(readDecimal(row, column, parts.digits, decimals, style), currency);
  if (amount === null) throw badCell(row, column, `is too large, or has more than ${currency}'s ${decimals} decimals`);
  if (!parts.negative || amount === 0 || DEDUCTIONS.includes(column)) return amount;
  if (column === "Outstanding Balance") return -amount;
  throw badCell(row, column, "is negative");
}

export function readQuantity(row: Row, style: NumberStyle): number {
  const column = "Lineitem quantity";
  if (!row.labels[column]) return 1;
  const parts = split(cellText(row, column) ?? missingCell(row, column));
  const quantity =
    parts && !parts.unit && !parts.negative ? Number(readDecimal(row, column, parts.digits, 0, style)) : 0;
  if (!Number.isInteger(quantity) || quantity < 1 || quantity > MAX_QUANTITY) {
    throw badCell(row, column, `is not a whole number from 1 to ${MAX_QUANTITY.toLocaleString("en")}`);
  }
  return quantity;
}
