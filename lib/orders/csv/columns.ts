import { Refusal } from "@/lib/runtime/refusal";

export const TAX_NAMES = ["Tax 1 Name", "Tax 2 Name", "Tax 3 Name", "Tax 4 Name", "Tax 5 Name"] as const;

export const AMOUNT_COLUMNS = [
  "Subtotal",
  "Shipping",
  "Taxes",
  "Duties",
  "Total",
  "Discount Amount",
  "Refunded Amount",
  "Outstanding Balance",
  "Lineitem price",
  "Lineitem discount",
] as const;

const COLUMNS = [
  "Name",
  "Email",
  "Financial Status",
  "Currency",
  "Created at",
  "Payment Reference",
  "Lineitem quantity",
  "Lineitem name",
  "Lineitem sku",
  "Lineitem taxable",
  ...AMOUNT_COLUMNS,
  ...TAX_NAMES,
] as const;

export type Column = (typeof COLUMNS)[number];

/** Where each column that the file has sits in a record. */
export type Header = Map<Column, number>;

/** The names that Shopify import tools use, read when the export's own name is absent. */
const ALIASES: Partial<Record<Column, string>> = { "Created at": "Processed At", Shipping: "Shipping Line Price" };

/** A file needs one column from each group. */
const REQUIRED: Column[][] = [
  ["Name"],
  ["Email"],
  ["Financial Status"],
  ["Currency"],
  ["Created at"],
  ["Total", "Shipping"],
  ["Lineitem quantity"],
  ["Lineitem name", "Lineitem sku"],
  ["Lineitem price"],
];

/** Drops case, spacing and punctuation. */
export function fold(label: string): string {
  return label.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

const KNOWN = new Set([...COLUMNS, ...Object.values(ALIASES)].map(fold));

export function countKnownColumns(record: string[]): number {
  return record.filter((label) => KNOWN.has(fold(label))).length;
}

export function readHeader(record: string[], row: number): Header {
  const labels = record.map(fold);
  const header: Header = new Map();
  for (const column of COLUMNS) {
    const label = [column, ALIASES[column] ?? column].map(fold).find((name) => labels.includes(name));
    if (label === undefined) continue;
    if (labels.indexOf(label) !== labels.lastIndexOf(label)) {
      throw new Refusal("invalid_input", `The header in row ${row} has the column "${column}" twice. Remove one.`);
    }
    header.set(column, labels.indexOf(label));
  }

  const missing = REQUIRED.filter((group) => !group.some((column) => header.has(column)));
  if (missing.length > 0) {
    const names = missing.map(([column]) => `"${column}"`).join(", ");
    throw new Refusal(
      "invalid_input",
      `The header in row ${row} lacks ${names}. Export the orders from Shopify again and keep every column.`,
    );
  }
  return header;
}
