import "server-only";
import { and, eq, inArray } from "drizzle-orm";
import { inWorkspace, only, type Tx } from "@/db/client";
import { orders, proposals, type Refund, refunds, tickets } from "@/db/schema";
import { isRefund } from "@/lib/approvals/load-proposals";
import { voidPending } from "@/lib/approvals/void-pending";
import { record, type Step } from "@/lib/audit/record";
import type { System } from "@/lib/auth/actor";
import { advanceOrderVersion } from "@/lib/orders/load-orders";
import { found } from "@/lib/runtime/refusal";
import { ledger, type PaymentProvider, type Payout } from "./ledger";
import { recheckRefund } from "./recheck-refund";

type Change = Pick<Refund, "status"> & Partial<Pick<Refund, "cancelReason" | "providerReference">>;

/** A settled refund never moves again, whichever of two workers reports last. */
async function move(tx: Tx, worker: System, id: string, change: Change, decision: Step["decision"]): Promise<void> {
  const unsettled = and(eq(refunds.id, id), inArray(refunds.status, ["reserved", "submitting", "unknown"]));
  const moved = await tx.update(refunds).set(change).where(unsettled).returning({ id: refunds.id });
  if (moved.length === 0) return;
  await record(tx, worker, {
    tool: "execute_refund",
    target: `refund:${id}`,
    decision,
    reason: change.cancelReason ?? change.status,
  });
}

/** Commits `submitting` and returns what to pay, or returns null when there is nothing to pay. */
async function beginSubmitting(tx: Tx, worker: System, id: string): Promise<Payout | null> {
  const [row] = await tx.select().from(refunds).where(eq(refunds.id, id)).for("no key update");
  const refund = found(row, "refund");
  if (refund.status === "succeeded" || refund.status === "cancelled") return null;

  // Past `reserved` the provider may have paid, so no check may release the reservation any more.
  if (refund.status === "reserved") {
    const proposal = only(await tx.select().from(proposals).where(eq(proposals.id, refund.proposalId)));
    const cancelReason = isRefund(proposal) ? await recheckRefund(tx, refund, proposal) : "bad_signature";
    if (cancelReason) {
      await tx.update(tickets).set({ status: "open" }).where(eq(tickets.id, proposal.ticketId));
      // A reply that waits to be sent may promise this refund.
      await voidPending(tx, worker, proposal.ticketId, "reply", "refund_cancelled");
      await move(tx, worker, id, { status: "cancelled", cancelReason }, "denied");
      await advanceOrderVersion(tx, refund.orderId);
      return null;
    }
    await move(tx, worker, id, { status: "submitting" }, "allowed");
  }

  const order = only(await tx.select().from(orders).where(eq(orders.id, refund.orderId)));
  const { amount, currency, idempotencyKey } = refund;
  return { payment: order.paymentReference ?? `order:${order.id}`, amount, currency, idempotencyKey };
}

/** Safe to run any number of times, at once or after a crash: every run pays under the same stored key. */
export async function executeRefund(worker: System, id: string, provider: PaymentProvider = ledger): Promise<void> {
  const payout = await inWorkspace(worker, (tx) => beginSubmitting(tx, worker, id));
  if (!payout) return;

  const providerReference = await provider(worker, payout).catch(async (error: unknown) => {
    await inWorkspace(worker, (tx) => move(tx, worker, id, { status: "unknown" }, "failed"));
    throw error;
  });
  await inWorkspace(worker, (tx) => move(tx, worker, id, { status: "succeeded", providerReference }, "succeeded"));
}
