import type { IncomingOrder, ShopRefund } from "@/lib/orders/incoming-order";
import { MAX_ORDER_ROWS } from "@/lib/orders/limits";
import { NOT_AN_ORDER_NUMBER, ORDER_NUMBER } from "@/lib/orders/order-text";
import { ROUNDING } from "@/lib/orders/split-total";
import { linePrice } from "./columns";
import type { Reading } from "./file-style";
import { type OrderRows, type OrderValues, readOrderValues, readRefundValues } from "./order-values";
import { readMoney, tooManyLines } from "./read-money";
import { BadRow, badCell, cellText, missingCell } from "./row";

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

  if (linePrice(first.labels) && !rows.some(({ cells }) => cells["Lineitem name"] ?? cells["Lineitem sku"])) {
    throw badCell(first, "Name", "has no Lineitem name or sku. If the row is a sum or a note, remove it");
  }

  const values = readOrderValues(rows, style);
  const { head, email, currency, placedAt, paymentReference } = values;
  const money = readMoney(rows, values, style);
  const payment = readPayment(values, money.total);
  const order = { row: first.number, number, email, currency, placedAt, paymentReference, ...money, ...payment };
  return head.labels["Financial Status"] ? order : { ...order, statusAssumed: true };
}

/** What a refused order still says of its refunds, if the cells that say it are sound. */
export function readRefund(rows: OrderRows, style: Reading): ShopRefund | undefined {
  const number = rows[0].cells.Name;
  // In a row that overflows, any cell may be under the wrong name.
  const sound = rows.filter((row) => !row.overflows && row.cells.Name === number);
  const [first, ...others] = sound;
  if (!first || number === undefined || !ORDER_NUMBER.test(number)) return undefined;
  try {
    const { currency, refunded } = readRefundValues([first, ...others], style);
    return refunded === 0 ? undefined : { number, currency, refunded };
  } catch (error) {
    if (error instanceof BadRow) return undefined;
    throw error;
  }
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
