import { ROLES, type Role } from "@/db/vocabulary";
import { formatMoney } from "@/lib/money/money";
import { isoDate } from "@/lib/runtime/time";
import {
  type Authority,
  approvalObjection,
  limitOf,
  type RefundCase,
  takesExcluded,
  totalOnOrder,
  windowCloses,
} from "./policy";

export type Check = { name: string; passed: boolean; figures: string };

export type PolicyExplanation = {
  checks: Check[];
  /** The roles whose limit covers it, leaving daily caps aside. None when policy now denies it. */
  approverRoles: Role[];
  needsSecondPerson: boolean;
};

const EXCLUDED = {
  items: "Includes one that cannot be refunded",
  money: "Reaches into what was paid for one",
};

function authorityChecks(whose: string, { role, approvedToday }: Authority, refund: RefundCase): Check[] {
  const name = `${whose} limit`;
  const { currency } = refund.order;
  if (role === "admin") return [{ name, passed: true, figures: "An admin has no limit or cap" }];
  const limit = limitOf(role, refund);
  if (!limit) return [{ name, passed: false, figures: `The ${role} role has none in ${currency}` }];

  const within = (amount: number, most: number, span: string): Omit<Check, "name"> => ({
    passed: amount <= most,
    figures: `${formatMoney({ amount, currency })} of ${formatMoney({ amount: most, currency })} ${span}`,
  });
  return [
    { name, ...within(totalOnOrder(refund), limit.perOrder, "an order") },
    { name: `${whose} cap`, ...within(approvedToday + refund.amount, limit.perDay, "in 24 h") },
  ];
}

/** The figures behind policy's answer, under today's rules. It only informs: `approvalObjection` decides. */
export function explainPolicy(
  refund: RefundCase,
  escalated: boolean,
  /** `requester` is left out when that is the viewer. */
  { viewer, requester }: { viewer: Authority; requester: Authority | undefined },
): PolicyExplanation {
  const { amount, left, order, rules, askedAt } = refund;
  const money = (minor: number): string => formatMoney({ amount: minor, currency: order.currency });
  const closes = windowCloses(refund);
  const excluded = takesExcluded(refund);
  const needsSecondPerson = escalated || rules.secondApprover;
  const secondPerson = rules.secondApprover ? "Needed for every refund" : "Needed: escalated when proposed";
  return {
    checks: [
      { name: "Window", passed: askedAt <= closes, figures: `${rules.refundWindowDays} days, to ${isoDate(closes)}` },
      { name: "Left on order", passed: amount <= left, figures: `${money(amount)} of ${money(left)}` },
      { name: "Products", passed: !excluded, figures: excluded ? EXCLUDED[excluded] : "None excluded" },
      ...(requester ? authorityChecks("Requester's", requester, refund) : []),
      ...authorityChecks("Your", viewer, refund),
      {
        name: "Second person",
        passed: !needsSecondPerson || requester !== undefined,
        figures: needsSecondPerson ? secondPerson : "Not needed",
      },
    ],
    approverRoles: ROLES.filter(
      (role) => !approvalObjection({ role, approvedToday: 0, isRequester: false }, escalated, refund),
    ),
    needsSecondPerson,
  };
}
