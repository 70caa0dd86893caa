import type { PaymentState } from "@/db/vocabulary";

export type IncomingLine = {
  title: string;
  sku: string | null;
  quantity: number;
  /** List price of one unit. */
  unitPrice: number;
  /** What the customer paid for the whole line, after its share of discounts and tax. */
  paid: number;
};

/** An order as a shop reports it. Amounts are in minor units; the lines' `paid` and `shipping` add up to `total`. */
export type IncomingOrder = {
  /** The file row where the order starts, or its index in a JSON request, for error messages. */
  row: number;
  number: string;
  /** Lower case. An order without one matches nobody. */
  email: string | null;
  currency: string;
  placedAt: Date;
  paymentState: PaymentState;
  paymentReference: string | null;
  total: number;
  shipping: number;
  /** What the shop says it has refunded. */
  refunded: number;
  lines: IncomingLine[];
  /** The file had no line prices, so the one line here stands for everything that was bought. */
  unpriced?: true;
  /** The file had no status, so this one is the mapping's default. */
  statusAssumed?: true;
  /** The file's figures do not add up to its total. */
  unreconciled?: true;
};

/** What the rows of an order that could not be read still say of its refunds. */
export type ShopRefund = Pick<IncomingOrder, "number" | "currency"> & { refunded: number | "all" };

export type RowError = { row: number; message: string };
