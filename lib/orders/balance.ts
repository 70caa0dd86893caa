import type { Order, OrderLine, Payment, Refund } from "@/db/schema";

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

type OrderWithPayment = Order & { payment?: Payment | undefined };

/** What others have refunded. A shop's export repeats the refunds made at Stripe, so the two are not added up. */
export function refundedByOthers({ refundedElsewhere, payment }: OrderWithPayment): number {
  return Math.max(refundedElsewhere, payment?.refundedOutside ?? 0);
}

/** What can still be refunded, given the refunds that hold money against the order. */
export function balanceOf(order: OrderWithPayment, refunds: Refund[]): Balance {
  const elsewhere = refundedByOthers(order);
  const held = sum(refunds, (refund) => refund.amount);
  const settled = sum(refunds, (refund) => (refund.status === "succeeded" ? refund.amount : 0));
  const refundedLines = refunds.flatMap((refund) => refund.lines);
  return {
    refunded: Math.min(order.total, elsewhere + settled),
    reserved: held - settled,
    left: Math.max(0, order.total - elsewhere - held),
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
