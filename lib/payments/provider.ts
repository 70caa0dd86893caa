import type { Refund, RefundPayload } from "@/db/schema";
import type { System } from "@/lib/auth/actor";
import type { Money } from "@/lib/money/money";

export type Payout = Money & { refundId: string; accountId: string | null; payment: string; idempotencyKey: string };

/** Where the provider says that a refund stands. */
export type Evidence = Pick<Refund, "providerReference" | "providerReason"> & {
  status: "pending" | "requires_action" | "succeeded" | "failed";
};

/** Pays at most once for each key. Throwing means that the outcome is unknown. */
export type PaymentProvider = (worker: System, payout: Payout) => Promise<Evidence>;

export function describeProvider(account: RefundPayload["account"]): string {
  if (!account) return "The built-in ledger, which moves no real money";
  return `Stripe account ${account.stripeId}, ${account.live ? "live" : "test"} mode`;
}
