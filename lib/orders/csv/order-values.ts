import { type Column, type FinancialStatus, TAX_NAMES } from "@/db/schema";
import { isCurrency } from "@/lib/money/money";
import type { ShopRefund } from "@/lib/orders/incoming-order";
import { MAX_REFERENCE_LENGTH } from "@/lib/orders/limits";
import { emailAddress } from "@/lib/runtime/email";
import { readDate } from "./dates";
import type { Reading } from "./file-style";
import { isScientific, readAmount, SCIENTIFIC_PROBLEM } from "./numbers";
import { badCell, cellText, describeCell, missingCell, type Row } from "./row";
import { readStatus } from "./statuses";

export type OrderRows = [Row, ...Row[]];

/** What the rows say about the order as a whole. Amounts are in minor units. */
export type OrderValues = {
  /** The row that carries the status and totals, which sorting may have moved from the top. */
  head: Row;
  email: string | null;
  currency: string;
  status: FinancialStatus;
  placedAt: Date;
  paymentReference: string | null;
  taxPercent: number;
  amount: (column: Column) => number | undefined;
};

const headOf = (rows: OrderRows): Row => rows.find((row) => !row.continues) ?? rows[0];

/** A default stands in for a column that the file lacks, never for a blank cell. */
function fallback<T>(head: Row, column: Column, value: T | undefined): T {
  return (head.labels[column] ? undefined : value) ?? missingCell(head, column);
}

function currencyOf(rows: OrderRows, style: Reading): string {
  return agreed(rows, "Currency", readCurrency) ?? fallback(headOf(rows), "Currency", style.currency);
}

/** Reads no cell that a refund does not depend on. */
export function readRefundValues(rows: OrderRows, style: Reading): Omit<ShopRefund, "number"> {
  const currency = currencyOf(rows, style);
  const stated = agreed(rows, "Refunded Amount", (row) => readAmount(row, "Refunded Amount", currency, style));
  if (stated) return { currency, refunded: stated };
  const status = agreed(rows, "Financial Status", (row, text) => readStatus(row, text, style));
  return { currency, refunded: status === "refunded" ? "all" : 0 };
}

export function readOrderValues(rows: OrderRows, style: Reading): OrderValues {
  const head = headOf(rows);
  const currency = currencyOf(rows, style);
  return {
    head,
    email: agreed(rows, "Email", readEmail) ?? null,
    currency,
    placedAt: new Date(
      agreed(rows, "Created at", (row) => readDate(row, style.dateOrder)) ?? missingCell(head, "Created at"),
    ),
    status:
      agreed(rows, "Financial Status", (row, text) => readStatus(row, text, style)) ??
      fallback(head, "Financial Status", style.status),
    paymentReference: agreed(rows, "Payment Reference", readReference) ?? null,
    taxPercent: readTaxPercent(head),
    amount: (column) => agreed(rows, column, (row) => readAmount(row, column, currency, style)),
  };
}

/** The one value that the order's rows give a column. Any of them may leave it blank. */
function agreed<T>(rows: Row[], column: Column, read: (row: Row, text: string) => T): T | undefined {
  let first: { row: Row; text: string; value: T } | undefined;
  for (const row of rows) {
    const text = cellText(row, column);
    if (text === undefined || text === first?.text) continue;
    const value = read(row, text);
    first ??= { row, text, value };
    if (value !== first.value) {
      throw badCell(row, column, `conflicts with ${describeCell(first.row, column)} in row ${first.row.number}`);
    }
  }
  return first?.value;
}

function readCurrency(row: Row, text: string): string {
  const code = text.toUpperCase();
  if (!isCurrency(code)) throw badCell(row, "Currency", "is not a currency code such as USD");
  return code;
}

function readEmail(row: Row, text: string): string {
  const { data } = emailAddress.safeParse(text);
  if (data === undefined) throw badCell(row, "Email", "is not an email address");
  return data;
}

function readReference(row: Row, text: string): string {
  if (text.length > MAX_REFERENCE_LENGTH) {
    throw badCell(row, "Payment Reference", `is longer than ${MAX_REFERENCE_LENGTH} characters`);
  }
  // Different references can be rounded to the same number, and would then pass for one payment.
  if (isScientific(text)) throw badCell(row, "Payment Reference", SCIENTIFIC_PROBLEM);
  return text;
}

/** Shopify names a tax like "VAT 20%". Zero unless every tax states its rate. */
function readTaxPercent({ cells }: Row): number {
  let percent = 0;
  for (const column of TAX_NAMES) {
    const name = cells[column];
    if (name === undefined) continue;
    const rate = /(\d{1,2}(?:[.,]\d{1,4})?) ?%/.exec(name)?.[1];
    if (rate === undefined) return 0;
    percent += Number(rate.replace(",", "."));
  }
  return percent;
}
