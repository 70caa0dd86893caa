import "server-only";
import type Stripe from "stripe";
import { refuseOnTrouble } from "./troubles";

/** A restricted key may not read its own account, but Stripe's refusal names it. */
async function accountIdOf(stripe: Stripe): Promise<string> {
  try {
    return (await stripe.accounts.retrieveCurrent()).id;
  } catch (error) {
    const named = error instanceof stripe.errors.StripePermissionError && /\bacct_[A-Za-z0-9]+/.exec(error.message);
    if (named) return named[0];
    throw error;
  }
}

/** A request that names no payment can refund nothing. A key that may not refund is turned away for that instead. */
async function probeRefunding(stripe: Stripe): Promise<void> {
  await stripe.refunds.create({ amount: 1 }).catch((error: unknown) => {
    if (!(error instanceof stripe.errors.StripeInvalidRequestError)) throw error;
  });
}

/** Tries each kind of call that refunds will need, and returns the key's account. */
export async function checkKey(stripe: Stripe): Promise<string> {
  const one = { limit: 1 };
  const [accountId] = await Promise.all([
    accountIdOf(stripe),
    probeRefunding(stripe),
    stripe.paymentIntents.list(one),
    stripe.charges.list(one),
    stripe.disputes.list(one),
    stripe.events.list(one),
  ]).catch(refuseOnTrouble);
  return accountId;
}
