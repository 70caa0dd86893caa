import "server-only";
import { only, type Tx } from "@/db/client";
import { type Proposal, type RefundPayload, refunds, type Ticket } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { enqueue } from "@/lib/jobs/queue";
import { advanceOrderVersion, lockOrder } from "@/lib/orders/load-orders";
import { payingAccount } from "@/lib/payments/accounts";
import { knownRefunds } from "@/lib/payments/unseen-refunds";
import { Refusal } from "@/lib/runtime/refusal";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { authorityOf } from "./authority";
import { approvalObjection } from "./policy";

/** The refund's half of an approval: checks order and policy again under the lock, reserves, and queues the job. */
export async function reserveRefund(
  tx: Tx,
  approver: Person,
  ticket: Ticket,
  proposal: Proposal<RefundPayload>,
): Promise<void> {
  const { orderId, amount, currency, lines, shipping } = proposal.payload;
  const order = await lockOrder(tx, ticket, orderId);
  if (order.version !== proposal.payload.order.version) {
    throw new Refusal("conflict", "The order has changed since this was proposed.", { reason: "order_changed" });
  }
  const accountId = proposal.payload.account?.id;
  if ((await payingAccount(tx))?.id !== accountId) {
    throw new Refusal("conflict", "The payment provider has changed since this was proposed. Propose it again.", {
      reason: "provider_changed",
    });
  }

  const { rules } = await loadWorkspace(tx);
  const objection = approvalObjection(
    { ...(await authorityOf(tx, approver, currency)), isRequester: approver.memberId === proposal.requestedBy },
    proposal.escalated,
    { amount, lines, order, left: order.balance.left, rules, askedAt: proposal.createdAt },
  );
  if (objection) throw new Refusal("forbidden", objection.message, { reason: objection.rule });

  const values = { proposalId: proposal.id, orderId, approvedBy: approver.memberId, amount, currency, lines, shipping };
  const route = { accountId, ...knownRefunds(order) };
  const { id } = only(
    await tx
      .insert(refunds)
      .values({ ...values, ...route })
      .returning({ id: refunds.id }),
  );
  await advanceOrderVersion(tx, orderId);
  await enqueue(tx, approver, "execute-refund", [id]);
  await record(tx, approver, {
    tool: "reserve_refund",
    target: `refund:${id}`,
    args: proposal.fingerprint,
    decision: "allowed",
  });
}
