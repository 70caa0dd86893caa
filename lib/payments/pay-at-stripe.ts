import "server-only";
import { inWorkspace } from "@/db/client";
import { connectedAccount } from "./accounts";
import type { PaymentProvider } from "./provider";
import { evidenceOf, OUR_ID } from "./read-payment";
import { toStripeAmount } from "./stripe-amounts";
import { stripeFor } from "./stripe-client";

export const payAtStripe: PaymentProvider = async (worker, payout) => {
  const { accountId, payment, refundId, idempotencyKey } = payout;
  const account = await inWorkspace(worker, connectedAccount);
  if (account?.id !== accountId) throw new Error("The refund's Stripe account is no longer connected.");
  const stripe = await stripeFor(account);
  const refund = {
    ...(payment.startsWith("pi_") ? { payment_intent: payment } : { charge: payment }),
    // Without an amount Stripe refunds all that is left. The reason is fixed, since `fraudulent` would block the card.
    amount: toStripeAmount(payout),
    reason: "requested_by_customer",
    metadata: { [OUR_ID]: refundId },
  } as const;

  try {
    return evidenceOf(await stripe.refunds.create(refund, { idempotencyKey }));
  } catch (error) {
    // These two are Stripe's answer to the refund itself, and every request with this key gets the same. A timeout, a
    // 500, a rate limit, a key in use or a refused API key says nothing about what an earlier request did.
    const { StripeInvalidRequestError, StripeCardError } = stripe.errors;
    if (!(error instanceof StripeInvalidRequestError || error instanceof StripeCardError)) throw error;
    return { status: "failed", providerReference: null, providerReason: error.code ?? "rejected" };
  }
};
