import type { Reading, Rules } from "@/db/schema";
import { refundedByOthers } from "@/lib/orders/balance";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import { denial, type Objection } from "./policy";
import { priceRefund, type Selection } from "./price-refund";

export type Plan = { orderId: string; selection: Selection } | Objection;

/** From a digest to something to price. It reads enums and ids, and none of the digest's free text. */
export function planRefund({ intent, refund }: Pick<Reading, "intent" | "refund">): Plan {
  if (intent !== "refund_request")
    return { rule: "not_a_refund_request", message: "The customer does not clearly ask for a refund." };
  // The same words whether the number is another customer's or nobody's.
  if (refund === "unknown_order")
    return {
      rule: "unknown_order",
      message: "No order of this customer matches the request. Ask for the order number.",
    };
  if (refund === "unspecified")
    return { rule: "unspecified", message: "It is not clear which order or which items to refund. Ask the customer." };
  return { orderId: refund.orderId, selection: { lines: refund.lines, shipping: refund.shipping, goodwill: 0 } };
}

/** Whether one of these proposals already paid for these very units. A customer who bought two may return one. */
export function alreadyGranted(order: OrderWithBalance, proposalIds: string[], { lines }: Selection): boolean {
  const granted = order.refunds
    .filter(({ proposalId }) => proposalIds.includes(proposalId))
    .flatMap((refund) => refund.lines);
  return lines.some(({ key }) => granted.some((line) => line.key === key));
}

/** A refund made outside the desk names no items. If these no longer fit, it may have been for them: a person decides. */
export function maybeRefundedElsewhere(order: OrderWithBalance, selection: Selection, rules: Rules): Objection | null {
  const price = priceRefund(order.balance, selection);
  if (refundedByOthers(order) === 0 || !price?.deducted) return null;
  const uncut = { amount: price.amount + price.deducted, lines: price.lines };
  const objection = denial({ ...uncut, order, left: order.balance.left, rules, askedAt: new Date() });
  if (objection?.rule !== "exceeds_balance") return objection;
  const advice = "A refund made elsewhere may have covered these items. To refund what is left, choose them by hand.";
  return { ...objection, message: `${objection.message} ${advice}` };
}
