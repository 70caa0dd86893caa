import "server-only";
import { inWorkspace, type Tx } from "@/db/client";
import type { CancelReason } from "@/db/schema";
import { isRefund } from "@/lib/approvals/load-proposals";
import type { System } from "@/lib/auth/actor";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import { changeSinceApproval, mismatchAtStripe } from "@/lib/payments/objections";
import { payAtStripe } from "@/lib/payments/pay-at-stripe";
import type { PaymentProvider, Payout } from "@/lib/payments/provider";
import { lockPaidOrder, syncPayment } from "@/lib/payments/sync-payment";
import { troubleOf } from "@/lib/payments/troubles";
import { after, DAY } from "@/lib/runtime/time";
import { ledger } from "./ledger";
import { type LockedRefund, lockRefund, type Move, moveRefund } from "./move-refund";
import { recheckRefund } from "./recheck-refund";
import { UNCONFIRMED } from "./statuses";

/** The refund, if it is still to be paid. Past `reserved` the provider may have paid, so no check of ours releases it. */
async function lockDueRefund(tx: Tx, worker: System, id: string): Promise<LockedRefund | null> {
  const locked = await lockRefund(tx, id);
  const { refund, proposal } = locked;
  if (refund.status !== "reserved") return UNCONFIRMED.includes(refund.status) ? locked : null;

  const cancelReason = isRefund(proposal) ? await recheckRefund(tx, refund, proposal) : "bad_signature";
  if (!cancelReason) return locked;
  await moveRefund(tx, worker, locked, { status: "cancelled", cancelReason });
  return null;
}

/** Checked before every attempt, and not only the first. */
function obstacleTo({ refund, proposal }: LockedRefund, order: OrderWithBalance): CancelReason | null {
  const signed = isRefund(proposal) ? proposal.payload.payment : null;
  if (signed !== undefined && signed !== order.paymentReference) return "order_changed";
  return refund.accountId ? (mismatchAtStripe(order) ?? changeSinceApproval(order, refund, proposal)) : null;
}

/** Commits `submitting` and returns what to pay, or returns null when nothing may be sent. */
async function beginSubmitting(tx: Tx, worker: System, id: string): Promise<Payout | null> {
  const locked = await lockDueRefund(tx, worker, id);
  if (!locked) return null;
  const { sentAt, accountId, orderId, amount, currency, idempotencyKey } = locked.refund;
  const move = (change: Move): Promise<void> => moveRefund(tx, worker, locked, change);

  const order = await lockPaidOrder(tx, orderId);
  const obstacle = obstacleTo(locked, order);
  if (obstacle) {
    if (!sentAt) await move({ status: "cancelled", cancelReason: obstacle });
    // Stripe has just shown no such refund, but an earlier request may still take effect. It gets a day to do so.
    else await move(sentAt < after(-DAY) ? { status: "failed", providerReason: "never_made" } : { status: "unknown" });
    return null;
  }

  await move({ status: "submitting", sentAt: new Date() });
  const payment = order.paymentReference ?? `order:${order.id}`;
  return { refundId: id, accountId, payment, amount, currency, idempotencyKey };
}

/** What a webhook or another worker has reported meanwhile is at least as new, and stays. */
function report(worker: System, id: string, outcome: Move): Promise<void> {
  return inWorkspace(worker, async (tx) => {
    const locked = await lockRefund(tx, id);
    if (UNCONFIRMED.includes(locked.refund.status)) await moveRefund(tx, worker, locked, outcome);
  });
}

const approvedProvider: PaymentProvider = (worker, payout) => (payout.accountId ? payAtStripe : ledger)(worker, payout);

/** Safe to run any number of times, at once or after a crash: every run pays under the same stored key. */
export async function executeRefund(worker: System, id: string, provider = approvedProvider): Promise<void> {
  const due = await inWorkspace(worker, (tx) => lockDueRefund(tx, worker, id));
  if (!due) return;

  // Stripe forgets a key after a day, so every attempt first looks for the refund there, and adopts it if it exists.
  const { accountId, orderId } = due.refund;
  if (accountId && (await syncPayment(worker, orderId)) !== accountId) return;

  const payout = await inWorkspace(worker, (tx) => beginSubmitting(tx, worker, id));
  if (!payout) return;
  const evidence = await provider(worker, payout).catch(async (error: unknown) => {
    await report(worker, id, { status: "unknown", providerReason: troubleOf(error) });
    throw error;
  });
  await report(worker, id, evidence);
}
