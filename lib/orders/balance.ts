import type { Order, OrderLine, Refund } from "@/db/schema";

export type LineBalance = OrderLine & { quantityLeft: number; amountLeft: number };

export type Balance = {
  refunded: number;
  /** Approved and not yet settled. */
  reserved: number;
  left: number;
  shippingLeft: number;
  lines: LineBalance[];
};

export function sum<T>(items: T[], of: (item: T) => number): number {
  return items.reduce((total, item) => total + of(item), 0);
}

/** What can still be refunded, given the refunds that hold money against the order. */
export function balanceOf(order: Order, refunds: Refund[]): Balance {
  const held = sum(refunds, (refund) => refund.amount);
  const settled = sum(refunds, (refund) => (refund.status === "succeeded" ? refund.amount : 0));
  const refundedLines = refunds.flatMap((refund) => refund.lines);
  return {
    refunded: Math.min(order.total, order.refundedElsewhere + settled),
    reserved: held - settled,
    left: Math.max(0, order.total - order.refundedElsewhere - held),
    shippingLeft: Math.max(0, order.shipping - sum(refunds, (refund) => refund.shipping)),
    lines: order.lines.map((line) => {
      const taken = refundedLines.filter(({ key }) => key === line.key);
      return {
        ...line,
        quantityLeft: Math.max(0, line.quantity - sum(taken, ({ quantity }) => quantity)),
        amountLeft: Math.max(0, line.paid - sum(taken, ({ amount }) => amount)),
      };
    }),
  };
}
