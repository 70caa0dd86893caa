import { sum } from "@/lib/money/allocate";
import type { IncomingOrder } from "@/lib/orders/incoming-order";
import { MAX_LINES, MAX_ORDER_ROWS } from "@/lib/orders/limits";
import { NOT_AN_ORDER_NUMBER, ORDER_NUMBER } from "@/lib/orders/order-text";
import { discountedPrices, type Figures, listPrice, ROUNDING, reconcile, valueLines } from "@/lib/orders/split-total";
import { dropCopies } from "./drop-copies";
import type { Reading } from "./file-style";
import { type OrderRows, type OrderValues, readOrderValues } from "./order-values";
import { type Line, readLine } from "./read-line";
import { BadRow, badCell, cellText, hasLine, missingCell, type Row } from "./row";
import { unpricedLine } from "./unpriced-line";

/** Throws `BadRow` at the first fault. */
export function readOrder(rows: OrderRows, style: Reading): IncomingOrder {
  const [first] = rows;
  if (rows.length > MAX_ORDER_ROWS) throw tooManyLines(first);
  for (const row of rows) {
    if (row.overflows) {
      throw new BadRow(row, "The row has more cells than the header. Put quotes around values that hold a separator.");
    }
    if (row.cells.Name === undefined) missingCell(row, "Name");
  }
  const number = cellText(first, "Name") ?? "";
  if (!ORDER_NUMBER.test(number)) throw badCell(first, "Name", NOT_AN_ORDER_NUMBER);

  const priced = Boolean(first.labels["Lineitem price"] ?? first.labels["Lineitem total"]);
  if (priced && !rows.some(({ cells }) => cells["Lineitem name"] ?? cells["Lineitem sku"])) {
    throw badCell(first, "Name", "has no Lineitem name or sku. If the row is a sum or a note, remove it");
  }

  const values = readOrderValues(rows, style);
  const { email, currency, placedAt, paymentReference } = values;
  const money = (priced ? readPriced : readUnpriced)(rows, values, style);
  const payment = readPayment(values, money.total);
  return { row: first.number, number, email, currency, placedAt, paymentReference, ...money, ...payment };
}

type OrderMoney = Pick<IncomingOrder, "total" | "shipping" | "lines" | "unpriced">;

function readPriced(rows: OrderRows, values: OrderValues, style: Reading): OrderMoney {
  const { head, currency } = values;
  const lineRows = rows.filter(hasLine).map((row) => ({ row, line: readLine(row, currency, style) }));
  const charges = readCharges(values);
  const statedTotal = values.amount("Total");
  const lines = dropCopies(lineRows, {
    blankAfterFirstRow: style.blankAfterFirstRow,
    addsUp: (some) => statedTotal !== undefined && reconcile({ ...charges, total: statedTotal }, some) !== undefined,
  });
  checkLines(head, lines, charges);
  return valueLines({ ...charges, total: statedTotal ?? deriveTotal(head, lines, charges) }, lines);
}

function readUnpriced(rows: OrderRows, { head, amount }: OrderValues, style: Reading): OrderMoney {
  const total = amount("Total") ?? missingCell(head, "Total");
  const shipping = Math.min(total, (amount("Shipping") ?? 0) + (amount("Duties") ?? 0));
  const { title, sku, quantity, unitPrice } = unpricedLine(rows, total - shipping, style);
  return { total, shipping, lines: [{ title, sku, quantity, unitPrice, paid: total - shipping }], unpriced: true };
}

type Charges = Omit<Figures, "total">;

function readCharges({ amount, taxPercent }: OrderValues): Charges {
  return {
    subtotal: amount("Subtotal"),
    shipping: amount("Shipping") ?? 0,
    taxes: amount("Taxes") ?? 0,
    taxPercent,
    duties: amount("Duties") ?? 0,
    discount: amount("Discount Amount") ?? 0,
  };
}

function tooManyLines(row: Row): BadRow {
  return badCell(row, "Name", `has more than ${MAX_LINES} lines`);
}

function checkLines(head: Row, lines: Line[], { subtotal = 0, shipping, duties }: Charges): void {
  if (lines.length > MAX_LINES) throw tooManyLines(head);
  const listed = sum(lines.map(listPrice));
  if (!Number.isSafeInteger(listed + shipping + duties)) {
    throw badCell(head, "Name", "has lines whose Lineitem price and quantity come to too large an amount");
  }
  if (subtotal - listed > sum(lines.map(({ quantity }) => quantity)) * ROUNDING) {
    throw badCell(head, "Subtotal", "is more than the order's lines add up to. Check for a missing row");
  }
}

/** For a file with no Total column, where the other figures allow only one. */
function deriveTotal(head: Row, lines: Line[], { subtotal, shipping, taxes, duties, discount }: Charges): number {
  if (head.labels.Total) missingCell(head, "Total");
  if (taxes > 0) throw badCell(head, "Taxes", "may be included in the prices or added to them. Add a Total column");
  const [goods, otherReading] = discountedPrices(lines, discount);
  if (goods !== otherReading || goods < 0) {
    throw badCell(head, "Discount Amount", "does not settle what was paid. Add a Total column");
  }
  return Math.min(goods, subtotal ?? goods) + shipping + duties;
}

function readPayment(
  { head, status, amount }: OrderValues,
  total: number,
): Pick<IncomingOrder, "paymentState" | "refunded"> {
  const refunded = amount("Refunded Amount") ?? 0;
  const outstanding = amount("Outstanding Balance") ?? 0;
  if (refunded > total) throw badCell(head, "Refunded Amount", "is more than the order's total");
  switch (status) {
    case "refunded":
      return { paymentState: "paid", refunded: refunded || total };
    case "partially_refunded":
      if (refunded === 0) throw badCell(head, "Financial Status", "needs a Refunded Amount above zero");
      return { paymentState: "paid", refunded };
    case "paid":
      return { paymentState: outstanding - refunded > ROUNDING ? "unpaid" : "paid", refunded };
    default:
      return { paymentState: "unpaid", refunded };
  }
}
