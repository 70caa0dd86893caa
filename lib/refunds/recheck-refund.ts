import "server-only";
import type { Tx } from "@/db/client";
import type { Proposal, Refund, RefundPayload } from "@/db/schema";
import { hasValidSignature } from "@/lib/approvals/signature";
import { lockMember } from "@/lib/auth/members";
import { balanceOf } from "@/lib/orders/balance";
import { payingAccount } from "@/lib/payments/accounts";
import { changeSinceApproval } from "@/lib/payments/objections";
import { lockPaidOrder } from "@/lib/payments/sync-payment";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { authorityOf } from "./authority";
import { approvalObjection, denial } from "./policy";

/** The last look before money moves: a reason to cancel, or null. It trusts the signature, and not the row that was queued. */
export async function recheckRefund(
  tx: Tx,
  refund: Refund,
  proposal: Proposal<RefundPayload>,
): Promise<Refund["cancelReason"]> {
  const { amount, currency, orderId, account } = proposal.payload;
  const asSigned =
    refund.amount === amount &&
    refund.currency === currency &&
    refund.orderId === orderId &&
    refund.accountId === (account?.id ?? null) &&
    refund.approvedBy === proposal.decidedBy;
  if (!asSigned || !hasValidSignature(proposal)) return "bad_signature";
  if (proposal.expiresAt <= new Date()) return "expired";
  if (account && (await payingAccount(tx))?.id !== account.id) return "provider_disconnected";

  await lockTicket(tx, proposal.ticketId);
  const { role } = await lockMember(tx, refund.approvedBy);
  // The order was the customer's at approval. The refund stays with it if the ticket has changed hands since.
  const order = await lockPaidOrder(tx, orderId);
  const change = account && changeSinceApproval(order, refund, proposal);
  if (change) return change;

  const { rules } = await loadWorkspace(tx);
  const given = (others: Refund[]) => ({
    amount,
    lines: proposal.payload.lines,
    order,
    left: balanceOf(order, others).left,
    rules,
    askedAt: proposal.createdAt,
  });
  if (denial(given(order.refunds.filter(({ id }) => id !== refund.id)))) return "order_changed";

  // Refunds approved later were checked against their own approvers' limits, so they do not count against this one.
  const authority = await authorityOf(tx, { memberId: refund.approvedBy, role }, currency, refund.id);
  const approver = { ...authority, isRequester: refund.approvedBy === proposal.requestedBy };
  const objection = approvalObjection(
    approver,
    proposal.escalated,
    given(order.refunds.filter(({ id }) => id < refund.id)),
  );
  return objection ? "approver_lost_authority" : null;
}
