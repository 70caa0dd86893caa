import type { Order, OrderLine } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import { sha256 } from "@/lib/runtime/secrets";
import { DAY } from "@/lib/runtime/time";
import type { IncomingLine, IncomingOrder } from "./incoming-order";
import type { OrderWithBalance } from "./load-orders";

export function keyLines(lines: IncomingLine[]): OrderLine[] {
  const seen = new Map<string, number>();
  return lines.map(({ title, quantity, unitPrice, paid }) => {
    const occurrence = (seen.get(title) ?? 0) + 1;
    seen.set(title, occurrence);
    return { key: sha256(`${occurrence} ${title}`).slice(0, 16), title: untrusted(title), quantity, unitPrice, paid };
  });
}

type Changeable = Pick<
  Order,
  "placedAt" | "paymentState" | "paymentReference" | "total" | "shipping" | "refundedElsewhere" | "lines"
>;

export type Merge =
  { result: "unchanged" } | { result: "updated"; changes: Changeable } | { result: "refused"; message: string };

function fixedFieldChanged(stored: Order, incoming: IncomingOrder): string | null {
  if (incoming.email !== null && incoming.email !== stored.email) return "customer";
  if (incoming.currency !== stored.currency) return "currency";
  const paidSince = stored.paymentReference === null && stored.paymentState === "unpaid";
  const otherPayment = incoming.paymentReference !== null && incoming.paymentReference !== stored.paymentReference;
  return otherPayment && !paidSince ? "payment" : null;
}

function comparable(order: Changeable): string {
  const lines = order.lines.map(({ key, quantity, unitPrice, paid }) => [key, quantity, unitPrice, paid].join()).sort();
  const { placedAt, paymentState, paymentReference, total, shipping, refundedElsewhere } = order;
  return JSON.stringify([placedAt, paymentState, paymentReference, total, shipping, refundedElsewhere, lines]);
}

/** What importing an order that we already hold would do to it. */
export function mergeOrder(stored: OrderWithBalance, incoming: IncomingOrder): Merge {
  const fixed = fixedFieldChanged(stored, incoming);
  if (fixed)
    return {
      result: "refused",
      message: `Order ${stored.number} is stored with another ${fixed}, and an import cannot change that.`,
    };

  const lines = keyLines(incoming.lines);
  // Renaming a refunded line would make it refundable a second time.
  const losesRefundedLine = stored.balance.lines.some(
    ({ key, quantity, quantityLeft }) =>
      (lines.find((line) => line.key === key)?.quantity ?? 0) < quantity - quantityLeft,
  );
  if (losesRefundedLine)
    return {
      result: "refused",
      message: `Order ${stored.number} has a refunded line that this file drops or renames.`,
    };

  // A spreadsheet drops seconds and time zones on saving, which is no change to the order.
  const sameDate = Math.abs(incoming.placedAt.getTime() - stored.placedAt.getTime()) < DAY;
  const changes: Changeable = {
    placedAt: sameDate ? stored.placedAt : incoming.placedAt,
    paymentState: incoming.paymentState,
    paymentReference: stored.paymentReference ?? incoming.paymentReference,
    total: incoming.total,
    shipping: incoming.shipping,
    refundedElsewhere: Math.max(stored.refundedElsewhere, incoming.refunded),
    lines,
  };
  return comparable(changes) === comparable(stored) ? { result: "unchanged" } : { result: "updated", changes };
}
