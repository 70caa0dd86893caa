import { sum } from "@/lib/money/allocate";
import type { IncomingOrder } from "@/lib/orders/incoming-order";
import { MAX_LINES } from "@/lib/orders/limits";
import { discountedPrices, type Figures, listPrice, ROUNDING, reconcile, valueLines } from "@/lib/orders/split-total";
import { withoutAppliedDiscount } from "./applied-discount";
import { linePrice } from "./columns";
import { dropCopies } from "./drop-copies";
import type { Reading } from "./file-style";
import type { OrderRows, OrderValues } from "./order-values";
import { type Line, readLine } from "./read-line";
import { BadRow, badCell, hasLine, missingCell, type Row } from "./row";
import { unpricedLine } from "./unpriced-line";

type OrderMoney = Pick<IncomingOrder, "total" | "shipping" | "lines" | "unpriced" | "unreconciled">;
type Charges = Omit<Figures, "total">;

export function readMoney(rows: OrderRows, values: OrderValues, style: Reading): OrderMoney {
  const { labels } = values.head;
  const priced = linePrice(labels) !== undefined;
  // WooCommerce's "Quantity (- Refund)" leaves out refunded units, so after a refund it may not say what was bought.
  const mayLackUnits =
    /refund/i.test(labels["Lineitem quantity"] ?? "") &&
    (values.status === "refunded" || Boolean(values.amount("Refunded Amount")));
  if (!mayLackUnits) return priced ? readPriced(rows, values, style) : readUnpriced(rows, values, style, true);
  try {
    const money = priced && labels.Total ? readPriced(rows, values, style) : undefined;
    if (money && !money.unreconciled) return money;
  } catch (error) {
    if (!(error instanceof BadRow)) throw error;
  }
  return readUnpriced(rows, values, style, false);
}

function readPriced(rows: OrderRows, values: OrderValues, style: Reading): OrderMoney {
  const { head, currency } = values;
  const lineRows = rows.filter(hasLine).map((row) => ({ row, line: readLine(row, currency, style) }));
  const statedTotal = values.amount("Total");
  const settle = (listed: Line[]): { figures: Figures; lines: Line[]; addsUp: boolean } => {
    const charges = readCharges(values, listed);
    checkSize(head, listed, charges);
    const stated = { total: statedTotal ?? deriveTotal(head, listed, charges, style), ...charges };
    if (reconcile(stated, listed)) return { figures: stated, lines: listed, addsUp: true };
    const applied = withoutAppliedDiscount(stated, listed);
    return { figures: stated, lines: listed, ...applied, addsUp: applied !== undefined };
  };
  const { figures, lines, addsUp } = settle(
    dropCopies(lineRows, {
      blankAfterFirstRow: style.blankAfterFirstRow,
      addsUp: (some) => statedTotal !== undefined && settle(some).addsUp,
    }),
  );
  checkLines(head, lines, figures);
  const money = valueLines(figures, lines);
  return addsUp ? money : { ...money, unreconciled: true };
}

function readUnpriced(rows: OrderRows, { head, amount }: OrderValues, style: Reading, counted: boolean): OrderMoney {
  const total = amount("Total") ?? missingCell(head, "Total");
  const shipping = Math.min(total, (amount("Shipping") ?? 0) + (amount("Duties") ?? 0));
  return { total, shipping, lines: [unpricedLine(rows, total - shipping, style, counted)], unpriced: true };
}

function readCharges({ amount, taxPercent }: OrderValues, lines: Line[]): Charges {
  return {
    subtotal: amount("Subtotal"),
    shipping: amount("Shipping") ?? sum(lines.map(({ shipping }) => shipping)),
    taxes: amount("Taxes") ?? sum(lines.map(({ tax }) => tax)),
    taxPercent,
    duties: amount("Duties") ?? 0,
    discount: amount("Discount Amount") ?? 0,
  };
}

export function tooManyLines(row: Row): BadRow {
  return badCell(row, "Name", `has more than ${MAX_LINES} lines`);
}

function checkSize(head: Row, lines: Line[], { shipping, taxes, duties }: Charges): void {
  if (!Number.isSafeInteger(sum(lines.map(listPrice)) + shipping + taxes + duties)) {
    throw badCell(head, "Name", "has lines whose Lineitem price and quantity come to too large an amount");
  }
}

function checkLines(head: Row, lines: Line[], { subtotal = 0 }: Charges): void {
  if (lines.length > MAX_LINES) throw tooManyLines(head);
  if (subtotal - sum(lines.map(listPrice)) > sum(lines.map(({ quantity }) => quantity)) * ROUNDING) {
    throw badCell(head, "Subtotal", "is more than the order's lines add up to. Check for a missing row");
  }
}

/** For a file with no Total column, where the other figures allow only one. */
function deriveTotal(head: Row, lines: Line[], charges: Charges, { tax }: Reading): number {
  const { subtotal, shipping, taxes, duties, discount } = charges;
  if (head.labels.Total) missingCell(head, "Total");
  if (taxes > 0 && !tax) {
    throw new BadRow(
      head,
      "Tax may be included in the prices or added to them. Add a Total column, or say which.",
      "tax",
    );
  }
  const [goods, otherReading] = discountedPrices(lines, discount);
  if (goods !== otherReading || goods < 0) {
    throw badCell(head, "Discount Amount", "does not settle what was paid. Add a Total column");
  }
  return Math.min(goods, subtotal ?? goods) + shipping + duties + (tax === "added" ? taxes : 0);
}
