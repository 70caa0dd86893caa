import "server-only";
import type Stripe from "stripe";
import type { Payment } from "@/db/schema";
import type { Evidence } from "./provider";
import { fromStripeAmount } from "./stripe-amounts";

/** The metadata key under which a refund at Stripe carries our id. */
export const OUR_ID = "countersign_refund";

export type StripeRefund = {
  id: string;
  ourId: string | undefined;
  amount: number;
  createdAt: Date;
  evidence: Evidence;
};

export type PaymentAtStripe = Pick<Payment, "captured" | "currency" | "disputeStatus" | "refundable"> & {
  /** Its two names: the charge and the PaymentIntent. */
  references: string[];
  /** Oldest first. */
  refunds: StripeRefund[];
};

/** A status that this version does not know keeps the amount reserved. */
function statusOf({ status }: Stripe.Refund): Evidence["status"] {
  if (status === "failed" || status === "canceled") return "failed";
  return status === "succeeded" || status === "requires_action" ? status : "pending";
}

export function evidenceOf(refund: Stripe.Refund): Evidence {
  const reason = refund.status === "canceled" ? "canceled" : (refund.failure_reason ?? refund.pending_reason);
  return { status: statusOf(refund), providerReference: refund.id, providerReason: reason ?? null };
}

async function findCharge(stripe: Stripe, reference: string): Promise<Stripe.Charge | null> {
  try {
    if (!reference.startsWith("pi_")) return await stripe.charges.retrieve(reference);
    const intent = await stripe.paymentIntents.retrieve(reference, { expand: ["latest_charge"] });
    return intent.latest_charge as Stripe.Charge | null;
  } catch (error) {
    if (error instanceof stripe.errors.StripeInvalidRequestError && error.code === "resource_missing") return null;
    throw error;
  }
}

/** Null when the account has no such payment. */
export async function readPayment(stripe: Stripe, reference: string): Promise<PaymentAtStripe | null> {
  const charge = await findCharge(stripe, reference);
  if (!charge) return null;
  const currency = charge.currency.toUpperCase();
  const ofCharge = { charge: charge.id, limit: 100 };

  const refunds: StripeRefund[] = [];
  for await (const refund of stripe.refunds.list(ofCharge)) {
    refunds.push({
      id: refund.id,
      ourId: refund.metadata?.[OUR_ID],
      amount: fromStripeAmount(refund.amount, currency),
      createdAt: new Date(refund.created * 1000),
      evidence: evidenceOf(refund),
    });
  }
  const disputes = charge.disputed ? (await stripe.disputes.list(ofCharge)).data : [];
  const blocking = disputes.find((dispute) => !dispute.is_charge_refundable);
  return {
    captured: charge.paid && charge.captured ? fromStripeAmount(charge.amount_captured, currency) : null,
    currency,
    disputeStatus: (blocking ?? disputes[0])?.status ?? null,
    refundable: !blocking,
    references: [charge.id, charge.payment_intent].filter((id) => typeof id === "string"),
    refunds: refunds.reverse(),
  };
}
