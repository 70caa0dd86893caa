import type { Order, Rules } from "@/db/schema";
import type { Role } from "@/db/vocabulary";
import { roleHolds } from "@/lib/auth/permissions";
import { formatMoney } from "@/lib/money/money";
import { after, DAY, isoDate } from "@/lib/runtime/time";

/** A member's role, and what they have approved in this currency in the last 24 hours. */
export type Authority = { role: Role; approvedToday: number };

export type RefundCase = {
  amount: number;
  order: Pick<Order, "number" | "currency" | "placedAt" | "paymentState" | "total">;
  /** What is neither refunded nor reserved. */
  left: number;
  rules: Rules;
  /** When it was proposed. The window is measured to then, so waiting for an approver does not close it. */
  askedAt: Date;
};

/** `rule` is a fixed word for the audit log; `message` is for staff. */
export type Objection = { rule: string; message: string };

export type PolicyResult = Objection & { result: "deny" | "confirm" | "escalate" };

/** Why nobody may approve this refund. */
export function denial({ amount, order, left, rules, askedAt }: RefundCase): Objection | null {
  const money = (minor: number): string => formatMoney({ amount: minor, currency: order.currency });
  if (order.paymentState !== "paid") {
    return { rule: "not_paid", message: `Order ${order.number} has not been paid, so there is no payment to refund.` };
  }
  if (askedAt > after(rules.refundWindowDays * DAY, order.placedAt)) {
    const placed = `Order ${order.number} was placed on ${isoDate(order.placedAt)}`;
    return { rule: "refund_window", message: `${placed}, outside the ${rules.refundWindowDays}-day refund window.` };
  }
  if (left === 0) return { rule: "fully_refunded", message: `Order ${order.number} is already fully refunded.` };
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

/** Why this member's own authority does not cover it. Earlier refunds count, so splitting one gains nothing. */
export function beyondAuthority(
  { role, approvedToday }: Authority,
  { amount, order, left, rules }: RefundCase,
): Objection | null {
  if (role === "admin") return null;
  const { currency } = order;
  const limit = role === "viewer" ? undefined : rules.limits[role][currency];
  if (!limit) return { rule: "no_limit_set", message: `The ${role} role has no refund limit set for ${currency}.` };

  const money = (minor: number): string => formatMoney({ amount: minor, currency });
  const orderTotal = order.total - left + amount;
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
