import "server-only";
import { and, eq, gt, sql } from "drizzle-orm";
import { inWorkspace, only, type Tx } from "@/db/client";
import { orders, payments, proposals, refunds } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Actor, System } from "@/lib/auth/actor";
import { enqueue } from "@/lib/jobs/queue";
import { refundedByOthers } from "@/lib/orders/balance";
import { advanceOrderVersion, type OrderWithBalance, withBalances } from "@/lib/orders/load-orders";
import { explainsExport } from "@/lib/orders/shop-refunds";
import { lockRefund, moveRefund } from "@/lib/refunds/move-refund";
import { found } from "@/lib/runtime/refusal";
import { connectedAccount } from "./accounts";
import { matchRefunds } from "./match-refunds";
import { isStripePayment } from "./objections";
import { type PaymentAtStripe, readPayment } from "./read-payment";
import { stripeFor } from "./stripe-client";
import { lockOpenProposals, voidOpenProposals } from "./void-proposals";

/** For workers, which follow a refund or a payment to its order and have no customer to go by. */
export async function lockPaidOrder(tx: Tx, orderId: string): Promise<OrderWithBalance> {
  return only(
    await withBalances(tx, await tx.select().from(orders).where(eq(orders.id, orderId)).for("no key update")),
  );
}

function ask(tx: Tx, orderIds: string[]): Promise<{ asked: number }[]> {
  return tx
    .insert(payments)
    .values(orderIds.toSorted().map((orderId) => ({ orderId })))
    .onConflictDoUpdate({
      target: [payments.workspaceId, payments.orderId],
      set: { asked: sql`${payments.asked} + 1` },
    })
    .returning({ asked: payments.asked });
}

/** The request is stored as well as queued, so that reconciliation finds it if the job gives up. */
export async function requestSync(tx: Tx, actor: Actor, orderIds: string[]): Promise<void> {
  if (orderIds.length === 0) return;
  await ask(tx, orderIds);
  await enqueue(tx, actor, "sync-payment", orderIds);
}

type Answer = { orderId: string; accountId: string; asked: number; seen: PaymentAtStripe | null };

async function takeIn(tx: Tx, worker: System, { orderId, accountId, asked, seen }: Answer): Promise<void> {
  const refunded = await tx
    .select({ ticketId: proposals.ticketId })
    .from(refunds)
    .innerJoin(proposals, eq(proposals.id, refunds.proposalId))
    .where(eq(refunds.orderId, orderId));
  const openProposals = await lockOpenProposals(
    tx,
    orderId,
    refunded.map(({ ticketId }) => ticketId),
  );
  const order = await lockPaidOrder(tx, orderId);
  const known = found(order.payment, "payment");
  if (asked < known.answered) return;
  const store = (facts: Partial<typeof known>): Promise<unknown> =>
    tx
      .update(payments)
      .set({ ...facts, answered: asked })
      .where(eq(payments.id, known.id));
  if (!seen) {
    await store({ captured: null });
    return;
  }

  const { refunds: atStripe, ...facts } = seen;
  const ours = await tx.select().from(refunds).where(eq(refunds.orderId, orderId));
  const matched = matchRefunds(ours, atStripe, accountId);
  for (const [id, evidence] of matched.evidence) await moveRefund(tx, worker, await lockRefund(tx, id), evidence);
  // Amounts in another currency say nothing about this order.
  const refundedOutside = facts.currency === order.currency ? matched.refundedOutside : 0;
  await store({ ...facts, refundedOutside });

  const explained = refundedOutside > known.refundedOutside && explainsExport(order, refundedOutside);
  const refundedElsewhere = explained ? refundedOutside : order.refundedElsewhere;
  if (explained) await tx.update(orders).set({ refundedElsewhere }).where(eq(orders.id, orderId));

  const disputeChanged = facts.refundable !== known.refundable || facts.disputeStatus !== known.disputeStatus;
  if (!disputeChanged && refundedOutside === known.refundedOutside) return;
  const reason = disputeChanged ? "dispute_changed" : "outside_refunds_changed";
  await record(tx, worker, { tool: "sync_payment", target: `order:${orderId}`, decision: "allowed", reason });

  const byOthers = refundedByOthers({ ...order, refundedElsewhere, payment: { ...known, refundedOutside } });
  if (facts.refundable === known.refundable && byOthers === refundedByOthers(order)) return;
  await advanceOrderVersion(tx, orderId);
  await voidOpenProposals(tx, worker, openProposals, reason);
}

/**
 * Asks Stripe about an order's payment, and brings its refunds, outside refunds and dispute up to date. Webhooks,
 * reconciliation and the worker all learn through this. Returns the account that was asked, or null if none could be.
 */
export async function syncPayment(worker: System, orderId: string): Promise<string | null> {
  const question = await inWorkspace(worker, async (tx) => {
    const account = await connectedAccount(tx);
    const [order] = await tx.select({ reference: orders.paymentReference }).from(orders).where(eq(orders.id, orderId));
    const { reference } = found(order, "order");
    return account && isStripePayment(reference) && { account, reference, ...only(await ask(tx, [orderId])) };
  });
  if (!question) return null;

  const { account, reference, asked } = question;
  const seen = await readPayment(await stripeFor(account), reference);
  await inWorkspace(worker, (tx) => takeIn(tx, worker, { orderId, accountId: account.id, asked, seen }));
  return account.id;
}

export const isUnanswered = gt(payments.asked, payments.answered);

/** The job behind `requestSync`. One look answers all earlier requests, so a burst of webhooks costs few calls. */
export async function syncIfRequested(worker: System, orderId: string): Promise<void> {
  const waiting = and(eq(payments.orderId, orderId), isUnanswered);
  if (await inWorkspace(worker, async (tx) => await tx.$count(payments, waiting))) await syncPayment(worker, orderId);
}
