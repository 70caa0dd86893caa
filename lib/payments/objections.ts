import type { CancelReason, Proposal, Refund } from "@/db/schema";
import { formatMoney } from "@/lib/money/money";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import type { Objection } from "@/lib/refunds/policy";
import { stripeStep } from "./stripe-amounts";
import { hasUnseenRefund } from "./unseen-refunds";

/** A PaymentIntent or a charge. The reference goes into a request's path, so nothing else may pass. */
export function isStripePayment(reference: string | null): reference is string {
  return reference !== null && /^(pi|ch|py)_[A-Za-z0-9]+$/.test(reference);
}

/** Why Stripe could not pay this refund, as far as is known without asking. Nothing falls back to the ledger. */
export function stripeObjection(order: OrderWithBalance, amount: number): Objection | null {
  const { number, currency } = order;
  if (!isStripePayment(order.paymentReference)) {
    const message = `This workspace refunds through Stripe, and order ${number} has no Stripe payment reference (pi_…, ch_… or py_…). Refund it where it was paid.`;
    return { rule: "not_a_stripe_payment", message };
  }
  if (order.payment?.refundable === false) {
    return { rule: "disputed", message: `The payment for order ${number} is disputed, and Stripe allows no refund.` };
  }
  const step = stripeStep(currency);
  if (amount % step === 0) return null;
  const message = `Stripe refunds ${currency} in steps of ${formatMoney({ amount: step, currency })}. Use a goodwill amount to reach one.`;
  return { rule: "amount_step", message };
}

/** Whether the payment at Stripe is this order's. A wrong reference would refund a stranger. */
export function mismatchAtStripe({ payment, currency, total }: OrderWithBalance): CancelReason | null {
  if (!payment?.captured) return "payment_not_found";
  if (payment.currency !== currency) return "currency_mismatch";
  return payment.captured === total ? null : "amount_mismatch";
}

/** What the approver did not know. */
export function changeSinceApproval(order: OrderWithBalance, refund: Refund, proposal: Proposal): CancelReason | null {
  if (order.payment?.refundable === false) return "disputed";
  return hasUnseenRefund(order, refund, proposal) ? "refunded_outside" : null;
}
