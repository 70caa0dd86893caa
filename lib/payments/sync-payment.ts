import "server-only";
import { and, eq, gt, inArray, ne, sql } from "drizzle-orm";
import { inWorkspace, only, type Tx } from "@/db/client";
import { orders, payments, proposals, refunds } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Actor, System } from "@/lib/auth/actor";
import { enqueue } from "@/lib/jobs/queue";
import { refundedByOthers } from "@/lib/orders/balance";
import { advanceOrderVersion, type OrderWithBalance, withBalances } from "@/lib/orders/load-orders";
import { elsewhereAfterNews } from "@/lib/orders/shop-refunds";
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

  const { refunds: atStripe, references, ...facts } = seen;
  const ours = await tx.select().from(refunds).where(eq(refunds.orderId, orderId));
  const { evidence, ...outside } = matchRefunds(ours, atStripe, accountId);
  for (const [id, move] of evidence) await moveRefund(tx, worker, await lockRefund(tx, id), move);
  // Amounts in another currency say nothing about this order.
  const refundedOutside = facts.currency === order.currency ? outside.refundedOutside : 0;
  // One order may name the charge and another its PaymentIntent. Nothing says whose payment it is, so it is neither's.
  const contested = await tx.$count(orders, and(inArray(orders.paymentReference, references), ne(orders.id, orderId)));
  await store({ ...facts, ...outside, refundedOutside, captured: contested ? null : facts.captured });

  const refundedElsewhere = elsewhereAfterNews(order, known.refundedOutside, refundedOutside);
  if (refundedElsewhere !== order.refundedElsewhere) {
    await tx.update(orders).set({ refundedElsewhere }).where(eq(orders.id, orderId));
  }

  const disputeChanged = facts.refundable !== known.refundable || facts.disputeStatus !== known.disputeStatus;
  const newRefund = outside.outsideRefunds.some(({ id }) => !known.outsideRefunds.some((old) => old.id === id));
  if (!disputeChanged && !newRefund && refundedOutside === known.refundedOutside) return;
  const reason = disputeChanged ? "dispute_changed" : "outside_refunds_changed";
  await record(tx, worker, { tool: "sync_payment", target: `order:${orderId}`, decision: "allowed", reason });

  const byOthers = refundedByOthers({ ...order, refundedElsewhere, payment: { ...known, refundedOutside } });
  if (!newRefund && facts.refundable === known.refundable && byOthers === refundedByOthers(order)) return;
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
