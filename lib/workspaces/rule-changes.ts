import type { Rules } from "@/db/schema";
import { productKey } from "@/lib/refunds/excluded-products";
import { LIMITED_ROLES } from "./limits-input";

/** For the audit log: fixed words, roles and currency codes. */
export type RuleChange = { target: string; reason: string };

/** The currencies in which any role has a limit. */
export function currenciesOf(...rules: Rules[]): string[] {
  return [...new Set(rules.flatMap(({ limits }) => LIMITED_ROLES.flatMap((role) => Object.keys(limits[role]))))].sort();
}

function change(target: string, reasons: Record<string, boolean>): RuleChange[] {
  return Object.entries(reasons).flatMap(([reason, applies]) => (applies ? { target, reason } : []));
}

function limitChanges(before: Rules, after: Rules): RuleChange[] {
  // With no limit a role approves nothing, so a new limit is a raised one.
  const exceeds = (a: Rules, b: Rules, role: keyof Rules["limits"], currency: string): boolean =>
    (["perOrder", "perDay"] as const).some(
      (kind) => (a.limits[role][currency]?.[kind] ?? -1) > (b.limits[role][currency]?.[kind] ?? -1),
    );
  return currenciesOf(before, after).flatMap((currency) =>
    LIMITED_ROLES.flatMap((role) =>
      change(`limit:${role}:${currency}`, {
        limit_raised: exceeds(after, before, role, currency),
        limit_lowered: exceeds(before, after, role, currency),
      }),
    ),
  );
}

function excludesMore(a: Rules, b: Rules): boolean {
  const known = new Set(b.excludedProducts.map(productKey));
  return a.excludedProducts.some((name) => !known.has(productKey(name)));
}

/** Each rule that differs, and in which direction. */
export function ruleChanges(before: Rules, after: Rules): RuleChange[] {
  return [
    ...change("rule:refund_window", {
      window_lengthened: after.refundWindowDays > before.refundWindowDays,
      window_shortened: after.refundWindowDays < before.refundWindowDays,
    }),
    ...change("rule:proposal_lifetime", {
      lifetime_lengthened: after.proposalLifetimeHours > before.proposalLifetimeHours,
      lifetime_shortened: after.proposalLifetimeHours < before.proposalLifetimeHours,
    }),
    ...change("rule:second_approver", {
      second_approver_on: after.secondApprover && !before.secondApprover,
      second_approver_off: before.secondApprover && !after.secondApprover,
    }),
    ...change("rule:excluded_products", {
      exclusion_added: excludesMore(after, before),
      exclusion_removed: excludesMore(before, after),
    }),
    ...limitChanges(before, after),
  ];
}
