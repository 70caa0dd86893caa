import { type ByColumn, COLUMNS, type Column, type Mapping } from "@/db/schema";
import { Refusal } from "@/lib/runtime/refusal";

/** For each column that the file has: where it sits in a record, and the name to use for it in errors. */
export type Header = { positions: Map<Column, number>; labels: ByColumn<string> };

/** The names that Shopify import tools use, read when the export's own name is absent. */
const ALIASES: ByColumn<string> = { "Created at": "Processed At", Shipping: "Shipping Line Price" };

/** The ways to give a line's price. The first that a file has is read. */
const LINE_PRICES: Column[] = ["Lineitem price", "Lineitem subtotal", "Lineitem total"];

export function linePrice(columns: ByColumn<string | null>): Column | undefined {
  return LINE_PRICES.find((column) => columns[column]);
}

/** Drops case, spacing and punctuation, except "%": a rate is not an amount. */
export function fold(label: string): string {
  return label.toLowerCase().replace(/[^\p{L}\p{N}%]/gu, "");
}

export function shopifyNames(column: Column): string[] {
  return [column, ALIASES[column] ?? column];
}

/** Every place where the label is. "Item" and "Item #" fold alike, so a closer match comes first. */
export function findLabel(record: string[], label: string): number[] {
  const where = (matches: (cell: string) => boolean): number[] =>
    record.flatMap((cell, position) => (matches(cell) ? position : []));
  const close = where((cell) => cell.trim().toLowerCase() === label.toLowerCase());
  const folded = fold(label);
  return close.length > 0 || folded === "" ? close : where((cell) => fold(cell) === folded);
}

/** A file needs one column from each group. Only a mapping can excuse it, so a lost column is never overlooked. */
function requiredGroups({ columns = {}, currency, status }: Mapping): Column[][] {
  const groups: [needed: boolean, ...Column[]][] = [
    [true, "Name"],
    [columns.Email !== null, "Email"],
    [!status, "Financial Status"],
    [!currency, "Currency"],
    [true, "Created at"],
  ];
  if (columns["Lineitem price"] === null && !linePrice(columns)) groups.push([true, "Total"]);
  else {
    groups.push(
      [columns.Total !== null, "Total", "Shipping"],
      [columns["Lineitem quantity"] !== null, "Lineitem quantity"],
      [true, "Lineitem name", "Lineitem sku"],
      [true, ...LINE_PRICES],
    );
  }
  return groups.flatMap(([needed, ...group]) => (needed ? [group] : []));
}

export function readHeader(record: string[], row: number, mapping: Mapping): Header {
  const refuse = (fault: string): Refusal => new Refusal("invalid_input", `The header in row ${row} ${fault}`);
  const header: Header = { positions: new Map(), labels: {} };
  for (const column of COLUMNS) {
    const mapped = mapping.columns?.[column];
    if (mapped === null) continue;
    const names = mapped === undefined ? shopifyNames(column) : [mapped];
    const label = names.find((name) => findLabel(record, name).length > 0) ?? column;
    const [position, twice] = findLabel(record, mapped ?? label);
    if (twice !== undefined) throw refuse(`has the column "${label}" twice. Remove one.`);
    if (position === undefined && mapped) throw refuse(`has no column "${mapped}", which the mapping names.`);
    if (position === undefined) continue;
    header.positions.set(column, position);
    header.labels[column] = label;
  }

  const missing = requiredGroups(mapping).filter((group) => !group.some((column) => header.positions.has(column)));
  if (missing.length > 0) {
    const names = missing.map(([column]) => `"${column}"`).join(", ");
    throw refuse(`lacks ${names}. Map the file's columns, or export it from Shopify with every column.`);
  }
  return header;
}
