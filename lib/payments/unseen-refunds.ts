import type { Proposal, Refund } from "@/db/schema";
import { refundedByOthers, sum } from "@/lib/orders/balance";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import { CLOCK_SLACK } from "./match-refunds";

type Known = Pick<Refund, "outsideAtApproval" | "inExportAtApproval" | "outsideIdsAtApproval">;

/** Others' refunds as the approver sees them. */
export function knownRefunds(order: OrderWithBalance): Known {
  return {
    outsideAtApproval: refundedByOthers(order),
    inExportAtApproval: order.refundedInExport,
    outsideIdsAtApproval: order.payment?.outsideRefunds.map(({ id }) => id) ?? [],
  };
}

/**
 * Whether somebody else has refunded since, which may well be this refund, made by hand. The sum alone would miss one
 * that hides behind a store credit, or that was taken for one of ours.
 */
export function hasUnseenRefund(order: OrderWithBalance, refund: Refund, { createdAt }: Proposal): boolean {
  const newAtStripe = order.payment?.outsideRefunds.some(
    ({ id, at }) => !refund.outsideIdsAtApproval.includes(id) && at > createdAt.getTime() - CLOCK_SLACK,
  );
  const ourOthers = sum(order.refunds, ({ id, amount }) => (id === refund.id ? 0 : amount));
  const explicable = Math.max(refund.inExportAtApproval, refund.outsideAtApproval + ourOthers);
  return newAtStripe || order.refundedInExport > explicable || refundedByOthers(order) > refund.outsideAtApproval;
}
