import type { Column, Header } from "./columns";

export type Row = {
  /** As a spreadsheet shows it. */
  number: number;
  header: Header;
  /** Trimmed. Blank cells and columns that we do not read are absent. */
  cells: Partial<Record<Column, string>>;
  /** The row has values beyond the header's last column, so its cells may be under the wrong names. */
  overflows: boolean;
};

/** A fault that keeps one order out and lets the rest of the file in. */
export class BadRow extends Error {
  readonly row: number;

  constructor(row: Row, message: string) {
    super(message);
    this.row = row.number;
  }
}

/** Cuts between characters: half a surrogate pair is not text that Postgres accepts. */
export function cut(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/\p{Surrogate}$/u, "");
}

export function describeCell(row: Row, column: Column): string {
  const text = row.cells[column] ?? "";
  return `${column} "${cut(text, 60)}${text.length > 60 ? "…" : ""}"`;
}

export function badCell(row: Row, column: Column, problem: string): BadRow {
  return new BadRow(row, `${describeCell(row, column)} ${problem}.`);
}

export function missingCell(row: Row, column: Column): never {
  throw new BadRow(row, `${column} is empty.`);
}

export function cellText(row: Row, column: Column): string | undefined {
  const text = row.cells[column];
  // The decoder leaves this mark for bytes that are not UTF-8. Nothing in the file says which code page they are in.
  if (text?.includes("\uFFFD")) {
    throw badCell(row, column, 'is not in the UTF-8 encoding. Save the file as "CSV UTF-8" and import it again');
  }
  return text;
}

export function hasLine({ cells }: Row): boolean {
  return Boolean(
    cells["Lineitem name"] ?? cells["Lineitem sku"] ?? cells["Lineitem price"] ?? cells["Lineitem quantity"],
  );
}

/** Shopify writes an order's status and totals on its first row only. */
export function isContinuation(row: Row): boolean {
  return hasLine(row) && row.cells["Financial Status"] === undefined;
}
