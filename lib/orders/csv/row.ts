import type { ByColumn, Column, Question } from "@/db/schema";
import { cut } from "@/lib/orders/order-text";
import { type Header, linePrice } from "./columns";
import { CHOOSE_ENCODING } from "./decode";

/** Longer than any value that is accepted, so cutting here hides no fault. */
const MAX_CELL_LENGTH = 600;

export type Row = {
  /** As a spreadsheet shows it. */
  number: number;
  /** The columns that the file has, under the names to use in errors. */
  labels: ByColumn<string>;
  /** Trimmed. Blank cells and columns that we do not read are absent. */
  cells: ByColumn<string>;
  /** A further line of an order. Shopify writes an order's status and totals on its first row only. */
  continues: boolean;
  /** The row has values beyond the header's last column, so its cells may be under the wrong names. */
  overflows: boolean;
};

/** Null for a record that has nothing in the columns we read. */
export function pickRow(record: string[], number: number, { positions, labels }: Header, width: number): Row | null {
  const cells: Row["cells"] = {};
  let empty = true;
  positions.forEach((position, column) => {
    const cell = record[position];
    const text = cell && (cell.includes("\0") ? cell.replaceAll("\0", "") : cell).trim();
    if (!text) return;
    cells[column] = cut(text, MAX_CELL_LENGTH);
    empty = false;
  });
  if (empty) return null;
  const ownValue = labels["Financial Status"] ? "Financial Status" : labels.Total ? "Total" : "Created at";
  const continues = hasLine({ cells }) && cells[ownValue] === undefined;
  return { number, labels, cells, continues, overflows: record.slice(width).some((cell) => cell.trim() !== "") };
}

/** A fault that keeps one order out and lets the rest of the file in. `question` is what would settle it. */
export class BadRow extends Error {
  readonly row: number;
  readonly question: Question | undefined;

  constructor(row: Row, message: string, question?: Question) {
    super(message);
    this.row = row.number;
    this.question = question;
  }
}

export function describeCell(row: Row, column: Column): string {
  const text = row.cells[column] ?? "";
  return `${row.labels[column] ?? column} "${cut(text, 60)}${text.length > 60 ? "…" : ""}"`;
}

export function badCell(row: Row, column: Column, problem: string, question?: Question): BadRow {
  return new BadRow(row, `${describeCell(row, column)} ${problem}.`, question);
}

export function missingCell(row: Row, column: Column): never {
  throw new BadRow(row, `${row.labels[column] ?? column} is empty.`);
}

export function cellText(row: Row, column: Column): string | undefined {
  const text = row.cells[column];
  // The decoder leaves this mark for bytes that it cannot read. Nothing in the file says which code page they are in.
  if (text?.includes("\uFFFD")) throw badCell(row, column, `is in another encoding. ${CHOOSE_ENCODING}`, "encoding");
  return text;
}

export function hasLine({ cells }: Pick<Row, "cells">): boolean {
  return Boolean(cells["Lineitem name"] ?? cells["Lineitem sku"] ?? linePrice(cells) ?? cells["Lineitem quantity"]);
}
