import type { Limit, Rules } from "@/db/schema";
import type { Role } from "@/db/vocabulary";
import { roleHolds } from "@/lib/auth/permissions";
import { sum } from "@/lib/money/allocate";
import { formatMoney } from "@/lib/money/money";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import { after, DAY, isoDate } from "@/lib/runtime/time";
import { excludedLines } from "./excluded-products";

/** A member's role, and what they have approved in this currency in the last 24 hours. */
export type Authority = { role: Role; approvedToday: number };

export type RefundCase = {
  amount: number;
  /** The order's lines that it refunds. */
  lines: { key: string }[];
  order: Pick<OrderWithBalance, "number" | "currency" | "placedAt" | "paymentState" | "total" | "balance">;
  /** What is neither refunded nor reserved. */
  left: number;
  rules: Rules;
  /** When it was proposed. The window is measured to then, so waiting for an approver does not close it. */
  askedAt: Date;
};

/** `rule` is a fixed word for the audit log; `message` is for staff. */
export type Objection = { rule: string; message: string };

export type PolicyResult = Objection & { result: "deny" | "confirm" | "escalate" };

export function windowCloses({ order, rules }: RefundCase): Date {
  return after(rules.refundWindowDays * DAY, order.placedAt);
}

/** What the order's refunds come to with this one. Earlier refunds count, so splitting one gains nothing. */
export function totalOnOrder({ amount, order, left }: RefundCase): number {
  return order.total - left + amount;
}

/** Undefined when the role has none in the order's currency. */
export function limitOf(role: Exclude<Role, "admin">, { order, rules }: RefundCase): Limit | undefined {
  return role === "viewer" ? undefined : rules.limits[role][order.currency];
}

/** Whether it takes products that cannot be refunded: the `items` themselves, or only `money` that paid for them. */
export function takesExcluded({ amount, lines, order, left, rules }: RefundCase): "items" | "money" | null {
  const excluded = excludedLines(order.balance.lines, rules);
  if (excluded.some(({ key }) => lines.some((line) => line.key === key))) return "items";
  const heldBack = sum(excluded.map(({ amountLeft }) => amountLeft));
  return heldBack > 0 && amount > left - heldBack ? "money" : null;
}

/** Why nobody may approve this refund. No message names a product, since a planner may be shown it. */
export function denial(refund: RefundCase): Objection | null {
  const { amount, order, left, rules, askedAt } = refund;
  const money = (minor: number): string => formatMoney({ amount: minor, currency: order.currency });
  if (order.paymentState !== "paid") {
    return { rule: "not_paid", message: `Order ${order.number} has not been paid, so there is no payment to refund.` };
  }
  if (askedAt > windowCloses(refund)) {
    const placed = `Order ${order.number} was placed on ${isoDate(order.placedAt)}`;
    return { rule: "refund_window", message: `${placed}, outside the ${rules.refundWindowDays}-day refund window.` };
  }
  if (left === 0) return { rule: "fully_refunded", message: `Order ${order.number} is already fully refunded.` };
  if (takesExcluded(refund) === "items") {
    const message = `One of these items of order ${order.number} is among the products that cannot be refunded.`;
    return { rule: "excluded_product", message };
  }
  if (amount <= 0)
    return { rule: "nothing_to_refund", message: "What was selected comes to nothing, or is already refunded." };
  if (amount > left) {
    return {
      rule: "exceeds_balance",
      message: `${money(amount)} is more than the ${money(left)} left on order ${order.number}.`,
    };
  }
  return null;
}

/** Why this member's own authority does not cover it. */
export function beyondAuthority({ role, approvedToday }: Authority, refund: RefundCase): Objection | null {
  if (role === "admin") return null;
  // Otherwise goodwill would be a way round the list.
  if (takesExcluded(refund)) {
    const message =
      "This reaches into what was paid for products that cannot be refunded. Only an admin may allow that.";
    return { rule: "excluded_share", message };
  }
  const { amount } = refund;
  const { currency } = refund.order;
  const limit = limitOf(role, refund);
  if (!limit) return { rule: "no_limit_set", message: `The ${role} role has no refund limit set for ${currency}.` };

  const money = (minor: number): string => formatMoney({ amount: minor, currency });
  const orderTotal = totalOnOrder(refund);
  if (orderTotal > limit.perOrder) {
    const message = `Refunds on this order would come to ${money(orderTotal)}, above the ${role} limit of ${money(limit.perOrder)}.`;
    return { rule: "order_limit", message };
  }
  if (approvedToday + amount > limit.perDay) {
    return { rule: "daily_cap", message: `This would pass the ${role} cap of ${money(limit.perDay)} in 24 hours.` };
  }
  return null;
}

/** What happens when this member asks for this refund. Pure: it reads no database, clock or model. */
export function decide(requester: Authority, refund: RefundCase): PolicyResult {
  if (!roleHolds(requester.role, "refund:propose")) {
    return { result: "deny", rule: "role", message: `The ${requester.role} role cannot propose refunds.` };
  }
  const denied = denial(refund);
  if (denied) return { result: "deny", ...denied };
  const beyond = beyondAuthority(requester, refund);
  if (beyond) return { result: "escalate", ...beyond };
  if (refund.rules.secondApprover) {
    return {
      result: "escalate",
      rule: "second_approver",
      message: "This workspace needs a second person for every refund.",
    };
  }
  return { result: "confirm", rule: "within_limit", message: `Within the ${requester.role} limit.` };
}

/** Why this member may not approve a proposal. The card, the approval and the worker all ask this. */
export function approvalObjection(
  approver: Authority & { isRequester: boolean },
  escalated: boolean,
  refund: RefundCase,
): Objection | null {
  if (!roleHolds(approver.role, "proposal:decide"))
    return { rule: "role", message: `The ${approver.role} role cannot approve refunds.` };
  const objection = denial(refund) ?? beyondAuthority(approver, refund);
  if (!approver.isRequester || !(escalated || refund.rules.secondApprover)) return objection;
  const why = objection ? `${objection.message} ` : "";
  return { rule: "self_approval", message: `${why}You asked for this refund, so a second person must approve it.` };
}
