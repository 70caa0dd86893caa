import type { Import } from "@/db/schema";
import { linePrice } from "@/lib/orders/csv/columns";
import { readingOf } from "@/lib/orders/csv/file-style";
import { DATE_ORDERS, DECIMAL_MARKS, TAX_MODES } from "./choices";

type File = Pick<Import, "style" | "mapping">;

/** What was taken from the mapping and not from the file. It may have been saved long ago, so it is spelt out. */
export function assumptions({ style, mapping }: File): string[] {
  if (!style) return [];
  const { labels } = style;
  const { dateOrder, decimalMark } = readingOf(style, mapping);
  const hasProducts = labels["Lineitem name"] ?? labels["Lineitem sku"];
  return [
    !labels.Currency && `Every order is in ${mapping.currency}.`,
    !labels["Financial Status"] && `Every new order counts as ${mapping.status?.replace("_", " ")}.`,
    mapping.dateOrder && dateOrder && `${DATE_ORDERS[dateOrder]}.`,
    mapping.decimalMark && decimalMark && `Decimal mark: ${DECIMAL_MARKS[decimalMark].toLowerCase()}.`,
    !linePrice(labels) && "There are no line prices, so each order becomes one line.",
    hasProducts && !labels["Lineitem quantity"] && "There is no quantity, so it is one unit a row.",
    !labels.Total && "There is no order total: you see a total worked out from the lines and charges.",
    !labels.Total && mapping.tax && `${TAX_MODES[mapping.tax]}.`,
    !(labels.Shipping ?? labels["Lineitem shipping"]) && "No shipping is mapped.",
  ].flatMap((sentence) => sentence || []);
}

/** What a later import cannot put right, and what points to a wrong column. */
export function warnings({ style }: File): string[] {
  if (!style) return [];
  const { labels, unreconciled } = style;
  const orders = unreconciled === 1 ? "1 order's" : `${unreconciled.toLocaleString("en")} orders'`;
  return [
    unreconciled > 0 &&
      `${orders} figures do not add up to the total. A shortfall comes off the lines, and a surplus counts as shipping. Check the columns.`,
    !labels["Payment Reference"] &&
      "No payment is mapped. New orders cannot be refunded through Stripe, and a paid order cannot gain a payment later.",
    !labels.Email && "No email is mapped. New orders will match no customer, and cannot gain one later.",
  ].flatMap((sentence) => sentence || []);
}
