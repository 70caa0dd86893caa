import "server-only";
import { desc, eq, type SQL } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { members, orders, proposals, type Refund, refunds } from "@/db/schema";

export type PastRefund = { refund: Refund; orderNumber: string; ticketId: string; approver: string };

/** The desk's refunds on the orders that match, newest first, in every state. */
export function loadRefundHistory(tx: Tx, ofOrders: SQL, limit: number): Promise<PastRefund[]> {
  return tx
    .select({ refund: refunds, orderNumber: orders.number, ticketId: proposals.ticketId, approver: members.name })
    .from(orders)
    .innerJoin(refunds, eq(refunds.orderId, orders.id))
    .innerJoin(proposals, eq(proposals.id, refunds.proposalId))
    .innerJoin(members, eq(members.id, refunds.approvedBy))
    .where(ofOrders)
    .orderBy(desc(refunds.createdAt), desc(refunds.id))
    .limit(limit);
}
