import { z } from "zod";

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
  "Lineitem subtotal",
  "Lineitem total",
  "Lineitem discount",
  "Lineitem shipping",
  "Lineitem tax",
] as const;

/** What an order file can say, under Shopify's names. */
export const COLUMNS = [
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

export type ByColumn<T> = Partial<Record<Column, T>>;

export const FINANCIAL_STATUSES = [
  "paid",
  "partially_refunded",
  "refunded",
  "pending",
  "authorized",
  "partially_paid",
  "unpaid",
  "due",
  "voided",
  "expired",
] as const;

export type FinancialStatus = (typeof FINANCIAL_STATUSES)[number];

const label = z
  .string()
  .max(300)
  .regex(/^[^\0\p{Surrogate}]+$/u, "is not text from a file");

/** How to read a file that is not exactly Shopify's export. */
export const mapping = z.strictObject({
  /** The file's label for a column, or null if it has none. A column left out goes by Shopify's name. */
  columns: z.partialRecord(z.enum(COLUMNS), label.nullable()).optional(),
  /** For a file with no such column. */
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/, "is not a currency code such as USD")
    .optional(),
  status: z.enum(FINANCIAL_STATUSES).optional(),
  /** What the file's own words for a status mean. */
  statuses: z.record(label, z.enum(FINANCIAL_STATUSES)).optional(),
  /** For values that the file does not settle by itself. */
  dateOrder: z.enum(["day-first", "month-first"]).optional(),
  decimalMark: z.enum([".", ","]).optional(),
  /** For a file with no Total, which would show it. */
  tax: z.enum(["added", "included"]).optional(),
});

export type Mapping = z.infer<typeof mapping>;

const labels = z.partialRecord(z.enum(COLUMNS), z.string());

/** What a whole file showed about how its rows are to be read. */
export const fileStyle = z.object({
  delimiter: z.string(),
  /** The columns that the file has, under the names to use in errors. */
  labels,
  /** Where exports with other columns were joined on: each one's header row, and its columns. */
  laterHeaders: z.array(z.object({ row: z.int(), labels })),
  /** Every way of writing that some value proved. */
  decimalMarks: z.array(mapping.shape.decimalMark.unwrap()),
  dateOrders: z.array(mapping.shape.dateOrder.unwrap()),
  /** Orders have their own values on one row only, so a second such row is a second copy. */
  blankAfterFirstRow: z.boolean(),
  /** Words in the status column that are not Shopify's. */
  otherStatuses: z.array(z.string()),
  /** How many orders the preview found whose figures do not add up to their total. */
  unreconciled: z.int(),
});

export type FileStyle = z.infer<typeof fileStyle>;

/** What a person can be asked, when a row is refused for want of it. */
export const QUESTIONS = ["encoding", "dateOrder", "decimalMark", "statuses", "tax"] as const;

export type Question = (typeof QUESTIONS)[number];
