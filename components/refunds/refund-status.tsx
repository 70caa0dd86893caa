import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/notice";
import type { CancelReason, Refund } from "@/db/schema";
import type { RefundStatus } from "@/lib/refunds/statuses";

export const STATUS_LOOKS: Record<RefundStatus, { label: string; tone: Tone }> = {
  reserved: { label: "Queued", tone: "plain" },
  submitting: { label: "Sending", tone: "plain" },
  unknown: { label: "Unconfirmed", tone: "warn" },
  pending: { label: "Processing", tone: "accent" },
  requires_action: { label: "Needs the customer", tone: "warn" },
  succeeded: { label: "Succeeded", tone: "good" },
  failed: { label: "Failed", tone: "bad" },
  cancelled: { label: "Cancelled", tone: "bad" },
};

const CANCELLED: Record<CancelReason, string> = {
  bad_signature: "the approval's signature did not match",
  expired: "the approval expired before it was carried out",
  approver_lost_authority: "the approver no longer had the authority",
  order_changed: "the order could no longer take this refund",
  provider_disconnected: "the Stripe account was disconnected",
  payment_not_found: "the Stripe account has no completed payment that belongs to this order alone",
  currency_mismatch: "the payment at Stripe is in another currency than the order",
  amount_mismatch: "the payment at Stripe is not for the order's total",
  disputed: "the payment is disputed",
  refunded_outside: "Stripe or the shop's export shows a refund that the approver had not seen",
};

const FROM_STRIPE = new Map(
  Object.entries({
    balance_insufficient: "your Stripe balance is too low",
    insufficient_funds: "your Stripe balance is too low",
    charge_already_refunded: "the payment was already refunded",
    charge_disputed: "the payment is disputed",
    charge_for_pending_refund_disputed: "the customer disputed the payment meanwhile",
    charge_pending: "the payment has not settled yet",
    expired_or_canceled_card: "the card has expired or was cancelled",
    lost_or_stolen_card: "the card was lost or stolen",
    declined: "the customer's bank declined it",
    canceled: "it was cancelled at Stripe",
    key_refused: "Stripe does not accept the key",
    permission_missing: "the Stripe key may not make refunds",
    credentials_unusable: "the stored Stripe credentials must be entered again",
    unreachable: "Stripe did not answer, or answered with an error",
    never_made: "Stripe never made it, and the payment has changed since",
  }),
);

/** Why a refund is cancelled, failed, unconfirmed or pending, as a clause. */
export function reasonFor({ cancelReason, providerReason }: Refund): string | null {
  if (cancelReason) return CANCELLED[cancelReason];
  return providerReason && (FROM_STRIPE.get(providerReason) ?? `Stripe says “${providerReason.replaceAll("_", " ")}”`);
}

export function RefundBadge({ status }: Pick<Refund, "status">): ReactNode {
  const { label, tone } = STATUS_LOOKS[status];
  return <Badge tone={tone}>{label}</Badge>;
}
