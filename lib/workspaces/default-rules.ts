import type { Rules } from "@/db/schema";

// Currencies in which 100.00 is a comparable sum. Any other has no limit set, so its refunds escalate.
const CURRENCIES = ["USD", "EUR", "GBP", "CAD", "AUD", "NZD", "CHF"];

const limits = (perOrder: number, perDay: number): Rules["limits"]["agent"] =>
  Object.fromEntries(CURRENCIES.map((currency) => [currency, { perOrder, perDay }]));

export const DEFAULT_RULES: Rules = {
  refundWindowDays: 30,
  proposalLifetimeHours: 48,
  secondApprover: false,
  limits: { agent: limits(100_00, 500_00), supervisor: limits(1000_00, 5000_00) },
  excludedProducts: [],
};
