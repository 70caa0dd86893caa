import type { Payment, Refund } from "@/db/schema";
import { sum } from "@/lib/orders/balance";
import { after, MINUTE } from "@/lib/runtime/time";
import type { Evidence } from "./provider";
import type { StripeRefund } from "./read-payment";

export type Matched = { evidence: Map<string, Evidence> } & Pick<Payment, "refundedOutside" | "outsideRefunds">;

/** Stripe's clock is not ours, and counts whole seconds. */
export const CLOCK_SLACK = MINUTE;

/** Sorts a payment's refunds at Stripe into the order's own and the rest. Each is counted once. */
export function matchRefunds(ours: Refund[], atStripe: StripeRefund[], accountId: string): Matched {
  const unclaimed = new Set(atStripe);
  function claim(fits: (theirs: StripeRefund) => boolean): StripeRefund | undefined {
    const theirs = [...unclaimed].find(fits);
    if (theirs) unclaimed.delete(theirs);
    return theirs;
  }

  // Metadata can be edited in Stripe's dashboard, so it serves only until Stripe's own id is known.
  const evidence = new Map<string, Evidence>();
  for (const { id, amount, providerReference } of ours.filter((own) => own.accountId === accountId && own.sentAt)) {
    const match = claim((theirs) =>
      providerReference ? theirs.id === providerReference : theirs.ourId === id && theirs.amount === amount,
    );
    if (match) evidence.set(id, match.evidence);
  }

  for (const theirs of unclaimed) if (theirs.evidence.status === "failed") unclaimed.delete(theirs);
  const outsideRefunds = [...unclaimed].map(({ id, createdAt }) => ({ id, at: createdAt.getTime() }));
  // The ledger moves no money, so a later refund of the same amount at Stripe is the shop paying it.
  for (const { amount, createdAt } of ours.filter((own) => !own.accountId && own.status === "succeeded")) {
    claim((theirs) => theirs.amount === amount && theirs.createdAt > after(-CLOCK_SLACK, createdAt));
  }
  return { evidence, outsideRefunds, refundedOutside: sum([...unclaimed], ({ amount }) => amount) };
}
